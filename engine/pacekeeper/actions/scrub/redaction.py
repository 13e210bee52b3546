"""Matches outside a draft's running text: in code, in data, or across blocks.

JSON is read by its values, so that an escape hides nothing and what is left still parses. Other
text is searched with its escapes read too, since it may be JSON that was cut short, or a log of it.
A table's cell is also read after its column's name, which may be all that gives it away.
"""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import accumulate

from pacekeeper.actions.scrub.args import Change, Scrub
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.edit import Splice
from pacekeeper.draft.spans import Range
from pacekeeper.text.data import is_json

_SCALAR = re.compile(r'(?P<scalar>"(?:[^"\\]|\\.)*+"|[\w.+-]++)(?P<key>\s*+:)?')
_BRACKETED = re.compile(r"[^{\[]*+([{\[].*[}\]])", re.DOTALL)
_COLOUR = r"(?:\x1b|(?<!\\)\\++(?:u001[bB]|x1[bB]|033|e))\[[0-9;]{0,40}[mK]"
_ESCAPE = re.compile(_COLOUR + r"""|(?<!\\)\\++(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[nrt"'/_@-])""")
_UNREAD_ESCAPE = re.compile(r"\\(?:[\\bf]|u[dD])")  # Those of JSON that only its parser reads.
_BLANKS = {"n": "\n", "r": "\r", "t": "\t"}
_EMPHASIS = re.compile(r"_(?<!\w_)(_{0,2})([^\s_]\S{0,500}?)\1_(?!\w)")
_JSON_STRING = re.compile(r'[{\[][\w\s.,+\]}-]*+"')
# A table has a rule under its head, or else a head of bare names, as CSV does.
_TABLE = re.compile(
    r"""^(?P<head>[^\n|]*+\|.*+(?=\n[ >|:+]*+-[-|:])|[\w" ]++(?:(?P<mark>[,;\t])"?\w[\w" -]*+)++\r?)
    (?P<rows>(?(mark)|\n.*+)(?:\n(?![-*+#]++\ |\d++[.)]\ )(?=.*(?(mark)(?P=mark)|\|)).*+)++)""",
    re.MULTILINE | re.VERBOSE,
)
_NAME_CHARS = 60
_BETWEEN = "\n\0\n"
_NEEDS_EDGES = re.compile(r"\\[Az]|\(\?\w*[-s]")  # A pattern to which a line's end is no end.
_WORDS = ("true", "false", "null")
_DEEPEST_JSON = 8  # JSON in a string of JSON, and so on.


def redact(draft: Draft, scrub: Scrub) -> tuple[Draft, list[Change]]:
    source = draft.source
    if "all" in scrub.reach:
        places = _find_places(source, scrub)
        if not places and not _JSON_STRING.search(source):  # Such a string may hide a match.
            return draft, []
        if scrub.how not in ("replace", "flag"):  # `changes` has these, and mends their sentences.
            runs = [prose for leaf in draft.leaves for prose in draft.passages(leaf)]
            inside = [(prose.start, prose.start + len(prose.source)) for prose in runs]
            places = [place for place in places if not _is_within(place, inside)]
        blocks = [(leaf.start, leaf.end) for leaf in draft.leaves if leaf.kind != "code"]
        blocks = [(0, len(source))] if is_json(source) else sorted([*blocks, *_find_code(draft)])
    else:
        blocks = list(_find_code(draft))
        places = [
            (at + start, at + end)
            for at, stop in blocks
            for start, end in _find_places(source[at:stop], scrub)
        ]
    if not scrub.redacts:
        return draft, [("flagged", source[start:end], "") for start, end in places]
    return _splice(draft, places, blocks, scrub)


