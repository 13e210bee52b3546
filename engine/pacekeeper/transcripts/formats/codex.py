"""Codex rollouts.

- A message may be written up to three times: as an old event, as a completed item, and as a
  response item. Response items also carry injected context, so they are the last resort.
- The reply is the final answer. Commentary never is, and an aborted turn has none.
- In plan mode the plan is the reply.
- A fork opens with its parent's history, stamped with the time of the fork. It is not read again.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import chain, islice
from typing import NamedTuple

from pacekeeper.transcripts import fields
from pacekeeper.transcripts.faults import SUBAGENT
from pacekeeper.transcripts.layouts import APPS
from pacekeeper.transcripts.model import NUDGE, Message, ToolCall
from pacekeeper.transcripts.records import Record

NAME = "codex"
_TYPES = ("session_meta", "event_msg", "response_item")
_INJECTED = tuple(APPS[NAME]["injected"])
_RECORDS_TO_FIND_A_ZONE = 20


class _Said(NamedTuple):
    stream: str
    role: str
    text: str
    phase: object
    record: Record


def matches(value: dict[str, object]) -> bool:
    return "payload" in value and value.get("type") in _TYPES


def read(records: Iterable[Record]) -> Iterator[Message]:
    records = _set_zones(iter(records))
    first = next(records)
    meta = fields.mapping(first.value, "payload")  # Of the session, unless the log was cut.
    if "subagent" in fields.mapping(meta, "source"):
        first.faults.why_empty = SUBAGENT
        return
    records = chain([first], records)
    if meta.get("forked_from_id") and (forked := first.stamp()):
        first.faults.why_empty = "It is a fork that adds nothing to its parent's history."
        records = _skip_inherited(records, forked)
    answered, plan, scripted = False, "", meta.get("source") == "exec"
    for _, role, text, phase, record in _drop_repeats(filter(None, map(_read_said, records))):
        if role == "tool":
            yield Message("nudge", call=_read_call(record))
        elif role == "user":
            answered, plan = False, ""
            if text.lstrip().startswith("# "):
                text = text.partition(APPS[NAME]["request"])[2] or text
            yield Message("prompt", text, record.stamp(), record.line, unattended=scripted)
        elif role == "plan" or (plan and phase == "final_answer"):
            if plan and plan.strip() in text:  # The message that the plan was taken from.
                continue
            if not (plan or answered):
                yield NUDGE
            answered, plan = True, text if role == "plan" else plan
            yield Message("text", text, record.stamp())
        elif phase == "final_answer" or (phase != "commentary" and not answered):
            answered = phase == "final_answer"
            yield NUDGE
            yield Message("text", text, record.stamp())


def _set_zones(records: Iterator[Record]) -> Iterator[Record]:
    """Give each record the zone of the latest turn's context, which may follow the first prompt."""

    def find_name(record: Record) -> object:
        name = fields.string(fields.mapping(record.value, "payload").get("timezone"))
        is_name = name[:1].isalpha()  # A shared log may have a placeholder here.
        return name if is_name and record.value.get("type") == "turn_context" else None

    opening = list(islice(records, _RECORDS_TO_FIND_A_ZONE))
    opening[0].take_zone(next(filter(None, map(find_name, opening)), None))
    zone = opening[0].zone
    for record in chain(opening, records):
        record.zone = zone
        record.take_zone(find_name(record))
        zone = record.zone
        yield record


def _skip_inherited(records: Iterator[Record], forked: datetime) -> Iterator[Record]:
    until = forked + timedelta(seconds=1)
    for record in records:
        if not (at := record.stamp()) or at > until:
            return chain([record], records)
        # A long history takes more than a second to copy, but comes in one burst.
        until = max(until, at + timedelta(milliseconds=50))
    return records


def _drop_repeats(everything: Iterable[_Said]) -> Iterator[_Said]:
    """Yield each message once, from the best stream that has it."""
    last_event: dict[str, _Said] = {}
    held: _Said | None = None  # A response item, until we know that no event repeats it.
    for said in everything:
        if said.stream == "response" and said.role in last_event:
            continue
        if held and said.role == "plan" and said.text.strip() in held.text:
            held = None
        if held and (said.stream == "response" or said.role != held.role):
            yield held
        held = said if said.stream == "response" else None
        last = last_event.get(said.role)
        repeats = last and last.stream != said.stream and last.text.strip() == said.text.strip()
        if not held and not repeats:
            last_event[said.role] = said
            yield said
    if held:
        yield held


def _read_said(record: Record) -> _Said | None:
    outer, item = record.value.get("type"), fields.mapping(record.value, "payload")
    kind, roles = fields.string(item.get("type")), APPS[NAME]["roles"]
    if outer == "event_msg" and kind == "item_completed":
        item = fields.mapping(item, "item")
        if fields.word(kind := fields.string(item.get("type"))) == "plan":
            return _Said("item", "plan", fields.string(item.get("text")), None, record)
        stream, role, text = "item", roles.get(kind), fields.text(item.get("content"))
    elif outer == "event_msg":
        stream, role, text = "event", roles.get(kind), fields.string(item.get("message"))
    elif outer == "response_item" and kind.endswith("_call"):
        return _Said("call", "tool", "", None, record)
    elif outer == "response_item" and kind == "message":
        role, texts = fields.word(item.get("role")), fields.texts(item.get("content"))
        if role == "user":
            texts = [text for text in texts if not text.lstrip().startswith(_INJECTED)]
        stream, role, text = "response", role if texts else None, "\n\n".join(texts)
    else:
        return None
    is_message = role in ("user", "assistant")
    return _Said(stream, role, text, item.get("phase"), record) if is_message else None


def _read_call(record: Record) -> ToolCall:
    item = fields.mapping(record.value, "payload")
    name = item.get("name") or fields.string(item.get("type")).removesuffix("_call")
    if (space := fields.string(item.get("namespace"))).startswith("mcp__"):
        name = f"{space.removesuffix('__')}__{name}"
    arguments = item.get("arguments") or item.get("input") or item.get("action")
    return fields.call(name, arguments, record.stamp())
