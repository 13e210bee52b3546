"""What `chunk` shows of a draft: its line, what must be seen, its advice, and then its opening."""

from math import inf
from typing import NamedTuple

from pacekeeper.actions import line_text
from pacekeeper.actions.excerpt.chooser import Excerpt
from pacekeeper.actions.excerpt.gaps import Style, write_code_note, write_own_line
from pacekeeper.actions.excerpt.view import View
from pacekeeper.actions.line import Line
from pacekeeper.draft.catches import find_catches
from pacekeeper.draft.inline import italic
from pacekeeper.draft.measure import count_words
from pacekeeper.draft.needs import Needs


class Limits(NamedTuple):
    """What may be in view."""

    chars: int  # In the answer line.
    bullets: int
    words: int

    def hold(self, reader: Needs, end: int | None = None) -> bool:
        """Say whether a draft keeps the limits of bullets and words, up to an offset."""
        draft, words = reader.draft, self.words
        end = len(draft.source) + 1 if end is None else end
        for leaf in draft.leaves:
            if leaf.start < end and (words := words - reader.words(leaf)) < 0:
                return False
        return sum(u.kind == "item" and u.start < end for u in draft.root.walk()) <= self.bullets


def show_opening(reader: Needs, limits: Limits, line: Line, *, lists_first: bool) -> str | None:
    """Give the line and what goes under it, or None if what must be seen leaves nothing to cut."""
    draft, amounts = reader.draft, reader.reading.amounts
    room = limits.words - amounts["note_words"]
    if not line.text:
        _write_line(reader, line, limits.chars, room)
    excerpt = Excerpt(reader, room - count_words(line.text), reader.words, limits.bullets)
    excerpt.pass_over([*line.parts, *line.passed])
    if not excerpt.require_alarms():
        return None
    last = line.parts[-1] if line.parts else None
    if last and not reader.announced(last):
        excerpt.take(need for need in reader.needs(last) if need.start >= last.end)
    if line.conclusion and not excerpt.require(line.conclusion):
        return None
    if not reader.counts_code:  # It is all shown, with its surroundings where there is room.
        excerpt.choice.code = draft.code_blocks
    if not excerpt.require(filter(reader.is_in_step, excerpt.choice.code)):
        return None
    _take_advice(excerpt)
    for code in excerpt.choice.code:
        excerpt.take([code])
    _fold_long_code(excerpt, last.end if last else 0)
    lists = [block for block in draft.blocks if block.kind == "list"] if lists_first else []
    all(map(excerpt.take_block, [*lists[:1], *draft.blocks]))
    free = sum(count_words(draft.slice(code).replace("|", " ")) for code in excerpt.choice.code)

    def words(view: View) -> int:
        return count_words(view.text.replace("|", " ")) - free

    def fits(view: View) -> bool:
        return view.bullets <= limits.bullets and words(view) <= limits.words

    style = Style(amounts["naming_words"], amounts["name_words"], bullets=True)
    view = excerpt.show(line.text, style, fits)
    has_only_notes = line.how == "label" and not excerpt.choice.shown
    if has_only_notes and all(block.kind == "paragraph" for block in draft.blocks):
        return None  # Its first sentence is too long, and notes alone would say nothing.
    if view.fits:
        return view.text
    if not (excerpt.choice.required or excerpt.choice.code):  # There is no room for a note.
        return f"{line.text}\n\n{italic(reader.wording.say('goes_on'))}"
    return view.text if words(view) < reader.words(draft.root) else None


def announce_writing(reader: Needs, limits: Limits, line: Line) -> str:
    """Say that the text which was asked for is in the fold. It is never shown in part."""
    note = italic(reader.wording.say("text_in_fold", reader.words(reader.draft.root)))
    if not line.text:
        opening = reader.draft.parts(reader.draft.blocks[0])
        line.parts = [p for p in opening if p.level or "announcement" in reader.roles(p)][:1]
        _write_line(reader, line, limits.chars, limits.words - count_words(note))
    if line.how != "label":
        return f"{line.text}\n\n{note}"
    return line_text.wrap(note, limits.chars, reader.reading) or note


def _write_line(reader: Needs, line: Line, chars: int, room: float) -> None:
    """Give the line its text: that of its parts, or a label if they will not do."""
    text = line_text.drop_lead_in(reader, line.parts) if line.parts else ""
    line.text = line_text.wrap(text, chars, reader.reading) or ""
    if line.text and count_words(line.text) <= room:
        line.how = "wrapped" if "\n" in line.text else line.how
        return
    first, line.parts, line.how = reader.draft.blocks[0], [], "label"
    if first.kind == "code" and reader.words(first) > room:
        line.passed, line.text = [first], write_code_note(reader, first)
    else:
        line.text = write_own_line(reader)


def _take_advice(excerpt: Excerpt) -> None:
    """Show the catches and what the writer advises, without which the opening may mislead."""
    reader, amounts = excerpt.reader, excerpt.reader.reading.amounts
    excerpt.take_within(amounts["catch_words"], find_catches(reader))
    advice = (p for role in ("recommendation", "choice", "finding") for p in reader.having(role))
    excerpt.take_within(amounts["takeaway_words"], ([p] for p in advice if not p.within("item")))


def _fold_long_code(excerpt: Excerpt, after: int) -> None:
    """Put a note in place of the code that a draft opens with, if that is too long."""
    reader = excerpt.reader
    blocks = (block for block in reader.draft.blocks if block.start >= after)
    first = next((block for block in blocks if block.kind not in ("paragraph", "title")), None)
    if first and first.kind == "code" and reader.words(first) > max(excerpt.room, 0):
        needed = reader.closure([first], (), inf) or ()
        if sum(part.kind == "code" for part in needed) == 1:  # It is not one of a pair.
            excerpt.fold(first)
