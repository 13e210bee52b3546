"""Two policies over the same turns: where they differ, and which rule did it.

A turn differs if the user would see other text, the model would get other instructions, or the host
would do otherwise: deny a tool, skip the model, rewrite the prompt or ask for a revision.
Renaming a rule changes none of these. A rule is a cause only if it bears on what differs.
"""

import difflib
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Literal, NamedTuple

from pacekeeper.draft.measure import in_view
from pacekeeper.errors import InputError
from pacekeeper.workbench import fates, reasons
from pacekeeper.workbench.account import Account, Firing
from pacekeeper.workbench.changes import Change, find_changes
from pacekeeper.workbench.replay import Replayed, Replayer, export_turn
from pacekeeper.workbench.settings import Settings
from pacekeeper.workbench.why import Why, tell_why
from pacekeeper.workbench.wording import tell_words

_MOST_LINES_ALIGNED = 1_000  # Aligning lines takes quadratic time.
_MOST_SETTINGS_TRIED = 6  # Each costs one more replay.
_TO_THE_MODEL = ("instruct", "inject")
_HOW = {"old": "no longer fires", "new": "now fires", "both": "acts differently"}

Side = Literal["old", "new", "both"]
Lines = list[tuple[str, str]]  # Those that only one side has, each after "-" or "+".


class Cause(NamedTuple):
    firing: Firing
    side: Side  # Where the rule fired.
    changes: list[Change]  # The settings that differ and bear on the rule.
    reason: str  # Why the rule did or did not fire on the new side.

    @property
    def how(self) -> str:
        return _HOW[self.side]


class Difference:
    def __init__(self, before: Replayed, after: Replayed) -> None:
        self.old, self.new = Account(before), Account(after)
        self.in_text = before.text != after.text
        self.in_handling = before.handling != after.handling
        self.causes: list[Cause] = []
        self.fates = fates.Fates()  # What the new side makes of the old side's text.
        if before.after and before.text:  # A policy's own answer holds nothing that could be lost.
            last = after.after or after.outcomes[0]
            shown = replace(last, text=after.text or "")  # With what the prompt's rules say.
            body = fates.remove_frames(before.after)
            self.fates = fates.trace(before.text, shown, after.turn.prompt, body)

    def differs_in_edits(self, rule: str) -> bool:
        was, now = ([e for e in side.edits if e["rule"] == rule] for side in (self.old, self.new))
        return was != now

    @property
    def firings(self) -> list[Firing]:
        return [cause.firing for cause in self.causes]

    @property
    def changes(self) -> list[Change]:
        """Those behind the text, where it differs, and else those behind the rest."""
        shown = [one for one in self.causes if self.in_text and one.firing.notable and one.changes]
        return list(dict.fromkeys(c for cause in shown or self.causes for c in cause.changes))

    @property
    def verdict(self) -> str:
        if self.in_text:
            return tell_words(self.old.words_after, self.new.words_after)
        if self.in_handling:
            return "the same text, but the host acts differently"
        return "only the model’s instructions differ"

    @property
    def text_lines(self) -> Lines:
        """The lines that left view or came into it, or else those that differ in a fold."""
        old, new = self.old.text or "", self.new.text or ""
        seen = _compare_lines(in_view(old).split("\n"), in_view(new).split("\n"))
        return seen or _compare_lines(old.split("\n"), new.split("\n"))

    @property
    def handling_lines(self) -> Lines:
        return _compare_lines(self.old.handled, self.new.handled)

    @property
    def instruction_lines(self) -> Lines:
        is_skipped = "skipped_model" in self.old.handling | self.new.handling
        return [] if is_skipped else _compare_lines(self.old.instructions, self.new.instructions)

    def as_dict(self) -> dict[str, object]:
        """Give one line of `diff --json`."""
        sides = {"old": _export_side(self.old), "new": _export_side(self.new)}
        causes = [{"rule": cause.firing.id, "fired_in": cause.side} for cause in self.causes]
        return {**export_turn(self.new.turn), **sides, "causes": causes}


def _export_side(side: Account) -> dict[str, object]:
    fired = sorted(firing.id for firing in side.firings)
    return {"text": side.text, "instructions": side.instructions, "fired": fired, **side.handling}


