"""A replay's figures for each person's day, in their own zone.

Work and rests come from the journal that `pacekeeper today` reads, by the same sums.
"""

from dataclasses import dataclass
from datetime import UTC, date, tzinfo

from pacekeeper.hosts.agents import journal
from pacekeeper.workbench import days
from pacekeeper.workbench.account import Account
from pacekeeper.workbench.replay import Replayer
from pacekeeper.workbench.wording import count, span, tell_date


@dataclass
class DayRow:
    date: date
    person: str
    prompts: int = 0
    worked_minutes: int = 0
    longest_minutes: int = 0  # Of one stretch with no rest.
    rests: int = 0
    reminders: int = 0  # Breaks that a rule began.
    notices: int = 0  # What any other pack said or added.
    shortened: int = 0
    revisions: int = 0
    revision_words: int = 0  # In their requests.

    def format_cells(self) -> dict[str, str]:
        cost = f" ({count(self.revision_words, 'word')} sent)" * bool(self.revisions)
        return {
            "Day": tell_date(self.date),
            "Person": self.person,
            "Worked": span(self.worked_minutes),
            "Longest stretch": span(self.longest_minutes),
            "Rests": f"{self.rests:,}",
            "Reminders": f"{self.reminders:,}",
            "Notices": f"{self.notices:,}",
            "Shortened": f"{self.shortened:,}",
            "Revisions": f"{self.revisions:,}{cost}",
        }


class ByDay:
    def __init__(self, replayer: Replayer) -> None:
        self._replayer, self._table = replayer, journal.shipped_table()
        self._break_packs = {rule.partition(".")[0] for rule in self._table["break_begun"]}
        self._rows: dict[tuple[str, date], DayRow] = {}
        self._zones: dict[tuple[str, date], tzinfo | None] = {}
        self._pages: dict[str, list[journal.Page]] = {}
        self._ends: dict[str, float] = {}
        self._own_zones: dict[str, tzinfo | None] = {}

    def add(self, account: Account) -> None:
        turn, person = account.turn, account.turn.person
        self._pages.setdefault(person, []).extend(account.pages)
        if not (at := turn.at or turn.replied_at):
            return
        if at.tzinfo == UTC:  # Many logs are written in UTC, wherever the person is.
            at = at.astimezone(self._own_zones.get(person, UTC))
        self._own_zones[person] = at.tzinfo
        self._zones.setdefault(key := (person, at.date()), at.tzinfo)
        self._ends[person] = max(self._ends.get(person, 0), (turn.replied_at or at).timestamp())
        row = self._rows.setdefault(key, DayRow(at.date(), person))
        row.prompts += 1
        row.reminders += account.breaks
        row.notices += sum(r.partition(".")[0] not in self._break_packs for r in account.notices)
        row.shortened += account.fates.left_view
        row.revisions += "revision_asked" in account.handling
        row.revision_words += account.revision_words

    def finish(self) -> list[DayRow]:
        """Give the rows, by person and date, once every turn has been added."""
        policy, table = self._replayer.evaluator.policy, self._table
        groups: dict[tuple[str, str], list[date]] = {}
        for (person, day), zone in self._zones.items():
            groups.setdefault((person, repr(zone)), []).append(day)
        for (person, _), dates in groups.items():
            pages = [*self._pages[person], *self._replayer.journals[person].values()]
            zone = self._zones[person, dates[0]]
            # As `today` would tell it afterwards, when no break is under way any more.
            now = self._ends[person] + table["longest_break_minutes"] * 60
            for summed in days.summarise(pages, dates, now, policy, table, zone):
                row = self._rows[person, summed.date]
                row.worked_minutes, row.rests = round(summed.worked / 60), summed.count("taken")
                row.longest_minutes = round(summed.longest.seconds / 60) if summed.longest else 0
        return [self._rows[key] for key in sorted(self._rows)]


def tabulate(rows: list[DayRow]) -> list[list[str]]:
    """Give a header and the rows' cells, without any column that is blank."""
    cells = [row.format_cells() for row in rows]
    names = [name for name in (cells[0] if cells else ()) if any(row[name] for row in cells)]
    return [names, *([row[name] for name in names] for row in cells)]
