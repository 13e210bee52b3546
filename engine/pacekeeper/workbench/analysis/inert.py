"""Words in a rule that load and then do nothing: phrases, requests and keys without an effect."""

import functools
import re
from collections.abc import Iterator

from pacekeeper.errors import nearest, suggest
from pacekeeper.model.policy import Action, Pack, Policy, Rule, Tree
from pacekeeper.policy.expression import FUNCTIONS
from pacekeeper.policy.signatures import signatures
from pacekeeper.policy.tool_rules import NO_TOOL
from pacekeeper.policy.trees import calls_in, facts_of, reach, rules_of
from pacekeeper.policy.validation import find_advice
from pacekeeper.text.data import nested
from pacekeeper.text.patterns import Pattern
from pacekeeper.text.phrases import Phrases
from pacekeeper.workbench import packs
from pacekeeper.workbench.analysis.findings import Findings

_LETTER_FOR_LETTER = ("includes", "equals", "runs")  # These find a phrase that is only marks, too.
_GAP = re.compile(r"[^\W\d][^\w*]*?(\*+|\.\.\.|…)[^\w*]*[^\W\d]")
_SHELL_SYNTAX = re.compile(r"^\w+=|(^|\s)(\|\|?|&&|>>?)\s|^>|\w; ")
_GROUP = re.compile(r"[$\\]\{?[1-9]\b(?![.,]\d)|\\g<")
_CAPTURE = re.compile(r"(?<!\\)\((?!\?)")
_ADDRESS = re.compile(r"://|[\w+*\]](?<!\\[bB])@\S+\.\S")

_SECRET_SHAPE = re.compile(
    r"(\\b|\b)(sk[-_]|gh[p\[]|AKIA|AIza|xox|eyJ)|(?i:passw|api.{0,6}key|bearer)"
)
_SECRET_NAME = re.compile(r"(?i)(^|_)(keys?$|(api.?key|secret|token|password|credential)s?(_|$))")


def check(policy: Policy, pack: Pack, findings: Findings) -> None:
    for _, action in packs.actions(pack):
        if action["name"] == "request":
            _check_request(action, pack, findings)
        if action["name"] == "inject":
            _check_inject(action, policy, pack, findings)
        if action["name"] == "scrub":
            _check_scrub(action, policy, pack, findings)
            _check_secrets(action, policy, pack, findings)
    for event, rules in pack["rules"].items():
        for rule in rules:
            for action in (action for action in rule["actions"] if action["name"] == "request"):
                _check_event(action, rule, event, pack, findings)
    for tree, line, use in _list_phrase_uses(pack):
        value = tree[1] if tree[0] == "const" else policy["constants"].get(tree[1])
        for phrase in value if isinstance(value, tuple) else [value]:
            if isinstance(phrase, str) and (fault := _find_fault(phrase, use)):
                file, start = _locate(pack, tree, line)
                findings.warn_of_text("never-matches", file, start, phrase, *fault)


def _check_request(request: Action, pack: Pack, findings: Findings) -> None:
    name, known = request["args"]["name"][1], signatures()["request"]["args"]["name"]["known"]
    if name not in known:
        near = nearest(name, known)
        hint = f"Did you mean '{near}'?" if near else f"The hosts know {', '.join(known)}."
        hint += " If it is for your own program, end this line with '# allow: unknown-request'."
        message = f"no host knows the request '{name}'"
        findings.warn_of_text("unknown-request", pack["file"], request["line"], name, message, hint)


