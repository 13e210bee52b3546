"""Questions about a compiled pack that several of the author's tools ask."""

import json
import os
from collections.abc import Iterable, Iterator

from pacekeeper import paths
from pacekeeper.decide.facts import Facts
from pacekeeper.errors import InputError, suggest
from pacekeeper.model.policy import Action, Move, Pack, Policy, Rule
from pacekeeper.policy.expression import FUNCTIONS
from pacekeeper.policy.loader import compile_policy
from pacekeeper.policy.overrides import DISABLED
from pacekeeper.policy.scope import SESSION
from pacekeeper.policy.tool_rules import NO_TOOL
from pacekeeper.policy.trees import calls_in, rules_of, trees_of
from pacekeeper.workbench import files

_BUILT_IN = ("minutes", "turn", "idle_minutes", "clock_verified", "tool", "tool_kind", "tool_input")


def shipped() -> list[Pack]:
    return list(compile_policy("default", paths.shipped_files("policies"))["packs"])


def transitions(pack: Pack) -> list[Rule]:
    return list(pack["machine"]["transitions"]) if pack["machine"] else []


def moves(rules: Iterable[Rule]) -> list[tuple[Rule, Move]]:
    """Give the transitions among these rules, each with its move."""
    return [(rule, rule["move"]) for rule in rules if rule["move"]]


def named(policy: Policy, name: str) -> Pack:
    return next(pack for pack in policy["packs"] if pack["name"] == name)


def rule_ids(policy: Policy) -> list[str]:
    return [rule["id"] for pack in policy["packs"] for rule in rules_of(pack)]


def actions(pack: Pack) -> Iterator[tuple[Rule, Action]]:
    return ((rule, action) for rule in rules_of(pack) for action in rule["actions"])


def own_id(rule: Rule) -> str:
    return rule["id"].partition(".")[2]


def disabled_at(rule: Rule) -> str:
    """Say where a profile lists the rule under `disable`, if one does."""
    first = rule["parts"][0][0] if rule["parts"] else ""
    return files.short(first.removeprefix(DISABLED)) if first.startswith(DISABLED) else ""


def is_shipped(pack: Pack) -> bool:
    return files.same(os.path.dirname(pack["file"]) or ".", paths.shipped("policies"))


def reads_time_of_day(pack: Pack) -> bool:
    """Say whether a pack asks for the local date or time. Each function that does takes a zone."""
    return any("zone" in FUNCTIONS[call[1]]["takes"] for call in calls_in(*trees_of(pack)))


def own_name(key: str, pack: str) -> str:
    """Give a key as that pack writes it."""
    is_shared = pack == SESSION and key.partition(".")[2] in (*_BUILT_IN, "intent")
    return key if is_shared else key.removeprefix(f"{pack}.")


def fact_keys(policy: Policy) -> list[str]:
    """List every name that has a value in an event."""
    keys = ["has_hidden", *(f"{SESSION}.{name}" for name in _BUILT_IN)]
    for pack in policy["packs"]:
        names = [*pack["params"], *pack["inputs"], *pack["vars"], *pack["facts"]]
        names += ["state", "transition"] if pack["machine"] else []
        keys += [f"{pack['name']}.{name}" for name in names]
    return keys


def value_of(facts: Facts, key: str) -> object:
    constants = facts.linker.constants
    return constants[key] if key in constants else facts[key]


def resolve(name: str, keys: list[str], kind: str, found: list[str] | None = None) -> str:
    """Give the one key that `name` is, with or without its pack's name, or the one `found`."""
    found = [name] if name in keys else found or [k for k in keys if k.partition(".")[2] == name]
    found = [key for key in found if key not in NO_TOOL] or found  # A pack's own name wins.
    if len(found) > 1:
        raise InputError(f"more than one {kind} is named '{name}'. Write {' or '.join(found)}.")
    if not found:
        hint = suggest(name, keys if "." in name else (key.rpartition(".")[2] for key in keys))
        raise InputError(f"no loaded pack has a {kind} '{name}'. {hint}")
    return found[0]


def spelt(value: object, most: int = 2000) -> str:
    """Give a value as a policy would write it, in at most that many characters."""
    if isinstance(value, float):
        value = int(value) if value.is_integer() else round(value, 2)
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= most else text[: most - 1] + "…"
