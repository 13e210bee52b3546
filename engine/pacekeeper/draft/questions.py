"""The decisions that a draft waits for: its questions, its recommendation and the options."""

from collections.abc import Iterator

from pacekeeper.draft.reader import Reader
from pacekeeper.draft.unit import Unit
from pacekeeper.text.sentences import QUESTION_MARKS


def find_decisions(reader: Reader, awaiting: list[Unit]) -> list[list[Unit]]:
    """The things to show, given the parts that wait for an answer without asking a question."""
    asked = [part for waiting in awaiting for part in _find_under(reader, waiting)]
    asked = sorted({*asked, *_find_questions(reader)}, key=lambda part: part.start)
    if not asked:
        return []
    picks = [part for role in ("recommendation", "choice") for part in reader.having(role)]
    # The last question is the one that the user's next message answers.
    found = [[part] for part in (asked[-1], *picks, *asked[:-1])]
    options = [_find_options_after(reader, question) for question in asked]
    return found + list(
        filter(None, options if any(options) else [_find_options_before(reader, asked)])
    )


def has_question(text: str) -> bool:
    return any(mark in text for mark in QUESTION_MARKS)


def _find_under(reader: Reader, part: Unit) -> list[Unit]:
    """The questions under a label such as "Open questions", or else the part itself."""
    block = reader.announced(part)
    if block is None:
        return [] if reader.is_bare(part) and part.kind == "title" else [part]
    return [inner for inner in reader.parts(block) if reader.is_question(inner)] or [part]


def _find_questions(reader: Reader) -> Iterator[Unit]:
    """The questions that are put to the user. A courtesy or a rhetorical one is not."""
    draft = reader.draft
    for leaf in draft.leaves if has_question(draft.source) else ():
        is_prose = leaf.kind in ("paragraph", "title")
        if not is_prose or not has_question(draft.slice(leaf)) or leaf.within("quote"):
            continue
        for part in draft.parts(leaf):
            is_own = draft.mask(part).rstrip("*_)").endswith(QUESTION_MARKS)
            if is_own and "closer" not in reader.roles(part) and _is_put(reader, part, leaf):
                yield part


def _is_put(reader: Reader, question: Unit, leaf: Unit) -> bool:
    roles = reader.roles(question)
    if leaf is reader.draft.blocks[-1]:
        # One that the draft goes on to answer was rhetorical.
        after = question.next if question.kind == "sentence" else None
        is_open = after is None or reader.is_question(after) or "supposed" in reader.roles(after)
        return is_open or not roles.isdisjoint(("request", "addressed", "choosing"))
    if leaf.level and leaf.next and leaf.next.kind == "paragraph":
        return False  # The title of an answer.
    # A list of questions is more often for someone else: an interview, a quiz or a checklist.
    return "request" in roles and (not leaf.within("item") or leaf is reader.draft.leaves[-1])


def _find_options_after(reader: Reader, question: Unit) -> list[Unit]:
    """The options in the list or table that follows a question."""
    block = question.block.next if question.block.end == question.end else None
    return reader.heads(block) if block and block.kind in ("list", "table") else []


def _find_options_before(reader: Reader, asked: list[Unit]) -> list[Unit]:
    """The options that a question looks back on: named as such, or in a list announced as such."""
    if not any("choosing" in reader.roles(question) for question in asked):
        return []
    draft = reader.draft
    blocks = [block for block in draft.blocks if block.start < asked[-1].start]
    firsts = [draft.parts(block)[0] for block in blocks if block.kind in ("paragraph", "title")]
    named = [part for part in firsts if "option" in reader.roles(part) and not _picks(reader, part)]
    if len(named) > 1:
        # "Option 2 costs more" only speaks of an option that has a title of its own.
        titles = [part for part in named if reader.announced(part)]
        return titles if len(titles) > 1 else named
    for block in reversed(blocks):
        if block.kind in ("list", "table") and (heads := reader.heads(block)):
            label = reader.label(block)
            if "option" in reader.roles(heads[0]) or (label and "options" in reader.roles(label)):
                return heads
    return []


def _picks(reader: Reader, part: Unit) -> bool:
    return not reader.roles(part).isdisjoint(("recommendation", "choice"))
