"""Helpers for work in several stages. Neither calls a model.

Both take the params of any pack that declares the ones they read, so a profile drives them.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from pacekeeper.actions.fit.pages import clipped
from pacekeeper.draft.alarms import find_alarms
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.items import listed
from pacekeeper.draft.reader import Reader
from pacekeeper.draft.reading import Reading
from pacekeeper.draft.steps import Steps
from pacekeeper.errors import InputError
from pacekeeper.policy import tables

__all__ = ["Chain", "Context", "gather_context"]

_POINT_CHARS = 240


class Chain:
    """Hands each stage a structured summary of the one before, and stops for review.

    Reads the params `chain`, `review_after_stages` and `summary_points`. With `chain` off it hands
    on the raw output, and never stops.
    """

    def __init__(self, params: Mapping[str, Any]) -> None:
        self._on, self._review_after, self._points = _read(
            params, "chain", "review_after_stages", "summary_points"
        )
        self._stages: list[str] = []
        self._unreviewed = 0
        self._context = ""

    @property
    def needs_review(self) -> bool:
        """Whether someone must look at the last output before another stage may run."""
        return bool(self._on) and self._unreviewed >= self._review_after

    def context(self) -> str:
        """Give the next stage's input: JSON with `stage`, `earlier`, `points` and `omitted`.

        It is empty before the first stage. Raises InputError while a review is due.
        """
        self._refuse_unreviewed()
        return self._context

    def add(self, stage: str, output: str, points: Iterable[str] | None = None) -> None:
        """Record a stage's output. Its summary is `points`, or else its warnings and items.

        Raises InputError while a review is due.
        """
        self._refuse_unreviewed()
        if self._on:
            most = int(self._points)
            kept, omitted = _choose_points(output, most) if points is None else (list(points), 0)
            summary = {"stage": stage, "earlier": self._stages, "points": kept, "omitted": omitted}
            output = json.dumps(summary, ensure_ascii=False)
        self._context = output
        self._stages.append(stage)
        self._unreviewed += 1

    def reviewed(self) -> None:
        """Say that the last output has been reviewed, so that the chain may go on."""
        self._unreviewed = 0

    def _refuse_unreviewed(self) -> None:
        if self.needs_review:
            raise InputError(
                f"{self._unreviewed} stages have run without a review. "
                f"Check the output of '{self._stages[-1]}', then call reviewed()."
            )


class Context(NamedTuple):
    """What `gather_context` chose, each part in the order in which it was given."""

    enclosing: list[str]
    before: list[str]
    after: list[str]


def gather_context(
    params: Mapping[str, Any],
    budget: int,
    *,
    before: Sequence[str] = (),
    after: Sequence[str] = (),
    enclosing: Sequence[str] = (),
    size: Callable[[str], int] = len,
) -> Context:
    """Choose whole entries around an event, within a budget.

    Reads the params `asymmetric_context` and `context_ratio`. Enclosing context is taken first. The
    rest is split by the ratio, nearest the event first, and room that one side leaves goes to the
    other.

    Args:
        budget: The most that the entries may add up to, as `size` counts.
        before: What led up to the event, oldest first.
        after: What followed it, oldest first.
        enclosing: What it is part of (the thread, the project), most important first.
        size: Counts an entry. Pass a tokenizer's count for a budget in tokens.
    """
    asymmetric, ratio = _read(params, "asymmetric_context", "context_ratio")
    if budget < 0:
        raise InputError(f"The budget must be 0 or more, not {budget}.")
    if any(isinstance(entries, str) for entries in (before, after, enclosing)):
        raise InputError("'before', 'after' and 'enclosing' are lists of texts, not one text.")
    around = []
    for entry in enclosing:
        if (cost := size(entry)) <= budget:
            around.append(entry)
            budget -= cost
    share = budget / (1 + (ratio if asymmetric else 1))
    _, reserved = _take_nearest(after, share, size)
    earlier, used = _take_nearest(reversed(before), budget - reserved, size)
    later, _ = _take_nearest(after, budget - used, size)
    return Context(around, earlier[::-1], later)


def _take_nearest(
    entries: Iterable[str], room: float, size: Callable[[str], int]
) -> tuple[list[str], int]:
    """Take the first entries that fit, with no gap among them. Give the room used too."""
    taken, used = [], 0
    for entry in entries:
        if used + (cost := size(entry)) > room:
            break
        taken.append(entry)
        used += cost
    return taken, used


def _choose_points(output: str, most: int) -> tuple[list[str], int]:
    """Give the first items, or else sentences, with any warning outside them. Count the rest."""
    reader = Reader(draft := Draft(output), *_load_cues())
    items = [item for group in listed(draft) for item in group]
    taken = {leaf for item in items for leaf in item.leaves()}
    prose = [part for leaf in draft.leaves if leaf not in taken for part in draft.parts(leaf)]
    prose = [part for part in prose if not (items and reader.announced(part))]
    texts = {one: " / ".join(map(draft.text, one.leaves())).split() for one in items + prose}
    alarms = {unit for _, units in find_alarms(reader) for unit in units}.intersection(prose)
    kept = alarms.union([*filter(texts.get, items or prose)][:most])
    points = [" ".join(texts[one]) for one in sorted(kept, key=lambda one: one.start)]
    omitted = sum(map(bool, texts.values())) - len(kept)
    return [clipped(point, _POINT_CHARS, "…") for point in points], omitted


@cache
def _load_cues() -> tuple[Reading, Steps]:
    return Reading(tables.load_shipped("reading")), Steps(tables.load_shipped("runnable"))


def _read(params: Mapping[str, Any], *names: str) -> list[Any]:
    if missing := [name for name in names if name not in params]:
        raise InputError(
            f"The params lack '{missing[0]}'. Pass one pack's: evaluator.params[name]."
        )
    return [params[name] for name in names]
