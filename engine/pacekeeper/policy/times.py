"""Reading timestamps, durations, times of day and time zones. Each fault is a ValueError."""

import functools
import re
from datetime import datetime, tzinfo

# pendulum accepts a bare "PT" and wraps very long numbers, so it sees only what passes this.
_NUMBER = r"(?:\d{1,8}(?:[.,]\d{1,9})?"
_DURATION = rf"P(?=.){_NUMBER}W)?{_NUMBER}D)?(?:T(?=.){_NUMBER}H)?{_NUMBER}M)?{_NUMBER}S)?)?"

# A date alone is no moment, and Python would read 23.40 as under a second past 23:00.
_MOMENT = re.compile(r"(?![\d-]+\D\d\d(?::\d\d)?[.,]\d).{11,}")

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def moment(value: object) -> tuple[float, float]:
    """Give seconds since the epoch, and the UTC offset in seconds. No offset means local time."""
    try:
        if isinstance(value, str) and _MOMENT.fullmatch(value.strip()):
            value = datetime.fromisoformat(value.strip().upper())
        if isinstance(value, datetime):
            offset = value.utcoffset()
            if offset is None:
                offset = value.astimezone().utcoffset()
            if 1900 < value.year < 9000:
                return value.timestamp(), offset.total_seconds() if offset else 0.0
    except (ValueError, OverflowError, OSError):
        pass
    raise ValueError(
        f"{str(value)[:60]!r} is not a date and time; give a datetime, or ISO 8601 text "
        "such as 2026-03-01T09:30:00Z"
    )


@functools.lru_cache(maxsize=256)
def duration_seconds(text: str) -> float:
    import pendulum  # It is slow to import, and most loads need no duration or zone.

    written = text.strip().upper()
    if re.fullmatch(_DURATION, written, re.ASCII):
        try:
            parsed = pendulum.parse(written)
        except (ValueError, OverflowError):
            parsed = None
        if isinstance(parsed, pendulum.Duration):
            return parsed.total_seconds()
    raise ValueError(f"{text[:60]!r} is not an ISO 8601 duration such as PT45M or PT1H30M")


@functools.lru_cache(maxsize=64)
def minute_of_day(text: str) -> int:
    match = re.fullmatch(
        r"(\d?\d)(?:[:.]([0-5]\d)(?::00)?)? ?([ap]m)?", text.strip().lower(), re.ASCII
    )
    if match and (match[2] or match[3]) and int(match[1]) <= (12 if match[3] else 24):
        hour = int(match[1]) % 12 + 12 * (match[3] == "pm") if match[3] else int(match[1]) % 24
        return hour * 60 + int(match[2] or 0)
    raise ValueError(f"{text[:60]!r} is not a time of day such as 22:30")


@functools.lru_cache(maxsize=64)
def zone(name: str) -> tzinfo:
    import pendulum

    try:
        return pendulum.timezone(name)
    except (KeyError, ValueError, OSError):
        raise ValueError(f"{name[:60]!r} is not a time zone such as Europe/Lisbon") from None


def find_offset(name: str, epoch: float) -> float:
    """Give a zone's offset from UTC at some moment, in seconds."""
    offset = datetime.fromtimestamp(epoch, zone(name)).utcoffset()
    return offset.total_seconds() if offset else 0.0