class Comparison:
    """Replay its `sides`, and give each turn's results to `compare`.

    Where several things differ, more sides each have one setting as it was. A setting is to blame
    for a turn only if that changes the result.
    """

    def __init__(self, old: Replayer, new: Replayer) -> None:
        self.changes = find_changes(old.evaluator.policy, new.evaluator.policy)
        self._settings = Settings(old.evaluator.policy), Settings(new.evaluator.policy)
        self._undone = _undo_each(self.changes, old, new)
        self.sides = [old, *self._undone.values(), new]

    def compare(self, *sides: Replayed) -> Difference | None:
        seen = [(side.text, side.handling) for side in sides]
        told = [side.instructions for side in sides]
        if (seen[0], told[0]) == (seen[-1], told[-1]):
            return None
        found, tested = Difference(sides[0], sides[-1]), []
        causes = self._find_causes(found, sides[0], sides[-1])
        for cause in causes:
            is_seen = seen[0] != seen[-1] and (cause.firing.notable or told[0] == told[-1])
            _, *undone, new = seen if is_seen else told
            idle = {key for key, result in zip(self._undone, undone, strict=True) if result == new}
            kept = [one for one in cause.changes if one.key not in idle]
            if kept or cause.side != "both" or found.differs_in_edits(cause.firing.id):
                changes = kept or self._select(self._undone.keys() - idle)
                tested.append(cause._replace(changes=changes))
        # Of two settings that would each have been enough, neither shows by itself.
        found.causes = tested if any(cause.changes for cause in tested) else causes
        return found

    def _find_causes(self, found: Difference, before: Replayed, after: Replayed) -> list[Cause]:
        both = found.old, found.new
        old, new = ({firing.id: firing for firing in side.firings} for side in both)
        causes = []
        for rule, firing in (old | new).items():
            if rule not in new:
                causes.append(self._blame(firing, "old", self._tell_silence(rule, before, after)))
            elif rule not in old:
                causes.append(self._blame(firing, "new", firing.why))
            elif found.differs_in_edits(rule) or self._find_edits(rule):
                causes.append(self._blame(firing, "both", firing.why))

        bearing: set[str] = set()
        if found.in_text or found.in_handling:
            bearing |= {firing.id for side in both for firing in side.firings if firing.notable}
        if before.instructions != after.instructions:
            steps = (step for outcome in before.outcomes + after.outcomes for step in outcome.steps)
            bearing |= {step["rule"] for step in steps if step["action"] in _TO_THE_MODEL}
        named = [cause for cause in causes if cause.firing.id in bearing] or causes
        # Failing that, the same rules read a state that an earlier turn left different.
        named = named or [self._blame(f, "both", f.why) for f in new.values() if f.id in bearing]
        # Where the model is skipped, the reply's rules fall silent only as a result.
        return sorted(
            named, key=lambda c: (after.skipped and c.side == "old", not c.firing.notable)
        )

    def _tell_silence(self, rule: str, before: Replayed, after: Replayed) -> Why:
        """Say why a rule no longer fires. A tool's rule is explained at a call for which it did."""
        calls = zip(before.tools, after.tools, strict=False)
        outcomes = [now for then, now in calls if rule in then.fired][:1]
        if reason := reasons.find_reason(outcomes + after.main_outcomes, rule):
            return tell_why(reason)
        if after.skipped and rule in self._settings[1].rules:
            return Why("The model is skipped, so the rule is not reached.", [], [])
        return Why("The rule is not in use.", [], [])

    def _blame(self, firing: Firing, side: Side, reason: Why) -> Cause:
        behind = self._find_edits(firing.id) if side == "both" else []
        if not behind:
            # Of all that could have decided it, the settings that did on either side.
            could = self._find_deciding(firing.id)
            did = {setting.key for setting in (*reason.settings, *firing.why.settings)}
            behind = [change for change in could if change.key in did] or could
        return Cause(firing, side, behind, reason.sentence)

    def _find_edits(self, rule: str) -> list[Change]:
        """Find the changes to what a rule does."""
        keys = [key for side in self._settings for key in side.used_by(side.rules[rule])]
        return self._select([f"{rule}:then", *keys])

    def _find_deciding(self, rule: str) -> list[Change]:
        """Find the changes to when a rule fires, or else to the rules that store what it reads."""
        direct, stored = [], []
        for side in (side for side in self._settings if rule in side.rules):
            direct += (keys := side.deciding(side.rules[rule]))
            stored += [key for writer in side.writers(keys) for key in side.deciding(writer)]
        return self._select(direct) or self._select(stored)

    def _select(self, keys: Container[str]) -> list[Change]:
        return [change for change in self.changes if change.key in keys]


def _undo_each(found: list[Change], old: Replayer, new: Replayer) -> dict[str, Replayer]:
    if len(found) < 2 or new.evaluator.policy["writer"]:  # More replays would spend its tokens.
        return {}
    before, sides = old.evaluator.params, {}
    for change in found:
        pack, _, name = change.key.partition(".")
        if name in before.get(pack, ()):
            params = {pack: {name: before[pack][name]}}
            with suppress(InputError):  # A file, for one, cannot change for a single session.
                new.evaluator.session(params=params)
                sides[change.key] = replace(new, params=params)
    return sides if len(sides) <= _MOST_SETTINGS_TRIED else {}


def _compare_lines(old: list[str], new: list[str]) -> Lines:
    old, new = ([line for line in side if line.strip()] for side in (old, new))
    if max(len(old), len(new)) > _MOST_LINES_ALIGNED:
        shared, signed = set(old) & set(new), (("-", old), ("+", new))
        return [(sign, line) for sign, side in signed for line in side if line not in shared]
    hunks = islice(difflib.unified_diff(old, new, n=0), 2, None)  # Past the names of the files.
    return [(line[0], line[1:]) for line in hunks if line[0] != "@"]
