"""What a conversation's latest replies hid, so that "more" follows the one that the user sees.

After an edit, a new try or a side request, that is not the last one written. The record's `data`
has `hidden`: [the digest of a reply as shown, what was hidden after it], oldest first.
"""

from pacekeeper.hosts.stores.record import Record
from pacekeeper.session import Session

_KEPT_REPLIES, _KEPT_CHARS = 8, 256 * 1024


def keep_hidden(record: Record, reply: str, session: Session) -> None:
    """Note what "more" brings now, under the digest of the reply that has just been shown."""
    others = [old for old in record.data.get("hidden", ()) if old[0] != reply]
    entries = [*others, [reply, session.snapshot["hidden"]]]
    record.data["hidden"] = keep_newest(entries[-_KEPT_REPLIES:], _KEPT_CHARS)


def go_back_to(record: Record, reply: str, session: Session) -> None:
    """Make "more" follow the reply with this digest, if it is known."""
    for known, hidden in record.data.get("hidden", ()):
        if known == reply:
            session.set_hidden(hidden)


def keep_newest(entries: list[list[str]], room: int) -> list[list[str]]:
    """Keep as many of the last entries as fit the room."""
    excess = sum(map(measure, entries)) - room
    while excess > 0:
        excess -= measure(entries.pop(0))
    return entries


def measure(entry: list[str]) -> int:
    return sum(map(len, entry))
