"""`pacekeeper install AGENT`: adds the hook to one agent's settings. `setup` does it for many."""

import argparse
import os
import shlex
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from pacekeeper import files
from pacekeeper.cli import hook, options
from pacekeeper.cli.terminal import say
from pacekeeper.errors import InputError
from pacekeeper.hosts.agents import guards, last_good
from pacekeeper.hosts.agents.installing import copies
from pacekeeper.hosts.agents.installing.change import Change, make, wait_for_others
from pacekeeper.hosts.agents.installing.places import PLACES, Place
from pacekeeper.hosts.agents.installing.plans import Plan, plan_adding, plan_removing
from pacekeeper.hosts.agents.options import parse
from pacekeeper.hosts.agents.setup import explain
from pacekeeper.hosts.resident import client
from pacekeeper.model.policy import Policy

DRY_RUN = "This was a dry run: nothing was changed."


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("host", choices=PLACES, help="the agent to add the hook to")
    add("--dry-run", action="store_true", help="show the change, and make none")
    add("--undo", action="store_true", help="take Pacekeeper's entries out again")
    add("--settings", metavar="FILE", default="", help="the file to change (default: your own)")
    add("--wrap-status-line", action="store_true", help="show the clock under your own status line")
    hook.add_options(parser)


@wait_for_others()
def run(args: argparse.Namespace) -> int:
    place = PLACES[args.host]
    if args.undo:
        carry_out([plan_removing(place, args.settings)], [], args)
    else:
        _put_in(place, args)
    if args.dry_run:
        say(DRY_RUN)
    return 0


def _put_in(place: Place, args: argparse.Namespace) -> None:
    policy = options.load(args).policy  # A broken one is refused now, not at each prompt.
    _ = hook.open_setup(args).store  # And so is a URL that is no store's.
    if "://" in (args.store or "") and urlsplit(args.store).password:
        raise InputError(
            "a password in --store would stand in the settings and on each call's command line; "
            f"leave --store out, and set PACEKEEPER_STORE where {place.title} starts"
        )
    plan = plan_adding(place, hook.list_flags(args), args.settings, wraps=args.wrap_status_line)
    name_unguarded(place, policy)
    carry_out([plan], [], args)
    if plan.changes and not args.dry_run:
        where = ["--settings", args.settings] if args.settings else []
        undo = shlex.join(["pacekeeper", "install", args.host, "--undo", *where])
        say(f"It starts with your next session. To undo: {undo}")


def name_unguarded(place: Place, policy: Policy) -> None:
    """Say which of a policy's guards this agent cannot carry out."""
    guarded = guards.list_guarded_events(policy)
    say(*(f"{place.title}: {text}" for event, text in place.unguarded.items() if event in guarded))


def carry_out(plans: list[Plan], others: list[Change], args: argparse.Namespace) -> None:
    """Make every change or none, unless this is a dry run, and tell of each agent's."""
    if args.dry_run:
        shown = [*others, *(plan.settings for plan in plans)]
        say(*(f"{change.diff()}\n" for change in shown if change.is_needed))
    else:
        try:
            make([*others, *(change for plan in plans for change in plan.changes)])
        except (InputError, OSError) as error:
            raise InputError(f"{explain(error)}\nNothing was changed.") from None
    for plan in plans:
        _report(plan, args)
        if not (args.dry_run or args.undo):
            _keep_policy(plan)
    if args.undo and not args.dry_run:
        for socket in Path(client.find_resident_folder()).glob("*.sock"):
            files.remove(str(socket))  # Its resident then leaves.
        for place in (plan.place for plan in plans if plan.mod):
            copies.tidy_mod(place.locate(place.mod))


def tell_change(args: argparse.Namespace) -> str:
    """Give the words for what the command does to a file of ours."""
    if args.undo:
        return "would remove" if args.dry_run else "removed"
    return "would write" if args.dry_run else "wrote"


def _keep_policy(plan: Plan) -> None:
    """Make the guards hold from now, and not only from the hook's first call."""
    with suppress(ValueError, OSError):  # That call will say why they cannot.
        last_good.load_usable(parse([plan.place.agent, *plan.options], os.getcwd(), os.environ))


def _report(plan: Plan, args: argparse.Namespace) -> None:
    place, settings, verb = plan.place, plan.settings, tell_change(args)
    if settings.is_needed:
        done = f"{verb} the hook {'from' if args.undo else 'to'}"
    else:
        done = "the hook is not in" if args.undo else "the hook is already in"
    say(f"{place.title}: {done} {settings.file.path}")
    if settings.backup:
        say(f"  The file as it was: {os.path.basename(settings.backup)}")
    if any(change.is_needed for change in plan.mod):
        say(f"  It {verb} the mod: {place.locate(place.mod)}")
    say(*(f"  {note}" for note in plan.notes))
