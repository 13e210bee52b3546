"""Lines and JSON values from a stream, one at a time, whatever the file's layout.

- JSON Lines is split on newline alone, since U+2028 may stand inside a string.
- A top-level array gives its items, so only one of them is ever in memory.
- A half-written last line is a warning. A broken line elsewhere is an error, and reading goes on.
"""

import codecs
import io
import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import IO

from pacekeeper.transcripts.faults import Fatal, Faults
from pacekeeper.transcripts.times import AMBIGUOUS, AMBIGUOUS_YEAR, parse_time, parse_zone

RECORD_CHARS = 64 * 1024 * 1024
RECORD_VALUES = 3_000_000  # A value takes far more room in memory than in a file.
_MOST_STRAY_VALUES = 100_000  # In a row, where records should be.
_UNDECODABLE = "\udcff"  # Stands for bytes that are not text. No decoder yields it otherwise.
_CHUNK = 1 << 16
_DECODER = json.JSONDecoder(strict=False)  # People type real tabs and newlines into strings.
# A log that was emptied while its app held it open starts with zeros, which are not its text.
_PADDING = re.compile(rb"\A\0{2,}+(?!\xfe\xff)")
_CONTENT = re.compile(r"[^\s,\ufeff]")
_LINE_END = re.compile("\n")
_ASIDES = ("#", "//", "```")  # Comment lines, and the fence that comes along with a copy.
_OPENS_JSON = re.compile(r'(\s*+(#|//|```).*+)*+\s*+(\{\s*("|\}|$)|\[\s*([{\]]|$))')
_LINE_OF_JSON = re.compile(r'^\{ ?"', re.MULTILINE)
_HALF_WRITTEN = "the last line is half-written, so it is skipped"
TIME_HINT = "Write it like 2026-03-09T14:30:00Z."
_DAY_FIRST_HINT = " Or give --layout a file that says defaults: {day_first: true}, or false."

codecs.register_error("pacekeeper-mark", lambda error: (_UNDECODABLE, error.end))


@dataclass(slots=True)
class Record:
    """One JSON object, and where it stands."""

    value: dict[str, object]
    line: int
    faults: Faults
    source: str = ""
    array: int = 0  # Which of the file's top-level arrays holds it.
    zone: tzinfo | None = None  # The person's, if the log has named one.

    def warn(self, code: str, message: str, hint: str = "") -> None:
        self.faults.add(code, message, self.line, hint)

    def take_zone(self, name: object, *, strict: bool = False) -> None:
        """Read this record's times in the zone of that name, unless it is blank."""
        try:
            if isinstance(name, str) and name.strip():
                self.zone = parse_zone(name)
        except ValueError as cause:
            message = f"'{str(name)[:60]}' {cause}"
            if strict:
                raise Fatal("bad-timezone", message, self.line) from None
            self.warn("bad-timezone", f"{message}, so it is ignored")

    def time(
        self,
        value: object,
        *,
        strict: bool = False,
        day_first: bool | None = None,
        written_in: tzinfo | None = None,
    ) -> datetime | None:
        """Read a timestamp in this record.

        A bad one ends a file that a person wrote and can mend (`strict`). In an app's own
        log it is a warning, and the message counts as having no time.
        """
        try:
            return parse_time(value, day_first, self.zone, written_in)
        except ValueError as cause:
            shown = json.dumps(value, ensure_ascii=False)
            line = self.line + self.source.count("\n", 0, max(0, self.source.find(shown)))
            message = f"the timestamp {shown[:80]} {cause}"
            if strict:
                hint = TIME_HINT + _DAY_FIRST_HINT * (str(cause) in (AMBIGUOUS, AMBIGUOUS_YEAR))
                raise Fatal("bad-timestamp", message, line, hint) from None
            self.faults.add("bad-timestamp", f"{message}, so it is ignored", line)
            return None

    def stamp(self) -> datetime | None:
        """Read the field `timestamp`, where agents' logs keep a record's time."""
        return self.time(self.value.get("timestamp"))


