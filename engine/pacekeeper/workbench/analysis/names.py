"""Names that a pack declares and nothing reads, and vars that nothing sets."""

from collections.abc import Mapping

from pacekeeper.model.policy import Declared, Fact, Message, Pack, PhraseList, TableUse, Tree
from pacekeeper.policy.scope import SESSION
from pacekeeper.policy.template import literal_texts
from pacekeeper.policy.trees import names_in, rules_of, sets_of, trees_of
from pacekeeper.text.data import mapping
from pacekeeper.workbench import packs
from pacekeeper.workbench.analysis.findings import Findings

_HINTS = {
    "param": "Use it or remove it. If only a host reads it, end this line with '# allow: unused'.",
    "message": "Show it with an action, such as '- append: {}', or remove it.",
    "phrase list": "Use it, as in '- scrub: {{phrases: {}}}', or remove it.",
}
_SHOWING = ("say", "prepend", "append", "replace", "withhold", "select", "fit")
_READ_BY_THE_CLOCK = ("param", "input", "var", "table")


def check(pack: Pack, findings: Findings) -> None:
    read = _read(pack, findings)
    changed = {key for rule in rules_of(pack) for args in sets_of(rule) for key in args}
    for kind, name, line in _declarations(pack):
        if pack["name"] == SESSION and kind in _READ_BY_THE_CLOCK:
            continue
        key = pack["messages"][name]["key"] if kind == "message" else f"{pack['name']}.{name}"
        if key not in read:
            code, message = "unused", f"nothing uses the {kind} '{name}'"
            hint = _HINTS.get(kind, "Use it in a rule, or remove it.").format(name)
        elif kind == "var" and key not in changed and pack["vars"][name]["type"] != "time":
            value = packs.spelt(pack["vars"][name]["default"])
            code, message = "never-set", f"nothing sets the var '{name}', so it stays {value}"
            hint = f"Add '- set: {{{name}: ...}}' to a rule, or make it a param."
        else:
            continue
        findings.warn(code, pack["file"], line, name, message, hint)
    for name, named in pack["actions"].items():
        if not named["used"]:
            message, hint = f"no rule does '{name}'", f"Add '- do: {name}' to one, or remove it."
            findings.warn("unused", pack["file"], named["line"], name, message, hint)
    _check_languages(pack, findings)


def _check_languages(pack: Pack, findings: Findings) -> None:
    """Name a message for the user that lacks a language which the pack's others have."""
    if packs.is_shipped(pack):  # The language files translate it.
        return
    messages = pack["messages"]
    wanted = dict.fromkeys(code for message in messages.values() for code in message["languages"])
    for_user = (action for _, action in packs.actions(pack) if action["name"] in _SHOWING)
    shown = {
        key for action in for_user for tree in action["args"].values() for key in names_in(tree)
    }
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
    return [c for c in cases if c[0] != "join" or any(map(str.isalpha, "".join(literal_texts(c))))]


def _declarations(pack: Pack) -> list[tuple[str, str, int]]:
    """The kind, name and line of all that a pack declares."""
    sections: dict[str, Mapping[str, Declared | TableUse | PhraseList | Fact | Message]] = {
        "param": pack["params"],
        "input": pack["inputs"],
        "var": pack["vars"],
        "table": pack["tables"],
        "phrase list": pack["phrases"],
        "fact": pack["facts"],
        "message": pack["messages"],
    }
    return [
        (kind, name, one["line"]) for kind, named in sections.items() for name, one in named.items()
    ]


def _read(pack: Pack, findings: Findings) -> set[str]:
    trees = trees_of(pack)
    named = pack["forbid"] + [table["file"] for table in pack["tables"].values()]
    if source := findings.source(pack["file"]):  # Compiling leaves no trace of `one_of: TABLE.KEY`.
        written = source.root.plain()
        for section in ("params", "inputs", "vars"):
            choices = (mapping(one).get("one_of") for one in mapping(written.get(section)).values())
            named += [choice.partition(".")[0] for choice in choices if isinstance(choice, str)]
    return {key for tree in trees for key in names_in(tree)} | {
        f"{pack['name']}.{n}" for n in named
    }
