"""The trace of one event: its facts, why each rule fired or did not, and what each action did.

It is built from the decision only when someone reads it. docs/embedding.md gives its keys.
"""

from datetime import datetime, timedelta, timezone
from typing import cast

from pacekeeper.decide.decider import Decider, Decision
from pacekeeper.decide.facts import Facts
from pacekeeper.decide.ledger import get_revisions
from pacekeeper.decide.stage import Verdict
from pacekeeper.decide.state import export
from pacekeeper.model.policy import Rule, Tree
from pacekeeper.model.trace import ActionStep, RuleStep, Shown, TestStep, Trace
from pacekeeper.policy.tool_rules import INPUT
from pacekeeper.policy.trees import names_in

_WHOLE_TEXTS = ("prompt", "reply", "text", INPUT)


def build(decider: Decider, decision: Decision, steps: list[ActionStep]) -> Trace:
    event, facts = decision.event, decision.facts
    machines, rules = decision.stages
    fitted, seen = decision.ledger.state["memory"].get("session.drafts", (0, 0))
    at = None
    if event.epoch is not None:
        at = datetime.fromtimestamp(event.epoch, timezone(timedelta(seconds=event.offset)))
    known = {*facts, *decider.linker.trees} - decider.varying.difference(decider.params)
    keys = sorted(key for key in known if ":" not in key)
    return {
        "event": event.name,
        "at": at.isoformat() if at else None,
        "matcher": decider.matcher,
        "policy": decider.declared.hash,
        "new_session": decision.new_session,
        "transitions": [
            _trace_rule(t, decision.transitions, decision.before) for t in machines.rules
        ],
        "rules": [_trace_rule(rule, decision.rules, facts) for rule in rules.rules],
        "actions": export(steps),
        "drafts": {"fitted": fitted, "of": seen},
        "revisions": export(get_revisions(decision.ledger.state)),
        "ignored_inputs": list(event.ignored),
        "facts": _show(keys, facts),
    }


def _trace_rule(rule: Rule, verdict: Verdict, facts: Facts) -> RuleStep:
    has_fired = rule["id"] in verdict.ids
    step: RuleStep = {
        "id": rule["id"],
        "doc": rule["doc"],
        "file": rule["file"],
        "line": rule["line"],
        "group": rule["group"],
        "fired": has_fired,
        "lost_to": verdict.shadowed.get(rule["id"]),
        "tests": [_trace_test(*part, facts, has_fired=has_fired) for part in rule["parts"]],
    }
    if rule["move"]:
        step["from"], step["to"] = facts[f"{rule['pack']}.state"], rule["move"]["target"]
    return step


def _trace_test(text: str, tree: Tree, facts: Facts, *, has_fired: bool) -> TestStep:
    holds = has_fired or bool(facts.linker.link(tree)(facts))  # A mask may have hidden a number.
    return {"text": text, "holds": holds, "values": _show(names_in(tree), facts)}


def _show(keys: list[str], facts: Facts) -> dict[str, Shown]:
    """Give the values of these names, but for tables and whole texts."""
    constants = facts.linker.constants
    values = {key: constants[key] if key in constants else facts[key] for key in keys}
    return {
        key: cast(Shown, export(value))
        for key, value in values.items()
        if key not in _WHOLE_TEXTS and not isinstance(value, dict)
    }
