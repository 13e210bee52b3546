"""From an event and a state to a decision: the facts, then transitions, then rules.

Each machine takes at most one transition. If one is taken, the facts are worked out again before
the rules are matched, so every pack's rules see the new state. All rules are matched against the
same facts: a rule's `set` shows from the next event on.
"""

import hashlib
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Self, TypeVar, cast

from pacekeeper.decide import matching
from pacekeeper.decide.declarations import (
    ON_BREAK,
    SOFT_BREAK,
    SWITCHED_OFF,
    UNATTENDED,
    Declarations,
)
from pacekeeper.decide.event import Event
from pacekeeper.decide.facts import Facts, Linker, Reader
from pacekeeper.decide.functions import Moment
from pacekeeper.decide.ledger import Ledger, timekeeping
from pacekeeper.decide.protection import UNPROTECTED, Protection, find_protection
from pacekeeper.decide.stage import Stage, Verdict
from pacekeeper.model.policy import Policy, Rule, Table, Value
from pacekeeper.model.state import State
from pacekeeper.policy import conditions, times, tool_rules
from pacekeeper.policy.engine_tables import KEYWORDS, LANGUAGES
from pacekeeper.policy.scope import LANGUAGE, SESSION
from pacekeeper.text.languages import Languages

_NOTHING = Verdict([])
_TIMEZONE, _WRITTEN_IN = "session.timezone", "session.written_in"
T = TypeVar("T")


def twin(original: T) -> T:
    """Make a shallow copy. `copy.copy` is several times slower, and this runs for each session."""
    made = object.__new__(type(original))
    made.__dict__ = original.__dict__.copy()
    return made


@dataclass
class Decision:
    event: Event
    ledger: Ledger  # It holds the next state, short of what the actions go on to change.
    new_session: bool
    stages: tuple[Stage, Stage]
    before: Facts  # As the transitions saw them.
    transitions: Verdict
    facts: Facts  # As the rules saw them.
    rules: Verdict

    @cached_property
    def protection(self) -> Protection:
        if self.event.name not in ("prompt", "reply"):
            return UNPROTECTED
        return find_protection(self.facts, self.fired)

    @property
    def fired(self) -> list[Rule]:
        return self.transitions.fired + self.rules.fired

    def facts_of(self, rule: Rule) -> Facts:
        return self.before if rule["move"] else self.facts


