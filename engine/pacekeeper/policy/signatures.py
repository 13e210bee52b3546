"""An action as a rule writes it, checked against the signature that lies beside its module."""

import functools
import os
from typing import Literal, NotRequired, TypedDict, get_args

from pacekeeper.errors import nearest, suggest
from pacekeeper.model.policy import Action, Constraints, Phase, Scalar, Tree
from pacekeeper.policy import validation, values
from pacekeeper.policy.scope import Scope
from pacekeeper.policy.source import Path
from pacekeeper.policy.terms import UNKNOWN, Term, constant
from pacekeeper.text.data import mapping, nested
from pacekeeper.text.patterns import Pattern

PHASES: tuple[Phase, ...] = get_args(Phase)
_EXAMPLE = "Write it as '- append: my_message'."


class Argument(TypedDict):
    """One argument in a signature. It is required unless it has a `default` or a `file`, or is
    `optional`: then the action can tell that the rule left it out.
    """

    type: str
    doc: str
    default: NotRequired[Scalar | list[str]]
    optional: NotRequired[bool]
    one_of: NotRequired[list[str]]
    known: NotRequired[list[str]]  # Any other value loads, and `check` warns of it.
    heeded_on: NotRequired[dict[str, str]]  # The one event on which a known value has an effect.
    format: NotRequired[str]  # The format that a table must have.
    file: NotRequired[str]  # The table to use if the rule names none.


class Signature(TypedDict):
    """What `actions/NAME.yaml` says of an action."""

    doc: str
    phase: Phase
    args: dict[str, Argument]
    order: NotRequired[int]  # Its place within the phase.
    events: NotRequired[Literal["reply", "turn", "other", "any"]]
    once: NotRequired[bool]
    replaces: NotRequired[list[str]]
    shorthand: NotRequired[str]  # The argument that a lone value stands for.


@functools.cache
def signatures() -> dict[str, Signature]:
    folder = os.path.join(os.path.dirname(os.path.dirname(__file__)), "actions")
    files = sorted(name for name in os.listdir(folder) if name.endswith(".yaml"))
    return {file.removesuffix(".yaml"): validation.packaged("actions", file) for file in files}


def compile_action(
    scope: Scope, path: Path, written: object, events: list[str], never: list[str]
) -> Action | None:
    source = scope.source
    if isinstance(written, str):
        written = {written: None}
    if not isinstance(written, dict) or len(written) != 1:
        has_when = isinstance(written, dict) and "when" in written
        hint = "Put 'when' above 'then', and line them up." if has_when else _EXAMPLE
        source.report("wrong-type", path, "each item under 'then' is one action", hint)
        return None
    ((name, given),) = written.items()
    path = (*path, name)
    signature = signatures().get(name)
    if signature is None:
        hint = suggest(name, signatures())
        if name in source.names("actions"):
            hint = f"Write it as 'do: {name}'."
        elif name in signatures()["request"]["args"]["name"]["known"]:
            hint = f"Write it as 'request: {name}'."
        source.report("unknown-name", path, f"unknown action '{name}'", hint, key=True)
        return None
    if name in never:
        message = f"this pack lists '{name}' under 'never'"
        source.report("never", path, message, "Remove the action, or the promise.", key=True)
    if events:  # A named action that no rule uses has none.
        _check_events(scope, path, signature.get("events", "reply"), events)
    args = (
        _compile_sets(scope, path, given)
        if name == "set"
        else _compile_args(scope, path, given, signature)
    )
    return {
        "name": name,
        "line": source.line(path),
        "phase": signature["phase"],
        "order": (PHASES.index(signature["phase"]), signature.get("order", 0)),
        "once": signature.get("once", False),
        "replaces": signature.get("replaces", []),
        "args": args,
        "phrases": [n for n, arg in signature["args"].items() if arg["type"] == "phrases"],
    }


def _check_events(scope: Scope, path: Path, allowed: str, events: list[str]) -> None:
    name = path[-1]
    if allowed == "reply" and "reply" not in events:
        message, hint = f"'{name}' works only on a reply", "Move this under 'reply:'."
    elif allowed == "turn" and {"prompt", "reply"}.isdisjoint(events):
        message, hint = f"'{name}' works only on a prompt or a reply", "Move this under 'reply:'."
    elif allowed == "other" and "reply" in events:
        message, hint = f"'{name}' does not work on a reply", "Use 'prepend' or 'append' there."
    else:
        return
    scope.source.report("wrong-event", path, message, hint, key=True)


