"""Reading the steps of a policy test, and what each expects.

A rule, fact, event or input that the test's policy does not have is a fault, so a misspelt name
cannot make a test pass.
"""

from dataclasses import dataclass
from datetime import UTC, datetime

from pacekeeper.errors import InputError
from pacekeeper.evaluator import Evaluator
from pacekeeper.policy.source import Path, Source
from pacekeeper.policy.validation import Checked
from pacekeeper.workbench import packs
from pacekeeper.workbench.script import Step, read_seconds
from pacekeeper.workbench.testing.schema import check_part

START = datetime(2026, 1, 5, 9, tzinfo=UTC)  # Of a test that gives no `start`.
_PARTIAL = ("fired", "not_fired", "facts")  # Others may be so too, so an empty one tests nothing.
_NEEDS_A_REPLY = ("unchanged", "flagged", "revision", "revised")


@dataclass(frozen=True)
class StepReader:
    source: Source
    evaluator: Evaluator | None  # None if the test's policy does not load.
    chose_policy: bool  # Whether the test names a profile or packs.

    def read(self, path: Path, written: object) -> tuple[Step, Checked]:
        before = self.source.count_errors()
        data = check_part(self.source, path, written, "step")
        expected = self.read_expectation((*path, "expect"), data.pop("expect", {}))
        try:
            data["wait"] = read_seconds(data["wait"]) if "wait" in data else 0
        except ValueError as error:
            self.source.report("bad-value", (*path, "wait"), f"'wait' {error}")
        if self.source.count_errors() > before:
            return Step(), expected
        if "tool" in data and data.get("event", "tool") == "tool":
            data = {"tool_input": {}} | data | {"event": "tool", "text": data["tool"]}
        step = Step(**{key: value for key, value in data.items() if key != "tool"})
        if problem := _find_incoherence(data, expected):
            self.source.report("bad-value", path, *problem)
        elif evaluator := self.evaluator:
            self._try_out(path, step, evaluator)
            self._check_rules(path, step, expected, evaluator)
        return step, expected

    def read_expectation(self, path: Path, written: object) -> Checked:
        """Give its keys, with each rule as its id, and each fact as its key and the value."""
        data = check_part(self.source, path, written, "expectation")
        for key, given in data.items():
            at = (*path, key)
            if key != "facts" and isinstance(given, dict):
                data[key] = check_part(self.source, at, given, "match")
                if not given:
                    self.source.report("empty", at, f"'{key}' tests nothing")
            elif key == "facts":
                data[key] = {n: (self._resolve((*at, n), n, "fact"), given[n]) for n in given}
            elif key == "fired" and not given:
                hint = "Other rules may always fire. Name those that must not under 'not_fired'."
                self.source.report("empty", at, "'fired' tests nothing", hint, warning=True)
            elif key in ("fired", "not_fired"):
                data[key] = [self._resolve((*at, i), name, "rule") for i, name in enumerate(given)]
        return {key: given for key, given in data.items() if given or key not in _PARTIAL}

    def _resolve(self, path: Path, name: str, kind: str) -> str:
        if not self.evaluator:
            return name
        list_known = packs.rule_ids if kind == "rule" else packs.fact_keys
        try:
            return packs.resolve(name, list_known(self.evaluator.policy), kind)
        except InputError as error:
            message, _, hint = str(error).partition(". ")
            if not self.chose_policy and not hint.startswith(("Did you mean", "Write")):
                hint = "If it is your own, name its pack under 'policies', or a 'profile'."
            self.source.report("unknown-name", path, message, hint, key=kind == "fact", near=name)
            return name

    def _try_out(self, path: Path, step: Step, evaluator: Evaluator) -> None:
        """Report an event or an input that the engine would refuse."""
        tries: dict[Path, tuple[str, Checked]] = (
            {("event",): (step.event, {})} if step.event else {}
        )
        tries |= {("inputs", name): ("status", {name: step.inputs[name]}) for name in step.inputs}
        for place, (event, inputs) in tries.items():
            try:
                evaluator.inputs.accept(inputs)
                evaluator.session().event(event, step.text, at=START)
            except InputError as error:
                message, _, hint = str(error).partition(". ")
                self.source.report("bad-value", (*path, *place), message, hint, key=bool(inputs))

    def _check_rules(self, path: Path, step: Step, expected: Checked, evaluator: Evaluator) -> None:
        """Suit the step's host to the rules that must fire, and warn of one that never could."""
        halves = (("prompt", step.prompt), ("reply", step.reply))
        sent = {step.event, *(name for name, text in halves if text is not None)}
        fired, silent = expected.get("fired", []), expected.get("not_fired", [])
        listed = (listed for pack in evaluator.policy["packs"] for listed in pack["rules"].items())
        for event, rule in ((event, rule) for event, rules in listed for rule in rules):
            # A reply rule reveals what a prompt's rule has offered only in a host that cannot skip.
            if event == "reply" and rule["id"] in fired:
                step.can_skip &= all(action["name"] != "reveal" for action in rule["actions"])
            if event not in sent and rule["id"] in silent:
                message = f"{rule['id']} is a rule for '{event}', which this step does not have"
                place = (*path, "expect", "not_fired", silent.index(rule["id"]))
                hint = f"So it could not fire anyway. Give the step its {event}."
                self.source.report("bad-value", place, message, hint, warning=True)


def _find_incoherence(step: Checked, expected: Checked) -> tuple[str, str] | None:
    is_turn = "prompt" in step or "reply" in step
    if step.keys() & {"tool", "tool_input"} and (is_turn or step.get("event") != "tool"):
        return "a tool call is a step of its own", "Write it as {tool: Bash, tool_input: ls}."
    if is_turn == ("event" in step):
        return "a step needs a prompt, a reply or both, or else an event", "Give it one of those."
    if is_turn and "text" in step:
        return "'text' here belongs to an event", "To test what is shown, put it under 'expect'."
    if "reply" not in step and (keys := (expected | step).keys() & _NEEDS_A_REPLY):
        return f"this step has no reply for '{min(keys)}' to be about", "Add 'reply:'."
    return None
