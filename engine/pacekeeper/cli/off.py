"""`pacekeeper off`: no shaping, tips or reminders in any window or agent. Guards stay on."""

import argparse
import math
import re
import time
from datetime import datetime, timedelta

from pacekeeper.cli.terminal import say
from pacekeeper.errors import InputError
from pacekeeper.hosts import switch
from pacekeeper.policy import times

_FORMS = "a length such as 45m or 2h, a time such as 15:30, or today"
_LENGTH = re.compile(
    r"(?:(\d{1,3}(?:\.\d+)?) ?d(?:ays?)?)? ?(?:(\d{1,3}(?:\.\d+)?) ?h(?:ours?|rs?)?)? ?"
    r"(?:(\d{1,4}) ?(?:m|mins?|minutes?)?)?",
    re.ASCII,
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("until", nargs="*", metavar="UNTIL", help=f"{_FORMS} (default: until `on`)")


def run(args: argparse.Namespace) -> int:
    until = _read_end(" ".join(args.until)) if args.until else None
    switch.turn_off(until)
    say(f"{describe(until or math.inf)} Guards stay on. To end that: pacekeeper on")
    return 0


def describe(until: float) -> str:
    if until == math.inf:
        return "Pacekeeper is off in every window and agent."
    end = datetime.fromtimestamp(until)
    day = "" if until < switch.find_midnight() else f" on {end:%a} {end.day} {end:%b}"
    return f"Pacekeeper is off in every window and agent until {end:%H:%M}{day}."


def _read_end(written: str) -> float:
    text, now = re.sub(r"^(for|until|till) ", "", written.strip().lower()), time.time()
    if text in ("today", "tomorrow", "midnight"):
        return switch.find_midnight()
    is_time = written.lower().split()[:1] in (["until"], ["till"])  # "until 9" is not 9 minutes.
    if not is_time and (length := _LENGTH.fullmatch(text)):
        days, hours, minutes = (float(part or 0) for part in length.groups())
        if seconds := timedelta(days, hours=hours, minutes=minutes).total_seconds():
            return now + seconds
    try:
        hour, minute = divmod(times.minute_of_day(text), 60)
    except ValueError:
        raise InputError(f"'{written[:60]}' does not say until when. Give {_FORMS}.") from None
    end = datetime.fromtimestamp(now).replace(hour=hour, minute=minute, second=0, microsecond=0)
    return (end if end.timestamp() > now else end + timedelta(1)).timestamp()
