"""What one hook call works with: the policy, the agent's table, the store and the log.

Each is opened when it is first needed. Policies and stores outlast the call; all else is its own.
"""

import contextlib
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from pacekeeper.errors import InputError, PolicyError
from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts import switch
from pacekeeper.hosts.agents import journal, spool
from pacekeeper.hosts.agents.held import Move
from pacekeeper.hosts.agents.last_good import load_usable
from pacekeeper.hosts.agents.loading import Loaded, Table, load
from pacekeeper.hosts.agents.options import Options
from pacekeeper.hosts.decisions import DecisionLog
from pacekeeper.hosts.stores import Record, Store, open_store
from pacekeeper.outcome import Outcome
from pacekeeper.turn.guards import Guards

_TIDY_SECONDS = 3600


class Stores:
    """Open stores, for threads to share. A warning goes to the thread whose work caused it."""

    def __init__(self) -> None:
        self._open: dict[tuple[str | None, float], Store] = {}
        self._tidied = 0.0
        self._thread = threading.local()

    def get(self, where: str | None, days: float, warn: Callable[[str], object]) -> Store:
        """Give a store that keeps text for so many days. The hooks' files are kept as long."""
        self._thread.warn = warn
        if abs(time.time() - self._tidied) > _TIDY_SECONDS:
            self._tidied = time.time()
            with contextlib.suppress(OSError):
                spool.remove_files(before=time.time() - days * 86_400)
        if (where, days) not in self._open:
            store = open_store(where, keep_days=days, warn=lambda text: self._thread.warn(text))
            self._open.setdefault((where, days), store)
        return self._open[where, days]

    def close(self) -> None:
        for store in self._open.values():
            store.close()


@dataclass
class Setup:
    options: Options
    stores: Stores = field(default_factory=Stores)
    call_id: str = ""  # A command has none.
    problems: list[str] = field(default_factory=list)  # What has gone wrong.
    afterwards: list[Move] = field(default_factory=list)  # For when the answer is out.
    twins: list[Options] = field(default_factory=list)  # Of the conversation's other hook lines.
    _loaded: Loaded | Exception | None = field(default=None, init=False)

    @property
    def store(self) -> Store:
        keep_days = self.table["keep_days"]
        if self.options.fault:  # The user may have meant other storage, so only the guards run.
            raise InputError(self.options.fault)
        return self.stores.get(self.options.store, keep_days, self.problems.append)

    @property
    def evaluator(self) -> Evaluator:
        if isinstance(loaded := self._load(), Exception):
            raise loaded
        return loaded.find_evaluator(self.options.environ)

    @property
    def guards(self) -> Guards:
        """The policy's guards, or none if there is no policy."""
        loaded = self._load()
        return loaded.guards if isinstance(loaded, Loaded) else Guards([], [], [])

    @property
    def table(self) -> Table:
        """The agent's table, or the shipped one if there is no policy."""
        loaded = self._load()
        return loaded.table if isinstance(loaded, Loaded) else journal.shipped_table()

    def note_problem(self, error: Exception) -> None:
        self.problems.append(explain(error))

    def hears(self, event: str) -> bool:
        """Say whether a loaded pack has anything to do on this event."""
        return any(
            event in pack["rules"] or (pack["machine"] and event in pack["machine"]["events"])
            for pack in self.evaluator.policy["packs"]
        )

    def keep_known(self, **inputs: object) -> dict[str, Any]:
        """Give those of these inputs that a loaded pack takes."""
        return {name: inputs[name] for name in inputs if self.evaluator.inputs.has(name)}

    def read_clock(self, record: Record) -> str:
        """Give what the packs say on `status`, as one line."""
        said = record.session(self.evaluator).event("status", **switch.read_inputs()).text
        return " · ".join(filter(None, said.split("\n")))

    def log(self, session_id: str, outcomes: list[Outcome]) -> None:
        if not self.options.log:
            return
        try:
            for outcome in outcomes:
                DecisionLog(self.options.log).write(outcome, session_id)
        except OSError as error:
            self.problems.append(f"the decision log cannot be written: {explain(error)}")

    def _load(self) -> Loaded | Exception:
        if self._loaded is None:
            try:
                # A command has a person to read its error. A hook's call has to go on.
                self._loaded = self._load_usable() if self.call_id else load(self.options)
            except Exception as error:
                self._loaded = error
            for twin in self.twins:
                other = Setup(twin, self.stores, self.call_id)._load()
                if isinstance(other, Exception) or not other.guards.ids:
                    continue
                if isinstance(self._loaded, Exception):
                    self.note_problem(self._loaded)
                    self._loaded = other
                self._loaded = self._loaded.add_guards(other)
        return self._loaded

    def _load_usable(self) -> Loaded:
        try:
            loaded, error = load_usable(self.options)
        except PolicyError as fault:  # If only the agent's table is broken, guards can still run.
            loaded, error = load(self.options, own_tables=False), None
            self.options = replace(self.options, fault=explain(fault))
        if error:
            self.problems += [explain(error), loaded.table["last_good_line"]]
        return loaded


def explain(error: BaseException) -> str:
    """Word an error as the user should read it."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, PolicyError):
        return "\n".join(map(str, error.diagnostics[:3]))
    if isinstance(error, OSError | ValueError):
        return str(error)
    return f"{type(error).__name__}: {error}"
