"""One call from an agent, and the answer that is being put together for it.

A conversation's record keeps, beside its session and what `context` and `revising` describe:

- `task`, `ended`: when the turn began and ended; `tip`: what the status line shows for it;
- `shown_turn`: the host's id of the last turn that showed a message;
- `last_message`, `opening`: that message's digest, and the first line shown for it;
- `automatic`: the host itself has prompted since the user last did;
- `scheduled`: the marks of the prompts that a schedule is going to send;
- `alert`: a line to ring with, at the first call that can;
- `receipts`: what the latest calls answered, in case one is tried again.

The store also has one record for the commands. It says which conversation had the last prompt, with
what policy, and holds an intent for the next prompt in each project.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from pacekeeper.errors import InputError
from pacekeeper.hosts import switch
from pacekeeper.hosts.agents import journal, pages, parent, wire
from pacekeeper.hosts.agents.dialect import Answer, Dialect, Fields
from pacekeeper.hosts.agents.held import digest
from pacekeeper.hosts.agents.setup import Setup
from pacekeeper.hosts.agents.spool import Spool
from pacekeeper.hosts.stores import LOCAL_PERSON, Record, StoreError, migrations
from pacekeeper.hosts.writer import FAILURE
from pacekeeper.outcome import Outcome
from pacekeeper.session import Session
from pacekeeper.turn.drivers import OneText
from pacekeeper.turn.effects import Effect
from pacekeeper.turn.machine import Turn, TurnState

Field = TypeVar("Field", str, int, bool)
Result = TypeVar("Result")

# Every agent shares it. Stores already hold it under this key.
ACTIVE_CONVERSATION_KEY = "claude-code"
CHANNEL = "terminal"
# The status line wraps a tip, and an agent does not say when its user last did anything.
TIP_INPUTS: dict[str, Any] = {"style": "line", "width": 400, "idle_since_prompt": True}
_RINGING_STEPS = ("prompt", "message", "tool", "stop")  # An agent passes on their alerts.
# The steps and a script's events that go on with a turn.
_AFTER_PROMPT = ("lines", "message", "revision", "tool", "stop", "fail")
_RETRY_SECONDS = 60  # No call is tried again later than this,
_MOST_RECEIPTS = 16  # nor after so many other changes to its conversation.


def make_key(agent: str, session_id: str) -> str:
    return f"{agent}:{session_id}"


def open_intents(active: Record) -> dict[str, str]:
    """Give the intents that wait for a prompt, by their project's digest, or "" for any."""
    migrations.move_intent(active)
    intents: dict[str, str] = active.data.setdefault("intents", {})
    return intents


def find_intent(active: Record, project: str) -> tuple[str, str | None]:
    """Give the key and the text of the intent that a project's next prompt would take up."""
    intents, own = open_intents(active), digest(project)
    key = own if own in intents else ""
    return key, intents.get(key)


class Wanted(OneText):
    """The effects of one step of the turn, by kind. No step gives both text and a notice."""

    def __init__(self, effects: list[Effect], warn: Callable[[Exception], object]) -> None:
        super().__init__(warn)
        self.shown = self.take(effects)


