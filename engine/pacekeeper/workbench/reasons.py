"""Why a rule fired or did not: the tests that settled it, followed down to the values they read."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from pacekeeper.decide.facts import Facts, Linker
from pacekeeper.model.policy import Rule, Tree
from pacekeeper.outcome import Outcome
from pacekeeper.policy.rules import ORIGINS, SWITCH
from pacekeeper.policy.trees import names_in
from pacekeeper.workbench import packs

WHOLE_TEXTS = ("prompt", "reply", "text")
_link = functools.lru_cache(maxsize=2048)(Linker.link)  # Every turn asks about the same tests.


class Test(NamedTuple):
    """One of the parts that `and` joins in a condition."""

    text: str
    tree: Tree
    holds: bool


class Reason:
    """A rule or a transition, in an event that could have fired it."""

    def __init__(self, rule: Rule, outcome: Outcome) -> None:
        decision = outcome.decision
        verdict = decision.transitions if rule["move"] else decision.rules
        self.id, self.rule, self.outcome = rule["id"], rule, outcome
        self.facts = decision.before if rule["move"] else decision.facts
        self.fired = self.id in verdict.ids
        self.lost_to = verdict.shadowed.get(self.id, "")  # It matched, but this one came first.
        is_grouped = rule["group"] is not None and not rule["move"]
        self.group = (rule["pack"], rule["group"]) if is_grouped else None  # Its `first:` group.

    @functools.cached_property
    def tests(self) -> list[Test]:
        parts = ((" ".join(text.split()), tree) for text, tree in self.rule["parts"])
        return [Test(text, tree, holds(tree, self.facts)) for text, tree in parts]

    @property
    def own_tests(self) -> list[Test]:
        """All but the pack's `enabled` and a transition's `from`."""
        return [test for test in self.tests if not test.text.startswith((SWITCH, ORIGINS))]

    @property
    def deciding(self) -> list[Test]:
        """The first test that failed, or else the rule's own tests."""
        return [test for test in self.tests if not test.holds][:1] or self.own_tests

    def fails_at(self, opening: str) -> bool:
        """Say whether the pack's SWITCH, or the transition's ORIGINS, ruled it out."""
        return any(test.text.startswith(opening) for test in self.deciding)

    def tell(self, shown: set[str] | None = None) -> str:
        """Give the reason in one line. Values in `shown` are not repeated, and new ones join it."""
        rule, tests = self.rule, self.deciding
        if place := packs.disabled_at(rule):
            return f"it is disabled at {place}"
        if self.lost_to:
            return f"it matches, but {self.lost_to.partition('.')[2]} comes first"
        state = self.facts[f"{rule['pack']}.state"] if rule["move"] else ""
        if self.fails_at(ORIGINS):
            return f"the state is {state}"
        move = f"{state} → {rule['move']['target']}: " if self.fired and rule["move"] else ""
        if not tests:
            return move + ("no rule above it matched" if self.group else "it has no condition")
        claims = [_tell_test(test, alone=len(tests) == 1) for test in tests]
        said = {test.text.removeprefix("not ") for test in tests} | {"event"}
        values = [
            f"{name} = {packs.spelt(value, most=40)}"
            for test in tests
            for key, value in _find_values(test.tree, self.facts, set()).items()
            if (name := packs.own_name(key, rule["pack"])) not in said
        ]
        shown = set() if shown is None else shown
        new = [value for value in dict.fromkeys(values) if value not in shown]
        shown.update(new)
        return move + " and ".join(claims) + (f" ({', '.join(new)})" if new else "")


def list_reasons(*outcomes: Outcome) -> list[Reason]:
    """Give the reason for each transition, then each rule, that each event could have fired."""
    return [
        Reason(rule, outcome)
        for outcome in outcomes
        for stage in outcome.decision.stages
        for rule in stage.rules
    ]


def find_reason(outcomes: list[Outcome], rule_id: str) -> Reason | None:
    """Take it from the event in which the rule fired, or else the first in which it could have."""
    found = [reason for reason in list_reasons(*outcomes) if reason.id == rule_id]
    return min(found, key=lambda reason: not reason.fired, default=None)


def tell_rule(outcomes: list[Outcome], rule_id: str) -> str:
    """Say what became of one rule in these events."""
    if reason := find_reason(outcomes, rule_id):
        return f"{'fired' if reason.fired else 'not fired'}: {reason.tell()}"
    pack = packs.named(outcomes[0].decider.policy, rule_id.partition(".")[0])
    events = [e for e, rules in pack["rules"].items() if any(r["id"] == rule_id for r in rules)]
    if not events and pack["machine"]:
        events = pack["machine"]["events"]
    return f"not fired: it is for the event {' or '.join(events)}, and there was none"


def holds(tree: Tree, facts: Facts) -> bool:
    return bool(_link(facts.linker, tree)(facts))


def split_condition(tree: Tree, facts: Facts) -> Iterator[Tree]:
    """Of each `and`, `or` or `not`, give the first part that settles it alone, or else all."""
    if tree[0] not in ("and", "or", "not"):
        yield tree
        return
    decisive = [part for part in tree[1:] if holds(part, facts) == (tree[0] == "or")]
    for part in decisive[:1] or tree[1:]:
        yield from split_condition(part, facts)


def _tell_test(test: Test, *, alone: bool) -> str:
    text = test.text.removeprefix(SWITCH)
    name = text.removeprefix("not ")
    if alone and name.replace(".", "").isidentifier() and name not in ("true", "false"):
        return f"{name} is {packs.spelt(test.holds == (name == text))}"
    if not test.holds:
        return f"needs {text}"
    return f"({text})" if " or " in text and not alone else text


def _find_values(tree: Tree, facts: Facts, opened: set[str]) -> dict[str, object]:
    """Find the values that settle a condition. A true-or-false fact gives way to those behind."""
    linker, values = facts.linker, dict[str, object]()
    for key in (key for part in split_condition(tree, facts) for key in names_in(part)):
        value = packs.value_of(facts, key)
        is_list_or_table = key in linker.constants and isinstance(value, dict | tuple)
        if key in WHOLE_TEXTS or key in opened or is_list_or_table:
            continue
        behind = {}
        if key in linker.trees and isinstance(value, bool):
            opened.add(key)
            behind = _find_values(linker.trees[key], facts, opened)
        values |= behind or {key: value}
    return values
