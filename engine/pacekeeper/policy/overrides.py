"""A profile's `override` and `disable`: edits that are made to a pack before it is compiled.

The profile's nodes are put into a copy of the pack's tree, and remember where they were written.
The compiler then checks them like the rest, and each diagnostic points into the right file.
"""

import bisect
import re
from collections.abc import Callable, Collection, Iterator
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from pacekeeper.errors import Diagnostic, suggest
from pacekeeper.model.policy import Change, How, Pack
from pacekeeper.policy import validation, values
from pacekeeper.policy.languages import Translations
from pacekeeper.policy.layers import Layer, leave_to_other_tool, read_change
from pacekeeper.policy.scope import SESSION
from pacekeeper.policy.source import Path, Source
from pacekeeper.policy.strict_yaml import Node
from pacekeeper.policy.trees import rules_of
from pacekeeper.text.data import mapping

DISABLED = "disabled at "  # Opens the first test of a rule that a profile has disabled.

_CONDITIONS = ("enabled", "protects")  # The keys of a pack that hold one condition.
_LISTS = ("phrases", "patterns")


class Edit(NamedTuple):
    pack: str
    section: str  # Of the pack; or "disable" or "enable".
    name: str  # Empty for the whole pack.
    given: Source  # The part of the profile that asks for it.
    mention: Source  # The part that names the pack.


def read_edits(layer: Layer, known: Collection[str], *, strict: bool) -> list[Edit]:
    """List a layer's edits. With `strict`, one to a pack that is not `known` is a fault."""
    edits: list[Edit] = []
    for key, read in (("override", _read_overrides), ("disable", _read_switches)):
        if layer.written.get(key) is None:
            continue
        nodes = _walk(layer.source.node((key,)))
        named = [word.partition(".")[0] for n in nodes for word in (*n.keys, n.raw) if word]
        if not (named and leave_to_other_tool(layer.source, key, named, known)):
            edits += read(layer.source)
    for edit in edits:
        if strict and edit.pack not in known:
            message, hint = f"no pack is named '{edit.pack}'", suggest(edit.pack, known)
            if edit.given is edit.mention and not edit.name and "Did you" not in hint:
                hint = f"Write a rule with its pack, as PACK.{edit.pack}."
            edit.mention.report("unknown-name", (), message, hint, key=True)
    return edits


def compile_edited(
    source: Source, edits: list[Edit], translations: Translations, build: Callable[[Source], Pack]
) -> Pack:
    """Compile a pack with edits in it, and blame each fault on the right file."""
    diagnostics = source.diagnostics

    def attempt(count: int) -> tuple[Pack, dict[str, Diagnostic]]:
        start, editor = len(diagnostics), _Editor(source, edits, translations)
        for edit in edits[:count]:
            editor.apply(edit)
        pack = editor.finish(build(editor.source))
        found, diagnostics[start:] = diagnostics[start:], []
        return pack, {str(diagnostic): diagnostic for diagnostic in found}

    pack, found = attempt(len(edits))
    # An edit can be sound in itself and break a part that reads it. That is the edit's fault.
    profiles = {edit.given.file for edit in edits}
    distant = [k for k, d in found.items() if d.severity == "error" and d.file not in profiles]
    before = attempt(0)[1] if distant else {}
    if caused := [found.pop(text) for text in distant if text not in before]:
        first = caused[0]
        count = bisect.bisect(range(len(edits)), False, key=lambda n: str(first) in attempt(n)[1])
        place = f"{first.file}:{first.line}" if first.line else first.file
        message = f"this does not suit {place}, where {first.message}"
        edits[count - 1].given.report(first.code, (), message, first.hint, key=True)
    diagnostics += found.values()
    return pack


def _read_overrides(source: Source) -> Iterator[Edit]:
    checked = validation.check_part(source, (), {"override": source.data["override"]}, "profile")
    misplaced = validation.advice("not_in_override")
    for pack, written in mapping(checked.get("override")).items():
        mention, sections = source.part(("override", pack)), dict(mapping(written))
        for section in sections.keys() & misplaced:
            message = f"an override has no '{section}'"
            mention.report("unknown-key", (section,), message, misplaced[section], key=True)
            del sections[section]
        for section, named in validation.check_part(mention, (), sections, "override").items():
            if section in _CONDITIONS:
                yield Edit(pack, section, "", mention.part((section,)), mention)
            for name in mapping(named):
                yield Edit(pack, section, name, mention.part((section, name)), mention)