class Call:
    def __init__(self, dialect: Dialect, given: Fields, setup: Setup) -> None:
        self.dialect, self.setup, self.environ = dialect, setup, setup.options.environ
        self.given = wire.read(dialect, given)
        self.event = self.field("hook_event_name", str, "")
        self.step = dialect.events.get(self.event)
        self.session_id = self.field("session_id", str)
        self.key = make_key(dialect.agent, self.session_id)
        self.is_scripted = dialect.only_guards or parent.is_scripted(dialect, self.environ)
        self.spool = Spool(dialect.agent, self.session_id, setup.call_id, setup.afterwards)
        self.answer = Answer()
        self.outcomes: list[Outcome] = []  # Of the events that `update` is to log.
        self.seen = Record()  # The conversation, as far as this call has been able to read it.

    def field(self, name: str, kind: type[Field], default: Field | None = None) -> Field:
        value = self.given.get(name)
        value = default if value is None else value
        if not isinstance(value, kind):
            wanted = {str: "text", int: "a whole number", bool: "true or false"}[kind]
            name = self.dialect.fields.get(name, name)
            raise InputError(f"the hook's input needs '{name}', as {wanted}")
        return value

    def open_turn(self, record: Record, saved: TurnState | None = None) -> Turn:
        """Give the conversation's turn, as far as it has come. It may ask for one revision."""
        can, data = self.dialect.abilities, record.data
        can = replace(can, revises=can.revises and not data.get("closed"))
        inputs = {"channel": CHANNEL, **switch.read_inputs()}
        for name, values in self.dialect.shows_answers.items():
            if name in self.environ and self.environ[name] not in values:
                inputs |= self.dialect.whole_inputs
        return Turn(record.session(self.setup.evaluator), can, inputs, saved)

    def continues_turn(self, record: Record) -> bool:
        """Say whether the user has had an earlier message since their prompt."""
        is_same_turn = record.data.get("shown_turn") == self.field("turn_id", str, "")
        return is_same_turn or "automatic" in record.data

    def sort_effects(self, effects: list[Effect]) -> Wanted:
        return Wanted(effects, self.setup.note_problem)

    def send(self, record: Record, event: str, text: str = "", **inputs: Any) -> Outcome:
        """Send an event that is no step of the turn."""
        self.outcomes.append(record.session(self.setup.evaluator).event(event, text, **inputs))
        return self.outcomes[-1]

    def read(self) -> Record:
        return self._see(self.setup.store.read(self.key, person=LOCAL_PERSON))

    def detach(self) -> Session:
        """Make a copy of the session as it was last seen, or a new one. It needs no store."""
        try:
            return self.seen.session(self.setup.evaluator).detach()
        except StoreError:
            return self.setup.evaluator.session(self.seen.state)

    def update(self, change: Callable[[Record], Result]) -> Result:
        """Change the conversation and the answer, both or neither, and log the `outcomes`.

        The answer and the result, which is JSON data, are saved with the change. So a call that is
        tried again gets the same ones, and counts once.
        """
        setup, before = self.setup, self.answer

        def change_once(record: Record) -> Any:
            self.answer, self.outcomes = replace(before, notices=[*before.notices]), []
            receipts, now = self._see(record).data.get("receipts", {}), time.time()
            if receipt := receipts.get(setup.call_id):
                self.answer = Answer(**receipt["answer"])
                return receipt["result"]
            result = change(record)
            self.note_alert(record)
            self._note_writer(record)
            if self.step in _RINGING_STEPS and (alert := record.data.pop("alert", "")):
                notifies = self.environ.get("TERM_PROGRAM") in setup.table["notice_terminals"]
                self.answer.alert = alert
                self.answer.alert_sequence = f"\x1b]9;{alert}\a" if notifies else "\a"
            receipts[setup.call_id] = {"at": now, "result": result, "answer": vars(self.answer)}
            fresh = [item for item in receipts.items() if now - item[1]["at"] < _RETRY_SECONDS]
            record.data["receipts"] = dict(fresh[-_MOST_RECEIPTS:])
            return result

        try:
            result: Result = setup.store.update(self.key, change_once, person=LOCAL_PERSON)
        except Exception:
            self.answer = before
            raise
        setup.log(self.session_id, self.outcomes)
        journal.note(setup.store, setup.table, self.outcomes)
        return result

    def note_alert(self, record: Record) -> None:
        """Keep a request to notify for the first call that can ring."""
        if any("notify" in outcome.requests for outcome in self.outcomes):
            line = "".join(filter(str.isprintable, self.setup.read_clock(record)))
            record.data["alert"] = f"Pacekeeper: {line}"

    def fit_to_cap(self, text: str) -> str:
        """Give the text, or its opening and the name of a file that holds all of it."""
        if pages.fits(text, self.dialect.cap):
            return text
        try:
            pointer = f"\n\n{self.setup.table['file_line']} {self.spool.keep(text)}"
        except OSError:
            return text  # Claude Code then makes such a file itself.
        return pages.split(text, self.dialect.cap - 2 * len(pointer))[0] + pointer

    def show_unshown(self, unshown: str) -> None:
        if unshown:
            self.answer.notices.append(f"{self.setup.table['unshown_line']}\n\n{unshown}")

    def _see(self, record: Record) -> Record:
        if (self.step or self.event) in _AFTER_PROMPT:
            record.continue_turn()
        if record.is_late:  # As with a store that is down, nothing is hidden and the guards hold.
            raise StoreError("this turn was erased, so the rest of it is not shaped or saved")
        self.seen = Record(record.state)
        self.seen.read_person = record.read_person
        return record

    def _note_writer(self, record: Record) -> None:
        """Tell the user once that their writer fails, until it has answered again."""
        steps = (step for outcome in self.outcomes for step in outcome.steps)
        for note in (step["writer"] for step in steps if "writer" in step):
            why = note.partition("Error: ")[2]  # An answer that was turned down is no failure.
            if why and not record.data.get("writer_fails"):
                self.spool.note([FAILURE % why])
            record.data["writer_fails"] = bool(why)