def open_text(stream: IO[bytes]) -> IO[str]:
    encoding = json.detect_encoding(_PADDING.sub(b"", stream.read(4096)))
    stream.seek(0)
    return io.TextIOWrapper(stream, encoding, "pacekeeper-mark")


def open_table(definition: str) -> closing[sqlite3.Connection]:
    """Make a table that spills to a temporary file, so that a long log needs no more memory."""
    database = sqlite3.connect("")
    database.execute(f"CREATE TABLE {definition}")
    return closing(database)


def is_json(opening: str) -> bool:
    return bool(_OPENS_JSON.match(opening))


def is_json_lines(opening: str) -> bool:
    """Tell whether the file has a value on each line, even if it was cut from a longer one."""
    first, _, rest = opening.lstrip().partition("\n")
    if first.startswith("["):
        return False
    if first.startswith("{") and first.rstrip(" \t,").endswith("}"):
        return bool(_LINE_OF_JSON.match(rest.lstrip("\n")))
    return bool(_LINE_OF_JSON.match(rest)) and not first.rstrip().endswith(("[", ",", ":"))


def read_records(text: IO[str], opening: str, faults: Faults) -> Iterator[Record]:
    # One very long first line hides the layout; JSON Lines is then the reading that forgives.
    one_line = opening.lstrip().startswith("{") and "\n" not in opening.strip()
    if one_line or is_json_lines(opening):
        return _read_lines(text, faults)
    return _Document(text).read(faults)


