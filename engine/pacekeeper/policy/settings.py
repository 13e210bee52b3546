"""Params, inputs and vars: what each declares, and the value that a param ends up with.

A param's value is the last of: its default; for each layer of the profile, the key that it is bound
to and then `params`; and what the caller set.
"""

from typing import cast

from pacekeeper.errors import suggest
from pacekeeper.model.policy import Declared
from pacekeeper.policy import validation, values
from pacekeeper.policy.profile import Overrides
from pacekeeper.policy.scope import Scope
from pacekeeper.policy.source import Path
from pacekeeper.policy.terms import UNKNOWN, Term
from pacekeeper.policy.validation import Checked
from pacekeeper.text.data import mapping

_ONLY_FOR = {
    **dict.fromkeys(("min", "max", "clamp"), ("number", "numbers")),
    "format": ("text", "texts"),
    "one_of": ("text", "texts", "number", "numbers"),
}


def declare(scope: Scope, data: Checked, kind: str) -> dict[str, Declared]:
    """The sound declarations under `params`, `inputs` or `vars`, with their names defined."""
    section = f"{kind}s"
    declarations = {}
    for name, written in mapping(data.get(section)).items():
        if not scope.claim((section, name)):
            continue
        declared = _declaration(scope, (section, name), written, kind)
        if declared is None:
            scope.define(name, UNKNOWN)
        else:
            declarations[name] = declared
            scope.define(name, Term((), declared["type"]))
        if kind == "var":
            scope.vars[name] = scope.key(name)
    return declarations


def resolve(scope: Scope, name: str, declared: Declared, overrides: Overrides) -> None:
    """Give a param its value, or an input its default, and record where that came from."""
    section = "params" if name in scope.source.node(("params",)).keys else "inputs"
    place = scope.source.place((section, name))
    declared["value"], declared["origin"] = declared["default"], f"default, {place}"
    declared["folder"] = scope.source.folder
    for override in overrides[section, name]:
        given = override.value
        if declared["type"] == "text" and isinstance(given, int | float) and override.text:
            given = override.text
        try:
            value = values.accept(declared, values.listed(declared, given))
        except ValueError as error:
            problem, _, hint = str(error).partition(". ")
            override.source.report("bad-value", override.path, f"{scope.key(name)} {problem}", hint)
            continue
        moved = (
            "clamp" in declared
            and declared["type"] == "number"
            and value != values.to_number(given)
        )
        origin = override.origin + (f", clamped from {given}" if moved else "")
        declared.update({"value": value, "origin": origin, "folder": override.source.folder})


def resolve_all(scope: Scope, sections: dict[str, dict[str, Declared]], given: Overrides) -> None:
    """Once tables are loaded: choices that come from them, final values, and the names' terms."""
    for section, declarations in sections.items():
        for name, declared in declarations.items():
            if (reference := scope.choice_tables.get(name)) is not None:
                _choices_from_table(scope, (section, name, "one_of"), reference, declared)
            choices = tuple(declared["one_of"]) if "one_of" in declared else None
            term = Term((), declared["type"], choices)
            if section == "params":
                resolve(scope, name, declared, given)
                term = term._replace(value=declared["value"])
                if (
                    declared["value"] not in (choices or [declared["value"]])
                    and not given[section, name]
                ):
                    _default_not_in_table(scope, name, declared)
            elif section == "inputs":
                resolve(scope, name, declared, given)
            scope.define(name, term)


def _declaration(scope: Scope, path: Path, written: object, kind: str) -> Declared | None:
    source = scope.source
    if isinstance(written, dict):
        declared = validation.check_part(source, path, written, kind)
        at = (*path, "default")
    else:
        declared, at = {"default": written}, path
    if "default" not in declared:
        return None
    declared["line"] = source.line(path)
    is_time = kind == "var" and declared["default"] == "now" and not source.node(at).quoted
    declared["type"] = "time" if is_time else declared.get("type", _type_of(declared))
    if not is_time and not _keys_agree(scope, path, declared):
        return None
    if isinstance(declared.get("one_of"), str):
        scope.choice_tables[str(path[-1])] = declared.pop("one_of")
    typed = cast(Declared, declared)  # The schema and the checks above have given it this shape.
    if is_time:
        return typed
    try:
        if declared["default"] is None:
            raise ValueError('has no default. Give it one, such as 0, false or "".')
        typed["default"] = values.accept(typed, typed["default"])
    except ValueError as error:
        problem, _, hint = str(error).partition(". ")
        source.report("bad-value", at, f"'{path[-1]}' {problem}", hint)
        return None
    return typed


def _type_of(declared: Checked) -> str:
    default = declared["default"]
    if any(key in declared for key in ("min", "max", "clamp")):
        return "numbers" if isinstance(default, list) else "number"
    return values.type_of(default)


def _keys_agree(scope: Scope, path: Path, declared: Checked) -> bool:
    """Whether the keys of a declaration suit its type and each other."""
    problems = {
        key: f"'{key}' does not suit {values.TYPE_NAMES[declared['type']]}"
        for key, kinds in _ONLY_FOR.items()
        if key in declared and declared["type"] not in kinds
    }
    if "clamp" in declared and declared["clamp"][0] > declared["clamp"][1]:
        problems["clamp"] = "'clamp' must be [low, high], in that order"
    if "one_of" not in problems and isinstance(declared.get("one_of"), list):
        kind = "texts" if declared["type"].startswith("text") else "numbers"
        try:
            declared["one_of"] = values.accept({"type": kind}, declared["one_of"])
        except ValueError as error:
            problems["one_of"] = f"'one_of' {error}"
    elif "one_of" in declared and declared["type"] != "text":
        problems.setdefault("one_of", "only text can take its choices from a table")
    for key, problem in problems.items():
        scope.source.report("bad-value", (*path, key), problem)
    return not problems


def _choices_from_table(scope: Scope, path: Path, reference: str, declared: Declared) -> None:
    name, *keys = reference.split(".")
    table = scope.look_up(path, name, "table", scope.of_type("table")).value
    if table is None:
        return
    rows = mapping(table)
    for key in keys:
        if not isinstance(rows.get(key), dict):
            message = f"the table '{name}' has no mapping '{key}'"
            scope.source.report("unknown-name", path, message, suggest(key, rows))
            return
        rows = rows[key]
    declared["one_of"] = (*rows, "") if declared["default"] == "" else tuple(rows)


def _default_not_in_table(scope: Scope, name: str, declared: Declared) -> None:
    if declared["type"] == "text":
        message = f"{scope.key(name)} cannot be '{declared['value']}'"
        hint = suggest(str(declared["value"]), map(str, declared["one_of"]))
        scope.source.report("bad-value", ("params", name, "default"), message, hint)
