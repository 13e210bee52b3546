"""`pacekeeper demo`: a shipped session, replayed for real and shown in about two screens."""

import argparse
import json
from importlib import resources
from itertools import groupby, zip_longest

from pacekeeper import transcripts
from pacekeeper.cli import options
from pacekeeper.cli.listing import Listing, choose_colour
from pacekeeper.draft.measure import count_words
from pacekeeper.evaluator import Evaluator
from pacekeeper.text.cells import cells, clip, wrap
from pacekeeper.workbench.account import Account
from pacekeeper.workbench.replay import Replayer, replay
from pacekeeper.workbench.summary import Summary
from pacekeeper.workbench.wording import count, span

PROFILE = "long_session"
INTENT = "stop the double charges"
_RECORDED = "\nThis short form is a recording. Live, your agent's model writes it."
_SIDE_BY_SIDE = 76  # The narrowest terminal that has room for two columns.
_DRAFT_LINES = 10  # A draft is cut here, or at the length of its result if that is more.


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_policy_options(parser)


def run(args: argparse.Namespace) -> int:
    args.profile = args.profile or PROFILE
    data = (resources.files("pacekeeper.workbench") / "demo.jsonl").read_bytes()
    rows = [row for row in map(json.loads, data.splitlines()) if "short_form" in row]

    def play_recording(request: str) -> str:
        return next((row["short_form"] for row in rows if row["content"] in request), "")

    evaluator = Evaluator(options.load(args).policy, play_recording)
    replayer = Replayer(evaluator, {"intent": INTENT, "used_tools": True})
    turns = transcripts.read(transcripts.Source("demo", data=data), print)
    accounts = [Account(replayed) for replayed in replay(replayer, turns, print)]
    summary, listing = Summary(), Listing()
    for account in accounts:
        summary.add(account)

    listing.say(f"A coding session of {span(summary.longest)}, replayed", "bold")
    listing.say(f"Profile {args.profile}: {', '.join(list(evaluator.params)[1:]) or 'none'}", "dim")
    listing.say()
    _show_timeline(listing, accounts)
    for account in _pick_highlights(accounts):
        listing.say()
        listing.say("─" * listing.width, "dim")
        _show_pair(listing, account)
        if "\n<details>" in (account.text or ""):
            listing.say(_RECORDED, "dim")
    listing.say("─" * listing.width, "dim")
    listing.show_totals(summary)
    listing.say("\nTry it on a transcript of your own:")
    listing.say("pacekeeper replay FILE --html report.html", "bold", indent="  ")
    return options.status(args, evaluator.warnings)


def _show_timeline(listing: Listing, accounts: list[Account]) -> None:
    """Print a line for each stretch of turns in one band. A band is explained the first time."""
    told = set()
    paint = listing.terminal.paint
    for (band, on_break), group in groupby(accounts, lambda a: (a.band, a.clock.on_break)):
        first, *rest = group
        title = (band.name if band in told else band.doc or band.name) if band else "No shaping"
        if on_break:
            title = "A break"
        told.add(band)
        start = f"{first.clock.length:>9}  {count(len(rest) + 1, 'turn'):<8} "
        colour = "green" if on_break else choose_colour(band)
        listing.terminal.line(start, paint(clip(title, listing.width - len(start)), colour))


def _pick_highlights(accounts: list[Account]) -> list[Account]:
    """Pick the first reply that is held back, and the first of the highest band that changes."""
    changed = [account for account in accounts if account.changed]
    held = [account for account in changed if account.clock.on_break][:1]
    others = [account for account in changed if not account.clock.on_break]
    best = sorted(others, key=lambda account: -account.band.rank if account.band else 0)[:1]
    return sorted(held + best, key=lambda account: account.turn.number)


def _show_pair(listing: Listing, account: Account) -> None:
    terminal, paint = listing.terminal, listing.terminal.paint
    listing.say(f"{account.clock.length}: “{account.turn.prompt}”", "bold")
    listing.say()
    two = listing.width >= _SIDE_BY_SIDE
    width = (listing.width - 3) // 2 if two else listing.width
    visible, fold, folded = (account.text or "").partition("\n<details>")
    result = wrap(visible.strip(), width)
    if fold:
        summary, _, rest = folded.partition("<summary>")[2].partition("</summary>")
        inside, _, following = rest.rpartition("</details>")
        result += ["", f"▸ {summary} ({count(count_words(inside), 'word')}, folded)"]
        result += ["", *wrap(following.strip(), width)] if following.strip() else []
    draft = wrap(account.turn.reply or "", width)
    room = max(_DRAFT_LINES, len(result) if two else 0)
    if len(draft) > room + 1:
        draft[room - 1 :] = [f"… and {len(draft) - room + 1} more lines"]
    before = [("The model wrote", "bold"), ("", "dim"), *((line, "dim") for line in draft)]
    after = [("You see", "bold"), ("", "dim"), *((line, "cyan") for line in result)]
    if not two:
        for line, style in [*before, ("", "dim"), *after]:
            terminal.line(paint(line, style))
        return
    for (left, look), (right, style) in zip_longest(before, after, fillvalue=("", "dim")):
        gutter = " " * (width - cells(left)) + (" │ " if right else " │")
        terminal.line(paint(left, look), paint(gutter, "dim"), paint(right, style))
