"""A reader for a view that skips about in a draft: each unit also needs the title over it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Self

from pacekeeper.draft.needs import Needs
from pacekeeper.draft.unit import Unit


class Outline(Needs):
    @classmethod
    def like(cls, reader: Needs) -> Self:
        return cls(
            reader.draft, reader.reading, reader.steps, reader.prompt, reader.numbers_to_call
        )

    @cached_property
    def titles(self) -> dict[Unit, Unit]:
        """For each top-level block that has one, the title that it stands under."""
        found: dict[Unit, Unit] = {}
        above: list[Unit] = []
        for block in self.draft.blocks:
            while above and 0 < block.level <= above[-1].level:
                above.pop()
            if above:
                found[block] = above[-1]
            if block.level:
                above.append(block)
        return found

    @property
    def reads_as_one(self) -> bool:
        """Whether it is one line, or holds code or steps, half of which would be of no use."""
        if "\n" not in self.draft.source.strip() or self.step_sections:
            return True
        blocks = self.draft.root.walk()
        return any(b.kind == "code" or (b.kind == "list" and self.is_procedure(b)) for b in blocks)

    def owners(self, unit: Unit) -> Iterator[Unit]:
        """The unit, then the blocks around it and the titles over it, from the inside out."""
        while unit.parent is not None:
            yield unit
            unit = self.titles.get(unit, unit.parent)

    def leave_out(self, shown: set[Unit]) -> str:
        """Give what is not shown, with the titles, labels and opening sentences that it needs."""
        draft, repeated = self.draft, set[Unit]()
        leaves = [leaf for leaf in draft.leaves if leaf.kind != "rule"]
        hidden = [leaf for leaf in leaves if not shown.issuperset(draft.parts(leaf))]
        for owner in {owner for leaf in hidden for owner in self.owners(leaf)}:
            if owner.level:
                repeated.add(owner)
            elif owner.kind == "item" and owner.children:
                repeated.update(head := self.head(owner))
                repeated.update(one.next for one in head if one.next and self.is_limited(one))
            elif label := self.label(owner):
                repeated.add(label)
        if len({part.block for part in shown}) > 1:  # Else the rest goes on where the view stopped.
            openings = (draft.parts(leaf)[0] for leaf in hidden if leaf.kind == "paragraph")
            repeated.update(one for one in openings if "interjection" not in self.roles(one))
        return draft.without(shown - repeated).source.strip("\r\n") if hidden else ""

    def depth(self, unit: Unit) -> int:
        """How far a unit is from being a main point. What follows an item's head is detail."""
        inner = [o for o in self.owners(unit) if o.index and o.parent and o.parent.kind == "item"]
        is_later = unit.kind == "sentence" and unit.index > 0 and bool(unit.within("item"))
        return len(inner) + is_later

    def needs(self, part: Unit) -> list[Unit]:
        found = super().needs(part)
        if part.kind == "code" and part.previous and part.previous.kind == "paragraph":
            found.append(self.draft.parts(part.previous)[-1])  # It says what the code is.
        for owner in self.owners(part):
            if owner.level:
                found.append(owner)
            # Markdown would renumber an item that follows a gap.
            elif owner.kind == "item" and owner.number is not None and owner.previous:
                found += self.start(owner.previous)
        return found
