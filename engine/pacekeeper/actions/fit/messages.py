"""A finished text in parts that a channel will accept.

A part ends between blocks if that leaves it half full, else between lines, sentences or words.
Code that goes on in the next part is closed in this one and opened again there.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from pacekeeper.actions.fit.channel import Channel
from pacekeeper.actions.fit.pages import clipped
from pacekeeper.draft import spans
from pacekeeper.draft.inline import emphasis
from pacekeeper.draft.prose import Prose
from pacekeeper.text.sentences import sentences

_FENCE = re.compile(r"^([ \t>]*)(`{3,}|~{3,})([^`\n]*)$", re.MULTILINE)
_WHOLE = re.compile(r"!?\[[^\[\]\n]*+\]\([^()\s]*+\)|&\w{2,4};|\\\S")
_GAP = re.compile(r"(?:[ \t\r>]*\n)+| +|")
_AHEAD = 600  # How far past a part's end to look for the end of a link.


class _Code(NamedTuple):
    start: int  # Of its opening fence.
    first: int  # Of its first line.
    last: int  # The end of its last line.
    end: int
    opener: str
    closer: str


def split(text: str, channel: Channel) -> list[str]:
    limit = channel.hard_limit
    if not limit or channel.length(text) <= limit:
        return [text]
    blocks = list(_find_code(text, limit))
    parts, start, opener = [], 0, ""
    while channel.length(rest := opener + text[start : start + limit + 1]) > limit:
        room = limit - channel.length(opener)
        end = _find_end(text, start, room, channel, blocks)
        if code := _find_around(blocks, end):
            end = _find_end(text, start, room - len(code.closer), channel, blocks)
            code = _find_around(blocks, end)
        parts.append(opener + text[start:end] + (code.closer if code else ""))
        opener = code.opener if code else ""
        gap = None if code else _GAP.match(text, end)
        start = gap.end() if gap else end + (text[end] == "\n")
    return [part.rstrip() for part in [*parts, rest] if part.strip()] or [""]


def _find_code(text: str, limit: int) -> Iterator[_Code]:
    fences = _FENCE.finditer(text)
    for opening in fences:
        margin, marks = opening[1], opening[2]
        closing = next((f for f in fences if f[2].startswith(marks) and not f[3].strip()), None)
        last, end = (closing.start() - 1, closing.end()) if closing else (len(text), len(text))
        opener = opening[0] if len(opening[0]) < limit // 4 else margin + marks
        if len(opener) < limit // 4:
            closer = f"\n{margin}{marks}"
            yield _Code(opening.start(), opening.end() + 1, last, end, opener + "\n", closer)


def _find_around(blocks: list[_Code], at: int) -> _Code | None:
    index = bisect_left(blocks, at, key=lambda code: code.start) - 1
    return blocks[index] if index >= 0 and at < blocks[index].end else None


def _find_end(text: str, start: int, room: int, channel: Channel, blocks: list[_Code]) -> int:
    """Find the best place for a part to end."""
    reach, fallback = min(start + room, len(text) - 1), 0
    while (over := channel.length(text[start:reach]) - room) > 0:
        reach -= (over + 1) // 2
    for ends in _list_boundaries(text, start, reach, blocks):
        # Next to a fence, one part would be left with an empty block.
        usable = (
            end
            for end in reversed(ends)
            if start < end <= reach
            and (not (code := _find_around(blocks, end)) or code.first < end < code.last)
        )
        end = next(usable, 0)
        if end >= (start + reach) / 2 and end:
            return end
        fallback = max(fallback, end)
    return fallback or start + len(clipped(text[start : reach + _AHEAD], reach - start, ""))


def _list_boundaries(text: str, start: int, reach: int, blocks: list[_Code]) -> Iterator[list[int]]:
    """Give the places where a part could end, the best kind first."""
    window = text[start : reach + _AHEAD]
    lines = [start + found.start() for found in re.finditer(r"(?<!\n)\n", window)]
    # A title or a lead-in stays with what follows it.
    free = [at for at in lines if text[at - 1] not in ":：*" and not _find_around(blocks, at)]
    yield [at for at in free if text.startswith("\n\n", at)]
    yield [at for at in free if text[at + 1 : at + 2] != " "]
    yield lines
    if _find_around(blocks, reach) and any(at <= reach for at in lines[1:]):
        return  # A line of code is cut only if no part could hold it.
    line = window.rfind("\n", 0, reach - start) + 1
    last_line = window[line:].partition("\n")[0]
    mask = Prose(_WHOLE.sub(lambda whole: spans.BLOT * len(whole[0]), last_line)).with_quotations
    marked = sorted(emphasis(mask.replace(spans.BLOT, "a")).items())
    plain = spans.blotted(mask, marked)
    yield [start + line + end for _, end in sentences(plain)][:-1]
    for words in (plain, mask):
        yield [start + line + space.start() for space in re.finditer(r"(?<=\S) ", words)]
    # With no spaces, the start of a link is still better than its middle.
    yield [start + line + link.start() for link in re.finditer(f"{spans.BLOT}+", mask)]