def number_lines(text: IO[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(iter(lambda: text.readline(RECORD_CHARS), ""), 1):
        _check_length(line, number)
        yield number, line


def check_decoded(source: str, line: int) -> None:
    if (index := source.find(_UNDECODABLE)) >= 0:
        line += source.count("\n", 0, index)
        hint = "Save the file as UTF-8."
        raise Fatal("bad-encoding", "this line is not UTF-8 or UTF-16 text", line, hint)


def decode_nested(value: object) -> object:
    """Decode an object that was written as JSON inside a string. Leave any other value as it is."""
    if isinstance(value, str) and value.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError, Fatal):
            _check_values(value, 0)
            return _mend(json.loads(value), value)
    return value


def _mend(value: dict[str, object], source: str) -> dict[str, object]:
    """Replace each half of an emoji, as apps leave when they cut a string. UTF-8 has none."""
    if re.search(r"\\u[dD][89a-fA-F]", source):
        written = json.dumps(value, ensure_ascii=False)
        value = json.loads(re.sub("[\ud800-\udfff]", "\ufffd", written))
    return value


def _check_length(source: str, line: int) -> None:
    if len(source) >= RECORD_CHARS:
        raise Fatal("too-large", f"this record is over the limit of {RECORD_CHARS >> 20} MB", line)


def _check_values(source: str, line: int) -> None:
    if len(source) > RECORD_VALUES and sum(map(source.count, ",[{")) > RECORD_VALUES:
        raise Fatal("too-large", f"this record is over the limit of {RECORD_VALUES:,} values", line)


def _read_lines(text: IO[str], faults: Faults) -> Iterator[Record]:
    def report(line: int, error: Exception) -> None:
        message = f"this line is not valid JSON ({_describe(error)}), so it is skipped"
        faults.add("bad-json", message, line, severity="error")

    broken: tuple[int, Exception] | None = None  # Held until we know whether it is the last line.
    any_read = False
    for number, line in number_lines(text):
        # Files that were joined end to end keep each one's byte order mark.
        source = line.strip().strip("\ufeff\0,")
        if not source or source.startswith(_ASIDES):
            continue
        if broken:
            report(*broken)
        _check_values(source, number)
        try:
            value = _DECODER.decode(source)
        except (ValueError, RecursionError) as error:
            broken = number, error
            continue
        check_decoded(source, number)
        broken, any_read = None, True
        if isinstance(value, dict):
            yield Record(_mend(value, source), number, faults, source)
    if broken and any_read and _is_half_written(broken[1]):
        faults.add("half-written", _HALF_WRITTEN, broken[0])
    elif broken:
        report(*broken)


def _is_cut_short(error: json.JSONDecodeError) -> bool:
    """Tell whether more text could mend it. A cut word or escape fails just before the end."""
    near_end = len(error.doc) - error.pos <= len(r"\ud83c\udf31")
    return near_end or error.msg.startswith("Unterminated")


def _is_half_written(error: Exception) -> bool:
    if not isinstance(error, json.JSONDecodeError):
        return False
    closed = error.doc.rstrip().endswith("}") and error.pos < len(error.doc.rstrip())
    return error.msg.startswith("Unterminated") or (_is_cut_short(error) and not closed)


def _describe(error: Exception, column: int = 0) -> str:
    if isinstance(error, json.JSONDecodeError):
        problem = error.msg.removesuffix(" at").removesuffix(" starting")
        return f"{problem[0].lower()}{problem[1:]} at column {column or error.colno}"
    return "nested too deeply" if isinstance(error, RecursionError) else "a number is too long"


class _Document:
    """Arrays and objects laid out in any way, read through a sliding buffer."""

    def __init__(self, text: IO[str]) -> None:
        self._text, self._buffer, self._position = text, "", 0
        self._line = self._column = 1

    def read(self, faults: Faults) -> Iterator[Record]:
        arrays, inside, any_read, stray = 0, False, False, 0
        while character := self._skip_to(_CONTENT):
            stray, line = 0 if character == "{" else stray + 1, self._line
            if stray > _MOST_STRAY_VALUES:
                message = f"{_MOST_STRAY_VALUES:,} values in a row are no records of a transcript"
                raise Fatal("too-large", message, line)
            if character == ("]" if inside else "["):
                inside = not inside
                arrays += inside
                self._take(self._position + 1)
                continue
            if character in "#/`":
                self._skip_to(_LINE_END)
                continue
            try:
                value, source = self._decode()
            except (ValueError, RecursionError) as error:
                if any_read and not inside and _is_half_written(error):
                    faults.add("half-written", _HALF_WRITTEN, line)
                    return
                raise self._explain(error) from None
            check_decoded(source, line)
            any_read = True
            if isinstance(value, dict):
                yield Record(_mend(value, source), line, faults, source, arrays)
        if inside:
            raise self._explain_end()

    def _skip_to(self, pattern: re.Pattern[str]) -> str:
        """Move to the next match and return it, or return "" at the end of the file."""
        while not (found := pattern.search(self._buffer, self._position)):
            self._take(len(self._buffer))
            if not self._fill():
                return ""
        self._take(found.start())
        return found[0]

    def _decode(self) -> tuple[object, str]:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._buffer, self._position)
                return value, self._take(end)
            except json.JSONDecodeError as error:
                if not (_is_cut_short(error) and self._fill()):
                    raise

    def _fill(self) -> bool:
        held = self._buffer[self._position :]
        _check_length(held, self._line)
        _check_values(held, self._line)
        # Doubling keeps the retries on one large value linear in all.
        if more := self._text.read(max(_CHUNK, len(held))):
            self._buffer, self._position = held + more, 0
        return bool(more)

    def _take(self, end: int) -> str:
        taken, self._position = self._buffer[self._position : end], end
        _, newline, last = taken.rpartition("\n")
        self._line += taken.count("\n")
        self._column = (1 if newline else self._column) + len(last)
        return taken

    def _explain(self, error: Exception) -> Fatal:
        if isinstance(error, json.JSONDecodeError):
            self._take(error.pos)
            if error.msg.startswith("Unterminated") or error.pos >= len(error.doc.rstrip()):
                return self._explain_end()
        message = f"this is not valid JSON ({_describe(error, self._column)})"
        return Fatal("bad-json", message, self._line)

    def _explain_end(self) -> Fatal:
        hint = "If it was downloaded or copied, fetch it again."
        return Fatal("bad-json", "the file ends before its JSON does", self._line, hint)
