"""Markdown as tokens, of which templates/markdown.html makes inert HTML.

Raw HTML is shown as text, apart from a plain fold.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import pyromark

from pacekeeper.draft.parse import parse
from pacekeeper.errors import LimitError
from pacekeeper.workbench.fates import Mark

_PARSER = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
)
_FOLD_PART = re.compile(r"(<details>\s*<summary>[^<>]*</summary>|</details>)")


class Token(NamedTuple):
    """One of pyromark's events, or "Raw", "Fold" or "EndFold"."""

    kind: str
    value: Any = None  # For "Start" and "End", the element's name and its detail.
    start: int = 0  # In bytes, as the parser counts.
    end: int = 0


def read_tokens(source: str, marks: Sequence[Mark]) -> Iterator[tuple[str, Any, Mark | None]]:
    """Give each token's kind and value. Text is cut at the marks, and has the one that holds."""
    data, offsets = source.encode(errors="replace"), [0, *(mark.start for mark in marks)]
    starts = list(
        accumulate(len(source[a:b].encode(errors="replace")) for a, b in pairwise(offsets))
    )
    holding = [None, *marks]
    for kind, value, start, end in _parse(source):
        if kind == "Text" and data[start:end] == value.encode():
            cuts = starts[bisect_right(starts, start) : bisect_left(starts, end)]
            for at, until in pairwise([start, *cuts, end]):
                yield kind, data[at:until].decode(), holding[bisect_right(starts, at)]
        else:
            is_text = kind in ("Text", "Code", "InlineHtml", "Raw")
            yield kind, value, holding[bisect_right(starts, start)] if is_text else None


def _parse(source: str) -> Iterator[Token]:
    try:
        parse(source)  # Refuses the nesting and the tables that would stall a browser.
    except LimitError:
        yield Token("Raw", source)
        return
    raw: list[str] = []
    depth = folds = seen = 0
    data = source.encode(errors="replace")
    for event, place in _PARSER.events_with_range(source):
        kind, value = _unpack(event)
        # The parser passes over a link's definition, and the cells that a row has too many.
        ends_row = (kind, value) == ("End", "TableRow")
        if ends_row and (rest := data[seen : place["end"]].strip(b" |\r\n")):
            yield Token("Start", ("TableCell", None))
            yield Token("Text", rest.decode(), seen)
            yield Token("End", ("TableCell", None))
        elif not depth and (rest := data[seen : place["start"]].strip()):
            yield Token("Raw", rest.decode(), seen)
        seen = max(seen, place["start"] if kind == "Start" else place["end"])
        depth += (kind == "Start") - (kind == "End")
        if kind == "Html":
            raw.append(value)
        elif (kind, value) == ("End", "HtmlBlock"):
            # A fold counts only at the top level, where it cannot cross another element.
            block, raw = "".join(raw), []
            for index, part in enumerate([block] if depth else _FOLD_PART.split(block)):
                if index % 2 and part.startswith("<details>"):
                    folds += 1
                    yield Token("Fold", part.partition("<summary>")[2].removesuffix("</summary>"))
                elif index % 2 and folds:
                    folds -= 1
                    yield Token("EndFold")
                elif part.strip():
                    yield Token("Raw", part.strip(), place["start"])
        else:
            value = _unpack(value) if kind in ("Start", "End") else value
            yield Token(kind, value, place["start"], place["end"])
    if rest := data[seen:].strip():
        yield Token("Raw", rest.decode(), seen)
    yield from [Token("EndFold")] * folds


def _unpack(event: Any) -> tuple[str, Any]:
    """Give the name and the detail of something that pyromark writes as a name or a mapping."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))
