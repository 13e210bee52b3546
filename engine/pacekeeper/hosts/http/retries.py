"""A request that comes again starts from where its person was the first time.

That holds only while the person has done nothing else, since going back would undo it. The record's
`data` has `retry`: the person's `events` by now, and for the `turn` and its latest `step` the
request's digest and the person's state before it.
"""

from collections.abc import Callable
from typing import TypeVar

from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts.http.wire import Json
from pacekeeper.hosts.stores import Record

Result = TypeVar("Result")

KEY = "retry"


def follow(evaluator: Evaluator, change: Callable[[Record], Result], record: Record) -> Result:
    """Make one of the turn's changes, and note that the person has done nothing else."""
    person = record.open_person(evaluator)
    if person and record.data.get(KEY, {}).get("events") != person.snapshot["events"]:
        record.data.pop(KEY, None)
    result = change(record)
    if record.person and KEY in record.data:
        record.data[KEY]["events"] = record.person.snapshot["events"]
    return result


def begin_turn(record: Record, evaluator: Evaluator, request: str, *, may_repeat: bool) -> None:
    """Call this, or `begin_step`, before the record's session is opened."""
    if record.person:
        kept = record.data.get(KEY, {}).get("turn") if may_repeat else None
        record.data[KEY] = {"turn": _start(record, evaluator, request, kept)}


def begin_step(record: Record, evaluator: Evaluator, request: str) -> None:
    if record.person:
        kept = record.data.setdefault(KEY, {})
        kept["step"] = _start(record, evaluator, request, kept.get("step"))


def _start(record: Record, evaluator: Evaluator, request: str, kept: Json | None) -> Json:
    if kept and kept["request"] == request:
        record.person = evaluator.person(kept["before"])
    return {"request": request, "before": record.person and record.person.snapshot}
