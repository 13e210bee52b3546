"""ChatGPT exports: each record is a conversation, kept as a tree of edits and retries.

Only the branch that ends at `current_node` is read, in the order of its links: times can be
missing or run backwards. Citation marks, which the app draws as chips, are removed. A link
keeps its words.
"""

import re
from collections.abc import Iterable, Iterator

from pacekeeper.transcripts import fields
from pacekeeper.transcripts.formats import order
from pacekeeper.transcripts.model import Message
from pacekeeper.transcripts.records import Record

NAME = "chatgpt"
_SHOWN = ("", "text", "multimodal_text")
_ENTITY = re.compile(
    r'\ue200\w{0,9}(?:entity|product)\ue202\[\s*"[^"\ue200]*",\s*"((?:\\"|[^"\ue200\ue201])*+)'
    r"[^\ue200\ue201]*\ue201"
)
_LINK = re.compile(
    "\ue200(?:url|link|link_title|video)\ue202([^\ue200-\ue202]*)"
    "(?:\ue202(https?://[^\ue200-\ue202\\s()]*)(?=\ue201))?[^\ue200\ue201]*\ue201"
)
_MARK = re.compile("\ue200[^\ue200\ue201]*\ue201|[\ue200-\ue206]|【[\\d:]+†[^【】]*】")


def matches(value: dict[str, object]) -> bool:
    return isinstance(value.get("mapping"), dict) and ("current_node" in value or "title" in value)


def read(records: Iterable[Record]) -> Iterator[Message]:
    for record in records:
        yield Message("start", fields.string(record.value.get("title")))
        for message in _find_branch(record):
            role = fields.word(fields.mapping(message, "author").get("role"))
            content, metadata = (fields.mapping(message, key) for key in ("content", "metadata"))
            if role == "assistant" and message.get("recipient") not in (None, "all", "bio"):
                # Saving a memory ("bio") can follow the reply, so it does not count.
                given = content.get("text") or fields.text(content.get("parts"))
                at = record.time(message.get("create_time") or None)
                yield Message("tool", call=fields.call(message["recipient"], given, at))
            elif (
                role in ("user", "assistant")
                and message.get("recipient") in (None, "all")
                and message.get("channel") in (None, "final")
                and fields.word(content.get("content_type")) in _SHOWN
                and not metadata.get("is_visually_hidden_from_conversation")
            ):
                text = _remove_marks(fields.text(content.get("parts")))
                at = record.time(message.get("create_time") or None)
                yield Message("prompt" if role == "user" else "text", text, at, record.line)


def _remove_marks(text: str) -> str:
    text = _LINK.sub(lambda link: f"[{link[1]}]({link[2]})" if link[2] else link[1], text)
    return _MARK.sub("", _ENTITY.sub(lambda entity: entity[1].replace('\\"', '"'), text))


def _find_branch(record: Record) -> list[dict[str, object]]:
    nodes = fields.mapping(record.value, "mapping")
    parents = {key: fields.string(fields.mapping(nodes, key).get("parent")) for key in nodes}
    key = fields.string(record.value.get("current_node"))
    if nodes and key not in nodes:
        inner = set(parents.values())
        key = next((name for name in reversed(nodes) if name not in inner), "")
        problem = "this conversation does not say which branch is current, so its last is read"
        record.warn("no-current-node", problem)
    return [fields.mapping(nodes, name, "message") for name in order.trace_path(parents, key)]
