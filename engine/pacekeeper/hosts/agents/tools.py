"""A tool is about to run."""

from pacekeeper.hosts.agents import context, pages, revising
from pacekeeper.hosts.agents.call import Call, Wanted
from pacekeeper.hosts.stores import Record


def judge(call: Call) -> None:
    """Judge a call in the user's turn. Most change nothing, and so are not saved."""
    if not call.spool.note_tool():
        call.answer.notices.append(call.spool.take_excerpt())
    _decide(call, record := call.read())  # A denial holds even if it cannot be saved.
    is_waiting = not record.data.keys().isdisjoint(("asked", "alert", "unanswered", "unsent"))
    if is_waiting or any(outcome.fired for outcome in call.outcomes):
        call.update(lambda record: _save(call, record))


def judge_aside(call: Call) -> None:
    """Judge a call that is no part of the user's turn. It can be denied, but leaves no mark."""
    # The person's break is nothing to a script.
    wanted = _decide(call, Record() if call.is_scripted else call.read())
    if wanted.denied:
        call.setup.log(call.session_id, call.outcomes)
    elif not call.is_scripted:
        context.instruct(call, wanted.instructions)


def guard(call: Call) -> None:
    """Judge a call without the store."""
    if call.answer.denial is None and call.setup.guards.denies:
        _decide(call, Record(call.detach().snapshot))


def _save(call: Call, record: Record) -> None:
    context.note_answer(record)
    revising.give_up(call, record, "the model called a tool")
    wanted = _decide(call, record)
    call.answer.notices += wanted.notices
    if not wanted.denied:
        context.instruct_tool_call(call, record, wanted.instructions)


def _decide(call: Call, record: Record) -> Wanted:
    name = call.field("tool_name", str)
    if not call.setup.hears("tool"):
        return call.sort_effects([])
    turn = call.open_turn(record)
    wanted = call.sort_effects(turn.tool(name, call.given.get("tool_input")))
    call.outcomes += turn.outcomes
    call.answer.denial = None
    if denial := wanted.denied:
        why = "\n\n".join(denial.instructions) or denial.notice or call.setup.table["denied_line"]
        call.answer.denial = pages.split(why, call.dialect.cap)[0]
    return wanted
