"""Records read as a layout describes them: each is a conversation, a message or an exchange.

In a file that a person may have typed, a role, a text or a time that cannot be read is an error
instead of a silent gap.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, tzinfo

from pacekeeper.errors import nearest
from pacekeeper.transcripts import fields
from pacekeeper.transcripts.faults import SUBAGENT, Fatal, Refused
from pacekeeper.transcripts.formats import order
from pacekeeper.transcripts.layouts import Item, Layout
from pacekeeper.transcripts.model import NUDGE, TOOL, Message
from pacekeeper.transcripts.records import Record, decode_nested
from pacekeeper.transcripts.times import TIME_OF_DAY, find_zone

_INPUT_COLUMN = re.compile(r"\s*inputs[._ /]+(\w.*)", re.IGNORECASE)  # As in a flattened export.
_BETWEEN_INPUTS = re.compile(r"[;,&\n](?=\s*\w+\s*=)")
_INPUTS_HINT = 'Write them as {"channel": "sms"}, or as channel=sms; intent=revise.'
_ROLE_HINT = "Name it in a --layout file, as in 'defaults: {roles: {SIDE: [%s]}}'. "
_ROLE_HINT += "SIDE is user or assistant."


def read(layout: Layout, records: Iterable[Record]) -> Iterator[Message]:
    if layout.refuse:
        raise Refused(layout.refuse)
    records = _skip_subagents(layout, records)
    if not layout.messages:
        yield from _read_rows(layout, records)
        return
    for record in records:
        if not layout.messages.name_in(record.value):
            problem = f"this record has no '{layout.messages.names[0]}', so it is skipped"
            record.warn("other-record", problem)
            continue
        yield Message("start", fields.string(layout.title.get(record.value)))
        reader, items = _Reader(layout, record), layout.list_messages(record.value)
        reader.person, reader.inputs = reader.read_context(record.value)
        for item in order.find_branch(layout, items, record) if layout.branch else items:
            yield from reader.read(item)
        last = layout.last_reply.get(record.value)
        yield from reader.read_item(last) if isinstance(last, dict) else reader.read_parts(last)


def _skip_subagents(layout: Layout, records: Iterable[Record]) -> Iterator[Record]:
    for record in records:
        if layout.subagent.holds(record.value):
            record.faults.why_empty = SUBAGENT
        else:
            yield record


def _read_rows(layout: Layout, records: Iterable[Record]) -> Iterator[Message]:
    last: Message | None = None  # The conversation's latest prompt.
    person, zone = "", None  # A row that names neither has those of the row above.
    zones: dict[str, tzinfo | None] = {}  # A person's holds for their later conversations.
    for record in order.group_rows(layout, records):
        if isinstance(record, Message):
            last, person, zone = None, "", None
            yield record
        elif _is_message(layout, record.value):
            record.zone = zone or zones.get(fields.word(layout.person.get(record.value)))
            for message in _Reader(layout, record, person).read(record.value):
                zone = record.zone
                if message.kind == "prompt":
                    if person := message.person:
                        zones[person] = zone
                    _check_time(layout, record, message.at, (last or message).at)
                    last = last if last and bool(last.at) != bool(message.at) else message
                yield message
        elif not layout.from_app and record.value:
            record.warn("other-record", "this record is not a message, so it is skipped")


def _check_time(layout: Layout, record: Record, at: datetime | None, last: datetime | None) -> None:
    """Warn if a prompt's time does not follow from that of the prompts above it."""
    if bool(at) != bool(last):
        this, first = ("no", "one") if last else ("a", "none")
        problem = f"this prompt has {this} timestamp, but the first has {first}"
        record.warn("mixed-times", problem, "The clock stands still at a prompt without one.")
    elif at and last and at.timestamp() < last.timestamp() and not layout.from_app:
        hint = "Rows are read from the top. Sort them with the oldest first."
        if last - at < timedelta(hours=1):
            hint += " If the clocks went back here, give each time its offset."
        record.warn("out-of-order", "this prompt is earlier than the one above it", hint)


