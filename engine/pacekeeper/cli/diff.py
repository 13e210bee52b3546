"""`pacekeeper diff`: two profiles or packs over the same transcripts. Exit 1 if a turn differs."""

import argparse
import json
import os

from pacekeeper import paths
from pacekeeper.cli import dry_run, options
from pacekeeper.cli.listing import Listing
from pacekeeper.cli.terminal import note
from pacekeeper.errors import InputError, suggest
from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts.choosing import read_params
from pacekeeper.policy.source import Reader
from pacekeeper.text.cells import clip
from pacekeeper.workbench.diff import Comparison, Difference, Lines
from pacekeeper.workbench.report.pages import Page
from pacekeeper.workbench.summary import DiffSummary
from pacekeeper.workbench.wording import abridge, count

_SHOWN_LINES = 4  # Of each side.


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("old", metavar="OLD", help="a profile or a pack, by name or file")
    add("new", metavar="NEW", help="the profile or pack to compare it with")
    told = "like --set, but for NEW only"
    add("--try", dest="tried", action="append", default=[], metavar="PACK.PARAM=VALUE", help=told)
    dry_run.add_options(parser, json_help="print one line of JSON for each turn that differs")
    options.add_policy_options(parser)


def run(args: argparse.Namespace) -> int:
    _check_choice(args)
    old, new = _load_side(args, args.old, []), _load_side(args, args.new, args.tried)
    dry, summary, listing = dry_run.DryRun(args, old, new), DiffSummary(), Listing()
    comparison, sides = Comparison(*dry.replayers), _tell_sides(args, old, new)
    page = Page("diff") if args.html else None
    if not args.json:
        for label, side in sides.items():
            listing.say(side, label=f"{label:<6}")
        listing.say()
        listing.say("Settings that differ" if comparison.changes else "No setting differs.", "bold")
        for change in comparison.changes:
            listing.say(f"{change.name}: {change.what}", indent="  ")
    printed = not args.summary and (args.json or not page)
    for found in dry.run(comparison.sides, comparison.compare, printed=printed):
        summary.add(found)
        if found and page:
            page.add(found)
        if found and printed and args.json:
            print(json.dumps(found.as_dict()))
        elif found and printed:
            _show(listing, found)

    dry.write(page, sides=sides, changes=comparison.changes, summary=summary)
    if args.json and args.summary:
        settings = [{"name": c.name, "change": c.what} for c in comparison.changes]
        print(json.dumps(summary.as_dict() | {"settings": settings}))
    if summary.turns and not args.json:
        _show_totals(listing, summary)
    if dry.failed:
        return 2
    if not summary.turns:
        raise InputError("there is no turn to compare")  # A gate in CI must not pass on nothing.
    return 1 if summary.differing else options.status(args, dry.faults)


def _tell_sides(args: argparse.Namespace, old: Evaluator, new: Evaluator) -> dict[str, str]:
    """Say what each side was made with, and what both were."""
    tried = [dry_run.tell_policy(args.new, new), *dry_run.tell_assignments("--try", args.tried)]
    sides = {"Old": dry_run.tell_policy(args.old, old), "New": " ".join(tried)}
    shared = dry_run.tell_options(args)
    if _is_pack(args.old) or _is_pack(args.new):
        shared.insert(0, f"--profile {os.path.basename(options.choice(args)['profile'])}")
    return sides | ({"Both": " ".join(shared)} if shared else {})


def _check_choice(args: argparse.Namespace) -> None:
    """Speak up where the comparison would not be the one that was meant."""
    try:
        read_params(args.tried)
    except InputError as error:
        raise InputError(str(error).replace("--set", "--try", 1)) from None
    packs = [side for side in (args.old, args.new) if _is_pack(side)]
    if args.profile and not packs:
        raise InputError("OLD and NEW are both profiles, so --profile would do nothing")
    if len(packs) == 1 and not args.policy:
        note(f"{packs[0]} runs alone. To see what it adds to other packs, list it in a profile.")


def _load_side(args: argparse.Namespace, reference: str, tried: list[str]) -> Evaluator:
    """Load a profile in place of `--profile`, or a pack beside any `--policy`."""
    side = argparse.Namespace(profile=reference, policy=args.policy, set=args.set + tried)
    if _is_pack(reference):
        side.profile, side.policy = args.profile, [*(args.policy or ()), reference]
    return options.load(side)


def _is_pack(reference: str) -> bool:
    profiles, packs = paths.shipped_files("profiles"), paths.shipped_files("policies")
    if reference in profiles or reference in packs:
        return reference not in profiles
    if not os.path.isfile(reference):
        hint = "" if os.path.splitext(reference)[1] else suggest(reference, [*profiles, *packs])
        raise InputError(f"there is no file, profile or pack '{reference}'. {hint}".strip())
    if reference.lower().endswith((".jsonl", ".txt", ".zip")):
        raise InputError(f"{reference} is not a profile or a pack. The order is: OLD NEW PATH...")
    source = Reader().open(reference)  # Its faults are reported when it is loaded.
    return bool(source and "pack" in source.root.value)


def _show(listing: Listing, found: Difference) -> None:
    listing.show_heading(found.new)
    listing.show_prompt(found.new)
    if found.causes:
        listing.show_row("Rules", [f"{cause.firing.id} {cause.how}" for cause in found.causes])
        behind = [f"{change.name}: {change.what}" for change in found.changes]
        listing.show_row("Why", [found.causes[0].reason, *behind])
    if found.in_text:
        listing.show_reply(found.verdict, found.fates)
        _show_lines(listing, "", found.text_lines)
    _show_lines(listing, "Host", found.handling_lines)
    _show_lines(listing, "Model", found.instruction_lines)


def _show_lines(listing: Listing, label: str, lines: Lines) -> None:
    # Words instead of - and +, which would be lost among a reply's own bullets.
    for sign, side, colour in (("-", "old", "red"), ("+", "new", "green")):
        own = [clip(f"{side} │ {line}", listing.room) for mark, line in lines if mark == sign]
        listing.show_row(label, abridge(own, _SHOWN_LINES, side + " │ … and {} more lines"), colour)
        label = "" if own else label


def _show_totals(listing: Listing, summary: DiffSummary) -> None:
    listing.say()
    if not summary.differing:
        listing.say(f"No difference in {count(summary.turns, 'turn')}.", "bold")
        return
    verb = "differs" if summary.differing == 1 else "differ"
    listing.say(f"{summary.differing:,} of {count(summary.turns, 'turn')} {verb}.", "bold")
    if summary.differing > summary.in_text:
        kinds = ", ".join(f"{turns:,} {kind}" for kind, turns in summary.count_kinds().items())
        listing.say(f"{kinds}.", indent="  ")
    listing.say(summary.tell_losses(), indent="  ")
    if handled := summary.tell_handled():
        listing.say(f"On the new side only: {handled}.", indent="  ")
    listing.show_rules(summary)
