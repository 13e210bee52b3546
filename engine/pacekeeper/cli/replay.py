"""`pacekeeper replay`: a dry run of a policy over transcripts. It changes no stored session."""

import argparse
import json
import os
import sys
import time
from dataclasses import asdict
from functools import partial

from pacekeeper import paths, transcripts
from pacekeeper.cli import arguments, dry_run, options
from pacekeeper.cli.listing import Listing
from pacekeeper.cli.terminal import Terminal, eprint
from pacekeeper.errors import InputError, PolicyError
from pacekeeper.evaluator import Evaluator
from pacekeeper.files import stamps
from pacekeeper.workbench.account import Account
from pacekeeper.workbench.by_day import ByDay
from pacekeeper.workbench.replay import Replayed
from pacekeeper.workbench.report.pages import Page
from pacekeeper.workbench.summary import Summary

AGENTS_PROFILE = "daily"  # For the logs of someone who has no profile yet.
_POLL_SECONDS = 0.25  # Polling works with every file system and editor.


def configure(parser: argparse.ArgumentParser) -> None:
    dry_run.add_options(parser, json_help="print one line of JSON for each prompt")
    told = "run again whenever a policy or transcript is saved"
    parser.add_argument("--watch", action="store_true", help=told)
    options.add_policy_options(parser)


def run(args: argparse.Namespace) -> int:
    if not (args.profile or args.policy):
        arguments.note_idle_profile()
        if args.mine and paths.default_profile() == "default":
            args.profile = AGENTS_PROFILE
    return _watch(args) if args.watch else _replay(args, options.load(args))


def _replay(args: argparse.Namespace, evaluator: Evaluator) -> int:
    dry, summary, listing = dry_run.DryRun(args, evaluator), Summary(), Listing()
    page, by_day = Page("replay") if args.html else None, ByDay(dry.replayers[0])
    as_lines = args.json and not args.summary
    listed = not (page or args.json or args.summary or args.mine)
    policy = dry_run.tell_policy(options.choice(args)["profile"], evaluator)
    made_with = " ".join([f"Profile {policy}", *dry_run.tell_options(args)])
    made_with += ", on one clock for all conversations" * (evaluator.clock == "person")
    tell = partial(_tell, as_lines, bool(page) or not as_lines)
    for line, account in dry.run(dry.replayers, tell, printed=as_lines or listed):
        if line:
            print(line)
        if account:
            summary.add(account)
            by_day.add(account)
            if page:
                page.add(account)
            elif listed:
                if summary.prompts == 1:
                    listing.say(made_with, "dim")
                listing.show_turn(account)

    summary.days = by_day.finish()
    dry.write(page, made_with=made_with, summary=summary)
    if args.json and args.summary:
        print(json.dumps(summary.as_dict() | {"days": [*map(asdict, summary.days)]}, default=str))
    if summary.prompts and not args.json:
        if args.mine:
            listing.say(made_with, "dim")
        listing.show_totals(summary)
        listing.show_days(summary.days)
        listing.show_rules(summary)
        if not page:
            listing.say("\nTo read each draft beside its result, add --html report.html", "dim")
    return 2 if dry.failed else options.status(args, dry.faults)


def _tell(as_json: bool, told: bool, replayed: Replayed) -> tuple[str, Account | None]:
    """Give a turn's line of JSON and its account, which costs far more."""
    # Escaping all but ASCII keeps control characters from a terminal here too.
    return json.dumps(replayed.as_dict()) if as_json else "", Account(replayed) if told else None


def _watch(args: argparse.Namespace) -> int:
    if transcripts.sources.STDIN in args.paths:
        raise InputError("--watch needs files: standard input can be read only once")
    named = [options.choice(args)["profile"], *(args.policy or ())]
    policy_files, archive = set(map(os.path.abspath, named)), dry_run.choose_archive(args)

    def list_files() -> list[str]:
        return [*policy_files, *(source.path for source in archive.find(lambda _: None))]

    notices = Terminal(sys.stderr)
    while True:
        seen, evaluator = stamps(list_files()), None  # First, so that no save is missed.
        try:
            evaluator = options.load(args)
            read = list(evaluator.policy["files"])
        except PolicyError as error:
            eprint(error)
            read = error.files
        policy_files.update(map(os.path.abspath, read))
        seen = stamps(policy_files) | seen
        if evaluator:
            _replay(args, evaluator)
        sys.stdout.flush()
        notices.line(notices.paint("\nWatching for changes. Press Ctrl-C to stop.", "dim"))
        while (now := stamps(list_files())) == seen:
            time.sleep(_POLL_SECONDS)
        time.sleep(_POLL_SECONDS)  # An editor may save in several steps.
        saved = next(file for file in now | seen if now.get(file, ()) != seen.get(file, ()))
        if Terminal().live:
            print("\x1b[2J\x1b[H", end="", flush=True)
        notices.line(notices.paint(f"{os.path.relpath(saved)} changed.", "bold"))
