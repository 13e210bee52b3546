"""What `replay` and `diff` share: their options, and running a job over the transcripts named.

A bad file is reported and the rest go on, but the exit status is then 2.
"""

import argparse
import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from pacekeeper.cli import arguments
from pacekeeper.cli.terminal import Progress, Terminal, eprint
from pacekeeper.errors import Diagnostic, InputError
from pacekeeper.evaluator import Evaluator
from pacekeeper.transcripts import Turn
from pacekeeper.workbench import batch
from pacekeeper.workbench.archive import MINE_DAYS, Archive
from pacekeeper.workbench.replay import Replayer, replay_all
from pacekeeper.workbench.report.pages import Page
from pacekeeper.workbench.schedule import sort_on_disk
from pacekeeper.workbench.settings import shareable
from pacekeeper.workbench.wording import count

T = TypeVar("T")


def add_options(parser: argparse.ArgumentParser, json_help: str) -> None:
    add = parser.add_argument
    told = "a transcript, folder, zip or glob; - for stdin"
    # With nargs="*", argparse would refuse a path that follows an option.
    add("paths", nargs="+", default=[], metavar="PATH", help=told).required = False
    add("--mine", action="store_true", help="find the logs of your own agents")
    add("--days", type=int, metavar="N", help=f"how far back --mine looks (default: {MINE_DAYS})")
    arguments.add_shared(add, "--layout", "--intent", "--pace", "--input")
    add("--json", action="store_true", help=json_help)
    add("--summary", action="store_true", help="print only the totals; with --json, as one object")
    add("--html", metavar="FILE", help="write a page that shows each turn in full")
    add = parser.add_argument_group("large archives").add_mutually_exclusive_group().add_argument
    told = "use this many processes, or all cores"
    add("--jobs", type=_read_jobs, nargs="?", default=1, const="all", metavar="N|all", help=told)
    add("--scheduler", metavar="ADDRESS", help="use the Dask cluster at this address")


def _read_jobs(written: str) -> int:
    if written in ("all", "auto", "0"):
        affinity = getattr(os, "sched_getaffinity", None)
        return len(affinity(0)) if affinity else os.cpu_count() or 1
    if not written.isdecimal() or not 0 < int(written) <= 1024:
        raise argparse.ArgumentTypeError(f"{written!r} is not a number of processes or 'all'")
    return int(written)


def choose_archive(args: argparse.Namespace) -> Archive:
    if not (args.paths or args.mine):
        raise InputError("name a transcript, or add --mine for the logs of your own agents")
    if args.days is not None and (not args.mine or args.days < 1):
        raise InputError("--days goes with --mine, and is at least 1")
    days = min(args.days or MINE_DAYS, 100_000) if args.mine else 0
    return arguments.open_archive(args, args.paths, days)


def tell_policy(name: str, evaluator: Evaluator) -> str:
    """Name it and the packs that were chosen, without the one that is always loaded."""
    return f"{os.path.basename(name)} ({', '.join(list(evaluator.params)[1:]) or 'none'})"


def tell_options(args: argparse.Namespace) -> list[str]:
    """Give the options that bear on the results, as a page that may be shared can show them."""
    used = [f"--policy {os.path.basename(pack)}" for pack in args.policy or ()]
    used += tell_assignments("--set", args.set) + tell_assignments("--input", args.input)
    used += [f"--intent {shareable(args.intent)}"] if args.intent else []
    return used + ([f"--pace {args.pace / 60:g}m"] if args.pace else [])


def tell_assignments(option: str, given: list[str]) -> list[str]:
    pairs = (assignment.partition("=") for assignment in given)
    return [f"{option} {key}=" + shareable(value).strip('"') for key, _, value in pairs]


class DryRun:
    """One pass over the transcripts. It prints their faults and its progress on standard error."""

    def __init__(self, args: argparse.Namespace, *policies: Evaluator) -> None:
        self._args, self._progress, self._archive = args, Progress(), choose_archive(args)
        self.replayers = []
        for policy in policies:
            inputs = arguments.read_inputs(args, policy, *policies)
            inputs = self._archive.imply_inputs(policy) | inputs
            self.replayers.append(Replayer(policy, inputs, args.pace))
        self.faults = [warning for policy in policies for warning in policy.warnings]
        self.failed = False
        self._done, self._place = 0, ""
        self._sources = self._archive.find(self.report)
        if args.html:
            arguments.check_output("--html", args.html, (".html", ".htm"), b"<!doctype html")
            if not os.path.isdir(folder := os.path.dirname(args.html) or "."):
                raise InputError(f"--html cannot write {args.html}: there is no folder {folder}")

    def report(self, fault: Diagnostic) -> None:
        self._progress.clear()
        sys.stdout.flush()
        eprint(fault)
        self.failed |= fault.severity == "error"
        self.faults.append(fault)

    def run(self, sides: list[Replayer], tell: Callable[..., T], *, printed: bool) -> Iterator[T]:
        """Give `tell` of each turn's replays, in the order of the files.

        Progress gets out of the way of results that are `printed`.
        """
        job = partial(replay_all, sides, tell)
        # On one clock each event builds on the last, so there is nothing to share out.
        if any(side.shares_clock for side in sides):
            return sort_on_disk(self._count(job(self._read(), self.report), quiet=False))
        is_spread = self._args.scheduler or self._args.jobs > 1
        results = self._spread(job) if is_spread else job(self._read(), self.report)
        return (result for _, result in self._count(results, quiet=printed and Terminal().live))

    def write(self, page: Page | None, **context: object) -> None:
        """Write the page, unless every file was bad."""
        if page and (self._done or not self.failed):
            page.write(self._args.html, faults=self.faults, **context)
            eprint(f"Wrote {self._args.html}")

    def _count(self, results: Iterator[T], *, quiet: bool) -> Iterator[T]:
        try:
            for result in results:
                self._done += 1
                if quiet:
                    self._progress.clear()
                else:
                    self._show_progress()
                yield result
        finally:
            self._progress.clear()

    def _show_progress(self) -> None:
        self._progress.update(f"{count(self._done, 'turn')} done, {self._place}")

    def _spread(self, job: batch.Job[T]) -> Iterator[T]:
        address, jobs = self._args.scheduler, self._args.jobs
        with batch.join_cluster(address) if address else batch.start_processes(jobs) as workers:
            yield from batch.spread(job, self._read(), self.report, workers)

    def _read(self) -> Iterator[Turn]:
        timed, sources = set[bool](), self._sources  # Whether each conversation has times.
        for number, source in enumerate(sources, 1):
            self._place = f"file {number:,} of {len(sources):,}: {os.path.basename(source.name)}"
            self._show_progress()
            for turn in self._archive.read(source, self.report):
                timed |= {bool(turn.at)} if turn.number == 1 else set()
                yield turn
        if self._args.pace and timed == {True}:
            message = "--pace is not used, since these transcripts have times of their own"
            self.report(Diagnostic("pace-unused", message, "pacekeeper", severity="warning"))
        if not (timed or self.failed) and any(f.code == "not-a-transcript" for f in self.faults):
            self.report(Diagnostic("not-found", "no transcript among these files", "pacekeeper"))