def _read_switches(source: Source) -> Iterator[Edit]:
    """Read `disable`. A plain list adds, so that one more entry never brings a rule back."""
    add, remove = read_change(source.part(("disable",)))
    for item in remove + add:
        pack, _, name = item.root.raw.partition(".")
        if pack:
            yield Edit(pack, "enable" if item in remove else "disable", name, item, item)
        else:
            item.report("wrong-type", (), "this must name a rule, as pack.id")


class _Editor:
    def __init__(self, pack: Source, edits: list[Edit], translations: Translations) -> None:
        self._translations = translations
        self.source = pack.part(())
        self.source.original = pack
        self.source.root = replace(pack.root)  # So that what `finish` changes is no other load's.
        self._rules = dict(_find_rules(pack))
        self._changes: list[Change] = []
        self._disabled: dict[str, Edit] = {}
        self._is_off = False  # The whole pack is disabled.
        reading = ("rules", "facts", "actions", "messages")
        nodes = (node for e in edits if e.section in reading for node in _walk(e.given.root))
        self._mentioned = {word for node in nodes for word in re.findall(r"\w+", node.raw)}

    def apply(self, edit: Edit) -> None:
        path, name = (edit.section, edit.name), edit.name
        section = "rules" if edit.section in ("disable", "enable") else edit.section
        is_whole = section in _CONDITIONS or (section != edit.section and not name)
        # A new name is a misspelling, unless a changed rule or fact has a use for it.
        is_new = name in self._mentioned and section in ("messages", "actions", *_LISTS)
        if not (is_whole or is_new or name in self._list_names(section)):
            self._report_unknown(edit, section)
        elif edit.section == "disable":
            self._disabled |= dict.fromkeys([name] if name else self._rules, edit)
            self._is_off |= not name
        elif edit.section == "enable":
            self._disabled = {n: by for n, by in self._disabled.items() if name not in ("", n)}
            self._is_off = False
        elif section == "rules":
            self._change_rule(edit)
        elif section == "tables" and self.source.node(path).keys:
            self._change(edit, (*path, "file"), edit.given)  # It keeps its format.
        else:
            self._change(edit, path[:1] if section in _CONDITIONS else path, edit.given)

    def finish(self, pack: Pack) -> Pack:
        """Mark disabled rules. They stay, so that what names them still loads, and is told why."""
        for rule in rules_of(pack):
            name = rule["id"].partition(".")[2]
            if edit := self._disabled.get(name):
                never = (DISABLED + edit.given.place(()), ("const", False))
                rule["parts"], rule["rows"] = [never, *rule["parts"]], []
                edit = edit._replace(section="rules", name=name)
                self._record(edit, self._rules[name], edit.given, "disabled")
        if self._is_off and pack["name"] != SESSION:  # Safety is always on.
            pack["protects"] = None
        return pack | {"changes": self._changes}

    def _list_names(self, section: str) -> Collection[str]:
        return self._rules if section == "rules" else self.source.names(section)

    def _report_unknown(self, edit: Edit, section: str) -> None:
        hint, nouns = suggest(edit.name, self._list_names(section)), validation.advice("sections")
        for other, noun in nouns.items():
            if edit.name in self._list_names(other):
                is_setting = other in ("params", "inputs")
                home = f"the profile's own '{other}'" if is_setting else f"'{other}'"
                hint = f"It is a {noun}." + f" Change it under {home}." * (other != "vars")
        message = f"the pack '{edit.pack}' has no {nouns[section]} '{edit.name}'"
        edit.given.report("unknown-name", (), message, hint, key=True)

    def _change_rule(self, edit: Edit) -> None:
        path, given = self._rules[edit.name], edit.given
        kind = "transition" if path[0] == "machine" else "rule"
        keys = validation.language()[kind].keys() - {"id"}
        if not given.root.keys:
            message = f"say what to change in the {kind} '{edit.name}'"
            hint = "Write {when: ...} or {then: [...]}. To switch it off, list it under 'disable'."
            given.report("wrong-type", (), message, hint, key=True)
        for key in given.root.keys:
            if key in keys:
                self._change(edit, (*path, key), given.part((key,)))
            else:
                message, hint = f"unknown key '{key}'", suggest(key, keys)
                given.report("unknown-key", (key,), message, hint, key=True)

    def _change(self, edit: Edit, path: Path, given: Source) -> None:
        """Put a part of the profile in the place of the pack's `path`."""
        exists, new = path[-1] in self.source.names(*path[:-1]), self._adopt(given)
        how: How = "replaced" if exists else "added"
        is_list = edit.section == "actions" or (edit.section, path[-1]) == ("rules", "then")
        # A list by language replaces, as a plain one does.
        is_list |= edit.section in _LISTS and new.keys.keys().isdisjoint(values.LANGUAGE_CODES)
        if is_list and not isinstance(new.value, list):
            add, remove = read_change(given)
            items = self._list_items(path) if exists else []
            for gone in remove:
                items = _remove(items, gone)
            new.value, new.keys = list(map(self._adopt, items + add)), {}
            how = "edited" if exists else "added"
        if exists and edit.section == "messages":
            self.source.earlier = self.source.earlier | {path: copy(self.source)}
        self.source.root = _put(self.source.root, path, given.label, new)
        self._record(edit, path[:-1] if edit.section == "rules" else path, given, how)

    def _list_items(self, path: Path) -> list[Source]:
        """List what is there, in all of its languages."""
        node, items = self.source.node(path), self.source.items(path)
        if path[0] in _LISTS:
            items += [item for code in node.keys for item in self.source.items((*path, code))]
        if path[0] in _LISTS and node is self.source.original.node(path):
            for text in self._translations.find_phrases(str(path[0]), str(path[1])):
                items.append(self.source.part(path))
                items[-1].root = replace(node, value=str(text), raw=text, quoted=True, keys={})
        return items

    def _adopt(self, part: Source) -> Node:
        node = replace(part.root)
        self.source.homes[node] = part
        return node

    def _record(self, edit: Edit, path: Path, given: Source, how: How) -> None:
        original, is_rule = self.source.original, edit.section == "rules"
        first = last = original.line(path) if is_rule or how != "added" else 0
        if first and edit.section in ("rules", "actions"):
            last = max(first, *(node.line for node in _walk(original.node(path))))
        change: Change = {
            "section": edit.section,
            "name": edit.name,
            "key": "" if given is edit.given else given.label.raw,
            "how": how,
            "file": given.file,
            "line": given.label.line,
            "covers": (first, last),
        }
        self._changes.append(change)


