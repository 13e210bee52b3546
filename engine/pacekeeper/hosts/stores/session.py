"""A session that lives in a store. It holds no state of its own, so none can be left unsaved."""

from collections.abc import Callable
from typing import Any

from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts.stores.record import AFTER_PROMPT, Record, as_transaction
from pacekeeper.outcome import Outcome
from pacekeeper.person import Params
from pacekeeper.session import At, Session, Transaction
from pacekeeper.turn.drivers import BaseSession
from pacekeeper.turn.stream import Stream


class StoredSession(BaseSession):
    """Made by `Store.session()`. Its calls are a `Session`'s, and any may raise `StoreError`."""

    def __init__(
        self,
        evaluator: Evaluator,
        read: Callable[[], Record],
        update: Transaction[Record],
        params: Params,
    ) -> None:
        self._evaluator, self._read, self._params = evaluator, read, params
        self._update, self._change = update, as_transaction(evaluator, update)
        self._known: Session | None = None  # As it was last seen in the store.
        self._reply_time: float | None = None

    @property
    def state(self) -> dict[str, Any]:
        return self._read().session(self._evaluator).state

    @property
    def on_break(self) -> bool:
        return self._read().session(self._evaluator).on_break

    def stream(self, *, at: At = None, resume: object = None, **inputs: object) -> Stream:
        """`close()` saves the reply. If that raises, the stream is still open."""
        stream = self._change(lambda session: session.stream(at=at, resume=resume, **inputs))
        self._reply_time = stream.event.epoch
        return stream

    def revise(self, answer: str | None, *, failure: str = "", of: float | None = None) -> Outcome:
        of = of or self._reply_time
        return self._change(lambda session: session.revise(answer, failure=failure, of=of))

    def event(self, name: str, text: str = "", *, at: At = None, **inputs: object) -> Outcome:
        def change(record: Record) -> tuple[Outcome, Session]:
            if name in AFTER_PROMPT:
                record.continue_turn()
            session = record.session(self._evaluator)
            self._known = session.detach()  # If it is not saved, the event has not happened.
            return session.event(name, text, at=at, **inputs), session

        outcome, self._known = self._update(change)
        self._reply_time = outcome.decision.event.epoch if name == "reply" else self._reply_time
        return outcome

    def masked(self, text: str) -> str:
        return self._read().session(self._evaluator).masked(text)

    def detach(self) -> Session:
        """Make a copy that needs no store: as it was last seen, or else a new session."""
        return self._known.detach() if self._known else self._evaluator.session(params=self._params)
