"""VS Code's log of a Copilot chat: the chat as it began, then each change to it.

`kind` 0 is the whole, 1 sets the value at the path `k`, and 2 adds to the list there, after
cutting it to `i` items. The result is what the chat's export would hold.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from pacekeeper.transcripts import fields
from pacekeeper.transcripts.formats import described
from pacekeeper.transcripts.layouts import SHIPPED_LAYOUTS
from pacekeeper.transcripts.model import Message
from pacekeeper.transcripts.records import Record

NAME = "copilot-chat"


def matches(value: dict[str, object]) -> bool:
    return value.get("kind") == 0 and "requests" in fields.mapping(value, "v")


def read(records: Iterable[Record]) -> Iterator[Message]:
    chat: dict[str, object] = {}
    for record in records:
        try:
            if record.value.get("kind") == 0:
                chat = fields.mapping(record.value, "v")
            else:
                _change(chat, record.value)
        except (LookupError, TypeError, ValueError, AttributeError):
            record.warn("bad-change", "this change does not fit the chat so far, so it is skipped")
    return described.read(SHIPPED_LAYOUTS[NAME], [Record(chat, 1, record.faults)])


def _change(place: Any, change: dict[str, Any]) -> None:
    *path, key = change["k"]
    for step in path:
        place = place[step]
    key = str(key) if isinstance(place, dict) else key
    if change["kind"] == 2:
        place[key] = (place.get(key) or [])[: change.get("i")] + (change.get("v") or [])
    else:
        place[key] = change.get("v")