def _check_event(request: Action, rule: Rule, event: str, pack: Pack, findings: Findings) -> None:
    name = str(request["args"]["name"][1])
    wanted = signatures()["request"]["args"]["name"]["heeded_on"].get(name, event)
    trees = (tree for _, tree in rule["parts"])
    if wanted != event:
        message = f"hosts heed '{name}' only on a {wanted}, so here it does nothing"
        hint = f"Move the rule under '{wanted}:'."
        hint += " To stop a reply, use 'replace'." * (event == "reply")
        findings.warn_of_text("no-effect", pack["file"], request["line"], name, message, hint)
    elif name == "skip_model" and _only_frames(rule):
        message = "with the model skipped, this rule's message waits for a later reply"
        hint = "Show it with 'say'."
        findings.warn_of_text("no-effect", pack["file"], request["line"], name, message, hint)
    elif name == "deny_tool" and NO_TOOL.keys().isdisjoint(reach(trees, facts_of(pack))):
        message = f"{rule['id']} does not say which tools it means, so it would deny even a read"
        hint = """Add a test of the call to 'when', such as: session.tool_kind in ["edit", "run"]"""
        findings.refuse("denies-every-tool", pack["file"], rule["line"], message, hint)


def _only_frames(rule: Rule) -> bool:
    names = {action["name"] for action in rule["actions"]}
    return bool(names & {"prepend", "append"}) and names.isdisjoint(("say", "pick", "reveal"))


def _check_inject(inject: Action, policy: Policy, pack: Pack, findings: Findings) -> None:
    """Name a section, entry or field that is written out, and that the table does not have."""
    table, section, entry, fields = map(inject["args"].get, ("table", "section", "entry", "fields"))
    if not (table and section and entry) or {section[0], entry[0]} != {"const"}:
        return
    if inject["args"]["afresh"] != ("const", False):  # An entry that is missing then only clears.
        return
    for field in (fields[1] if fields and fields[0] == "const" else ()) or [""]:
        data: object = policy["constants"].get(table[1])
        for key in filter(None, [*section[1].split("."), entry[1], *field.split(".")]):
            if isinstance(data, dict) and key not in data:
                message, hint = f"the table has no '{key}' there", suggest(key, map(str, data))
                findings.warn("no-effect", pack["file"], inject["line"], key, message, hint)
            data = nested(data, key)


def _list_sought(scrub: Action, policy: Policy) -> tuple[str, ...]:
    """List a scrub's phrases and patterns, if they are fixed."""
    listed = scrub["args"]["phrases"]
    items = listed[1] if listed[0] == "const" else policy["constants"].get(str(listed[1]))
    return tuple(one for one in items if isinstance(one, str)) if isinstance(items, tuple) else ()


def _check_scrub(scrub: Action, policy: Policy, pack: Pack, findings: Findings) -> None:
    how, places = scrub["args"]["how"], scrub["args"]["in"]
    if how[0] != "const" or places[0] != "const":
        return
    sought, text = _list_sought(scrub, policy), scrub["args"].get("with", ("", ""))[1]
    patterns = [one for one in sought if isinstance(one, Pattern)]
    if "with" in scrub["args"] and how[1] != "replace":
        word, message = "with", f"'with' is not used, since 'how' is {how[1]}"
        hint = "Write 'how: replace'."
    elif how[1] == "drop_sentence" and {"all", "code"}.intersection(places[1]):
        word, message = "in", "a code block or data has no sentence to drop, so a match there stays"
        hint = "To take it out everywhere, write 'how: delete', or 'how: replace' and 'with'."
    elif how[1] == "replace" and "with" not in scrub["args"] and "all" in places[1]:
        word, message = "replace", "without 'with', a match is only flagged, and stays"
        hint = 'Add what takes its place, as in with: "[hidden]".'
    elif _GROUP.search(str(text)) and any(map(_CAPTURE.search, patterns)):
        word, message = "with", "'with' is put in as it is written, and knows no groups"
        hint = "To replace only a part of the match, mark that part as (?P<target>...)."
    elif places[1] == ("prose",) and sought and all(map(_ADDRESS.search, sought)):
        word, message = "scrub", "addresses are passed over, so this finds nothing"
        hint = "Add 'in: all', or 'in: links'."
    elif not places[1]:
        word, message = "in", "'in' is empty, so this looks nowhere"
        hint = "Leave it out to look in prose."
    else:
        return
    findings.warn("no-effect", pack["file"], scrub["line"], word, message, hint)