def redact_plainly(text: str, scrub: Scrub, depth: int = 0) -> tuple[Draft, list[Change]]:
    """Take out every match, wherever it is. This needs no parser, and so meets no limit."""
    if not _may_hide_match(text, scrub):
        return Draft(text), []
    blocks = [(0, len(text))] if depth < _DEEPEST_JSON else []
    return _splice(Draft(text), _find_places(text, scrub), blocks, scrub, depth)


def may_match(text: str, scrub: Scrub) -> bool:
    """Say whether a scrub could find anything. Beyond prose, an escape may hide it."""
    return _may_hide_match(text, scrub) if scrub.is_wide else scrub.phrases.may_occur_in(text)


@lru_cache(maxsize=32)  # Most chunks finish no line.
def find_open(text: str, scrub: Scrub) -> int:
    """Do as `Phrases.find_open` does, also with the text's escapes read."""
    view, locate = _read_escapes(text)
    start = scrub.phrases.find_open(text)
    return start if view == text else min(start, locate(scrub.phrases.find_open(view)))


def _may_hide_match(text: str, scrub: Scrub) -> bool:
    forms = {text, _read_escapes(text)[0], _name_cells(text)[0]} - {""}
    return bool(_UNREAD_ESCAPE.search(text)) or any(map(scrub.phrases.may_occur_in, forms))


def _splice(
    draft: Draft, places: list[Range], blocks: list[Range], scrub: Scrub, depth: int = 0
) -> tuple[Draft, list[Change]]:
    """Put the scrub's text in each place. Any of the blocks may hold JSON."""
    source = draft.source
    found = (_BRACKETED.match(source, *block) for block in blocks)
    data = [match.span(1) for match in found if match and is_json(match[1])]
    splices = [Splice(*place, scrub.text) for place in places if not _is_within(place, data)]
    splices += [splice for region in data for splice in _splice_json(source, region, scrub, depth)]
    apart: list[Splice] = []
    for splice in sorted(splices):
        if apart and splice.start < apart[-1].end:
            apart[-1] = apart[-1]._replace(end=max(splice.end, apart[-1].end))
        else:
            apart.append(splice)
    kind = "replaced" if scrub.text else "deleted"
    edits = [(kind, source[start:end], text) for start, end, text in apart]
    return draft.apply(apart), edits


def _find_code(draft: Draft) -> Iterator[Range]:
    """Give each block of code, after its opening fence."""
    for leaf in draft.leaves:
        if leaf.kind == "code":
            fence = "" if leaf.info is None else draft.slice(leaf).partition("\n")[0]
            yield leaf.start + len(fence), leaf.end


def _find_places(text: str, scrub: Scrub) -> list[Range]:
    spared = [(start, end) for start, end, _ in scrub.spared.find(text)]
    view, locate = _read_escapes(text)
    found = [(locate(start), locate(end)) for start, end, _ in scrub.phrases.find(view)]
    if view != text:  # A backslash may also be no escape.
        written = [(start, end) for start, end, _ in scrub.phrases.find(text)]
        found = sorted(found + [place for place in written if not _overlaps(place, found)])
    named, cells = _name_cells(text)
    in_cells = []
    for start, end, _ in scrub.phrases.find(named) if named else ():
        first, last, shift = cells[bisect_left(cells, (end,)) - 1]
        if max(start, first) < min(end, last):
            in_cells.append((max(start, first) + shift, min(end, last) + shift))
    found = sorted(found + [place for place in in_cells if not _overlaps(place, found)])
    return [place for place in found if not _is_within(place, spared)]


