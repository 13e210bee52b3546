"""One OpenTelemetry span for a turn, with the policy's hash and the rules that fired. No text.

An app that has imported OpenTelemetry gets spans from its own provider. For a host that is a
process of ours, `PACEKEEPER_OTEL=1` sends them to the collector that OTLP's variables name.
"""

import functools
import logging
import os
import sys
import threading
import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pacekeeper.errors import missing_extra
from pacekeeper.outcome import Outcome

if TYPE_CHECKING:
    from opentelemetry.trace import Tracer

_MOST_TURNS = 1024


@dataclass
class _Steps:
    began: int = field(default_factory=time.time_ns)
    fired: list[str] = field(default_factory=list)
    reported: int = -1  # The session's count of events at its last span.


# A host may make a new `Turn` for each step, and a store may run a step twice.
_turns: dict[int, _Steps] = {}
_lock = threading.Lock()


def record(outcome: Outcome, *, ends_turn: bool) -> None:
    """Note a step of a turn, and send the turn's span with its last."""
    if not (tracer := _find_tracer()):
        return
    state = outcome.decision.ledger.state
    is_prompt = outcome.decision.event.name == "prompt"
    prompt = (state if is_prompt else outcome.decision.facts)["prompt"]  # As it is kept: masked.
    key = hash((state["seed"], state["began"], state["turn"], prompt))
    with _lock:
        steps = _turns.setdefault(key, _Steps())
        if len(_turns) > _MOST_TURNS:
            del _turns[next(iter(_turns))]
        if is_prompt:
            steps = _turns[key] = _Steps()
        steps.fired += outcome.fired
        if not ends_turn or steps.reported == state["events"]:
            return
        _turns[key] = _Steps(reported=state["events"])
    attributes: dict[str, str | list[str]] = {
        "pacekeeper.policy": state["policy"],
        "pacekeeper.rules": [*dict.fromkeys(steps.fired)],
    }
    tracer.start_span("pacekeeper.turn", start_time=steps.began, attributes=attributes).end()


def _find_tracer() -> "Tracer | None":
    if os.environ.get("PACEKEEPER_OTEL") == "1":
        return _connect()
    if "opentelemetry.sdk.trace" not in sys.modules:
        return None
    from opentelemetry import trace

    return trace.get_tracer("pacekeeper")


@functools.cache
def _connect() -> "Tracer | None":
    try:
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor
    except ModuleNotFoundError:
        logging.getLogger("pacekeeper").warning("%s", missing_extra("PACEKEEPER_OTEL", "otel"))
        return None
    provider = TracerProvider()
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    return provider.get_tracer("pacekeeper")
