"""A `reading` table, ready for use: the roles of a sentence, and what a prompt asks for."""

from collections.abc import Mapping, Sequence

from pacekeeper.model.policy import Table
from pacekeeper.text.cues import Cues, without_lead
from pacekeeper.text.languages import DEFAULT, Languages


class Wording:
    """What Pacekeeper itself writes, in one language."""

    def __init__(self, entries: Table) -> None:
        self._entries = entries

    @property
    def vocabulary(self) -> str:
        return str(list(self._entries.values()))

    def say(self, name: str, count: int = 0, things: Sequence[str] = ()) -> str:
        entry = self._entries[name]
        text: str = entry if isinstance(entry, str) else entry[0 if count == 1 else -1]
        text = text.replace("{count}", str(count))
        return text.replace("{things}", self._entries["joiner"].join(things)) if things else text


class Reading:
    """Give `roles` a mask, so that protected text never counts."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.amounts: Mapping[str, float] = table["amounts"]
        self.fold_title: str = table["wording"]["default"]["fold"]
        self.filler = frozenset(word.lower() for word in table["words"]["filler"])
        self.wrap_before = frozenset(table["words"]["wrap_before"])
        self.roles = Cues(table["cues"] | table["alarms"]).find_roles
        self._signs, self._points = Cues(table["signs"]), table["points"]
        self.asked = Cues(table["prompts"]).find_roles
        lead_ins = [f"^{cue}$" for cue in table["words"]["lead_ins"]]
        self.lead_ins = Cues({"lead_in": lead_ins}).find_roles
        # The roles that are looked for all through a draft. One pass says which may be in a text.
        sought = ("answer", "summary", "retraction", "recommendation", "choice", "finding")
        anywhere = table["alarms"] | {role: table["cues"][role] for role in sought}
        loose = {role: map(without_lead, cues) for role, cues in anywhere.items()}
        self.may_have = Cues(loose).suspect_roles
        self.alarms = frozenset(table["alarms"])
        self.languages = Languages(table["wording"], table["words"], table["amounts"])
        english = table["wording"][DEFAULT]
        self.wordings = {name: Wording(english | own) for name, own in table["wording"].items()}

    def score_catch(self, sentence: str) -> float:
        """Add up the points of a sentence's signs."""
        return sum(self._points[sign] for sign in self._signs.find_roles(sentence))

    def bound_catch_score(self, text: str) -> float:
        """Give a score that no sentence of a text can pass, in one quick search."""
        return sum(max(self._points[sign], 0) for sign in self._signs.suspect_roles(text))
