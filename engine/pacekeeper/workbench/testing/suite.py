"""Reading a file of policy tests.

Every fault is found before any test runs. No test uses a writer, or the profile of whoever runs it.
"""

import os
from dataclasses import dataclass, field
from datetime import datetime

from pacekeeper import paths
from pacekeeper.errors import Diagnostic, PolicyError, suggest
from pacekeeper.evaluator import Evaluator
from pacekeeper.policy.layers import locate
from pacekeeper.policy.loader import compile_policy
from pacekeeper.policy.source import Path, Reader, Source
from pacekeeper.policy.validation import Checked
from pacekeeper.text.data import mapping
from pacekeeper.transcripts import load_layouts
from pacekeeper.transcripts.times import parse_time
from pacekeeper.workbench import files
from pacekeeper.workbench.testing.cases import START, Case, Sweep
from pacekeeper.workbench.testing.schema import check_part
from pacekeeper.workbench.testing.steps import StepReader

ENDINGS = (".test.yaml", ".test.yml")
_SETUP = ("profile", "policies", "params", "start")
_SWEEP = ("layout", "when", "expect")


@dataclass
class Suite:
    file: str
    cases: list[Case] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)


def read(file: str) -> Suite:
    """The tests of one file, or a PolicyError with every fault in it and in its policies."""
    reader = Reader()
    source = reader.open(file)
    cases = _SuiteReader(source).cases() if source else []
    diagnostics = files.in_order(reader.diagnostics)
    if any(diagnostic.severity == "error" for diagnostic in diagnostics):
        raise PolicyError(diagnostics)
    return Suite(file, cases, diagnostics)


class _SuiteReader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.evaluators: dict[str, Evaluator | None] = {}

    def cases(self) -> list[Case]:
        data = self.source.root.plain()
        if "pack" in data and "tests" not in data:
            message = "this is a pack, not a file of tests"
            hint = "Write tests in a file such as mine.test.yaml, with this one under 'policies'."
            self.source.report("wrong-file", ("pack",), message, hint, key=True)
            return []
        top = check_part(self.source, (), data, "file")
        found = (
            self.case(("tests", index), written, top)
            for index, written in enumerate(top.get("tests", ()))
        )
        return [case for case in found if case]

    def case(self, path: Path, written: object, top: Checked) -> Case | None:
        before = len(self.source.diagnostics)
        test = check_part(self.source, path, written, "test")
        setup = {key: value for key, value in (top | test).items() if key in _SETUP}
        places: dict[str, Path] = {key: (*path, key) if key in test else (key,) for key in setup}
        params = dict(top.get("params", {}))
        for pack, given in test.get("params", {}).items():
            params[pack] = params.get(pack, {}) | given
        sound = len(self.source.diagnostics) == before
        evaluator = self.evaluator(setup, places, params)
        start = self.start(setup["start"], places["start"]) if "start" in setup else START
        before = len(self.source.diagnostics)
        given_steps = test.get("steps", ())
        reader = StepReader(self.source, evaluator, "profile" in setup or "policies" in setup)
        steps = [
            reader.read((*path, "steps", index), step) for index, step in enumerate(given_steps)
        ]
        expects = any(mapping(step).get("expect") for step in given_steps)
        sweep = self.sweep(path, test, reader) if sound else None
        expects = bool(test.get("expect")) if sweep else expects
        if sound and len(self.source.diagnostics) == before and not expects:
            hint = "Add 'expect:' beside 'transcripts'." if sweep else "Add 'expect:' to a step."
            self.source.report("missing-key", path, "this test expects nothing", hint)
        if steps and (first := steps[0][0]).wait and first.minutes is None and first.repeat == 1:
            message = "this wait comes before the session starts, so it adds no minutes"
            hint = "For time spent at work, write 'minutes: 20'."
            self.source.report(
                "bad-value", (*path, "steps", 0, "wait"), message, hint, warning=True
            )
        if evaluator is None or not sound:
            return None
        return Case(test["name"], self.source, path, evaluator, start, steps, sweep)

    def sweep(self, path: Path, test: Checked, reader: StepReader) -> Sweep | None:
        if ("steps" in test) == ("transcripts" in test):
            message = "a test needs either 'steps' or 'transcripts'"
            self.source.report("missing-key", path, message)
        if "transcripts" not in test:
            for key in (key for key in _SWEEP if key in test):
                message = f"'{key}' here belongs with 'transcripts'"
                hint = "A step has an 'expect' of its own."
                self.source.report("unknown-key", (*path, key), message, hint, key=True)
            return None

        def locate_all(key: str) -> list[str]:
            names = [test[key]] if isinstance(test.get(key), str) else test.get(key, [])
            return [os.path.join(self.source.folder or ".", os.path.expanduser(n)) for n in names]

        try:
            layouts = load_layouts(locate_all("layout"))
        except PolicyError as error:
            self.source.diagnostics += error.diagnostics
            return None
        when, expected = (reader.expectation((*path, k), test.get(k, {})) for k in _SWEEP[1:])
        return Sweep(locate_all("transcripts"), layouts, when, expected)

    def start(self, written: str, path: Path) -> datetime:
        try:
            return parse_time(written) or START
        except ValueError as error:
            hint = "Write it as 2026-01-05T09:00:00Z."
            self.source.report("bad-value", path, f"'start' {error}", hint)
            return START

    def evaluator(
        self, setup: Checked, places: dict[str, Path], params: Checked
    ) -> Evaluator | None:
        profile, policies = "default", None
        if "profile" in setup:
            profile = self.find(setup["profile"], places["profile"], "profiles")
        if "policies" in setup:
            names, at = setup["policies"], places["policies"]
            policies = [self.find(name, (*at, i), "policies") for i, name in enumerate(names)]
        if not all([profile, *(policies or ())]):
            return None
        key = repr((profile, policies, params))
        if key not in self.evaluators:
            try:
                policy = compile_policy(profile, policies, params)
                evaluator = self.evaluators[key] = Evaluator(policy | {"writer": None})
                self.source.diagnostics += evaluator.warnings
            except PolicyError as error:
                self.evaluators[key] = None
                for fault in error.diagnostics:
                    self.pass_on(fault, places.get("params", ()))
        return self.evaluators[key]

    def find(self, reference: str, path: Path, kind: str) -> str:
        file = locate(reference, self.source.folder, kind)
        if os.path.isfile(file):
            return os.path.abspath(file)
        if file:
            message, hint = f"there is no file {file}", "A path starts from this file's folder."
        else:
            message = f"none of the shipped {kind} is '{reference}'"
            hint = suggest(reference, paths.shipped_files(kind))
        self.source.report("unknown-name", path, message, hint)
        return ""

    def pass_on(self, fault: Diagnostic, params: Path) -> None:
        """A fault in the params that we gave has no place of its own, so it gets one here."""
        if fault.file != "params":
            self.source.diagnostics.append(fault)
            return
        for above in (params, ("params",)):
            for pack, given in mapping(self.source.node(above).plain()).items():
                for name in mapping(given):
                    if f"{pack}.{name} " in fault.message or f"param '{name}'" in fault.message:
                        place = (*above, pack, name)
                        self.source.report(fault.code, place, fault.message, fault.hint, key=True)
                        return
        self.source.report(fault.code, params, fault.message, fault.hint, key=True)
