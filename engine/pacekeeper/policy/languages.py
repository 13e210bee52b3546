"""The language files, and what they add to a pack: translations of its messages, and phrases."""

import os
from collections.abc import Collection

from pacekeeper.errors import suggest
from pacekeeper.model.policy import Table, Value
from pacekeeper.policy import tables, values
from pacekeeper.policy.layers import Layer, find
from pacekeeper.policy.source import Path, Reader, Source
from pacekeeper.policy.tables import language
from pacekeeper.policy.validation import shipped_table
from pacekeeper.text.data import mapping
from pacekeeper.text.languages import find_shipped
from pacekeeper.text.patterns import Pattern


def check_code(source: Source, path: Path) -> bool:
    """Say whether the last step of `path` is a language's code. If not, report it."""
    written = str(path[-1])
    try:
        code = values.to_language(written)
    except ValueError:
        code = ""
    if code != written:
        hint = f"Write '{code}'." if code else "Use two letters, such as en, es, de or ja."
        if written in ("when", "text"):
            hint = "For cases, write a list, with '- ' before each 'when'."
        source.report("unknown-name", path, f"unknown language code '{written}'", hint, key=True)
    return code == written


def load(reader: Reader, layers: list[Layer]) -> dict[str, Table]:
    """Read the shipped files, and then a profile's own, which win."""
    listed = (layer.source.items(("languages",)) for layer in layers if "languages" in layer.data)
    own = [find(item, os.path.join("policies", "languages")) for items in listed for item in items]
    loaded = {f: tables.load(reader, f, "language") for f in (*find_shipped(), *own) if f}
    return {file: table for file, table in loaded.items() if table}


def describe(files: dict[str, Table]) -> Table:
    """Give what `text.languages.Languages` needs to tell a prompt's language."""
    known: Table = {"en": {}}
    for table in files.values():
        signs = {key: table[key] for key in ("letters", "common") if key in table}
        known[table["language"]] = known.get(table["language"], {}) | signs
    shipped = shipped_table("reading")
    return {"known": known, "words": shipped["words"], "amounts": shipped["amounts"]}


def extend_tables(files: dict[str, Table], constants: dict[str, Value | Table]) -> None:
    """Add the profile's own languages to its tables, which have the shipped ones already."""
    for own in (table for file, table in files.items() if file not in find_shipped()):
        for key, table in constants.items():
            if isinstance(table, dict) and {"cues", "wording", "alarms"} <= table.keys():
                constants[key] = language.extend_reading(table, own)
            elif isinstance(table, dict) and "step_intros" in table:
                constants[key] = language.extend_runnable(table, own)


class Translations:
    """What the language files say of one pack. `shipped` is the pack of that name, as written."""

    def __init__(self, reader: Reader, files: dict[str, Table], pack: str, shipped: Table) -> None:
        self._reader, self._pack = reader, pack
        self._english = mapping(shipped.get("messages"))
        self._parts = {file: t["packs"][pack] for file, t in files.items() if pack in t["packs"]}
        self._codes = {file: table["language"] for file, table in files.items()}

    def find_phrases(self, section: str, name: str) -> list[str]:
        found = [item for part in self._parts.values() for item in part[section].get(name, ())]
        return list(map(Pattern, found)) if section == "patterns" else found

    def find_message(self, name: str, written: object) -> dict[str, tuple[str, object]]:
        """Give each translation and its file, by code. A pack's copy that rewords it gets none."""
        if self._english.get(name, written) != written:
            return {}
        texts = {file: part["messages"].get(name) for file, part in self._parts.items()}
        return {self._codes[file]: (file, text) for file, text in texts.items() if text}

    def check_names(self, section: str, known: Collection[str]) -> None:
        """Warn of what a profile's own language file adds to nothing."""
        for file in self._parts.keys() - find_shipped():
            for name in self._parts[file][section].keys() - known:
                message, hint = f"the pack '{self._pack}' has no '{name}'", suggest(name, known)
                self.warn(file, "unknown-name", (section, name), message, hint)

    def warn(self, file: str, code: str, path: Path, message: str, hint: str) -> None:
        if source := self._reader.open(file):
            path, is_name = ("packs", self._pack, *path), code == "unknown-name"
            source.report(code, path, message, hint, key=is_name, warning=True)
