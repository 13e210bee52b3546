"""Compiling a pack's rules and its machine. A transition becomes a rule over the stored state."""

from collections import Counter
from typing import cast

from pacekeeper import limits
from pacekeeper.errors import nearest, suggest
from pacekeeper.model.policy import Action, Machine, NamedAction, Parts, Rule
from pacekeeper.policy import conditions, validation
from pacekeeper.policy.scope import Scope
from pacekeeper.policy.signatures import compile_action, signatures
from pacekeeper.policy.source import Path
from pacekeeper.policy.terms import ExpressionFault, Term
from pacekeeper.policy.validation import Checked
from pacekeeper.text.data import mapping

# These open the text of a test that the compiler adds to a rule's own.
SWITCH, ORIGINS = "enabled: ", "from: "


def read_machine(scope: Scope, written: object) -> Checked:
    """Check a machine's outline, and define `state` and `transition` for facts to use.

    Its transitions stay as they are written, since they may read facts.
    """
    source = scope.source
    machine = validation.check_part(source, ("machine",), written, "machine")
    initial, transitions = machine.get("initial", ""), []
    entered: list[tuple[Path, str]] = [(("machine", "initial"), initial)]
    left: list[tuple[Path, str]] = []
    for index, one in enumerate(machine.get("transitions", ())):
        path = ("machine", "transitions", index)
        transitions.append(data := validation.check_part(source, path, one, "transition"))
        origins = data.get("from", [])
        data["from"] = [origins] if isinstance(origins, str) else origins
        left += [((*path, "from"), state) for state in data["from"]]
        entered += [((*path, "to"), data["to"])] if "to" in data else []
    mentions = Counter(state for _, state in entered + left)
    states = tuple(dict.fromkeys(machine.get("states") or mentions))
    scope.define("state", Term((), "text", states))
    scope.define("transition", Term((), "text", ("", *(t.get("id", "") for t in transitions))))
    usual = [] if "states" in source.names("machine") else [s for s in states if mentions[s] > 1]
    for place, state in entered + left:
        hint = suggest(state, states) if state and state not in states else ""
        # With no list of states, a name used once and close to another is a slip.
        is_odd = mentions[state] == 1 and not state[-1:].isdigit()
        if is_odd and (near := nearest(state, usual, 0.8)):
            hint = f"Did you mean '{near}'? If not, list the machine's 'states'."
        if hint:
            message = f"the machine has no state '{state}'"
            source.report("unknown-name", place, message, hint, near=state)
    events = machine.get("events", ["prompt"])
    return {"events": events, "initial": initial, "states": states, "transitions": transitions}


