"""What is stored under one key: {"format": 1, "session": a session's state, "data": the host's}.

A record that was saved for a person has "people" too, with their names, by which it is erased.
A person's state is stored as it is, under a key of its own.
"""

import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

from pacekeeper.decide import state as states
from pacekeeper.errors import InputError
from pacekeeper.evaluator import Evaluator
from pacekeeper.model.state import PersonState, State
from pacekeeper.person import Params, Person
from pacekeeper.session import Session, Transaction

FORMAT = 1
AFTER_PROMPT = ("reply", "revise", "tool")  # The events that go on with a turn.
_STRING = re.compile(rb'"(?:[^"\\]|\\.)*+"')
_PEOPLE = re.compile(rb'\{"format":\d+,"people":\[((?:%b,?)*+)' % _STRING.pattern)
_write_json = json.JSONEncoder(separators=(",", ":")).encode

Result = TypeVar("Result")


class StoreError(OSError):
    """A store cannot be read or written. The message names the store and the cause."""


class Record:
    """One conversation. `data` is the host's own JSON object, to change as it likes."""

    def __init__(self, state: object = None, data: dict[str, Any] | None = None) -> None:
        self.data = {} if data is None else data
        self.restore(state)
        self.evaluator: Evaluator | None = None  # Once `session()` has been called.
        self.people: list[str] = []
        self.is_late = False  # The change belongs to a turn that was erased, and is not saved.
        # The store sets these three. The person is read only if the policy keeps their clock.
        self.was_erased: Callable[[], bool] = bool
        self.read_person: Callable[[], PersonState | None] | None = None
        self.params: Params = None
        self.person: Person | None = None  # Once `session()` has needed one.

    @property
    def state(self) -> State | None:
        """The session's state as it would be saved now, or None. It is not a copy."""
        return self._session.snapshot if self._session else self._state

    @property
    def is_prompted(self) -> bool:
        return bool(self.state and self.state["prompted"])

    def continue_turn(self) -> None:
        """Say that the change to come follows a prompt. If that was erased, it is not saved."""
        self.is_late = not self.is_prompted and self.was_erased()

    def restore(self, state: object) -> None:
        """Put a saved state in the session's place. `data` stays."""
        self._state = None if state is None else states.restore(state)
        self._session: Session | None = None

    def session(self, evaluator: Evaluator) -> Session:
        """Open the conversation's session. Within `Store.update`, its events are saved."""
        if self._session is None:
            person = self.open_person(evaluator)
            self._session, self.evaluator = evaluator.resume(self._state, self.params), evaluator
            if person:
                self._session.join(person)
        return self._session

    def open_person(self, evaluator: Evaluator) -> Person | None:
        """Open the conversation's person, if it names one and the policy keeps their clock."""
        if self.person is None and self.read_person and evaluator.clock == "person":
            self.person = Person(evaluator.session, self.read_person())
        return self.person

    def saved_by(self, update: "Transaction[Record]") -> None:
        """Make a stream that is still open close in an update of its own, now that this is over."""
        if self._session and self.evaluator:
            self._session.save_streams_with(as_transaction(self.evaluator, update))

    def restart(self) -> None:
        """Drop the session, so that `session()` gives a new one. `data` stays."""
        self.restore(None)

    def discard(self) -> None:
        """Take back the session's events since the record was read."""
        self._session = self.person = None


def as_transaction(evaluator: Evaluator, update: Transaction[Record]) -> Transaction[Session]:
    """Give a way to go on with the stored session's turn, each time as one `update`."""

    def apply(change: Callable[[Session], Result]) -> Result:
        def go_on(record: Record) -> Result:
            record.continue_turn()
            return change(record.session(evaluator))

        return update(go_on)

    return apply


def encode(stored: Record | PersonState) -> bytes:
    if not isinstance(stored, Record):
        return _write_json(stored).encode()
    people = {"people": stored.people} if stored.people else {}
    try:
        whole = {"format": FORMAT, **people, "session": stored.state, "data": stored.data}
        return _write_json(whole).encode()
    except (TypeError, ValueError) as error:
        raise InputError(f"a record's data must be JSON: {error}") from None


def belongs_to(content: bytes, person: str) -> bool:
    """Say whether a record was saved for a person. Only its opening has to be whole."""
    people = _PEOPLE.match(content)
    return bool(people and json.dumps(person).encode() in _STRING.findall(people[1]))
