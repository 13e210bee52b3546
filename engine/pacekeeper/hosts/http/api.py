"""The JSON API, which openapi.yaml describes. It shares its sessions with the proxy."""

import functools
from collections.abc import Callable, Mapping
from importlib import resources
from typing import NamedTuple

import yaml
from aiohttp import web
from prometheus_client import generate_latest

from pacekeeper import __version__
from pacekeeper.errors import InputError, suggest
from pacekeeper.hosts.http import wire
from pacekeeper.hosts.http.conversations import Named
from pacekeeper.hosts.http.headers import Sender, check_names
from pacekeeper.hosts.http.notes import Notes
from pacekeeper.hosts.http.service import Service
from pacekeeper.hosts.stores import Record
from pacekeeper.hosts.stores.record import AFTER_PROMPT
from pacekeeper.hosts.stores.store import Visit
from pacekeeper.model.trace import Edit
from pacekeeper.outcome import Outcome
from pacekeeper.turn import telemetry

_FIELDS = {"event": str, "text": str, "at": str, "inputs": dict, "trace": bool}
_TYPE_NAMES = {str: "a string", dict: "an object", bool: "true or false"}


class Call(NamedTuple):
    service: Service
    sender: Sender
    path: Mapping[str, str]  # The values of the route's parameters.
    content: bytes

    def open_session(self) -> Named:
        visit = Visit(self.service.store, self.sender.person)
        return Named(visit, self.sender, self.path["session"])


def _send_event(call: Call) -> web.Response:
    service, body = call.service, _read_event(call.content)
    evaluator, name = service.policy.current(), body["event"]

    def change(record: Record) -> Outcome:
        if name in AFTER_PROMPT:
            record.continue_turn()
        if name != "status":
            Notes(record).note_other_event()
        session = record.session(evaluator)
        if name == "revise":
            return session.revise(body.get("text"))
        return session.event(name, body.get("text", ""), at=body.get("at"), **body["inputs"])

    named = call.open_session()
    outcome = change(named.read()) if name == "status" else named.update(change)
    if name != "status":
        service.reporter.record(outcome, named.name)
        is_answered = name in ("reply", "revise") or outcome.skips_model
        telemetry.record(outcome, ends_turn=is_answered and not outcome.revision)
    result = dict(outcome.as_dict(), edits=_guard_edits(outcome, evaluator.session().guards.ids))
    if service.options.shadow and name != "status":
        result |= _leave_unchanged(name, body.get("text", ""))
    if not body.get("trace"):
        del result["trace"]
    return web.json_response(result)


def _leave_unchanged(event: str, text: str) -> wire.Json:
    """Give the fields that an app acts on, as they would be with no policy."""
    shown, sent = text * (event == "reply"), text * (event == "prompt")
    texts = {"text": shown, "messages": [shown], "prompt": sent, "hidden": "", "revision": ""}
    return texts | {name: [] for name in ("instructions", "lasting", "requests")}


def _guard_edits(outcome: Outcome, guards: list[str]) -> list[Edit]:
    """Give the edits without what a guard took out, since an app may log or forward them."""
    return [
        edit | {"before": ""}
        if edit["action"] == "scrub" and edit["rule"] in guards
        else edit | {"before": outcome.redacted(edit["before"])}
        for edit in outcome.edits
    ]


def _read_event(content: bytes) -> wire.Json:
    body = {key: value for key, value in wire.parse_request(content).items() if value is not None}
    tool = {"tool_input": body.pop("tool_input")} if "tool_input" in body else {}
    for key, value in body.items():
        if key not in _FIELDS:
            hint = suggest(key, [*_FIELDS, "tool_input"])
            raise InputError(f"there is no field {key[:80]!r}. {hint}")
        if not isinstance(value, _FIELDS[key]):
            raise InputError(f"'{key}' must be {_TYPE_NAMES[_FIELDS[key]]}")
    if "event" not in body:
        raise InputError('the body needs an \'event\', such as "prompt" or "reply"')
    if tool and body["event"] != "tool":
        raise InputError("'tool_input' goes with the event \"tool\"")
    return body | {"inputs": check_names(body.get("inputs", {})) | tool}


def _forget_session(call: Call) -> web.Response:
    call.open_session().delete()
    return web.Response(status=204)


def _erase_person(call: Call) -> web.Response:
    name = call.path["person"]
    # Many clients send a header as Latin-1, and the name then arrived in its second form.
    for form in {name, _as_header(name)}:
        call.service.store.erase(call.sender.name_person(form))
    return web.Response(status=204)


def _as_header(name: str) -> str:
    fits = max(name) <= "\xff"
    return name.encode("latin-1").decode(errors="surrogateescape") if fits else name


def _get_metrics(call: Call) -> web.Response:
    kind = {"Content-Type": "text/plain; version=0.0.4; charset=utf-8"}
    return web.Response(body=generate_latest(call.service.reporter.registry), headers=kind)


def _get_health(call: Call) -> web.Response:
    call.service.policy.current()
    policy = "stale" if call.service.policy.fault else "ok"
    store = "ok" if call.service.check_store() else "failing"
    status = "ok" if policy == store == "ok" else "degraded"
    return web.json_response({"status": status, "policy": policy, "store": store})


@functools.cache
def read_description() -> wire.Json:
    document = yaml.safe_load((resources.files(__package__) / "openapi.yaml").read_bytes())
    return {**document, "info": document["info"] | {"version": __version__}}


# By their ids in openapi.yaml. Each may block.
OPERATIONS: dict[str, Callable[[Call], web.Response]] = {
    "sendEvent": _send_event,
    "forgetSession": _forget_session,
    "erasePerson": _erase_person,
    "getMetrics": _get_metrics,
    "getHealth": _get_health,
    "getDescription": lambda _: web.json_response(read_description()),
}
