"""Making a profile's edits to a pack, before it is compiled.

The profile's nodes are put into a copy of the pack's tree, and remember where they were written.
The compiler then checks them like the rest, and each diagnostic points into the right file.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pacekeeper.errors import suggest
from pacekeeper.model.policy import Change, Pack
from pacekeeper.policy import validation, values
from pacekeeper.policy.edits import CONDITIONS, DISABLE, ENABLE, Edit
from pacekeeper.policy.languages import Translations
from pacekeeper.policy.layers import list_change
from pacekeeper.policy.source import Path, Source
from pacekeeper.policy.strict_yaml import Node
from pacekeeper.policy.trees import rules_of
from pacekeeper.text.data import mapping

DISABLED = "disabled at "  # Opens the first test of a rule that a profile has disabled.

_NOUNS = {
    "params": "param",
    "inputs": "input",
    "vars": "var",
    "messages": "message",
    "phrases": "phrase list",
    "patterns": "pattern list",
    "facts": "fact",
    "actions": "named action",
    "tables": "table",
    "rules": "rule or transition",
}
_LISTS = ("phrases", "patterns")


class Editor:
    def __init__(self, pack: Source, edits: list[Edit], translations: Translations) -> None:
        self._translations = translations
        self.source = pack.part(())
        self.source.original = pack
        self.source.root = replace(pack.root)  # So that what `finish` changes is no other load's.
        self._rules = dict(_rules(pack))
        self._changes: list[Change] = []
        self._disabled: dict[str, Edit] = {}
        reading = ("rules", "facts", "actions", "messages")
        readers = (e.source.node(e.path) for e in edits if e.section in reading)
        self._mentioned = set(re.findall(r"\w+", " ".join(map(_words, readers))))

    def apply(self, edit: Edit) -> None:
        if edit.section in (DISABLE, ENABLE):
            self._switch(edit)
        elif edit.section in CONDITIONS:
            self._change(edit, (edit.section,), edit.path, is_list=False)
        elif edit.section == "rules":
            self._rule(edit)
        else:
            self._named(edit)

    def finish(self, pack: Pack) -> Pack:
        """Disabled rules stay in the pack, so that what names them still loads, and is told why."""
        for rule in rules_of(pack):
            name = rule["id"].partition(".")[2]
            if edit := self._disabled.get(name):
                never = (DISABLED + edit.source.place(edit.path), ("const", False))
                rule["parts"], rule["rows"] = [never, *rule["parts"]], []
                self._record(edit, self._rules[name], edit.path, "disabled", name)
        pack["changes"] = self._changes
        return pack

    def _switch(self, edit: Edit) -> None:
        if edit.name and edit.name not in self._rules:
            self._unknown(edit, "rules", list(self._rules))
        elif edit.section == DISABLE:
            self._disabled |= dict.fromkeys([edit.name] if edit.name else self._rules, edit)
        else:
            self._disabled = {n: by for n, by in self._disabled.items() if edit.name not in ("", n)}

    def _rule(self, edit: Edit) -> None:
        if edit.name not in self._rules:
            self._unknown(edit, "rules", list(self._rules))
            return
        path, given = self._rules[edit.name], edit.source.node(edit.path)
        kind = "transition" if path[0] == "machine" else "rule"
        keys = validation.language()[kind].keys() - {"id"}
        if not given.keys:
            message = f"say what to change in the {kind} '{edit.name}'"
            hint = "Write {when: ...} or {then: [...]}. To switch it off, list it under 'disable'."
            edit.source.report("wrong-type", edit.path, message, hint, key=True)
        for key in given.keys:
            at = (*edit.path, key)
            if key in keys:
                self._change(edit, (*path, key), at, is_list=key == "then")
            else:
                message = f"unknown key '{key}'"
                edit.source.report("unknown-key", at, message, suggest(key, keys), key=True)

    def _named(self, edit: Edit) -> None:
        path, names = (edit.section, edit.name), self._names(edit.section)
        # A new name is a misspelling, unless a changed rule or fact has a use for it.
        is_new = edit.name in self._mentioned and edit.section in ("messages", "actions", *_LISTS)
        if edit.name not in names and not is_new:
            self._unknown(edit, edit.section, names)
        elif edit.section == "tables" and self.source.node(path).keys:
            self._change(edit, (*path, "file"), edit.path, is_list=False)  # It keeps its format.
        else:
            self._change(edit, path, edit.path, is_list=edit.section in ("actions", *_LISTS))

    def _names(self, section: str) -> list[str]:
        node = self.source.root.value.get(section)
        return list(node.keys) if node else []

    def _unknown(self, edit: Edit, section: str, names: list[str]) -> None:
        hint = suggest(edit.name, names)
        for other, noun in _NOUNS.items():
            if edit.name in (self._rules if other == "rules" else self._names(other)):
                is_setting = other in ("params", "inputs")
                home = f"the profile's own '{other}'" if is_setting else f"'{other}'"
                hint = f"It is a {noun}." + f" Change it under {home}." * (other != "vars")
        message = f"the pack '{edit.pack}' has no {_NOUNS[section]} '{edit.name}'"
        edit.source.report("unknown-name", edit.path, message, hint, key=True)

    def _change(self, edit: Edit, path: Path, at: Path, *, is_list: bool) -> None:
        """Put what the profile has written `at` in the place of the pack's `path`."""
        parent, profile = self.source.node(path[:-1]), edit.source
        old, new = mapping(parent.value).get(str(path[-1])), profile.node(at)
        how: Literal["replaced", "edited", "added"] = "replaced"
        # A list by language replaces, as a plain one does.
        is_list &= not (edit.section in _LISTS and new.keys.keys() & values.LANGUAGE_CODES)
        if is_list and not (change := list_change(profile, at)).replaces:
            items = self._items(path) if old else []
            for gone in change.remove:
                items = _remove(items, profile, gone)
            items += [self._homed(profile.node(item), profile) for item in change.add]
            new, how = replace(new, value=items, keys={}), "edited"
        label = profile.node(at, key=True)
        self.source.root = _put(self.source.root, path, label, self._homed(new, profile))
        is_rule = edit.section == "rules"
        part = path[:-1] if is_rule else path
        self._record(edit, part, at, how if old else "added", edit.name, str(path[-1]) * is_rule)

    def _items(self, path: Path) -> list[Node]:
        """List what is there, in all of its languages."""
        node, items = self.source.node(path), []
        if path[0] in _LISTS and len(path) == 2:
            items = [item for code in node.keys for item in self._items((*path, code))]
            if node is self.source.original.node(path):
                for text in self._translations.find_phrases(str(path[0]), str(path[1])):
                    items.append(replace(node, value=str(text), raw=text, quoted=True, keys={}))
                items = [self._homed(item, self.source.original) for item in items]
        indexes = range(len(node.value) if isinstance(node.value, list) else 0)
        located = (self.source.locate((*path, index)) for index in indexes)
        return [self._homed(item, home) for home, item in located] + items

    def _homed(self, node: Node, home: Source) -> Node:
        own = replace(node)
        self.source.homes[own] = home
        return own

    def _record(
        self,
        edit: Edit,
        part: Path,
        at: Path,
        how: Literal["replaced", "edited", "added", "disabled"],
        name: str,
        key: str = "",
    ) -> None:
        original = self.source.original
        first = original.line(part)
        is_rule = edit.section in ("rules", DISABLE)
        if is_rule or (edit.section == "actions" and how != "added"):
            covers = first, max(first, _last_line(original.node(part)))
        else:
            covers = (0, 0) if how == "added" else (first, first)
        self._changes.append(
            {
                "section": "rules" if is_rule else edit.section,
                "name": name,
                "key": key,
                "how": how,
                "file": edit.source.file,
                "line": edit.source.line(at),
                "covers": covers,
            }
        )


