"""Opening what a store holds, whichever release wrote it.

What a later release wrote is refused, and left as it is. An app may keep a session's state itself,
so that state is brought up to date below the stores, by `decide.state.restore`.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any

from pacekeeper.decide import state as states
from pacekeeper.hosts.stores.record import FORMAT, Record, StoreError
from pacekeeper.model.state import FORMAT as STATE_FORMAT
from pacekeeper.model.state import PersonState

_DAMAGE = (LookupError, TypeError, ValueError, RecursionError)
_Messages = Sequence[tuple[str, str]]  # Each with its role and its text.


def decode(content: bytes) -> Record | None:
    """Give the record, or None if it is damaged."""
    try:
        stored = json.loads(content)
        check_format(stored["format"], FORMAT)
        state, data, people = stored["session"], stored["data"], stored.get("people", [])
        if state is not None:
            check_format(state["format"], STATE_FORMAT)
        record = Record(state, data)
    except _DAMAGE:
        return None
    record.people = people
    return record if isinstance(data, dict) and isinstance(people, list) else None


def decode_person(content: bytes) -> PersonState | None:
    """Give a person's state, or None if it is damaged."""
    try:
        stored = json.loads(content)
        check_format(stored["format"], STATE_FORMAT)
        return states.restore_person(stored)
    except _DAMAGE:
        return None


def check_format(found: int, known: int, what: str = "a stored session") -> None:
    if found > known:
        raise StoreError(
            f"{what} has format {found}, and this Pacekeeper reads format "
            f"{known}; upgrade Pacekeeper to open it"
        )


def move_intent(active: Record) -> None:
    """File the one waiting intent that earlier releases kept under its project, or "" for any."""
    if intent := active.data.pop("intent", None):
        active.data.setdefault("intents", {})[active.data.pop("project", "")] = intent


def move_lasting(record: Record) -> None:
    """Put lasting text into the session's state, beside which the proxy of 0.1.0 kept it."""
    if lasting := record.data.pop("lasting", None):
        record.restore(_add_lasting(record.state, lasting))
    before = record.data.get("turn", {}).get("before", {})  # What a retry starts from.
    if lasting := before.pop("lasting", None):
        before["session"] = _add_lasting(before["session"], lasting)


def _add_lasting(saved: object, lasting: dict[str, str]) -> dict[str, Any]:
    state = states.fresh() if saved is None else states.restore(saved)
    return {**state, "memory": state["memory"] | {"lasting": lasting}}


def find_by_receipt(
    read: Callable[[str], Record],
    key: Callable[..., str],
    system: object,
    said: _Messages,
    sent: _Messages,
    whole: str,
) -> tuple[Record, bool]:
    """Find a proxied conversation with no session header, and say whether its text is proven.

    Earlier releases filed a receipt under each prompt and reply, and a clock under the opening.

    Args:
        said: A history that ends with a reply. `whole` is its digest with `system`.
        sent: The request's messages as they were sent, by which 0.1.0 named an opening.
    """
    prompts = [text for role, text in said if role == "user"]
    index = read(key("receipts", prompts[-1:], said[-1][1])).data
    if own := [one for one in index.get("receipts", ()) if one["whole"] == whole]:
        is_proven = len(own) == 1 and own[0]["shaped"] and "incomplete" not in index
        return read(own[0]["key"]), bool(is_proven)
    for messages in (said, sent):
        at = [index for index, (role, _) in enumerate(messages) if role == "user"] or [0]
        kind, last = ("opening", at[1]) if at[1:] else ("first", at[0])
        found = read(key(kind, system, messages[: last + 1]))
        found = read(found.data["link"]) if "link" in found.data else found
        if found.state is not None:
            break
    return found, False
