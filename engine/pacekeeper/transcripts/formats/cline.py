"""Cline's `api_conversation_history.json`, which holds what was sent to the model.

- Most `user` messages are tool results. What a person typed is inside a tag, such as `<task>`.
- A tool call is a block, or XML in the text. The assistant replies by calling a tool, too.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime

from pacekeeper.transcripts import fields
from pacekeeper.transcripts.layouts import APPS
from pacekeeper.transcripts.model import NUDGE, Message
from pacekeeper.transcripts.records import Record

NAME = "cline"
_TYPED = re.compile(r"^<(task|feedback|answer|user_message)>(.*?)(?:</\1>|\Z)", re.M | re.S)
# A file that was read may hold these tags too, so a tag counts only near the top of a block.
_LINES_ABOVE_TAG = 8
_RESULT = re.compile(r"\[(\w+)\b.*?\] Result:", re.S)
_CALL = re.compile(r"^<([a-z]+(?:_[a-z]+)+)>\s*(?=<)(.*?)(?:</\1>|\Z)", re.M | re.S)
_ARGUMENT = re.compile(r"<(\w+)>(.*?)(?:</\1>|\Z)", re.S)
_REPLIES: dict[str, str] = APPS[NAME]["replies"]


def matches(value: dict[str, object]) -> bool:
    texts = fields.texts(fields.mappings(value.get("content")))
    opens = ("<task>", "<environment_details>")
    return value.get("role") == "user" and any(text.startswith(opens) for text in texts)


def read(records: Iterable[Record]) -> Iterator[Message]:
    for record in records:
        blocks, at = fields.listed(record.value.get("content")), record.time(record.value.get("ts"))
        if record.value.get("role") == "assistant":
            yield NUDGE
            for block in blocks:
                yield from _read_block(block, at)
        elif typed := list(_find_typed(blocks)):
            yield Message("prompt", "\n\n".join(typed), at, record.line)


def _find_typed(blocks: list[object]) -> Iterator[str]:
    for block in blocks:
        for text in fields.texts(fields.mapping(block).get("content", block)):
            if text.startswith("<environment_details>") or not (found := _TYPED.search(text)):
                continue
            above = text[: found.start()]
            result = _RESULT.match(above)
            from_a_tool = result and result[1] not in _REPLIES and found[1] != "feedback"
            # A result opens by quoting its question, however long that is.
            lines = above.count("\n", result.end() if result else 0)
            if not from_a_tool and lines <= _LINES_ABOVE_TAG:
                yield found[2].strip()


def _read_block(block: object, at: datetime | None) -> Iterator[Message]:
    if (use := fields.mapping(block)).get("type") == "tool_use":
        yield _read_call(fields.string(use.get("name")), fields.mapping(use, "input"), at)
        return
    text = fields.remove_spans(fields.text(block), "<thinking>", "</thinking>")
    calls = list(_CALL.finditer(text))
    yield Message("text", text[: calls[0].start() if calls else None].strip(), at)
    for call in calls:
        if call[1] != "task_progress":
            yield _read_call(call[1], {k: v.strip() for k, v in _ARGUMENT.findall(call[2])}, at)


def _read_call(name: str, arguments: dict[str, object], at: datetime | None) -> Message:
    if name in _REPLIES:
        return Message("text", fields.string(arguments.get(_REPLIES[name])), at)
    return Message("tool", call=fields.call(name, arguments, at))
