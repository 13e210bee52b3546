"""The totals of a replay, and of a diff."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from pacekeeper.workbench.account import Account, Firing
from pacekeeper.workbench.by_day import DayRow
from pacekeeper.workbench.diff import Difference
from pacekeeper.workbench.fates import Fates
from pacekeeper.workbench.recorded import Handling
from pacekeeper.workbench.wording import count


@dataclass
class Totals:
    """What both count. A diff counts only what its new side does and its old side does not."""

    out_of_view: int = 0  # Turns in which any text left view.
    alarms_out_of_view: int = 0  # Turns in which a warning, failure or question left view.
    withheld: int = 0  # Turns in which something was withheld.
    denied_tools: int = 0
    skipped_models: int = 0
    rewritten_prompts: int = 0
    revisions_asked: int = 0
    rules: Counter[str] = field(default_factory=Counter)  # Turns, by rule.
    docs: dict[str, str] = field(default_factory=dict)

    def _count(self, fates: Fates, firings: Iterable[Firing], new: Handling, old: Handling) -> None:
        self.out_of_view += fates.left_view
        self.alarms_out_of_view += bool(fates.losses)
        self.withheld += fates.withheld
        both, keys = old.get("denied_tools", []), new.keys() - old.keys()
        self.denied_tools += sum(call not in both for call in new.get("denied_tools", ()))
        self.skipped_models += "skipped_model" in keys
        self.rewritten_prompts += "rewritten_prompt" in keys
        self.revisions_asked += "revision_asked" in keys
        for firing in firings:
            self.rules[firing.id] += 1
            self.docs[firing.id] = firing.doc

    def list_handled(self) -> list[tuple[str, str]]:
        """Give each of the host's counts that is not zero, with what became of those things."""
        counts = [
            (self.denied_tools, "tool call", "denied"),
            (self.skipped_models, "prompt", "answered without the model"),
            (self.rewritten_prompts, "prompt", "rewritten"),
            (self.revisions_asked, "revision", "asked for"),
        ]
        return [(count(number, noun), fate) for number, noun, fate in counts if number]

    def tell_handled(self) -> str:
        return ", ".join(map(" ".join, self.list_handled()))

    def tell_losses(self) -> str:
        """Say what left view. Cues miss some warnings, so to find none is no all-clear."""
        if not self.out_of_view:
            return "No text left view."
        told = f"Text left view in {count(self.out_of_view, 'turn')}, and may hold warnings."
        if turns := self.alarms_out_of_view:
            told += (
                f"\nA warning, failure or question left view in at least {count(turns, 'turn')}."
            )
        if turns := self.withheld:
            told += f"\nSomething was withheld in {count(turns, 'turn')}."
        return told

    def as_dict(self) -> dict[str, object]:
        """Give what `--summary --json` prints: the counts, and the turns by rule."""
        fields = vars(self).items()
        by_rule = {name: dict(sorted(v.items())) for name, v in fields if isinstance(v, Counter)}
        return {**{name: v for name, v in fields if isinstance(v, int)}, **by_rule}


@dataclass
class Summary(Totals):
    conversations: int = 0
    prompts: int = 0
    replies: int = 0
    changed: int = 0
    shaped: int = 0  # Drafts for which a rule set a shape.
    fitted: int = 0  # Those of them that already had it.
    breaks: int = 0
    longest: int = 0  # The longest session, in minutes.
    words_before: int = 0
    words_after: int = 0
    changed_by: Counter[str] = field(default_factory=Counter)
    days: list[DayRow] = field(default_factory=list)

    @property
    def longest_stretch(self) -> int:
        return max((day.longest_minutes for day in self.days), default=0)

    def add(self, account: Account) -> None:
        self._count(account.fates, account.firings, account.handling, {})
        self.conversations += account.turn.number == 1
        self.prompts += 1
        self.replies += account.text is not None
        self.changed += account.changed
        self.shaped += account.fitted is not None
        self.fitted += bool(account.fitted)
        self.breaks += account.breaks
        self.longest = max(self.longest, account.clock.minutes)
        self.words_before += account.words_before
        self.words_after += account.words_after
        self.changed_by.update({firing.id: int(firing.changed) for firing in account.firings})


@dataclass
class DiffSummary(Totals):
    turns: int = 0
    differing: int = 0
    in_text: int = 0
    in_handling: int = 0  # Turns with the same text, in which the host acts differently.

    def add(self, found: Difference | None) -> None:
        self.turns += 1
        if found:
            self._count(found.fates, found.firings, found.new.handling, found.old.handling)
            self.differing += 1
            self.in_text += found.in_text
            self.in_handling += found.in_handling and not found.in_text

    def count_kinds(self) -> dict[str, int]:
        """Count the turns that differ, by what differs most plainly."""
        kinds = {"in what the user sees": self.in_text}
        if self.in_handling:
            kinds["in what the host does"] = self.in_handling
        told = self.differing - self.in_text - self.in_handling
        return kinds | {"only in what the model is told": told}
