"""Which actions a decision calls for, in running order, and with which arguments."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from pacekeeper import limits
from pacekeeper.actions.registry import ACTIONS
from pacekeeper.actions.work import Scope, Work
from pacekeeper.decide.decider import Decision
from pacekeeper.decide.facts import Linker, Reader
from pacekeeper.decide.functions import phrases
from pacekeeper.decide.protection import Protection
from pacekeeper.decide.stage import Verdict
from pacekeeper.model.policy import Action, Rule
from pacekeeper.model.trace import ActionStep

_PLAIN = (str, int, float)
# An intent may have been stored before a mask was turned on.
_USERS_WORDS = {"prompt", "text", "session.intent", "session.last_intent"}


class Step:
    """One action of one rule. The arguments that never change are prepared once."""

    def __init__(self, rule: Rule, action: Action, linker: Linker) -> None:
        self.rule, self.action = rule, action
        self.handler = ACTIONS[action["name"]]
        self._fixed: dict[str, object] = {}
        self._varying: list[tuple[str, Reader]] = []
        for key, tree in action["args"].items():
            if (value := linker.fixed(tree)) is None:
                self._varying.append((key, linker.link(tree)))
            else:
                self._fixed[key] = self._prepared(key, value)
        self.varying = {key for key, _ in self._varying}
        self._quoting = {
            k for k in self.varying if linker.sources(action["args"][k]) & _USERS_WORDS
        }

    def entry(self) -> ActionStep:
        return {"rule": self.rule["id"], "action": self.action["name"]}

    def apply(self, work: Work, decision: Decision) -> ActionStep:
        values = self.values(decision)
        work.protected = decision.protection.restrains(self.rule["id"])
        for key in self._quoting if work.event == "prompt" else ():
            if isinstance(value := values[key], str):
                values[key] = work.masked(value)
        return self.apply_with(work, values)

    def apply_with(self, work: Work, values: Mapping[str, object]) -> ActionStep:
        work.step = self.entry()
        self.handler.apply(work, self._args(values))
        return work.step

    def settled(self, work: Work, decision: Decision) -> str:
        work.step, settled = self.entry(), self.handler.settled
        return settled(work, self.arguments(decision)) if settled else ""

    def scope(self, decision: Decision, block: str) -> Scope:
        return self.handler.scope(self.arguments(decision), block)

    def arguments(self, decision: Decision) -> dict[str, object]:
        return self._args(self.values(decision))

    def values(self, decision: Decision) -> dict[str, object]:
        """The arguments that vary, as they are for this event."""
        facts = decision.facts_of(self.rule)
        return {key: read(facts) for key, read in self._varying}

    def _args(self, values: Mapping[str, object]) -> dict[str, object]:
        args = self._fixed.copy()
        for key, value in values.items():
            args[key] = value if isinstance(value, _PLAIN) else self._prepared(key, value)
        return args

    def _prepared(self, key: str, value: object) -> object:
        if isinstance(value, dict) and key in self.handler.tables:
            return self.handler.tables[key](value)
        if isinstance(value, tuple | list):
            return phrases(tuple(value)) if key in self.action["phrases"] else list(value)
        return value


@dataclass
class Plan:
    frames: list[Step] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)  # All but frames and `set`.
    setting: list[Rule] = field(default_factory=list)  # The rules that have a `set`.
    lost: list[ActionStep] = field(default_factory=list)  # Actions that give way to another.
    deferred: list[Step] = field(default_factory=list)  # What is said after a protected turn.

    def lose(self, rule: Rule, action: Action, winner: str) -> None:
        self.lost.append({"rule": rule["id"], "action": action["name"], "lost_to": winner})

    @property
    def guards(self) -> list[Step]:
        """What every text from the model has to go through."""
        return [step for step in self.steps if step.action["name"] in ("withhold", "scrub")]

    def guarded(self, guards: list[Step]) -> "Plan":
        steps = dict.fromkeys(self.steps + guards)
        return replace(self, steps=sorted(steps, key=lambda step: step.action["order"]))

    @property
    def scrubs(self) -> list[Step]:
        return [step for step in self.steps if step.action["phase"] == "scrub"]

    @cached_property
    def redactions(self) -> list[Step]:
        """The scrubs that are guards, and no matter of wording."""
        return [step for step in self.steps if is_guard(step.action)]

    @property
    def rewrites(self) -> list[Step]:
        return [step for step in self.steps if step.action["phase"] != "effect"]


class Planner:
    """Makes the plan for each distinct pair of verdicts once."""

    def __init__(self, linker: Linker) -> None:
        self._linker = linker
        self._steps: dict[int, Step] = {}
        self._plans: dict[tuple[Verdict, Verdict, Protection, bool], Plan] = {}

    def plan(self, decision: Decision) -> Plan:
        key = (decision.transitions, decision.rules, decision.protection, decision.event.on_screen)
        plan = self._plans.get(key)
        if plan is None:
            if len(self._plans) >= limits.KEPT_VERDICTS:
                self._plans.clear()
            plan = self._plans[key] = self._make(decision)
        return plan

    def _make(self, decision: Decision) -> Plan:
        plan, protection, pairs = Plan(), decision.protection, []
        for rule in decision.transitions.fired + decision.rules.fired:
            for action in rule["actions"]:
                if not (protection.restrains(rule["id"]) and _intrudes(rule, action, decision)):
                    pairs.append((rule, action))
                elif action["name"] == "say" and not _interrupts(rule):
                    plan.deferred.append(self._step(rule, action))
                else:
                    plan.lose(rule, action, f"protects of {protection.packs[0]}")
        plan.setting = [*{rule["id"]: rule for rule, a in pairs if a["name"] == "set"}.values()]
        pairs.sort(key=lambda pair: pair[1]["order"])
        winners: dict[str, str] = {}
        for rule, action in pairs:
            for name in action["replaces"]:
                winners.setdefault(name, f"{action['name']} of {rule['id']}")
        for rule, action in pairs:
            name = action["name"]
            if name in winners:
                plan.lose(rule, action, winners[name])
            elif name != "set":
                if action["once"]:
                    winners[name] = f"{name} of {rule['id']}"
                steps = plan.frames if action["phase"] == "frame" else plan.steps
                steps.append(self._step(rule, action))
        return plan

    def _step(self, rule: Rule, action: Action) -> Step:
        if id(action) not in self._steps:
            self._steps[id(action)] = Step(rule, action, self._linker)
        return self._steps[id(action)]


def _intrudes(rule: Rule, action: Action, decision: Decision) -> bool:
    """Say whether an action has to give way in a turn that another pack protects.

    Frames are not among them, since they wait by themselves, and nor is `fit`, which then only
    writes the channel's markup.
    """
    if action["name"] == "scrub":
        # What a stream has reworded and shown cannot be taken back.
        is_harmless = _written(action, "how") == "flag" or decision.event.on_screen
        return not (is_harmless or is_guard(action))
    if action["name"] == "set":
        return _interrupts(rule) and not rule["move"]
    return ACTIONS[action["name"]].intrudes or _interrupts(rule)


def _interrupts(rule: Rule) -> bool:
    """Say whether a rule answers in the model's place."""
    return "skip_model" in (_written(a, "name") for a in rule["actions"] if a["name"] == "request")


def is_guard(action: Action) -> bool:
    """Say whether an action masks or redacts, and is not a matter of wording."""
    how = _written(action, "how")
    if action["name"] != "scrub" or how == "flag":
        return False
    rewords = how == "drop_sentence" or (how == "replace" and "with" not in action["args"])
    return not rewords or _written(action, "in") != ("prose",)


def _written(action: Action, name: str) -> object:
    """Give an argument that is written out in the rule, and None for any other."""
    tree = action["args"].get(name, ("name",))
    return tree[1] if tree[0] == "const" else None
