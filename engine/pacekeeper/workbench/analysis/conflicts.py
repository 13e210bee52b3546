"""Packs that get in each other's way when they are loaded together, with these params."""

import itertools

from pacekeeper.model.policy import Action, Pack, Policy, Rule
from pacekeeper.policy.values import TYPE_NAMES
from pacekeeper.workbench import packs
from pacekeeper.workbench.analysis.findings import Findings
from pacekeeper.workbench.analysis.knowledge import describe, solver_for
from pacekeeper.workbench.analysis.solver import Example, Formula, Solver, negated

Use = tuple[Rule, Action]


def check(policy: Policy, findings: Findings) -> None:
    # The session pack comes first. Its `reveal` is meant to win over every other pack.
    for first, second in itertools.combinations(policy["packs"][1:], 2):
        for event in (event for event in first["rules"] if event in second["rules"]):
            _check_actions(policy, event, first, second, findings)
        _check_breaks(first, second, findings)
    for first, second in itertools.combinations(policy["packs"], 2):
        _check_inputs(first, second, findings)


def _check_actions(
    policy: Policy, event: str, first: Pack, second: Pack, findings: Findings
) -> None:
    solver = solver_for(policy, event, any_params=False)
    rules = first["rules"][event] + second["rules"][event]
    clashes: dict[int, tuple[Use, Use, Use, Example]] = {}  # One for each place.
    for earlier, later in itertools.product(_list_uses(first, event), _list_uses(second, event)):
        if earlier[1]["name"] in later[1]["replaces"]:
            winner, loser = later, earlier
        elif later[1]["name"] in earlier[1]["replaces"] or (
            earlier[1]["once"] and earlier[1]["name"] == later[1]["name"]
        ):
            winner, loser = earlier, later
        else:
            continue
        if winner[1]["name"] == "replace" != loser[1]["name"]:
            continue  # A message in place of the reply is meant to win over any shaping of it.
        example = solver.solve(
            *_require(solver, earlier[0], rules), *_require(solver, later[0], rules)
        )
        # The warning goes where the author can act on it.
        place = earlier if packs.is_shipped(second) and not packs.is_shipped(first) else later
        known = clashes.get(id(place[1]))
        if example is not None and (known is None or (example and not known[-1])):
            clashes[id(place[1])] = (place, winner, loser, example)
    for (rule, action), winner, loser, example in clashes.values():
        message = (
            f"when both rules fire, '{loser[1]['name']}' of {loser[0]['id']} "
            f"loses to '{winner[1]['name']}' of {winner[0]['id']}"
        )
        hint = "Load only one of the two packs, or give the rules conditions that do not overlap."
        hint = f"Both fire when {describe(example)}. {hint}" if example else hint
        findings.warn("conflict", rule["file"], action["line"], action["name"], message, hint)


def _list_uses(pack: Pack, event: str) -> list[Use]:
    return [(rule, action) for rule in pack["rules"][event] for action in rule["actions"]]


def _require(solver: Solver, rule: Rule, rules: list[Rule]) -> list[Formula]:
    """Give the conditions that the rule matches, and that no earlier one of its group does."""
    group = (rule["pack"], rule["group"])
    before = itertools.takewhile(lambda other: other is not rule, rules)
    rivals = [r for r in before if rule["group"] is not None and (r["pack"], r["group"]) == group]
    own, *others = (solver.condition(one["parts"]) for one in (rule, *rivals))
    return [own, *map(negated, others)]


def _check_breaks(first: Pack, second: Pack, findings: Findings) -> None:
    setters = [
        next((a for _, a in packs.actions(pack) if "session.on_break" in a["args"]), None)
        for pack in (first, second)
    ]
    if setters[0] and setters[1]:
        pack, action = (first, setters[0]) if packs.is_shipped(second) else (second, setters[1])
        message = f"both {first['name']} and {second['name']} set session.on_break"
        hint = "Either can end a break that the other began. Load only one of them."
        findings.warn("conflict", pack["file"], action["line"], "set", message, hint)


def _check_inputs(first: Pack, second: Pack, findings: Findings) -> None:
    other, own = (second, first) if packs.is_shipped(second) else (first, second)
    for name, declared in own["inputs"].items():
        kind = other["inputs"].get(name, declared)["type"]
        if kind != declared["type"]:
            message = (
                f"the input '{name}' is {TYPE_NAMES[declared['type']]} here, "
                f"but {TYPE_NAMES[kind]} in {other['name']}"
            )
            hint = "The host's value goes to both packs. Give this input another name."
            findings.warn("conflict", own["file"], declared["line"], name, message, hint)
