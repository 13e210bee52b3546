"""The user's policy, with what one way in needs besides. The user's own choices always win."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from pacekeeper import files
from pacekeeper.errors import InputError
from pacekeeper.model.policy import Policy
from pacekeeper.policy.loader import compile_policy
from pacekeeper.turn.guards import list_guards


class Choice(TypedDict, total=False):
    """The policy that a command line asks for. What is missing or None is left to the default."""

    profile: str | None
    policies: list[str] | None
    params: dict[str, str]


def read_params(assignments: list[str]) -> dict[str, str]:
    """Give the values of `--set`, by "pack.param"."""
    params = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals or "." not in key:
            raise InputError(f"--set needs pack.param=value, not '{assignment}'")
        params[key.strip()] = value
    return params


def compile_with(
    choice: Mapping[str, Any], packs: Sequence[str], defaults: Mapping[str, object] | None = None
) -> Policy:
    """Compile `choice` (the arguments of `compile_policy`).

    Args:
        packs: Shipped packs to add, unless a pack of that name is loaded.
        defaults: Values by "pack.param", for params that the user has not set.
    """
    policy = compile_policy(**choice)
    loaded = {pack["name"]: pack for pack in policy["packs"]}
    unset = {}
    for key, value in (defaults or {}).items():
        pack, _, param = key.partition(".")
        if loaded[pack]["params"][param]["origin"].startswith("default"):
            unset[key] = value
    missing = [name for name in packs if name not in loaded]
    if not (missing or unset):
        return policy
    params = {**unset, **(choice.get("params") or {})}
    return compile_policy(choice.get("profile", "default"), choice.get("policies"), params, missing)


def describe_lost_guards(old: Policy, new: Policy) -> str:
    """Say why a policy that loads seems to have lost a guard by accident, or give ""."""
    kept = list_guards(new).ids
    lost = [rule for rule in list_guards(old).ids if rule not in kept]
    slip = _describe_slip(old, new) if lost else ""
    return slip and f"{slip}. That would drop {', '.join(lost)}"


def _describe_slip(old: Policy, new: Policy) -> str:
    """Say what looks like an accident in the edit that made a new policy, or give ""."""
    if old["profile"] != new["profile"] and not os.path.exists(old["profile"]):
        return f"{old['profile']} is missing"
    for path in filter(old["files"].__contains__, new["files"]):
        text = (files.read(path) or b"").decode("utf-8-sig", errors="replace")
        if all(line.partition("#")[0].strip(" \t\0") in ("", "---") for line in text.splitlines()):
            return f"{path} is empty"
    known = {warning["message"] for warning in old["warnings"]}
    for warning in new["warnings"]:
        if warning["message"] not in known:
            return f"{warning['file']}:{warning['line']}: {warning['message']}"
    return ""
