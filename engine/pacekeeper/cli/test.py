"""`pacekeeper test`: policy tests in YAML, with their coverage."""

import argparse
import os

from pacekeeper.cli import arguments, options
from pacekeeper.cli.terminal import Terminal, eprint
from pacekeeper.errors import InputError, PolicyError
from pacekeeper.text.cells import safe
from pacekeeper.workbench import files
from pacekeeper.workbench.testing import coverage, junit, runner, suite
from pacekeeper.workbench.wording import count


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    told = "a test file, or a folder to search for *.test.yaml (default: this folder)"
    add("paths", nargs="*", metavar="PATH", help=told)
    told = "fail unless a test expects each rule and transition of this pack to fire"
    add("--cover", action="append", default=[], metavar="PACK", help=f"{told}; repeat, or say all")
    add("--junit", metavar="FILE", help="also write the results as JUnit XML")
    add("--strict", action="store_true", help="exit with 1 on a warning")


def run(args: argparse.Namespace) -> int:
    if args.junit:
        arguments.check_output("--junit", args.junit, (".xml",), b"<?xml")
    suites, broken = [], {}
    for file in _find(args.paths or ["."]):
        try:
            suites.append(suite.read(file))
        except PolicyError as error:
            broken[file] = error
    faults = [fault for error in broken.values() for fault in error.diagnostics]
    warnings = [warning for one in suites for warning in one.warnings]
    eprint(*files.in_order(faults + warnings))

    out, results = Terminal(), []
    for case in (case for one in suites for case in one.cases):
        results.append(runner.run(case))
        eprint(*(new := [one for one in results[-1].warnings if one not in warnings]))
        warnings += new
        _print_failures(results[-1], out)
    # A file that did not load may be the one that covers a pack.
    measured = [] if broken else coverage.measure(results, args.cover)
    _print_coverage(measured, out)
    failed = sum(bool(result.failures) for result in results)
    missed = sum(len(pack.missed) for pack in measured if pack.required)
    counts = [(failed, "test", "failed"), (missed, "rule", "not covered")]
    counts.append((len(broken), "file", "could not be read"))
    bad = [f"{count(number, noun)} {what}" for number, noun, what in counts if number]
    totals = ", ".join([f"{count(len(results) - failed, 'test')} passed", *bad])
    out.line(out.paint(f"{totals}.", "bold", "red" if bad else "green"))
    if args.junit:
        os.makedirs(os.path.dirname(args.junit) or ".", exist_ok=True)
        with open(args.junit, "w", encoding="utf-8") as stream:
            stream.write(junit.render(results, broken, measured))
    return 2 if broken else 1 if failed or missed else options.status(args, warnings)


def _find(paths: list[str]) -> list[str]:
    found: dict[str, str] = {}
    for path in paths:
        listed = list(files.walk(path, suite.ENDINGS)) if os.path.isdir(path) else [path]
        if not listed:
            raise InputError(f"{path}: holds no tests. Their files' names end in .test.yaml")
        found |= {os.path.realpath(file): file for file in listed}
    return list(found.values())


def _print_failures(result: runner.Result, out: Terminal) -> None:
    shown, paint = set[str](), out.paint
    for line, expected, got in result.failures:
        told = "the same lines as above" if got in shown and "\n" in got else got
        shown.add(got)
        place = f"{result.case.source.file}:{line}: "
        out.line(paint(place), paint("failed: ", "red"), paint(result.case.name, "bold"))
        for label, text in (("expected", expected), ("got", told)):
            out.line(f"    {label:<9} ", safe(text).replace("\n", "\n" + " " * 14))
        out.line()


def _print_coverage(measured: list[coverage.Coverage], out: Terminal) -> None:
    if not measured:
        return
    out.line(out.paint("Coverage", "bold"))
    width = max(len(pack.pack) for pack in measured)
    for pack in measured:
        shares = []
        for noun, moves in (("rule", False), ("transition", True)):
            covered = [
                rule not in pack.missed for rule in pack.rules if bool(rule["move"]) == moves
            ]
            if covered or not moves:
                shares.append(f"{sum(covered)} of {count(len(covered), noun)}")
        out.line(f"  {pack.pack:<{width}}  {', '.join(shares)}")
        for rule in pack.missed if pack.listed else ():
            place = files.place(rule)
            out.line(out.paint(f"    {place}: no passing test expects {rule['id']}", "yellow"))
    out.line()
