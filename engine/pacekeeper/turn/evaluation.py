"""Running an event, and running a reply again when the host brings the model's revision.

The core does no I/O, so a reply that asks for a revision is finished without one, and the state
keeps what it takes to run it again. It is then run twice from the state that it first met: without
the answer and with it. The difference goes into the state as other events have left it.
"""

from dataclasses import replace
from typing import NamedTuple

from pacekeeper import limits
from pacekeeper.actions.executor import Executor
from pacekeeper.actions.work import Revision, Work, Writer
from pacekeeper.actions.writer import RefusedError
from pacekeeper.decide.decider import Decision
from pacekeeper.decide.declarations import keep_valid
from pacekeeper.decide.event import Event
from pacekeeper.decide.ledger import Ledger
from pacekeeper.decide.stage import Verdict
from pacekeeper.draft import envelope
from pacekeeper.errors import InputError, LimitError
from pacekeeper.model.state import State
from pacekeeper.model.trace import ActionStep, Edit, revision_status
from pacekeeper.outcome import Outcome


class _Run(NamedTuple):
    decision: Decision
    work: Work
    steps: list[ActionStep]


def evaluate(executor: Executor, state: State, event: Event) -> Outcome:
    """Give an event's outcome, whose decision's ledger holds the next state."""
    if event.name == "reply":
        check_size(len(event.text.encode(errors="replace")))
    event = executor.masks.mask_inputs(state, event)
    run = _run(executor, state, event)
    ledger = run.decision.ledger
    ledger.count_revision(revision_status(run.steps))
    if run.work.revision.request is not None:
        # Only the redacted draft is kept, and the rules may have fired on what is now gone.
        event = run.decision.event
        clean = replace(event, text=run.work.redacted(event.text))
        fired = None if clean == event else run.decision.rules.ids
        ledger.await_revision(event.in_own_turn(state), clean, fired)
    return _make_outcome(executor, run)


def check_size(size: int) -> None:
    if size > limits.REPLY_BYTES:
        raise LimitError(f"the reply is larger than the limit of {limits.REPLY_BYTES:,} bytes")


def revise(
    executor: Executor, state: State, answer: str | None, failure: str, of: float | None
) -> Outcome:
    """Run the last reply again, with this answer to its request. `of` is that reply's time."""
    decider, kept = executor.decider, state["memory"].get("session.awaiting")
    if kept is None:
        raise InputError("no reply is waiting for a revision; there is at most one in a turn")
    if of is not None and of != kept["epoch"]:
        raise InputError("a later reply has taken the place of the one to be revised")
    inputs = keep_valid(kept["inputs"], decider.declared.inputs.declared)
    event = Event("reply", kept["draft"], kept["epoch"], kept["offset"], inputs)
    before, fired = decider.adopt(kept["before"]), kept.get("fired")

    def model(_request: str) -> str:
        if answer is None:
            raise RefusedError(failure or "no answer")
        return answer

    plain, run = (_run(executor, before, event, fired, given) for given in (None, model))
    ledger = Ledger(state, decider.declared)
    ledger.revise(plain.decision.ledger.state, run.decision.ledger.state)
    ledger.count_revision(revision_status(run.steps))
    return _make_outcome(executor, run._replace(decision=replace(run.decision, ledger=ledger)))


def _run(
    executor: Executor,
    state: State,
    event: Event,
    fired: list[str] | None = None,
    answer: Writer | None = None,
) -> _Run:
    decision = executor.decider.decide(state, event)
    if fired is not None and fired != decision.rules.ids:
        decision.rules = Verdict([rule for rule in decision.stages[1].rules if rule["id"] in fired])
    revision = Revision("session.revised" in decision.ledger.state["memory"], answer)
    first = _Run(decision, *executor.run(decision, revision))
    return _run_redraft(executor, state, first) if revision.redraft else first


def _run_redraft(executor: Executor, state: State, first: _Run) -> _Run:
    """Run the rules on a new draft. What guarded the first draft guards this one too."""
    event = first.decision.event
    reasoning, draft, directives = envelope.opened(event.text)
    redraft = first.work.revision.redraft
    text = reasoning + envelope.assemble([], redraft, [], directives)
    asking = next(step for step in first.steps if "revision" in step)
    try:
        decision = executor.decider.decide(state, replace(event, text=text))
        guards = executor.plan(first.decision).guards
        work, steps = executor.run(decision, Revision(spent=True), guards)
    except InputError as error:
        asking["revision"] = f"fell back: the new draft cannot be used: {error}"
        return first
    for rule in first.decision.rules.fired:  # The rule that asked counts as fired, with its `set`.
        if rule["id"] == asking["rule"] and rule["id"] not in decision.rules.ids:
            decision.ledger.assign(executor.decider.sets(rule, first.decision.facts))
    edit = Edit(rule=asking["rule"], action="revise", kind="revised", before=draft, after=redraft)
    work.edits.insert(0, edit)
    return _Run(decision, work, [asking, *(step for step in steps if step["action"] != "revise")])


def _make_outcome(executor: Executor, run: _Run) -> Outcome:
    decision, work, steps = run
    fired = decision.transitions.ids + decision.rules.ids
    if steps and steps[0]["action"] == "revise":
        # The rule that asked for this draft need not fire on it.
        fired = [*dict.fromkeys([*fired, steps[0]["rule"]])]
    request, brief = work.revision.request or ("", "")
    return Outcome(
        text=work.text,
        messages=work.split(work.text) if work.split else [work.text],
        prompt=work.prompt if work.event == "prompt" else "",
        redacted=work.redacted,
        instructions=work.instructions,
        hidden="\n\n".join(work.hidden),
        fired=fired,
        edits=work.edits,
        requests=work.requests,
        revision=request,
        brief_revision=brief,
        decider=executor.decider,
        decision=decision,
        steps=steps,
    )
