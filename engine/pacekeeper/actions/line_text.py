"""Writing the answer line out: on one line, without a lead-in, and wrapped if it is too long."""

import re
from bisect import bisect_left, bisect_right

from pacekeeper.draft.draft import Draft
from pacekeeper.draft.edit import Splice
from pacekeeper.draft.inline import as_paragraph, as_read, capitalised
from pacekeeper.draft.prose import Cut, Prose, words
from pacekeeper.draft.reader import Reader
from pacekeeper.draft.reading import Reading
from pacekeeper.draft.unit import Unit
from pacekeeper.text.sentences import STOP_CHARS

_LEAD_IN = re.compile(r"([*_]*)([^,:，、：—*_]{1,40}?)(?:\1[,:，、：]|[,:，、：]\1|\s*—)\s*")
# A line may break before a word that cannot open a block, and between CJK characters.
_BREAK = re.compile(
    r" +(?=[^\s\d#>+*=|~<:_-]|\d+[^\d.)]|[*_]+\w)(?!```)|(?<=[\u3001-\ud7ff，；：])(?=\w)"
)
_CLAUSE_ENDS = tuple(",;:—–，、；：" + STOP_CHARS)


def write_on_one_line(reader: Reader, parts: list[Unit]) -> str:
    """These parts as one line of Markdown."""
    return re.sub(r"[ \t]*\\?\r?\n[ \t>]*", " ", reader.draft.passage(parts))


def drop_lead_in(reader: Reader, parts: list[Unit]) -> str:
    """That line without an opening "In short," or "Sure,", which the fold still has."""
    text = write_on_one_line(reader, parts)
    found = _LEAD_IN.match(text)
    if not (found and reader.reading.lead_ins(found[2]) and text[found.end() :][:1].isalnum()):
        return text
    is_yes = "affirms" in reader.reading.roles(found[2]) and reader.is_yes_the_answer()
    return text if is_yes else as_paragraph(capitalised(text[found.end() :]))


def wrap(text: str, chars: int, reading: Reading) -> str | None:
    """The text with at most `chars` on its first line, or None if it has no place to break."""
    if len(text) <= chars or len(as_read(text)) <= chars:
        return text
    mask = Prose(text).with_quotations
    breaks = list(_BREAK.finditer(mask))
    fit = bisect_right(breaks, chars, key=lambda gap: len(as_read(text[: gap.start()])))
    if not fit:
        return None
    earliest = breaks[fit - 1].end() * reading.amounts["wrap_from"]
    late = breaks[bisect_left(breaks, earliest, key=re.Match.end) : fit]
    clauses = [gap for gap in late if mask[: gap.start()].rstrip("*_").endswith(_CLAUSE_ENDS)]
    clauses = clauses or [
        gap for gap in late if mask[gap.end() :].partition(" ")[0] in reading.wrap_before
    ]
    gap = (clauses or breaks[:fit])[-1]
    return f"{text[: gap.start()]}\n{text[gap.end() :]}"


def write_given(text: str, chars: int, reading: Reading) -> str:
    """The host's own line."""
    text = as_paragraph(" ".join(text.split()))
    return wrap(text, chars, reading) or text


def drop_interjections(reader: Reader) -> tuple[Draft, str]:
    """The draft without the bare interjections ("Sure!") that open it, and those words.

    One stays if it is the answer, or may be part of a text that was asked for.
    """
    draft, reading = reader.draft, reader.reading
    first_word = words(draft.source[:20])[:1]
    if reading.filler.isdisjoint(first_word) or draft.blocks[0].kind != "paragraph":
        return draft, ""
    first, gone = draft.blocks[0], []
    for sentence in draft.parts(first):
        text = draft.slice(sentence)
        bare = text[:-1].replace(",", "").replace(" ", "").isalpha() and text[-1] in "!."
        roles = reader.roles(sentence)
        agrees = "affirms" in roles and reader.asks("favour") and not reader.asks("tell")
        rates = "rates" in roles and reader.asks("rating")
        says_something = agrees or rates or "verdict" in roles or _may_open_text(reader, sentence)
        if says_something or not bare or not reading.filler.issuperset(words(text)):
            break
        gone.append(sentence)
    if not gone or (gone[-1].end == first.end and getattr(first.next, "kind", "") != "paragraph"):
        return draft, ""
    said = draft.source[first.start : gone[-1].end]
    if gone[-1].end == first.end:
        return draft.apply(removed=[first]), said
    rest = draft.prose(first).without([Cut(0, len(said))])
    return draft.apply([Splice(first.start, first.end, rest)]), said


def _may_open_text(reader: Reader, sentence: Unit) -> bool:
    """Whether a sentence may belong to a text that was asked for, which nothing then announces."""
    if not (reader.asks("translate") or reader.asks("compose", "piece")):
        return False
    rest = sentence.siblings[sentence.index + 1 :]
    announces = (reader.is_label(p) or reader.roles(p) & {"announcement", "preamble"} for p in rest)
    return bool(rest) and not any(announces)
