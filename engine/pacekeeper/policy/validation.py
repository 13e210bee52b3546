"""Checking data against a Cerberus schema, with each fault as a diagnostic in plain words."""

import contextlib
import functools
import math
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import cerberus
from cerberus import errors as codes
from cerberus.errors import ValidationError
from cerberus.schema import UnvalidatedSchema

from pacekeeper import paths
from pacekeeper.errors import nearest, suggest
from pacekeeper.policy import strict_yaml, values
from pacekeeper.policy.source import Path, Source
from pacekeeper.text.data import mapping

Schema = dict[str, Any]  # A Cerberus schema, or the rules of one of its fields.
Checked = dict[str, Any]  # A YAML mapping that a Cerberus schema has checked.

_TEXT_RULES = {"type", "empty", "maxlength"}


class _Validator(cerberus.Validator):  # type: ignore[misc]
    # Cerberus takes true for an integer.
    types_mapping = cerberus.Validator.types_mapping | {
        "integer": cerberus.TypeDefinition("integer", (int,), (bool,)),
        "float": cerberus.TypeDefinition("float", (int, float), (bool,)),
    }

    def _validate_schema(self, schema: Schema, field: str, value: object) -> None:
        """Pass a sound list of texts at once. Cerberus is slow over each item.

        The rule's arguments are validated against this schema:
        {'type': 'dict'}
        """
        if isinstance(value, list) and schema.get("type") == "string" and {*schema} <= _TEXT_RULES:
            longest = schema.get("maxlength", math.inf)
            if all(isinstance(item, str) and 0 < len(item) <= longest for item in value):
                return
        super()._validate_schema(schema, field, value)


@functools.cache
def packaged(*parts: str) -> Any:
    """Read a YAML file of the engine, by its path from the package. Callers share the result."""
    file = os.path.join(os.path.dirname(os.path.dirname(__file__)), *parts)
    with open(file, encoding="utf-8") as stream:
        return strict_yaml.parse(stream.read())[0].plain()


def language() -> dict[str, Schema]:
    """Give the schemas of the language, by the kind of mapping that each describes."""
    return dict(packaged("policy", "schemas", "language.yaml"))


def profile_layout() -> Checked:
    """Read what a profile means where it is silent, and which of its keys are other tools'."""
    return dict(packaged("policy", "schemas", "profile_layout.yaml"))


def advice(topic: str) -> Any:
    return packaged("policy", "schemas", "advice.yaml")[topic]


def find_advice(topic: str, text: str) -> dict[str, str]:
    """Give the first entry on a topic whose cue is in the text, or an empty one."""
    return next((entry for entry in advice(topic) if re.search(entry["cue"], text)), {})


def table_schema(format_name: str) -> Schema:
    return mapping(packaged("policy", "tables", f"{format_name}.yaml"))


def shipped_table(name: str) -> Checked:
    """Read a shipped table as it is written, neither checked nor prepared."""
    return dict(packaged(paths.shipped("policies"), "tables", f"{name}.yaml"))


def check_part(source: Source, path: Path, data: object, kind: str) -> Checked:
    """Give the keys of one mapping that are fit to use by `kind`'s schema, and report the rest."""
    schema = language()[kind]
    if not isinstance(data, dict):
        hint = f"A {kind} has the keys {', '.join(schema)}."
        message = f"a {kind} must be keys and values, not {values.describe(data)}"
        source.report("wrong-type", path, message, hint)
        return {}
    # A section with all of its lines commented out is empty, not wrong.
    given = {
        key: value
        for key, value in data.items()
        if value is not None or schema.get(key, {}).get("type") not in ("dict", "list")
    }
    checked, faulty = check(source, path, given, schema, f"the {kind}")
    for place in faulty:
        key = str(place[0])
        if len(place) > 1 and "valuesrules" in schema[key] and key in checked:
            # Only that entry goes, so that the names beside it can still be used.
            checked[key] = checked[key] | {place[1]: None}
        else:
            checked.pop(key, None)
    return checked


def check(
    source: Source, path: Path, data: Mapping[str, object], schema: Schema, whole: str
) -> tuple[Checked, list[Path]]:
    """Convert unambiguous spellings and report the faults. Give the data and their paths."""
    converted = mapping(_convert(source, path, data, {"type": "dict", "schema": schema}))
    found = faults(schema, converted)
    for fault in found:
        _report(source, path, converted, schema, fault, whole)
    return converted, [fault.document_path for fault in found]


def faults(schema: Schema, data: Mapping[str, object]) -> list[ValidationError]:
    """List Cerberus's own errors, one for each place. Equal data is validated only once."""
    memory = _find_memory(id(schema), repr(data))
    if not memory:
        validator = _Validator(UnvalidatedSchema(schema))  # To check a schema takes long.
        validator.validate(data, normalize=False)
        memory[:] = list(_flatten(validator._errors)), schema  # Kept, so that its id stays its own.
    return list(memory[0])


