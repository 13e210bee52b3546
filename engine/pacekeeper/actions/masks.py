"""The scrubs that have fired on a conversation's prompts, which then hold for all of its history.

The state names each by its rule, with the arguments that vary. It never holds what they found.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from typing import cast

from pacekeeper import limits
from pacekeeper.actions.plan import Plan, Step, is_guard
from pacekeeper.actions.scrub.args import Args, read_args
from pacekeeper.actions.scrub.redaction import redact_plainly
from pacekeeper.actions.work import Work
from pacekeeper.decide.decider import Decider, Decision
from pacekeeper.decide.event import Event
from pacekeeper.decide.state import export
from pacekeeper.model.state import Mask, Memory, State
from pacekeeper.model.trace import ActionStep


class Masks:
    def __init__(self, decider: Decider) -> None:
        self._decider, self._linker = decider, decider.linker
        self._steps = {
            (rule["id"], index): Step(rule, action, decider.linker)
            for pack in decider.declared.packs
            for rule in pack["rules"].get("prompt", [])
            + (pack["machine"]["transitions"] if pack["machine"] else [])
            for index, action in enumerate(rule["actions"])
            if action["phase"] == "scrub"
        }
        self._guards = {key for key, step in self._steps.items() if is_guard(step.action)}

    def make_redactor(self, decision: Decision, plan: Plan) -> Callable[[str], str]:
        """Give a reply's guards as they run on a text as it is written, with no parser or limit."""
        scrubs = [read_args(cast(Args, step.arguments(decision))) for step in plan.redactions]
        return partial(reduce, lambda text, scrub: redact_plainly(text, scrub)[0].source, scrubs)

    def mask_inputs(self, state: State, event: Event) -> Event:
        """Mask an event's inputs of free text, such as the intent, before any rule reads them."""
        declared = self._decider.declared
        texts = {
            key: self._mask_input(state, event, value)
            for key, value in (event.inputs.items() if self._guards else ())
            if isinstance(value, str) and value and not declared.has_choices(key)
            if declared.inputs.declared[key].get("format", "line") == "line"  # A zone stays one.
        }
        return replace(event, inputs=event.inputs | texts) if texts else event

    def _mask_input(self, state: State, event: Event, text: str) -> str:
        masks = [one for one in state["memory"].get("scrub", ()) if _key_of(one) in self._guards]
        work = Work("prompt", self.masked({"scrub": masks}, text))
        # It is masked as a prompt would be, so a rule that looks before it masks sees it.
        asked = self._decider.decide(state, replace(event, name="prompt", text=work.text))
        for rule in asked.transitions.fired + asked.rules.fired:
            for index in range(len(rule["actions"])):
                if (rule["id"], index) in self._guards:
                    step = self._steps[rule["id"], index]
                    step.apply_with(work, step.values(asked))
        return work.text

    def masked(self, memory: Memory, text: str) -> str:
        work = Work("prompt", text)
        for mask in memory.get("scrub", ()):
            step = self._steps.get(_key_of(mask))
            if step and step.varying == mask["args"].keys():  # Else the policy has changed.
                step.apply_with(work, mask["args"])
        return work.text

    def rewrite_prompt(
        self, decision: Decision, scrubs: list[Step]
    ) -> tuple[Work, list[ActionStep]]:
        """Run a prompt's scrubs, and put the result in the prompt's place in the next state."""
        ledger, work, steps = decision.ledger, Work("prompt", decision.event.text), []
        masks = list(ledger.state["memory"].get("scrub", ()))
        for step in scrubs:
            values = step.values(decision)
            steps.append(step.apply_with(work, values))
            index = step.rule["actions"].index(step.action)
            mask = Mask(rule=step.rule["id"], action=index, args=export(values))
            masks += [] if mask in masks else [mask]
        # Only masks with arguments can be many, and they must not push out the others.
        dropped = [mask for mask in masks if mask["args"]][: -limits.KEPT_MASKS]
        ledger.mask_prompt(work.text, [mask for mask in masks if mask not in dropped])
        return work, steps

    def mask_numbers(self, decision: Decision, masked: Callable[[str], str]) -> None:
        """Keep what is masked out of the numbers that actions and the log read."""
        for facts in (decision.before, decision.facts):
            facts.mask_numbers(masked)
        for transition in decision.transitions.fired:
            values = self._decider.sets(transition, decision.before)
            decision.ledger.assign(values)
            decision.facts.update(values)

    def mask_vars(self, decision: Decision) -> None:
        """Mask each var that this prompt's rules have filled from its words."""
        state = decision.ledger.state
        for rule in decision.transitions.fired + decision.rules.fired:
            for action in rule["actions"]:
                for key, tree in action["args"].items() if action["name"] == "set" else ():
                    value = state["vars"].get(key)
                    if isinstance(value, str) and self._linker.sources(tree) & {"prompt", "text"}:
                        decision.ledger.assign({key: self.masked(state["memory"], value)})


def _key_of(mask: Mask) -> tuple[str, int]:
    return mask["rule"], mask["action"]
