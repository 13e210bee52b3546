"""One policy with the masks and redactions of another, for the hook line that answers for both."""

from itertools import count
from typing import Any, cast

from pacekeeper.actions.plan import is_guard
from pacekeeper.hosts.agents.held import digest
from pacekeeper.model.policy import Pack, Policy
from pacekeeper.policy.trees import facts_of, rules_of
from pacekeeper.turn.guards import list_guards

_KEYED = ("params", "inputs", "vars", "tables", "phrases", "facts")  # Sections of a pack.


def add_guards(own: Policy, other: Policy) -> Policy:
    """Add each pack of `other` that masks or redacts, unless `own` has it with the same values."""
    guards, mine = list_guards(other), {pack["name"]: pack for pack in own["packs"]}
    names = {rule.partition(".")[0] for rule in guards.masks + guards.redacts}
    joined = own.copy()
    for pack in (pack for pack in other["packs"] if pack["name"] in names):
        constants = other["constants"]
        if rival := mine.get(pack["name"]):
            if _list_behaviour(rival, own) == _list_behaviour(pack, other):
                continue
            numbered = (f"{pack['name']}_{number}" for number in count(2))
            pack, constants = _copy_guards(pack, other, next(n for n in numbered if n not in mine))
        joined["packs"] = [*joined["packs"], pack]
        joined["constants"] = constants | joined["constants"]
        joined["hash"] = digest(own["hash"] + other["hash"])[:16]
    return joined


def _list_behaviour(pack: Pack, policy: Policy) -> object:
    """List all that decides what a pack's rules do."""
    prefix = f"{pack['name']}."
    constants = {key: one for key, one in policy["constants"].items() if key.startswith(prefix)}
    return rules_of(pack), facts_of(pack), pack["inputs"], constants


def _copy_guards(pack: Pack, policy: Policy, name: str) -> tuple[Pack, dict[str, Any]]:
    """Give a pack under another name, with only its guards and `set`s, and the constants for it."""
    old = pack["name"]
    keys = {f"{old}.{one}" for section in _KEYED for one in cast(dict[str, Any], pack)[section]}
    keys |= {f"{old}.state", *(message["key"] for message in pack["messages"].values())}
    keys |= {rule["id"] for rule in rules_of(pack)}

    def rename(value: Any) -> Any:
        if isinstance(value, dict):
            return {rename(key): rename(item) for key, item in value.items()}
        if isinstance(value, list | tuple) and value[:1] != ("const",):
            return type(value)(map(rename, value))
        return name + value.removeprefix(old) if isinstance(value, str) and value in keys else value

    copy: Pack = rename(pack) | {"name": name, "protects": None}
    for rule in rules_of(copy):
        rule["pack"] = name
        rule["actions"] = [one for one in rule["actions"] if is_guard(one) or one["name"] == "set"]
    return copy, {rename(key): value for key, value in policy["constants"].items()}
