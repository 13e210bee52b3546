"""A policy that follows its files. An edit holds from the next request; a broken one never does."""

import logging
import threading
import time
from collections.abc import Callable

from pacekeeper import files
from pacekeeper.errors import PolicyError
from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts.choosing import describe_lost_guards

# The cure for a broken edit may be a file that does not exist yet, and so cannot be watched.
_RETRY_SECONDS = 2.0

_log = logging.getLogger("pacekeeper")


class LivePolicy:
    """`fault` says why the files are not the policy in use, and is empty when they are."""

    def __init__(self, load: Callable[[], Evaluator]) -> None:
        self.fault = ""
        self._load = load
        self._lock = threading.Lock()
        self._tried = 0.0
        self._use(load(), {})

    def current(self) -> Evaluator:
        with self._lock:
            stamps = files.stamps(self._stamps)
            retry = self.fault and time.monotonic() - self._tried > _RETRY_SECONDS
            if stamps != self._stamps or retry:
                self._reload(stamps)
            return self._evaluator

    def _reload(self, stamps: dict[str, files.Stamp | None]) -> None:
        self._tried = time.monotonic()
        try:
            evaluator = self._load()
            fault = describe_lost_guards(self._evaluator.policy, evaluator.policy)
            read = [*evaluator.policy["files"]]
        except PolicyError as error:
            fault, read = str(error), error.files
        if fault:
            if fault != self.fault:
                _log.error("the edit is not used, and the last good policy stays:\n%s", fault)
            self.fault, self._stamps = fault, files.stamps(read) | stamps
            return
        if self.fault or evaluator.policy["hash"] != self._evaluator.policy["hash"]:
            _log.info("the policy was reloaded")
            for warning in evaluator.warnings:
                _log.warning("%s", warning)
        self.fault = ""
        self._use(evaluator, stamps)

    def _use(self, evaluator: Evaluator, before: dict[str, files.Stamp | None]) -> None:
        """Keep the stamps from before the load, so that an edit during it is seen next time."""
        self._evaluator = evaluator
        self._stamps = {file: before.get(file) for file in evaluator.policy["files"]}
