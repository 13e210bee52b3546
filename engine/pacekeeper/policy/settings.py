"""Params, inputs and vars: what each declares, and the value that a param ends up with.

A param's value is the last of: its default; for each layer of the profile, the key that it is bound
to and then `params`; and what the caller set.
"""

from typing import cast

from pacekeeper.errors import suggest
from pacekeeper.model.policy import Declared
from pacekeeper.policy import validation, values
from pacekeeper.policy.profile import Given, Values
from pacekeeper.policy.scope import Scope
from pacekeeper.policy.source import Path, Source
from pacekeeper.policy.terms import UNKNOWN, Term
from pacekeeper.policy.validation import Checked
from pacekeeper.text.data import mapping

_ONLY_FOR = {
    **dict.fromkeys(("min", "max", "clamp"), ("number", "numbers")),
    "format": ("text", "texts"),
    "one_of": ("text", "texts", "number", "numbers"),
}


def declare(scope: Scope, data: Checked, section: str) -> dict[str, Declared]:
    """Give the sound declarations under `params`, `inputs` or `vars`, and define their names."""
    declarations = {}
    for name, written in mapping(data.get(section)).items():
        if scope.claim((section, name)):
            declared = _read_declaration(scope.source, (section, name), written)
            scope.define(name, Term((), declared["type"]) if declared else UNKNOWN)
            if declared:
                declarations[name] = declared
            if section == "vars":
                scope.vars[name] = scope.key(name)
    return declarations


def resolve(scope: Scope, path: Path, declared: Declared, given: list[Given]) -> None:
    """Give a param its value, or an input its default, and record where that came from."""
    origin, folder = f"default, {scope.source.place(path)}", scope.source.folder
    declared.update({"value": declared["default"], "origin": origin, "folder": folder})
    for written, text, origin, source, place in given:
        if declared["type"] == "text" and isinstance(written, int | float) and text:
            written = text
        try:
            value = values.accept(declared, values.listed(declared, written))
        except ValueError as error:
            source.refuse(place, scope.key(str(path[1])), error)
            continue
        if not declared.get("format"):  # Else a value that a comment cut short is refused.
            source.check_texts(place, slots=False)
        if declared["type"] == "number" and value != values.to_number(written):
            origin += f", clamped from {written}"
        declared.update({"value": value, "origin": origin, "folder": source.folder})


def finish(scope: Scope, section: str, declarations: dict[str, Declared], given: Values) -> None:
    """Settle choices, values and the names' terms, once the tables are loaded."""
    for name, declared in declarations.items():
        path = (section, name)
        if "choices_from" in declared:
            _read_choices(scope, (*path, "one_of"), declared)
        if section != "vars":
            resolve(scope, path, declared, given[path])
        value, choices = declared["value"] if section == "params" else None, declared.get("one_of")
        if isinstance(value, str) and choices and value not in choices and not given[path]:
            message = f"{scope.key(name)} cannot be '{value}'"
            hint = suggest(value, map(str, choices))
            scope.source.report("bad-value", (*path, "default"), message, hint)
        scope.define(name, Term((), declared["type"], choices, value=value))


def _read_declaration(source: Source, path: Path, written: object) -> Declared | None:
    declared: Checked = {"default": written}
    at = path
    if isinstance(written, dict):
        declared = validation.check_part(source, path, written, str(path[0]).removesuffix("s"))
        at = (*path, "default")
    if "default" not in declared:
        return None
    typed = cast(Declared, declared)  # The schema and the checks below give it this shape.
    declared["line"] = source.line(path)
    if path[0] == "vars" and declared["default"] == "now" and not source.node(at).quoted:
        declared.pop("one_of", None)
        return typed | {"type": "time"}
    declared.setdefault("type", _infer_type(declared))
    if not _keys_agree(source, path, declared):
        return None
    if isinstance(declared.get("one_of"), str):
        declared["choices_from"] = declared.pop("one_of")
    try:
        if declared["default"] is None:
            raise ValueError('has no default. Give it one, such as 0, false or "".')
        return typed | {"default": values.accept(typed, typed["default"])}
    except ValueError as error:
        source.refuse(at, f"'{path[-1]}'", error)
        return None


def _infer_type(declared: Checked) -> str:
    default = declared["default"]
    if any(key in declared for key in ("min", "max", "clamp")):
        return "numbers" if isinstance(default, list) else "number"
    return values.type_of(default)


def _keys_agree(source: Source, path: Path, declared: Checked) -> bool:
    """Say whether the keys of a declaration suit its type and each other."""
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
        source.report("bad-value", (*path, key), problem)
    return not problems


def _read_choices(scope: Scope, path: Path, declared: Declared) -> None:
    name, *keys = declared["choices_from"].split(".")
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
