"""The steps that only our own scripts take: the Claude Code mod, and in part opencode's plugin.

A script takes an `Answer` as it is, with the `extra` fields that these steps add.

The mod lives as long as the window, so it carries a message's `state` from call to call. It can
also redraw a message. So one that waits for its short form is shown as it would be without one.
"""

from collections.abc import Callable
from typing import cast

from pacekeeper.hosts import switch
from pacekeeper.hosts.agents import ending, guards
from pacekeeper.hosts.agents.call import Call
from pacekeeper.hosts.stores import Record
from pacekeeper.turn.machine import Turn, TurnState

# Of calls and answers. An installed mod outlasts an upgrade, and stands aside if this has changed.
MOD_FORMAT = 1
MOD_VARIABLE = "PACEKEEPER_MOD"  # Holds the id of the conversation that the mod serves.


def describe_policy(call: Call) -> None:
    """Add to every answer the events that are guarded, and whether a pack shows tips.

    If a later call fails, guarded text has to wait. `failed` says that there is no policy.
    """
    try:
        guarded = guards.list_guarded_events(call.setup.evaluator.policy)
        call.answer.extra |= {"guards": guarded, "ticks": call.setup.hears("tick")}
    except Exception as error:
        call.setup.note_problem(error)
        call.answer.extra["failed"] = True


def continue_message(call: Call) -> None:
    """Take a batch of lines. `opening` is a first line to show while the rest is held."""
    turn = _resume(call, record := _read(call))
    is_first = not turn.draft.strip()
    call.answer.shown = call.sort_effects(turn.text(call.field("delta", str))).shown
    call.answer.extra["state"] = turn.state
    if is_first and not call.answer.shown and (line := turn.draft.strip().partition("\n")[0]):
        alone = call.open_turn(record, {"continues": True}).end_message(line, last=True)
        if call.sort_effects(alone).shown.startswith(line):  # No rule minds it.
            call.answer.extra["opening"] = line


def end_message(call: Call) -> None:
    """Take the last batch. `again` asks for a revision, which matters only if the turn ends."""

    def change(record: Record) -> None:
        turn, finished = _resume(call, record), call.field("finished", bool, True)
        effects = turn.end_message(call.field("delta", str), last=True, finished=finished)
        wanted = call.sort_effects(effects)
        instead = wanted.asked.instead if wanted.asked else ""
        ending.note_message(call, record, turn.draft, turn.shown + instead)
        call.outcomes += turn.outcomes
        call.answer.shown = wanted.shown + instead
        if wanted.asked:
            # The answer is stored, so this leaves the draft out.
            state = {key: value for key, value in turn.state.items() if key != "draft"}
            call.answer.again, call.answer.extra = wanted.asked.brief, {"state": state}

    _update(call, change)


def take_revision(call: Call) -> None:
    """Take the model's short form, or why there is none. `shown` is the whole message."""

    def change(record: Record) -> None:
        turn, answer = _resume(call, record), call.field("answer", str, "") or None
        call.sort_effects(turn.revision(answer, call.field("failure", str, "")))
        call.outcomes += turn.outcomes
        call.answer.shown = turn.shown

    _update(call, change)


def try_prompt(call: Call) -> None:
    """Say whether a prompt would be answered with no model. Nothing is saved."""
    effects = call.open_turn(_read(call)).prompt(call.field("prompt", str))
    call.answer.extra["is_control"] = call.sort_effects(effects).call is None


def note_sign(call: Call) -> None:
    """Take a sign that the person is at this window. It tells nothing of the rest of the desk."""
    inputs = switch.read_inputs() | call.setup.keep_known(desk="unread")
    if reminder := call.update(lambda record: call.send(record, "active", **inputs).text):
        call.answer.notices, call.answer.alert = [reminder], reminder


def mask_result(call: Call) -> None:
    """Mask what a tool or a file gives the model."""
    call.answer.extra["value"] = guards.mask(call, call.given.get("value"))


def guard_message(call: Call) -> None:
    """Redact a message that is drawn with no turn, as after a resume."""
    call.answer.shown = guards.redact(call, call.field("text", str))


def _resume(call: Call, record: Record) -> Turn:
    state = call.given.get("state") or {"continues": call.continues_turn(record)}
    return call.open_turn(record, cast(TurnState, state))


def _read(call: Call) -> Record:
    """Give the conversation's record, or with the store down a blank one, so that guards hold."""
    try:
        return call.read()
    except Exception as error:
        call.setup.note_problem(error)
        return Record()


def _update(call: Call, change: Callable[[Record], None]) -> None:
    """Make a change. With the store down nothing can be hidden, so the turn is failed."""
    try:
        call.update(change)
    except Exception as error:
        call.setup.note_problem(error)
        state = cast(TurnState, call.given.get("state") or {})
        if state.get("phase") == "revising":
            call.answer.shown = state["sent"] + state["instead"]
        else:
            turn = call.open_turn(Record(), state | TurnState(failed=True))
            effects = turn.end_message(call.field("delta", str), last=True)
            call.answer.shown = call.sort_effects(effects).shown


STEPS = {
    "lines": continue_message,
    "message": end_message,
    "revision": take_revision,
    "active": note_sign,
    "trial": try_prompt,
    "mask": mask_result,
    "guard": guard_message,
}
