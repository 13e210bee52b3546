"""What a request can name in the upstream's own storage, and who may name it.

The upstream tells keys apart, so under the server's key it takes all callers for one. The proxy
notes whom it gave each stored answer to. It never sees who made a file, so it lets nobody name one.
"""

from contextlib import suppress
from typing import TypedDict, cast

from pacekeeper.hosts.http import wire
from pacekeeper.hosts.http.chat import Chat
from pacekeeper.hosts.http.headers import Sender
from pacekeeper.hosts.http.notes import check_format
from pacekeeper.hosts.stores import Record, Store, StoreError
from pacekeeper.hosts.stores.store import Visit
from pacekeeper.text.data import mappings

_AT_TOP = ("conversation", "prompt")
_ANYWHERE = ("file_id", "file_ids", "vector_store_ids", "container", "container_id", "skill_id")
_APPS_OWN = ("parameters", "input_schema", "schema", "metadata", "input_examples")


class Link(TypedDict, total=False):
    """What is noted under an id. An id that this caller and person were not given has none."""

    conversation: str  # The key of the record that was saved with the answer.
    person: str | None
    denied: list[str]  # The ids of its tool calls that were kept from the app.


def note(visit: Visit, sender: Sender, ids: list[str], link: Link) -> None:
    def change(record: Record) -> None:
        check_format(record)
        record.data["link"] = link | {"person": sender.person}

    for given in ids:
        visit.update(wire.make_key(sender.caller, "given", given), change)


def find(store: Store, sender: Sender, given: str) -> Link:
    record = store.read(wire.make_key(sender.caller, "given", given)) if given else Record()
    check_format(record)
    link = cast(Link, record.data.get("link", {}))
    return link if link.get("person", sender.person) == sender.person else {}


def check(store: Store, chat: Chat, *, files: bool) -> None:
    """Refuse a request that names what may be another's. `files` lets it name those."""
    if not files and (field := _find_stored_field(chat.body)):
        message = (
            f"'{field}' names something that the upstream stores, and callers share the server's "
            "key. Send the content itself, or use a server that has just one token or passes your "
            "own key on"
        )
        raise wire.RefusalError(403, "forbidden", message)

    def is_known(given: str) -> bool:
        with suppress(StoreError):
            return bool(find(store, chat.sender, given))
        return False

    chat.share_key(is_known)
    if not all(find(store, chat.sender, given) for given in chat.stored_ids):
        message = "the request names a response or an item that this caller was not given"
        raise wire.RefusalError(404, "not_found", message)


def _find_stored_field(body: wire.Json) -> str | None:
    waiting = [body]
    while waiting:
        part = waiting.pop()
        for field, value in part.items():
            is_arguments = field == "input" and str(part.get("type")).endswith("tool_use")
            if field in _APPS_OWN or is_arguments:
                continue
            # A container that is only described is a new one, unless what it holds is stored.
            is_new = field == "container" and isinstance(value, dict) and not value.get("id")
            if value and not is_new and (field in _ANYWHERE or (part is body and field in _AT_TOP)):
                return field
            waiting += mappings(value if isinstance(value, list) else [value])
    return None
