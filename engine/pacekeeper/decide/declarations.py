"""What a policy declares about a session's state: its vars, its inputs and its clock."""

from collections.abc import Mapping
from typing import cast

from pacekeeper.errors import InputError, suggest
from pacekeeper.model.policy import Declared, Pack, Policy, Value
from pacekeeper.policy import values
from pacekeeper.policy.trees import rules_of

ON_BREAK = "session.on_break"
SOFT_BREAK = "session.soft_break"
SWITCHED_OFF = "session.switched_off"
INTENT = "session.intent"
UNATTENDED = "session.unattended"
USED_TOOLS = "session.used_tools"
ONE_NOTICE_FROM = "session.one_notice_from"
NUMBER_TO_CALL = "session.number_to_call"


class Inputs:
    """The inputs that a host may pass with an event."""

    def __init__(self, policy: Policy) -> None:
        self.declared: dict[str, Declared] = {}  # By key: "pack.input".
        self._keys: dict[str, list[str]] = {}  # Several packs may take the same input.
        self._idle = policy["idle_inputs"]
        for pack in policy["packs"]:
            for name, declared in pack["inputs"].items():
                key = f"{pack['name']}.{name}"
                self.declared[key] = declared
                self._keys.setdefault(name, []).append(key)
        self.defaults = {key: declared["value"] for key, declared in self.declared.items()}

    def has(self, name: str) -> bool:
        return name in self._keys

    def accept(self, given: Mapping[str, object]) -> tuple[dict[str, Value], list[str]]:
        """Give the values by key, and the names meant for a shipped pack that is not loaded."""
        accepted, ignored = {}, []
        for name, value in given.items():
            if name in self._keys:
                for key in self._keys[name] if value is not None else ():
                    try:
                        accepted[key] = values.accept(self.declared[key], value)
                    except ValueError as error:
                        raise InputError(f"the input '{name}' {error}") from None
            elif name in self._idle:
                ignored.append(name)
            else:
                hint = suggest(name, [*self._keys, *self._idle])
                raise InputError(f"no pack declares the input '{name}'. {hint}")
        return accepted, ignored


class Declarations:
    def __init__(self, policy: Policy) -> None:
        self.hash = policy["hash"]
        self.inputs = Inputs(policy)
        self.packs, self.constants = policy["packs"], policy["constants"]
        self.vars: dict[str, Declared] = {}  # By key, with each machine's state as "pack.state".
        for pack in self.packs:
            self.vars |= {f"{pack['name']}.{name}": var for name, var in pack["vars"].items()}
            if machine := pack["machine"]:
                self.vars[f"{pack['name']}.state"] = {
                    "type": "text",
                    "default": machine["initial"],
                    "one_of": machine["states"],
                    "line": machine["line"],
                }
        self.prefixes = tuple(f"{pack['name']}." for pack in self.packs)
        self.times = [key for key, var in self.vars.items() if var["type"] == "time"]
        self.initial = {key: var["default"] for key, var in self.vars.items()}
        self.initial |= dict.fromkeys(self.times, 0.0)
        kept = self.vars | {
            key: declared
            for key, declared in self.inputs.declared.items()
            if declared.get("remember") or "lasts" in declared
        }
        self.remembered = kept.keys() - self.vars.keys()
        self.lasts: dict[str, str] = {
            key: kept[key]["lasts"]
            for key in kept
            if kept[key].get("lasts", "session") != "session"
        }
        self.daily = {key for key, lasts in self.lasts.items() if lasts == "day"}
        scopes = {pack["name"]: pack["scope"] for pack in self.packs}
        self.personal = {
            key for key in kept if kept[key].get("scope", scopes[key.partition(".")[0]]) == "person"
        }
        # A break belongs to whoever holds the pack that can end it.
        if any(pack["scope"] == "person" and _sets_break(pack) for pack in self.packs):
            self.personal |= {ON_BREAK, SOFT_BREAK}
        constants = cast(dict[str, float], policy["constants"])
        self.gap_seconds = constants["session.new_session_minutes"] * 60
        self.turn_seconds = constants["session.estimated_turn_minutes"] * 60

    def texts(self, key: str) -> tuple[str, ...]:
        return cast(tuple[str, ...], self.constants[key])

    def has_choices(self, key: str) -> bool:
        """Say whether a var or an input is one of a fixed set, and so never the user's words."""
        declared = self.vars.get(key) or self.inputs.declared.get(key)
        return bool(declared and declared.get("one_of"))

    def can_end_break(self, kept: Mapping[str, Value]) -> bool:
        """Say whether a pack that starts breaks is still loaded, and still knows that it did."""
        return any(
            _sets_break(pack)
            for pack in self.packs
            if not pack["machine"] or f"{pack['name']}.state" in kept
        )


def keep_valid(stored: Mapping[str, Value], declared: Mapping[str, Declared]) -> dict[str, Value]:
    """Keep the stored values that their declarations still accept, after an edit of the policy."""
    kept = {}
    for key, value in stored.items():
        try:
            one = declared[key]
            kept[key] = value if value is one["default"] else values.accept(one, value)
        except (KeyError, ValueError):
            continue
    return kept


def _sets_break(pack: Pack) -> bool:
    can_fire = (rule for rule in rules_of(pack) if rule["rows"])  # A disabled rule has no rows.
    actions = (action for rule in can_fire for action in rule["actions"])
    return any(action["name"] == "set" and ON_BREAK in action["args"] for action in actions)