@lru_cache(maxsize=2)
def _name_cells(text: str) -> tuple[str, list[tuple[int, int, int]]]:
    """Write each cell of the text's tables as "its column's name: its value".

    Also give each value's start and end there, and how much later it stands in the text.
    """
    entries, cells, length = [], [], 0
    for table in _TABLE.finditer(text):
        mark = table["mark"] or "|"
        cell = re.compile(rf'(?:^|(?<=[{mark}])) *+("?)((?<=")[^"]*|(?:\\.|[^{mark}])*+)')
        names = [one[2].strip()[-_NAME_CHARS:] for one in cell.finditer(table["head"])]
        at = table.start("rows")
        for row in table["rows"].split("\n"):
            for name, one in zip(names, cell.finditer(row), strict=False):
                entries.append(f"{name}: {one[2].rstrip()}")
                first, last = length + len(name) + 2, length + len(entries[-1])
                cells.append((first, last, at + one.start(2) - first))
                length = last + len(_BETWEEN)
            at += len(row) + 1
    return _BETWEEN.join(entries), cells


@lru_cache(maxsize=2)  # Each of a pack's scrubs asks about the same text.
def _read_escapes(text: str) -> tuple[str, Callable[[int], int]]:
    """Give a text as it is meant, and a function from a place in that to one in the text.

    An underscore of emphasis becomes a star, which is no part of a word. A terminal's colours go.
    """
    ends, shifts = [0], [0]

    def read(escape: re.Match[str]) -> str:
        code = escape[1] or ""
        shifts.append(shifts[-1] + len(escape[0]) - len(code[:1]))
        ends.append(escape.end() - shifts[-1])
        return chr(int(code[1:], 16)) if code[1:] else _BLANKS.get(code, code)

    view = _ESCAPE.sub(read, text) if "\\" in text or "\x1b" in text else text
    view = _EMPHASIS.sub(lambda run: run[2].center(len(run[0]), "*"), view) if "_" in view else view
    return view, lambda place: place + shifts[bisect_right(ends, place) - 1]


def _overlaps(place: Range, ranges: list[Range]) -> bool:
    index = bisect_left(ranges, place[1], key=lambda one: one[0])
    return index > 0 and place[0] < ranges[index - 1][1]


def _is_within(place: Range, ranges: list[Range]) -> bool:
    """Say whether one of these ranges, which are in order, holds all of the place."""
    index = bisect_right(ranges, place[0], key=lambda one: one[0])
    return index > 0 and place[1] <= ranges[index - 1][1]


def _splice_json(source: str, region: Range, scrub: Scrub, depth: int) -> Iterator[Splice]:
    """Make each string or number with a match a string without it."""
    at, text = region[0], source[slice(*region)]
    scalars = list(_SCALAR.finditer(text))
    ends = [scalar.end("scalar") for scalar in scalars]
    values: dict[int, str] = {}
    written = (scalar["scalar"] for scalar in scalars)
    read = [json.loads(value, strict=False) if value[0] == '"' else value for value in written]
    for index in _find_suspects(read, scrub):
        if (clean := redact_plainly(read[index], scrub, depth + 1))[1]:
            values[index] = clean[0].source
    # A match that needs a key to find its value, such as `"pin": \d+`, takes the whole value.
    matched = set(values)
    for start, end in _find_places(text, scrub):
        index = first = bisect_right(ends, start)
        while first not in matched and index < len(scalars) and scalars[index].start() < end:
            if not scalars[index]["key"] and scalars[index]["scalar"] not in _WORDS:
                values[index] = scrub.text
            index += 1
    for index, value in values.items():
        original = scalars[index]["scalar"]
        new = json.dumps(value, ensure_ascii=original.isascii() and "\\u" in original)
        yield Splice(at + scalars[index].start(), at + ends[index], new)


def _find_suspects(values: list[str], scrub: Scrub) -> Iterable[int]:
    """Find the values that may hold a match, in one search and not in one for each."""
    if any(map(_NEEDS_EDGES.search, scrub.phrases.items)):
        return range(len(values))
    ends = list(accumulate(len(value) + len(_BETWEEN) for value in values))
    suspects = {index for index, value in enumerate(values) if "[" in value or "{" in value}
    for start, end in _find_places(_BETWEEN.join(values), scrub):
        suspects.update(range(bisect_right(ends, start), bisect_left(ends, end) + 1))
    return suspects
