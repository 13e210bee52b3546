"""A turn's reasons and a policy's params, as a terminal shows them."""

import os

from pacekeeper.cli.terminal import Terminal
from pacekeeper.decide.facts import Facts
from pacekeeper.model.policy import Change, Declared, Pack, Policy, Rule
from pacekeeper.model.trace import ActionStep
from pacekeeper.outcome import Outcome
from pacekeeper.policy import tool_rules
from pacekeeper.policy.rules import ORIGINS, SWITCH
from pacekeeper.policy.signatures import signatures
from pacekeeper.policy.trees import names_in, trees_in
from pacekeeper.text.cells import cells, clip, wrap
from pacekeeper.workbench import files, packs, reasons
from pacekeeper.workbench.reasons import Reason
from pacekeeper.workbench.settings import Settings
from pacekeeper.workbench.wording import tell_edits

_MARKS = {True: ("✓", "green"), False: ("·", "dim")}
_LEGEND = "✓ fired, · did not, with its line. For one in full, add --rule NAME."
_SEEKING_PHASES = ("withhold", "scrub")  # Their actions record an edit for all that they find.
_RULES_ON_A_SCREEN = 24
_WIDEST_ID = 18
_WIDEST_VALUE = 24


class Explanation:
    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.out = Terminal()

    def show_heading(self, place: str, first: Outcome) -> None:
        facts = first.decision.facts
        title = f"{place}, at {facts['session.minutes']} min"
        title += "" if facts["session.clock_verified"] else " (estimated)"
        text = facts[tool_rules.INPUT if facts["event"] == "tool" else "text"]
        said = clip(text, max(10, self.out.width - cells(title) - 4))
        self.out.line(self.out.paint(title, "bold"), f": “{said}”" if said else "")

    def show_turn(self, outcomes: list[Outcome]) -> None:
        found = reasons.list_reasons(*outcomes)
        width = min(_WIDEST_ID, max((len(packs.own_id(r.rule)) for r in found), default=0))
        for pack in self.policy["packs"]:
            own = [reason for reason in found if reason.rule["pack"] == pack["name"]]
            if not own:
                continue
            self._show_pack(pack)
            if all(reason.fails_at(SWITCH) for reason in own):
                self._hang("  ", f"Switched off: {own[0].tell()}", "dim")
            elif len(found) > _RULES_ON_A_SCREEN and _is_idle(pack, own):
                self._hang("  ", f"None fired: {_name_rules(own)}", "dim")
            else:
                self._show_machine([reason for reason in own if reason.rule["move"]], width)
                self._show_rows([reason for reason in own if not reason.rule["move"]], width)
        first = outcomes[0]
        if first.decision.event.name == "prompt" and first.prompt != first.decision.event.text:
            self._hang("", f"The model gets this prompt: {first.prompt}")
        self._hang("", _LEGEND, "dim")

    def show_rule(self, outcomes: list[Outcome], rule_id: str) -> None:
        reason = reasons.find_reason(outcomes, rule_id)
        if not reason:
            self._hang("", f"{rule_id}: {reasons.tell_rule(outcomes, rule_id)}")
            return
        rule, paint = reason.rule, self.out.paint
        verdict = "fired" if reason.fired else "did not fire"
        self.out.line(
            paint(f"{rule_id} {verdict} on the {reason.outcome.decision.event.name}", "bold")
        )
        self.out.line(paint(files.place(rule), "dim"))
        if rule["doc"]:
            self._hang("", rule["doc"])
        self._show_changes(self._find_changes(rule))
        is_disabled = bool(packs.disabled_at(rule))
        if reason.lost_to or is_disabled or not reason.tests:
            self._hang("  ", reason.tell())
        shown: set[str] = set()
        for test in () if is_disabled else reason.tests:
            mark, colour = ("✓", "green") if test.holds else ("✗", "red")
            self._hang(f"  {mark} ", test.text, colour)
            self._show_values(names_in(test.tree), reason.facts, rule["pack"], shown, 6)
        for outcome in outcomes:
            for step in (step for step in outcome.steps if step["rule"] == rule_id):
                own = (action for action in rule["actions"] if action["name"] == step["action"])
                named = ", ".join(dict.fromkeys(filter(None, (a.get("named") for a in own))))
                for deed in _tell_deeds(step, outcome):
                    self._hang("  then ", deed + f" (by {named})" * bool(named))

    def show_params(self) -> None:
        paint = self.out.paint
        for pack in (pack for pack in self.policy["packs"] if pack["params"] or pack["changes"]):
            self._show_pack(pack)
            values = {name: packs.spelt(param["value"]) for name, param in pack["params"].items()}
            width = max(map(len, values), default=0)
            room = min(_WIDEST_VALUE, max(map(cells, values.values()), default=0))
            for name, param in pack["params"].items():
                value = values[name] + " " * (room - cells(values[name]))
                origin = _tell_origin(param)
                style = "dim" if origin.startswith("default") else "cyan"
                self.out.line(paint(f"  {name:<{width}}  {value}  "), paint(origin, style))

    def _show_pack(self, pack: Pack) -> None:
        paint = self.out.paint
        self.out.line(paint(pack["name"], "bold"), "  ", paint(files.short(pack["file"]), "dim"))
        self._show_changes(pack["changes"])

    def _show_changes(self, changes: list[Change]) -> None:
        for change in changes:
            part = ".".join(filter(None, (change["section"], change["name"], change["key"])))
            self._hang("  ", f"{part}: {change['how']} at {files.place(change)}", "cyan")

    def _find_changes(self, rule: Rule) -> list[Change]:
        """Find the profile's changes to a rule, and to all that it reads."""
        pack = packs.named(self.policy, rule["pack"])
        keys = Settings(self.policy).reach(trees_in(rule))

        def bears(change: Change) -> bool:
            key = f"{pack['name']}.{change['name']}"
            if change["section"] == "rules":
                return key == rule["id"] and change["how"] != "disabled"
            key += ":message" * (change["section"] == "messages")
            return change["section"] == "enabled" or key in keys

        return list(filter(bears, pack["changes"]))

    def _show_machine(self, found: list[Reason], width: int) -> None:
        """Show each transition once. Those that leave from another state share a line."""
        best: dict[str, Reason] = {}
        for reason in sorted(found, key=lambda reason: not reason.fired):
            best.setdefault(reason.id, reason)
        ordered = sorted(best.values(), key=lambda reason: reason.rule["line"])
        elsewhere = [reason for reason in ordered if reason.fails_at(ORIGINS)]
        self._show_rows([reason for reason in ordered if reason not in elsewhere], width)
        if elsewhere:
            label = "" if len(elsewhere) < len(ordered) else "state"
            self._hang(
                f"  {label:<7} · ", f"{_name_rules(elsewhere)}: {elsewhere[0].tell()}", "dim"
            )

    def _show_rows(self, found: list[Reason], width: int) -> None:
        last, shown = "", set[str]()
        for reason in found:
            rule, (mark, style) = reason.rule, _MARKS[reason.fired]
            section = "state" if rule["move"] else reason.outcome.decision.event.name
            mishaps = (_tell_mishap(s) for s in reason.outcome.steps if s["rule"] == reason.id)
            text = "; ".join([reason.tell(shown), *dict.fromkeys(filter(None, mishaps))])
            start = f"  {section if section != last else '':<7} {mark} {rule['line']:>3} "
            self._hang(f"{start}{packs.own_id(rule):<{width}}  ", text, style)
            last = section

    def _show_values(
        self, keys: list[str], facts: Facts, own: str, shown: set[str], indent: int
    ) -> None:
        """Show each value that a test reads, once, with the values behind each fact under it."""
        pack = packs.named(self.policy, own)
        for key in keys:
            value, name = packs.value_of(facts, key), packs.own_name(key, own)
            if key in shown or isinstance(value, dict):
                continue
            shown.add(key)
            text = f"{name} = {packs.spelt(value, most=60)}"
            if fact := pack["facts"].get(name):
                changes = {c["name"]: c for c in pack["changes"] if c["section"] == "facts"}
                place = files.place(changes[name]) if name in changes else f"line {fact['line']}"
                text += f"  ({place}: {' '.join(fact['text'].split())})"
            elif param := pack["params"].get(name):
                text += f"  ({_tell_origin(param)})"
            self._hang(" " * indent, text)
            if fact:
                self._show_values(names_in(fact["tree"]), facts, own, shown, indent + 2)

    def _hang(self, start: str, text: str, *styles: str) -> None:
        """Print `text` wrapped, with further lines under the first."""
        if self.out.width - len(start) < 24:  # Too narrow for columns.
            self.out.line(self.out.paint(start.rstrip(), *styles))
            start = " " * 12
        for line in wrap(text, self.out.width - len(start)):
            self.out.line(self.out.paint(start + line, *styles))
            start = " " * len(start)


