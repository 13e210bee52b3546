"""While a session runs, tell the packs when the person was at the desk, and pass on their rings.

It decides nothing: it sends `active` after any input and `tick` otherwise, in a conversation of its
own that shares the person's clock. When a rule requests `notify`, what it says is the notification.
"""

import contextlib
import time
from datetime import UTC, datetime
from typing import Any

from pacekeeper import limits
from pacekeeper.decide.declarations import SWITCHED_OFF
from pacekeeper.hosts import switch
from pacekeeper.hosts.agents import journal, presence, windows
from pacekeeper.hosts.agents.call import ACTIVE_CONVERSATION_KEY, make_key
from pacekeeper.hosts.agents.presence import Seat
from pacekeeper.hosts.agents.setup import Setup, Stores
from pacekeeper.hosts.desk import idle
from pacekeeper.hosts.desk.notify import notify
from pacekeeper.hosts.stores import LOCAL_PERSON, Record
from pacekeeper.outcome import Outcome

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
        desktops = self._read_desktops(seat) if watches else []
        seconds = min([*desktops, *self._read_terminals()], default=None) if watches else None
        told = {"waiting": windows.name_waiting(setup), "desk": "read" if desktops else "unread"}
        inputs = switch.read_inputs() | _follow_latest(setup) | setup.keep_known(**told)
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

    def _read_desktops(self, seat: Seat) -> list[float]:
        environ = seat.options.environ
        desktop = (idle.find_desktop(environ), environ.get("DISPLAY", ""))
        if desktop not in self._desktops and (reader := idle.open_desktop(environ)):
            self._desktops[desktop] = reader
        return [seconds for read in self._desktops.values() if (seconds := read()) is not None]

    def _read_terminals(self) -> list[float]:
        readings = {path: idle.read_terminal(path) for path in self._terminals}
        # A closed terminal's name goes to the next one that is opened, which may be anyone's.
        self._terminals = {path for path, seconds in readings.items() if seconds is not None}
        return [seconds for seconds in readings.values() if seconds is not None]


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


def _follow_latest(setup: Setup) -> dict[str, Any]:
    """Give inputs to speak as the conversation with the last prompt does, or to be off as it is."""
    latest = setup.store.read(ACTIVE_CONVERSATION_KEY).data
    record = setup.store.read(make_key(latest.get("agent", ""), latest.get("latest", "")))
    own = record.state["vars"] if record.state else {}
    is_off = {"switch": "off"} if own.get(SWITCHED_OFF) else {}
    return is_off | {"language": own.get("session.written_in") or None}
