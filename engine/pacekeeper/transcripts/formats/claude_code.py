"""Claude Code session logs.

- File order is the truth: parent links dangle and timestamps run backwards.
- One API message spans several lines, so lines are merged. Only a repeated `uuid` is dropped.
- Most `user` lines were not typed by a person: tool results, commands, notices and summaries.
- A prompt is unattended if it follows a scheduled task's notice, or came from `claude -p`.
"""

from collections.abc import Iterable, Iterator

from pacekeeper.transcripts import fields
from pacekeeper.transcripts.faults import SUBAGENT
from pacekeeper.transcripts.layouts import APPS
from pacekeeper.transcripts.model import CLOSE, NUDGE, Message
from pacekeeper.transcripts.records import Record, open_table

NAME = "claude-code"


def matches(value: dict[str, object]) -> bool:
    if value.get("type") in ("user", "assistant"):
        return "message" in value and ("uuid" in value or "sessionId" in value)
    # A session that was closed before its first prompt holds only bookkeeping.
    return "type" in value and any(key in value for key in ("sessionId", "leafUuid", "snapshot"))


def read(records: Iterable[Record]) -> Iterator[Message]:
    with open_table("seen (uuid TEXT PRIMARY KEY) WITHOUT ROWID") as seen:
        scheduled = False
        for record in records:
            kind, uuid = record.value.get("type"), fields.string(record.value.get("uuid"))
            scheduled |= record.value.get("subtype") == "scheduled_task_fire"
            if kind not in ("user", "assistant", "attachment"):
                continue
            if record.value.get("isSidechain") is True:
                record.faults.why_empty = SUBAGENT
                continue
            if uuid and not seen.execute("INSERT OR IGNORE INTO seen VALUES (?)", [uuid]).rowcount:
                continue
            if kind == "assistant":
                scheduled = False
                yield from _read_reply(record)
            elif said := _read_user(record, scheduled) if kind == "user" else _read_queued(record):
                scheduled &= said is NUDGE
                yield said


def _read_reply(record: Record) -> Iterator[Message]:
    message = fields.mapping(record.value, "message")
    if message.get("model") == "<synthetic>" or record.value.get("isApiErrorMessage"):
        return
    for block in fields.listed(message.get("content")):
        use = fields.mapping(block)
        if fields.word(use.get("type")).endswith("tool_use"):
            call = fields.call(use.get("name"), use.get("input"), record.stamp())
            yield Message("tool", call=call)
        elif text := fields.text(block):
            yield Message("text", text, record.stamp())


def _read_user(record: Record, scheduled: bool) -> Message | None:
    value = record.value
    content = fields.mapping(value, "message").get("content")
    if any(block.get("type") == "tool_result" for block in fields.mappings(content)):
        return None
    origin = fields.mapping(value, "origin").get("kind")
    scheduled &= origin != "human"
    injected = value.get("isMeta") or origin not in (None, "human")
    if value.get("isCompactSummary") or (injected and not scheduled):
        return NUDGE
    return _read_typed(content, record, scheduled or value.get("entrypoint") == "sdk-cli")


def _read_queued(record: Record) -> Message | None:
    """Read a prompt that was typed while the assistant was working."""
    attachment = fields.mapping(record.value, "attachment")
    if attachment.get("type") != "queued_command":
        return None
    origin = fields.mapping(attachment, "origin").get("kind", "human")
    mode = attachment.get("commandMode", "prompt")
    if attachment.get("isMeta") or origin != "human" or mode != "prompt":
        return NUDGE
    return _read_typed(attachment.get("prompt"), record)


def _read_typed(content: object, record: Record, unattended: bool = False) -> Message:
    if (message := read_prompt(fields.text(content))).kind != "prompt":
        return message
    return Message("prompt", message.text, record.stamp(), record.line, unattended=unattended)


def read_prompt(text: str) -> Message:
    """Tell what a person typed from a command or a notice, which the app sends in their name."""
    whole = text = text.strip()
    for tag in APPS[NAME]["added"]:
        text = fields.remove_spans(text, f"<{tag}>", f"</{tag}>").strip()
    if text.startswith(tuple(APPS[NAME]["commands"])):
        return CLOSE
    if text.startswith(tuple(APPS[NAME]["notices"])) or (whole and not text):
        return NUDGE
    return Message("prompt", text)