def _find_rules(source: Source) -> Iterator[tuple[str, Path]]:
    """Give the id and path of each transition and rule."""
    lists: list[Path] = [("machine", "transitions"), *(("rules", e) for e in source.names("rules"))]
    for path in lists:
        for index, item in enumerate(source.items(path)):
            if "first" in item.root.keys:
                lists.append((*path, index, "first"))
            elif "id" in item.root.keys:
                yield item.node(("id",)).raw, (*path, index)


def _put(node: Node, path: Path, label: Node, value: Node) -> Node:
    """Copy the tree, with `value` at `path`. Other loads share the tree itself."""
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        items = list(node.value)
        items[step] = _put(items[step], rest, label, value)
        return replace(node, value=items)
    children = mapping(node.value)
    child = _put(children.get(step) or Node({}, node.line, node.column), rest, label, value)
    keys = node.keys | {step: node.keys.get(step, node) if rest else label}
    return replace(node, value=children | {step: child}, keys=keys)


def _remove(items: list[Source], gone: Source) -> list[Source]:
    """Leave out the item that the profile names: a phrase, or an action by its name."""

    def name(item: Source) -> str:
        node = item.root.value["do"] if "do" in item.root.keys else item.root
        return " ".join(next(iter(node.keys), node.raw).replace("’", "'").casefold().split())

    left = [item for item in items if name(item) != name(gone)]
    if len(left) == len(items):
        hint = suggest(gone.root.raw, map(name, items))
        gone.report("unknown-name", (), f"'{gone.root.raw}' is not in the list", hint)
    return left


def _walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node.value if isinstance(node.value, list) else mapping(node.value).values():
        yield from _walk(child)
