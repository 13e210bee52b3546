"""One person: the clock, and whatever else their conversations share."""

from collections.abc import Callable, Mapping
from typing import Any

from pacekeeper.decide import state as states
from pacekeeper.model.state import PersonState
from pacekeeper.session import Session, SharedPersonState

Params = Mapping[str, object] | None


class Person(SharedPersonState):
    """Made by `Evaluator.person()`. Threads and tasks may share it, each with its own session."""

    def __init__(self, open_session: Callable[..., Session], state: PersonState | None) -> None:
        super().__init__(state or states.fresh_person())
        self._open_session = open_session

    @property
    def state(self) -> dict[str, Any]:
        """JSON data from which `Evaluator.person()` goes on. Save it beside each session's."""
        return dict(states.export(self.snapshot))

    def session(self, saved: object = None, *, params: Params = None) -> Session:
        """Open a new conversation of this person's, or go on from a `session.state`."""
        session = self._open_session(saved, params=params)
        session.join(self)
        return session
