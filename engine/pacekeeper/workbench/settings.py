"""A policy's settings: which ones a rule depends on."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from pacekeeper.model.policy import Policy, Rule, Tree
from pacekeeper.policy.trees import facts_of, reach, rules_of, sets_of
from pacekeeper.workbench import packs


class Setting(NamedTuple):
    key: str
    value: str
    doc: str


def is_disabled(rule: Rule) -> bool:
    return any(tree == ("const", False) for _, tree in rule["parts"])


def shareable(value: object) -> str:
    """Spell a value for a page that may be shared, where a file's folder would say too much."""
    is_path = isinstance(value, str) and os.path.isabs(os.path.expanduser(value))
    return packs.spelt(os.path.basename(str(value)) if is_path else value, most=120)


class Settings:
    def __init__(self, policy: Policy) -> None:
        self.params: dict[str, Setting] = {}
        self.rules = {rule["id"]: rule for pack in policy["packs"] for rule in rules_of(pack)}
        self._trees: dict[str, Tree] = {}
        self.rivals: dict[str, list[Rule]] = {}  # By rule, those above it in its group.
        for pack in policy["packs"]:
            for name, param in pack["params"].items():
                key = f"{pack['name']}.{name}"
                self.params[key] = Setting(key, shareable(param["value"]), param.get("doc", ""))
            self._trees |= facts_of(pack)
            self._trees |= {m["key"]: m["tree"] for m in pack["messages"].values()}
            for rules in (packs.transitions(pack), *pack["rules"].values()):
                for at, rule in enumerate(rules):
                    above = rules[:at] if rule["group"] is not None else []
                    self.rivals[rule["id"]] = [r for r in above if r["group"] == rule["group"]]

    def reach(self, trees: Iterable[Tree]) -> list[str]:
        """Give the keys that these trees read, also through facts and messages, nearest first."""
        return reach(trees, self._trees)

    def among(self, keys: Iterable[str]) -> list[Setting]:
        return [self.params[key] for key in dict.fromkeys(keys) if key in self.params]

    def used_by(self, rule: Rule) -> list[str]:
        """Give what its actions read."""
        return self.reach(tree for action in rule["actions"] for tree in action["args"].values())

    def deciding(self, rule: Rule) -> list[str]:
        """List what decides whether it fires: its pack, its condition, and the rules before it."""
        rules = [rule, *self.rivals[rule["id"]]]
        read = self.reach(tree for one in rules for _, tree in one["parts"])
        return [rule["pack"], *(f"{one['id']}:when" for one in rules), *read]

    def writers(self, keys: Iterable[str]) -> list[Rule]:
        """List the rules that set one of these vars, or move a machine whose state is one."""
        wanted = set(keys)
        return [
            rule
            for rule in self.rules.values()
            if (rule["move"] and f"{rule['pack']}.state" in wanted)
            or any(wanted & args.keys() for args in sets_of(rule))
        ]