def _check_secrets(scrub: Action, policy: Policy, pack: Pack, findings: Findings) -> None:
    """Name a rule that takes out keys, but only where they seldom are."""
    how, places, listed = (scrub["args"][key] for key in ("how", "in", "phrases"))
    if how == ("const", "flag") or places[0] != "const" or "all" in places[1]:
        return
    name = listed[1].partition(".")[2] if listed[0] == "name" else ""
    texts = _list_sought(scrub, policy)
    shapes = [text for text in texts if not text.replace(" ", "").isalpha() or "AKIA" in text]
    if any(map(_SECRET_SHAPE.search, shapes)) or _SECRET_NAME.search(name):
        message = "without 'in: all', a key in code, a link, a quotation or JSON is left as it is"
        hint = "Add 'in: all', or load the shipped pack 'privacy', which masks keys everywhere."
        findings.warn("leaks", pack["file"], scrub["line"], "scrub", message, hint)


@functools.lru_cache(maxsize=8192, typed=True)  # Every check meets the shipped phrases again.
def _find_fault(phrase: str, use: str) -> tuple[str, str] | None:
    if isinstance(phrase, Pattern) or not phrase:
        slip = find_advice("pattern", phrase)
        return (slip["message"], slip["hint"]) if slip else None
    matches = use in _LETTER_FOR_LETTER or Phrases([phrase]).occur_in(phrase)
    never = f"the phrase '{phrase}' can never match"
    if use == "runs" and _SHELL_SYNTAX.search(phrase):
        hint = "runs() sees each command alone. Name one, or use includes(session.tool_input, ...)."
        return never, hint
    if use == "runs" and (phrase.startswith("-") or phrase.endswith(":*")):
        hint = "Write how the command opens, as in 'git commit --no-verify' or 'npm publish'."
        return never, hint
    if gap := _GAP.search(phrase):
        pattern = "(?i)" + r".{1,80}?".join(_escape(one.strip()) for one in phrase.split(gap[1]))
        message = f"inside a phrase '{gap[1]}' stands only for itself, and not for other words"
        hint = f"For a gap, write it under 'patterns', as '{pattern}'."
        return message if matches else never, hint
    if not matches:
        hint = f"To find these very characters, write '{re.escape(phrase)}' under 'patterns'."
        return never, hint
    return None


def _escape(text: str) -> str:
    return re.escape(text).replace("\\ ", " ")


def _list_phrase_uses(pack: Pack) -> Iterator[tuple[Tree, int, str]]:
    """List each operand that is matched as phrases, with its line and what matches it."""
    trees = [(part["tree"], part["line"]) for part in pack["facts"].values()]
    trees += [(part["tree"], part["line"]) for part in pack["messages"].values()]
    trees += [(tree, rule["line"]) for rule in rules_of(pack) for _, tree in rule["parts"]]
    for _, action in packs.actions(pack):
        trees += [(tree, action["line"]) for tree in action["args"].values()]
        for key in action["phrases"]:
            yield from ((t, action["line"], "") for t in _list_branches(action["args"][key]))
    for tree, line in trees:
        for _, name, *operands in calls_in(tree):
            for kind, operand in zip(FUNCTIONS[name]["takes"], operands, strict=False):
                if kind == "words":
                    yield from ((branch, line, name) for branch in _list_branches(operand))


def _list_branches(tree: Tree) -> list[Tree]:
    """Give the literals and names that an operand can come to."""
    if tree[0] == "if":
        return _list_branches(tree[2]) + _list_branches(tree[3])
    return [tree] if tree[0] in ("const", "name") else []


def _locate(pack: Pack, tree: Tree, line: int) -> tuple[str, int]:
    """Say where the phrases of an operand on that line begin."""
    name = tree[1].partition(".")[2] if tree[0] == "name" else ""
    if name in pack["phrases"]:
        return pack["file"], pack["phrases"][name]["line"]
    if name in pack["params"]:
        file, _, number = pack["params"][name]["origin"].partition(", ")[2].rpartition(":")
        return file, int(number)
    return pack["file"], line