@functools.lru_cache(maxsize=1024)
def _find_memory(schema_id: int, data: str) -> list[Any]:
    return []


def fill_defaults(schema: Schema, data: Checked) -> Checked:
    return dict(_Validator(UnvalidatedSchema(schema)).normalized(data))


def _flatten(found: Iterable[ValidationError]) -> Iterator[ValidationError]:
    for fault in found:
        if fault.is_group_error and not fault.is_logic_error:
            yield from _flatten(fault.child_errors)
        else:
            yield fault


def _convert(source: Source, path: Path, value: object, rules: Schema) -> object:
    if not rules:
        return value
    kinds = rules.get("type", ())
    kinds = [kinds] if isinstance(kinds, str) else kinds
    if isinstance(value, dict):
        return {
            key: _convert(source, (*path, key), item, _rules_below(rules, key))
            for key, item in value.items()
        }
    if isinstance(value, list):
        inner = _rules_below(rules, 0) if "list" in kinds else {}
        return [_convert(source, (*path, i), item, inner) for i, item in enumerate(value)]
    if isinstance(value, str) and "string" not in kinds:
        with contextlib.suppress(ValueError):
            if "boolean" in kinds:
                return values.to_bool(value)
            if {"integer", "number", "float"}.intersection(kinds):
                value = values.to_number(value)
    if isinstance(value, float) and kinds == ["integer"] and value.is_integer():
        return int(value)
    if isinstance(value, int | float) and kinds == ["string"]:
        return source.node(path).raw or str(value)
    if isinstance(value, str) and value.lower() in rules.get("allowed", ()):
        return value.lower()
    return value


def _rules_below(rules: Schema, key: str | int) -> Schema:
    inner = mapping(rules.get("schema"))
    return inner if isinstance(key, int) else mapping(inner.get(key) or rules.get("valuesrules"))


def rules_at(schema: Schema, path: Path) -> Schema:
    return functools.reduce(_rules_below, path, {"schema": schema})


def _report(
    source: Source, base: Path, data: Checked, schema: Schema, fault: ValidationError, whole: str
) -> None:
    path, above = (*base, *fault.document_path), fault.document_path[:-1]
    name, known = fault.document_path[-1], rules_at(schema, above).get("schema", ())
    if fault.code == codes.UNKNOWN_FIELD.code:
        hint = suggest(str(name), known)
        source.report("unknown-key", path, f"unknown key '{name}'", hint, key=True)
    elif fault.code == codes.REQUIRED_FIELD.code:
        # A misspelling of the key has been reported, unless the schema lets any key pass.
        if above or not nearest(str(name), set(data) - set(known)):
            owner = f"'{dotted(above)}'" if above else whole
            hint = f"Add '{name}:'."
            source.report("missing-key", path[:-1], f"{owner} lacks '{name}'", hint, key=True)
    else:
        code, problem, hint = explain(fault)
        meta = rules_at(schema, fault.document_path).get("meta")
        hint = mapping(meta).get(fault.rule, hint)
        if fault.constraint == "dict" and "." in str(name):
            outer, _, inner = str(name).partition(".")
            hint = f"Write it as {outer}: {{{inner}: ...}}."
        elif fault.constraint == "dict" and above and not hint:
            hint = "If it belongs under the line above, indent it further."
        source.report(code, path, f"'{dotted(fault.document_path)}' {problem}", hint)


def explain(fault: ValidationError) -> tuple[str, str, str]:
    """Turn a Cerberus error into a code, what is wrong with the value, and a hint."""
    value, wanted = fault.value, fault.constraint
    if fault.rule == "type":
        kinds = [wanted] if isinstance(wanted, str) else wanted
        names = " or ".join(dict.fromkeys(advice("types").get(kind, kind) for kind in kinds))
        hint = "Write a list as [one, two], or with '- ' before each item." * ("list" in kinds)
        if "string" in kinds and isinstance(value, dict | list):
            hint = "Put text that starts with { or [, or that holds ': ', in quotes."
        return "wrong-type", f"must be {names}, not {values.describe(value)}", hint
    if fault.rule in ("nullable", "empty"):
        return "empty", "is empty", "Give it a value, or remove it."
    if fault.rule == "allowed":
        given = str(fault.info[0][0] if isinstance(value, list) else value)
        return "bad-value", f"cannot be '{given}'", suggest(given, map(str, wanted))
    if fault.rule in advice("bounds"):
        return "bad-value", advice("bounds")[fault.rule].format(wanted), ""
    if fault.rule == "regex":
        return "bad-value", f"cannot be {values.describe(value)}", f"It must match {wanted}"
    return "bad-value", f"does not meet the schema's rule '{fault.rule}'", ""


def dotted(path: Path) -> str:
    return "".join(f"[{s + 1}]" if isinstance(s, int) else f".{s}" for s in path).lstrip(".")
