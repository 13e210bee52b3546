"""What the journal comes to: each local day's work, breaks and intents.

Work runs from one sign of the person to the next, less the gaps that count as a break. Where breaks
only remind, their pack has said which those are. An enforced break ends by the clock, so it is
judged here by whether the person prompted through it.
"""

import bisect
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Literal, NamedTuple

from pacekeeper.hosts.agents.journal import Mark, Page, find_seconds
from pacekeeper.hosts.agents.loading import Table
from pacekeeper.model.policy import Policy

Result = Literal["taken", "skipped", "put off", "under way"]
_ENDED_EARLY: dict[str, Result] = {"break_skipped": "skipped", "break_put_off": "put off"}


class Span(NamedTuple):
    start: float
    end: float

    @property
    def seconds(self) -> float:
        return self.end - self.start

    def within(self, other: "Span") -> "Span":
        start = max(self.start, other.start)
        return Span(start, max(start, min(self.end, other.end)))


class Break(NamedTuple):
    span: Span  # Empty unless the person rested.
    result: Result


class _Turn(NamedTuple):
    at: float
    until: float  # The last sign of the person since then.
    next: float  # The next prompt, or the present.
    intent: str


@dataclass
class Day:
    date: date
    span: Span
    work: list[Span]
    breaks: list[Break]
    intents: dict[str, float]  # Seconds of work on each, in the order that they came.
    longest: Span | None  # Of the stretches with no rest. It may have begun the day before.

    @property
    def worked(self) -> float:
        return sum(span.seconds for span in self.work)

    def count(self, result: Result) -> int:
        return sum(one.result == result for one in self.breaks)


def find_span(day: date, zone: tzinfo | None = None) -> Span:
    """Give a day, which is not always 24 hours. No zone means this machine's."""
    return Span(*(datetime.combine(day + timedelta(n), time(), zone).timestamp() for n in (0, 1)))


def summarise(
    pages: list[Page],
    dates: list[date],
    now: float,
    policy: Policy,
    table: Table,
    zone: tzinfo | None = None,
) -> list[Day]:
    """Sum up each date. The policy and the table say how long a silence is a break."""
    pause, longest = find_seconds(policy, table, "break_gap"), table["longest_break_minutes"] * 60
    turns = _list_turns(pages, now)
    marks = sorted((mark for page in pages for mark in page["marks"]), key=lambda mark: mark["at"])
    gaps = [Span(t.until, t.next) for t in turns[:-1] if t.next - t.until >= pause]
    judged = list(_judge(marks, turns, now))
    rests = _join([*gaps, *(one.span for one in judged if one.result == "taken")], turns)
    breaks = [Break(rest, "taken") for rest in rests if rest.seconds <= longest]
    breaks = sorted(breaks + [one for one in judged if one.result != "taken"])
    off = sorted(rests + [one.span for one in judged if one.result == "under way"])
    work = list(_subtract(Span(turns[0].at, turns[-1].until), off)) if turns else []
    stated = [(one["at"], one["text"]) for page in pages for one in page["intents"]]

    days = []
    for day in dates:
        whole = find_span(day, zone)
        touching = [s for s in work if s.end >= whole.start and s.start < whole.end]
        spans = [s.within(whole) for s in touching]
        stretches = (Span(s.start, min(s.end, whole.end)) for s in touching)
        most = max(stretches, key=lambda span: span.seconds, default=None)
        own = [one for one in breaks if whole.start <= one.span.start < whole.end]
        times = [(at, text, 0.0) for at, text in stated if whole.start <= at < whole.end]
        for turn in turns:
            if turn.intent and turn.next > whole.start and turn.at < whole.end:
                seconds = sum(Span(turn.at, turn.next).within(span).seconds for span in spans)
                times += [(int(turn.at), turn.intent, seconds)] if seconds else []
        intents: dict[str, float] = {}
        for _, text, seconds in sorted(times):
            intents[text] = intents.get(text, 0.0) + seconds
        days.append(Day(day, whole, spans, own, intents, most))
    return days


def _list_turns(pages: list[Page], now: float) -> list[_Turn]:
    kept = sorted(
        (t["at"], t["until"], "" if t["intent"] is None else page["intents"][t["intent"]]["text"])
        for page in pages
        for t in page["turns"]
    )
    ends = itertools.accumulate((until for _, until, _ in kept), max)
    nexts = [*(at for at, _, _ in kept[1:]), now]
    return [
        _Turn(at, end, max(at, following), intent)
        for (at, _, intent), end, following in zip(kept, ends, nexts, strict=False)
    ]


def _judge(marks: list[Mark], turns: list[_Turn], now: float) -> Iterator[Break]:
    for before, mark, after in zip([None, *marks], marks, [*marks[1:], None], strict=False):
        at = mark["at"]
        if mark["kind"] == "break_begun":
            # A prompt that the hook sends back begins nothing, and the next begins the same break.
            if not (
                after and after["kind"] == "break_begun" and after["at"] < at + mark["seconds"]
            ):
                yield _judge_begun(mark, after, turns, now)
        elif before and before["kind"] == "break_begun" and _ends(before, mark):
            continue
        elif mark["kind"] in _ENDED_EARLY:
            yield Break(Span(at, at), _ENDED_EARLY[mark["kind"]])
        elif earlier := bisect.bisect_left(turns, (at,)):  # A rest that a rule saw only afterwards.
            last = turns[earlier - 1]
            yield Break(Span(max(last.at, min(last.until, at - mark["seconds"])), at), "taken")


def _ends(begun: Mark, mark: Mark) -> bool:
    """Say whether the next mark is about this break. A new session forgets one."""
    if mark["kind"] in _ENDED_EARLY:  # A break that is announced late runs on for longer.
        return mark["at"] - begun["at"] <= 2 * begun["seconds"]
    return mark["kind"] == "break_taken"


def _judge_begun(begun: Mark, after: Mark | None, turns: list[_Turn], now: float) -> Break:
    at, length = begun["at"], begun["seconds"]
    ended = after if after and _ends(begun, after) else None
    if ended and ended["kind"] in _ENDED_EARLY:
        return Break(Span(at, at), _ENDED_EARLY[ended["kind"]])
    end = ended["at"] if ended else at + length
    prompts = turns[bisect.bisect_left(turns, (at, math.inf)) : bisect.bisect_left(turns, (end,))]
    if not prompts and end <= now:
        return Break(Span(at, end), "taken")
    if not prompts:  # The person may still be at the desk.
        return Break(Span(max([at, *(turn.until for turn in turns[-1:])]), now), "under way")
    for turn in prompts:
        if turn.next - turn.until >= length:
            return Break(Span(turn.until, turn.next), "taken")
    return Break(Span(at, at), "skipped" if end <= now else "under way")


def _join(rests: list[Span], turns: list[_Turn]) -> list[Span]:
    """Make one of rests that have no prompt between them."""
    joined: dict[int, Span] = {}
    for rest in sorted(rests):
        prompts_before = bisect.bisect_left(turns, (rest.start, math.inf))
        first = joined.get(prompts_before, rest)
        joined[prompts_before] = Span(first.start, max(first.end, rest.end))
    return list(joined.values())


def _subtract(whole: Span, holes: list[Span]) -> Iterator[Span]:
    start = whole.start
    for hole in holes:
        if start <= hole.start <= whole.end and hole.seconds:
            yield Span(start, hole.start)
        start = max(start, hole.end) if hole.seconds and hole.start <= whole.end else start
    if start <= whole.end:
        yield Span(start, whole.end)
