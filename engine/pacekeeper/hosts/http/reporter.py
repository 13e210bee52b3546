"""What the operator is told: the metrics, the decision log and the log of failures.

A label is a name from the policy or from this code, never a caller's. A failure is logged by its
kind, and only messages that cannot quote a key or a user's text are shown.
"""

import logging
import os
import time
import traceback
from functools import partial
from typing import NamedTuple

from prometheus_client import CollectorRegistry, Counter, Histogram

from pacekeeper.errors import LimitError
from pacekeeper.hosts.decisions import DecisionLog
from pacekeeper.hosts.stores import StoreError
from pacekeeper.outcome import Outcome

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)
_REPEAT_SECONDS = 10.0


class Report(NamedTuple):
    """What the metrics and the decision log take from an outcome, as plain data."""

    event: str
    fired: list[str]
    revision: str
    entry: dict[str, object] | None


def make_report(log: DecisionLog | None, session: str, outcome: Outcome) -> Report:
    entry = log.entry(outcome, session) if log else None
    return Report(outcome.decision.event.name, outcome.fired, outcome.revision_status, entry)


class Reporter:
    def __init__(self, decisions: DecisionLog | None) -> None:
        self.decisions, self.registry = decisions, CollectorRegistry()
        self._last_logged = ("", 0.0)
        counter = partial(Counter, namespace="pacekeeper", registry=self.registry)
        self._turns = counter("turns", "Prompts that began a turn.")
        self._firings = counter("firings", "Times that each rule fired.", ["rule"])
        self._revisions = counter("revisions", "Replies that the model's revision replaced.")
        self._fallbacks = counter("fallbacks", "Revisions that failed or were refused.")
        self.errors = counter("errors", "Failures and refusals, by their code.", ["code"])
        self.added = Histogram(
            "pacekeeper_added_seconds",
            "Time that a request spent in Pacekeeper, without the model's.",
            ["api"],
            buckets=_SECONDS,
            registry=self.registry,
        )

    def record(self, outcome: Outcome, session: str) -> None:
        self.publish(make_report(self.decisions, session, outcome))

    def publish(self, report: Report) -> None:
        """Count a saved event, and add it to the decision log. No reply depends on that."""
        if report.event == "prompt":
            self._turns.inc()
        for rule in report.fired:
            self._firings.labels(rule).inc()
        if report.revision == "used":
            self._revisions.inc()
        elif report.revision.startswith("fell back"):
            self._fallbacks.inc()
        if self.decisions and report.entry:
            try:
                self.decisions.append(report.entry)
            except OSError as error:
                self.log("log_failed", f"the decision log cannot be written: {error.strerror}")

    def log_error(self, error: BaseException) -> str:
        """Log a failure of ours, and give the part of that which the caller may be told."""
        if isinstance(error, LimitError):
            code, told, detail = "too_large", str(error), ""
        elif isinstance(error, StoreError):
            code, told, detail = "store_failed", "the session store failed", f": {error}"
        else:
            code, told = "internal_error", f"an internal error ({type(error).__name__})"
            frames = traceback.extract_tb(error.__traceback__)[-1:]
            detail = "".join(f" at {os.path.basename(f.filename)}:{f.lineno}" for f in frames)
        self.log(code, told + detail)
        return told

    def log(self, code: str, message: str) -> None:
        """Count a failure. A store that is down fails every request, so a line is not repeated."""
        self.errors.labels(code).inc()
        last, when = self._last_logged
        if message != last or time.monotonic() - when > _REPEAT_SECONDS:
            self._last_logged = (message, time.monotonic())
            logging.getLogger("pacekeeper").error("%s", message)
