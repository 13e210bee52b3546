"""What all requests share: the policy, the store, the logs, and the threads that wait on them."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar, TypeVarTuple

from pacekeeper.hosts.decisions import DecisionLog
from pacekeeper.hosts.http.options import Options
from pacekeeper.hosts.http.reporter import Reporter
from pacekeeper.hosts.reloading import LivePolicy
from pacekeeper.hosts.stores import Store, StoreError
from pacekeeper.hosts.stores.store import WAIT_SECONDS

Result = TypeVar("Result")
Args = TypeVarTuple("Args")

_THREADS = 32
_KEPT_TURNS = 4096


class Service:
    def __init__(
        self, policy: LivePolicy, store: Store, decisions: DecisionLog | None, options: Options
    ) -> None:
        self.policy, self.store, self.options = policy, store, options
        self.reporter = Reporter(decisions)
        self.streamers: set[str] = set()  # The callers that stream their users' turns.
        # Hashes of the latest turns, which tell an erased turn's tool result from a new prompt.
        self.begun = deque[int](maxlen=_KEPT_TURNS)
        # Not the loop's own pool, which looks up the upstream's name.
        self._threads = ThreadPoolExecutor(_THREADS, "pacekeeper")
        self._hung = ("", 0.0)  # How the store last timed out, and until when it is left alone.

    async def run(self, work: Callable[[*Args], Result], *args: *Args) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, *args)

    def close(self) -> None:
        self._threads.shutdown()
        self.store.close()

    @contextmanager
    def unless_store_hangs(self) -> Iterator[None]:
        """After one wait in vain, fail at once for a while. Else requests queue up to wait too."""
        began, (cause, until) = time.monotonic(), self._hung
        if began < until:
            raise StoreError(cause)
        try:
            yield
        except StoreError as error:
            if (now := time.monotonic()) - began >= WAIT_SECONDS:
                self._hung = (str(error), now + WAIT_SECONDS)
            raise

    def check_store(self) -> bool:
        """Say whether the store takes a write, since a full disk can still be read."""
        return self.try_store(
            lambda: self.store.update("http:health", lambda one: one.data.update(at=time.time()))
        )

    def try_store(self, work: Callable[[], object]) -> bool:
        """Do work on the store, and say whether it went well. A failure is logged."""
        try:
            work()
        except StoreError as error:
            self.reporter.log_error(error)
            return False
        return True
