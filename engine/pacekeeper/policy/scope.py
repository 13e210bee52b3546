"""The names that one pack can use, and the compiling of its expressions with diagnostics."""

import keyword
import os
import re

from pacekeeper.errors import suggest
from pacekeeper.model.policy import Table, Value
from pacekeeper.policy import expression, tables, values
from pacekeeper.policy.languages import Translations
from pacekeeper.policy.source import Path, Source
from pacekeeper.policy.terms import UNKNOWN, ExpressionFault, Parsed, Term, constant
from pacekeeper.policy.tool_rules import KIND, KINDS

SESSION = "session"  # The one pack that the language itself knows: it is always loaded.
PROTECTED = "session.protected"
LANGUAGE = "session.language"
# Any pack may set these.
SHARED_VARS = (
    "session.on_break",
    "session.soft_break",
    "session.just_rested",
    "session.day_minutes",
)

_BUILT_IN = {key: Term(("name", key), kind) for key, kind in expression.BUILT_IN["names"].items()}
_BUILT_IN[KIND] = _BUILT_IN[KIND]._replace(choices=("", *KINDS))
_RESERVED = (*(name for name in _BUILT_IN if "." not in name), "session", "true", "false")
_COMMON_WORDS = ("event", "prompt", "reply", "text")  # In quotes, each is only that word.
_MACHINE_NAMES = ("state", "transition")
_ARGUMENT_NAMES = ("at", "name", "resume", "self", "tool_input")  # Of Session's methods.


class Scope:
    def __init__(self, pack: str, source: Source, translations: Translations) -> None:
        self.pack, self.source, self.translations = pack, source, translations
        self.reader = source.reader
        self.constants: dict[str, Value | Table] = {}  # Params, phrases and tables, by key.
        self.names = dict(_BUILT_IN)
        self.messages: dict[str, Term] = {}
        # The key of each name that `set` takes.
        self.vars = {key: key for key in SHARED_VARS}
        self._sections: dict[str, str | int] = {}

    def key(self, name: str) -> str:
        return f"{self.pack}.{name}"

    def claim(self, path: Path) -> bool:
        """Say whether the last step of `path` is free to be a new name. If not, say why."""
        name = str(path[-1])
        if not re.fullmatch(r"[A-Za-z_]\w{0,63}", name, re.ASCII) or keyword.iskeyword(name):
            problem, hint = "cannot be a name", "Use letters, digits and _, as in my_name."
        elif self._is_reserved(name, path[0]):
            problem, hint = "is a built-in name", "Choose another."
        elif name in self._sections:
            problem, hint = f"is already under '{self._sections[name]}'", "Choose another name."
        else:
            self._sections[name] = path[0]
            return True
        self.source.report("bad-name", path, f"'{name}' {problem}", hint, key=True)
        return False

    def define(self, name: str, term: Term) -> None:
        """Make a name stand for `term`. One with a known value becomes a constant."""
        self.names[name] = term._replace(tree=("name", self.key(name)), depth=term.depth + 1)
        if term.value is not None:
            self.constants[self.key(name)] = term.value

    def parse(self, path: Path, written: object, wanted: str) -> Parsed:
        """Compile what was written at `path`: an expression, or a plain YAML value."""
        if not isinstance(written, str):
            return self._plain(path, written, wanted)
        parsed = expression.parse(written, self.names, wanted)
        home, node = self.source.locate(path)
        if wanted == "text" and node.where and parsed.faults:  # A mapping has no quotes to show it.
            return Parsed(constant(written), [], [])
        if wanted == "text" and node.quoted:
            if parsed.faults or written in _COMMON_WORDS:
                if any(f"{{{name}}}" in written for name in self.names):
                    self.source.check_texts(path)
                return Parsed(constant(written), [], [])
            if written in self._sections and not home.file.endswith(".json"):
                message = f"'{written}' is read as the name under '{self._sections[written]}'"
                hint = f"If you mean that, drop the quotes. For the word, write '\"{written}\"'."
                self.source.report("bad-value", path, message, hint, warning=True)
        is_var_value = path[-2:-1] == ("set",) and written in self.names
        for fault in parsed.faults:
            if wanted == "text" and fault.near in (written, "") and not is_var_value:
                guess = f"{fault.hint} " * ("Did you" in fault.hint)
                fault.hint = f"{guess}Put plain text in quotes."
                if written in self.source.names("messages"):
                    fault.hint = "A message cannot stand here. Write its text, in quotes."
        self.report(path, parsed.faults)
        return parsed

    def report(self, path: Path, faults: list[ExpressionFault], home: Source | None = None) -> None:
        for fault in faults:
            if fault.code == "unknown-name" and fault.near in self.source.names("facts"):
                fault.hint = "A fact can use only the facts above it. Move that one up."
            elif path[0] == "messages" and fault.near in self.source.names("messages"):
                fault.hint = "A message can use only the messages above it. Move that one up."
            (home or self.source).report(fault.code, path, str(fault), fault.hint, near=fault.near)

    def look_up(self, path: Path, name: object, kind: str, known: dict[str, Term]) -> Term:
        """Look up a message, phrase list or table that an action names."""
        if isinstance(name, str) and name in known:
            return known[name]
        hint = suggest(str(name), known) or f"Declare it under '{kind.split()[0]}s' first."
        if kind == "message" and " " in str(name):
            hint = "Write the text under 'messages', and give its name here."
        message = f"no {kind} is named {values.describe(name)}"
        self.source.report("unknown-name", path, message, hint)
        return UNKNOWN

    def load_table(self, file: str, format_name: str) -> str:
        """Load a table that the pack does not name, from beside it if it is there. Give its key."""
        file = self.reader.locate_table(file, self.source.folder)
        key = f"/{os.path.abspath(file)}"
        if key not in self.constants:
            # A faulty table fails the load; the empty one only keeps it from being read again.
            self.constants[key] = tables.load(self.reader, file, format_name) or {}
        return key

    def of_type(self, kind: str) -> dict[str, Term]:
        return {name: term for name, term in self.names.items() if term.type in (kind, "any")}

    def _plain(self, path: Path, written: object, wanted: str) -> Parsed:
        kind = wanted
        if wanted == "any":
            kind = "bool" if isinstance(written, bool) else "number"
        try:
            if kind == "time":
                raise ValueError(f"must be a time, such as now, not {values.describe(written)}")
            term = constant(values.accept({"type": kind}, written))
        except ValueError as error:
            is_text = wanted == "text" and isinstance(written, list | dict)
            hint = "Put text that starts with { or [ in quotes." * is_text
            self.source.report("wrong-type", path, f"'{path[-1]}' {error}", hint)
            term = UNKNOWN
        return Parsed(term, [], [(str(written).lower(), term.tree)])

    def _is_reserved(self, name: str, section: str | int) -> bool:
        return (
            name in _RESERVED
            or (name in _MACHINE_NAMES and "machine" in self.source.root.value)
            or (name in _ARGUMENT_NAMES and section == "inputs")
            or (self.key(name) in _BUILT_IN and section not in ("inputs", "vars"))
        )
