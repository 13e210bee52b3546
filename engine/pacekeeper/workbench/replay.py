"""Running policies over recorded turns.

- Each conversation gets a new session, and the wall clock is never read, so a replay is exact.
- Under `clock: person`, a person's conversations that have times share a clock. A log that names
  nobody is one person's.
- A turn that the engine refuses keeps its draft, and the replay goes on.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC
from functools import cached_property
from typing import NotRequired, TypedDict, TypeVar

from pacekeeper.errors import Diagnostic, InputError, LimitError
from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts.agents import journal
from pacekeeper.outcome import Outcome
from pacekeeper.person import Params, Person
from pacekeeper.session import Session
from pacekeeper.transcripts import Report, ToolCall, Turn
from pacekeeper.transcripts.fields import fold
from pacekeeper.workbench import schedule
from pacekeeper.workbench.recorded import Inputs, RecordedTurn, read_input
from pacekeeper.workbench.schedule import Moment, Timed

T = TypeVar("T")


class TurnRow(TypedDict):
    """The JSON fields of a turn as it was recorded."""

    conversation: str
    turn: int
    at: str | None
    prompt: str
    original: str | None
    person: NotRequired[str]


class CallRow(TypedDict):
    tool: str
    input: dict[str, object] | str


class Handling(TypedDict):
    """What a host would have done besides showing the text. A key is there only if it applies."""

    skipped_model: NotRequired[bool]
    rewritten_prompt: NotRequired[str]
    denied_tools: NotRequired[list[CallRow]]
    tool_notices: NotRequired[list[str]]
    revision_asked: NotRequired[bool]


class ReplayRow(TurnRow, Handling):
    text: str | None
    fired: list[str]


@dataclass(frozen=True)
class Replayed:
    """A recorded turn, and how it would have gone."""

    timed: Timed
    live: RecordedTurn
    pages: list[journal.Page]  # With the last turn of a conversation that has its own clock.

    @property
    def turn(self) -> Turn:
        return self.timed.turn

    @property
    def paced(self) -> bool:
        return self.timed.length is not None

    @property
    def after(self) -> Outcome | None:
        return self.live.after

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """Those of the prompt and the reply, and of each tool call that fired other rules."""
        before, *later = self.live.outcomes
        calls: dict[tuple[str, ...], Outcome] = {}
        for outcome in later:
            if outcome.fired and outcome is not self.after:
                calls.setdefault(tuple(outcome.fired), outcome)
        return [before, *calls.values(), *filter(None, [self.after])]

    @property
    def text(self) -> str | None:
        return self.live.shown(self.after.text if self.after else self.turn.reply)

    @property
    def fired(self) -> list[str]:
        return list(dict.fromkeys(rule for outcome in self.outcomes for rule in outcome.fired))

    @property
    def instructions(self) -> list[str]:
        told = (line for outcome in self.live.outcomes for line in outcome.instructions)
        return [] if self.live.skipped else list(dict.fromkeys(told))

    @property
    def handling(self) -> Handling:
        live, found = self.live, Handling()
        if live.skipped:
            return Handling(skipped_model=True)
        if (prompt := live.outcomes[0].prompt) != self.turn.prompt:
            found["rewritten_prompt"] = prompt
        calls = zip(self.turn.tools, live.tools, strict=True)
        if denied := [_call_row(call) for call, outcome in calls if outcome.denies_tool]:
            found["denied_tools"] = denied
        if notices := [outcome.text for outcome in live.tools if outcome.text]:
            found["tool_notices"] = notices
        if live.revision:
            found["revision_asked"] = True
        return found

    def as_dict(self) -> ReplayRow:
        """One line of `replay --json`."""
        return {**turn_row(self.turn), "text": self.text, "fired": self.fired, **self.handling}


def turn_row(turn: Turn) -> TurnRow:
    at = turn.at.astimezone(UTC).isoformat(timespec="milliseconds") if turn.at else None
    row: TurnRow = {
        "conversation": turn.conversation.id,
        "turn": turn.number,
        "at": at and at.replace("+00:00", "Z"),
        "prompt": turn.prompt,
        "original": turn.reply,
    }
    if turn.person:
        row["person"] = turn.person
    return row


def _call_row(call: ToolCall) -> CallRow:
    return {"tool": call.name, "input": call.arguments}


@dataclass(frozen=True)
class Replayer:
    """A policy, and what transcripts cannot say: the intent, a turn's seconds and other inputs."""

    evaluator: Evaluator
    intent: str | None = None
    pace: float | None = None
    inputs: Inputs = field(default_factory=dict)
    params: Params = None  # In place of the policy's.
    # Under `clock: person`, a replay fills in each person's journal here.
    journals: dict[str, dict[int, journal.Page]] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        # An input that a pack refuses is refused before the first turn.
        self.evaluator.inputs.accept({"intent": self.intent, **self.inputs})

    def replay(self, turns: Iterable[Turn], report: Report) -> Iterator[Replayed]:
        """The turns of one conversation."""
        moments = schedule.in_file_order(turns, self.pace)
        return (replayed for _, (replayed,) in _play([self], moments, report))


