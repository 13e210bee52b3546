"""What each unit of a draft needs: the units without which it would mislead.

- A sentence needs the one that it leans on ("This ..."), one that objects to it ("But ..."), and a
  case that it falls under ("If ...").
- A sentence that runs through a formula on a line of its own is whole.
- A label or a title needs the start of what it announces, and that needs its label.
- Anything in an item needs the item's head. A step is whole, and needs the steps before it.
- A row needs its header. Code needs the remark that follows it, and bad code the good.
- A quotation is whole, and so is an admonition between lines of `:::`, and code with no fence.

To need a container is to need all of it.
"""

import re
from bisect import bisect
from collections.abc import Container, Iterable, Iterator
from functools import cached_property
from operator import attrgetter

from pacekeeper.draft.items import find_trailing_labels
from pacekeeper.draft.reader import Reader
from pacekeeper.draft.unit import Unit, with_ancestors

_PROSE = re.compile(r"[.!?:。！？：][*_\"”)]*$|^\*\*|`", re.MULTILINE)
_CODE_SIGN = re.compile(r"[=(){};\n]")


class Needs(Reader):
    """A reader for whatever shows a draft in part."""

    def closure(
        self, units: Iterable[Unit], shown: Container[Unit], words: float
    ) -> list[Unit] | None:
        """The parts to add so that these are shown with all they need, or None past `words`."""
        found: dict[Unit, None] = {}
        seen: set[Unit] = set()
        wanted = list(units)
        while wanted:  # Each round is counted before its needs are sought, as most do not fit.
            new = []
            for unit in wanted:
                for part in self.parts(unit) if unit not in seen else ():
                    if part not in found and part not in shown:
                        found[part] = None
                        new.append(part)
                        words -= self.words(part)
                        if words < 0:
                            return None
                seen.add(unit)
            wanted = [need for part in new for need in self.needs(part) if need not in shown]
        return list(found)

    def needs(self, part: Unit) -> list[Unit]:
        """List what a part needs directly."""
        block, found = part.block, list[Unit]()
        if part.kind == "sentence":
            found += self._of_sentence(part, block)
        elif part.kind == "row":
            found += self.draft.parts(block)[: 1 if part.index else 2]
        elif part.kind == "code":
            found += self._of_code(part)
        if block in self._unfenced:
            found += self._unfenced.intersection((block.previous, block, block.next))
        if announced := self.announced(part):
            found += self.start(announced)
        opens = not part.index if part.kind == "sentence" else part.kind != "item"
        if opens and (label := self.label(block)):
            found.append(label)
        return found + self._of_place(block)

    def is_in_step(self, block: Unit) -> bool:
        """Say whether a block belongs to a step, and so is unsafe without the steps before it."""
        lists = (unit for unit in with_ancestors([block]) if unit.kind == "list")
        return bool(self._find_steps(block)) or any(map(self.is_procedure, lists))

    def _find_steps(self, block: Unit) -> list[Unit]:
        """Give the titled step that a block is in, after the one before it."""
        steps = self.step_sections
        at = bisect(steps, block.start, key=attrgetter("start"))
        return steps[max(at - 2, 0) : at] if at and block.start < steps[at - 1].end else []

    @cached_property
    def _unfenced(self) -> set[Unit]:
        """The top-level blocks that may be code with no fence: no line ends as a sentence does."""
        source, found = self.draft.source, set()
        for block in self.draft.blocks:
            if block.kind == "paragraph" and source[block.end - 1] not in ".:":
                text = self.draft.slice(block)
                if _CODE_SIGN.search(text) and not _PROSE.search(text):
                    found.add(block)
            elif block.kind == "code" and block.info is None:
                found.add(block)
        return found

    def _of_code(self, code: Unit) -> Iterator[Unit]:
        after, label = code.next, self.label(code)
        if after and after.kind == "paragraph" and self.leans(self.draft.parts(after)[0]):
            yield after
        while after and after.kind != "code":
            after = after.next
        if after:
            own, later = self.roles(label or code), self.roles(self.label(after) or after)
            if "counterexample" in own or "mended" in later - own:
                yield after

    def _of_sentence(self, sentence: Unit, paragraph: Unit) -> Iterator[Unit]:
        before, after = sentence.previous, sentence.next
        leans = self.leans(sentence) or "verdict" in self.roles(sentence)  # "Yes" to what?
        if before and (leans or self.is_label(before) or self.breaks_off(before)):
            yield before
        elif not before and paragraph.previous and leans:
            block = paragraph.previous
            yield self.draft.parts(block)[-1] if block.kind == "paragraph" else block
        if before and "supposed" not in self.roles(sentence):
            first = max(sentence.index - int(self.reading.amounts["case_sentences"]), 0)
            earlier = sentence.siblings[first : sentence.index]
            yield from [one for one in earlier if "supposed" in self.roles(one)][-1:]
        if not after and paragraph.next and paragraph.next.kind == "paragraph":
            after = self.draft.parts(paragraph.next)[0]
        if after:
            is_open = self.is_label(sentence) or self.breaks_off(sentence)
            goes_on = is_open or "apparent" in self.roles(sentence) or self.is_limited(sentence)
            if goes_on or not self.roles(after).isdisjoint(("objection", "reversal")):
                yield after

    @cached_property
    def _places(self) -> dict[Unit, list[Unit]]:
        return {self.draft.root: []}

    def _of_place(self, block: Unit) -> list[Unit]:
        """List what a block needs for where it stands: the items, steps or quotation around it."""
        if block in self._places or (outer := block.parent) is None:
            return self._places[block]
        found = self._places[block] = [block] if block.kind == "quote" else []
        if block.kind == "item":
            found += self._of_item(block, outer)
        elif block.children and (label := self.label(block)):
            found.append(label)
        if outer.parent is None:
            if box := self.draft.admonitions.get(block):
                found += box if block is box[0] else box[:1]
            found += self._find_steps(block)
        found += self._of_place(outer)
        return found

    @cached_property
    def _label_holders(self) -> dict[Unit, list[Unit]]:
        """By top-level list, the items that end in the label of those after them."""
        lists = (block for block in self.draft.blocks if block.kind == "list")
        return {block: [*find_trailing_labels(self.draft, block)] for block in lists}

    def _of_item(self, item: Unit, block: Unit) -> Iterator[Unit]:
        holders = self._label_holders.get(block, [])
        if at := bisect(holders, item.start, key=attrgetter("end")):
            yield holders[at - 1]
        if self.is_procedure(block):
            yield from filter(None, (item, item.previous))
        elif item.children:
            yield from self.head(item)
            # Markdown would renumber a nested item that follows a gap.
            if item.number is not None and item.previous and block.within("item"):
                yield from self.start(item.previous)
