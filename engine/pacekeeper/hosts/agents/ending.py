"""The end of a turn."""

import time

from pacekeeper.hosts.agents import context, guards, held, revising
from pacekeeper.hosts.agents.call import CHANNEL, TIP_INPUTS, Call
from pacekeeper.hosts.stores import Record
from pacekeeper.text.data import mappings

_OPENING_CHARS = 200


def stop(call: Call) -> None:
    call.spool.settle()
    try:
        _wait_for_last_message(call)
        call.update(lambda record: _end_turn(call, record))
    finally:
        _show_leftovers(call)
        if not call.answer.again:
            call.answer.notices.append(call.spool.take_excerpt())


def fail(call: Call) -> None:
    """Stop the turn's tips without a closing word.

    No notice shows on this call, so an excerpt is in the status line until the next prompt.
    """

    def change(record: Record) -> None:
        record.data.update(task=None, tip=call.spool.read_excerpt(), closed=True)
        revising.give_up(call, record, "the turn failed")

    call.update(change)


def note_message(call: Call, record: Record, draft: str, shown: str) -> None:
    """Keep what the rest of the turn needs to know of its latest message."""
    context.note_answer(record)
    record.data["shown_turn"] = call.field("turn_id", str, "")
    record.data["last_message"] = held.digest(draft.strip())
    record.data["opening"] = shown.strip().partition("\n")[0][:_OPENING_CHARS]


def mark_prompt(text: str) -> str:
    """Give what a scheduled prompt is known by. An agent may list only a long one's opening."""
    return held.digest(text.strip()[:_OPENING_CHARS])


def _end_turn(call: Call, record: Record) -> None:
    data = record.data
    record.session(call.setup.evaluator)  # A policy that has broken asks for nothing.
    context.note_answer(record)
    revising.give_up(call, record)
    if not call.dialect.rewrites_replies:
        _read_reply(call, record)
    tasks = mappings(call.given.get("session_crons"))
    data["scheduled"] = [mark_prompt(str(task.get("prompt"))) for task in tasks]
    call.answer.again = revising.ask(call, record)
    if call.answer.again:
        return
    data.pop("instructions", None)
    if data.pop("task", None) is not None and call.setup.hears("task_end"):
        ended = call.send(record, "task_end", summary=data.get("opening", ""), **TIP_INPUTS)
        data.update(tip=ended.text, ended=time.time())


def _read_reply(call: Call, record: Record) -> None:
    """Show what the rules add to a reply that is already on screen."""
    draft = call.field("last_assistant_message", str, "")
    session = record.session(call.setup.evaluator)
    continues = "closed" in record.data or "automatic" in record.data
    turn = call.open_turn(record, {"continues": continues})
    call.answer.notices += call.sort_effects(turn.end_message(draft, last=True)).notices
    call.outcomes += turn.outcomes
    guarded = session.guard(draft, channel=CHANNEL) if draft.strip() else draft
    if guarded != draft and turn.outcomes:
        rules = guards.name_rules(turn.outcomes[0]) or ", ".join(call.setup.guards.redacts)
        call.answer.notices.append(call.setup.table["shown_secret_line"].replace("{rules}", rules))
    session.set_hidden()
    note_message(call, record, draft, guarded)


def _show_leftovers(call: Call) -> None:
    may_withhold = call.dialect.rewrites_replies and guards.spans_lines(call)
    was_withheld = may_withhold and call.spool.has_dropped_message()
    was_withheld |= call.spool.has_erased_message()
    unshown = call.spool.sweep(call.setup.problems)
    if was_withheld:
        unshown = call.field("last_assistant_message", str, "") or unshown
    call.show_unshown(guards.redact(call, unshown))


def _wait_for_last_message(call: Call) -> None:
    """Wait for one that came in one piece and is behind `stop`, if that matters for a revision."""
    last = call.field("last_assistant_message", str, "").strip()
    if not (last and call.dialect.rewrites_replies):
        return

    def has_come() -> bool:
        return call.read().data.get("last_message") == held.digest(last)

    if not has_come() and _may_revise(call, call.read(), last):
        held.wait_until(has_come, held.PATIENCE)


def _may_revise(call: Call, record: Record, draft: str) -> bool:
    if "asked" in record.data or "request" in record.data:
        return True
    if "closed" in record.data or call.setup.evaluator.policy["writer"]:
        return False
    return bool(call.sort_effects(call.open_turn(record).end_message(draft, last=True)).asked)