def one_clock(replayers: Sequence[Replayer]) -> bool:
    """Whether a conversation can depend on others."""
    return any(replayer.evaluator.clock == "person" for replayer in replayers)


def replay_all(
    replayers: Sequence[Replayer], tell: Callable[..., T], turns: Iterable[Turn], report: Report
) -> Iterator[tuple[int, T]]:
    """As each turn ends: its place among `turns`, and `tell` of its replay under each policy."""
    order = schedule.in_time_order if one_clock(replayers) else schedule.in_file_order
    for position, sides in _play(replayers, order(turns, replayers[0].pace), report):
        yield position, tell(*sides)


def _play(
    replayers: Sequence[Replayer], moments: Iterable[Moment], report: Report
) -> Iterator[tuple[int, list[Replayed]]]:
    # The same turn would give the same warning on every side.
    sides = [_Side(replayer, lambda _: None) for replayer in replayers[:-1]]
    sides.append(_Side(replayers[-1], report))
    for timed, step in moments:
        if ended := [replayed for side in sides if (replayed := side.play(timed, step))]:
            yield timed.position, ended


class _Side:
    """One policy's people, and the conversations and turns that are under way."""

    def __init__(self, replayer: Replayer, report: Report) -> None:
        self._evaluator, self._report = replayer.evaluator, report
        given = {"intent": replayer.intent, **replayer.inputs}
        self._inputs = {name: value for name, value in given.items() if value is not None}
        self._params, self._journals = replayer.params, replayer.journals
        self._table, self._pages = journal.shipped_table(), dict[int, dict[int, journal.Page]]()
        names = (key.partition(".")[2] for key in self._evaluator.inputs.declared)
        self._names = {
            fold(name): name for name in (*self._evaluator.policy["idle_inputs"], *names)
        }
        self._refused: set[str] = set()
        self._people: dict[str, Person] = {}
        self._sessions: dict[int, Session] = {}
        self._turns: dict[int, RecordedTurn] = {}

    def play(self, timed: Timed, step: int) -> Replayed | None:
        """Send one event, and write it in the journal. Gives the turn if that was its last."""
        key, is_shared = timed.conversation, self._evaluator.clock == "person"
        known = len(self._turns[key].outcomes) if step else 0
        live = self._send(timed, step)
        if is_shared:
            pages = self._journals.setdefault(timed.turn.person, {})
        else:
            pages = self._pages.setdefault(key, {})
        for outcome in live.outcomes[known:]:
            journal.add(pages, self._table, outcome)
        if step < len(timed.times) - 1:
            return None
        return Replayed(timed, live, [*self._pages.pop(key, {}).values()] if timed.is_last else [])

    def _send(self, timed: Timed, step: int) -> RecordedTurn:
        turn, at, key = timed.turn, timed.times[step], timed.conversation
        inputs = self._read_inputs(turn, turn.inputs) | self._inputs | {"untimed": not at}
        if zone := getattr(at and at.tzinfo, "key", None):
            inputs |= {"timezone": zone} if self._evaluator.inputs.has("timezone") else {}
        if not step:
            if key not in self._sessions:
                self._sessions[key] = self._open_session(turn, timed=bool(at))
            known = {"session_length": timed.length, "unattended": turn.unattended or None}
            known["used_tools"] = turn.used_tools or None
            self._turns[key] = RecordedTurn(self._sessions[key])
            self._turns[key].prompt(turn.prompt, at, known | inputs)
            return self._turns[key]
        if step <= len(turn.tools):
            call = turn.tools[step - 1]
            self._turns[key].tool(call.name, call.arguments, at, inputs)
            return self._turns[key]
        live = self._turns.pop(key)
        if timed.is_last:
            del self._sessions[key]
        try:
            if turn.reply is not None:
                own = self._read_inputs(turn, turn.reply_inputs)  # The session keeps the prompt's.
                live.reply(turn.reply, at, {k: v for k, v in own.items() if k not in self._inputs})
        except LimitError as error:
            message = f"the reply of turn {turn.number} is left as it was: {error}"
            file = turn.conversation.file
            self._report(Diagnostic("limit", message, file, turn.line, severity="warning"))
        return live

    def _open_session(self, turn: Turn, *, timed: bool) -> Session:
        if not timed or self._evaluator.clock != "person":
            return self._evaluator.session(params=self._params)
        if turn.person not in self._people:
            self._people[turn.person] = self._evaluator.person()
        return self._people[turn.person].session(params=self._params)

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
                    place = turn.conversation.file, turn.line
                    message = f"{problem}, so it is left out"
                    self._report(
                        Diagnostic("bad-inputs", message, *place, hint=hint, severity="warning")
                    )
        return taken
