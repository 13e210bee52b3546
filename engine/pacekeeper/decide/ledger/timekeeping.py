"""What the passing of time does to a state: its clock, its turn, its day and its session.

Time is the sum of the gaps between events, in UTC. A clock that steps back adds none, and neither
does its jump forward again. An event that only comes out of order leaves the clock where it is.
"""

from typing import NamedTuple, cast

from pacekeeper import limits
from pacekeeper.decide.declarations import INTENT, SWITCHED_OFF, UNATTENDED, USED_TOOLS
from pacekeeper.decide.event import Event
from pacekeeper.decide.ledger import Ledger, intents
from pacekeeper.model.policy import Value
from pacekeeper.model.state import State
from pacekeeper.policy.times import duration_seconds

_LENGTH, _CONTINUES = "session.session_length", "session.continues_turn"
# These describe one event. Other inputs given with a prompt hold for its reply too.
_MOMENTARY = (_LENGTH, _CONTINUES)


class Reading(NamedTuple):
    """A session's clock at some moment, in seconds."""

    length: float
    quiet: float  # Since the last sign of the person.


def read(state: State, epoch: float) -> Reading:
    unseen = _count_elapsed(state, epoch)
    return Reading(state["measured"] + unseen, state["waited"] + unseen)


def advance(ledger: Ledger, event: Event) -> bool:
    """Move the clock and the turn on. True if a long gap has begun a new session.

    Only a sign of the person keeps a session open: a prompt, or an `active` event. Where a host
    sends no prompts, its replies stand for them.

    A length from the host wins over our own. With no time at all, each turn adds an estimate
    and the clock is unverified, until a real time replaces the estimate.
    """
    state, name = ledger.state, event.name
    if not state["events"]:
        state["seed"] = int((event.epoch or 0) * 1000)
        state["verified"] = event.epoch is not None
        state["began"] = event.epoch or 0.0
    state["events"] += 1
    written = event.inputs.get(_LENGTH)
    length = duration_seconds(str(written)) if written else None
    seconds = _move_clock(ledger, event.epoch)
    if state["verified"]:  # After estimates the seconds span many turns, so they are no gap.
        state["quiet"] = round(state["quiet"] + seconds, 3)
        state["waited"] = round(state["waited"] + seconds, 3)
    unprompted = name == "reply" and not state["prompted"]
    is_sign = name in ("prompt", "active") or unprompted
    ledger.away = state["waited"]
    expired = ledger.away >= ledger.declared.gap_seconds
    if new_session := expired and is_sign and (length is None or length < state["now"]):
        _restart(ledger, seconds)
        seconds = 0.0
    begins_turn = name == "prompt" or (unprompted and not event.inputs.get(_CONTINUES))
    if event.epoch is not None or length is not None:
        _measure(ledger, round(state["measured"] + seconds, 3) if length is None else length)
        if event.epoch is None:
            state["at"] = state["peak"] = None
    elif begins_turn and state["all_turns"]:
        state["now"] += ledger.declared.turn_seconds
        state["verified"] = False
    if begins_turn:
        state["turn"] += 1
        state["all_turns"] += 1
        state["idle"] = state["quiet"]
    if name in ("prompt", "reply"):
        ledger.close_revision(new_turn=begins_turn)
    day = int((event.epoch or 0) + event.offset) // 86_400
    # Another zone may be a day behind. Further back, the later date was a fault of the clock.
    if day > state["day"] or (event.epoch is not None and day < state["day"] - 1):
        state["day"] = day
        ledger.forget(ledger.declared.daily)
    _note_turn(ledger, event)
    attended = not event.inputs.get(UNATTENDED, state["inputs"].get(UNATTENDED))
    if name == "active" or (attended and name in ("prompt", "reply")):
        state["quiet"] = 0.0
        state["waited"] = 0.0 if is_sign else state["waited"]
    return new_session


