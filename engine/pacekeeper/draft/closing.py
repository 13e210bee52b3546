"""The note that ends a reply. A writer puts a catch there, in words that no list can foresee.

So it is told by its place and its grammar. What is easy to list is the opposite: a sign-off.
"""

from pacekeeper.draft.reader import Reader
from pacekeeper.draft.unit import Unit

_SIGN_OFFS = ("closer", "summary", "wrap_up")


def find_closing_note(reader: Reader) -> list[Unit]:
    """Give the last paragraph that is more than a sign-off, if it qualifies what came before."""
    for block in reversed(reader.draft.blocks[1:]):
        if block.kind != "paragraph":
            break
        said = [part for part in reader.parts(block) if reader.roles(part).isdisjoint(_SIGN_OFFS)]
        if said:
            return said if any("qualifies" in reader.roles(part) for part in said) else []
    return []
