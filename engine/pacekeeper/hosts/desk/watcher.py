"""While a session runs, tell the packs when the person was at the desk, and pass on their rings.

It decides nothing: it sends `active` after any input and `tick` otherwise, in a conversation of its
own that shares the person's clock. When a rule requests `notify`, what it says is the notification.
"""

import contextlib
import time
from datetime import UTC, datetime
from typing import Any

from pacekeeper import limits
from pacekeeper.hosts import switch
from pacekeeper.hosts.agents import journal, presence, windows
from pacekeeper.hosts.agents.call import ACTIVE_CONVERSATION_KEY, make_key
from pacekeeper.hosts.agents.presence import Seat
from pacekeeper.hosts.agents.setup import Setup, Stores
from pacekeeper.hosts.desk import idle
from pacekeeper.hosts.desk.notify import notify
from pacekeeper.hosts.stores import LOCAL_PERSON, Record
from pacekeeper.outcome import Outcome
from pacekeeper.text.data import nested

KEY = "pacekeeper.desk"
_WAIT_SECONDS = 1.0  # Between looks for a seat, while there is none.
_SAME_INPUT_SECONDS = 0.25  # Two readings of one key press differ by less.


class Watcher:
    def __init__(self) -> None:
        self._stores = Stores()
        self._seat: Seat | None = None
        self._terminals: set[str] = set()
        self._desktops: dict[tuple[str, ...], idle.Reader] = {}
        self._pause = _WAIT_SECONDS

    @property
    def is_watching(self) -> bool:
        return self._seat is not None

    def run(self, *, for_ever: bool = True) -> None:
        """Look at the desk for as long as the process lives, or only until the session is over."""
        while True:
            with contextlib.suppress(Exception):  # The hooks tell of a broken policy or store.
                self.look()
            if not (for_ever or self.is_watching):
                return
            time.sleep(self._pause if self.is_watching else _WAIT_SECONDS)

    def look(self) -> None:
        while presence.SEATS:
            self._seat = presence.SEATS.popleft()
            self._terminals.add(self._seat.terminal)
        if not (seat := self._seat):
            return
        setup, now = Setup(seat.options, self._stores), time.time()
        self._pause = setup.table["look_seconds"]
        try:
            if self._is_over(setup, seat, now):
                self._seat = None
            else:
                self._report(setup, seat, now)
        except Exception:
            if now - seat.at > limits.LATE_SECONDS:  # It starts again with the next hook call.
                self._seat = None
            raise

    def _is_over(self, setup: Setup, seat: Seat, now: float) -> bool:
        if not presence.needs_watcher(setup):
            return True
        session = setup.store.read(KEY, person=LOCAL_PERSON).session(setup.evaluator)
        used = max([seat.at, *(window["at"] for window in windows.read(setup)[:1])])
        is_unused = now - used > setup.table["watch_minutes"] * 60
        return is_unused or not session.event("status").decision.facts["session.running"]

    def _report(self, setup: Setup, seat: Seat, now: float) -> None:
        watches = setup.evaluator.policy["constants"]["session.watch_desk"]
        seconds = self._read_idle(seat) if watches else None
        inputs = switch.read_inputs() | {"language": _find_language(setup)}
        told = {
            "waiting": windows.name_waiting(setup),
            "desk": "unread" if seconds is None else "read",
        }
        inputs |= {name: told[name] for name in told if setup.evaluator.inputs.has(name)}
        outcome = setup.store.update(
            KEY, lambda record: _send(setup, record, now, seconds, inputs), person=LOCAL_PERSON
        )
        if outcome is None:
            return
        journal.note(setup.store, setup.table, [outcome])
        if "notify" in outcome.requests:
            setup.log(KEY, [outcome])
            environ = seat.options.environ
            text = outcome.text or setup.read_clock(setup.store.read(KEY, person=LOCAL_PERSON))
            takes_text = environ.get("TERM_PROGRAM") in setup.table["notice_terminals"]
            notify(text, environ, seat.terminal, takes_text=takes_text)

    def _read_idle(self, seat: Seat) -> float | None:
        environ = seat.options.environ
        desktop = (idle.find_desktop(environ), environ.get("DISPLAY", ""))
        if desktop not in self._desktops and (reader := idle.open_desktop(environ)):
            self._desktops[desktop] = reader
        readings = {path: idle.read_terminal(path) for path in self._terminals}
        # A closed terminal's name goes to the next one that is opened, which may be anyone's.
        self._terminals = {path for path, seconds in readings.items() if seconds is not None}
        found = [*readings.values(), *(read() for read in self._desktops.values())]
        return min((seconds for seconds in found if seconds is not None), default=None)


def _send(
    setup: Setup, record: Record, now: float, seconds: float | None, inputs: dict[str, Any]
) -> Outcome | None:
    """Send one event, and give its outcome if it is saved. `seconds` are since the last input."""
    session = record.session(setup.evaluator)
    unseen = min(session.read_clock(now).quiet - _SAME_INPUT_SECONDS, limits.LATE_SECONDS)
    if seconds is not None and seconds < unseen:
        return session.event(
            "active", at=datetime.fromtimestamp(now - seconds, UTC).astimezone(), **inputs
        )
    outcome = session.event("tick", **inputs) if setup.hears("tick") else None
    if outcome and "notify" in outcome.requests:
        return outcome
    record.discard()
    return None


def _find_language(setup: Setup) -> str | None:
    """Give the language of the conversation that had the last prompt."""
    latest = setup.store.read(ACTIVE_CONVERSATION_KEY).data
    record = setup.store.read(make_key(latest.get("agent", ""), latest.get("latest", "")))
    known = nested(record.state, "vars", "session.written_in")
    return str(known) if known else None
