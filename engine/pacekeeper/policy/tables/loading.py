"""Checking a table and preparing it as its format says. A format's schema is NAME.yaml here."""

import copy
import functools
import os
import pathlib
from collections.abc import Callable, Iterator

import cerberus

from pacekeeper import paths
from pacekeeper.errors import suggest
from pacekeeper.model.policy import Table
from pacekeeper.policy import validation
from pacekeeper.policy.source import Path, Reader, Report, Source
from pacekeeper.policy.tables import channels, deck, keywords, language, reading, states, tool_kinds

Step = Callable[[Table, Report], Table]

_BEFORE_SCHEMA: dict[str, Step] = {"reading": reading.upgrade, "states": states.upgrade}
_AFTER_SCHEMA: dict[str, Step] = {
    "channels": channels.prepare,
    "deck": deck.prepare,
    "keywords": keywords.prepare,
    "language": language.prepare,
    "reading": reading.prepare,
    "runnable": language.complete_runnable,
    "states": states.prepare,
    "tool_kinds": tool_kinds.prepare,
}
# Cerberus would call Python for these, or run a regex, which can take exponential time.
_REFUSED_RULES = ("regex", "coerce", "check_with", "default_setter", "rename_handler")


def formats() -> list[str]:
    return sorted(file.stem for file in pathlib.Path(__file__).parent.glob("*.yaml"))


def format_of(data: Table) -> str:
    """Recognise the format of a file that no pack names, or give ""."""
    keys = data.keys()
    matches = {
        "channels": "channels" in keys and keys <= {"channels", "markups"},
        "claude_code": keys & validation.table_schema("claude_code"),
        "deck": "cards" in keys,
        "keywords": keys >= {"stop_words", "topics"},
        "language": keys >= {"language", "name"} and keys & {"packs", "reading"},
        "reading": keys >= {"cues", "wording"},
        "states": states.matches(data),
        "tool_kinds": "reading_commands" in keys or keys >= {"names", "verbs"},
    }
    return next(filter(matches.get, matches), "")


def load(reader: Reader, file: str, format_name: str = "", schema_file: str = "") -> Table | None:
    """Give the table, or None once its faults are reported. Loads share it: do not change it."""
    key = (file, format_name, schema_file)
    return reader.remember(key, lambda: _build(reader, *key))


def _build(reader: Reader, file: str, format_name: str, schema_file: str) -> Table | None:
    def is_sound() -> bool:
        return all(fault.severity == "warning" for fault in reader.diagnostics[before:])

    before = len(reader.diagnostics)
    if (source := reader.open(file)) is None:
        return None
    data, report = source.root.plain(), functools.partial(source.report, "table")
    if format_name in _BEFORE_SCHEMA:
        data = _BEFORE_SCHEMA[format_name](data, report)
    if not format_name:
        source.check_texts(())
    elif is_sound():
        schema = validation.table_schema(format_name)
        data, _ = validation.check(source, (), data, schema, "the table")
    if schema_file and (own := reader.open(schema_file)):
        data = _check_own(source, data, own)
    if format_name in _AFTER_SCHEMA and is_sound():
        data = _AFTER_SCHEMA[format_name](data, report)
    return data if is_sound() else None


def _check_own(source: Source, data: Table, schema_source: Source) -> Table:
    schema = schema_source.root.plain()
    # A field may be called "regex": its rules are then a mapping.
    refused = [
        path
        for path, item in _walk(schema, ())
        if str(path[-1]).replace(" ", "_").endswith(_REFUSED_RULES) and not isinstance(item, dict)
    ]
    if refused:
        for path in refused:
            message = f"the rule '{path[-1]}' is not allowed in a table's schema"
            schema_source.report("schema", path, message, "Use type, allowed or min.", key=True)
        return data
    try:
        sound = dict(cerberus.Validator(copy.deepcopy(schema)).schema)  # With short forms expanded.
        return validation.check(source, (), data, sound, "the table")[0]
    except (cerberus.SchemaError, TypeError, ValueError, AttributeError, RuntimeError) as error:
        _report_unusable(schema_source, schema, str(error))
        return data


def _report_unusable(source: Source, schema: object, error: str) -> None:
    """Look for the word that Cerberus names, since it gives no place."""
    types, rules = cerberus.Validator.types, cerberus.Validator.rules
    for path, item in _walk(schema, ()):
        if path[-1] == "type" and isinstance(item, str) and item not in types:
            return source.report("schema", path, f"unknown type '{item}'", suggest(item, types))
        if f"'{path[-1]}': ['unknown rule']" in error and not isinstance(item, dict):
            name = str(path[-1])
            hint = suggest(name, rules)
            return source.report("schema", path, f"unknown rule '{name}'", hint, key=True)
    return source.report("schema", (), f"not a usable Cerberus schema: {error}")


def _walk(value: object, path: Path) -> Iterator[tuple[Path, object]]:
    """List every value inside this one, with its path."""
    if isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, step), item
            yield from _walk(item, (*path, step))


def load_shipped(kind: str) -> Table:
    """Give the shipped table that is named after its format."""
    file = os.path.join(paths.shipped("policies"), "tables", f"{kind}.yaml")
    return load(Reader(), file, kind) or {}