def _name_rules(found: list[Reason]) -> str:
    return ", ".join(packs.own_id(reason.rule) for reason in found)


def _tell_origin(param: Declared) -> str:
    if param["origin"].startswith("default"):
        return f"default, line {param['line']}"
    return param["origin"].replace("set by the caller", "--set").replace(os.getcwd() + os.sep, "")


def _is_idle(pack: Pack, found: list[Reason]) -> bool:
    """Say whether a line will do. An author's own work and a machine show in full."""
    as_shipped = packs.is_shipped(pack) and not pack["changes"]
    return as_shipped and not pack["machine"] and not any(reason.fired for reason in found)


def _tell_deeds(step: ActionStep, outcome: Outcome) -> list[str]:
    """Say what one action did. A rule can fire and find nothing to do."""
    if mishap := _tell_mishap(step):
        return [mishap]
    action = step["action"]
    own = (e for e in outcome.edits if (e["rule"], e["action"]) == (step["rule"], action))
    told = [f"{action}: {line}" for line in tell_edits(own)]
    if step.get("revision") == "asked":
        return [*told, f"{action}: asks the model for a revision"]
    seeks = action != "revise" and signatures()[action]["phase"] in _SEEKING_PHASES
    return told or [f"{action}: found nothing to change" if seeks else action]


def _tell_mishap(step: ActionStep) -> str:
    if "lost_to" in step:
        return f"{step['action']} lost to {step['lost_to']}"
    return f"{step['action']} waits for a later reply" if step.get("waits") else ""