def _compile_sets(scope: Scope, path: Path, given: object) -> dict[str, Tree]:
    if not isinstance(given, dict) or not given:
        hint = "Write it as 'set: {reminded: true}'."
        scope.source.report("wrong-type", path, "'set' needs vars and their new values", hint)
        return {}
    trees = {}
    for name, written in given.items():
        at = (*path, name)
        if name not in scope.vars:
            hint = f"Declare it under 'vars', as '{name}: false' or '{name}: 0'."
            hint = suggest(name, scope.vars) if nearest(name, scope.vars) else hint
            scope.source.report("unknown-name", at, f"'{name}' is no var", hint, key=True)
            continue
        target = scope.names[name]
        term = scope.parse(at, written, target.type).term
        if target.choices and isinstance(term.value, str) and term.value not in target.choices:
            hint = suggest(term.value, map(str, target.choices))
            scope.source.report("bad-value", at, f"'{name}' cannot be that", hint)
        if isinstance(term.value, tuple) and any(isinstance(i, Pattern) for i in term.value):
            scope.source.report("wrong-type", at, "a var cannot hold patterns")
        trees[scope.vars[name]] = term.tree
    return trees


def _compile_args(scope: Scope, path: Path, given: object, signature: Signature) -> dict[str, Tree]:
    source, name, wanted = scope.source, path[-1], signature["args"]
    given = {} if given is None else given
    if isinstance(given, dict):
        places = {key: (*path, key) for key in given}
    elif "shorthand" in signature:
        given, places = {signature["shorthand"]: given}, {signature["shorthand"]: path}
    else:
        message = f"'{name}' takes keys and values, not {values.describe(given)}"
        source.report("wrong-type", path, message, f"Its keys are {', '.join(wanted)}.")
        return {}
    strays = [key for key in given if key not in wanted]
    for key in strays:
        message, hint = f"'{name}' has no key '{key}'", suggest(key, wanted)
        if key == "patterns" and "phrases" in wanted:
            hint = "Write 'phrases' here. It takes the name of a list of patterns too."
        elif fitting := [n for n, s in signatures().items() if given.keys() <= s["args"].keys()]:
            hint = hint if nearest(key, wanted) else f"{hint} These are keys of '{fitting[0]}'."
        source.report("unknown-key", places[key], message, hint, key=True)
    trees = {}
    for key, arg in wanted.items():
        if key in given:
            trees[key] = _compile_argument(scope, places[key], given[key], arg).tree
        elif arg["type"] == "bool" and isinstance(arg.get("default"), str):  # It is a condition.
            trees[key] = scope.parse(path, arg["default"], "bool").term.tree
        elif "default" in arg:
            trees[key] = constant(arg["default"]).tree
        elif "file" in arg:
            trees[key] = ("name", scope.load_table(arg["file"], arg["format"]))
        elif "optional" not in arg and not nearest(key, strays):
            source.report("missing-key", path, f"'{name}' needs '{key}'", arg["doc"], key=True)
    _check_channel(scope, places.get("channel", path), trees)
    return trees


def _check_channel(scope: Scope, path: Path, trees: dict[str, Tree]) -> None:
    """Refuse a channel that is written out and unknown, since each reply would fail on it."""
    match trees:
        case {"channel": ("const", str(name)), "channels": ("name", str(key))}:
            known = mapping(nested(scope.constants.get(key), "channels"))
            if known and name and name not in known:
                message = f"there is no channel '{name}'"
                scope.source.report("bad-value", path, message, suggest(name, known))


def _compile_argument(scope: Scope, path: Path, written: object, arg: Argument) -> Term:
    kind = arg["type"]
    if kind == "message":
        return scope.look_up(path, written, "message", scope.messages)
    if kind == "table":
        return _find_table(scope, path, written, arg.get("format", ""))
    if kind == "phrases" and isinstance(written, str) and "(" not in written:
        return scope.look_up(path, written, "phrase list", scope.of_type("texts"))
    if kind == "word" and isinstance(written, str):
        return constant(written)
    if kind in ("choice", "choices"):
        return _compile_choice(scope, path, written, arg)
    return scope.parse(path, written, {"phrases": "texts", "word": "text"}.get(kind, kind)).term


def _compile_choice(scope: Scope, path: Path, written: object, arg: Argument) -> Term:
    many = arg["type"] == "choices"
    declared: Constraints = {"type": "texts" if many else "text", "one_of": tuple(arg["one_of"])}
    term = UNKNOWN
    if isinstance(written, str) and written not in arg["one_of"]:
        term = scope.names.get(written, UNKNOWN)  # A param may hold the choice.
    if term.value is not None:
        written = term.value
    try:
        given = [written] if many and isinstance(written, str) else written
        value = values.accept(declared, given)
    except ValueError as error:
        scope.source.refuse(path, f"'{path[-1]}'", error)
        return UNKNOWN
    return term if term.value == value else constant(value)


def _find_table(scope: Scope, path: Path, written: object, wanted: str) -> Term:
    term = scope.look_up(path, written, "table", scope.of_type("table"))
    if term.type == "table" and wanted and term.choices != (wanted,):
        message = f"the table '{written}' must have the format '{wanted}'"
        scope.source.report("wrong-type", path, message, f"Add 'format: {wanted}' to it.")
    return term
