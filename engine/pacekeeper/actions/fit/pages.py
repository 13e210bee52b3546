"""Showing a text in order, a page at a time.

Only a part that is longer than a whole page is divided. Code is divided between lines and stays
fenced. Prose is divided between words, outside links and code spans.
"""

import re
from bisect import bisect_left
from collections.abc import Callable
from itertools import accumulate, islice

from pacekeeper.actions.fit.channel import Channel
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.needs import Needs
from pacekeeper.draft.unit import Unit

GAP = "\n\n"
_INFO_CHARS = 20
_WORD_OR_LINK = re.compile(r"(?:\[[^\[\]]*\]|\S)+")


def page(reader: Needs, channel: Channel, room: int, mark: str) -> tuple[str, str]:
    """Give the first page, in the channel's markup, and the rest as Markdown."""
    draft = reader.draft
    parts = list(islice(reader.parts(draft.root), room))

    def written(count: int) -> str:
        return channel.write(draft.only(parts[:count]).source).strip("\r\n")

    def rest(count: int) -> str:
        return draft.without(set(parts[:count])).source.strip("\r\n")

    count = find_most(len(parts), lambda count: channel.length(written(count)) <= room)
    # The page ends where nothing on it needs what follows, or at least not on a label.
    reach = accumulate((max(u.end for u in (p, *reader.needs(p))) for p in parts[:count]), max)
    closed = [end for end, last in enumerate(reach, 1) if last <= parts[end - 1].end]
    ends = [end for end in range(1, count + 1) if not _is_label(reader, parts[end - 1])]
    if (ends := closed or ends) and (text := written(ends[-1])).strip():
        return text, rest(ends[-1])
    if count == len(parts):  # It is nothing but marks, such as rules or empty fences.
        return clipped(channel.literal(draft.source.strip()), room, mark, channel.length), ""
    part = parts[count]
    labels = written(count) if part.kind != "row" else ""
    if channel.length(labels) > room // 2:
        return labels, rest(count)
    source = draft.only(parts[: count + 1] if part.kind == "row" else [part])
    head, tail = _divide(source, channel, room - channel.length(labels + GAP), mark)
    return GAP.join(filter(None, (labels, head))), GAP.join(filter(None, (tail, rest(count + 1))))


def _is_label(reader: Needs, part: Unit) -> bool:
    is_header = part.kind == "row" and not part.index and part.next is not None
    return is_header or reader.announced(part) is not None


def _divide(draft: Draft, channel: Channel, room: int, mark: str) -> tuple[str, str]:
    """Give the opening of a single part in the channel's markup, and its rest as Markdown."""
    leaf = draft.leaves[0]

    def fits(markdown: str) -> bool:
        return channel.length(channel.write(markdown)) <= room

    if leaf.kind == "code":
        info = leaf.info if leaf.info and len(leaf.info) <= _INFO_CHARS else ""
        lines = draft.code(leaf).strip("\n").split("\n")
        if count := find_most(min(len(lines), room), lambda n: fits(_fence(lines[:n], info))):
            return channel.write(_fence(lines[:count], info)), _fence(lines[count:], info)
    elif leaf.kind == "paragraph":
        prose, lead = draft.prose(leaf), draft.source[: leaf.start]
        ends = [word.end() for word in _WORD_OR_LINK.finditer(prose.mask[: 4 * room])]

        def head(count: int) -> str:
            return f"{lead}{prose.excerpt(0, ends[count - 1])} {mark}"

        if count := find_most(len(ends) - 1, lambda n: fits(head(n))):
            start = len(prose.source) - len(prose.source[ends[count - 1] :].lstrip())
            return channel.write(head(count)), prose.excerpt(start, len(prose.source))
    text = draft.text(leaf) if leaf.kind == "code" else draft.source.strip()
    shown = clipped(text, room, mark, lambda part: channel.length(channel.literal(part)))
    tail = text[len(shown.removesuffix(mark)) :].lstrip()
    return channel.literal(shown), _fence([tail], "") if tail and leaf.kind == "code" else tail


def clipped(text: str, room: int, mark: str, length: Callable[[str], int] = len) -> str:
    """Give plain text within `room`: whole, or up to a word's end and then the mark."""
    if length(text[: room + 1]) <= room:
        return text
    ends = [word.end() for word in _WORD_OR_LINK.finditer(text[: room + 1])][:-1]
    if not ends or ends[-1] < room // 4:
        from wcwidth import iter_graphemes  # Slow to load, and most text never needs it.

        ends = list(accumulate(map(len, iter_graphemes(text[: room + 16]))))
    count = find_most(len(ends), lambda n: length(text[: ends[n - 1]] + mark) <= room)
    return text[: ends[count - 1]] + mark if count else text[: max(room // 2, 1)]


def find_most(count: int, fits: Callable[[int], bool]) -> int:
    """Give the greatest number up to `count` that fits, or 0."""
    if count < 1 or fits(count):
        return max(count, 0)
    return bisect_left(range(1, count), True, key=lambda number: not fits(number))


def _fence(lines: list[str], info: str) -> str:
    code, fence = "\n".join(lines), "```"
    while fence in code:
        fence += fence
    return f"{fence}{info}\n{code}\n{fence}" if lines else ""
