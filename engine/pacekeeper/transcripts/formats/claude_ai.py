"""Claude.ai exports: each record is a conversation.

- Messages are put in time order, which older exports do not keep.
- Content blocks win over the flat text, which mixes in thinking and placeholders.
- An artifact written into the text becomes a code block.
"""

import re
from collections.abc import Iterable, Iterator

from pacekeeper.transcripts import fields
from pacekeeper.transcripts.model import NUDGE, Message
from pacekeeper.transcripts.records import Record

NAME = "claude-ai"
_PLACEHOLDER = "```\nThis block is not supported on your current device yet.\n```"
_ARTIFACT_TAG = re.compile(r"<antArtifact\b[^<>]*>\n?|\n?</antArtifact>")


def matches(value: dict[str, object]) -> bool:
    return isinstance(value.get("chat_messages"), list)


def read(records: Iterable[Record]) -> Iterator[Message]:
    for record in records:
        record.faults.why_empty = "Every message in it is blank."
        yield Message("start", fields.string(record.value.get("name")))
        messages = []
        for item in fields.mappings(record.value.get("chat_messages")):
            sender, at = fields.word(item.get("sender")), record.time(item.get("created_at"))
            text = fields.text(item.get("content") or item.get("text"))
            if sender == "human":
                text = text or fields.text(item.get("text"))
                messages.append(Message("prompt", text, at, record.line))
            elif sender == "assistant":
                messages += [
                    Message("nudge", at=at, call=fields.call(b.get("name"), b.get("input"), at))
                    for b in fields.mappings(item.get("content"))
                    if b.get("type") == "tool_use"
                ]
                messages.append(Message("text", _render(text), at))
        if all(message.at for message in messages):
            # A prompt and its reply can carry the very same time.
            messages.sort(key=lambda message: (message.at, message.kind != "prompt"))
        for message in messages:
            yield NUDGE  # A second reply in a row is a retry.
            yield message


def _render(text: str) -> str:
    text = fields.remove_spans(text, "<antThinking>", "</antThinking>").replace(_PLACEHOLDER, "")
    # Four backticks, so that an artifact may hold code blocks of its own.
    return _ARTIFACT_TAG.sub("\n````\n", text).strip()
