"""Whose an intent is: its conversation's, and that of others in the project where it was stated."""

from pacekeeper.decide.declarations import INTENT
from pacekeeper.decide.event import Event
from pacekeeper.decide.ledger import Ledger

_PROJECT, _STATED_IN, _LAST_IN = "session.project", "session.stated_in", "session.last_stated_in"
_DONE = "session.intent_done"


def note(ledger: Ledger, event: Event) -> None:
    """Take the event's intent. Call it before the event's inputs are remembered."""
    if INTENT not in event.inputs:
        return
    state, project = ledger.state, _find_project(ledger, event)
    is_own = state["intent"] == state["remembered"].get(INTENT)
    if is_done(ledger, event):
        if is_own or state["vars"][_STATED_IN] == project:
            state["intent"] = ""
    elif event.inputs[INTENT] or is_own:  # An empty one does not take back another's.
        state["intent"] = str(event.inputs[INTENT])
        ledger.assign({_STATED_IN: project})


def is_done(ledger: Ledger, event: Event) -> bool:
    stated = str(event.inputs.get(INTENT, "")).strip(" .!").lower()
    return bool(stated) and stated in ledger.declared.texts(_DONE)


def end_session(ledger: Ledger) -> None:
    """Keep an intent for one more session. A record in use never expires, so its text has to."""
    state = ledger.state
    state["last_intent"], state["intent"] = state["intent"], ""
    ledger.assign({_LAST_IN: state["vars"][_STATED_IN]})


def list_facts(ledger: Ledger, event: Event) -> dict[str, str]:
    """Give the intents that this conversation may read."""
    state, project = ledger.state, _find_project(ledger, event)
    known = {INTENT: ""} if is_done(ledger, event) else {}
    is_here = state["vars"][_STATED_IN] == project
    if state["intent"] and is_here and not state["remembered"].get(INTENT):
        known[INTENT] = state["intent"]
    was_here = state["vars"][_LAST_IN] == project
    return known | {"session.last_intent": state["last_intent"] if was_here else ""}


def _find_project(ledger: Ledger, event: Event) -> str:
    return str(event.inputs.get(_PROJECT, ledger.state["remembered"].get(_PROJECT, "")))
