"""A made-up conversation on a fixed clock, for tests and explanations.

Time passes in two ways. `wait` is a pause, which a policy may take for a break or a new session.
`minutes` moves the session on as if the user had been at work all along.
"""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from dateutil import tz

from pacekeeper.errors import InputError
from pacekeeper.evaluator import Evaluator
from pacekeeper.policy.times import duration_seconds, minute_of_day
from pacekeeper.transcripts.times import parse_time, parse_zone
from pacekeeper.workbench.recorded import RecordedTurn

_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
    **dict.fromkeys(("d", "day", "days"), 86400),
}
_AMOUNT = rf"(\d{{1,6}}(?:\.\d{{1,6}})?) ?({'|'.join(_UNITS)})(?![a-z]) ?"
_TIME_ALONE = re.compile(r"\d\d?([:.]\d+)*\s?([ap]m)?", re.IGNORECASE)


@dataclass
class Step:
    """A turn, or either half of one, or another event."""

    prompt: str | None = None
    reply: str | None = None
    revised: str | None = None  # The model's answer, when it is asked for a revision.
    can_skip: bool = True  # False for a host that calls the model whatever the prompt asks.
    event: str = ""
    text: str = ""
    tool_input: object = None  # For the event "tool", whose text is the tool's name.
    inputs: dict[str, object] = field(default_factory=dict)
    minutes: float | None = None
    wait: float = 0  # In seconds.
    repeat: int = 1


def read_seconds(written: str) -> float:
    """Read the length of a pause such as 10s, 15 min, 1h30m or PT15M."""
    text = written.strip().lower()
    if re.fullmatch(f"(?:{_AMOUNT}){{1,3}}", text):
        return sum(float(number) * _UNITS[unit] for number, unit in re.findall(_AMOUNT, text))
    try:
        return duration_seconds(text)
    except ValueError:
        message = f"needs a length with its unit, such as 10s or 15m, not {text!r}"
        raise ValueError(message) from None


def read_moment(written: str, zone_name: str = "") -> datetime:
    """Read a time of day, which is today's, or a date and time. Blank is now."""
    try:
        zone = parse_zone(zone_name) if zone_name else tz.tzlocal()
    except ValueError as error:
        raise ValueError(f"{zone_name[:60]!r} {error}") from None
    now = datetime.now(zone)
    if _TIME_ALONE.fullmatch(written.strip()):
        hour, minute = divmod(minute_of_day(written), 60)
        return now.replace(hour=hour, minute=minute, second=0, microsecond=0)
    try:
        as_written, in_zone = parse_time(written), parse_time(written, zone=zone)
    except ValueError as error:
        hint = "Write it as 22:30, or as 2026-03-09 22:30."
        raise ValueError(f"the time {written[:60]!r} {error}. {hint}") from None
    # A time with an offset of its own keeps it, unless a zone was named.
    return (as_written if as_written == in_zone and not zone_name else in_zone) or now


def add_seconds(moment: datetime, seconds: float) -> datetime:
    """Let time pass. A plain sum would be an hour out across a change of the clocks."""
    return (moment.astimezone(UTC) + timedelta(seconds=seconds)).astimezone(moment.tzinfo)


class Script:
    def __init__(self, evaluator: Evaluator, start: datetime) -> None:
        self._evaluator = evaluator
        self._session = evaluator.session()
        self._now = start
        self._has_spoken = False  # The model has sent a message in this turn.
        self._continues = False  # It then called a tool, so its next reply is part of that turn.

    def play(self, step: Step) -> RecordedTurn:
        """Take a step, and give its events the last time round."""
        if step.minutes is not None:
            if step.wait > step.minutes * 60:
                raise InputError("the session's minutes include the wait, so they cannot be fewer")
            self._work_until(step.minutes * 60 - step.wait)
        for _ in range(step.repeat):
            turn = self._play_once(step)
        return turn

    def _work_until(self, length: float) -> None:
        work = length - self._session.read_clock(self._now.timestamp()).length
        if work < -0.001:
            reached = (length - work) / 60
            raise InputError(f"the session has already run {reached:g} minutes, and cannot go back")
        self._session.work(work, self._now.timestamp())
        self._pass(work)

    def _pass(self, length: float) -> None:
        try:
            self._now = add_seconds(self._now, length)
        except OverflowError:
            raise InputError("the clock has run past the year 9999") from None

    def _play_once(self, step: Step) -> RecordedTurn:
        self._pass(step.wait)
        turn, inputs = RecordedTurn(self._session, can_skip=step.can_skip), step.inputs
        given = self._evaluator.inputs.accept(inputs)[0]
        at = None if given.get("session.untimed") else self._now
        if step.tool_input is not None:
            turn.tool(step.text, step.tool_input, at, inputs)
            self._continues = self._has_spoken
        elif step.event:
            turn.event(step.event, step.text, at, inputs)
        if step.prompt is not None:
            turn.prompt(step.prompt, at, inputs)
            self._has_spoken = self._continues = False
        if step.reply is not None:
            further = {"continues_turn": True} if self._continues else {}
            turn.reply(step.reply, at, {**further, **inputs})
            self._has_spoken, self._continues = self._has_spoken or bool(step.reply.strip()), False
        if step.revised is not None:
            turn.revise(step.revised)
        return turn
