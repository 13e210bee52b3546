"""A reply's text with its structure. It never changes: an edit gives a new draft."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from functools import cached_property

from pacekeeper.draft.edit import Splice, removals
from pacekeeper.draft.inline import as_paragraph, as_read
from pacekeeper.draft.parse import parse
from pacekeeper.draft.prose import Cut, Prose
from pacekeeper.draft.protected import may_be_data
from pacekeeper.draft.unit import LOWEST_HEADING, PROSE, Unit, link
from pacekeeper.text.data import is_json

_WITH_PROSE = PROSE | {"table"}
_HEADING = re.compile(r"#{1,6}(?:[ \t]+|$)(.*?)(?:[ \t]+#+)?$|(?s:(.*?))\s*\n[ \t>]*[=-]+$")
_CELL = re.compile(r"(?:[^|\\\s]|\\.?)(?:[^|\\\r\n]|\\.?)*+")
_ROW = re.compile(r"[^\s>][^\r\n]*")
_SOFT_WRAP = re.compile(r"(?<=[\w,])\r?\n(?=\w)")
_ADMONITION = re.compile(r"(?m)^[ \t]*+:{3,}+[ \t]*+(\S?)")


class Draft:
    """It is parsed when its structure is first asked for, and a block's inside when that is."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._prose: dict[Unit, Prose] = {}

    @cached_property
    def _tree(self) -> tuple[Unit, list[Unit]]:
        return parse(self.source)

    @property
    def root(self) -> Unit:
        """Raises LimitError for nesting, tables or a number of parts past `limits`."""
        return self._tree[0]

    @property
    def blocks(self) -> list[Unit]:
        """The top level."""
        return self._tree[0].children

    @property
    def leaves(self) -> list[Unit]:
        """Every block with no blocks inside, in reading order."""
        return self._tree[1]

    @property
    def code_blocks(self) -> list[Unit]:
        return [leaf for leaf in self.leaves if leaf.kind == "code"]

    @property
    def is_data(self) -> bool:
        """Whether it is for a program to read, whole: JSON, XML or a tool call."""
        if not self.source.strip() or not may_be_data(self.source):
            return False
        return is_json(self.source) or all(block.what in ("data", "call") for block in self.blocks)

    @property
    def newline(self) -> str:
        return "\r\n" if self.source.partition("\n")[0].endswith("\r") else "\n"

    @cached_property
    def admonitions(self) -> dict[Unit, list[Unit]]:
        """For each top-level block from a `:::warning` to its closing `:::`, all of those."""
        found: dict[Unit, list[Unit]] = {}
        run, depth = list[Unit](), 0
        for block in self.blocks if ":::" in self.source else ():
            prose = (self.slice(leaf) for leaf in block.leaves() if leaf.kind != "code")
            names = _ADMONITION.findall("\n".join(prose))
            if depth or names:
                run.append(block)
                depth = max(depth + sum(1 if name else -1 for name in names), 0)
            if not depth:
                found |= dict.fromkeys(run, run)
                run = []
        return found

    def sections(self, level: int) -> list[Unit]:
        """Each title of this level with the blocks under it, which are its `children`."""
        found: list[Unit] = []
        inside = False
        for block in self.blocks:
            if block.level == level:
                found.append(Unit("section", block.start, block.end, index=len(found), level=level))
            inside = block.level == level or (inside and not 0 < block.level < level)
            if inside:
                found[-1].children.append(block)
                found[-1].end = block.end
        return found

    def slice(self, unit: Unit) -> str:
        return self.source[unit.start : unit.end]

    def slice_prose(self) -> Iterator[str]:
        """Give each paragraph, title and table as it is written."""
        return (self.slice(leaf) for leaf in self.leaves if leaf.kind in _WITH_PROSE)

    def text(self, unit: Unit) -> str:
        """A unit as read, with no marks. Of a container, its first leaf."""
        unit = unit.first_leaf
        if unit.kind == "code":
            return self.code(unit)
        if unit.kind in ("item", "quote", "rule"):
            return ""
        return as_read(self.prose(unit).source if unit.kind == "title" else self.slice(unit))

    def code(self, block: Unit) -> str:
        """The lines of a code block, without its fences."""
        if block.info is None:
            return self.slice(block)
        return "\n".join(_split_lines(self.slice(block))[1 : None if self.is_open(block) else -1])

    def line_count(self, block: Unit) -> int:
        return self.code(block).count("\n") + 1

    def fence(self, block: Unit) -> str:
        """The marks that open a fenced code block."""
        opening = self.source[block.start : min(block.end, block.start + 200)]
        return opening[: len(opening) - len(opening.lstrip(opening[0]))]

    def is_open(self, block: Unit) -> bool:
        """Whether this is fenced code with no closing fence."""
        if block.info is None:
            return False
        *lines, last = _split_lines(self.slice(block))
        fence, closer = self.fence(block), last.lstrip(" \t>")
        if not lines or not closer.startswith(fence) or closer.strip(fence[0]):
            return True
        # A last line that looks like a fence is content if it is indented too far.
        margin = 0 if block.parent is self.root else self.margin(block)
        return len(last) - len(closer) > 3 + margin

    def margin(self, unit: Unit) -> int:
        """The column in which a unit starts."""
        return unit.start - self.source.rfind("\n", 0, unit.start) - 1

    def prose(self, leaf: Unit) -> Prose:
        """The text of a paragraph, or of a title without a heading's marks."""
        prose = self._prose.get(leaf)
        if prose is None:
            start, end = leaf.start, leaf.end
            if 0 < leaf.level <= LOWEST_HEADING and (found := _HEADING.match(self.slice(leaf))):
                start, end = (leaf.start + edge for edge in found.span(found.lastindex or 0))
            prose = self._prose[leaf] = Prose(self.source[start:end], start)
        return prose

    def passages(self, leaf: Unit) -> list[Prose]:
        """All the prose of a leaf: a table has some in each cell, and code has none."""
        if leaf.kind in PROSE:
            return [self.prose(leaf)]
        if leaf.kind != "table":
            return []
        rows = list(_ROW.finditer(self.source, leaf.start, leaf.end))
        del rows[1:2]  # The line under the header.
        cells = (cell for row in rows for cell in _CELL.finditer(self.source, *row.span()))
        return [Prose(cell[0].rstrip(), cell.start()) for cell in cells]

    def parts(self, leaf: Unit) -> list[Unit]:
        """A paragraph's sentences, or a table's rows. The header takes the line under it along.

        Any other leaf is its own one part.
        """
        if leaf.parts is None and leaf.kind == "paragraph":
            at, places = leaf.start, self.prose(leaf).sentences()
            leaf.parts = link(
                [Unit("sentence", at + start, at + end, leaf) for start, end in places]
            )
        elif leaf.parts is None and leaf.kind == "table":
            rows = [row.span() for row in _ROW.finditer(self.source, leaf.start, leaf.end)]
            rows[:2] = [(rows[0][0], rows[:2][-1][1])]
            leaf.parts = link([Unit("row", *row, leaf) for row in rows])
        return leaf.parts or [leaf]

    def passage(self, parts: list[Unit]) -> str:
        """A run of sentences, or a title's text, as Markdown that can stand alone."""
        first = parts[0]
        if first.kind != "sentence":
            return as_paragraph(self.prose(first).source)
        prose = self.prose(first.block)
        text = prose.excerpt(first.start - prose.start, parts[-1].end - prose.start)
        # From the middle of a line, the writer's wrapping would be ragged.
        return as_paragraph(_SOFT_WRAP.sub(" ", text)) if first.index else text

    def mask(self, unit: Unit) -> str:
        """A sentence, paragraph or title, with its protected text blotted out."""
        if unit.kind != "sentence":
            return self.prose(unit).mask
        prose = self.prose(unit.block)
        return prose.mask[unit.start - prose.start : unit.end - prose.start]

    def apply(self, splices: Iterable[Splice] = (), removed: Collection[Unit] = ()) -> "Draft":
        """The draft without the `removed` blocks, and with the splices outside them put in."""
        changes = [*splices, *(removals(self.source, self.root, removed) if removed else ())]
        parts, position = [], 0
        for start, end, text in sorted(changes, key=lambda change: (change[0], -change[1])):
            if start >= position:
                parts += [self.source[position:start], text]
                position = end
        return Draft("".join(parts) + self.source[position:]) if parts else self

    def only(self, parts: Collection[Unit]) -> "Draft":
        """These parts and no others, in the draft's order and with the draft's own marks."""
        kept, divided = set(parts), {part.block for part in parts}.difference(parts)
        every = (self.parts(leaf) if leaf in divided else [leaf] for leaf in self.leaves)
        return self.without({part for some in every for part in some} - kept)

    def without(self, gone: Set[Unit], cuts: Mapping[Unit, list[Cut]] | None = None) -> "Draft":
        """The draft without these blocks, sentences and rows, and with cuts in other sentences."""
        removed, splices, cuts = {unit for unit in gone if unit.block is unit}, [], cuts or {}
        for leaf in {unit.block for unit in (*gone, *cuts)} - removed:
            parts, made = self.parts(leaf), list[Cut]()
            if all(part in gone for part in parts):
                removed.add(leaf)
            elif leaf.kind == "table":  # The header stays with whichever rows do.
                rows = (row for row in parts if row in gone)
                splices += [Splice(row.previous.end, row.end) for row in rows if row.previous]
            else:
                for part in parts:
                    whole = Cut(part.start - leaf.start, part.end - leaf.start)
                    made += [whole] if part in gone else cuts.get(part, ())
                splices.append(Splice(leaf.start, leaf.end, self.prose(leaf).without(made)))
        return self.apply(splices, removed)


def _split_lines(text: str) -> list[str]:
    """Split a text at Markdown's line ends, which are fewer than those of `str.splitlines`."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
