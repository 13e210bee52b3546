"""Carrying out a decision: the actions of the rules that fired, in their fixed order.

Phases run as: effects, withhold, select, scrub, shape, frame. `frames` describes the last.
"""

from functools import partial

from pacekeeper import limits
from pacekeeper.actions import frames
from pacekeeper.actions.masks import Masks
from pacekeeper.actions.plan import Plan, Planner, Step
from pacekeeper.actions.work import Revision, Work, Writer
from pacekeeper.decide.decider import Decider, Decision
from pacekeeper.decide.functions import mix
from pacekeeper.decide.protection import numbers_to_call
from pacekeeper.draft import envelope
from pacekeeper.model.trace import ActionStep


class Executor:
    def __init__(self, decider: Decider, writer: Writer | None) -> None:
        self.decider = decider
        self.plan = Planner(decider.linker).plan
        self.masks = Masks(decider)
        self._writer, self._numbers = writer, numbers_to_call(decider.linker)

    def run(
        self, decision: Decision, revision: Revision, guards: list[Step] | None = None
    ) -> tuple[Work, list[ActionStep]]:
        """Apply the actions and finish the decision's ledger. Gives the work and its steps."""
        event, ledger, plan = decision.event, decision.ledger, self.plan(decision)
        plan = plan.guarded(guards) if guards else plan
        revision.clean = partial(_guard_answer, decision, plan)
        is_reply = event.name == "reply"
        reasoning, body, directives = envelope.opened(event.text if is_reply else "")
        # A prompt is masked before any other action can read it.
        scrubs = plan.scrubs if event.name == "prompt" else []
        sent, steps = self.masks.rewrite_prompt(decision, scrubs) if scrubs else (None, [])
        if sent and sent.edits:
            self.masks.mask_numbers(decision, partial(self.masks.masked, ledger.state["memory"]))
        elif is_reply and plan.redactions:
            self.masks.mask_numbers(decision, self.masks.make_redactor(decision, plan))
        work, framed = self.begin(decision, plan, body)
        work.reasoning, work.directives = reasoning, directives
        if sent:
            work.prompt, work.edits = sent.text, sent.edits
        work.revision = revision
        framed += frames.defer_notices(decision, plan, work) if event.name == "prompt" else []
        frames.hold_for_data(work, only_reasoning=bool(reasoning and not body))
        steps += [step.apply(work, decision) for step in plan.steps if step not in scrubs]
        waiting = frames.settle(decision, work, framed) if framed else set()
        steps += [step | {"waits": True} if step["rule"] in waiting else step for step in framed]
        steps += self._set_vars(decision, plan, waiting if is_reply else set())
        _hand_on_instructions(work)
        ledger.remember(work.memory)
        if sent and sent.edits:
            self.masks.mask_vars(decision)
        if fitted := [step["fitted"] for step in steps if "fitted" in step]:
            ledger.count_draft(fitted=all(fitted))
        kept = [text for text in work.hidden if text not in work.sealed]
        if not is_reply:
            ledger.hide(work.hidden_before, kept)
            return work, steps + plan.lost
        on_break = decision.facts["session.withholding"]
        continues = decision.facts["session.continues_turn"]
        if kept and work.heading and not (continues and work.heading in work.hidden_before):
            kept.insert(0, work.heading)
        ledger.hide_for_reply(work.hidden_before, kept, on_break=on_break, continues=continues)
        same = (work.reasoning, work.text, work.directives) == (reasoning, body, directives)
        untouched = same and all(frame.waits for frame in work.frames)
        if untouched and event.text:
            work.text = event.text
        else:
            before, after = work.framing("prepend"), work.framing("append")
            framed_text = envelope.assemble(before, work.text, after, work.directives)
            work.text = work.reasoning + framed_text
        return work, steps + plan.lost

    def begin(self, decision: Decision, plan: Plan, text: str) -> tuple[Work, list[ActionStep]]:
        """Start the work and gather its frames. Give it with the steps of those frames."""
        state = decision.ledger.state
        work = Work(decision.event.name, text, decision.facts["prompt"])
        work.hidden_before, work.memory = state["hidden"], state["memory"].copy()
        work.masked = partial(self.masks.masked, state["memory"])
        work.numbers_to_call = self._numbers
        work.writer, work.seed = self._writer, mix(state["seed"], state["events"])
        return work, frames.gather(decision, plan, work)

    def _set_vars(self, decision: Decision, plan: Plan, waiting: set[str]) -> list[ActionStep]:
        """Carry out each rule's `set`. On one var, the last wins."""
        steps: list[ActionStep] = []
        setters: dict[str, ActionStep] = {}
        for rule in plan.setting:
            step: ActionStep = {"rule": rule["id"], "action": "set"}
            steps.append(step)
            if rule["move"]:  # The decider has carried out a transition's.
                continue
            if rule["id"] in waiting:
                step["waits"] = True
                continue
            values = self.decider.sets(rule, decision.facts)
            decision.ledger.assign(values)
            for key in values:
                if key in setters:
                    setters[key]["lost_to"] = f"set of {rule['id']}"
                setters[key] = step
        return steps


def _hand_on_instructions(work: Work) -> None:
    """Keep a reply's instructions, and give them with the next prompt that reaches the model."""
    owed = work.memory.get("session.owed", [])
    if work.event == "reply" and work.instructions:
        lasting = work.memory.get("lasting", {}).values()
        new = (text for text in work.instructions if text not in lasting)
        work.memory["session.owed"] = [*dict.fromkeys([*owed, *new])][-limits.OWED_INSTRUCTIONS :]
    elif work.event == "prompt" and owed and "skip_model" not in work.requests:
        work.instructions[:0] = [text for text in owed if text not in work.instructions]
        work.memory["session.owed"] = []


def _guard_answer(decision: Decision, plan: Plan, answer: str) -> str:
    """Put a model's short form through the actions that guarded its draft."""
    work = Work("reply", answer, decision.facts["prompt"])
    for step in plan.guards:
        step.apply(work, decision)
    return work.text