def list_facts(ledger: Ledger, event: Event) -> dict[str, Value]:
    """Give what the rules know of the clock, once `advance` has taken the event."""
    state, gap = ledger.state, ledger.declared.gap_seconds
    began = state["memory"].get("session.turn_began", state["now"])
    ends_long_turn = event.name == "reply" and state["now"] - began >= gap
    idle = state["idle"] if event.name in ("prompt", "reply") else state["quiet"]
    switch = state["remembered"].get("session.switch", "")
    is_off = switch == "off" if switch else state["vars"]["session.off_today"]
    return {
        "now": state["now"],
        "session.minutes": int((began if ends_long_turn else state["now"]) // 60),
        "session.turn": state["turn"],
        "session.all_turns": state["all_turns"],
        "session.running": state["all_turns"] > 0 and state["waited"] < gap,
        "session.waited_seconds": int(state["waited"]),
        "session.away_minutes": ledger.away / 60,
        "session.idle_minutes": int(idle // 60),
        "session.clock_verified": state["verified"],
        SWITCHED_OFF: state["vars"][SWITCHED_OFF] or is_off,
        **intents.list_facts(ledger, event),
    }


def work(ledger: Ledger, seconds: float, since: float) -> None:
    """Add work that no event marks, as a policy test does. `since` is when it began."""
    if (last := ledger.state["at"]) is None:
        last = since
        _move_clock(ledger, since)
    until = last + seconds
    _measure(ledger, round(ledger.state["measured"] + _move_clock(ledger, until), 3))


def begin_anew(ledger: Ledger, epoch: float) -> None:
    """Begin a new session now, at the host's word."""
    _restart(ledger, _move_clock(ledger, epoch))
    ledger.state["quiet"] = ledger.state["waited"] = 0.0


def _count_elapsed(state: State, epoch: float | None) -> float:
    last, peak = state["at"], state["peak"]
    if epoch is None or last is None or peak is None:
        return 0.0
    return round(float(epoch - peak if epoch >= peak else max(0.0, epoch - last)), 3)


def _move_clock(ledger: Ledger, epoch: float | None) -> float:
    state = ledger.state
    seconds, last = _count_elapsed(state, epoch), state["at"]
    if epoch is not None and (last is None or not 0 < last - epoch <= limits.LATE_SECONDS):
        state["at"] = epoch
        state["peak"] = epoch if state["peak"] is None else max(epoch, state["peak"])
    return seconds


def _measure(ledger: Ledger, now: float) -> None:
    state = ledger.state
    if now < state["now"]:
        # A corrected estimate leaves past moments where they were. A host that shortens the
        # session takes them along, or a break under way would grow longer.
        back = state["now"] - now if state["verified"] else 0.0
        then = cast(dict[str, float], state["vars"])
        for key in ledger.declared.times:  # One from an earlier session is below zero.
            ledger.assign({key: max(min(0.0, then[key]), min(now, then[key] - back))})
    state["now"] = state["measured"] = now
    state["verified"] = True


def _restart(ledger: Ledger, unseen: float) -> None:
    """Begin a new session, `unseen` seconds after the clock was last measured."""
    state = ledger.state
    ledger.shift_times(-state["measured"] - unseen)
    state["began"] = state["at"] or state["began"] + state["now"]
    intents.end_session(ledger)
    state.update({"now": 0.0, "measured": 0.0, "verified": True, "all_turns": 0})
    ledger.forget_session()


def _note_turn(ledger: Ledger, event: Event) -> None:
    state, given = ledger.state, event.inputs
    intents.note(ledger, event)
    given = given | {INTENT: ""} if intents.is_done(ledger, event) else given
    if remembered := {key: given[key] for key in given if key in ledger.declared.remembered}:
        state["remembered"] = state["remembered"] | remembered
    if event.name == "tool":
        state["remembered"] = state["remembered"] | {USED_TOOLS: True}
    if event.name == "prompt":
        ledger.keep_prompt(event.text)
        held = {k: v for k, v in given.items() if k not in _MOMENTARY and k not in remembered}
        state.update({"inputs": held, "prompted": True, "replied": False})
        ledger.remember(state["memory"] | {"session.turn_began": state["now"]})
    elif event.name == "reply":
        state["replied"] = True
    else:
        return
    if event.name == "prompt" or not given.get(_CONTINUES):
        state["framed"] = []
