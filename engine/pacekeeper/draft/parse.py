"""A draft's blocks, as CommonMark with GFM tables has them.

The parser is given a *skeleton*: an ASCII copy of the same length, with inline marks blanked. So
its byte offsets are the source's own, and it spends nothing on inline content that nobody asks for.
Protected text that Markdown would misread is blanked too, into one opaque block.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import pyromark

from pacekeeper import limits
from pacekeeper.draft.protected import Region, regions
from pacekeeper.draft.unit import BOLD_TITLE, PLAIN_TITLE, Kind, Unit, link
from pacekeeper.errors import LimitError

_PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES)
_KINDS: dict[str, Kind] = {
    "Paragraph": "paragraph",
    "Heading": "title",
    "CodeBlock": "code",
    "HtmlBlock": "protected",
    "Table": "table",
    "List": "list",
    "Item": "item",
    "BlockQuote": "quote",
    "Rule": "rule",
}
_CONTAINERS = frozenset(("list", "item", "quote"))
_BLANKED = bytes.maketrans(b"[]&\\\0", b"aaaaa")
_CODE_SPAN_TICKS = re.compile(rb"`(?<!``)`?(?!`)")
_LONE_RETURN = re.compile(rb"\r(?!\n)")
# Markdown takes a fence right under a fold's tags for more HTML. Its writer meant code.
_FOLD_TAGS = re.compile(
    rb"(?mi)^([ \t]*+)(</?(?:details|summary)\b.*+(?:\n(?![ \t]*+(?:```|~~~|\r?$)).*+)*+)"
    rb"(?=(\n[ \t]*+(?:```|~~~))?)"
)
_FOLD_TAG = re.compile(rb"(?i)</?(?:details|summary)>")
# An answer such as "42.", which a stream may send before it sees whether a list follows.
_BARE_OPENING = re.compile(rb"\s*+(?:\d++(?=[.)])|(?=[-+*])).(?=[ \t]*+\r?\n[ \t]*+\r?\n)")
_SPACE = " \t\r\n"

Events = Iterator[tuple[Any, Any]]


def parse(source: str) -> tuple[Unit, list[Unit]]:
    """The root and its leaves. Raises LimitError for nesting, tables or parts past `limits`."""
    _refuse_sparse_tables(source)
    skeleton = _skeleton(source)
    root, leaves = _Builder(source, {}).build(skeleton.decode())
    if found := regions(source, leaves):
        opaque = bytearray(skeleton)
        for start, end, _, _ in found:
            opaque[start:end] = b"<?" + b"a" * (end - start - 4) + b"?>"
        builder = _Builder(source, {region.start: region for region in found})
        root, leaves = builder.build(opaque.decode())
    for block in root.children[:-1]:
        if block.kind == "paragraph" and block.end - block.start <= limits.TITLE_CHARS:
            _note_title(block, source[block.start : block.end])
    return root, leaves


def _skeleton(source: str) -> bytes:
    data = source.encode("ascii", "replace").replace(b"\\|", b"aa").translate(_BLANKED)
    data = data.replace(b"***", b"___").replace(b"**", b"aa")
    if bare := _BARE_OPENING.match(data):
        data = data[: bare.end() - 1] + b"a" + data[bare.end() :]
    if b"`" in data:
        data = _CODE_SPAN_TICKS.sub(lambda ticks: b"a" * len(ticks[0]), data)
    if b"<" in data and _FOLD_TAG.search(data):
        data = _FOLD_TAGS.sub(_ended_before_fence, data)
    return _LONE_RETURN.sub(b"\n", data) if b"\r" in data else data


def _ended_before_fence(tags: re.Match[bytes]) -> bytes:
    return tags[1] + b"<?" + b"a" * (len(tags[2]) - 4) + b"?>" if tags[3] else tags[0]


class _Builder:
    def __init__(self, source: str, regions: dict[int, Region]) -> None:
        self._source, self._regions = source, regions
        self._leaves: list[Unit] = []

    def build(self, skeleton: str) -> tuple[Unit, list[Unit]]:
        events = _PARSER.events_with_range(skeleton)  # Each is made only when it is asked for.
        root = Unit("draft", 0, len(skeleton))
        self._fill(root, islice(events, limits.MARKDOWN_PARTS), 0)
        if next(events, None):
            raise LimitError(f"Markdown has over {limits.MARKDOWN_PARTS:,} parts.")
        return root, self._leaves

    def _fill(self, parent: Unit, events: Events, depth: int) -> None:
        """Read the blocks of a container, up to its end."""
        if depth > limits.MARKDOWN_DEPTH:
            raise LimitError(f"Markdown is nested over {limits.MARKDOWN_DEPTH} deep.")
        children, source = parent.children, self._source
        tight: Unit | None = None  # In a tight list, the parser puts no paragraph around the text.
        for event, place in events:
            name, detail = event, None
            if event.__class__ is not str:
                name = event.get("Start") or event.get("End")
                if name.__class__ is dict:
                    ((name, detail),) = name.items()
            kind = _KINDS.get(name)
            if kind is None:
                if tight is None:
                    tight = Unit("paragraph", place["start"], 0, parent)
                    children.append(tight)
                    self._leaves.append(tight)
                tight.end = place["end"]
                continue
            if "End" in event:
                break
            tight, end = None, place["end"]
            unit = Unit(kind, place["start"], end, parent)
            children.append(unit)
            if kind in _CONTAINERS:
                if kind == "list":
                    unit.number = detail
                elif kind == "item" and parent.number is not None:
                    unit.number = parent.number + len(children) - 1
                self._fill(unit, events, depth + 1)
                if kind == "list" and not any(item.children for item in unit.children):
                    del self._leaves[-len(unit.children) :]  # "42." is an answer, and no step.
                    unit.kind, unit.number, unit.children = "paragraph", None, []
                elif unit.children and kind != "quote":
                    end = unit.children[-1].end
            elif kind != "rule":
                closing = {"End": {name: detail["level"]} if detail and kind == "title" else name}
                for inner, _ in events:
                    if inner == closing:
                        break
                if kind != "paragraph":
                    self._describe(unit, detail)
            while source[end - 1] in _SPACE and end > unit.start:
                end -= 1
            unit.end = end
            if not unit.children:
                self._leaves.append(unit)
        link(children)

    def _describe(self, leaf: Unit, detail: Any) -> None:
        if leaf.kind == "title":
            leaf.level = int(detail["level"][1])
        elif leaf.kind == "code" and detail != "Indented":
            leaf.info = self._source[leaf.start : leaf.end].splitlines()[0].lstrip("`~").strip()
        elif leaf.kind != "table":
            while self._source[leaf.start] in " \t" and leaf.kind == "protected":
                leaf.start += 1
            if region := self._regions.get(leaf.start):
                leaf.kind, leaf.what = region.kind, region.what
            elif leaf.kind == "protected":
                leaf.what = "html"


def _note_title(block: Unit, text: str) -> None:
    """A short line in bold or in Title Case serves as a heading."""
    text = text.rstrip(":：")
    if "\n" in text:
        return
    if text.startswith("**") and text.endswith("**") and text.count("**") == 2:
        if not text.endswith((".**", "?**", "!**", "。**")):
            block.kind, block.level = "title", BOLD_TITLE
    elif text.istitle() and text.replace(" ", "").isalpha():
        block.kind, block.level = "title", PLAIN_TITLE


def _refuse_sparse_tables(source: str) -> None:
    """Short rows under a wide header are padded, so a few kilobytes can mean a million cells."""
    if "|" not in source or source.count("|") * source.count("\n") <= limits.TABLE_CELLS:
        return
    width = missing = 0
    for line in source.split("\n"):
        if not line.strip():
            width = 0
        elif "-" in line and not line.strip("|-: \t\r>"):
            width = max(width, line.count("|"))
        elif width:
            missing += max(0, width - line.count("|") - 2)
    if missing > limits.TABLE_CELLS:
        raise LimitError(f"A Markdown table leaves out over {limits.TABLE_CELLS:,} cells.")
