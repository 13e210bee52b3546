"""What the operators and functions of the expression language do.

None can fail: dividing by zero gives 0, and numbers stop at `limits.NUMBER`. All tests of a
condition are worked out, so `n > 0 and total / n > 2` must be safe when `n` is 0.
"""

import functools
import json
import operator
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from typing import Any, NamedTuple

from pacekeeper import limits
from pacekeeper.decide import repeats, tools
from pacekeeper.draft.measure import count_words, without_code
from pacekeeper.model.policy import Table
from pacekeeper.model.state import Asked
from pacekeeper.policy import times, values
from pacekeeper.text.cells import clip
from pacekeeper.text.data import is_json, nested
from pacekeeper.text.folding import fold
from pacekeeper.text.phrases import Phrases

_MASK = 2**64 - 1
# A dash is a minus sign only at the start of a word. A comma parts thousands, unless the number's
# other marks, or a currency's sign after it, show that it is written as 1.500,00 is.
_NUMBER = re.compile(
    r"""(?:(?<![\w-])-)?(?:(?P<with_decimal_comma>(?<![\dA-Za-z.,])(?:
      [1-9]\d{0,2}(?:[.\ \u00a0\u202f]\d{3}){1,4}(?:,\d\d?|(?=\s?(?:[€₽]|EUR\b)))
      |[1-9]\d{0,2}(?:(?:\.\d{3}){2,4}|(?:\ 0\d\d){1,4})
      |\d+,\d\d?(?=\s?(?:[€₽]|EUR\b))|0,\d+)(?![.,]?\d))
    |\d+(?:(?:,\d\d){0,4}[,'’\u00a0\u202f]\d{3}(?!\d))*(?:\.\d+)?|(?<![\w.])\.\d+)""",
    re.VERBOSE,
)
_CLOCK = re.compile(r"(?i)(?<!\d)([01]?\d|2[0-4])(?:\D{0,5}?([0-5]\d))?(?!\d) ?(?:([ap])\.?m\b)?")
_LOOSE_MARKS = ' .!?:"“”`。、'


class Moment(NamedTuple):
    """When an event happened."""

    now: float  # Seconds into the session.
    epoch: float | None
    offset: float
    seed: tuple[int, int]
    asked: Sequence[Asked] = ()  # Recent prompts. The last is this turn's.
    tool: tools.ToolCall | None = None


def _bound(number: float) -> float:
    if -limits.NUMBER <= number <= limits.NUMBER:
        return number
    return limits.NUMBER if number > 0 else -limits.NUMBER


@functools.lru_cache(maxsize=512)
def phrases(words: str | tuple[str, ...]) -> Phrases:
    return Phrases((words,) if isinstance(words, str) else words)


def show(value: object) -> str:
    """Write a value as a message shows it."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        written = f"{value:z.2f}" if abs(value) >= 0.01 else f"{float(f'{value:.2g}'):z.8f}"
        return written.rstrip("0").rstrip(".")
    if isinstance(value, tuple | list):
        return ", ".join(f'"{v.strip("*")}"' if isinstance(v, str) else show(v) for v in value)
    return str(value)


def _show_duration(minutes: float) -> str:
    hours, rest = divmod(int(round(max(0, minutes), 9)), 60)
    return f"{hours}h{rest:02}" if hours else f"{rest} min"


def mix(*numbers: int) -> int:
    """Give a well-spread 64-bit number that depends only on these numbers (SplitMix64)."""
    bits = 0
    for number in numbers:
        bits = (bits + number + 0x9E3779B97F4A7C15) & _MASK
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
        bits ^= bits >> 31
    return bits


def _lookup(table: object, *keys_then_default: Any) -> object:
    """Give the entry, if it is there and can be read as the default's type."""
    found, default = nested(table, *keys_then_default[:-1]), keys_then_default[-1]
    if isinstance(default, tuple):
        kinds = (int, float) if default and not isinstance(default[0], str) else (str,)
        if isinstance(found, list) and all(type(item) in kinds for item in found):
            return tuple(found)
        return default
    if isinstance(found, str) and not isinstance(default, str):
        with suppress(ValueError):  # Such as `no`, or a number in quotes.
            found = values.to_bool(found) if isinstance(default, bool) else values.to_number(found)
    if isinstance(found, int | float) and {type(found), type(default)} <= {int, float}:
        return _bound(found)
    if isinstance(found, int | float) and isinstance(default, str):  # Such as a number to call.
        return json.dumps(found)
    return found if type(found) is type(default) else default


def _read_numbers(text: str) -> Iterator[float]:
    for found in _NUMBER.finditer(fold(text)):
        point = "," if found["with_decimal_comma"] else "."
        number = _bound(float(re.sub(rf"[^-\d{point}]", "", found[0]).replace(",", ".")))
        yield int(number) if number % 1 == 0 else number


def _read_unmasked(text: str, masked: str | None) -> Iterator[float]:
    """Give a text's numbers, but only those that are still there once it is masked."""
    if masked is None or masked == text:
        return _read_numbers(text)
    return filter(set(_read_numbers(masked)).__contains__, _read_numbers(text))


def _says_only(text: str, wanted: str | tuple[str, ...], *aside: str | tuple[str, ...]) -> bool:
    if len(text) > limits.CONTROL_CHARS:
        return False
    return phrases(wanted).equal(text) or phrases(wanted).equal(_remove_phrases(text, aside))


