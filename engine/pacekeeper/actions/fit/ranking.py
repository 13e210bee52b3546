"""The built-in scorer: the order in which a draft's parts get room, by a `scoring` table.

It remembers what the conversation has said as a bounded number of hashes of word pairs, so no
text is stored.
"""

from collections.abc import Iterator
from itertools import islice, pairwise
from zlib import crc32

from pacekeeper.actions.excerpt.chooser import Excerpt
from pacekeeper.actions.excerpt.gaps import Style
from pacekeeper.actions.excerpt.view import View
from pacekeeper.actions.fit.channel import Channel
from pacekeeper.actions.work import Work
from pacekeeper.draft.catches import find_catches
from pacekeeper.draft.items import key
from pacekeeper.draft.outline import Outline
from pacekeeper.draft.unit import Unit
from pacekeeper.model.policy import Table
from pacekeeper.text.cues import words_of

_MOST_UNITS = 400  # No channel has room for more, so the rest is hidden unread.
_REMEMBERED_PAIRS = 600
_READ_CHARS = 600
_MARKS = 3  # What a part costs beyond its own text: a bullet, or the gap before it.


def _rank(work: Work, outline: Outline, table: Table, whole: float) -> list[Unit]:
    """Give what is worth showing for itself, the best first. Given scores outweigh all guesses."""
    draft, known, given = outline.draft, frozenset(work.memory["fit"]), work.scores
    units = list(islice(_list_units(outline, draft.root, whole), _MOST_UNITS))
    ranks: dict[Unit, tuple[float, float]] = {}
    opening: Unit | None = None
    for index, unit in enumerate(units):
        sentences = list(map(outline.roles, outline.parts(unit)))
        is_item = unit.kind == "item" or unit.within("item") is not None
        if not is_item and not any(roles.isdisjoint(table["idle"]) for roles in sentences):
            continue
        gain = max(sum(table["roles"].get(role, 0) for role in roles) for roles in sentences)
        block = unit.parent if unit.kind == "sentence" else unit
        opening = opening or (block if gain >= 0 else None)
        pairs = _hash_pairs(draft.slice(unit)[:_READ_CHARS])
        restated = len(known.intersection(pairs)) / len(pairs) if pairs else 0
        closes = index >= len(units) - table["closing_parts"]
        measures = {
            "opening": (block is opening) * (1 - restated),
            "position": index / len(units),
            "restated": restated,
            "detail": outline.depth(unit),
            "item": is_item,
            "code": unit.kind == "code",
            "result": closes and not sentences[0].isdisjoint(table["concluding"]),
        }
        guess = gain + sum(table["weights"][name] * measures[name] for name in measures)
        owners = outline.owners(unit) if given else ()
        scores = [given[name] for owner in owners if (name := key(draft, owner)) in given]
        ranks[unit] = (scores[0], -index) if scores else (0, guess)
    return sorted(ranks, key=ranks.__getitem__, reverse=True)


def show_best(
    work: Work, outline: Outline, channel: Channel, table: Table, style: Style, aim: int, room: int
) -> tuple[str, str] | None:
    """Give the best units in the channel's markup, and the rest as Markdown.

    What must be seen, the best unit and the surest catches may use all the room. The others stop at
    the aim. Gives None if what must be seen does not fit, and no text if prose has to be divided.
    """
    draft, shares = outline.draft, table["shares"]

    def length(view: View) -> int:
        return channel.length(channel.write(view.text))

    def estimate(part: Unit) -> int:
        return channel.length(draft.slice(part).replace("**", "")) + _MARKS

    excerpt = Excerpt(outline, room, estimate)
    opening = outline.parts(draft.blocks[0])
    excerpt.pass_over(part for part in opening if "interjection" in outline.roles(part))
    first = next(outline.parts(draft.root))
    answer_line = [first] if work.is_written else []  # A short form's bullets hang from it.
    if not (excerpt.require_alarms() and excerpt.require(answer_line)):
        return None
    if first.kind == "sentence" and outline.announced(first):  # It says what the reply is.
        excerpt.take([first])
    stops: dict[Unit | None, int] = {}  # Where a section stops, so as to read unbroken.
    keep = 0
    for unit in _rank(work, outline, table, aim * shares["whole"]):
        title = next((owner for owner in outline.owners(unit) if owner.level), None)
        from_start = unit.siblings[: unit.index + 1] if unit.kind in ("sentence", "row") else [unit]
        if unit.start <= stops.get(title, unit.start) and not excerpt.take(from_start):
            if keep and excerpt.room < aim * (1 - shares["nearly_full"]):
                break
            stops[title] = unit.start
        if not keep and (excerpt.takes or excerpt.choice.required):
            _take_catches(excerpt)
            keep, excerpt.room = max(len(excerpt.takes), 1), excerpt.room - (room - aim)
    view = excerpt.show("", style, lambda view: length(view) <= aim, keep)
    if length(view) > aim:
        view = excerpt.show("", style, lambda view: length(view) <= room)
    if not excerpt.choice.shown:
        return None if any(leaf.kind == "code" for leaf in draft.leaves) else ("", "")
    seen = excerpt.choice.shown | excerpt.choice.passed
    return None if length(view) > room else (channel.write(view.text), outline.leave_out(seen))


def _take_catches(excerpt: Excerpt) -> None:
    wanted = excerpt.reader.reading.amounts["channel_catches"]
    for catch in find_catches(excerpt.reader):
        if wanted > 0:
            wanted -= excerpt.take(catch)


def _list_units(outline: Outline, block: Unit, whole: float) -> Iterator[Unit]:
    """Give items and paragraphs up to `whole` long, and the parts of others, but no labels."""
    if block.kind in ("title", "rule"):
        return
    is_short = block.kind in ("item", "paragraph") and block.end - block.start <= whole
    if block.children and not is_short:
        for child in block.children:
            yield from _list_units(outline, child, whole)
    elif is_short and (block.children or not outline.announced(outline.draft.parts(block)[-1])):
        yield block
    else:
        yield from (part for part in outline.draft.parts(block) if not outline.announced(part))


def _hash_pairs(text: str) -> list[int]:
    return list({crc32(" ".join(pair).encode()) >> 12: None for pair in pairwise(words_of(text))})


def remember(work: Work, text: str) -> None:
    """Add a text to what the conversation has said, and forget the oldest of that."""
    pairs = [*_hash_pairs(text[: 8 * _REMEMBERED_PAIRS]), *work.memory.get("fit", ())]
    work.memory["fit"] = list(dict.fromkeys(pairs))[:_REMEMBERED_PAIRS]
