"""What differs between two policies as they were loaded, however their files said it."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pacekeeper.model.policy import Pack, Policy, Tree
from pacekeeper.policy.messages import read_wordings
from pacekeeper.policy.trees import names_in, rules_of
from pacekeeper.workbench import packs
from pacekeeper.workbench.settings import is_disabled, shareable

_DISABLED = "disabled"


class Change(NamedTuple):
    key: str  # A pack's name, or the key of one of its parts. A rule has "ID:when" and "ID:then".
    what: str  # Such as "30 → 40".
    doc: str = ""

    @property
    def name(self) -> str:
        return self.key.partition(":")[0]


def find_changes(old: Policy, new: Policy) -> list[Change]:
    before, after = ({pack["name"]: pack for pack in side["packs"]} for side in (old, new))
    found: list[Change] = []
    for name, pack in (before | after).items():
        if name in before and name in after:
            found += _compare_packs(_list_parts(old, before[name]), _list_parts(new, after[name]))
        else:
            what = "pack added" if name in after else "pack removed"
            found.append(Change(name, what, pack["doc"]))
    if [name for name in before if name in after] != [name for name in after if name in before]:
        found.append(Change("policies", "in another order"))
    if old["clock"] != new["clock"]:
        found.append(Change("clock", f"{old['clock']} → {new['clock']}"))
    if old["writer"] != new["writer"]:
        was, now = (side["writer"]["model"] if side["writer"] else "none" for side in (old, new))
        found.append(Change("writer", "edited" if was == now else f"{was} → {now}"))
    return found


class _Entry(NamedTuple):
    kind: str
    content: object
    shown: str = ""  # The content for a reader, where it can be put in a line.
    doc: str = ""


def _list_parts(policy: Policy, pack: Pack) -> dict[str, _Entry]:
    constants, own = policy["constants"], f"{pack['name']}."
    found = {}
    for name, declared in (pack["params"] | pack["inputs"] | pack["vars"]).items():
        value = declared.get("value", declared["default"])
        found[own + name] = _Entry("setting", value, shareable(value), declared.get("doc", ""))
    found |= {own + name: _Entry("phrases", constants[own + name]) for name in pack["phrases"]}
    found |= {own + name: _Entry("table", constants[own + name]) for name in pack["tables"]}
    for name, fact in pack["facts"].items():
        found[own + name] = _Entry("fact", fact["tree"], fact["text"])
    for message in pack["messages"].values():
        found[message["key"]] = _Entry("message", message["tree"])
    for rule in rules_of(pack):
        actions = []
        for action in rule["actions"]:
            args = dict(action["args"])
            for name, tree in action["args"].items():
                if tree[0] == "name" and tree[1].startswith("/"):  # A table known by its path.
                    key = f"{own}{os.path.basename(tree[1])}"
                    found[key], args[name] = _Entry("table", constants[tree[1]]), ("name", key)
            actions.append((action["name"], args))
        texts, trees = [text for text, _ in rule["parts"]], [tree for _, tree in rule["parts"]]
        shown = _DISABLED if is_disabled(rule) else f"when {' and '.join(texts) or 'true'}"
        found[f"{rule['id']}:when"] = _Entry("rule", trees, shown, rule["doc"])
        found[f"{rule['id']}:then"] = _Entry("actions", (actions, rule["move"]), doc=rule["doc"])
    return found


def _subtract(texts: Sequence[str], others: Sequence[str]) -> list[str]:
    return [text for text in texts if text not in others]


def _spell(text: Tree) -> str:
    pieces = text[1:] if text[0] == "join" else [text]
    said = (str(p[1]) if p[0] == "const" else f"{{{', '.join(names_in(p))}}}" for p in pieces)
    return packs.spelt("".join(said), most=200)


def _name_first(texts: list[str]) -> str:
    return f"{texts[0]} and {len(texts) - 1} more" if texts[1:] else "".join(texts) or "none"


def _compare_packs(old: dict[str, _Entry], new: dict[str, _Entry]) -> Iterator[Change]:
    for key, entry in (old | new).items():
        if key in old and key in new:
            if old[key].content != entry.content:
                yield Change(key, _tell_edit(old[key], entry), entry.doc)
        elif entry.kind != "actions":  # They come and go with their rule.
            yield Change(key, f"{entry.kind} {'added' if key in new else 'removed'}", entry.doc)
    orders = ([k for k in side if k in old and k in new and ":when" in k] for side in (old, new))
    if moved := next((now for was, now in zip(*orders, strict=True) if was != now), ""):
        yield Change(moved, "rule moved up", new[moved].doc)


def _tell_edit(old: _Entry, new: _Entry) -> str:
    was, now = old.content, new.content
    if new.kind == "phrases" and isinstance(was, tuple) and isinstance(now, tuple):
        moved = {"gains": _subtract(now, was), "loses": _subtract(was, now)}
        told = [f"{verb} {shareable(items)}" for verb, items in moved.items() if items]
        return ", ".join(told) or "phrases in another order"
    if new.kind == "message" and isinstance(was, tuple) and isinstance(now, tuple):
        # Of its cases and languages, only those that differ.
        before, after = (list(map(_spell, read_wordings(tree))) for tree in (was, now))
        lost, gained = _subtract(before, after), _subtract(after, before)
        if lost or gained:
            return " → ".join(map(_name_first, (lost, gained)))
    if new.kind == "rule" and _DISABLED in (old.shown, new.shown):
        return "rule disabled" if new.shown == _DISABLED else "rule enabled"
    if old.shown == new.shown:
        return f"{new.kind} edited"
    return " ".join(f"{old.shown} → {new.shown}".split())
