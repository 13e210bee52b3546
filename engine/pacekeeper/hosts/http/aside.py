"""A step of the turn, which for a huge reply is taken in a process of its own.

Shaping megabytes takes seconds, and in a thread it would hold the interpreter's lock against every
other request. Such replies are rare, so each gets a new process, and nothing is left running.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import NamedTuple, cast

from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts.http.reporter import Report
from pacekeeper.outcome import Outcome
from pacekeeper.session import Session
from pacekeeper.turn.effects import Effect
from pacekeeper.turn.machine import Turn, TurnState

HEAVY_CHARS = 100_000
_NICENESS = 10
_at_once = threading.Semaphore(os.cpu_count() or 1)


class Shaped(NamedTuple):
    effects: list[Effect]
    state: TurnState
    report: Report | None = None  # Of a reply that is final,
    redacted: str = ""  # and its draft as it may be kept.


class Step(NamedTuple):
    """Ends a message or takes its revision. Its functions have to pickle."""

    open_turn: Callable[[Session], Turn]
    advance: Callable[[Turn], list[Effect]]
    make_report: Callable[[Outcome], Report]

    def take(self, session: Session) -> Shaped:
        effects = self.advance(turn := self.open_turn(session))
        if turn.phase == "revising" or not turn.outcomes:
            return Shaped(effects, turn.state)
        outcome = turn.outcomes[-1]
        return Shaped(effects, turn.state, self.make_report(outcome), outcome.redacted(turn.draft))


def apply(step: Step, session: Session, evaluator: Evaluator) -> Shaped:
    """Do as `step.take(session)` does, in another process."""
    with _at_once:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((step, evaluator, session.state)),
            capture_output=True,
            check=True,
            process_group=0,  # So that it finishes its work when Ctrl-C stops the server.
        )
    shaped, state = pickle.loads(done.stdout)
    session.catch_up(state)
    return cast(Shaped, shaped)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(_NICENESS)
    step, evaluator, state = pickle.load(sys.stdin.buffer)
    session = evaluator.session(state)
    pickle.dump((step.take(session), session.snapshot), sys.stdout.buffer)
