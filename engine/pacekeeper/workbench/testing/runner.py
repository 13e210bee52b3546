"""Running one policy test. It stops at the first step that fails, since later ones build on it."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from pacekeeper.errors import Diagnostic, InputError
from pacekeeper.workbench import files
from pacekeeper.workbench.replay import Replayer, replay
from pacekeeper.workbench.script import Script
from pacekeeper.workbench.testing.expectations import Miss, find_misses
from pacekeeper.workbench.testing.suite import Case, Sweep
from pacekeeper.workbench.wording import count

_SHOWN_TURNS = 5


class Failure(NamedTuple):
    line: int
    expected: str
    got: str


class Result(NamedTuple):
    case: Case
    failures: list[Failure]
    seconds: float
    warnings: list[Diagnostic]  # Of its transcripts.


def run(case: Case) -> Result:
    began, warnings = time.perf_counter(), list[Diagnostic]()
    misses = _replay(case, case.sweep, warnings) if case.sweep else _take_steps(case)
    failures = [Failure(case.source.line((*case.path, *at)), *told) for at, *told in misses]
    return Result(case, failures, time.perf_counter() - began, warnings)


def _take_steps(case: Case) -> list[Miss]:
    script = Script(case.evaluator, case.start)
    for index, (step, expected) in enumerate(case.steps):
        try:
            turn = script.play(step)
        except InputError as error:
            key = "minutes" if step.revised is None else "revised"
            return [(("steps", index, key), "a step that can be taken", str(error))]
        if misses := list(find_misses(("steps", index, "expect"), expected, turn)):
            return misses
    return []


def _replay(case: Case, sweep: Sweep, warnings: list[Diagnostic]) -> Iterator[Miss]:
    """Check the transcripts. A file that cannot be read, or no turn to check, is a failure."""
    faults: list[Diagnostic] = []

    def report(fault: Diagnostic) -> None:
        is_fatal = fault.severity == "error" or fault.code in ("bad-inputs", "limit")
        (faults if is_fatal else warnings).append(fault)

    turns = sweep.archive.read_all(report)
    total = met = missed = 0
    for replayed in replay(Replayer(case.evaluator, {}), turns, report):
        turn, total = replayed.turn, total + 1
        if any(find_misses((), sweep.when, replayed)):
            continue
        misses = list(find_misses(("expect",), sweep.expected, replayed))
        met, missed = met + 1, missed + bool(misses)
        for place, wanted, got in misses if missed <= _SHOWN_TURNS else ():
            where = f"{files.short(turn.conversation.file)}:{turn.line}"
            yield place, f"{wanted}, in turn {turn.number} at {where}", got
    if missed > _SHOWN_TURNS:
        yield ("expect",), f"this of {count(met, 'turn')}", f"{missed:,} that fail it"
    for fault in faults:
        yield ("transcripts",), "transcripts that can be replayed whole", str(fault)
    if not (met or faults):
        yield ("when",), "a turn that meets 'when'", f"none among {count(total, 'turn')}"
