"""Running policies over recorded turns.

- Each conversation gets a new session, and the wall clock is never read, so a replay is exact.
- Under `clock: person`, a person's conversations that have times share a clock. A log that names
  nobody is one person's.
- A turn that the engine refuses keeps its draft, and the replay goes on.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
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
from pacekeeper.transcripts.layouts import APPS
from pacekeeper.workbench import packs, schedule
from pacekeeper.workbench.recorded import Inputs, RecordedTurn, read_input
from pacekeeper.workbench.schedule import Timed

T = TypeVar("T")
Journal = dict[int, journal.Page]  # By the day in UTC.


class Replayed(RecordedTurn):
    """A turn of a transcript, and how it would have gone."""

    def __init__(self, session: Session, timed: Timed) -> None:
        super().__init__(session)
        self.timed, self.turn = timed, timed.turn
        self.pages: list[journal.Page] = []  # With the last turn, of a clock that is not shared.

    @property
    def main_outcomes(self) -> list[Outcome]:
        """Those of the prompt and the reply, and of each step between that fired other rules."""
        calls: dict[tuple[str, ...], Outcome] = {}
        edited = [outcome for outcome in self.earlier if outcome.edits]
        for outcome in (outcome for outcome in edited + self.tools if outcome.fired):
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


@dataclass(frozen=True)
class Replayer:
    """A policy, and what transcripts cannot say. A worker's threads may share one."""

    evaluator: Evaluator
    inputs: Inputs  # For every turn.
    pace: float | None = None  # A turn's seconds, where there are no times.
    params: Params = None  # In place of the policy's.
    # Under `clock: person`, a replay fills in each person's journal here.
    journals: dict[str, Journal] = field(default_factory=lambda: defaultdict(dict), init=False)

    def __post_init__(self) -> None:
        self.evaluator.inputs.accept(self.inputs)  # A bad one is refused before the first turn.

    @property
    def shares_clock(self) -> bool:
        return self.evaluator.clock == "person"


class _Side:
    """One policy's people, and the conversations and turns that are under way."""

    def __init__(self, replayer: Replayer, report: Report) -> None:
        self._replayer, self._evaluator, self._report = replayer, replayer.evaluator, report
        names = (key.partition(".")[2] for key in self._evaluator.inputs.declared)
        self._names = {fold(n): n for n in (*self._evaluator.policy["idle_inputs"], *names)}
        self._table, self._journals = journal.shipped_table(), defaultdict[int, Journal](dict)
        self._refused: set[str] = set()
        own = (pack for pack in self._evaluator.policy["packs"] if not packs.is_shipped(pack))
        self._needs_time = [pack["name"] for pack in own if packs.reads_time_of_day(pack)]
        self._people: dict[str, Person] = {}
        self._sessions: dict[int, Session] = {}
        self._turns: dict[int, Replayed] = {}

    def play(self, timed: Timed, step: int) -> Replayed | None:
        """Send one event, and write it in the journal. Give the turn if that was its last."""
        key = timed.conversation
        if key not in self._sessions:
            self._sessions[key] = self._open_session(timed)
        if not step:
            self._turns[key] = Replayed(self._sessions[key], timed)
        replayed = self._turns[key]
        known = len(replayed.outcomes)
        self._send(replayed, step)
        is_shared = self._replayer.shares_clock
        pages = self._replayer.journals[timed.turn.person] if is_shared else self._journals[key]
        for outcome in replayed.outcomes[known:]:
            journal.add(pages, self._table, outcome)
        if step < len(timed.times) - 1:
            return None
        if timed.is_last:
            del self._sessions[key]
            replayed.pages = list(self._journals.pop(key, {}).values())
        return self._turns.pop(key)

    def _open_session(self, timed: Timed) -> Session:
        params = self._replayer.params
        if not (self._replayer.shares_clock and timed.times[0]):
            return self._evaluator.session(params=params)
        if timed.turn.person not in self._people:
            self._people[timed.turn.person] = self._evaluator.person()
        return self._people[timed.turn.person].session(params=params)

    def _send(self, replayed: Replayed, step: int) -> None:
        turn, at, given = replayed.turn, replayed.timed.times[step], self._replayer.inputs
        inputs = {**self._read_inputs(turn, turn.inputs), **given, "untimed": not at}
        if zone := getattr(at and at.tzinfo, "key", None):
            inputs["timezone"] = zone
        if not at:
            self._warn_of_no_time(turn)
        if not step:
            known = {"session_length": replayed.timed.length, "unattended": turn.unattended or None}
            # Only a coding agent says so before the first call.
            if not turn.tools or turn.conversation.format in APPS["coding_agents"]:
                known["used_tools"] = turn.used_tools or None
            replayed.prompt(turn.prompt, at, known | inputs)
        elif step <= len(turn.tools):
            call = turn.tools[step - 1]
            if call.said:
                self._show(turn, lambda: replayed.remark(call.said, at, inputs))
            self._show(turn, lambda: replayed.tool(call.name, call.arguments, at, inputs), "a call")
        elif (draft := turn.reply) is not None:
            own = self._read_inputs(turn, turn.reply_inputs)  # The prompt's still hold.
            own = {name: own[name] for name in own if name not in given}
            self._show(turn, lambda: replayed.reply(draft, at, own))

    def _warn_of_no_time(self, turn: Turn) -> None:
        """Name each of the author's packs that asks for the time, once."""
        hint = "Its rules may act otherwise live. Add timestamps."
        while self._needs_time:
            pack = self._needs_time.pop()
            problem = f"'{pack}' asks for the date or time, and this turn has none"
            self._warn(turn, "no-time", problem, hint)

    def _show(self, turn: Turn, send: Callable[[], None], what: str = "the reply") -> None:
        try:
            send()
        except LimitError as error:
            self._warn(turn, "limit", f"{what} of turn {turn.number} is left as it was: {error}")

    def _read_inputs(self, turn: Turn, logged: Inputs) -> dict[str, object]:
        """Give the logged inputs that the policy takes. Each of the others is reported once."""
        taken = {}
        for written, value in logged.items():
            name = self._names.get(fold(written), written)
            try:
                taken[name] = read_input(self._evaluator, name, value)
            except InputError as error:
                if name not in self._refused:
                    self._refused.add(name)
                    problem, _, hint = str(error).partition(". ")
                    self._warn(turn, "bad-inputs", f"{problem}, so it is left out", hint)
        return taken

    def _warn(self, turn: Turn, code: str, message: str, hint: str = "") -> None:
        file = turn.conversation.file
        self._report(Diagnostic(code, message, file, turn.line, hint=hint, severity="warning"))


def replay(replayer: Replayer, turns: Iterable[Turn], report: Report) -> Iterator[Replayed]:
    """Give each turn as it ends."""
    return (turn for _, turn in replay_all([replayer], lambda turn: turn, turns, report))


def replay_all(
    sides: Sequence[Replayer], tell: Callable[..., T], turns: Iterable[Turn], report: Report
) -> Iterator[tuple[int, T]]:
    """As each turn ends, give its place among `turns`, and `tell` of its replay on each side."""
    is_shared = any(side.shares_clock for side in sides)
    order = schedule.order_by_time if is_shared else schedule.order_by_file
    # The same turn would give the same warning on every side.
    playing = [*(_Side(side, lambda _: None) for side in sides[:-1]), _Side(sides[-1], report)]
    for timed, step in order(schedule.add_times(turns, sides[0].pace)):
        if ended := [turn for side in playing if (turn := side.play(timed, step))]:
            yield timed.position, tell(*ended)
