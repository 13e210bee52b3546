"""What became of each sentence, row and block of a draft, and which alarms left view.

The draft is compared with the result, word for word, so it does not matter which action or model
made the change. What counts as an alarm is `draft.alarms`' decision.
"""

import functools
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby, pairwise
from typing import Literal, NamedTuple

from pacekeeper.decide.decider import Decider
from pacekeeper.decide.protection import numbers_to_call
from pacekeeper.draft.alarms import find_alarms
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.measure import CJK, in_view
from pacekeeper.draft.questions import has_question
from pacekeeper.draft.reader import Reader
from pacekeeper.draft.reading import Reading
from pacekeeper.draft.steps import Steps
from pacekeeper.draft.unit import Unit
from pacekeeper.errors import LimitError
from pacekeeper.model.policy import Table
from pacekeeper.outcome import Outcome
from pacekeeper.policy import tables
from pacekeeper.policy.signatures import signatures
from pacekeeper.workbench import packs

# "hidden" is what did not fit a channel without folds, and "more" brings back.
Fate = Literal["shown", "reworded", "folded", "hidden", "withheld", "removed"]
Words = tuple[str, ...]

_IN_VIEW = ("shown", "reworded")
_KINDS = {"failure": "failure", "awaits": "decision"}  # Else a warning.
_RIVALS = 20  # Comparing each passage with every other would take quadratic time.
_HALF_IN_COMMON = 1 / 3  # Two passages that each share half of their runs share a third of all.
_WORD = re.compile(rf"[^\W_{CJK}]+|[^\W_]")
_FOLD_TAG = re.compile(r"</?details[^<>]*>|<summary>[^<>]*</summary>")


class Mark(NamedTuple):
    """It holds from its offset in the draft up to the next mark."""

    start: int
    fate: Fate
    alarm: str = ""  # The kind, if this is an alarm that left view.


class Loss(NamedTuple):
    """An alarm that left view."""

    kind: str  # "warning", "failure", "question", or "decision" for what goes with a question.
    fate: Fate
    text: str


class Fates(NamedTuple):
    marks: tuple[Mark, ...] = ()
    losses: tuple[Loss, ...] = ()

    @property
    def left_view(self) -> bool:
        return any(mark.fate not in _IN_VIEW for mark in self.marks)

    @property
    def withheld(self) -> bool:
        return any(mark.fate == "withheld" for mark in self.marks)


def trace(before: str, outcome: Outcome, prompt: str, body: str | None = None) -> Fates:
    """Find what the outcome of a reply keeps of `before`: its draft, or another policy's result.

    `body` is that result without its notices. They are no loss, unless a number to call has gone.
    """
    if before == outcome.text:
        return Fates()
    draft = Draft(before)
    try:
        fates = _judge_parts(draft, outcome)
    except LimitError:
        return Fates()
    helplines = numbers_to_call(outcome.decider.linker)
    if body is not None:
        for part, text in zip(fates, map(draft.slice, fates), strict=True):
            if text not in body and (text in outcome.text or not helplines.occur_in(text)):
                fates[part] = "shown"
    reader = Reader(draft, *_load_cues(outcome.decider), prompt, helplines)
    # What the draft had folded away itself was never in view.
    seen = _pool(_read_words(in_view(before)))
    gone = {part for part in fates if fates[part] not in _IN_VIEW}
    gone = {part for part in gone if _measure_share(_read_part(draft, part), seen) == 1}
    losses, kinds = [], dict[Unit, str]()
    for role, units in find_alarms(reader) if gone else ():
        if parts := [p for unit in units for p in reader.parts(unit) if p in gone]:
            text = " ".join(dict.fromkeys(map(draft.text, parts)))
            asks = role == "awaits" and has_question(text)
            kind = "question" if asks else _KINDS.get(role, "warning")
            losses.append(Loss(kind, fates[parts[0]], text))
            kinds |= dict.fromkeys(parts, kind)
            gone.difference_update(parts)
    every = (Mark(part.start, fate, kinds.get(part, "")) for part, fate in fates.items())
    marks = tuple(next(alike) for _, alike in groupby(every, lambda mark: mark[1:]))
    return Fates(marks, tuple(dict.fromkeys(losses)))


