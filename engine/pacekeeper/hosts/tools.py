"""Tools that a model can call, carried out as `tools.yaml` maps them to events and facts.

- A tool that reads changes no state, and one that fails leaves the state as it was.
- A session that has been silent for too long reads as no session.
- The agents' switch holds here too, since the server runs on the user's machine.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any, cast

from pacekeeper.decide.declarations import SWITCHED_OFF
from pacekeeper.errors import InputError, suggest
from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts import switch
from pacekeeper.hosts.choosing import compile_with
from pacekeeper.hosts.reloading import LivePolicy
from pacekeeper.hosts.stores import Record, Store, StoreError
from pacekeeper.model.policy import Constraints, Table
from pacekeeper.policy import validation, values
from pacekeeper.turn.drivers import OneText, log_failure, refuse
from pacekeeper.turn.effects import Abilities, Effect
from pacekeeper.turn.guards import Guards
from pacekeeper.turn.machine import Turn

Clock = Callable[[], datetime]
Fields = dict[str, object]
Sources = dict[str, Fields]  # What a tool's values are named from: args, clock, fact and so on.


# The model has read the prompt and written the draft before it calls us.
ABILITIES = Abilities(rewrites_prompts=False, streams=False)
_MOST_WAITING = 16
_TOLD = ("text", "messages", "hidden", "instructions", "requests", "fired")
_STEPS: dict[str, Callable[[Turn, str, Fields], list[Effect]]] = {
    "prompt": lambda turn, text, inputs: turn.prompt(text, **inputs),
    "message": lambda turn, text, _: turn.end_message(text, last=True),
    "tool": lambda turn, text, inputs: turn.tool(text, inputs["tool_input"]),
    "revision": lambda turn, text, _: turn.revision(text),
}


class Toolbox:
    """The tools for one stored session. `choice` holds the arguments of `compile_policy`."""

    def __init__(
        self, choice: Mapping[str, Any], store: Store, key: str, now: Clock = datetime.now
    ) -> None:
        self._map = validation.packaged("hosts", "tools.yaml")
        self._store, self._key, self._now = store, key, now
        packs, defaults = self._map["packs"], self._map["params"]
        read = packs + self._map["packs_to_read"]
        self._policy = LivePolicy(lambda: Evaluator(compile_with(choice, packs, defaults)))
        self._reader = LivePolicy(lambda: Evaluator(compile_with(choice, read, defaults)))
        # Replies that wait for a revision, by id. Other servers and chats share the session.
        self._waiting: dict[str, dict[str, Any]] = {}
        self._latest = ""
        heard = {None, *(e for pack in self.evaluator.policy["packs"] for e in pack["rules"])}
        listed = self._map["tools"].items()
        self.tools = {name: tool for name, tool in listed if tool.get("needs_rules_for") in heard}
        self.instructions: str = self._map["instructions"]

    @property
    def evaluator(self) -> Evaluator:
        return self._policy.current()

    @property
    def guards(self) -> Guards:
        return self.evaluator.session().guards

    @property
    def _constants(self) -> Table:
        return self._reader.current().policy["constants"]

    def call(self, name: str, given: Mapping[str, object]) -> Fields | str | None:
        """Give a tool's result. Raises InputError, or StoreError if the session cannot be kept."""
        tool = self.tools.get(name)
        if tool is None:
            raise InputError(f"there is no tool '{name}'. {suggest(name, self.tools)}")
        args, now = self._read_arguments(name, tool.get("args", {}), given), self._now()
        now = now if now.tzinfo else now.astimezone()
        if "rows" in tool:
            rows = self._list_rows(tool["rows"])
            return {
                field: [_fill(shape, {"row": row | {"key": key}}) for key, row in rows.items()]
                for field, shape in tool["result"].items()
            }
        clock: Fields = {"now": now.isoformat(timespec="seconds"), "weekday": f"{now:%A}"}
        sources: Sources = {"args": args, "clock": clock}
        if "events" in tool:
            sources["outcome"] = self._apply(tool, sources, now)
            self._note_waiting(sources["outcome"])
            switch.follow(_look_up("outcome.fired", sources))
        elif not self._read(sources, now) and "null_until" in tool:
            return None
        for key, declared in tool.get("args", {}).items():
            if "default_fact" in declared and given.get(key) is None:
                args[key] = sources["fact"][declared["default_fact"]]
        test = tool.get("null_until")
        if test and _look_up(test["value"], sources) < _look_up(test["reaches"], sources):
            return None
        if isinstance(tool["result"], str):
            empty = self._map["if_off"] if sources["outcome"]["is_off"] else tool.get("if_empty")
            return "\n\n".join(_look_up(tool["result"], sources)) or empty or ""
        return _fill(tool["result"], sources)

    def _read_arguments(self, tool: str, wanted: Table, given: Mapping[str, object]) -> Fields:
        for name in given.keys() - wanted.keys():
            raise InputError(f"{tool} has no argument '{name}'. {suggest(name, wanted)}".strip())
        args: Fields = {}
        for name, declared in wanted.items():
            value = given.get(name)
            if value is not None:
                args[name] = self._accept(name, declared, value)
            elif "default" in declared:
                args[name] = declared["default"]
            else:
                raise InputError(f"{tool} needs '{name}': {declared['doc']}")
        return args

    def _accept(self, name: str, declared: Table, value: object) -> object:
        if declared.get("long") and isinstance(value, str):
            return value  # The session has its own limit for a whole prompt or reply.
        if "rows" in declared:
            declared = declared | {"one_of": list(self._list_rows(declared["rows"]))}
        try:
            return values.accept(cast(Constraints, declared), value)
        except ValueError as error:
            raise InputError(f"'{name}' {error}") from None

    def _list_rows(self, wanted: Table) -> dict[str, Fields]:
        rows = self._constants[wanted["table"]][wanted["section"]]
        return {
            key: row
            for key, row in rows.items()
            if all(row[field] == value for field, value in wanted.get("only", {}).items())
            and all(row[field] != value for field, value in wanted.get("except", {}).items())
        }

    def _apply(self, tool: Table, sources: Sources, now: datetime) -> Fields:
        """Save a tool's events. With the store down, a turn's step is still held to the guards."""
        send = partial(self._send, tool=tool, sources=sources, now=now)
        try:
            return self._store.update(self._key, partial(send, can=ABILITIES))
        except StoreError as error:
            if not self.guards.ids or any("name" in event for event in tool["events"]):
                raise
            log_failure(error)
        return send(Record(), can=replace(ABILITIES, revises=False))

    def _send(
        self, record: Record, tool: Table, sources: Sources, now: datetime, can: Abilities
    ) -> Fields:
        session = record.session(self.evaluator)
        if tool.get("restart"):
            session.begin_anew(now.timestamp())
        first = tool["events"][0].get("step")
        reply_id = f"{now.timestamp():.6f}"
        if first == "revision":
            reply_id = str(sources["args"]["reply_id"] or self._latest)
        kept = self._waiting.get(reply_id, {}) if first == "revision" else {}
        if first == "revision" and not (kept and session.snapshot["events"]):  # Or erased.
            raise InputError("no reply is waiting for a revision; there is at most one in a turn")
        turn = Turn(session, can, switched := switch.read_inputs(), kept.get("turn"))
        # An error in place of a guarded text would leave the model with its own draft to show.
        warn = log_failure if session.guards.ids else refuse
        turn.at, screen, shown = now, OneText(warn, kept.get("notices", ())), ""
        for event in tool["events"]:
            text = _look_up(event["text"], sources) if "text" in event else ""
            inputs = _fill(event.get("inputs", {}), sources) | event.get("with", {}) | switched
            if "name" in event:
                turn.outcomes.append(session.event(event["name"], text, at=now, **inputs))
            else:
                shown += screen.take(_STEPS[event["step"]](turn, text, inputs))
        shown += screen.release(screen.asked.instead if screen.asked else "")
        outcome = screen.sum_up(turn.outcomes or [session.event("status", at=now)], shown)
        told = {name: getattr(outcome, name) for name in _TOLD}
        if screen.denied and not outcome.denies_tool:  # It could not be judged.
            told["requests"] = ["deny_tool"]
        if outcome.skips_model and first == "prompt":  # The model has no use for them now.
            told["instructions"] = []
        if first in ("prompt", "revision"):
            waiting = {"turn": turn.state | {"draft": ""}, "notices": screen.notices}
            told |= {"reply_id": reply_id, "waiting": waiting if screen.asked else {}}
        told["is_off"] = outcome.decision.facts[SWITCHED_OFF]
        return told | {"brief_revision": screen.asked.brief if screen.asked else ""}

    def _note_waiting(self, told: dict[str, Any]) -> None:
        """Keep a reply that waits for its revision, or let go of one that no longer does."""
        if reply_id := told.get("reply_id"):
            self._latest, waiting = reply_id, self._waiting | {reply_id: told["waiting"]}
            self._waiting = dict([one for one in waiting.items() if one[1]][-_MOST_WAITING:])

    def _read(self, sources: Sources, now: datetime) -> bool:
        """Add the session's clock and facts to `sources`, and say whether it is running and on."""
        session = self._store.read(self._key).session(self._reader.current())
        # The facts give whole minutes, and the tools give seconds too.
        length, quiet = session.read_clock(now.timestamp())
        ends_after = self._constants[self._map["ends_after"]] * 60
        running = bool(session.snapshot["turn"]) and quiet < ends_after
        if not running:
            length = quiet = 0
        sources["clock"] |= {"length": _write_duration(length), "quiet": _write_duration(quiet)}
        sources["clock"]["minutes"] = length / 60
        status = session.event("status", at=now, **switch.read_inputs())
        sources["fact"] = dict(status.trace["facts"])
        return running and not status.decision.facts[SWITCHED_OFF]


def _look_up(name: str, sources: Sources) -> Any:
    source, _, key = name.partition(".")
    value = sources[source][key]
    return None if source == "fact" and value == "" else value


def _fill(shape: dict[str, str], sources: Sources) -> Fields:
    return {field: _look_up(name, sources) for field, name in shape.items()}


def _write_duration(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    parts = zip((*divmod(minutes, 60), rest), "HMS", strict=True)
    return "PT" + ("".join(f"{amount}{unit}" for amount, unit in parts if amount) or "0S")
