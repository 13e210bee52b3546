"""How a layout points into a record. Names ignore letter case, spaces and punctuation."""

import functools
import re
import unicodedata
from collections.abc import Iterator, Mapping

_NOT_A_LETTER = re.compile(r"\([^()]*\)|[\W_]")
_BLANK: tuple[object, ...] = (None, "", [], {})


@functools.lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """The same for `created_at`, `createdAt` and `Created at (UTC)`."""
    return _NOT_A_LETTER.sub("", name).casefold() or name.strip()


def listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [] if value is None else [value]


def word(value: object) -> str:
    """A value as it is compared: `True`, `"true"` and `" TRUE"` are alike."""
    text = str(value) if isinstance(value, str | int | float) else ""
    return unicodedata.normalize("NFKC", text).strip().lower()


class Field:
    """One or more dotted paths, best first. A path through a list looks in each of its items."""

    def __init__(self, names: object = None) -> None:
        self.names = [str(name) for name in listed(names)]
        self._starts = functools.lru_cache(maxsize=16)(self._find_starts)

    def __bool__(self) -> bool:
        return bool(self.names)

    def get(self, record: Mapping[str, object]) -> object:
        """The first value that is not blank."""
        for _, key, steps in self._starts(tuple(record)):
            for value in _below(record[key], steps) if steps else (record[key],):
                if value not in _BLANK:
                    return value
        return None

    def name_in(self, record: Mapping[str, object]) -> str:
        """The first of the names that the record has, blank or not."""
        for name, key, steps in self._starts(tuple(record)):
            if not steps or list(_below(record[key], steps)):
                return name
        return ""

    def _find_starts(self, keys: tuple[str, ...]) -> list[tuple[str, str, list[str]]]:
        """Each name that may be in a record with these keys: its key, and the steps left."""
        folded, starts = {fold(key): key for key in keys}, []
        for name in self.names:
            first, *steps = map(fold, name.split("."))
            if fold(name) in folded:
                starts.append((name, folded[fold(name)], list[str]()))
            elif first in folded:
                starts.append((name, folded[first], steps))
        return starts


def _below(value: object, steps: list[str]) -> Iterator[object]:
    if not steps:
        yield value
        return
    for item in listed(value):
        for key, inner in item.items() if isinstance(item, dict) else ():
            if fold(key) == steps[0]:
                yield from _below(inner, steps[1:])


class Condition:
    """Fields, each with the values to look for. `*` is any value."""

    def __init__(self, wanted: Mapping[str, object]) -> None:
        self._wanted = [(Field(name), set(map(word, listed(v)))) for name, v in wanted.items()]

    def holds(self, record: Mapping[str, object]) -> bool:
        """Whether some field has one of its values."""
        return bool(self._wanted) and any(self._answers(record))

    def allows(self, record: Mapping[str, object]) -> bool:
        """Whether no field has some other value."""
        return all(self._answers(record))

    def _answers(self, record: Mapping[str, object]) -> Iterator[bool]:
        for field, values in self._wanted:
            if (value := field.get(record)) is not None:
                yield "*" in values or word(value) in values
