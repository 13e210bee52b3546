"""Running policies over recorded turns.

- Each conversation gets a new session, and the wall clock is never read, so a replay is exact.
- Under `clock: person`, a person's conversations that have times share a clock. A log that names
  nobody is one person's.
- A turn that the engine refuses keeps its draft, and the replay goes on.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC
from typing import TypeVar

from pacekeeper.errors import Diagnostic, InputError, LimitError
from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts.agents import journal
from pacekeeper.outcome import Outcome
from pacekeeper.person import Params, Person
from pacekeeper.session import Session
from pacekeeper.transcripts import Report, Turn
from pacekeeper.transcripts.fields import fold
from pacekeeper.workbench import schedule
from pacekeeper.workbench.recorded import Inputs, RecordedTurn, read_input
from pacekeeper.workbench.schedule import Timed

T = TypeVar("T")


class Replayed(RecordedTurn):
    """A turn of a transcript, and how it would have gone."""

    def __init__(self, session: Session, timed: Timed) -> None:
        super().__init__(session)
        self.timed, self.turn = timed, timed.turn
        self.pages: list[journal.Page] = []  # With the last turn, of a clock that is not shared.

    @property
    def main_outcomes(self) -> list[Outcome]:
        """Those of the prompt and the reply, and of each tool call that fired other rules."""
        calls: dict[tuple[str, ...], Outcome] = {}
        for outcome in (outcome for outcome in self.tools if outcome.fired):
            calls.setdefault(tuple(outcome.fired), outcome)
        return [*filter(None, [self.before, *calls.values(), self.after])]

    def as_dict(self) -> dict[str, object]:
        """Give one line of `replay --json`."""
        return {**export_turn(self.turn), "text": self.text, "fired": self.fired, **self.handling}


def export_turn(turn: Turn) -> dict[str, object]:
    """Give the JSON fields of a turn as it was recorded."""
    at = turn.at.astimezone(UTC).isoformat(timespec="milliseconds") if turn.at else None
    row: dict[str, object] = {
        "conversation": turn.conversation.id,
        "turn": turn.number,
        "at": at and at.replace("+00:00", "Z"),
        "prompt": turn.prompt,
        "original": turn.reply,
    }
    return row | ({"person": turn.person} if turn.person else {})


class Replayer:
    """One policy's people, and the conversations and turns that are under way."""

    def __init__(
        self, evaluator: Evaluator, inputs: Inputs, pace: float | None = None, params: Params = None
    ) -> None:
        """Take what transcripts cannot say: inputs, a turn's seconds, and other params."""
        evaluator.inputs.accept(inputs)  # A bad one is refused before the first turn.
        self.evaluator, self.pace, self._params = evaluator, pace, params
        self.inputs = {name: value for name, value in inputs.items() if value is not None}
        self.shares_clock = evaluator.clock == "person"
        # By whoever has the clock: a person, or a conversation while it is under way.
        self.journals: defaultdict[str | int, dict[int, journal.Page]] = defaultdict(dict)
        self.table = journal.shipped_table()
        names = (key.partition(".")[2] for key in evaluator.inputs.declared)
        self._names = {fold(name): name for name in (*evaluator.policy["idle_inputs"], *names)}
        self._refused: set[str] = set()
        self._people: dict[str, Person] = {}
        self._sessions: dict[int, Session] = {}
        self._turns: dict[int, Replayed] = {}

    def play(self, timed: Timed, step: int, report: Report) -> Replayed | None:
        """Send one event, and write it in the journal. Give the turn if that was its last."""
        key = timed.conversation
        if key not in self._sessions:
            self._sessions[key] = self._open_session(timed)
        if not step:
            self._turns[key] = Replayed(self._sessions[key], timed)
        replayed = self._turns[key]
        known = len(replayed.outcomes)
        self._send(replayed, step, report)
        pages = self.journals[timed.turn.person if self.shares_clock else key]
        for outcome in replayed.outcomes[known:]:
            journal.add(pages, self.table, outcome)
        if step < len(timed.times) - 1:
            return None
        if timed.is_last:
            del self._sessions[key]
            replayed.pages = list(self.journals.pop(key, {}).values())
        return self._turns.pop(key)

    def _open_session(self, timed: Timed) -> Session:
        if not (self.shares_clock and timed.times[0]):
            return self.evaluator.session(params=self._params)
        if timed.turn.person not in self._people:
            self._people[timed.turn.person] = self.evaluator.person()
        return self._people[timed.turn.person].session(params=self._params)

    def _send(self, replayed: Replayed, step: int, report: Report) -> None:
        turn, at = replayed.turn, replayed.timed.times[step]
        inputs = self._read_inputs(turn, turn.inputs, report) | self.inputs | {"untimed": not at}
        if zone := getattr(at and at.tzinfo, "key", None):
            inputs["timezone"] = zone
        if not step:
            known = {"session_length": replayed.timed.length, "unattended": turn.unattended or None}
            known["used_tools"] = turn.used_tools or None
            replayed.prompt(turn.prompt, at, known | inputs)
        elif step <= len(turn.tools):
            call = turn.tools[step - 1]
            replayed.tool(call.name, call.arguments, at, inputs)
        elif turn.reply is not None:
            own = self._read_inputs(turn, turn.reply_inputs, report)  # The prompt's still hold.
            try:
                replayed.reply(turn.reply, at, {k: own[k] for k in own if k not in self.inputs})
            except LimitError as error:
                message = f"the reply of turn {turn.number} is left as it was: {error}"
                report(_warn(turn, "limit", message))

    def _read_inputs(self, turn: Turn, logged: Inputs, report: Report) -> dict[str, object]:
        """Give the logged inputs that the policy takes. Each of the others is reported once."""
        taken = {}
        for written, value in logged.items():
            name = self._names.get(fold(written), written)
            try:
                taken[name] = read_input(self.evaluator, name, value)
            except InputError as error:
                if name not in self._refused:
                    self._refused.add(name)
                    problem, _, hint = str(error).partition(". ")
                    report(_warn(turn, "bad-inputs", f"{problem}, so it is left out", hint))
        return taken


def _warn(turn: Turn, code: str, message: str, hint: str = "") -> Diagnostic:
    file = turn.conversation.file
    return Diagnostic(code, message, file, turn.line, hint=hint, severity="warning")


def replay(replayer: Replayer, turns: Iterable[Turn], report: Report) -> Iterator[Replayed]:
    """Give each turn as it ends."""
    return (turn for _, turn in replay_all([replayer], lambda turn: turn, turns, report))


def replay_all(
    sides: Sequence[Replayer], tell: Callable[..., T], turns: Iterable[Turn], report: Report
) -> Iterator[tuple[int, T]]:
    """As each turn ends, give its place among `turns`, and `tell` of its replay on each side."""
    is_shared = any(side.shares_clock for side in sides)
    order = schedule.order_by_time if is_shared else schedule.order_by_file
    *others, last = sides
    for timed, step in order(schedule.add_times(turns, last.pace)):
        # The same turn would give the same warning on every side.
        played = [side.play(timed, step, lambda _: None) for side in others]
        if ended := last.play(timed, step, report):
            yield timed.position, tell(*played, ended)
