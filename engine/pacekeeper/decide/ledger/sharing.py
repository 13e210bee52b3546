"""What passes between a conversation's state and its person's."""

from typing import cast

from pacekeeper.decide.declarations import Declarations
from pacekeeper.decide.ledger import Ledger
from pacekeeper.decide.state import SHARED
from pacekeeper.model.state import PersonState, State


def join(ledger: Ledger, person: PersonState) -> None:
    """Take the person's clock and values in place of those that the conversation last saw.

    A person who has no clock yet takes the conversation's.
    """
    if not person["events"]:
        return
    own, personal = ledger.state.copy(), ledger.declared.personal
    ledger.take(person, SHARED)
    if not own["events"]:
        ledger.state["vars"] = {}
    elif own["began"] != person["began"]:
        unseen = (person["at"] or 0.0) - (own["at"] or 0.0)
        ledger.shift_times(person["now"] - own["now"] - unseen)
        if own["at"] is None or own["at"] - own["quiet"] <= person["began"]:
            ledger.forget_session()
    if own["day"] != person["day"]:
        ledger.forget(ledger.declared.daily)
    for key in ("vars", "remembered"):
        theirs = {name: value for name, value in person[key].items() if name in personal}
        mine = {name: value for name, value in ledger.state[key].items() if name not in personal}
        ledger.state[key] = mine | theirs
    if (ledger.state["vars"], ledger.state["remembered"]) != (own["vars"], own["remembered"]):
        ledger.adopt()


def share(state: State, declared: Declarations, person: PersonState) -> PersonState:
    """Give the person's next state. Values of packs that only others load stay while they last."""
    personal = declared.personal
    shared = cast(PersonState, {**person, **{k: v for k, v in state.items() if k in SHARED}})
    own = {key: lasts for key, lasts in declared.lasts.items() if key in personal}
    lasts = shared["lasts"] = person["lasts"] | own
    ended = {"session": state["began"] != person["began"], "day": state["day"] != person["day"]}
    for key in ("vars", "remembered"):
        others = {k: v for k, v in person[key].items() if k not in personal}
        others = {k: v for k, v in others.items() if not ended.get(lasts.get(k, "session"))}
        shared[key] = others | {k: v for k, v in state[key].items() if k in personal}
    return shared
