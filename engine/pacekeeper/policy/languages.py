"""The language files, and what they add to a pack: translations of its messages, and phrases."""

from collections.abc import Iterable, Mapping

from pacekeeper.errors import suggest
from pacekeeper.model.policy import Pack, Table, Value
from pacekeeper.policy import tables, values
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


class LanguageFiles:
    """The shipped files, and then a profile's own, which win."""

    def __init__(self, reader: Reader, own: Iterable[str] = ()) -> None:
        self.reader, self._own = reader, [file for file in own if file not in find_shipped()]
        files = (*find_shipped(), *self._own)
        loaded = {file: tables.load(reader, file, "language") for file in files}
        self.files = {file: table for file, table in loaded.items() if table}

    def describe(self) -> Table:
        """Give what `text.languages.Languages` needs to tell a prompt's language."""
        known: Table = {"en": {}}
        for table in self.files.values():
            signs = {key: table[key] for key in ("letters", "common") if key in table}
            known[table["language"]] = known.get(table["language"], {}) | signs
        shipped = shipped_table("reading")
        return {"known": known, "words": shipped["words"], "amounts": shipped["amounts"]}

    def extend_tables(self, constants: dict[str, Value | Table]) -> None:
        """Add the profile's own languages to its tables, which have the shipped ones already."""
        for own in (self.files[file] for file in self._own if file in self.files):
            for key, table in constants.items():
                if isinstance(table, dict) and {"cues", "wording", "alarms"} <= table.keys():
                    constants[key] = language.extend_reading(table, own)
                elif isinstance(table, dict) and "step_intros" in table:
                    constants[key] = language.extend_runnable(table, own)


class Translations:
    """What the language files say of one pack. `shipped` is the pack of that name, as written."""

    def __init__(self, languages: LanguageFiles, pack: str, shipped: Mapping[str, object]) -> None:
        self._reader, self._pack = languages.reader, pack
        self._english = mapping(shipped.get("messages"))
        self._parts = [
            (file, table["language"], table["packs"][pack])
            for file, table in languages.files.items()
            if pack in table["packs"]
        ]

    def find_phrases(self, section: str, name: str) -> list[str]:
        found = [item for _, _, part in self._parts for item in part[section].get(name, ())]
        return list(map(Pattern, found)) if section == "patterns" else found

    def find_message(self, name: str, written: object) -> dict[str, object]:
        """Give its translations by code. A copy of a pack that rewords it gets none."""
        if self._english.get(name, written) != written:
            return {}
        return {code: p["messages"][name] for _, code, p in self._parts if name in p["messages"]}

    def check_names(self, pack: Pack) -> None:
        """Warn of what a profile's own language file adds to nothing."""
        for file, _, part in (one for one in self._parts if one[0] not in find_shipped()):
            for section, named in part.items():
                known = pack["messages"] if section == "messages" else pack["phrases"]
                for name in named.keys() - known.keys():
                    if source := self._reader.open(file):
                        path, hint = ("packs", self._pack, section, name), suggest(name, known)
                        message = f"the pack '{self._pack}' has no '{name}'"
                        source.report("unknown-name", path, message, hint, key=True, warning=True)

    def warn(self, code: str, name: str, message: str, hint: str) -> None:
        file = [f for f, own, part in self._parts if own == code and name in part["messages"]][-1]
        if source := self._reader.open(file):
            path = ("packs", self._pack, "messages", name)
            source.report("slots-differ", path, f"{message}, so it is not used", hint, warning=True)
