"""`select`: drop the reply's low-scored items, and put the rest in order of score.

- Zeros always go. Scores under the threshold go unless nothing else would stay. Ties keep their
  order. With few items only zeros go, and nothing moves.
- Items move only among their neighbours, and never in a procedure, in prose, or where the reply
  refers to one by its place. A gap there, or in a list that the reply counts, is pointed out.
- Scores are the host's or a model's. With neither, nothing is done. A model's never drop what
  must be seen.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TypedDict

from pacekeeper.actions.work import Frame, Request, Work
from pacekeeper.actions.writer import RefusedError, ask, revised
from pacekeeper.draft.alarms import find_alarms
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.edit import Splice, emptied_titles
from pacekeeper.draft.items import Group, blocks_of, find_trailing_labels, key, listed, readings
from pacekeeper.draft.prose import words
from pacekeeper.draft.reader import Reader
from pacekeeper.draft.reading import Reading
from pacekeeper.draft.steps import Steps
from pacekeeper.draft.unit import Unit
from pacekeeper.errors import ScoresError
from pacekeeper.model.policy import Table
from pacekeeper.text.phrases import Phrases
from pacekeeper.text.sentences import COLONS

_ITEM_CHARS = 600  # Of each item, and of the prompt, as the model sees them.
_MOST_ASKED = 60
_BEST = 10
_NUMBERED = re.compile(r"[#№](\d+)")


class Order:
    """A `runnable` table, ready to tell where the place of an item matters."""

    def __init__(self, table: Table) -> None:
        self.steps = Steps(table)
        self._names = frozenset(table["item_names"])
        self._positions = frozenset(table["positions"])
        self._placed = self._names.union(table["stand_ins"])
        self._sequence = frozenset(table["sequence_words"])
        self._purpose = frozenset(table.get("purpose_words", ()))
        self._sorting = Phrases(table.get("order_cues", ()))
        self._pointing = Phrases(table.get("item_pointers", ()))
        self._counting = frozenset(table.get("counting_words", ()))

    def is_fixed(self, draft: Draft, group: Group) -> bool:
        """Say whether these are steps, or are pointed at: "option 2", "#2", "the first one"."""
        intro, texts = _read_intro(draft, group), [*map(draft.text, group)]
        in_sequence = sum(not self._sequence.isdisjoint(words(text[:20])[:1]) for text in texts)
        has_purpose = not self._purpose.isdisjoint(words(intro)[:1])
        if in_sequence > 1 or (has_purpose and any(map(self.steps.is_order, texts))):
            return True
        if self.steps.are_steps(draft, group, intro) or self._sorting.occur_in(intro):
            return True
        if any(map(self._pointing.occur_in, texts)):
            return True
        numbers = {str(item.number) for item in group if item.number is not None}
        if not numbers.isdisjoint(_NUMBERED.findall(draft.source)):
            return True
        return any(
            (word in self._positions and following in self._placed)
            or (word in self._names and following in numbers)
            for line in draft.source.split("\n")
            for word, following in pairwise(words(line))
        )

    def is_counted(self, draft: Draft, group: Group) -> bool:
        """Say whether the reply gives these as all that there are: "four risks", "all of these"."""
        said = words(_read_intro(draft, group))
        return str(len(group)) in said or not self._counting.isdisjoint(said)

    def is_free(self, draft: Draft, group: Group) -> bool:
        """Say whether items that are not fixed may move.

        Numbers and orders may have a sequence that no cue shows, so they move only among choices.
        """
        orders = sum(self.steps.is_order(draft.text(item)) for item in group)
        if group[0].number is None and orders * 2 <= len(group):
            return group[0].kind == "item" or not draft.text(group[0])[:1].isdigit()
        intro, steps = _read_intro(draft, group), self.steps
        offers_choice = steps.choice_intros.occur_in(intro.rpartition(". ")[2])
        return offers_choice and not steps.step_intros.occur_in(intro)


class Args(TypedDict):
    scores: list[float]
    threshold: float
    min_items: float
    request: str
    revise: bool
    empty: str
    gap: str
    cues: Order
    reading: Reading


def apply(work: Work, args: Args) -> None:
    scores, draft = list(args["scores"]), work.draft
    if not (scores or ((work.writer or args["revise"]) and args["request"])) or draft.is_data:
        return
    draft = _set_labels_apart(draft)
    groups = _find_groups(draft, len(scores)) if scores else listed(draft)
    items = [item for group in groups for item in group]
    scores = scores or _ask_for_scores(work, args, items)
    if not scores:
        return
    ranked = len(items) >= args["min_items"]
    least = args["threshold"] if ranked and max(scores) >= args["threshold"] else 0
    scored = zip(items, scores, strict=True)
    kept = {item: score for item, score in scored if score > 0 and score >= least}
    dropped = [item for item in items if item not in kept]
    splices: list[Splice] = []
    has_gap, order = False, args["cues"]
    for group in (group for group in groups if len(group) > 1):
        moves = not order.is_fixed(draft, group) and order.is_free(draft, group)
        if not moves or order.is_counted(draft, group):
            has_gap |= 0 < sum(item in kept for item in group) < len(group)
        if moves and ranked:
            splices += _reorder(draft, group, kept)
    staying = {block for item in kept for block in blocks_of(item)}
    result = draft.apply(splices, _add_titles(draft, dropped) - staying)
    if has_gap and args["gap"]:
        work.frames.append(Frame(work.step["rule"], "append", args["gap"]))  # It must not fold.
    work.note(scores=scores, dropped=len(dropped))
    if not result.source.strip() and not args["empty"]:
        return
    work.draft = result if result.source.strip() else Draft(args["empty"])
    work.scores = {key(draft, item): score for item, score in kept.items()}
    if sources := [draft.slice(item) for item in dropped]:
        work.hidden.append(("\n" if dropped[0].kind == "item" else "\n\n").join(sources))
        for source in sources:
            work.edit("dropped", source)
    if splices:
        work.edit("reordered")


def _set_labels_apart(draft: Draft) -> Draft:
    """Make each trailing label a paragraph, so that no item moves past it."""
    lists = (block for block in draft.blocks if block.kind == "list")
    labels = (label for block in lists for label in find_trailing_labels(draft, block).values())
    splices = [Splice(*label.span(), f"\n{label[0]}\n") for label in labels]
    return draft.apply(splices) if splices else draft


def _find_groups(draft: Draft, count: int) -> list[Group]:
    """Give the reading of the draft that has `count` items."""
    found = readings(draft)
    sizes = {name: sum(map(len, groups)) for name, groups in found.items()}
    for name, size in sizes.items():
        if size == count:
            return found[name]
    has = ", ".join(f"{name}: {size}" for name, size in sizes.items()) or "it has none"
    raise ScoresError(f"'scores' holds {count}, but needs one for each top-level item ({has}).")


def _spare_alarms(work: Work, args: Args, items: list[Unit], scores: list[float]) -> list[float]:
    """Raise the score of each item that must be seen, so that it is kept."""
    reader = Reader(work.draft, args["reading"], args["cues"].steps, "", work.numbers_to_call)
    alarms = [units[0].start for _, units in find_alarms(reader)]
    least = max(args["threshold"], 1)
    return [
        max(score, least) if any(item.start <= at < item.end for at in alarms) else score
        for item, score in zip(items, scores, strict=True)
    ]


def _ask_for_scores(work: Work, args: Args, items: list[Unit]) -> list[float]:
    if not args["min_items"] <= len(items) <= _MOST_ASKED:
        return []

    def accept(answer: str) -> list[float]:
        numbers = answer[answer.find("[") + 1 :].partition("]")[0].replace(",", " ").split()
        try:
            scores = [float(score) for score in numbers]
        except ValueError:
            raise RefusedError("the answer is not a list of numbers") from None
        if len(scores) != len(items) or not all(0 <= score <= _BEST for score in scores):
            raise RefusedError(f"the answer is not {len(items)} scores from 0 to {_BEST}")
        if not any(scores):
            raise RefusedError("every score is 0")
        return _spare_alarms(work, args, items, scores)

    lines = [
        f"[{number}] {' '.join(work.draft.slice(item)[:_ITEM_CHARS].split())}"
        for number, item in enumerate(items, 1)
    ]
    parts = [args["request"], work.prompt[:_ITEM_CHARS], "\n".join(lines)]
    request = "\n\n".join(filter(None, parts))
    if work.writer:
        return ask(work, request, accept) or []
    return revised(work, Request(*[work.masked(request)] * 2), accept) or []


def _add_titles(draft: Draft, dropped: list[Unit]) -> set[Unit]:
    """Give the dropped blocks, and each title or announcement left with nothing under it."""
    gone = {block for item in dropped for block in blocks_of(item)}
    for block in draft.blocks:
        if block.kind == "list" and gone.issuperset(block.children):
            gone.add(block)
            before = block.previous
            if before and before.kind == "paragraph" and draft.text(before).endswith(COLONS):
                gone.add(before)
    gone |= emptied_titles(draft.blocks, gone)
    first = next((block for block in draft.blocks if block not in gone), None)
    return gone | {first} if first and first.index and first.kind == "rule" else gone


def _reorder(draft: Draft, group: Group, kept: dict[Unit, float]) -> Iterator[Splice]:
    """Give the splices that put a group's kept items in order of score."""
    places = [item for item in group if item in kept]
    best = sorted(places, key=lambda item: -kept[item])
    for number, (place, item) in enumerate(zip(places, best, strict=True), group[0].number or 0):
        text = draft.slice(item) if item.number is None else _renumber(draft.slice(item), number)
        if text != draft.slice(place):
            yield Splice(place.start, place.end, text)


def _read_intro(draft: Draft, group: Group) -> str:
    """Give the words that stand just above a group."""
    first = group[0].parent or group[0].children[0]
    return draft.text(first.previous) if first.previous and not first.previous.children else ""


def _renumber(item: str, number: int) -> str:
    rest = item.lstrip().lstrip("0123456789")
    wider = len(str(number)) - (len(item.lstrip()) - len(rest))
    return f"{number}{rest}".replace("\n ", "\n " + " " * wider)