def _is_message(layout: Layout, value: Item) -> bool:
    """Want every field, or one under its usual name. A heading may have a `text` or `author`."""
    found = [(need.name_in(value), need.names) for need in layout.needs.values()]
    is_usual = any(name in names[:1] for name, names in found)
    return all(name for name, _ in found) or is_usual or _is_tool_part(layout, value)


def _is_tool_part(layout: Layout, item: Item) -> bool:
    """Whether a call or its result stands among the messages, as in OpenAI's Responses API."""
    is_part = layout.parts.call.holds(item) or layout.parts.result.holds(item)
    return is_part and not layout.role.name_in(item)


@dataclass(slots=True)
class _Reader:
    """Reads the messages of one record. They have its person and inputs, unless they name any."""

    layout: Layout
    record: Record
    person: str = ""
    inputs: Item = field(default_factory=dict)

    def read(self, item: Item) -> Iterator[Message]:
        person, inputs = self.read_context(item)
        for message in self.read_item(item):
            yield replace(message, person=person, inputs=inputs) if person or inputs else message

    def read_context(self, item: Item) -> tuple[str, Item]:
        """Read whose an item is, and its inputs. The record takes the zone that it names."""
        layout, inputs = self.layout, self._read_inputs(item)
        zones = [inputs.pop(name) for name in list(inputs) if fields.fold(name) == "timezone"]
        zone = zones[0] if zones else layout.timezone.get(item)
        self.record.take_zone(zone, strict=not layout.from_app)
        return fields.word(layout.person.get(item)) or self.person, self.inputs | inputs

    def _read_inputs(self, item: Item) -> Item:
        given = decode_nested(self.layout.inputs.get(item))
        if isinstance(given, str) and re.match(r"\s*\w+\s*=", given):
            pairs = (pair.partition("=") for pair in _BETWEEN_INPUTS.split(given))
            given = {name.strip(): value.strip(" ;") for name, _, value in pairs}
        elif not isinstance(given, dict) and str(given or "").strip() and not self.layout.from_app:
            problem = "these inputs cannot be read, so the turn goes without them"
            self.record.warn("bad-inputs", problem, _INPUTS_HINT)
        inputs = dict(fields.mapping(given))
        inputs |= {found[1]: item[key] for key in item if (found := _INPUT_COLUMN.match(key))}
        inputs |= {name: named.get(item) for name, named in self.layout.named_inputs.items()}
        trimmed = {name: v.strip() if isinstance(v, str) else v for name, v in inputs.items()}
        return {name: value for name, value in trimmed.items() if value not in (None, "")}

    def read_item(self, item: Item) -> Iterator[Message]:
        layout = self.layout
        if layout.skip.holds(item):
            return
        if layout.prompt:
            yield self._read_prompt(item, layout.prompt.get(item))
            yield from (self._read_call(call, None) for call in self._list_calls(item))
            at = self._read_time(item, layout.reply_time)
            yield from self._read_reply(layout.reply.get(item), at)
            return
        role, content = layout.find_role(item), layout.text.get(item)
        if _is_tool_part(layout, item):
            yield from self.read_parts(item) if layout.parts.call.holds(item) else [TOOL]
        elif role == "result" or any(map(layout.parts.result.holds, fields.mappings(content))):
            yield TOOL
        elif role == "call":
            at = self._read_time(item, layout.time)
            yield self._read_call(fields.mapping(decode_nested(content)), at)
        elif role in ("user", "assistant"):
            calls = self._list_calls(item)
            if not layout.from_app and not calls and not layout.text.name_in(item):
                problem = f"this message has no '{next(iter(layout.text.names), 'text')}'"
                self._reject("no-content", problem, f"Its fields are: {', '.join(item)[:200]}.")
            if role == "user":
                said, at = [self._read_prompt(item, content)], None
            else:
                said = self._read_reply(content, at := self._read_time(item, layout.time))
            called = [self._read_call(call, at) for call in calls]
            # In an API's message the calls come last. A table's row has the reply that they led to.
            is_cell = role == "assistant" and isinstance(layout.calls.get(item), str)
            yield from called + said if is_cell else said + called
        elif role is None:
            written = fields.word(layout.role.get(item))
            problem = f"unknown role '{written[:40]}'" if written else "a message has no role"
            near = nearest(written, layout.roles)
            hint = f"Did you mean '{near}'?" if near else _ROLE_HINT % (written[:40] or "tutor")
            self._reject("unknown-role", problem, hint)

    def read_parts(self, content: object, at: datetime | None = None) -> Iterator[Message]:
        parts, texts = self.layout.parts, list[str]()
        for part in fields.listed(content):
            if isinstance(part, dict) and parts.call.holds(part):
                yield from self._join(texts, at)
                yield self._read_call(part, at)
                texts = []
                continue
            if isinstance(part, dict):
                shown = parts.only.allows(part) and not parts.skip.holds(part)
                part = parts.text.get(part) if shown else None
            # Where parts run on from each other, one that is only a space still counts.
            texts += [part] if isinstance(part, str) and not parts.join else fields.texts(part)
        yield from self._join(texts, at)

    def _read_reply(self, content: object, at: datetime | None) -> list[Message]:
        """An object that is no kind of part is a reply for a program."""
        messages = list(self.read_parts(content, at))
        is_data = isinstance(content, dict) and "type" not in content and not self.layout.from_app
        if is_data and not messages:
            return [Message("text", json.dumps(content, ensure_ascii=False), at)]
        return messages

    def _join(self, texts: list[str], at: datetime | None) -> Iterator[Message]:
        text = whole = self.layout.parts.join.join(texts)
        for opening, closing in self.layout.hidden:
            text = fields.remove_spans(text, opening, closing)
        if texts:
            yield Message("text", text if text == whole else text.strip(), at)

    def _read_prompt(self, item: Item, content: object) -> Message:
        layout, at = self.layout, self._read_time(item, self.layout.time)
        text = "\n\n".join(message.text for message in self.read_parts(content, at))
        if not text.strip():
            if layout.from_app and any(map(layout.parts.skip.holds, fields.mappings(content))):
                return NUDGE
            if not fields.mappings(content):  # Parts without text are pictures or files.
                self.record.warn("blank-prompt", "a prompt has no text")
        unattended = layout.unattended.holds(item)
        return Message("prompt", text, at, self.record.line, unattended=unattended)

    def _list_calls(self, item: Item) -> list[Item]:
        given = self.layout.calls.get(item)
        if isinstance(given, str) and given.strip():  # A table's cell holds them as JSON.
            given = fields.mapping(decode_nested(f'{{"calls": {given}}}')).get("calls", given)
            if isinstance(given, str) and not self.layout.from_app:
                self.record.warn("bad-calls", "these tool calls are not JSON, so they are skipped")
        return list(filter(None, fields.mappings(fields.listed(given))))

    def _read_call(self, part: Item, at: datetime | None) -> Message:
        parts = self.layout.parts
        at = self.record.time(parts.time.get(part)) or at
        call = fields.call(parts.name.get(part), parts.arguments.get(part), at)
        return Message("tool", call=call)

    def _read_time(self, item: Item, where: fields.Field) -> datetime | None:
        layout, value = self.layout, where.get(item)
        if isinstance(value, str) and TIME_OF_DAY.fullmatch(value.strip()):
            date = fields.string(layout.date.get(item))
            value = value if date in ("", value) else f"{date} {value}"
        zone = find_zone(where.key_in(item))
        strict = not layout.from_app
        return self.record.time(value, strict=strict, day_first=layout.day_first, written_in=zone)

    def _reject(self, code: str, problem: str, hint: str) -> None:
        if not self.layout.from_app and not self.layout.messages:
            raise Fatal(code, problem, self.record.line, hint)
        self.record.warn(code, f"{problem}, so it is skipped", hint)
