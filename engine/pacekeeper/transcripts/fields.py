"""Reading the fields of a record whose types cannot be trusted."""

import functools
import re
import unicodedata
from collections.abc import Iterator, Mapping
from datetime import datetime

from pacekeeper.transcripts.model import ToolCall
from pacekeeper.transcripts.records import decode_nested

_NOT_A_LETTER = re.compile(r"\([^()]*\)|[\W_]")
_BLANK: tuple[object, ...] = (None, "", [], {})
_TEXT_BLOCKS = ("", "text", "input_text", "output_text", "audio_transcription")


@functools.lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """Give one spelling for `created_at`, `createdAt` and `Created at (UTC)`."""
    return _NOT_A_LETTER.sub("", name).casefold() or name.strip()


def listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [] if value is None else [value]


def mapping(value: object, *keys: str) -> dict[str, object]:
    """Follow the keys down from `value`. Give an empty object where there is no other."""
    for key in keys:
        value = mapping(value).get(key)
    return value if isinstance(value, dict) else {}


def mappings(value: object) -> list[dict[str, object]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def word(value: object) -> str:
    """Spell a value as it is compared: `True`, `"true"` and `" TRUE"` are alike."""
    text = str(value) if isinstance(value, str | int | float) else ""
    return unicodedata.normalize("NFKC", text).strip().lower()


def texts(content: object) -> list[str]:
    """List the texts in a string or a list of blocks. Thinking, images and tools have none."""
    if isinstance(content, int | float) and not isinstance(content, bool):
        return [str(content)]  # A spreadsheet saves the reply "42" as a number.
    found = []
    for block in listed(content):
        if isinstance(block, dict):
            kind = word(block.get("type") or block.get("content_type"))
            block = block.get("text") if kind in _TEXT_BLOCKS and not block.get("thought") else None
        if isinstance(block, str) and block.strip():
            found.append(block)
    return found


def text(content: object) -> str:
    return "\n\n".join(texts(content))


def call(name: object, arguments: object, at: datetime | None) -> ToolCall:
    given = decode_nested(arguments)
    return ToolCall(string(name), given if isinstance(given, dict) else text(given), at)


def remove_spans(source: str, opening: str, closing: str) -> str:
    """Remove each span from `opening` to `closing`. An unclosed or a quoted one stays."""
    kept, position = [], 0
    openings = re.compile(f"(?<!`){re.escape(opening)}")
    while found := openings.search(source, position):
        start = found.start()
        if (end := source.find(closing, start + len(opening))) < 0:
            break
        kept.append(source[position:start])
        position = end + len(closing)
    return "".join(kept) + source[position:]


class Field:
    """A layout's dotted paths, best first. A path through a list looks in each of its items."""

    def __init__(self, names: object = None) -> None:
        self.names = [str(name) for name in listed(names)]
        self._starts = functools.lru_cache(maxsize=16)(self._find_starts)

    def __bool__(self) -> bool:
        return bool(self.names)

    def get(self, record: Mapping[str, object]) -> object:
        """Find the first value that is not blank."""
        for _, key, steps in self._starts(tuple(record)):
            for value in _descend(record[key], steps) if steps else (record[key],):
                if value not in _BLANK:
                    return value
        return None

    def name_in(self, record: Mapping[str, object]) -> str:
        """Find the first of the names that the record has, blank or not."""
        for name, key, steps in self._starts(tuple(record)):
            if not steps or list(_descend(record[key], steps)):
                return name
        return ""

    def key_in(self, record: Mapping[str, object]) -> str:
        """Find the record's own spelling of the first name that has a value there."""
        keys = (key for _, key, _ in self._starts(tuple(record)))
        return next((key for key in keys if record[key] not in _BLANK), "")

    def _find_starts(self, keys: tuple[str, ...]) -> list[tuple[str, str, list[str]]]:
        """List each name that may be in a record with these keys: its key, and the steps left."""
        folded, starts = {fold(key): key for key in keys}, []
        for name in self.names:
            first, *steps = map(fold, name.split("."))
            if fold(name) in folded:
                starts.append((name, folded[fold(name)], list[str]()))
            elif first in folded:
                starts.append((name, folded[first], steps))
        return starts


def _descend(value: object, steps: list[str]) -> Iterator[object]:
    if not steps:
        yield value
        return
    for item in listed(value):
        for key, inner in item.items() if isinstance(item, dict) else ():
            if fold(key) == steps[0]:
                yield from _descend(inner, steps[1:])


class Condition:
    """Fields, each with the values to look for. `*` is any value."""

    def __init__(self, wanted: Mapping[str, object]) -> None:
        self._wanted = [(Field(name), set(map(word, listed(v)))) for name, v in wanted.items()]

    def holds(self, record: Mapping[str, object]) -> bool:
        """Tell whether some field has one of its values."""
        return bool(self._wanted) and any(self._compare(record))

    def allows(self, record: Mapping[str, object]) -> bool:
        """Tell whether no field has some other value."""
        return all(self._compare(record))

    def _compare(self, record: Mapping[str, object]) -> Iterator[bool]:
        for field, values in self._wanted:
            if (value := field.get(record)) is not None:
                yield "*" in values or word(value) in values
