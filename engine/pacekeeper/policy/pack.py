"""Compiling one pack. Each section may use the names of those before it:
params, inputs and vars; tables; phrases and patterns; the machine's states; facts; messages;
named actions; rules.
"""

import os
import re

from pacekeeper import paths
from pacekeeper.errors import suggest
from pacekeeper.model.policy import Declared, Fact, Pack, PhraseList, Table, TableUse, Value
from pacekeeper.policy import profile_tables, settings, tables, validation
from pacekeeper.policy.engine_tables import KEYWORDS
from pacekeeper.policy.languages import Translations, check_code
from pacekeeper.policy.messages import MessageCompiler, is_structured
from pacekeeper.policy.profile import Values
from pacekeeper.policy.rules import RuleCompiler, read_machine
from pacekeeper.policy.scope import PROTECTED, Scope
from pacekeeper.policy.source import Path, Source
from pacekeeper.policy.terms import UNKNOWN, Term, constant
from pacekeeper.policy.trees import calls_in, facts_of, reach, trees_of
from pacekeeper.policy.validation import Checked
from pacekeeper.text.data import mapping
from pacekeeper.text.patterns import Pattern, search
from pacekeeper.text.phrases import Phrases

_LIKE_A_PATTERN = re.compile(
    r"\w\|[\w |]{1,80}\)|^\\b|\.[*+] ?\w|\\[wdsS][+*{]|\w-\w[^\s\]]{0,20}\][+*{]|^\(\?i\)|\\p\{"
)
_OTHER_COMMA = re.compile(r"[、，､;；،\u3000]| / | \| ")
_OTHER_QUOTES = re.compile(r"""^[„“”«»‚‘‹「『＂]|[“”«»›」』＂"]$""")


def compile_pack(
    source: Source, given: Values, events: set[str], translations: Translations
) -> tuple[Pack, dict[str, Value | Table]]:
    """Give a pack as plain data, and its params, phrases and tables by key."""
    data = _check_outline(source)
    scope = Scope(data.get("pack", ""), source, translations)
    declared = {part: settings.declare(scope, data, part) for part in ("params", "inputs", "vars")}
    used_tables = _load_tables(scope, data, declared["params"], given)
    for section, declarations in declared.items():
        settings.finish(scope, section, declarations, given)
    for name in declared["params"]:
        is_bare = not source.names("params", name)
        source.check_texts(("params", name) if is_bare else ("params", name, "default"))
    phrases = _compile_lists(scope, data, "phrases") | _compile_lists(scope, data, "patterns")
    forbid = data.get("forbid", [])
    forbid = [forbid] if isinstance(forbid, str) else forbid
    wording = MessageCompiler(scope, _gather_forbidden(scope, forbid))
    machine = read_machine(scope, data["machine"]) if "machine" in data else None
    facts = _compile_facts(scope, data)
    messages = {n: wording.compile(n, text) for n, text in mapping(data.get("messages")).items()}
    compiler = RuleCompiler(scope, data, events)
    pack: Pack = {
        "name": scope.pack,
        "file": source.file,
        "doc": data.get("doc", ""),
        "scope": data.get("scope", "conversation"),
        "events": data.get("events", []),
        "forbid": forbid,
        "protects": None,
        "params": declared["params"],
        "inputs": declared["inputs"],
        "vars": declared["vars"],
        "tables": used_tables,
        "phrases": phrases,
        "facts": facts,
        "messages": messages,
        "machine": compiler.machine(machine) if machine else None,
        "rules": compiler.rules(data.get("rules")),
        "actions": compiler.finish_named_actions(),
        "changes": [],
    }
    if "protects" in data:  # A pack that is not enabled protects nothing.
        parts = compiler.enabled + scope.parse(("protects",), data["protects"], "bool").parts
        pack["protects"] = tree = ("and", *(part for _, part in parts))
        if PROTECTED in reach([tree], facts_of(pack)):
            message = f"'protects' decides {PROTECTED}, so neither it nor 'enabled' can read that"
            source.report("cycle", ("protects",), message, "Test what needs the protection.")
    if any(call[1] == "repeats" for call in calls_in(*trees_of(pack))):
        key = scope.load_table("tables/keywords.yaml", "keywords")
        scope.constants[KEYWORDS] = scope.constants[key]
    for section, known in (("messages", messages), ("phrases", phrases), ("patterns", phrases)):
        translations.check_names(section, known)
    return pack, scope.constants


def _check_outline(source: Source) -> Checked:
    """Check a pack against its schema, but for what is by language or by case."""
    written, apart = source.root.plain(), {}
    for section, kind in (("messages", dict | list), ("phrases", dict), ("patterns", dict)):
        if named := mapping(written.get(section)):
            possible = {name: one for name, one in named.items() if isinstance(one, kind)}
            apart[section] = {name: one for name, one in possible.items() if is_structured(one)}
            named |= dict.fromkeys(apart[section], "" if section == "messages" else [])
    data = validation.check_part(source, (), written, "pack")
    return data | {section: mapping(data.get(section)) | apart[section] for section in apart}


