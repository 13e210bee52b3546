"""Replayed turns and their totals, as a terminal shows them."""

from pacekeeper.cli.terminal import Terminal
from pacekeeper.text.cells import cells, clip, wrap
from pacekeeper.transcripts import Conversation
from pacekeeper.workbench.account import Account, Band
from pacekeeper.workbench.by_day import DayRow, tabulate
from pacekeeper.workbench.fates import Fates
from pacekeeper.workbench.summary import Summary, Totals
from pacekeeper.workbench.wording import abridge, count, span

_INDENT, _LABEL = " " * 6, 7
_COLOURS = ("blue", "yellow", "red", "cyan")
_SHOWN_ACTS = 5
_SHOWN_QUIET = 6
_SHOWN_DAYS = 62
_WIDEST = 110  # Longer lines are hard to read.


def choose_colour(band: Band | None) -> str:
    return _COLOURS[band.rank % len(_COLOURS)] if band else "dim"


class Listing:
    def __init__(self) -> None:
        self.terminal = Terminal()
        self.width = min(self.terminal.width, _WIDEST)
        self.room = self.width - len(_INDENT) - _LABEL  # For the text of a turn's row.
        self._conversation: Conversation | None = None
        self._band: Band | None = None
        self._told: set[Band] = set()
        self._before: list[str] = []
        self._explained: set[str] = set()

    def say(self, text: str = "", *styles: str, indent: str = "", label: str = "") -> None:
        """Print `text` wrapped. Further lines hang under the first, past its label."""
        terminal = self.terminal
        for line in wrap(text, self.width - len(indent) - cells(label)):
            terminal.line(indent, terminal.paint(label, "dim"), terminal.paint(line, *styles))
            label = " " * cells(label)

    def show_row(self, label: str, lines: list[str], *styles: str) -> None:
        """Print one of a turn's rows, unless it has no lines."""
        if lines:
            self.say("\n".join(lines), *styles, indent=_INDENT, label=label.ljust(_LABEL))

    def show_heading(self, account: Account, setting: str = "") -> None:
        """Name the turn's conversation, if it is another than the last."""
        if (conversation := account.turn.conversation) == self._conversation:
            return
        self._conversation, self._band, self._before = conversation, None, []
        self.say()
        # Not wrapped, so that the path can be copied.
        self.terminal.line(self.terminal.paint(clip(conversation.id, 400), "bold"))
        if notes := " · ".join(filter(None, [clip(conversation.title, 60), setting])):
            self.say(notes, "dim")

    def show_prompt(self, account: Account) -> None:
        turn, clock, paint = account.turn, account.clock, self.terminal.paint
        when = "  ".join(filter(None, [f"{turn.number:>4}", clock.time, clock.length]))
        rest = "  on a break" if clock.on_break else ""
        prompt = clip(turn.prompt, max(8, self.width - len(when + rest) - 4))
        self.say()
        self.terminal.line(paint(when, "bold"), paint(rest, "green"), paint(f"  “{prompt}”"))

    def show_reply(self, verdict: str, fates: Fates) -> None:
        self.show_row("Reply", [verdict])
        losses = [f"! {kind} {fate}: “{clip(text, 160)}”" for kind, fate, text in fates.losses]
        self.show_row("", losses, "red")

    def show_turn(self, account: Account) -> None:
        self.show_heading(account, account.setting)
        if account.clock.passed:
            self.say()
            self.say(f"… {account.clock.passed} …", "dim", indent=_INDENT)
        if (band := account.band) and band != self._band:
            self.say()
            title = band.doc if band.doc and band not in self._told else band.name
            self.say(title, "bold", choose_colour(band), label="── ")
            self._band = band
            self._told.add(band)
        self.show_prompt(account)
        self.show_row("Rules", [self._tell_fired(account)])
        self.show_row("Why", self._tell_why(account))
        self.show_row("Host", abridge(account.handled, _SHOWN_ACTS, "and {} more"), "yellow")
        self.show_reply(account.verdict, account.fates)
        self.show_row("", account.changes, "cyan")

    def _tell_why(self, account: Account) -> list[str]:
        """Give the reason for a rule that changes the reply, the first time that it does."""
        told = []
        for firing in account.firings if account.changed or account.handling else ():
            why = firing.why
            tells = firing.changed or (firing.notable and why.settings)
            if tells and firing.id not in self._explained:
                self._explained.add(firing.id)
                values = ", ".join(f"{one.key} is {one.value}" for one in why.settings)
                name = firing.id.partition(".")[2]
                told.append(f"{name}: {why.sentence}" + f" {values}." * bool(values))
        return told

    def _tell_fired(self, account: Account) -> str:
        """Name the rules. One that fires again and again, and changes nothing, is named once.

        A crowd of them would hide those that matter, so it is only counted.
        """
        named = [f.id for f in account.firings if f.notable or f.id not in self._before]
        again = len(account.firings) - len(named)
        self._before = [firing.id for firing in account.firings]
        quiet = [firing.id for firing in account.firings if not firing.notable]
        if len(quiet) - again > _SHOWN_QUIET:
            notable = "".join(f"{rule}, " for rule in named if rule not in quiet)
            return f"{notable}{'and ' * bool(notable)}{len(quiet)} that changed no text"
        if not named:
            return f"{again} as before" if again else "none fired"
        return ", ".join(named) + f", and {again} more as before" * bool(again)

    def show_totals(self, summary: Summary) -> None:
        self.say()
        self.say("Summary", "bold")
        within = f" in {summary.conversations:,} conversations" * (summary.conversations > 1)
        longest = "the longest session" if summary.conversations > 1 else "the session"
        breaks = f", with {count(summary.breaks, 'break')}" * bool(summary.breaks)
        length = span(summary.longest) + breaks
        if summary.days:
            longest, length = "the longest stretch", span(summary.longest_stretch) + " with no rest"
        lines = [
            f"{count(summary.prompts, 'prompt')}{within}; {longest} ran {length}.",
            f"{summary.changed:,} of {count(summary.replies, 'reply', 'replies')} changed.",
        ]
        if summary.shaped:
            lines[-1] += f" {summary.fitted:,} of {count(summary.shaped, 'draft')} already fitted."
        if summary.words_before != summary.words_after:
            lines.append(f"Words in view: {summary.words_before:,} → {summary.words_after:,}.")
        if handled := summary.tell_handled():
            lines.append(f"{handled}.")
        lines.append(summary.tell_losses())
        self.say("\n".join(lines), indent="  ")

    def show_days(self, rows: list[DayRow]) -> None:
        if not rows:
            return
        header, *body = ([clip(cell, 30) for cell in row] for row in tabulate(rows[:_SHOWN_DAYS]))
        widths = [max(map(cells, column)) for column in zip(header, *body, strict=True)]
        self.say()
        for row in (header, *body):
            padded = (c + " " * (width - cells(c)) for c, width in zip(row, widths, strict=True))
            line = f"  {'  '.join(padded)}".rstrip()
            self.terminal.line(self.terminal.paint(line, *["dim"] * (row is header)))
        if len(rows) > _SHOWN_DAYS:
            self.say(f"And {len(rows) - _SHOWN_DAYS:,} more, in --html or --json.", indent="  ")

    def show_rules(self, totals: Totals) -> None:
        if not totals.rules:
            return
        paint, widest = self.terminal.paint, max(map(len, totals.rules))
        changed = totals.changed_by if isinstance(totals, Summary) else None
        self.say()
        self.terminal.line(paint("  Fired  Changed  Rule" if changed else "  Turns  Rule", "dim"))
        for rule, doc in sorted(totals.docs.items()):
            counts = f"{totals.rules[rule]:>7,}" + (f"{changed[rule]:>9,}" if changed else "")
            room = self.width - widest - len(counts) - 4
            told = f"{' ' * (widest - len(rule))}  {clip(doc, room)}" if doc and room > 15 else ""
            self.terminal.line(paint(f"{counts}  {rule}"), paint(told, "dim"))