class Decider:
    def __init__(self, policy: Policy, varying: frozenset[str] = frozenset()) -> None:
        """`varying` holds the keys of the params that `with_params` may change."""
        self.policy, self.varying = policy, varying
        self.params: dict[str, Value] = {}  # Those of one session.
        constants = {key: one for key, one in policy["constants"].items() if key not in varying}
        self.linker = Linker({**policy, "constants": constants})
        self.declared = Declarations(policy)
        self.matcher, self._make_matcher = matching.choose()
        self._packs = policy["packs"]
        self._languages = Languages(**cast(Table, constants[LANGUAGES]))
        self.events = {*policy["idle_events"]}
        self._defaults = self.declared.inputs.defaults.copy()
        self._defaults |= {key: cast(Value, policy["constants"][key]) for key in varying}
        for pack in self._packs:
            self.events.update(pack["events"], pack["rules"])
            if machine := pack["machine"]:
                self.events.update(machine["events"])
                self._defaults[f"{pack['name']}.transition"] = ""
        self._stages = cache(self._link)
        self._setters: dict[str, list[tuple[str, Reader]]] = {}

    def with_params(self, params: dict[str, Value]) -> Self:
        """Make a decider for one session, which shares all that this one has linked and decided."""
        own, policy = twin(self), self.policy
        own.params, own._defaults = params, self._defaults | params
        if any(key.startswith(f"{SESSION}.") for key in params):  # The clock reads these.
            own.declared = Declarations({**policy, "constants": policy["constants"] | params})
        else:
            own.declared = twin(self.declared)
        described = repr((policy["hash"], sorted(params.items())))
        own.declared.hash = hashlib.sha256(described.encode()).hexdigest()[:16]
        return own

    def adopt(self, state: State) -> State:
        ledger = Ledger(state, self.declared)
        ledger.adopt()
        return ledger.state

    def decide(self, state: State, event: Event) -> Decision:
        ledger = Ledger(state, self.declared)
        event = self._localise(state, event)
        new_session = timekeeping.advance(ledger, event)
        if event.name == "prompt" or (event.name == "reply" and not state["prompted"]):
            known = str(ledger.state["vars"].get(_WRITTEN_IN, ""))
            if (language := self._languages.follow(known, event.text)) != known:
                ledger.assign({_WRITTEN_IN: language})
        if event.name == "prompt" and (table := self.policy["constants"].get(KEYWORDS)):
            ledger.record_prompt(event.text, cast(Table, table))
        machines, rules = stages = self._stages(event.name)
        before = facts = self._gather_facts(ledger, event)
        transitions = machines.decide(facts) if machines.rules else _NOTHING
        if transitions.fired:
            taken = {}
            for transition in transitions.fired:
                pack, move = transition["pack"], transition["move"]
                assert move
                ledger.assign(self.sets(transition, before) | {f"{pack}.state": move["target"]})
                taken[f"{pack}.transition"] = transition["id"].partition(".")[2]
            facts = self._gather_facts(ledger, event)
            facts.update(taken)
        verdict = rules.decide(facts)
        return Decision(event, ledger, new_session, stages, before, transitions, facts, verdict)

    def sets(self, rule: Rule, facts: Facts) -> dict[str, Value]:
        """Give the values of a rule's `set` actions, by the var's key."""
        setters = self._setters.get(rule["id"])
        if setters is None:
            setters = self._setters[rule["id"]] = [
                (key, self.linker.link(tree))
                for action in rule["actions"]
                if action["name"] == "set"
                for key, tree in action["args"].items()
            ]
        return {key: read(facts) for key, read in setters}

    def _localise(self, state: State, event: Event) -> Event:
        """Give the event the offset of the person's zone, which days and local times go by."""
        zone = state["remembered"].get(_TIMEZONE, self._defaults.get(_TIMEZONE))
        if (zone := event.inputs.get(_TIMEZONE, zone)) and event.epoch is not None:
            return replace(event, offset=times.find_offset(str(zone), event.epoch))
        return event

    def _gather_facts(self, ledger: Ledger, event: Event) -> Facts:
        state, name = ledger.state, event.name
        seed, asked = (state["seed"], state["events"]), state["memory"].get("repeats", ())
        moment = Moment(state["now"], event.epoch, event.offset, seed, asked, event.tool)
        facts = Facts(self._defaults, self.linker, moment)
        facts.update(state["vars"])
        facts.update(state["remembered"])
        if name == "reply":
            facts.update(state["inputs"])
        elif name != "status" and UNATTENDED in state["inputs"]:
            facts[UNATTENDED] = state["inputs"][UNATTENDED]
        facts.update(event.inputs)
        facts.update(timekeeping.list_facts(ledger, event))
        facts[LANGUAGE] = facts.get(LANGUAGE) or state["vars"].get(_WRITTEN_IN, "")
        facts["session.withholding"] = facts[ON_BREAK] and not (
            facts[SOFT_BREAK] or facts[SWITCHED_OFF]
        )
        facts["event"] = name
        facts["text"] = event.text
        facts["prompt"] = event.text if name == "prompt" else event.prompt or state["prompt"]
        facts["reply"] = event.text if name == "reply" else ""
        facts["has_hidden"] = state["hidden"] != ""
        if call := event.tool:
            facts.update(zip(tool_rules.NO_TOOL, (call.name, call.kind, call.text), strict=True))
        return facts

    def _link(self, event: str) -> tuple[Stage, Stage]:
        machines = [pack["machine"] for pack in self._packs if pack["machine"]]
        transitions = [t for m in machines if event in m["events"] for t in m["transitions"]]
        rules = [rule for pack in self._packs for rule in pack["rules"].get(event, ())]
        if self.varying:
            transitions, rules = self._reopen(transitions), self._reopen(rules)
        make = self._make_matcher
        return Stage(transitions, self.linker, make), Stage(rules, self.linker, make)

    def _reopen(self, rules: list[Rule]) -> list[Rule]:
        """Give the rules rows in which no varying param stands as a constant."""
        trees = [("and", *(tree for _, tree in rule["parts"])) for rule in rules]
        return [
            {**rule, "rows": conditions.rows(tree, self.linker.constants)}
            for rule, tree in zip(rules, trees, strict=True)
        ]
