"""CSV and TSV. The header is the first line whose columns fit a layout, under any separator."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from pacekeeper.transcripts import records
from pacekeeper.transcripts.faults import Fatal, Faults
from pacekeeper.transcripts.fields import fold
from pacekeeper.transcripts.formats import described
from pacekeeper.transcripts.layouts import SHIPPED, Item, Layout, Layouts
from pacekeeper.transcripts.model import Message
from pacekeeper.transcripts.times import parse_time

_NAMES = SHIPPED["columns"]
_SEPARATORS = ",\t;|"
_LINES_TO_DETECT = 30
_MOST_COLUMNS = 200
_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*")
_QUOTING = 'Put a cell that holds a separator, a line break or a " in quotes, and double each ".'


class Header(NamedTuple):
    line: int
    separator: str
    columns: list[str]
    layout: Layout


def find_header(opening: str, layouts: list[Layout]) -> Header | None:
    for line, separator, columns in _split_lines(opening):
        names: Item = dict.fromkeys(columns)
        for layout in layouts:
            needs = layout.detect or layout.needs.values()
            if not layout.messages and all(field.name_in(names) for field in needs):
                return Header(line, separator, columns, layout)
    return None


def guess_header(opening: str, layouts: list[Layout]) -> Header | None:
    """Find a first row whose names hold the usual ones, if it can be read in one way only."""
    candidates = list(_split_lines(opening))
    for line, separator, columns in (one for one in candidates if one[0] == candidates[0][0]):
        names: Item = dict.fromkeys(columns)
        for layout in (one for one in layouts if not (one.messages or one.detect)):
            choices = [
                [name] if (name := field.name_in(names)) else _find_columns(field.names, columns)
                for field in layout.needs.values()
            ]
            ways = [(a, b) for a, b in itertools.product(*choices) if fold(a) != fold(b)]
            if len(ways) > 1:
                return None
            if ways:
                chosen = dict(zip(layout.needs, ways[0], strict=True))
                return Header(line, separator, columns, Layout(layout.name, layout.given | chosen))
    return None


def _find_columns(names: list[str], columns: list[str]) -> list[str]:
    wanted, found = set(map(fold, names)), []
    for column in columns[:_MOST_COLUMNS]:
        words = [word.lower() for word in _WORD.findall(column)]
        if len(words) > _NAMES["longest"] or set(words) & set(_NAMES["never"]):
            continue
        if any(
            "".join(words[start:end]) in wanted and set(words[end:]) <= set(_NAMES["fillers"])
            for start, end in itertools.combinations(range(len(words) + 1), 2)
        ):
            found.append(column)
    return found


def explain_refusal(opening: str, layouts: Layouts) -> str:
    """Say why what looks like a table has no header that fits."""
    for _, _, columns in _split_lines(opening):
        if why := layouts.explain_refusal(dict.fromkeys(columns), "column"):
            return why
    return ""


def _split_lines(opening: str) -> Iterator[tuple[int, str, list[str]]]:
    for number, line in enumerate(opening.split("\n")[:_LINES_TO_DETECT], 1):
        # A table in a Markdown document is not a transcript.
        for separator in _SEPARATORS if not line.startswith("|") else "":
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
                if len(cells) > 1:
                    yield number, separator, [cell.strip() for cell in cells]


def read(header: Header, lines: Iterable[tuple[int, str]], faults: Faults) -> Iterator[Message]:
    layout, folded = header.layout, list(map(fold, header.columns))
    # Each field keeps one name, so that an empty cell is not filled from another column.
    names = {
        key: getattr(layout, key).name_in(dict.fromkeys(header.columns))
        for key in (*layout.needs, "time", "conversation", "person")
    }
    for key, endings in _NAMES["endings"].items():
        found = [name for name in folded if name.endswith(tuple(map(fold, endings)))]
        if len(found) == 1 and not names[key] and key not in layout.given:
            names[key] = found[0]
    for name in (names[key] for key in (*layout.needs, "time") if not layout.refuse):
        if name and folded.count(fold(name)) > 1:
            problem = f"two columns are named '{name}'"
            raise Fatal("bad-csv", problem, header.line, "Rename one of them.")
    layout = Layout(layout.name, layout.given | {key: name or [] for key, name in names.items()})
    rows = _read_rows(header._replace(layout=layout), lines, faults)
    yield from described.read(layout, rows)


def _read_rows(
    header: Header, lines: Iterable[tuple[int, str]], faults: Faults
) -> Iterator[records.Record]:
    csv.field_size_limit(max(csv.field_size_limit(), records.RECORD_CHARS))
    below = (text for number, text in lines if number > header.line)
    reader = csv.reader(below, delimiter=header.separator, skipinitialspace=True, strict=True)
    columns, layout = header.columns, header.layout
    width = max(place for place, name in enumerate(columns, 1) if name)
    line, look_for_times = header.line + 1, not layout.time
    try:
        for cells in reader:
            records.check_decoded("".join(cells), line)
            # Files that were joined end to end repeat the header, and a copy may bring a fence.
            bare = [cell.strip().strip('\ufeff"') for cell in cells]
            if any(bare) and bare not in (columns, ["```"]):
                row: Item = dict(zip(columns, cells, strict=False))
                if any(bare[width:]) and len(cells) > len(columns):
                    problem = f"this row has {len(cells)} cells, but the header has {len(columns)}"
                    raise Fatal("bad-csv", problem, line, _QUOTING)
                if lacks := [what for what, f in layout.needs.items() if not f.name_in(row)]:
                    problem = f"this row ends before the column for its {lacks[0]}"
                    faults.add("short-row", problem, line, _QUOTING)
                if look_for_times:
                    look_for_times = False
                    _warn_of_unread_times(row, header, faults)
                yield records.Record(row, line, faults)
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        problem = f"the quotes in this row do not pair up ({error})"
        raise Fatal("bad-csv", problem, line, _QUOTING) from None


def _warn_of_unread_times(row: Item, header: Header, faults: Faults) -> None:
    for name, cell in row.items():
        with suppress(ValueError):
            if parse_time(cell, day_first=True):
                problem = f"the column '{name[:40]}' seems to hold times, but is not read"
                faults.add("unread-times", problem, header.line, "Name it 'timestamp'.")