def _rules(source: Source) -> Iterator[tuple[str, Path]]:
    """The id and path of each transition and rule."""
    lists: list[Path] = [("machine", "transitions")]
    lists += [("rules", event) for event in mapping(source.root.plain().get("rules"))]
    for path in lists:
        items = source.node(path).value
        for index, item in enumerate(items if isinstance(items, list) else ()):
            if "first" in item.keys:
                lists.append((*path, index, "first"))
            elif "id" in item.keys:
                yield item.value["id"].raw, (*path, index)


def _put(node: Node, path: Path, label: Node, value: Node) -> Node:
    """A copy of the tree with `value` at `path`. Other loads share the tree itself."""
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


def _remove(items: list[Node], profile: Source, path: Path) -> list[Node]:
    """The items without the one that the profile names: a phrase, or an action by its name."""

    def name(item: Node) -> str:
        item = item.value["do"] if "do" in item.keys else item
        return " ".join(next(iter(item.keys), item.raw).replace("’", "'").casefold().split())

    gone = profile.node(path)
    left = [item for item in items if name(item) != name(gone)]
    if len(left) == len(items):
        hint = suggest(gone.raw, map(name, items))
        profile.report("unknown-name", path, f"'{gone.raw}' is not in the list", hint)
    return left


def _children(node: Node) -> list[Node]:
    return node.value if isinstance(node.value, list) else list(mapping(node.value).values())


def _words(node: Node) -> str:
    return " ".join([node.raw, *map(_words, _children(node))])


def _last_line(node: Node) -> int:
    return max([node.line, *map(_last_line, _children(node))])
