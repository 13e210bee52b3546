"""One conversation: it turns the host's calls into events, and holds the state between them."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from threading import RLock
from typing import Any, Protocol, TypeVar

from pacekeeper.actions.executor import Executor
from pacekeeper.decide import state as states
from pacekeeper.decide.declarations import ON_BREAK
from pacekeeper.decide.event import At, Event, find_intent, read_event
from pacekeeper.decide.ledger import Ledger, sharing, timekeeping
from pacekeeper.errors import InputError, suggest
from pacekeeper.model.state import PersonState, State
from pacekeeper.outcome import Outcome
from pacekeeper.turn import evaluation, guards
from pacekeeper.turn.drivers import BaseSession
from pacekeeper.turn.overlap import Progress
from pacekeeper.turn.stream import Stream

__all__ = ["At", "Session", "SharedPersonState", "Transaction"]

Result = TypeVar("Result")
Stored_co = TypeVar("Stored_co", covariant=True)


class Transaction(Protocol[Stored_co]):
    """Makes a change to a session or a record as its store has it now, and saves it."""

    def __call__(self, change: Callable[[Stored_co], Result], /) -> Result: ...


@dataclass(eq=False, repr=False)
class SharedPersonState:
    """What a person's sessions hold in common. An event holds the lock while it changes it."""

    snapshot: PersonState  # The state itself, which a host may only read.
    lock: AbstractContextManager[object] = field(default_factory=RLock)


