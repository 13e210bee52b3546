"""Params for one session: checked as a load would check them, without compiling anything."""

from collections.abc import Iterator, Mapping

from pacekeeper.errors import InputError, suggest
from pacekeeper.model.policy import Constraints, Pack, Policy, Tree, Value
from pacekeeper.policy import values
from pacekeeper.policy.expression import CONSTRAINTS, FUNCTIONS
from pacekeeper.policy.signatures import signatures
from pacekeeper.policy.trees import calls_in, rules_of, trees_of


class SessionParams:
    def __init__(self, policy: Policy) -> None:
        self._packs = {pack["name"]: pack["params"] for pack in policy["packs"]}
        self._constraints: dict[str, list[Constraints]] = {}
        self._fixed: dict[str, str] = {}  # Why a param has the same value in every session.
        for pack in policy["packs"]:
            prefix = f"{pack['name']}."
            self._constraints |= {prefix + name: [one] for name, one in pack["params"].items()}
            self._fixed |= {prefix + t["file"]: "names a file" for t in pack["tables"].values()}
            self._fixed |= {prefix + name: "is listed under 'forbid'" for name in pack["forbid"]}
            for tree, constraints in _list_uses(pack):
                if tree[0] == "name" and tree[1] in self._constraints:
                    self._constraints[tree[1]].append(constraints)

    def accept(self, params: object) -> dict[str, Value]:
        """Give the values by key, from {"pack": {"param": value}} or {"pack.param": value}."""
        if not isinstance(params, Mapping):
            raise InputError(f"params must be a dict by pack, not {values.describe(params)}")
        accepted = {}
        for key, given in params.items():
            pack, dot, name = str(key).partition(".")
            by_name = {name: given} if dot else given
            if not isinstance(by_name, Mapping):
                raise InputError(f'params: write \'{key}\' as {{"pack": {{"param": value}}}}')
            if pack not in self._packs:
                hint = suggest(pack, self._packs)
                raise InputError(f"params: no loaded pack is named '{pack}'. {hint}")
            for name, value in by_name.items():
                accepted[f"{pack}.{name}"] = self._accept_value(pack, str(name), value)
        return accepted

    def _accept_value(self, pack: str, name: str, given: object) -> Value:
        key = f"{pack}.{name}"
        if key not in self._constraints:
            hint = suggest(name, self._packs[pack])
            raise InputError(f"params: the pack '{pack}' has no param '{name}'. {hint}".rstrip())
        if key in self._fixed:
            raise InputError(f"params: {key} {self._fixed[key]}, so give it to Evaluator.load()")
        declared, *uses = self._constraints[key]
        try:
            value = values.accept(declared, values.listed(declared, given))
            for use in uses:
                value = values.accept(use, value)
        except ValueError as error:
            raise InputError(f"params: {key} {error}") from None
        return value


def _list_uses(pack: Pack) -> Iterator[tuple[Tree, Constraints]]:
    """List each operand that has to meet more than its type, with what it has to meet."""
    for action in (action for rule in rules_of(pack) for action in rule["actions"]):
        for key, tree in action["args"].items():
            if action["name"] == "set":
                if (var := pack["vars"].get(key.partition(".")[2])) and "one_of" in var:
                    yield tree, var
            elif (arg := signatures()[action["name"]]["args"].get(key)) and "one_of" in arg:
                kind = "texts" if arg["type"] == "choices" else "text"
                yield tree, {"type": kind, "one_of": tuple(arg["one_of"])}
    for _, name, *operands in calls_in(*trees_of(pack)):
        arguments = zip(operands, FUNCTIONS[name]["takes"], strict=False)
        yield from ((tree, CONSTRAINTS[kind]) for tree, kind in arguments if kind in CONSTRAINTS)
