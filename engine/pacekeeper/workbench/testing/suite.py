"""Reading a file of policy tests.

Every fault is found before any test runs. No test uses a writer, or the profile of whoever runs it.
"""

import glob
import os
from datetime import datetime
from typing import NamedTuple

from pacekeeper.errors import Diagnostic, PolicyError
from pacekeeper.evaluator import Evaluator
from pacekeeper.policy.layers import find
from pacekeeper.policy.loader import compile_policy
from pacekeeper.policy.source import Path, Reader, Source
from pacekeeper.policy.validation import Checked
from pacekeeper.text.data import mapping
from pacekeeper.transcripts import load_layouts
from pacekeeper.transcripts.times import parse_time
from pacekeeper.workbench import files
from pacekeeper.workbench.archive import Archive
from pacekeeper.workbench.script import Step
from pacekeeper.workbench.testing.schema import check_part
from pacekeeper.workbench.testing.steps import START, StepReader

ENDINGS = (".test.yaml", ".test.yml")


class Sweep(NamedTuple):
    """What must come of each recorded turn that meets `when`."""

    archive: Archive
    when: Checked
    expected: Checked


class Case(NamedTuple):
    name: str
    source: Source
    path: Path
    evaluator: Evaluator
    start: datetime
    steps: list[tuple[Step, Checked]]  # Each with what it expects.
    sweep: Sweep | None

    @property
    def expected_to_fire(self) -> set[str]:
        met = [self.sweep.when, self.sweep.expected] if self.sweep else [e for _, e in self.steps]
        return {rule for expected in met for rule in expected.get("fired", ())}


class Suite(NamedTuple):
    cases: list[Case]
    warnings: list[Diagnostic]


def read(file: str) -> Suite:
    """Give the tests of one file, or raise a PolicyError with each fault in it or its policies."""
    reader = Reader()
    source = reader.open(file)
    cases = _SuiteReader(source).read_cases() if source else []
    diagnostics = files.in_order(reader.diagnostics)
    if any(diagnostic.severity == "error" for diagnostic in diagnostics):
        raise PolicyError(diagnostics)
    return Suite(cases, diagnostics)


class _SuiteReader:
    def __init__(self, source: Source) -> None:
        self.source, self.report = source, source.report
        self.evaluators: dict[str, Evaluator | None] = {}

    def read_cases(self) -> list[Case]:
        data = self.source.root.plain()
        if "pack" in data and "tests" not in data:
            hint = "Write tests in a file such as mine.test.yaml, with this one under 'policies'."
            self.report(
                "wrong-file", ("pack",), "this is a pack, not a file of tests", hint, key=True
            )
            return []
        self.source.check_texts((), slots=False)
        top = check_part(self.source, (), data, "file")
        tests = enumerate(top.get("tests", ()))
        return [case for i, test in tests if (case := self.read_case(("tests", i), test, top))]

    def read_case(self, path: Path, written: object, top: Checked) -> Case | None:
        before = self.source.count_errors()
        test = check_part(self.source, path, written, "test")
        is_sound, setup = self.source.count_errors() == before, top | test
        places: dict[str, Path] = {key: (*path, key) if key in test else (key,) for key in setup}
        params = dict(top.get("params", {}))
        for pack, given in test.get("params", {}).items():
            params[pack] = params.get(pack, {}) | given
        evaluator, start = self.load(setup, places, params), START
        try:
            start = parse_time(setup.get("start", "")) or START
        except ValueError as error:
            hint = "Write it as 2026-01-05T09:00:00Z."
            self.report("bad-value", places["start"], f"'start' {error}", hint)

        before = self.source.count_errors()
        reader = StepReader(self.source, evaluator, "profile" in setup or "policies" in setup)
        steps = [reader.read((*path, "steps", i), s) for i, s in enumerate(test.get("steps", ()))]
        sweep = self.read_sweep(path, test, reader) if is_sound else None
        expects = sweep.expected if sweep else any(expected for _, expected in steps)
        if is_sound and self.source.count_errors() == before and not expects:
            hint = "Add 'expect:' beside 'transcripts'." if sweep else "Add 'expect:' to a step."
            self.report("missing-key", path, "this test expects nothing", hint)
        if steps and (first := steps[0][0]).wait and first.minutes is None and first.repeat == 1:
            message = "this wait comes before the session starts, so it adds no minutes"
            hint = "For time spent at work, write 'minutes: 20'."
            self.report("bad-value", (*path, "steps", 0, "wait"), message, hint, warning=True)
        if evaluator is None or not is_sound:
            return None
        return Case(test["name"], self.source, path, evaluator, start, steps, sweep)

    def read_sweep(self, path: Path, test: Checked, reader: StepReader) -> Sweep | None:
        if ("steps" in test) == ("transcripts" in test):
            self.report("missing-key", path, "a test needs either 'steps' or 'transcripts'")
        if "transcripts" not in test:
            for key in test.keys() & {"layout", "when", "expect"}:
                message = f"'{key}' here belongs with 'transcripts'"
                hint = "A step has an 'expect' of its own."
                self.report("unknown-key", (*path, key), message, hint, key=True)
            return None

        def locate(name: str) -> str:
            folder, name = self.source.folder or ".", os.path.expanduser(name)
            plain = os.path.join(folder, name)
            return plain if os.path.exists(plain) else os.path.join(glob.escape(folder), name)

        try:
            layouts = load_layouts([locate(test["layout"])] if "layout" in test else ())
        except PolicyError as error:
            self.source.diagnostics += error.diagnostics
            return None
        when = reader.read_expectation((*path, "when"), test.get("when", {}))
        expected = reader.read_expectation((*path, "expect"), test.get("expect", {}))
        return Sweep(Archive([*map(locate, test["transcripts"])], layouts), when, expected)

    def load(self, setup: Checked, places: dict[str, Path], params: Checked) -> Evaluator | None:
        profile, policies = "default", None
        if "profile" in setup:
            profile = _find(self.source.part(places["profile"]), "profiles")
        if "policies" in setup:
            policies = [_find(item, "policies") for item in self.source.items(places["policies"])]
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

    def pass_on(self, fault: Diagnostic, params: Path) -> None:
        """Report a policy's fault. One in the params that we gave gets its place here."""
        if fault.file != "params":
            self.source.diagnostics.append(fault)
            return
        for above in (params, ("params",)):
            for pack, given in mapping(self.source.node(above).plain()).items():
                for name in mapping(given):
                    if f"{pack}.{name} " in fault.message or f"param '{name}'" in fault.message:
                        place = (*above, pack, name)
                        self.report(fault.code, place, fault.message, fault.hint, key=True)
                        return
        self.report(fault.code, params, fault.message, fault.hint, key=True)


def _find(named: Source, kind: str) -> str:
    file = find(named, kind)
    return file and os.path.abspath(file)