class Session(BaseSession):
    """Made by `Evaluator.session()` or `Person.session()`, for one thread or task at a time.

    Every event takes `at` (a datetime or ISO 8601 text; the default is now) and the packs' inputs
    as keywords. An event that raises leaves the state as it was.
    """

    def __init__(self, executor: Executor, state: State) -> None:
        self._executor = executor
        self._decider = executor.decider
        self._own = state
        self._person: SharedPersonState | None = None
        self._joined: PersonState | None = None  # The person's state as `_own` holds it.
        self._lock: AbstractContextManager[object] = nullcontext()
        self._transaction: Transaction[Session] | None = None

    @property
    def state(self) -> dict[str, Any]:
        """JSON data from which `Evaluator.session()` continues this session."""
        return dict(states.export(self._state))

    def revise(self, answer: str | None, *, failure: str = "", of: float | None = None) -> Outcome:
        """Give the last reply's outcome again, with the model's answer to its `revision`.

        If the answer fails a check, or is None, the text is what it was. `failure` tells the trace
        why there is no answer. `of` is for the turn: the time of the reply that it means.
        """
        with self._lock:
            outcome = evaluation.revise(self._executor, self._state, answer, failure, of)
            self._state = outcome.decision.ledger.state
        return outcome

    def event(self, name: str, text: str = "", *, at: At = None, **inputs: object) -> Outcome:
        """Apply any other event. The one named "status" changes no state.

        For "tool", `text` is the tool's name, and `tool_input` its arguments: a mapping or text.
        """
        known = self._decider.events
        if not isinstance(name, str) or name not in known:
            raise InputError(f"no pack knows the event {name!r}. {suggest(str(name), known)}")
        event = self._event(name, text, at, inputs)
        with self._lock:
            outcome = evaluation.evaluate(self._executor, self._state, event)
            if event.tool and self.guards.redacts:
                guards.redact_quotes(self._executor, self._state, outcome)
            if name != "status":
                self._state = outcome.decision.ledger.state
        return outcome

    def stream(self, *, at: At = None, resume: object = None, **inputs: object) -> Stream:
        """Open a reply that arrives in pieces. `resume=stream.state` goes on with one."""
        if resume is None:
            blank = self._event("reply", "", at, inputs)
            return Stream(self, Progress(self._executor, self._state, blank))
        if at is not None or inputs:
            raise InputError("a resumed stream keeps its own time and inputs")
        return Stream.restore(self, self._executor, resume)

    def masked(self, text: str) -> str:
        """Apply each scrub that has fired on a prompt so far. Send history through this."""
        return self._executor.masks.masked(self._state["memory"], text)

    # What follows is for Pacekeeper's own hosts and tools.

    def detach(self) -> "Session":
        """Make a copy whose events change nothing here, and reach no person or store."""
        return Session(self._executor, self._state)

    @property
    def guards(self) -> guards.Guards:
        return guards.find_guards(self._executor)

    def make_masker(self, owner: str = "") -> Callable[[str], str] | None:
        """Give `masked` for the many texts of one owner's request, or None if it does nothing."""
        return guards.make_masker(self._executor, self._state, owner)

    def guard(self, draft: str, **inputs: object) -> str:
        """Give a draft that could not be shaped, less what the guards take out of it."""
        return (
            self.make_redactor(**inputs)(draft) if self.guards.redacts and draft.strip() else draft
        )

    def make_redactor(self, **inputs: object) -> Callable[[str], str]:
        """Give `guard` as a function, for the many texts of one answer."""
        blank = self._event("reply", "", None, inputs)
        return guards.make_redactor(self._executor, self._state, blank)

    def recall_masks(self, prompts: Iterable[str], **inputs: object) -> None:
        """Make `masked` hold for prompts that this session has not had. They count no turn."""
        if self.guards.masks:
            state, given = self._state, inputs | {"intent": ""}
            read = (self._event("prompt", text, None, given) for text in prompts)
            self._change(lambda ledger: guards.recall_masks(self._executor, state, read, ledger))

    def find_intent(self, prompt: str, *, first: bool) -> str:
        """Give the intent that a prompt states, or ""."""
        return find_intent(self._decider.declared, prompt, first=first)

    def join(self, person: SharedPersonState) -> None:
        self._person, self._lock = person, person.lock

    @property
    def snapshot(self) -> State:
        """The state itself, which is not copied and so is only to be read."""
        return self._state

    @property
    def on_break(self) -> bool:
        return bool(self._state["vars"][ON_BREAK])

    def read_clock(self, epoch: float) -> timekeeping.Reading:
        return timekeeping.read(self._state, epoch)

    def catch_up(self, state: State) -> None:
        """Take the state that a copy of this session has reached, as its person does too."""
        with self._lock:
            self._state = state

    @property
    def is_shared(self) -> bool:
        """Whether the person's other conversations may change it."""
        return bool(self._person or self._transaction)

    def change_latest(self, change: Callable[[Ledger, PersonState | None], Result]) -> Result:
        """Make a stream's change to the session as it is now, in its store if it has one."""
        if not self._transaction:
            person = self._person
            return self._change(lambda ledger: change(ledger, person.snapshot if person else None))
        result, stored = self._transaction(lambda now: (now.change_latest(change), now))
        self.catch_up(stored.snapshot)
        return result

    def save_streams_with(self, transaction: "Transaction[Session]") -> None:
        """Make a stream that goes on later reach the store in which this session now is."""
        self._transaction = transaction

    def set_hidden(self, *texts: str) -> None:
        """Make these texts, in order, what a prompt of "more" brings."""
        self._change(lambda ledger: ledger.hide("\n\n".join(filter(None, texts)), []))

    def set_on_break(self, on_break: bool) -> None:
        """Follow a break that another session keeps."""
        self._change(lambda ledger: ledger.assign({ON_BREAK: on_break}))

    def begin_anew(self, epoch: float) -> None:
        """Begin a new session, as a long gap does. What lasts a day or forever stays."""
        self._change(lambda ledger: timekeeping.begin_anew(ledger, epoch))

    def work(self, seconds: float, since: float) -> None:
        """Add work that no event marks. `since` is the host's clock when it began."""
        self._change(lambda ledger: timekeeping.work(ledger, seconds, since))

    @property
    def _state(self) -> State:
        """The conversation's state, with what the person's other conversations have done."""
        if self._person and (latest := self._person.snapshot) is not self._joined:
            ledger = Ledger(self._own, self._decider.declared)
            sharing.join(ledger, latest)
            self._own, self._joined = ledger.state, latest
        return self._own

    @_state.setter
    def _state(self, state: State) -> None:
        self._own = state
        if self._person:
            shared = sharing.share(state, self._decider.declared, self._person.snapshot)
            self._person.snapshot = self._joined = shared

    def _change(self, change: Callable[[Ledger], Result]) -> Result:
        with self._lock:
            ledger = Ledger(self._state, self._decider.declared)
            result = change(ledger)
            self._state = ledger.state
        return result

    def _event(self, name: str, text: str, at: At, inputs: dict[str, object]) -> Event:
        return read_event(self._decider.declared, self._state, name, text, at, inputs)
