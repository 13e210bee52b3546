"""One part of a draft, known by where it stands in the source."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

Kind = Literal[
    # Blocks that hold other blocks. An item's text is always a paragraph inside it.
    "draft",
    "list",
    "item",
    "quote",
    # Leaves.
    "title",
    "paragraph",
    "table",
    "code",
    "protected",
    "rule",
    # The parts of a paragraph, and of a table.
    "sentence",
    "row",
    # A title with all that stands under it. It groups top-level blocks and is not their parent.
    "section",
]
# What protected text is. A call is a tool call written as text.
Protected = Literal["", "call", "data", "math", "html", "directive", "definition"]

LOWEST_HEADING = 6
BOLD_TITLE, PLAIN_TITLE = 7, 8
PROSE = frozenset(("paragraph", "title"))


@dataclass(eq=False, slots=True)
class Unit:
    """A unit ends at its last visible character. Offsets index the draft's source."""

    kind: Kind
    start: int
    end: int
    parent: "Unit | None" = field(default=None, repr=False)
    index: int = 0  # Among its parent's children, or its leaf's parts.
    children: list["Unit"] = field(default_factory=list, repr=False)
    parts: list["Unit"] | None = field(default=None, repr=False)  # Ask `Draft.parts` for them.
    level: int = 0  # Of a title: a heading's own, else BOLD_TITLE or PLAIN_TITLE.
    number: int | None = None  # Of an ordered list's start, or of its item as displayed.
    info: str | None = None  # What follows a code fence. None for code without one.
    what: Protected = ""
    previous: "Unit | None" = field(default=None, repr=False)  # Its neighbours among its siblings.
    next: "Unit | None" = field(default=None, repr=False)

    @property
    def siblings(self) -> list["Unit"]:
        return (self.parent.parts or self.parent.children) if self.parent else [self]

    @property
    def block(self) -> "Unit":
        """The paragraph of a sentence, or the table of a row. Any other unit is its own block."""
        return self.parent if self.kind in ("sentence", "row") and self.parent else self

    @property
    def first_leaf(self) -> "Unit":
        return self.children[0].first_leaf if self.children else self

    def within(self, kind: Kind) -> "Unit | None":
        """The nearest unit of this kind around this one."""
        outer = self.parent
        while outer is not None and outer.kind != kind:
            outer = outer.parent
        return outer

    def walk(self) -> Iterator["Unit"]:
        """This block and all the blocks inside it, in reading order."""
        stack = [self]
        while stack:
            unit = stack.pop()
            yield unit
            if unit.children:
                stack += unit.children[::-1]

    def leaves(self) -> list["Unit"]:
        if not self.children:
            return [self]
        return [leaf for child in self.children for leaf in child.leaves()]


def link(siblings: list[Unit]) -> list[Unit]:
    """Tell each of these units its place and its neighbours."""
    for before, unit in pairwise(siblings):
        before.next, unit.previous, unit.index = unit, before, before.index + 1
    return siblings


def with_ancestors(units: Iterable[Unit]) -> set[Unit]:
    """Give these units, and every unit that holds one."""
    found = set(units)
    for unit in list(found):
        while unit.parent and unit.parent not in found:
            found.add(unit := unit.parent)
    return found