class RuleCompiler:
    def __init__(self, scope: Scope, data: Checked, events: set[str]) -> None:
        self.scope, self.source = scope, scope.source
        self.events = events | set(data.get("events", ()))
        if "revise" in self.events:
            message = "'revise' is the name of a built-in step"
            scope.source.report("bad-name", ("events",), message, "Choose another.", near="revise")
        self.firsts: dict[str, str] = {}  # Where each id is first used.
        self.never = data.get("never", [])
        for name in self.never:
            if name not in signatures():
                message, hint = f"unknown action '{name}'", suggest(name, signatures())
                scope.source.report("unknown-name", ("never",), message, hint, near=name)
        self._named = mapping(data.get("actions"))
        self._used: set[str] = set()
        self._room = 0  # How many more actions the rule in hand may take.
        self.enabled: Parts = []
        if "enabled" in data:
            parts = scope.parse(("enabled",), data["enabled"], "bool").parts
            self.enabled = [(SWITCH + text, tree) for text, tree in parts]

    def machine(self, outline: Checked) -> Machine:
        for index, event in enumerate(outline["events"]):
            self._check_event(("machine", "events", index), event)
        compiled: list[Rule] = []
        state = ("name", self.scope.key("state"))
        for index, data in enumerate(outline["transitions"]):
            tree = ("or", *(("==", state, ("const", origin)) for origin in data["from"]))
            guard: Parts = [(ORIGINS + ", ".join(data["from"]), tree)]
            rule = self._rule(("machine", "transitions", index), data, outline["events"], guard, 0)
            rule["move"] = {"origins": data["from"], "target": data.get("to", "")}
            compiled.append(rule)
        line = self.source.line(("machine",))
        return cast(Machine, outline | {"transitions": compiled, "line": line})

    def rules(self, written: object) -> dict[str, list[Rule]]:
        by_event: dict[str, list[Rule]] = {event: [] for event in mapping(written)}
        for event, items in mapping(written).items():
            self._check_event(("rules", event), event)
            for index, item in enumerate(items or ()):
                by_event[event] += self._compile_item(("rules", event, index), item, event, index)
        return by_event

    def finish_named_actions(self) -> dict[str, NamedAction]:
        """Check those that no rule has used. Call it after `machine` and `rules`."""
        used, source = self._used.copy(), self.source
        for name, written in self._named.items():
            if name not in self._used:
                self._compile_list(("actions", name), written or [], [], (name,))
        return {n: {"line": source.line(("actions", n)), "used": n in used} for n in self._named}

    def _compile_list(
        self, path: Path, written: list[object], events: list[str], within: tuple[str, ...] = ()
    ) -> list[Action]:
        """Compile a list of actions, with each `do` written out. `within` are the open names."""
        self._room = limits.RULE_ACTIONS + len(written)
        actions = self._expand(path, written, events, within)
        if self._room < 0:
            message = f"written out, these are more than {limits.RULE_ACTIONS:,} actions"
            self.source.report("too-large", path, message, key=True)
        return actions

    def _expand(
        self, path: Path, written: list[object], events: list[str], within: tuple[str, ...]
    ) -> list[Action]:
        actions: list[Action] = []
        for index, item in enumerate(written):
            self._room -= 1
            if self._room < 0:
                break
            if isinstance(item, dict) and list(item) == ["do"]:
                if name := self._find_named((*path, index, "do"), item["do"], within):
                    listed = self._named[name] or []
                    actions += self._expand(("actions", name), listed, events, (*within, name))
            elif action := compile_action(self.scope, (*path, index), item, events, self.never):
                actions.append(action | {"named": within[-1]} if within else action)
        return actions

    def _find_named(self, path: Path, name: object, within: tuple[str, ...]) -> str:
        """Give the name that a `do` takes, or "" once its fault has been reported."""
        source = self.source
        if not isinstance(name, str):
            hint = "Write '- do: NAME', once for each name under 'actions'."
            source.report("wrong-type", path, "'do' takes the name of one named action", hint)
        elif name not in self._named:
            hint = suggest(name, self._named) or "Declare it under 'actions' first."
            hint = f"That one is built in: write '- {name}: ...'." if name in signatures() else hint
            source.report("unknown-name", path, f"no named action is '{name}'", hint)
        elif name in within:
            circle = " does ".join([*within[within.index(name) :], name])
            message = f"a named action cannot do itself: {circle}"
            source.report("cycle", path, message, "Remove one 'do' to break the cycle.")
        elif len(within) >= limits.YAML_DEPTH:
            message = f"named actions may nest at most {limits.YAML_DEPTH} levels deep"
            source.report("too-deep", path, message)
        else:
            self._used.add(name)
            return name
        return ""

    def _compile_item(self, path: Path, item: object, event: str, index: int) -> list[Rule]:
        members: list[tuple[Path, object]] = [(path, item)]
        group = None
        if isinstance(item, dict) and "first" in item:
            first = validation.check_part(self.source, path, item, "group").get("first", ())
            members, group = [((*path, "first", i), rule) for i, rule in enumerate(first)], index
        return [
            self._rule(at, validation.check_part(self.source, at, one, "rule"), [event], [], group)
            for at, one in members
        ]

    def _rule(
        self, path: Path, data: Checked, events: list[str], guard: Parts, group: int | None
    ) -> Rule:
        scope, name = self.scope, data.get("id", "")
        node = scope.source.node(path)
        if name and name in self.firsts:
            hint = f"The first is {self.firsts[name]}. Give each an id of its own."
            scope.source.report("bad-name", (*path, "id"), f"the id '{name}' is used twice", hint)
        self.firsts.setdefault(name, f"at {node.where}" if node.where else f"on line {node.line}")
        when = scope.parse((*path, "when"), data["when"], "bool").parts if "when" in data else []
        parts = self.enabled + guard + when
        try:
            rows = conditions.rows(("and", *(tree for _, tree in parts)), scope.constants)
        except ExpressionFault as fault:
            scope.report((*path, "when"), [fault])
            rows = []
        actions = self._compile_list((*path, "then"), data.get("then", []), events)
        return {
            "id": scope.key(name),
            "pack": scope.pack,
            "file": scope.source.file,
            "line": node.line,
            "doc": data.get("doc", ""),
            "parts": parts,
            "rows": rows,
            "actions": actions,
            "group": group,
            "move": None,
        }

    def _check_event(self, path: Path, event: str) -> None:
        if event in self.events:
            return
        if near := nearest(event, self.events, 0.65):
            hint = f"Did you mean '{near}'? List an event of your own under 'events'."
            self.source.report("unknown-name", path, f"unknown event '{event}'", hint, key=True)
        else:
            message = f"'{event}' happens only if the host calls session.event(\"{event}\")"
            hint = f"If that is meant, add 'events: [{event}]'. "
            hint += "The usual ones are prompt and reply."
            self.source.report("own-event", path, message, hint, key=True, warning=True)
