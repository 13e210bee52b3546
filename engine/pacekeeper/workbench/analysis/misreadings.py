"""Conditions and messages that are valid, but seldom mean what their author does."""

import re
from collections.abc import Iterator

from pacekeeper.decide.functions import PHRASE_TESTS
from pacekeeper.model.policy import Pack, Tree
from pacekeeper.policy.expression import DATE, FUNCTIONS
from pacekeeper.policy.messages import read_wordings
from pacekeeper.policy.times import WEEKDAYS
from pacekeeper.policy.trees import calls_in, facts_of, reach, rules_of, texts_in, walk
from pacekeeper.workbench import packs
from pacekeeper.workbench.analysis.findings import Findings

_TEXTS = [("name", name) for name in ("prompt", "reply", "text")]
_NOT_IN_NAMES = re.compile(r"[|*(,]")
_NEARLY_A_SLOT = re.compile(r"[{\[<]\s*((?:session\.)?\w+)\s*[}\]>](?!\()")


def check(pack: Pack, findings: Findings) -> None:
    conditions = [(fact["tree"], fact["line"]) for fact in pack["facts"].values()]
    conditions += [(tree, rule["line"]) for rule in rules_of(pack) for _, tree in rule["parts"]]
    for tree, line in conditions:
        for slip in (slip for node in walk(tree) for slip in _find_slips(node, pack)):
            findings.warn_of_text("misread", pack["file"], line, *slip)
    cures = [
        (rule, "Move the rule under 'tool:'.")
        for event, rules in pack["rules"].items()
        for rule in rules
        if event != "tool"
    ]
    if (machine := pack["machine"]) and "tool" not in machine["events"]:
        cures += [(rule, "Add tool to the machine's 'events'.") for rule in machine["transitions"]]
    for rule, hint in cures:
        for name in {call[1] for _, tree in rule["parts"] for call in calls_in(tree)}:
            if "reads_call" in FUNCTIONS[name]:
                message = f"{name}() finds nothing here"
                findings.warn_of_text("no-effect", pack["file"], rule["line"], name, message, hint)
    for rule in pack["rules"].get("tool", ()):
        if "text" in reach((tree for _, tree in rule["parts"]), facts_of(pack)):
            message = "on a tool call, 'text' is only the tool's name"
            hint = "Write session.tool for that, or session.tool_input for its arguments."
            findings.warn_of_text("misread", pack["file"], rule["line"], "text", message, hint)
    for change in pack["changes"] if packs.is_shipped(pack) else ():
        is_list = change["section"] in ("phrases", "patterns") and change["how"] == "replaced"
        if is_list and pack["phrases"][name := change["name"]]["items"]:
            message = f"this replaces all of '{name}', so its shipped phrases no longer work"
            hint = "To keep them, write {add: [...]}. "
            hint += "If not, end this line with '# allow: replaces'."
            findings.warn("replaces", change["file"], change["line"], name, message, hint)
    names = {*pack["params"], *pack["vars"], *pack["facts"], *pack["inputs"]}
    for written in pack["messages"].values():
        for text in read_wordings(written["tree"]):
            for slot in _NEARLY_A_SLOT.finditer("".join(texts_in(text))):
                if slot[1].startswith("session.") or (slot[1] in names and "_" in slot[1]):
                    message, hint = f"{slot[0]} is shown as it is", f"Write {{{slot[1]}}}."
                    findings.warn("raw-slot", pack["file"], written["line"], slot[1], message, hint)


def _find_slips(tree: Tree, pack: Pack) -> Iterator[tuple[str, str, str]]:
    """Give each slip as the word to point at, what is wrong, and the cure."""
    match tree:
        case ("==", ("name", "session.minutes"), other) if other != ("const", 0):
            hint = "Write >=, and set a var so that the rule does not fire again."
            yield "==", "a turn seldom lands on an exact minute, so this may never hold", hint
        case ("==", ("name", "prompt"), ("const", str(text))) if any(map(str.isalpha, text)):
            message = "with ==, a capital letter or a full stop makes it another prompt"
            yield "==", message, f'Write equals(prompt, "{text[:40]}").'
        case ("==" | "!=", ("const", str()), ("const", str())):
            hint = 'Compare a name, with no quotes. For several values, write NAME in ["a", "b"].'
            yield tree[0], "both sides are fixed texts, so the result never changes", hint
        case ("==" | "!=" | "in", ("name", "session.tool"), ("const", names)):
            hint = 'For several, write session.tool in ["Edit", "Write"]. For part of a name, '
            hint += 'write includes(session.tool, "mcp__github__").'
            listed = names if isinstance(names, tuple) else [names]
            for name in filter(_NOT_IN_NAMES.search, listed):
                yield name, f"'{name}' is read as one tool's whole name", hint
        case ("==" | "!=", ("call", "argument", *_), ("const", "True" | "False" as word)):
            yield word, "argument() gives a switch in lower case", f'Write "{word.lower()}".'
        case ("==" | "!=" | "in", ("call", "weekday" | "date" as name, _), ("name", str(key))):
            yield from _check_days(name, key.partition(".")[2], pack)
        case ("==", ("call", "time_of_day", _), _):
            message = "a turn seldom lands on an exact minute, so this may never hold"
            yield "time_of_day", message, "Write time_between(from, to, zone)."
        case ("call", "time_between", ("const", start), ("const", end), _) if start == end:
            yield "time_between", "this span of time is empty", "Give two different times."
        case ("call", name, ("const", _), other) if name in PHRASE_TESTS and other in _TEXTS:
            hint = f"The text to search comes first: {name}({other[1]}, ...)."
            yield name, f"this looks for the whole {other[1]} in those words", hint
        case ("call", name, _, ("const", str(text))) if name in PHRASE_TESTS:
            yield from _check_phrase(text, pack)
        case ("call", "runs", ("const", str(text)), _):
            yield from _check_phrase(text, pack)


def _check_days(function: str, param: str, pack: Pack) -> Iterator[tuple[str, str, str]]:
    """Name a param's day that is written in another way than the function gives it."""
    value = pack["params"][param]["value"] if param in pack["params"] else ()
    for day in map(str, value if isinstance(value, tuple) else [value]):
        meant = [one for one in WEEKDAYS if one[:3] == day[:3].lower() and one != day]
        if function == "weekday" and meant:
            yield param, f"weekday() is never '{day}'", f"In '{param}', write {meant[0]}."
        elif function == "date" and re.search(r"\d", day) and not DATE.fullmatch(day):
            yield param, f"date() is never '{day}'", f"In '{param}', write a date as 2026-05-12."


def _check_phrase(text: str, pack: Pack) -> Iterator[tuple[str, str, str]]:
    if text in pack["phrases"] and text not in pack["phrases"][text]["items"]:
        yield text, f"in quotes, '{text}' is that word and not your list", "Drop the quotes."
    elif re.search(r"\w[,、，|] ?[^\W\d]", text):
        hint = 'For several, write ["one", "two"]. For one, write ["one, two"].'
        yield text, f"'{text[:60]}' is read as one phrase", hint
