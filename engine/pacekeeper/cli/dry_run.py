"""What `replay` and `diff` share: their options, and running a job over the transcripts named.

A bad file is reported and the rest go on, but the exit status is then 2.
"""

import argparse
import os
import sys
import time
from collections.abc import Callable, Iterator
from datetime import UTC, tzinfo
from functools import partial
from typing import TypeVar

from dateutil import tz

from pacekeeper import transcripts
from pacekeeper.cli import arguments, options
from pacekeeper.cli.terminal import Progress, Terminal, eprint
from pacekeeper.errors import Diagnostic, InputError
from pacekeeper.evaluator import Evaluator
from pacekeeper.transcripts.layouts import Layouts
from pacekeeper.transcripts.sources import find_mine
from pacekeeper.transcripts.times import parse_zone
from pacekeeper.workbench import batch
from pacekeeper.workbench.replay import Replayer, one_clock, replay_all
from pacekeeper.workbench.schedule import sorted_on_disk
from pacekeeper.workbench.settings import shareable
from pacekeeper.workbench.wording import count

T = TypeVar("T")

_MINE_DAYS = 30
_USUAL_IN_LOGS = (
    "no-turns",
    "no-replies",
    "half-written",
)  # Of a session closed early, or still open.


def add_options(parser: argparse.ArgumentParser, json_help: str) -> None:
    add = parser.add_argument
    add_source_options(parser)
    add("--intent", metavar="TEXT", help="what the user said the session is for")
    add("--pace", type=arguments.pace, metavar="5m", help="how long a turn takes, with no times")
    options.add_input_option(parser)
    add("--json", action="store_true", help=json_help)
    add("--summary", action="store_true", help="print only the totals; with --json, as one object")
    add("--html", metavar="FILE", help="write a page that shows each turn in full")
    many = parser.add_argument_group("large archives").add_mutually_exclusive_group()
    many.add_argument(
        "--jobs",
        type=_jobs,
        nargs="?",
        default=1,
        const="all",
        metavar="N|all",
        help="use this many processes, or all cores",
    )
    many.add_argument("--scheduler", metavar="ADDRESS", help="use the Dask cluster at this address")


def add_source_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    told = "a transcript, folder, zip or glob; - for stdin"
    # With nargs="*", argparse would refuse a path that follows an option.
    add("paths", nargs="+", default=[], metavar="PATH", help=told).required = False
    add("--mine", action="store_true", help="find the logs of your own agents")
    add("--days", type=int, metavar="N", help=f"how far back --mine looks (default: {_MINE_DAYS})")
    add_layout_option(parser)


def find_sources(args: argparse.Namespace, report: transcripts.Report) -> list[transcripts.Source]:
    if args.days is not None and (not args.mine or args.days < 1):
        raise InputError("--days goes with --mine, and is at least 1")
    days = min(args.days or _MINE_DAYS, 100_000)
    mine = find_mine(time.time() - days * 86_400) if args.mine else []
    found = mine + transcripts.find(args.paths, report)
    return list({os.path.realpath(source.path): source for source in found}.values())


def read_turns(
    args: argparse.Namespace,
    source: transcripts.Source,
    report: transcripts.Report,
    layouts: Layouts,
) -> Iterator[transcripts.Turn]:
    """Read in the zone of `--input timezone`, or else the log's, or under `--mine` this one's."""

    def report_unusual(fault: Diagnostic) -> None:
        if source.named or fault.code not in _USUAL_IN_LOGS:
            report(fault)

    mine, named = getattr(args, "mine", False), _read_zone(getattr(args, "input", None) or [])
    for turn in transcripts.read(source, report_unusual if mine else report, layouts):
        if named:
            turn.move_to(named)
        elif mine and turn.at and turn.at.tzinfo == UTC:
            turn.move_to(tz.tzlocal())
        yield turn


def _read_zone(assignments: list[str]) -> tzinfo | None:
    name = dict(one.partition("=")[::2] for one in assignments).get("timezone")
    try:
        return parse_zone(name) if name else None
    except ValueError as error:
        raise InputError(f"the input 'timezone' {error}") from None


def add_layout_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--layout",
        action="append",
        metavar="FILE",
        help="a YAML file that describes your own transcripts",
    )


def _jobs(written: str) -> int:
    if written in ("all", "auto", "0"):
        affinity = getattr(os, "sched_getaffinity", None)
        return len(affinity(0)) if affinity else os.cpu_count() or 1
    if not written.isdecimal() or not 0 < int(written) <= 1024:
        raise argparse.ArgumentTypeError(f"{written!r} is not a number of processes or 'all'")
    return int(written)


