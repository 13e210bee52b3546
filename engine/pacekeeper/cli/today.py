"""`pacekeeper today`: the hours worked, the breaks and the intents, from the agents' journal."""

import argparse
import json
import math
import time
from datetime import date, datetime, timedelta

from pacekeeper.cli import hook
from pacekeeper.cli.terminal import Terminal
from pacekeeper.decide.functions import PURE
from pacekeeper.errors import InputError
from pacekeeper.hosts.agents import journal
from pacekeeper.text.cells import clip
from pacekeeper.workbench.days import Day, Result, Span, find_span, summarise
from pacekeeper.workbench.wording import count

_MOST_DAYS = 30  # A store keeps a record for so long.
_HOUR, _DAY = 3600, 86_400
_LABEL = 17
_RESULTS: tuple[Result, ...] = ("taken", "skipped", "put off", "under way")
_MARKS = {
    "work": ("█", "cyan"),
    "break": ("░", "green"),
    "skipped": ("x", "red"),
    "put off": ("z", "yellow"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--days", type=int, default=1, metavar="N", help=f"the last N days, up to {_MOST_DAYS}")
    add("--json", action="store_true", help="print JSON")
    hook.add_store_option(parser)


def run(args: argparse.Namespace) -> int:
    if not 1 <= args.days <= _MOST_DAYS:
        raise InputError(f"--days must be from 1 to {_MOST_DAYS}, not {args.days}")
    now = time.time()
    dates = [date.fromtimestamp(now) - timedelta(back) for back in reversed(range(args.days))]
    with hook.open_conversation(args) as (setup, _):
        table, policy = setup.table, setup.evaluator.policy
        pages = journal.read(setup.store, find_span(dates[0]).start - _DAY, now)
    days = summarise(pages, dates, now, policy, table)
    out = Terminal()
    if args.json:
        print(json.dumps({"days": [_describe(day) for day in days]}, indent=2))
    elif not any(day.work or day.intents for day in days):
        out.line(f"Nothing is recorded {'today' if args.days == 1 else f'in {args.days} days'}.")
        out.line(_why_empty(kept=table["journal"], earlier=any(page["turns"] for page in pages)))
    else:
        _show(out, days)
    return 0


def _why_empty(*, kept: bool, earlier: bool) -> str:
    if not kept:
        return "The journal is off: your agents.yaml has 'journal: false'."
    if earlier:
        return "It starts with your next prompt. For earlier days: pacekeeper today --days 7"
    return "Your prompts in an agent are counted once its hooks are in: pacekeeper setup"


def _describe(day: Day) -> dict[str, object]:
    def times(span: Span) -> dict[str, object]:
        start, end = (datetime.fromtimestamp(int(at)).astimezone().isoformat() for at in span)
        return {"start": start, "end": end, "minutes": _minutes(span.seconds)}

    return {
        "date": day.date.isoformat(),
        "worked_minutes": _minutes(day.worked),
        "longest_stretch": times(day.longest) if day.longest else None,
        **{f"breaks_{result.replace(' ', '_')}": day.count(result) for result in _RESULTS[:3]},
        "stretches": [times(span) for span in day.work],
        "breaks": [times(one.span) | {"result": one.result} for one in day.breaks],
        "intents": [{"text": text, "minutes": _minutes(s)} for text, s in day.intents.items()],
    }


def _show(out: Terminal, days: list[Day]) -> None:
    def row(label: str, text: str) -> None:
        out.line(out.paint(label.ljust(_LABEL), "dim"), text)

    several, worked = len(days) > 1, [day for day in days if day.work]
    first, last = _date(days[0].date), _date(days[-1].date)
    title = f"{first} to {last}" if several else f"Today, {first}"
    out.line(out.paint(title, "bold"))
    out.line()
    if worked:
        _draw_timeline(out, days)
        out.line()
        total = _length(sum(day.worked for day in days))
        if several:
            row("Worked", f"{total} on {count(len(worked), 'day')}")
        else:
            row("Worked", f"{total}, {_hours(Span(days[0].work[0].start, days[0].work[-1].end))}")
        counts = {result: sum(day.count(result) for day in days) for result in _RESULTS}
        row("Breaks", ", ".join(f"{n} {result}" for result, n in counts.items() if n) or "none")
        span = max((day.longest for day in days if day.longest), key=lambda one: one.seconds)
        when = f"{_date(date.fromtimestamp(span.start))}, " if several else ""
        row("Longest stretch", f"{_length(span.seconds)}, {when}{_hours(span)}")
    intents: dict[str, float] = {}
    for text, seconds in (item for day in days for item in day.intents.items()):
        intents[text] = intents.get(text, 0.0) + seconds
    room = max(20, out.width - _LABEL - 8)
    for place, (text, seconds) in enumerate(intents.items()):
        row("" if place else "Intents", f"{_length(seconds):<8}{clip(text, room)}")
    if not intents:
        row("Intents", 'none; state one with: pacekeeper start "fix the login test"')


def _draw_timeline(out: Terminal, days: list[Day]) -> None:
    """Draw a row for each day, on one axis of the hours that a wall clock shows."""
    several = len(days) > 1
    margin = len(f"{_date(days[0].date)}   00h00  ") if several else 0
    hours = [_wall(at, day) / _HOUR for day in days for span in day.work for at in span]
    first = min(int(min(hours)), 23)
    shown_hours = max(math.ceil(max(hours)) - first, 1)
    room = min(out.width, 100) - margin - 2
    per_hour = max(1, min(12, room // shown_hours))
    step = math.ceil(4 / per_hour)
    labelled = range(first, first + shown_hours + 1, step)
    axis = "".join(f"{hour:02}".ljust(step * per_hour) for hour in labelled)
    out.line(" " * margin, out.paint(axis.rstrip(), "dim"))
    marks = {name: out.paint(mark, colour) for name, (mark, colour) in _MARKS.items()}
    seen = set()
    for day in days:
        cells = _fill_cells(day, first * _HOUR, _HOUR / per_hour, shown_hours * per_hour)
        seen |= set(cells)
        worked = _length(day.worked) if day.work else "-"
        label = f"{_date(day.date):<10}  {worked:>6}".ljust(margin)
        drawn = "".join(marks.get(cell, " ") for cell in cells)
        out.line(f"{label if several else ''}{drawn}".rstrip())
    legend = "  ".join(f"{marks[name]} {out.paint(name, 'dim')}" for name in marks if name in seen)
    out.line()
    out.line(" " * margin, legend)


def _fill_cells(day: Day, start: float, size: float, width: int) -> list[str]:
    """Fill a row. Later marks cover earlier ones, and each takes a cell however short."""
    rests = [(one.span, "break") for one in day.breaks if one.span.seconds]
    others = [
        (one.span, result)
        for result in ("put off", "skipped")
        for one in day.breaks
        if one.result == result
    ]
    cells = [""] * width
    for span, name in [*((span, "work") for span in day.work), *rests, *others]:
        left, right = (round((_wall(at, day) - start) / size) for at in span.within(day.span))
        left = max(0, min(left, width - 1))
        for place in range(left, min(max(right, left + 1), width)):
            cells[place] = name
    return cells


def _wall(at: float, day: Day) -> float:
    """Give the seconds from the day's midnight, as a wall clock counts them."""
    return (datetime.fromtimestamp(at) - datetime.fromordinal(day.date.toordinal())).total_seconds()


def _minutes(seconds: float) -> int:
    return round(seconds / 60)


def _length(seconds: float) -> str:
    return str(PURE["duration"](_minutes(seconds)))


def _hours(span: Span) -> str:
    return " to ".join(f"{datetime.fromtimestamp(at):%H:%M}" for at in span)


def _date(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"
