"""Timestamps as apps write them and people type them.

A time without an offset is in the zone that its log or its reader names, or else UTC. A spelling
with two readings is refused, never guessed.
"""

import functools
import re
import zoneinfo
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from dateutil import parser

AMBIGUOUS = "could have the day or the month first"
AMBIGUOUS_YEAR = "could have the day or the year first"
TIME_OF_DAY = re.compile(r"\d\d?:\d\d(:\d\d(\.\d+)?)?\s?([ap]m)?", re.IGNORECASE)
_ASSUMED = timezone(timedelta(0), "UTC")  # Equal to UTC, but known apart by `move`.
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_EPOCH_SECONDS = (100_000_000, 4_102_444_800)  # 1973 to 2100, which no two units share.
_FIRST_SHORT_YEAR = 22  # Chats with a model are no older, so 26/03/09 is hardly of 2009.
# By a date's separator, the highest last number that may be a day and not a year.
_LAST_DAY = {"-": 31, "/": _FIRST_SHORT_YEAR - 1, ".": -1}
_NUMBER = re.compile(r"\d{9,}(\.\d+)?")
_COMPACT = re.compile(r"20\d{10}|\d{14}")  # YYYYMMDDhhmm, perhaps with seconds.
_DAY_AND_MONTH = re.compile(r"(?<![\d/.:-])(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
# After a date, "09.48" and "14-30-15" are times. ISO 8601 would read a fraction or an offset.
_LOOSE_TIME = re.compile(
    r"^((?:[^\d:]*+\d){5,}?[^\d:]*?[ T_])(\d\d?)([.-])(\d\d)(?:\3(\d\d))?(?![\d:])",
    re.IGNORECASE,
)
_ZONE_NAME = re.compile(r"(?:UTC|GMT) ?(?=[+-]\d)", re.IGNORECASE)
_OFFSET = re.compile(r"(?:UTC|GMT)? ?([+-])([01]?\d)(?::?([0-5]\d))?", re.IGNORECASE)
_ENDS_IN_ZONE = re.compile(r" ?[\[( ]([a-z]{2,12}(?:/[\w+-]{1,30}){1,2})[\])]?$", re.IGNORECASE)


def parse_zone(name: str) -> tzinfo:
    """Read a zone's name, in any letter case, or an offset. ValueError gives the cause."""
    if offset := _OFFSET.fullmatch(name.strip()):
        sign, hours, minutes = offset.groups("0")
        return timezone(int(f"{sign}1") * timedelta(hours=int(hours), minutes=int(minutes)))
    if known := _list_zones().get("_".join(name.lower().split())):
        return zoneinfo.ZoneInfo(known)
    raise ValueError("is not a time zone such as Europe/Lisbon")


@functools.lru_cache(maxsize=64)
def find_zone(field: str) -> tzinfo | None:
    """Find the zone that a field's name gives its times, as "Time (UTC)" does."""
    name = field.partition("(")[2].partition(")")[0]
    if "/" in name or name.upper().startswith(("UTC", "GMT")):  # "EST" may mean summer time too.
        with suppress(ValueError):
            return parse_zone(name)
    return None


@functools.cache
def _list_zones() -> dict[str, str]:
    return {name.lower(): name for name in zoneinfo.available_timezones()}


def parse_time(
    value: object,
    day_first: bool | None = None,
    zone: tzinfo | None = None,
    written_in: tzinfo | None = None,
) -> datetime | None:
    """Read the moment that `value` names, or None if it is blank. ValueError gives the cause.

    It is given in `zone`. A time that names no zone is in `written_in`, or else in that one too.
    """
    if isinstance(value, str) and "/" in value and (named := _ENDS_IN_ZONE.search(value[:120])):
        try:
            value, zone, written_in = value[: named.start()], parse_zone(named[1]), None
        except ValueError:
            raise ValueError(f"names the zone '{named[1]}', which is not known") from None
    if value is None or (isinstance(value, str) and not value.strip()):
        return None
    moment = _parse(value, day_first)
    if not moment.tzinfo:
        moment = moment.replace(tzinfo=written_in or zone or _ASSUMED)
    return moment.astimezone(zone) if zone else moment


def move(moment: datetime, zone: tzinfo) -> datetime:
    """Give a moment in a zone's time. One that was written with no zone was in that one."""
    return moment.replace(tzinfo=zone) if moment.tzinfo is _ASSUMED else moment.astimezone(zone)


def _parse(value: object, day_first: bool | None) -> datetime:
    value = str(value) if isinstance(value, int) and _COMPACT.fullmatch(str(value)) else value
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _parse_epoch(value)
    if not isinstance(value, str) or len(value) > 80:
        raise ValueError("is not a date and time")
    text = " ".join(value.split())
    if _NUMBER.fullmatch(text) and not _COMPACT.fullmatch(text):
        return _parse_epoch(float(text))
    moment = _parse_text(text, day_first)
    if not 1970 <= moment.year < 2200:
        raise ValueError("is not between the years 1970 and 2199")
    return moment


def _parse_epoch(number: float) -> datetime:
    low, high = _EPOCH_SECONDS
    for unit in (1, 10**3, 10**6, 10**9):
        if low * unit <= number < high * unit:
            return _EPOCH + timedelta(seconds=number / unit)
    raise ValueError("is not a count of seconds or milliseconds since 1970")


def _parse_text(text: str, told_day_first: bool | None) -> datetime:
    text = _LOOSE_TIME.sub(lambda time: f"{time[1]}{time[2]}:{time[4]}:{time[5] or '00'}", text)
    if len(text) > len("YYYY-MM-DD hh") and not text.isdigit():
        with suppress(ValueError):
            return datetime.fromisoformat(text.upper())
    day_first = False
    if found := _DAY_AND_MONTH.search(text):
        first, second = int(found[1]), int(found[3])
        day_first = found[2] == "." or first > 12
        if told_day_first is not None:
            day_first = told_day_first
            if (second if day_first else first) > 12:
                raise ValueError(f"does not have the {'day' if day_first else 'month'} first")
        elif not day_first and second <= 12 and first != second:
            raise ValueError(AMBIGUOUS)
        elif first >= _FIRST_SHORT_YEAR and first != int(found[4]) <= _LAST_DAY[found[2]]:
            raise ValueError(AMBIGUOUS_YEAR)
    # dateutil reads "GMT+2" as two hours west, which is not what people mean by it.
    text = _ZONE_NAME.sub("", text)
    unknown: list[str] = []

    def zone(name: str | None, offset: int | None) -> int | None:
        if name and offset is None:
            unknown.append(name)
        return offset

    # A part that the text leaves out shows as a difference between two sets of defaults.
    try:
        one, other = (
            parser.parse(text, default=default, dayfirst=day_first, tzinfos=zone)
            for default in (datetime(2000, 1, 1, 0), datetime(2004, 3, 2, 1))
        )
        one.utcoffset()
    except (ValueError, ArithmeticError):
        raise ValueError("is not a date and time") from None
    if unknown:
        raise ValueError(f"gives its zone as '{unknown[0]}' instead of an offset such as +01:00")
    if one.date() != other.date():
        raise ValueError("has no full date")
    if one.hour != other.hour:
        raise ValueError("has no time of day")
    return one
