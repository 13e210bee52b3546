"""A prompt is on its way to the model."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pacekeeper import limits
from pacekeeper.hosts import switch
from pacekeeper.hosts.agents import context, ending, guards, pages, revising, windows, wire
from pacekeeper.hosts.agents.call import (
    ACTIVE_CONVERSATION_KEY,
    TIP_INPUTS,
    Call,
    find_intent,
    open_intents,
)
from pacekeeper.hosts.agents.held import digest
from pacekeeper.hosts.stores import LOCAL_PERSON, Record
from pacekeeper.outcome import Outcome
from pacekeeper.text.cells import clip

# What the record's data has of one turn alone.
_OF_A_TURN = ("instructions", "task", "tip", "ended", "opening", "shown_turn", "automatic")
_OF_A_STOP = ("request", "closed", "last_message")


class _Taken(NamedTuple):
    is_persons: bool = False  # The person sent it, and it has counted as a turn.
    withholding: bool = False
    fired: Sequence[str] = ()
    request: str | None = None  # The opening of what the model gets, if it gets any.


def prompt(call: Call) -> None:
    call.spool.settle(if_recent=True)  # An interrupted message never ends.
    unshown = call.spool.sweep(call.setup.problems)
    try:
        text = call.field("prompt", str)
        if text.lstrip().startswith(tuple(call.setup.table["automatic_prompts"])):
            call.update(lambda record: _note_automatic(call, record))
            guards.guard_prompt(call)  # A user can type what looks like the agent's own prompt.
        elif _take_prompt(call, text, unshown):
            unshown = ""
    finally:
        _show_excerpt(call)
        call.show_unshown(unshown)


def _show_excerpt(call: Call) -> None:
    """Put it before what answers this prompt. Notices come after that."""
    answer, excerpt = call.answer, call.spool.take_excerpt()
    both = f"{excerpt}\n\n{answer.stopped}"
    if excerpt and answer.stopped and answer.is_control and pages.fits(both, call.dialect.cap):
        answer.stopped = both
    else:
        answer.notices.insert(0, excerpt)


def _note_automatic(call: Call, record: Record) -> None:
    _forget(call, record, _OF_A_STOP)
    record.data["automatic"] = True


def _take_prompt(call: Call, text: str, unshown: str) -> bool:
    """Run the prompt's rules, and say whether a break has taken `unshown`."""
    setup = call.setup
    folder = windows.find_project(call.setup.options.folder, call.field("cwd", str, ""))
    project = digest(folder)
    place, waiting = find_intent(setup.store.read(ACTIVE_CONVERSATION_KEY), folder)

    def change(record: Record) -> _Taken:
        is_scheduled = ending.mark_prompt(text) in record.data.get("scheduled", ())
        is_scheduled = is_scheduled or wire.is_scheduled(call.dialect, call.given)
        _forget(call, record, _OF_A_TURN + _OF_A_STOP)
        session, turn = record.session(setup.evaluator), call.open_turn(record)
        said = session.find_intent(text, first=not session.snapshot["turn"])
        intent = said or (None if is_scheduled else waiting)
        effects = turn.prompt(text, intent=intent, project=project, unattended=is_scheduled or None)
        wanted, outcome, request = call.sort_effects(effects), turn.outcomes[0], None
        if wanted.call:
            guards.mask_prompt(call, outcome)
        if call.answer.stopped:
            record.discard()  # It is no turn, so what was due in it stays due, and is not said.
            call.outcomes = [replace(outcome, text="")]
            return _Taken()
        call.outcomes.append(outcome)
        if withholding := bool(outcome.decision.facts["session.withholding"]):
            session.set_hidden(session.snapshot["hidden"], unshown)
        if not wanted.call:
            answer, more = wanted.shown or setup.table["skipped_line"], setup.table["more_line"]
            call.answer.stopped = pages.cut_first_page(answer, session, more, call.dialect.cap)
            call.answer.is_control = _is_control(call, outcome)
        else:
            request = clip(outcome.prompt, limits.JOURNAL_INTENT_CELLS)
            context.instruct_prompt(call, record, wanted)
            call.answer.notices += wanted.notices
            if not is_scheduled:
                _start_task(call, record, outcome.prompt)
        return _Taken(not is_scheduled, withholding, outcome.fired, request)

    def note_latest(active: Record) -> None:
        active.data.update(
            latest=call.session_id, agent=call.dialect.agent, choice=setup.options.choice
        )
        if waiting and open_intents(active).get(place) == waiting:
            del open_intents(active)[place]

    if (taken := _Taken(*call.update(change))).is_persons:
        setup.store.update(ACTIVE_CONVERSATION_KEY, note_latest, person=LOCAL_PERSON)
        switch.follow(taken.fired)
        if taken.request is not None:
            windows.begin(call, folder, taken.request)
    return taken.withholding


def _is_control(call: Call, outcome: Outcome) -> bool:
    """Say whether a prompt was kept from the model only because it has been answered."""
    packs = {
        step["rule"].partition(".")[0] for step in outcome.steps if step["action"] == "request"
    }
    is_masked = outcome.prompt != call.given["prompt"]
    return not is_masked and packs <= {*call.setup.table["control_packs"]}


def _forget(call: Call, record: Record, keys: tuple[str, ...]) -> None:
    for key in keys:
        record.data.pop(key, None)
    revising.give_up(call, record, "a prompt came first")


def _start_task(call: Call, record: Record, text: str) -> None:
    record.data["task"] = time.time()
    if call.setup.hears("task_start"):
        record.data["tip"] = call.send(record, "task_start", text, **TIP_INPUTS).text
