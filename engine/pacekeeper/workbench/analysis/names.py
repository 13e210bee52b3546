"""Names that a pack declares and nothing reads, and vars that nothing sets."""

from collections.abc import Iterator

from pacekeeper.model.policy import Pack, Tree
from pacekeeper.policy.scope import SESSION
from pacekeeper.policy.trees import names_in, rules_of, sets_of, texts_in, trees_of
from pacekeeper.policy.validation import advice
from pacekeeper.workbench import packs
from pacekeeper.workbench.analysis.findings import Findings

_SHOWING = ("say", "prepend", "append", "replace", "withhold", "select", "fit")
_READ_BY_THE_CLOCK = ("params", "inputs", "vars", "tables")


def check(pack: Pack, findings: Findings) -> None:
    declared = (*pack["params"].values(), *pack["inputs"].values(), *pack["vars"].values())
    named = pack["forbid"] + [table["file"] for table in pack["tables"].values()]
    named += [one["choices_from"].partition(".")[0] for one in declared if "choices_from" in one]
    read = {*names_in(*trees_of(pack)), *(f"{pack['name']}.{name}" for name in named)}
    changed = {key for rule in rules_of(pack) for args in sets_of(rule) for key in args}
    for section, name, line in _list_declarations(pack):
        if pack["name"] == SESSION and section in _READ_BY_THE_CLOCK:
            continue
        key = pack["messages"][name]["key"] if section == "messages" else f"{pack['name']}.{name}"
        if key not in read:
            code, message = "unused", f"nothing uses the {advice('sections')[section]} '{name}'"
            hint = advice("unused").get(section, advice("unused")["other"]).format(name)
        elif section == "vars" and key not in changed and pack["vars"][name]["type"] != "time":
            value = packs.spelt(pack["vars"][name]["default"])
            code, message = "never-set", f"nothing sets the var '{name}', so it stays {value}"
            hint = f"Add '- set: {{{name}: ...}}' to a rule, or make it a param."
        else:
            continue
        findings.warn(code, pack["file"], line, name, message, hint)
    for name, action in pack["actions"].items():
        if not action["used"]:
            message, hint = f"no rule does '{name}'", f"Add '- do: {name}' to one, or remove it."
            findings.warn("unused", pack["file"], action["line"], name, message, hint)
    _check_languages(pack, findings)


def _list_declarations(pack: Pack) -> Iterator[tuple[str, str, int]]:
    """Give the section, name and line of all that a pack declares."""
    for section in ("params", "inputs", "vars", "tables", "phrases", "facts", "messages"):
        yield from ((section, name, one["line"]) for name, one in pack[section].items())


def _check_languages(pack: Pack, findings: Findings) -> None:
    """Name a message for the user that lacks a language which the pack's others have."""
    if packs.is_shipped(pack):  # The language files translate it.
        return
    messages = pack["messages"]
    wanted = dict.fromkeys(code for message in messages.values() for code in message["languages"])
    for_user = (action for _, action in packs.actions(pack) if action["name"] in _SHOWING)
    shown = {key for action in for_user for key in names_in(*action["args"].values())}
    for name, message in reversed(messages.items()):
        if message["key"] not in shown:
            continue
        shown.update(names_in(message["tree"]))
        for text in _read_translatable(message["tree"]):
            has = text[3::2] if text[0] == "languages" else list(wanted)[:1]
            if lacking := [code for code in wanted if code not in has]:
                told = f"the message '{name}' has no '{lacking[0]}' text, which others have"
                hint = f"Write it by language, as {{{': ..., '.join(wanted)}: ...}}."
                findings.warn("untranslated", pack["file"], message["line"], name, told, hint)


def _read_translatable(tree: Tree) -> list[Tree]:
    """List a message's cases that have words of their own."""
    cases = (*tree[2::2], tree[-1]) if tree[0] == "cases" else (tree,)
    return [c for c in cases if c[0] != "join" or any(map(str.isalpha, "".join(texts_in(c))))]