def replayers(args: argparse.Namespace, *evaluators: Evaluator) -> list[Replayer]:
    """One for each policy. An input that only some of them declare is kept from the others."""
    found = []
    for evaluator in evaluators:
        inputs = {
            name: value
            for name, value in arguments.inputs(args.input or (), evaluator).items()
            if evaluator.inputs.has(name) or not any(e.inputs.has(name) for e in evaluators)
        }
        if getattr(args, "mine", False) and evaluator.inputs.has("channel"):
            inputs.setdefault("channel", "terminal")  # As an agent's hook says.
        found.append(Replayer(evaluator, args.intent, args.pace, inputs))
    return found


def options_used(args: argparse.Namespace) -> list[str]:
    """The options that bear on the results, as a page that may be shared can show them."""
    used = [f"--policy {os.path.basename(pack)}" for pack in args.policy or ()]
    used += assignments("--set", args.set) + assignments("--input", args.input or [])
    used += [f"--intent {shareable(args.intent)}"] if args.intent else []
    return used + ([f"--pace {args.pace / 60:g}m"] if args.pace else [])


def assignments(option: str, given: list[str]) -> list[str]:
    pairs = (assignment.partition("=") for assignment in given)
    return [f"{option} {key}=" + shareable(value).strip('"') for key, _, value in pairs]


class DryRun:
    """One pass over the transcripts. It prints their faults and its progress on standard error."""

    def __init__(self, args: argparse.Namespace) -> None:
        self._args = args
        self._progress = Progress()
        self._on_screen = Terminal().live
        self.faults: list[Diagnostic] = []
        self.failed = False
        self._done, self._place = 0, ""
        self._layouts = transcripts.load_layouts(args.layout or ())
        if not (args.paths or args.mine):
            raise InputError("name a transcript, or add --mine for the logs of your own agents")
        self._sources = find_sources(args, self.report)
        if args.html:
            _check_page_path(args.html)

    def report(self, fault: Diagnostic) -> None:
        self._progress.clear()
        sys.stdout.flush()
        eprint(fault)
        self.failed |= fault.severity == "error"
        self.faults.append(fault)

    def results(
        self, replayers: list[Replayer], tell: Callable[..., T], *, printed: bool
    ) -> Iterator[T]:
        """`tell` of each turn's replays, in the order of the files.

        Progress gets out of the way of results that are `printed`.
        """
        job = partial(replay_all, replayers, tell)
        if one_clock(replayers):  # Each event builds on the last, so there is nothing to share out.
            return sorted_on_disk(self._counted(job(self._turns(), self.report), printed=False))
        spread = self._args.scheduler or self._args.jobs > 1
        results = self._spread(job) if spread else job(self._turns(), self.report)
        return (result for _, result in self._counted(results, printed=printed))

    def _counted(self, results: Iterator[T], *, printed: bool) -> Iterator[T]:
        try:
            for result in results:
                self._done += 1
                if printed and self._on_screen:
                    self._progress.clear()
                else:
                    self._show_progress()
                yield result
        finally:
            self._progress.clear()

    def _show_progress(self) -> None:
        self._progress.update(f"{count(self._done, 'turn')} done, {self._place}")

    def _spread(self, job: batch.Job[T]) -> Iterator[T]:
        address = self._args.scheduler
        with batch.cluster(address) if address else batch.processes(self._args.jobs) as workers:
            yield from batch.spread(job, self._turns(), self.report, workers)

    def _turns(self) -> Iterator[transcripts.Turn]:
        total, any_untimed = 0, False
        for number, source in enumerate(self._sources, 1):
            self._place = (
                f"file {number:,} of {len(self._sources):,}: {os.path.basename(source.name)}"
            )
            self._show_progress()
            for turn in read_turns(self._args, source, self.report, self._layouts):
                total += 1
                any_untimed |= turn.number == 1 and not turn.at
                yield turn
        if self._args.pace and total and not any_untimed:
            message = "--pace is not used, since these transcripts have times of their own"
            self.report(Diagnostic("pace-unused", message, "pacekeeper", severity="warning"))
        only_skipped = {fault.code for fault in self.faults} == {"not-a-transcript"}
        if only_skipped and not total and not self.failed:
            self.report(Diagnostic("not-found", "no transcript among these files", "pacekeeper"))


def _check_page_path(path: str) -> None:
    arguments.check_output("--html", path, (".html", ".htm"), b"<!doctype html")
    if not os.path.isdir(folder := os.path.dirname(path) or "."):
        raise InputError(f"--html cannot write {path}: there is no folder {folder}")