@functools.lru_cache(maxsize=4)  # A prompt is held against many lists.
def _remove_phrases(text: str, lists: tuple[str | tuple[str, ...], ...]) -> str:
    for words in lists:
        for start, end, _ in reversed(phrases(words).find(text)):
            text = f"{text[:start]} {text[end:]}"
    return " ".join(fold(text).replace(",", " ").split()).strip(_LOOSE_MARKS)


def _localise(at: Moment, zone: str) -> datetime | None:
    """Give the event's local time. No zone means the event's own offset."""
    try:
        where = times.zone(zone) if zone else timezone(timedelta(seconds=at.offset))
        return None if at.epoch is None else datetime.fromtimestamp(at.epoch, where)
    except ValueError:  # Only an input can get here: constants are checked at load.
        return None


def _time_between(at: Moment, start: str, end: str, zone: str) -> bool:
    if not start or not end or not (local := _localise(at, zone)):
        return False
    try:
        first, last = times.minute_of_day(start), times.minute_of_day(end)
    except ValueError:
        return False
    is_all_day = end.startswith("24") and not start.startswith("24")
    span = (last - first) % 1440 or 1440 * is_all_day
    return (local.hour * 60 + local.minute - first) % 1440 < span


def _minutes_until(at: Moment, text: str, zone: str) -> float:
    """Count to the first time of day in the text. A bare "3:30" is whichever comes sooner."""
    if not (found := _CLOCK.search(fold(text))) or not (local := _localise(at, zone)):
        return 0
    hour, half = int(found[1]), (found[3] or "").lower()
    cycle = 1440 if half or hour > 12 or found[1].startswith("0") else 720
    hour = hour % 12 + 12 * (half == "p") if half else hour
    return (
        (hour - local.hour) * 60 + int(found[2] or 0) - local.minute - local.second / 60
    ) % cycle


def _window(at: Moment, table: Table, zone: str) -> str:
    for key in table:
        start, end = (str(_lookup(table, key, edge, "")) for edge in ("start", "end"))
        if _time_between(at, start, end, zone):
            return key
    return ""


def _weekday(at: Moment, zone: str) -> str:
    return times.WEEKDAYS[local.weekday()] if (local := _localise(at, zone)) else ""


def _date(at: Moment, zone: str) -> str:
    return local.date().isoformat() if (local := _localise(at, zone)) else ""


def _random_between(at: Moment, low: float, high: float, place: int) -> float:
    return low + (high - low) * mix(*at.seed, place, int(low), int(high)) / 2**64


OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda item, items: item in items,
    "+": lambda a, b: _bound(a + b),
    "-": lambda a, b: _bound(a - b),
    "*": lambda a, b: _bound(a * b),
    "/": lambda a, b: _bound(a / b) if b else 0,
    "//": lambda a, b: _bound(a // b) if b else 0,
    "%": lambda a, b: a % b if b else 0,
}

PURE: dict[str, Callable[..., object]] = {
    "abs": abs,
    # A sum of fractions can be off in its last bit, which must not make 10 minutes into 11.
    "ceil": lambda number: int(-(-round(number, 9) // 1)),
    "floor": lambda number: int(round(number, 9) // 1),
    "round": lambda number: int((round(number, 9) + 0.5) // 1),
    "min": min,
    "max": max,
    "length": len,
    "word_count": count_words,
    "show": show,
    "duration": _show_duration,
    "clip": lambda text, width: clip(text, int(max(1, min(width, limits.INPUT_CHARS)))),
    "line_count": lambda text: sum(1 for line in text.split("\n") if line.strip()),
    "is_json": is_json,
    "join": lambda *texts: "".join(texts)[: limits.INPUT_CHARS],
    "prose": without_code,
    "number_in": lambda text, masked=None: next(_read_unmasked(text, masked), 0),
    "largest_in": lambda text, masked=None: max(_read_unmasked(text, masked), default=0),
    "says_only": _says_only,
    "has": lambda table, *keys: nested(table, *keys) is not None,
    "lookup": _lookup,
}

PHRASE_TESTS: dict[str, Callable[[Phrases, str], bool | int | str]] = {
    "contains": Phrases.occur_in,
    "count": lambda wanted, text: len(wanted.find(text)),
    "count_different": lambda wanted, text: len({phrase for _, _, phrase in wanted.find(text)}),
    "found": lambda wanted, text: next((phrase for _, _, phrase in wanted.find(text)), ""),
    "includes": Phrases.occur_anywhere,
    "opens_with": Phrases.open,
    "equals": Phrases.equal,
}

# These take the event's moment first.
TIMED: dict[str, Callable[..., object]] = {
    "minutes_since": lambda at, then: max(0, round(at.now - then, 3)) / 60,
    "seconds_since": lambda at, then: max(0, round(at.now - then, 3)),
    "time_between": _time_between,
    "minutes_until": _minutes_until,
    "window": _window,
    "weekday": _weekday,
    "date": _date,
    "time_of_day": lambda at, zone: f"{local:%H:%M}" if (local := _localise(at, zone)) else "",
    "runs": lambda at, words, _: bool(at.tool) and tools.is_running(at.tool, phrases(words)),
    "argument": lambda at, name, _: tools.read_argument(at.tool, name) if at.tool else "",
    "repeats": lambda at, minutes, likeness: repeats.count(at.asked, minutes, likeness),
    "random_between": _random_between,
}
