"""A `language` table, and what it adds to the `reading` and `runnable` tables.

Its long lists are checked here, since Cerberus is slow over them.
"""

import functools

from pacekeeper.errors import suggest
from pacekeeper.model.policy import Table
from pacekeeper.policy import validation, values
from pacekeeper.policy.source import Path, Report
from pacekeeper.policy.validation import Checked
from pacekeeper.text import cues
from pacekeeper.text.languages import DEFAULT, find_shipped
from pacekeeper.text.patterns import search

CUE_SECTIONS = ("prompts", "cues", "signs", "alarms", "words")


def prepare(data: Checked, report: Report) -> Table:
    def check_list(path: Path, items: object) -> list[str]:
        if isinstance(items, list) and all(isinstance(one, str) and one.strip() for one in items):
            return items
        report(path, f"'{path[-1]}' must be a list of texts", "Put a number or true in quotes.")
        return []

    try:
        data = data | {"language": values.to_language(data["language"])}
    except ValueError as error:
        report(("language",), str(error))
    for key in ("common", "abbreviations", "before_ordinals"):
        check_list((key,), data.get(key, []))

    def check_keys(path: Path, given: Table, known: Table) -> None:
        for name, value in given.items():
            if name not in known:
                report((*path, name), f"unknown key '{name}'", suggest(name, known))
            elif known[name]["type"] == "list":
                if not check_list((*path, name), value) and value == []:
                    report((*path, name), f"'{name}' is empty", "Fill it, or remove it.")
                for at, cue in enumerate(
                    value if path[-1] in CUE_SECTIONS and isinstance(value, list) else ()
                ):
                    if isinstance(cue, str) and (fault := cues.fault(cue)):
                        report((*path, name, at), f"This cannot be read: {fault}.")
            elif not (isinstance(value, str) and value):
                report((*path, name), f"'{name}' must be text")

    schema = validation.table_schema("reading")
    for section, given in data.get("reading", {}).items():
        rules = schema[section].get("valuesrules", schema[section])
        check_keys(("reading", section), given, rules["schema"])
    check_keys(("runnable",), data.get("runnable", {}), validation.table_schema("runnable"))
    packs = {}
    for pack, given in data.get("packs", {}).items():
        packs[pack] = part = {"messages": {}, "phrases": {}, "patterns": {}} | given
        for name, items in part["phrases"].items():
            check_list(("packs", pack, "phrases", name), items)
        for name, items in part["patterns"].items():
            for at, pattern in enumerate(check_list(("packs", pack, "patterns", name), items)):
                try:
                    search(pattern)
                except ValueError as error:
                    report(("packs", pack, "patterns", name, at), f"this cannot be used: {error}")
        for name, written in part["messages"].items():
            if not _is_message(written):
                message = f"'{name}' must be a text, a text for each case, or cases of its own"
                report(("packs", pack, "messages", name), message)
    return data | {"packs": packs}


def extend_reading(table: Table, language: Table) -> Table:
    """Add a language's wording and cues. The table's own wording for it wins."""
    own, name = language.get("reading", {}), language["name"]
    signs = {key: language[key] for key in ("letters", "common") if key in language}
    wording = signs | own.get("wording", {}) | table["wording"].get(name, {})
    sections = {key: _extend_lists(table[key], own.get(key, {})) for key in CUE_SECTIONS}
    # A language without notes of its own is not cut, since they would be in English.
    is_worded = name == DEFAULT or "wording" in own
    return table | sections | {"wording": table["wording"] | ({name: wording} if is_worded else {})}


def extend_runnable(table: Table, language: Table) -> Table:
    return _extend_lists(table, language.get("runnable", {}))


def complete_runnable(data: Checked, report: Report) -> Table:
    return functools.reduce(extend_runnable, read_shipped(), data)


def read_shipped() -> list[Table]:
    """Read the shipped languages as they are written. Loading a policy checks them."""
    return [validation.packaged(file) for file in find_shipped()]


def _extend_lists(table: Table, more: Table) -> Table:
    return table | {key: [*table.get(key, ()), *more[key]] for key in more}


def _is_message(written: object) -> bool:
    if not isinstance(written, list):
        return isinstance(written, str) and bool(written.strip())
    if written and all(isinstance(text, str) for text in written):
        return True
    keys = [
        set(c) if isinstance(c, dict) and isinstance(c.get("text"), str) else c for c in written
    ]
    return keys == [{"when", "text"}] * (len(keys) - 1) + [{"text"}]
