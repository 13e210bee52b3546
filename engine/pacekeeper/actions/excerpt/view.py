"""Setting out the chosen parts in the draft's order, with a mark at every gap."""

import textwrap
from dataclasses import dataclass, field
from itertools import groupby, pairwise, takewhile

from pacekeeper.actions.excerpt.gaps import Gap, Gaps, Style, find_continuations, write_code_note
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.reader import Reader
from pacekeeper.draft.unit import LOWEST_HEADING, Unit, with_ancestors


@dataclass
class Choice:
    """What becomes of a draft's parts. Any other part is left out."""

    shown: set[Unit] = field(default_factory=set)
    required: set[Unit] = field(default_factory=set)  # Those of them that must be seen.
    passed: set[Unit] = field(default_factory=set)  # The line, and what leaves no gap.
    code: list[Unit] = field(default_factory=list)  # Shown even if the list around it is not.
    folded: Unit | None = None  # A code block that has a note in its place.


class View:
    """`text` is the line and the chosen parts under it, of which `bullets` are list items."""

    def __init__(self, reader: Reader, choice: Choice, style: Style, line: str) -> None:
        self.text, self.bullets, self.fits = line, 0, False
        self._reader, self._draft, self._choice = reader, reader.draft, choice
        self._shown, self._seen = choice.shown, {*choice.shown, *choice.passed, *choice.code}
        self._open, self._begun = with_ancestors(self._shown), with_ancestors(self._seen)
        self._as_bullets = (style.bullets and not choice.code and not choice.folded) and all(
            unit.kind in ("draft", "paragraph", "sentence")
            and not (unit in reader.draft.admonitions or reader.breaks_off(unit))
            for unit in self._open
        )
        self._style, self._gaps = style, Gaps(reader, style)
        self._goes_on = style.note(reader.wording.say("goes_on"))
        self._last = "line"  # What the text ends with: line, prose, bullet, item or block.
        self._left: list[Gap] = []  # What the last list or table leaves out.
        self._counted: set[Unit] = set()  # Lists whose items are counted with an earlier list's.
        self._gap = False
        self._set_out()

    def _set_out(self) -> None:
        unseen, choice, blocks = list[Unit](), self._choice, self._draft.blocks
        last = next((b for b in reversed(blocks) if b in self._open or self._is_missed(b)), None)
        loose = [code for code in reversed(choice.code) if code not in self._shown]
        for block in blocks:
            if block in self._open:
                if unseen[-1:] == [block.previous] and self._gets_own_note(block, unseen, last):
                    self._left += self._gaps.of_blocks(unseen, code=not choice.code)
                    unseen, self._as_bullets = [], False
                self._add_block(block)
            elif block is choice.folded and block not in self._seen:
                self._add(write_code_note(self._reader, block), "block")
            elif self._is_missed(block):
                self._gap = True
                is_begun = block.kind == "paragraph" and block in self._begun
                unseen += [] if is_begun or block in self._counted else [block]
            while loose and loose[-1].start < block.end:
                self._add_loose(loose.pop())
        self._left += self._gaps.of_blocks(unseen, code=not choice.code)
        if not self._left and self._gap and self._last == "line":
            self._gap = False
            self._add(self._style.note(self._reader.wording.say("longer")), "block")
        self._mark_gap()

    def _gets_own_note(self, block: Unit, unseen: list[Unit], last: Unit | None) -> bool:
        """Whether a gap gets its own note. For prose, or where room is short, a mark will do."""
        if not self.text or self._style.also:  # A note never leads, and "Also" ends a view.
            return False
        if block is last and block.kind == "paragraph":  # A note under it would promise more.
            return True
        return bool(self._style.naming) and any(one.kind != "paragraph" for one in unseen)

    def _add_loose(self, code: Unit) -> None:
        """Show a code block away from its place, under its label."""
        draft, label = self._draft, self._reader.label(code)
        if label and label not in self._seen:
            self._add(draft.passage([label]), "block")
        text = " " * draft.margin(code) + _whole(draft, code)
        self._add(textwrap.dedent(text) if code.info is not None else text, "block")

    def _is_missed(self, unit: Unit) -> bool:
        """Whether something of a unit is out of view, other than a sign-off."""
        if unit.kind == "rule" or unit.what == "definition":
            return False
        if unit.level and (under := unit.next) and not under.level:
            is_all = under.next is None or under.next.level
            if is_all and not self._is_missed(under):  # As when the line is all that it heads.
                return False
        is_last = unit.kind == "sentence" or unit.next is None
        if not is_last and unit not in self._begun:
            return True
        return any(
            part not in self._seen and not (is_last and "closer" in self._reader.roles(part))
            for part in self._reader.parts(unit)
        )

    def _mark_gap(self) -> None:
        if self._left:
            self.text += "\n\n" + self._gaps.tell(self._left)
            self._last = "block"
        elif self._gap and self.text and not self.text.endswith(self._goes_on):
            inline = self._last in ("prose", "bullet")
            self.text += (" " if inline else "\n\n") + self._goes_on
            self._last = self._last if inline else "block"
        self._gap, self._left = False, []

    def _add(self, text: str, kind: str) -> None:
        self._mark_gap()
        tight = kind == self._last and kind in ("bullet", "item")
        self.text += ("\n" if tight else "\n\n") + text if self.text else text
        self._last = kind

    def _add_block(self, block: Unit) -> None:
        draft = self._draft
        if block.kind == "paragraph":
            self._add_sentences(block)
        elif block.kind == "list":
            self._add_items(block)
        elif 0 < block.level <= LOWEST_HEADING:  # A heading would stand out above the line.
            prose = draft.prose(block)
            bold = "**" in prose.mask  # Then it is left as it is, since marks do not nest.
            self._add(draft.passage([block]) if bold else f"**{prose.source}**", "block")
        else:
            self._add(" " * draft.margin(block) + self._inside(block), "block")
            if left := sum(row not in self._shown for row in block.parts or ()):
                self._left = [Gap("rows", left)]

    def _add_sentences(self, paragraph: Unit) -> None:
        runs = groupby(self._draft.parts(paragraph), self._shown.__contains__)
        for is_shown, sentences in runs:
            run = list(sentences)
            if not is_shown:
                self._gap = self._gap or any(map(self._is_missed, run))
                if run[0].previous in self._shown:  # Its end must not pass for the paragraph's.
                    self._mark_gap()
            elif not self._as_bullets or self._stays_prose(run):
                self._add(self._draft.passage(run), "prose")
            else:
                for bullet in self._bullets(run):
                    text = self._draft.passage(bullet).replace("\n", "\n  ")
                    self._add(f"- {text}", "bullet")
                    self.bullets += 1

    def _stays_prose(self, run: list[Unit]) -> bool:
        """Bullets would spoil lines that the writer has laid out or numbered, and a label."""
        text = self._draft.passage(run)
        has_lines = any("\n" in self._draft.source[a.end : b.start] for a, b in pairwise(run))
        is_set_out = has_lines or "\n " in text or not text.lstrip('*_`[("“')[:1].isalpha()
        return is_set_out or bool(
            self._reader.announced(run[-1]) or self._choice.required & set(run)
        )

    def _bullets(self, run: list[Unit]) -> list[list[Unit]]:
        reader, bullets = self._reader, [run[:1]]
        for sentence in run[1:]:
            full = sum(map(reader.words, bullets[-1])) >= reader.reading.amounts["bullet_words"]
            if full and not reader.leans(sentence):
                bullets.append([])
            bullets[-1].append(sentence)
        return bullets

    def _add_items(self, block: Unit) -> None:
        self._last = "prose" if self._last == "item" else self._last
        left: list[Unit] = []
        for item in block.children:
            if item in self._open:
                if left and block.number is not None:  # Markdown would renumber the next item.
                    self._left, left = [*self._left, self._gaps.of_items(block, left)], []
                self._add(self._inside(item), "item")
            elif not self._has_start(item):
                left.append(item)
            else:  # The line came from this item.
                self._gap = self._gap or self._is_missed(item)
        if left and left[-1].next is None:
            rest = list(takewhile(lambda it: it not in self._begun, find_continuations(block)))
            self._counted.update(rest)
            left += [item for later in rest for item in later.children]
        self._left += [self._gaps.of_items(block, left)] if left else []

    def _has_start(self, item: Unit) -> bool:
        return item in self._begun and self._seen.issuperset(self._reader.start(item))

    def _inside(self, unit: Unit) -> str:
        """What is in view of a unit, with the draft's own marks and indentation."""
        draft, source = self._draft, self._draft.source
        if unit.kind == "table":
            rows = [row for row in draft.parts(unit) if row in self._shown]
            return ("\n" + " " * draft.margin(unit)).join(map(draft.slice, rows))
        if unit.kind == "paragraph":
            runs = groupby(draft.parts(unit), self._shown.__contains__)
            pieces = [self._run(list(run), shown=shown) for shown, run in runs]
            return " ".join(filter(None, pieces))
        self.bullets += unit.kind == "item"
        if not unit.children or unit.kind == "quote":
            self.bullets += sum(inner.kind == "item" for inner in unit.walk() if inner is not unit)
            return _whole(draft, unit)
        text = source[unit.start : unit.children[0].start]
        last: Unit | None = None
        for is_shown, children in groupby(unit.children, self._open.__contains__):
            if is_shown:
                for child in children:
                    if last and child.previous:
                        text += source[child.previous.end : child.start]
                    text, last = text + self._inside(child), child
            elif last:
                text = self._cut_short(text, last, list(children))
        return text

    def _run(self, sentences: list[Unit], *, shown: bool) -> str:
        if shown:
            return self._draft.passage(sentences)
        return "" if self._seen.issuperset(sentences) else self._goes_on

    def _cut_short(self, text: str, last: Unit, missing: list[Unit]) -> str:
        """Inside an item, the mark for the blocks that are missing after `last`."""
        mark = self._goes_on
        if missing[0].kind == "item":
            mark = self._style.note(f"({self._reader.wording.say('items', len(missing))})")
        text = text.removesuffix(f" {self._goes_on}")
        end = max((leaf for leaf in last.leaves() if leaf in self._open), key=lambda u: u.start)
        if end.kind == "paragraph" and not end.within("quote"):
            return f"{text} {mark}"
        return f"{text}\n\n{' ' * self._draft.margin(last)}{mark}"


def _whole(draft: Draft, unit: Unit) -> str:
    """A unit as it was written, with an open fence closed."""
    closer = f"\n{' ' * draft.margin(unit)}{draft.fence(unit)}" * draft.is_open(unit)
    return draft.slice(unit) + closer
