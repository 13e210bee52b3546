"""Turning matches into the cuts and splices that a rule asks for."""

from collections.abc import Iterator
from dataclasses import replace

from pacekeeper.actions.scrub import deletion
from pacekeeper.actions.scrub.args import Change, Scrub
from pacekeeper.actions.scrub.matches import Matches, find_introduced, find_matches, only_heads
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.edit import Splice, emptied_titles
from pacekeeper.draft.inline import MARKS, capitalised
from pacekeeper.draft.prose import Cut, Prose
from pacekeeper.draft.spans import BLOT, Range
from pacekeeper.draft.unit import Unit

_KINDS = {"drop_sentence": "dropped", "rewrite": "rewritten", "delete": "deleted"}
_PUNCTUATION = tuple(",;:.!?")


def change_prose(draft: Draft, scrub: Scrub) -> tuple[Draft, list[Change]]:
    """Give the draft after the action on its running text, and what was done to it."""
    found, edits = find_matches(draft, scrub), list[Change]()
    if scrub.how == "delete":
        unmarked, edits = deletion.without_emphasis(draft, found)
        draft, found = unmarked, found if unmarked is draft else find_matches(unmarked, scrub)
    removed: list[Unit] = []
    splices: list[Splice] = []
    kind = _KINDS.get(scrub.how, "replaced")
    for matches in found:
        leaf, prose, source = matches.leaf, matches.prose, matches.prose.source
        cuts: list[Cut] = []
        made: list[Change] = []
        for sentence, places in _by_sentence(matches):
            new = _cuts(matches, sentence, places, scrub)
            ends_leaf = scrub.how == "drop_sentence" and new and new[-1].end == len(source)
            orphan = find_introduced(draft, leaf) if ends_leaf else None
            if orphan and (scrub.where != "closing" or scrub.only_remarks):
                new, orphan = [], None
            cuts += new
            made += [(kind, source[c.start : c.end].strip(), c.text) for c in new]
            made += [] if new else _flags(source, places)
            if orphan:
                removed.append(orphan)
                made.append(("dropped", draft.slice(orphan), ""))
        result = prose.without(cuts)
        if not result and _is_label(leaf) and scrub.is_style:
            made = _flags(source, matches.places)
        elif not result and leaf.kind != "table":
            removed.append(leaf)
        elif cuts:
            splices.append(Splice(prose.start, prose.start + len(source), result))
        edits += made
    if removed and scrub.where == "closing":
        titles = emptied_titles(draft.blocks, removed)
        if all(only_heads(draft, title) for title in titles):
            removed += titles
        elif scrub.is_style:
            return change_prose(draft, replace(scrub, how="flag"))
    return draft.apply(splices, removed), edits


def _cuts(matches: Matches, sentence: Range, places: list[Range], scrub: Scrub) -> list[Cut]:
    """The cuts for one sentence. With none, its phrases are flagged."""
    prose, language, strict = matches.prose, scrub.language, scrub.only_remarks
    mask = prose.mask
    clear = [place for place in places if place not in matches.clouded]
    if scrub.how == "replace":
        return [cut for place in clear if (cut := _replacement(prose, place, scrub.text))]
    if scrub.how == "delete":
        clear = [place for place in clear if not deletion.is_marks(prose, place)]
        return deletion.cuts(prose, sentence, clear, language) if clear else []
    if scrub.how == "rewrite":
        return language.rewrite(mask, sentence, places[0]) if len(places) == 1 else []
    # A title or a cell names something. But a paragraph is a title too once it is underlined, and
    # by then a stream has sent all but its last sentence.
    kind = matches.leaf.kind
    is_name = kind == "table" or (kind == "title" and sentence[1] == len(mask))
    if scrub.how == "flag" or (strict and (is_name or clear != places)):
        return []
    if language.is_remark(mask, sentence, places):
        return [Cut(*sentence)]
    cuts = language.clause_cuts(mask, sentence, places, strict)
    if not cuts and not strict:
        cuts = [Cut(*sentence)]
    harms = any(
        cut.start < end and start < cut.end for cut in cuts for start, end in matches.spared
    )
    return [] if harms else cuts


def _by_sentence(matches: Matches) -> Iterator[tuple[Range, list[Range]]]:
    """Each sentence that holds a phrase. Two that a phrase runs across count as one."""
    waiting, opened = matches.places[::-1], 0
    places: list[Range] = []
    for start, end in matches.prose.sentences():
        opened = opened if places else start
        while waiting and waiting[-1][0] < end:
            places.append(waiting.pop())
        if places and places[-1][1] <= end:
            yield (opened, end), places
            if not waiting:
                return
            places = []


def _is_label(leaf: Unit) -> bool:
    """Whether sub-items would hang from an empty bullet without this leaf."""
    opens_item = leaf.index == 0 and leaf.within("item") is leaf.parent
    return opens_item and leaf.next is not None and leaf.next.kind == "list"


def _replacement(prose: Prose, place: Range, text: str) -> Cut | None:
    source, (start, end) = prose.source, place
    if prose.mask[start] == BLOT:
        return Cut(start, end, text)
    original = source[start:end].lstrip(MARKS)
    opens = original[:1].isupper() and not original[1:2].isupper()
    if text.startswith(_PUNCTUATION):
        # Punctuation follows a word, with no space between, and is not doubled.
        before = source[max(0, start - 8) : start].rstrip(" " + MARKS + '"”')
        if not before or before.endswith(("\n", ">", "(", *_PUNCTUATION)):
            return None
        start -= source[start - 1] == " "
        if source.startswith(_PUNCTUATION, end) and not source[end + 1 : end + 2].isalnum():
            return Cut(start, end)
    if source[end - 1].isspace() or not source[end : end + 1].strip():  # That space stays.
        text = text.rstrip(" ")
    return Cut(start, end, capitalised(text) if opens else text)


def _flags(source: str, places: list[Range]) -> list[Change]:
    return [("flagged", source[start:end], "") for start, end in places]
