"""A state on its way out and in: a new one, a copy for the host, and one read back."""

import json
import re
from typing import Any, TypeVar, cast

import msgspec

from pacekeeper.errors import InputError
from pacekeeper.model.state import FORMAT, PersonState, Shared, State

T = TypeVar("T")
_NESTED = (dict, list, tuple)
_FAULTY_KEY = re.compile(r"(?:\$\.|field `)(\w+)")  # In msgspec's message.


def _shared() -> Shared:
    return {
        "seed": 0,
        "events": 0,
        "now": 0.0,
        "verified": True,
        "measured": 0.0,
        "at": None,
        "peak": None,
        "quiet": 0.0,
        "waited": 0.0,
        "began": 0.0,
        "day": 0,
        "all_turns": 0,
        "intent": "",
        "last_intent": "",
    }


SHARED = tuple(_shared())
CLOCK = tuple(key for key in SHARED if not key.endswith("intent"))  # It holds nobody's words.


def fresh_person() -> PersonState:
    return {"format": FORMAT, **_shared(), "vars": {}, "remembered": {}, "lasts": {}}


def fresh() -> State:
    return {
        "format": FORMAT,
        "policy": "",
        **_shared(),
        "idle": 0.0,
        "turn": 0,
        "prompted": False,
        "replied": True,
        "prompt": "",
        "inputs": {},
        "framed": [],
        "remembered": {},
        "vars": {},
        "pending": [],
        "memory": {},
        "hidden": "",
    }


def export(value: T) -> T:
    """Make a copy that shares nothing, with lists for tuples as in JSON."""
    if isinstance(value, dict):
        items = value.items()
        return cast(T, {k: export(v) if isinstance(v, _NESTED) else v for k, v in items})
    return cast(T, [export(item) for item in value]) if isinstance(value, _NESTED) else value


def restore(saved: object) -> State:
    """Check and copy what `Session.state` gave, or its JSON text."""
    return check(upgrade(saved), State)


def restore_person(saved: object) -> PersonState:
    """Check and copy what `Person.state` gave, or its JSON text."""
    state = read_saved(saved, "person")
    if "turn" in state:
        raise InputError("the saved state is a session's; give it to person.session()")
    return check(state, PersonState)


def read_saved(saved: object, owner: str) -> dict[str, Any]:
    """Give saved data as a mapping, if its format is one that we read."""
    try:
        state = json.loads(saved) if isinstance(saved, str | bytes) else saved
    except (ValueError, RecursionError) as error:
        raise InputError(f"the saved state is not JSON: {error}") from None
    if not isinstance(state, dict) or "format" not in state:
        raise InputError(f"the saved state is not one that {owner}.state gave")
    if state["format"] != FORMAT:
        raise InputError(
            f"the saved state has format {state['format']!r}, and this Pacekeeper reads "
            f"format {FORMAT}; upgrade Pacekeeper to open it"
        )
    return state


def check(state: dict[str, Any], kind: type[T]) -> T:
    """Copy saved data as one of the stored types."""
    try:
        return msgspec.convert(state, kind)
    except (msgspec.ValidationError, UnicodeError, RecursionError) as error:
        key = _FAULTY_KEY.search(str(error))
        fault = f"'{key[1]}' is missing or wrong" if key else error
        raise InputError(f"the saved state is damaged: {fault}") from None


def upgrade(saved: object) -> dict[str, Any]:
    """Give a saved state the keys that 0.1.0 lacked. An app may hold one itself, with no store."""
    if "began" in (old := read_saved(saved, "session")):
        return old
    added = {"waited": 0.0, "began": 0.0, "day": 0, "all_turns": 0, "intent": "", "last_intent": ""}
    state = check(old | added, State)
    return {
        **state,
        "waited": state["quiet"],
        "began": (state["at"] or 0.0) - state["measured"],
        "all_turns": state["turn"],
        "intent": state["remembered"].get("session.intent", ""),
    }
