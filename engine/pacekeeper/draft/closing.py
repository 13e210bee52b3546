"""The note that ends a reply. A writer puts a catch there, in words that no list can foresee.

So it is told by its place and its grammar. What is easy to list is the opposite: a sign-off.
"""

from pacekeeper.draft.reader import Reader
from pacekeeper.draft.unit import Unit

_SIGN_OFFS = ("closer", "summary", "wrap_up")


def find_closing_note(reader: Reader) -> list[list[Unit]]:
    """Find the last paragraph that is more than a sign-off, if it qualifies what came before.

    Gives what to show of it, the best first: all of it, and then each sentence that qualifies.
    """
    for block in reversed(reader.draft.blocks[1:]):
        if block.kind != "paragraph":
            break
        said = [part for part in reader.parts(block) if reader.roles(part).isdisjoint(_SIGN_OFFS)]
        if catches := [part for part in said if "qualifies" in reader.roles(part)]:
            return [said, *([part] for part in sorted(catches, key=reader.leans))]
        if sum(map(reader.words, said)) > reader.reading.amounts["sign_off_words"]:
            break
    return []
