"""Choosing the parts of a draft that stay in view. Each is whole, and has all that it needs.

What must be seen is shown whatever the limits. Anything else is shown while there is room.
"""

from collections.abc import Callable, Iterable
from math import inf

from pacekeeper.actions.excerpt.gaps import Style
from pacekeeper.actions.excerpt.view import Choice, View
from pacekeeper.draft.alarms import find_alarms
from pacekeeper.draft.needs import Needs
from pacekeeper.draft.unit import Unit, with_ancestors


class Excerpt:
    """`room` is what may still be spent, as `cost` estimates a part. `show` then measures."""

    def __init__(
        self, reader: Needs, room: float, cost: Callable[[Unit], int], bullets: float = inf
    ) -> None:
        self.reader, self.room, self.choice = reader, room, Choice()
        self.takes: list[list[Unit]] = []  # What may yet be left out, in order of worth.
        self._cost, self._bullets = cost, bullets
        self._done: set[Unit] = set()  # Parts that are in view, or that nothing needs.
        self._items: set[Unit] = set()
        self._line_end = 0

    def pass_over(self, parts: Iterable[Unit]) -> None:
        """Count parts as seen, with no place in the view."""
        self.choice.passed.update(parts)
        self._done |= self.choice.passed
        self._line_end = max((part.end for part in self._done), default=0)

    def fold(self, code: Unit) -> None:
        """Leave a note in a code block's place, so that what follows it can be shown."""
        if code not in self._done:
            self.choice.folded = code
            self._done.add(code)

    def require_alarms(self) -> bool:
        """Show all that must be seen. False if some of it can be shown only in the whole draft."""
        return all(self.require(units) for _, units in find_alarms(self.reader))

    def require(self, units: Iterable[Unit]) -> bool:
        """Show these with all that they need, whatever the limits."""
        parts = self.reader.closure(units, self._done, inf) or []
        self._spend(parts, *self._price(parts))
        self.choice.required.update(parts)
        return not any(map(self._is_barred, parts))

    def take(self, units: Iterable[Unit]) -> bool:
        """Show these with all that they need, if there is room."""
        parts = self.reader.closure(units, self._done, self.room)
        if parts is None or any(map(self._is_barred, parts)):
            return False
        if parts:
            cost, items = self._price(parts)
            if cost > self.room or len(items) > self._bullets:
                return False
            self._spend(parts, cost, items)
            self.takes.append(parts)
        return True

    def take_within(self, most: float, groups: Iterable[list[Unit]]) -> None:
        """Take each group for which there is room, and spend no more than `most` on them all."""
        spare = max(self.room - most, 0)
        self.room -= spare
        for group in groups:
            self.take(group)
        self.room += spare

    def take_block(self, block: Unit) -> bool:
        """Show as much of a top-level block as there is room for. True if that is all of it."""
        if block.kind == "rule" or block.what == "definition":
            return True
        if block.kind == "list":
            return self._take_list(block)
        parts = self.reader.draft.parts(block) if not block.children else [block]
        return all("closer" in self.reader.roles(part) or self.take([part]) for part in parts)

    def show(self, line: str, style: Style, fits: Callable[[View], bool], keep: int = 0) -> View:
        """Give up takes, all but the first `keep`, until the view fits. It may never fit."""
        while True:
            self.choice.shown = self.choice.required.union(*self.takes)
            view = View(self.reader, self.choice, style, line)
            view.fits = fits(view)
            if view.fits:
                return view
            # Names shorten the opening. They never replace it or what must be seen.
            before_last = sum(self._cost(part) for take in self.takes[:-1] for part in take)
            if style.naming and (len(self.takes) <= keep or before_last < style.naming):
                style = style._replace(naming=0)
            elif len(self.takes) > keep:
                self.takes.pop()
            else:
                return view

    def _price(self, parts: list[Unit]) -> tuple[int, set[Unit]]:
        """Give what these parts cost, and the list items that would then be in view."""
        items = {unit for unit in with_ancestors(parts) if unit.kind == "item"}
        return sum(map(self._cost, parts)), self._items | items

    def _spend(self, parts: list[Unit], cost: int, items: set[Unit]) -> None:
        self.room, self._items = self.room - cost, items
        self._done.update(parts)

    def _is_barred(self, part: Unit) -> bool:
        """HTML shown in part could swallow the fold, and later code could pass for the folded."""
        is_html = part.what == "html" or "<details" in self.reader.draft.slice(part).lower()
        return is_html or (part.kind == "code" and self.choice.folded is not None)

    def _take_list(self, block: Unit) -> bool:
        """Show the head of as many items as there is room for, and then the rest of each."""
        reader, started = self.reader, []
        bullets = sum(item.first_leaf.start >= self._line_end for item in block.children)
        if bullets <= self._bullets and self.take([block]):
            return True
        for item in block.children:
            head = reader.start(item)
            inner = reader.announced(head[-1])
            if not self.take(head):
                break
            started.append(item)
            # A label says nothing until what it heads is there.
            if inner and inner.kind == "list" and not self._take_list(inner):
                break
        for item in started:
            self.take([item])
        return False
