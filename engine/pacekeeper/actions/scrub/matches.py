"""Finding phrases in a draft's running text. What becomes of them is decided in `changes`."""

from collections.abc import Iterator
from typing import NamedTuple

from pacekeeper.actions.scrub.args import Scrub
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.inline import MARKS
from pacekeeper.draft.prose import Prose
from pacekeeper.draft.spans import BLOT, Range, blotted
from pacekeeper.draft.unit import LOWEST_HEADING, Unit
from pacekeeper.text.patterns import Pattern
from pacekeeper.text.sentences import COLONS

# The kinds of block that a paragraph introduces, by its last character.
LEADS_INTO = {":": ("list", "code", "table", "quote"), "?": ("list",)}
LEADS_INTO |= {"：": LEADS_INTO[":"], "？": LEADS_INTO["?"]}

_REACH = {"code": "code", "link": "links", "quote": "quotes"}  # By kind of span.


class Matches(NamedTuple):
    """What was found in one run of prose. Ranges are in order, and count from its start."""

    leaf: Unit
    prose: Prose
    places: list[Range]
    spared: list[Range]  # These may not even go along with their sentence.
    clouded: set[Range]  # Those of the places that run across text that is out of reach.


def find_matches(draft: Draft, scrub: Scrub) -> list[Matches]:
    if scrub.where != "anywhere":
        return _find_at_edge(draft, scrub)
    reads_quotes = not scrub.reach.isdisjoint(("quotes", "all"))

    def search(blocks: list[Unit]) -> Iterator[Matches]:
        for block in blocks:
            is_barred = block.kind == "code" or (block.kind == "quote" and not reads_quotes)
            if not is_barred and scrub.phrases.may_occur_in(draft.slice(block)):
                yield from search(block.children)
                yield from (_find_in_passage(block, one, scrub) for one in draft.passages(block))

    return [matches for matches in search(draft.blocks) if matches.places]


def find_introduced(draft: Draft, leaf: Unit) -> Unit | None:
    """Find the block that would make no sense without this paragraph's last sentence."""
    block = leaf.next
    kinds = LEADS_INTO.get(draft.slice(leaf).rstrip(MARKS)[-1:], ())
    return block if block and leaf.kind == "paragraph" and block.kind in kinds else None


def only_heads(draft: Draft, block: Unit) -> bool:
    """Say whether a block can only be a rule or a heading. "**Paris**" may be the answer."""
    if block.kind == "rule" or 0 < block.level <= LOWEST_HEADING:
        return True
    return draft.slice(block).rstrip(MARKS).endswith(COLONS)


def _find_at_edge(draft: Draft, scrub: Scrub) -> list[Matches]:
    """Find the matches in the unbroken run of sentences that opens or closes the draft."""
    step = -1 if scrub.where == "closing" else 1
    run: list[Matches] = []
    for block in draft.blocks[::step]:
        lead_in = block.previous
        if step < 0 and block.kind == "list" and lead_in and find_introduced(draft, lead_in):
            continue
        is_prose = block.kind in ("paragraph", "title")
        if not (is_prose and scrub.phrases.may_occur_in(draft.slice(block))):
            break
        found = _find_in_passage(block, draft.prose(block), scrub)
        places: list[Range] = []
        waiting, whole = found.places[::-step], True
        for start, end in list(found.prose.sentences())[::step]:
            reached = bool(places) and places[-1][0] < end and start < places[-1][1]
            while waiting and waiting[-1][0] < end and start < waiting[-1][1]:
                places.append(waiting.pop())
                reached = True
            if not reached:
                whole = False
                break
        run += [found._replace(places=sorted(places))] if places else []
        if not whole:
            break
    return run[::step]


def _find_in_passage(leaf: Unit, prose: Prose, scrub: Scrub) -> Matches:
    reach, everywhere = scrub.reach, "all" in scrub.reach
    spared = [(start, end) for start, end, _ in scrub.spared.find(prose.source)]
    prose = prose.blot(spared) if spared else prose
    view = prose.mask
    if reach != {"prose"}:
        barred = [s[1:] for s in prose.spans if not everywhere and _REACH.get(s.kind) not in reach]
        view = blotted(prose.source, sorted(barred + spared))
    places = [
        (start, end)
        for start, end, phrase in scrub.phrases.find(view)
        if isinstance(phrase, Pattern) or reach != {"prose"} or not _is_joined(view, start, end)
    ]
    if not (everywhere or "prose" in reach or leaf.within("quote")):
        places = [place for place in places if not prose.mask[slice(*place)].strip(BLOT)]
    clouded = {(start, end) for start, end in places if BLOT in view[start:end] and not everywhere}
    spared += [(start, end) for kind, start, end in prose.spans if kind == "element"]
    return Matches(leaf, prose, places, sorted(spared), clouded)


def _is_joined(mask: str, start: int, end: int) -> bool:
    """Say whether two characters beside a match make it part of a path or an identifier."""
    return any(
        outward.isascii() and outward[1:].isalnum() and outward[0] in "_/\\.@"
        for outward in (mask[max(0, start - 2) : start][::-1], mask[end : end + 2])
    )
