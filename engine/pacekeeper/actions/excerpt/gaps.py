"""Telling what an excerpt leaves out: "Not shown: 3 more items", or "Also: Rent, Hiring".

A name is a title, a label or a whole short item. What has no name, or no room for it, is counted.
Steps are only counted, since a step's name alone could be taken for the order to act.
"""

import re
from collections.abc import Callable, Iterator
from math import inf
from typing import NamedTuple

from pacekeeper.draft.inline import italic
from pacekeeper.draft.measure import count_words
from pacekeeper.draft.reader import Reader
from pacekeeper.draft.unit import LOWEST_HEADING, Unit

_MARKUP = re.compile(r"[*_`<>\[\]\\&|~$@;=]|://")


class Style(NamedTuple):
    """How a view is set out."""

    naming: float = 0  # The most that may go on names, as `size` counts.
    longest_name: float = 0
    size: Callable[[str], int] = count_words
    also: str = ""  # Opens a line of names. Without it they follow their count, in brackets.
    code: str = ""  # What that line calls a block of code.
    note: Callable[[str], str] = italic  # Marks our own words.
    bullets: bool = False  # Plain prose becomes bullets.


class Gap(NamedTuple):
    kind: str  # Its key in the wording.
    size: int
    names: tuple[str, ...] = ()  # Of its first things, or of all.


class Gaps:
    def __init__(self, reader: Reader, style: Style) -> None:
        self._reader, self._style, self._room = reader, style, style.naming

    def tell(self, gaps: list[Gap]) -> str:
        style, say = self._style, self._reader.wording.say
        names = [name for gap in gaps for name in gap.names]
        if style.also and names:
            things: list[str] = []
            for kind, size, named in gaps:
                if kind == "code_lines":
                    things.insert(0, style.code or say(kind, size))
                elif size > len(named):
                    things.append(say(kind, size - len(named)))
            joiner = "; " if any("," in name for name in names) else say("joiner")
            return f"{style.also} {joiner.join(names + things)}"
        things = [say(gap.kind, gap.size) + self._bracket(gap) for gap in gaps]
        return style.note(say("not_shown", things=things))

    def of_items(self, block: Unit, items: list[Unit]) -> Gap:
        """Count the missing items of a list. In brackets, only labels serve as names."""
        if self._reader.is_procedure(block):
            return Gap("steps", len(items))
        is_named = self._style.also or all(map(self._opens_in_bold, items))
        return Gap("items", len(items), self._name(items) if is_named else ())

    def of_blocks(self, blocks: list[Unit], *, code: bool = True) -> list[Gap]:
        """Count top-level blocks. Those under a title count as its section."""
        draft, titles = self._reader.draft, list[Unit]()
        level = inf
        for block in blocks:
            if 0 < block.level <= level:
                level = block.level
                titles.append(block)
            elif titles and level > LOWEST_HEADING and self._heads_list(block):
                titles.append(block)
        loose = [block for block in blocks if not titles or block.start < titles[0].start]
        lists = [block for block in loose if block.kind == "list"]
        kinds: list[str] = [block.what or block.kind for block in loose]
        fences = [leaf for block in blocks for leaf in block.leaves() if leaf.kind == "code"]
        sizes = {
            "code_lines": sum(map(draft.line_count, fences)) if code else 0,
            "lists": len(lists[0].children) if len(lists) == 1 else 0,
            "other_lists": len(lists) if len(lists) > 1 else 0,
            "tables": kinds.count("table"),
            "formulas": kinds.count("math"),
            "paragraphs": sum(map(kinds.count, ("paragraph", "quote", "data", "html"))),
            "steps" if any(map(self._reader.titles_step, titles)) else "parts": len(titles),
        }
        bold = [b for b in loose if not titles and b.kind == "paragraph" and self._opens_in_bold(b)]
        named = {"paragraphs": bold, "parts": titles}
        return [Gap(k, size, self._name(named.get(k, []))) for k, size in sizes.items() if size]

    def _name(self, blocks: list[Unit]) -> tuple[str, ...]:
        """Name blocks, for as long as the names are short and plain."""
        names = []
        for block in blocks if self._room else ():
            name = self._reader.name(block)
            size = self._style.size(name)
            if not 0 < size <= min(self._style.longest_name, self._room) or _MARKUP.search(name):
                break
            self._room -= size
            names.append(name)
        return tuple(names)

    def _bracket(self, gap: Gap) -> str:
        more = [self._reader.wording.say("goes_on").strip("()")] * (gap.size > len(gap.names))
        return f" ({'; '.join([*gap.names, *more])})" if gap.names else ""

    def _heads_list(self, block: Unit) -> bool:
        """Whether a paragraph would be a bold title, but for a remark after the bold."""
        is_over_list = block.next is not None and block.next.kind == "list"
        return is_over_list and block.kind == "paragraph" and self._opens_in_bold(block)

    def _opens_in_bold(self, block: Unit) -> bool:
        return self._reader.draft.source.startswith("**", block.first_leaf.start)


def write_own_line(reader: Reader) -> str:
    """Write a first line for a draft that has no sentence to open with."""
    first, say = reader.draft.blocks[0], reader.wording.say
    if first.kind not in ("list", "code", "table"):
        return italic(say("longer"))
    kind, size, _ = Gaps(reader, Style()).of_blocks([first])[0]
    return italic(f"{say(kind, size).capitalize()}:")


def write_code_note(reader: Reader, code: Unit) -> str:
    say, lines = reader.wording.say, reader.draft.line_count(code)
    if reader.draft.is_open(code):  # The model broke off, so it is not whole.
        return italic(say("not_shown", things=[say("code_lines", lines)]))
    return italic(say("code_whole", lines))


def find_continuations(block: Unit) -> Iterator[Unit]:
    """Find the later lists that go on with this one's numbers, past where Markdown ended it."""
    later = block.next
    while later and not later.level and block.number is not None:
        if later.kind == "list" and later.number == block.number + len(block.children):
            yield (block := later)
        later = later.next