def remove_frames(outcome: Outcome) -> str:
    text = outcome.text
    for edit in outcome.edits:
        text = text.replace(edit["after"], "", 1) if edit["kind"] == "frame" else text
    return text


def _judge_parts(draft: Draft, outcome: Outcome) -> dict[Unit, Fate]:
    parts = dict(_split(draft))
    text = remove_frames(outcome)
    seen = [words for _, words in _split(Draft(in_view(text)))]
    view = Counter(seen)
    drafted = set(parts.values())
    new = [words for words in seen if words not in drafted]
    # A wrapped line or a channel's markup may divide the same words anew.
    regrouped = _pool(tuple(chain(*new)))
    reworded = set(_find_originals(new, [words for words in parts.values() if words not in view]))
    withheld = [edit["before"] for edit in outcome.edits if edit["kind"] == "withheld"]
    places: dict[Fate, set[Words]] = {
        "withheld": _pool(*map(_read_words, withheld)),
        "folded": _pool(*Counter(words for _, words in _split(Draft(text))) - view),
        "hidden": _pool(_read_words(outcome.hidden)),
        "reworded": regrouped,
    }

    def judge(words: Words) -> Fate:
        if words in view or _measure_share(words, regrouped) == 1:
            return "shown"
        if words in reworded:
            return "reworded"
        exact = (place for place, pool in places.items() if _measure_share(words, pool) == 1)
        near = (place for place, pool in places.items() if _measure_share(words, pool) >= 0.5)
        return next(exact, None) or next(near, "removed")

    return {part: judge(words) for part, words in parts.items()}


def _find_originals(new: list[Words], old: list[Words]) -> Iterator[Words]:
    """Give for each new passage the old one that it is most like, if they have half in common."""
    runs = {words: _pool(words) for words in old}
    holders: dict[Words, list[Words]] = {}
    for words, own in runs.items():
        for run in own:
            holders.setdefault(run, []).append(words)
    for own in map(_pool, new):
        votes = Counter(words for run in sorted(own) for words in holders.get(run, [])[:_RIVALS])
        rivals = (words for words, _ in votes.most_common(_RIVALS))
        likeness = {words: len(own & runs[words]) / len(own | runs[words]) for words in rivals}
        if likeness and max(likeness.values()) >= _HALF_IN_COMMON:
            yield max(likeness, key=likeness.__getitem__)


def _pool(*passages: Words) -> set[Words]:
    """Give the words, and the pairs of words, in these passages."""
    return {run for words in passages for run in (*zip(words), *pairwise(words))}


def _measure_share(words: Words, pool: set[Words]) -> float:
    """Give the share of a passage's pairs of words that are in the pool."""
    runs: list[Words] = [*pairwise(words)] or [words]
    return sum(run in pool for run in runs) / len(runs)


def _split(draft: Draft) -> Iterator[tuple[Unit, Words]]:
    for leaf in draft.leaves:
        for part in draft.parts(leaf):
            if words := _read_part(draft, part):
                yield part, words


def _read_part(draft: Draft, part: Unit) -> Words:
    return _read_words(draft.code(part) if part.kind == "code" else draft.slice(part))


def _read_words(text: str) -> Words:
    return tuple(_WORD.findall(_FOLD_TAG.sub(" ", text).casefold()))


@functools.lru_cache(maxsize=2)
def _load_cues(decider: Decider) -> tuple[Reading, Steps]:
    """Give the tables by which the policy reads a draft, or else the shipped ones."""
    policy = decider.policy

    def load(kind: str) -> Table:
        for _, action in (found for pack in policy["packs"] for found in packs.actions(pack)):
            for name, argument in signatures()[action["name"]]["args"].items():
                if argument.get("format") == kind:
                    own = policy["constants"][action["args"][name][1]]
                    assert isinstance(own, dict)
                    return own
        return tables.load_shipped(kind)

    return Reading(load("reading")), Steps(load("runnable"))