def _load_tables(
    scope: Scope, data: Checked, params: dict[str, Declared], given: Values
) -> dict[str, TableUse]:
    section: dict[str, TableUse] = {}
    source = scope.source
    for name, written in mapping(data.get("tables")).items():
        path = ("tables", name)
        if not scope.claim(path):
            continue
        scope.define(name, UNKNOWN)
        if key := mapping(written).get("profile"):
            own = profile_tables.read(source, path, written, given[path])
            scope.define(name, Term((), "table", ("",), value=own))
            section[name] = {"file": "", "path": "", "line": source.line(path), "profile": str(key)}
            continue
        written = {"file": written} if isinstance(written, str) else written
        table = validation.check_part(source, path, written, "table")
        kind = table.get("format", "")
        if kind and kind not in tables.formats():
            hint = suggest(kind, tables.formats())
            source.report("unknown-name", (*path, "format"), f"unknown format '{kind}'", hint)
            continue
        if "file" not in table:
            continue
        file, folder = table["file"], source.locate((*path, "file"))[0].folder
        schema = (
            scope.reader.locate_table(table["schema"], source.folder) if "schema" in table else ""
        )
        param = params.get(file)
        if param and param["type"] == "text":
            settings.resolve(scope, ("params", file), param, given["params", file])
            file, folder = str(param["value"]), param["folder"]
        file = scope.reader.locate_table(file, folder)
        if not param and not os.path.isfile(file):
            hint = "A table's path starts from this file's folder."
            source.report("unreadable", (*path, "file"), f"there is no file {file}", hint)
        elif (rows := tables.load(scope.reader, file, kind, schema)) is not None:
            scope.define(name, Term((), "table", (kind,), value=rows))
            section[name] = {"file": table["file"], "path": file, "line": source.line(path)}
    return section


def _compile_lists(scope: Scope, data: Checked, section: str) -> dict[str, PhraseList]:
    """Compile the phrases or the patterns. All languages of a list match at once."""
    found: dict[str, PhraseList] = {}
    source = scope.source
    is_shipped = source.folder == paths.shipped("policies")
    for name, written in mapping(data.get(section)).items():
        path = (section, name)
        if not scope.claim(path):
            continue
        items: list[str] = []
        is_unchanged = source.node(path) is source.original.node(path)
        for at, item in _read_items(source, path, written):
            if section == "phrases":
                if not (is_shipped and is_unchanged):  # It is slow over their long lists.
                    _check_phrase(source, at)
                items.append(item)
            elif _is_pattern(source, at, item):
                is_block = source.node(at).last_line > source.node(at).line  # After | or >.
                items.append(Pattern(item.rstrip("\n") if is_block else item))
        if is_unchanged:  # Else the editor has seen to them.
            items = list(dict.fromkeys(items + scope.translations.find_phrases(section, name)))
        scope.define(name, UNKNOWN if written is None else constant(items))
        found[name] = {"items": items, "line": source.line(path)}
    return found


def _read_items(source: Source, path: Path, written: object) -> list[tuple[Path, str]]:
    if not isinstance(written, dict):
        listed = written if isinstance(written, list) else []
        return [((*path, index), item) for index, item in enumerate(listed)]
    rules = validation.language()["pack"][str(path[0])]["valuesrules"]
    known = {code: items for code, items in written.items() if check_code(source, (*path, code))}
    lists, faulty = validation.check(source, path, known, dict.fromkeys(known, rules), "the list")
    sound = [code for code in lists if all(place[0] != code for place in faulty)]
    return [item for code in sound for item in _read_items(source, (*path, code), lists[code])]


def _is_pattern(source: Source, path: Path, written: str) -> bool:
    try:
        search(written)
    except ValueError as error:
        hint = validation.find_advice("pattern_error", str(error))["hint"]
        source.report("bad-value", path, f"this pattern cannot be used: {error}", hint)
        return False
    if "\b" in written:
        message = "in double quotes \\b is a backspace, not the edge of a word"
        source.report("bad-value", path, message, "Put the pattern in single quotes.")
    return True


def _check_phrase(source: Source, path: Path) -> None:
    """Warn of a phrase that is valid, but would never match what its author means."""
    node = source.node(path)
    is_alone = len(source.node(path[:-1]).value) == 1
    if not node.quoted and node.last_line > node.line:
        message = f"this and the next line are read as one phrase, '{node.raw[:80]}'"
        hint = "Line up the dashes." if " - " in node.raw else "End the line with a comma."
    elif _LIKE_A_PATTERN.search(node.raw):
        message = "this looks like a pattern, but a phrase is matched letter for letter"
        hint = "Move it under 'patterns'."
    elif not node.quoted and (
        _OTHER_COMMA.search(node.raw) or node.raw.count(",") > (0 if is_alone else 1)
    ):
        message = f"'{node.raw[:80]}' is read as one phrase"
        hint = "For several, write [one, two] with plain commas. For one, put it in quotes."
    elif _OTHER_QUOTES.search(node.raw) and not node.quoted:
        message = "these quotation marks are looked for as part of the phrase"
        hint = 'Leave them out, or use straight ones: "like this".'
    else:
        return source.check_comment(path)
    return source.report("bad-value", path, message, hint, warning=True)


def _compile_facts(scope: Scope, data: Checked) -> dict[str, Fact]:
    section: dict[str, Fact] = {}
    for name, written in mapping(data.get("facts")).items():
        path = ("facts", name)
        if scope.claim(path):
            term = UNKNOWN if written is None else scope.parse(path, written, "any").term
            # A fact is never a constant, so that it always shows in a trace.
            scope.define(name, term if term.type == "table" else term._replace(value=None))
            line = scope.source.line(path)
            section[name] = Fact(tree=term.tree, type=term.type, text=str(written), line=line)
    return section


def _gather_forbidden(scope: Scope, names: list[str]) -> Phrases:
    """Gather the phrases of the lists under `forbid`. The pack can use them as `forbidden`."""
    lists = scope.of_type("texts")
    terms = [scope.look_up(("forbid",), name, "phrase list", lists) for name in names]
    items = [i for t in terms if isinstance(t.value, tuple) for i in t.value if isinstance(i, str)]
    if terms and "forbidden" not in scope.names:
        scope.define("forbidden", constant(items))
    return Phrases(items)
