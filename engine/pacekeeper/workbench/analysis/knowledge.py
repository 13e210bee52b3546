"""What is certain about each name when an event is decided."""

import math

from pacekeeper.decide.facts import Linker
from pacekeeper.model.policy import Declared, Pack, Policy
from pacekeeper.policy import tool_rules
from pacekeeper.policy.scope import SHARED_VARS
from pacekeeper.policy.trees import rules_of, sets_of
from pacekeeper.workbench import packs
from pacekeeper.workbench.analysis.solver import Example, Range, Solver

_COUNTERS = ("minutes", "turn", "idle_minutes", "all_turns", "waited_seconds")


def solver_for(policy: Policy, event: str, *, any_params: bool, moving: bool = False) -> Solver:
    """Give a solver for one event's rules, or for its transitions if `moving`.

    With `any_params`, what it finds impossible is so under every profile.
    """
    known = dict(policy["constants"]) | {"event": event}
    if event != "reply":
        known["reply"] = ""
    ranges = {f"session.{name}": Range(low=0, whole=True) for name in _COUNTERS}
    ranges[tool_rules.KIND] = Range(choices=tool_rules.KINDS)
    if event != "tool":
        known = tool_rules.NO_TOOL | known
    for pack in policy["packs"]:
        name, machine = pack["name"], pack["machine"]
        for section in (pack["params"], pack["inputs"]):
            ranges |= {f"{name}.{own}": _bound_setting(one) for own, one in section.items()}
        if any_params:
            for own in pack["params"]:
                known.pop(f"{name}.{own}")
            for own, table in pack["tables"].items():
                if table["file"] in pack["params"] or "profile" in table:
                    known.pop(f"{name}.{own}")
        ranges |= _bound_vars(pack)
        if machine:
            taken = machine["transitions"] if event in machine["events"] and not moving else ()
            ranges[f"{name}.state"] = Range(choices=tuple(machine["states"]))
            ranges[f"{name}.transition"] = Range(choices=("", *map(packs.own_id, taken)))
    return Solver(Linker(policy), known, ranges)


def describe(example: Example, pack: str = "") -> str:
    """Give an example in words, with names as `pack` writes them."""
    return " and ".join(
        f"{packs.own_name(key, pack)} is {packs.spelt(value)}" for key, value in example.items()
    )


def _bound_setting(declared: Declared) -> Range:
    low, high = declared.get("clamp", (-math.inf, math.inf))
    low, high = max(low, declared.get("min", low)), min(high, declared.get("max", high))
    listed = "one_of" in declared and declared["type"] in ("text", "number")
    return Range(low, high, choices=tuple(declared["one_of"]) if listed else None)


def _bound_vars(pack: Pack) -> dict[str, Range]:
    """Limit each var that is only ever set to fixed values to those and its default."""
    ranges = {}
    sets = [args for rule in rules_of(pack) for args in sets_of(rule)]
    for name, declared in pack["vars"].items():
        key = f"{pack['name']}.{name}"
        trees = [args[key] for args in sets if key in args]
        is_free = key in SHARED_VARS or declared["type"] == "time"
        if not is_free and all(tree[0] == "const" for tree in trees):
            ranges[key] = Range(choices=(declared["default"], *(tree[1] for tree in trees)))
    return ranges
