"""Where a state departs from the schema of its type, in words that name the state and the field.

The strays and gaps of one mapping make one warning, since they are mostly the same field renamed.
"""

from collections.abc import Iterator, Mapping

from pacekeeper.errors import nearest, suggest
from pacekeeper.policy import validation
from pacekeeper.policy.source import Path, Report
from pacekeeper.policy.validation import Schema, dotted
from pacekeeper.text.data import mapping


def check(key: str, state: Mapping[str, object], schema: Schema, report: Report) -> None:
    for fault in validation.faults(schema, state):
        path = fault.document_path
        if fault.rule == "required":
            message = f"the state '{key}' lacks the required field '{dotted(path)}'"
            report(("states", key, *path), message, _suggest_field(state, path))
        elif fault.rule is not None:  # Unknown keys are gathered below.
            _, problem, hint = validation.explain(fault)
            message = f"in the state '{key}', '{dotted(path)}' {problem}"
            required = validation.rules_at(schema, path).get("required", False)
            report(("states", key, *path), message, hint, warning=not required)
    for path, fields, rules in _walk((), state, {"schema": schema}):
        _check_names(key, path, fields, rules, report)


def check_unknown_type(
    key: str, state: Mapping[str, object], types: Schema, report: Report
) -> None:
    path, kind = ("states", key, "type"), state.get("type")
    if not isinstance(kind, str) or not kind.strip():
        report(path, f"the state '{key}' lacks the required field 'type'", suggest("", types))
        return
    message = f"the state '{key}' has the undocumented type '{kind}', so its fields are not checked"
    report(path, message, suggest(kind, types) if nearest(kind, types) else "", warning=True)


def _suggest_field(state: Mapping[str, object], path: Path) -> str:
    name, owner = str(path[-1]), state
    for step in path[:-1]:
        owner = mapping(owner[str(step)])
    if name == "core" and "seed" in owner:
        return "Put its fields under 'core'. Only format_version 2 has them beside 'name'."
    near = nearest(name, owner, 0.75)
    return f"Is '{near}' meant to be '{name}'?" if near else f"Add '{name}:'."


def _walk(path: Path, value: object, rules: Schema) -> Iterator[tuple[Path, Schema, Schema]]:
    """List each mapping whose keys the schema names, with its rules."""
    if not isinstance(value, dict) or rules.get("type", "dict") != "dict":
        return
    if "schema" in rules:
        yield path, value, rules
    for name, item in value.items():
        below = rules.get("schema", {}).get(name) or rules.get("valuesrules", {})
        yield from _walk((*path, name), item, below)


def _check_names(key: str, path: Path, fields: Schema, rules: Schema, report: Report) -> None:
    strays = [name for name in fields if name not in rules["schema"]]
    gaps = [name for name in rules.get("meta", {}).get("usual", ()) if name not in fields]
    if not fields or not (strays or gaps):
        return
    problems = [f"lacks {_quote(gaps)}"] if gaps else []
    hint = ""
    if strays:
        problems.append(f"has {_quote(strays)}, which the format does not name")
        unused = set(rules["schema"]) - set(fields)
        near = nearest(strays[0], unused, 0.8)
        hint = f"Did you mean '{near}'?" if near else "The model is given such fields as they are."
    owner = f"in the state '{key}', '{dotted(path)}'" if path else f"the state '{key}'"
    place = ("states", key, *path, (strays or gaps)[0])
    report(place, f"{owner} {' and '.join(problems)}", hint, warning=True)


def _quote(names: list[str]) -> str:
    return ", ".join(f"'{name}'" for name in names)
