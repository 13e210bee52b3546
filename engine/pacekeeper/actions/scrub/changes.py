"""Turning matches in running text into the cuts and splices that a rule asks for."""

import re
from collections.abc import Iterator
from dataclasses import replace
from math import inf

from pacekeeper.actions.scrub.args import Change, Scrub
from pacekeeper.actions.scrub.language import Language
from pacekeeper.actions.scrub.matches import Matches, find_introduced, find_matches, only_heads
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.edit import Splice, emptied_titles
from pacekeeper.draft.inline import MARKS, as_paragraph, capitalised
from pacekeeper.draft.prose import Cut, Prose, list_between, opens_word
from pacekeeper.draft.spans import BLOT, Range
from pacekeeper.draft.unit import Unit
from pacekeeper.text.sentences import STOP_CHARS

_KINDS = {"drop_sentence": "dropped", "rewrite": "rewritten", "delete": "deleted"}
_PUNCTUATION = tuple(",;:.!?")
_PAUSES = frozenset(",;:—–，、")
_ENDS = frozenset(STOP_CHARS + ")")
_PAIRS = ("()", "[]", '""', "“”", "``", "<>", "«»", "（）", "「」", "『』", "【】", "《》")
_FILLING = MARKS + " \t"
_SIGN_OF_SENTENCE = re.compile(r"\b[a-z]{4}|\w[.!?][\s*_]*$")  # Which a Title in Capitals lacks.
# One word of comment, and a clause that may say much in small words: "Sadly, it's tonight."
_COMMENT_AND_CLAUSE = re.compile(r"\w+, \S+ \w")
_TIE = re.compile(r"\w-\w")
_ENDS_IN_WORD = re.compile(r"""[\w,][*_]* [*_("“]*\Z""")


def change_prose(draft: Draft, scrub: Scrub) -> tuple[Draft, list[Change]]:
    """Give the draft after the action on its running text, and what was done to it."""
    found, edits = find_matches(draft, scrub), list[Change]()
    if scrub.how == "delete":
        unmarked, edits = _delete_emphasis(draft, found)
        draft, found = unmarked, found if unmarked is draft else find_matches(unmarked, scrub)
    removed: list[Unit] = []
    splices: list[Splice] = []
    kind = _KINDS.get(scrub.how, "replaced")
    report = _find_report(draft, scrub.language) if found and scrub.how == "rewrite" else inf
    for matches in found:
        leaf, prose, source = matches.leaf, matches.prose, matches.prose.source
        cuts: list[Cut] = []
        made: list[Change] = []
        for sentence, places in _group_by_sentence(matches):
            is_reported = report < prose.start + sentence[1]
            new = [] if is_reported else _choose_cuts(matches, sentence, places, scrub)
            ends_leaf = scrub.how == "drop_sentence" and new and new[-1].end == len(source)
            orphan = find_introduced(draft, leaf) if ends_leaf else None
            if orphan and (scrub.where != "closing" or scrub.only_remarks):
                new, orphan = [], None
            cuts += new
            made += [(kind, source[c.start : c.end].strip(), c.text) for c in new]
            made += [] if new else _flag(source, places)
            if orphan:
                removed.append(orphan)
                made.append(("dropped", draft.slice(orphan), ""))
        result = prose.without(cuts)
        if not result and _is_label(leaf) and scrub.is_style:
            made = _flag(source, matches.places)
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


def _find_report(draft: Draft, language: Language) -> float:
    """Find where a draft first tells of someone else's words."""
    passages = (prose for leaf in draft.leaves for prose in draft.passages(leaf))
    starts = (one.start + at for one in passages for at, _, _ in language.reporting.find(one.mask))
    return next(starts, inf)


def _choose_cuts(matches: Matches, sentence: Range, places: list[Range], scrub: Scrub) -> list[Cut]:
    """Give the cuts for one sentence. With none, its phrases are flagged."""
    prose, language, strict = matches.prose, scrub.language, scrub.only_remarks
    mask = prose.mask
    clear = [place for place in places if place not in matches.clouded]
    if scrub.how == "replace":
        is_title = not _SIGN_OF_SENTENCE.search(mask, *sentence)
        replaced = (_replace(prose, one, scrub.text, is_title=is_title) for one in clear)
        return list(filter(None, replaced))
    if scrub.how == "delete":
        clear = [one for one in clear if not (_is_marks(prose, one) or _names_link(prose, one))]
        clear = [one for one in clear if not (scrub.is_style and _is_in_compound(prose, one))]
        return _delete(prose, sentence, clear, language) if clear else []
    if scrub.how == "rewrite":
        return language.rewrite(mask, sentence, places[0]) if len(places) == 1 else []
    # A title or a cell names something. But a paragraph is a title too once it is underlined, and
    # by then a stream has sent all but its last sentence.
    kind = matches.leaf.kind
    is_name = kind == "table" or (kind == "title" and sentence[1] == len(mask))
    is_name |= _is_entry(matches, sentence)
    if scrub.how == "flag" or (strict and (is_name or clear != places)):
        return []
    if strict and _COMMENT_AND_CLAUSE.match(mask[slice(*sentence)]) and places[0][0] == sentence[0]:
        return []
    if language.is_remark(mask, sentence, places):
        return [Cut(*sentence)]
    cuts = language.cut_clause(mask, sentence, places, strict)
    if not cuts and not strict:
        cuts = [Cut(*sentence)]
    harms = any(
        cut.start < end and start < cut.end for cut in cuts for start, end in matches.spared
    )
    return [] if harms else cuts


def _group_by_sentence(matches: Matches) -> Iterator[tuple[Range, list[Range]]]:
    """Give each sentence that holds a phrase. Two that a phrase runs across count as one."""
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


def _is_entry(matches: Matches, sentence: Range) -> bool:
    """Say whether a sentence is all of an item's text and has no stop, as in a list of names."""
    mask = matches.prose.mask
    is_whole = sentence == (0, len(mask)) and matches.leaf.within("item") is not None
    return is_whole and mask.rstrip(MARKS)[-1:].isalnum()


def _is_label(leaf: Unit) -> bool:
    """Say whether sub-items would hang from an empty bullet without this leaf."""
    opens_item = leaf.index == 0 and leaf.within("item") is leaf.parent
    return opens_item and leaf.next is not None and leaf.next.kind == "list"


def _replace(prose: Prose, place: Range, text: str, *, is_title: bool) -> Cut | None:
    source, (start, end) = prose.source, place
    if prose.mask[start] == BLOT:
        return Cut(start, end, text)
    original = source[start:end].lstrip(MARKS)
    # Right after another word, a capital is a name's, and is not passed on.
    is_name = not is_title and _ENDS_IN_WORD.search(prose.mask, max(0, start - 8), start)
    opens = not is_name and original[:1].isupper() and not original[1:2].isupper()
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


def _flag(source: str, places: list[Range]) -> list[Change]:
    return [("flagged", source[start:end], "") for start, end in places]


def _delete_emphasis(draft: Draft, found: list[Matches]) -> tuple[Draft, list[Change]]:
    """Take out each pair of emphasis marks of which both ends were matched."""
    splices, edits = [], []
    for matches in found:
        prose = matches.prose
        bare = [place for place in matches.places if _is_marks(prose, place)]
        gone = prose.pairs_among({at for place in bare for at in range(*place)}) if bare else set()
        if gone:
            text = "".join(char for at, char in enumerate(prose.source) if at not in gone)
            text = as_paragraph(text) if 0 in gone and not text[:1].isdigit() else text
            splices.append(Splice(prose.start, prose.start + len(prose.source), text))
            edits += [("deleted", prose.source[a:b], "") for a, b in bare if a in gone]
    return draft.apply(splices), edits


def _is_marks(prose: Prose, place: Range) -> bool:
    return not prose.mask[slice(*place)].strip(MARKS)


def _is_in_compound(prose: Prose, place: Range) -> bool:
    """Say whether a plain word is part of another, as in "just-in-time"."""
    mask, (start, end) = prose.mask, place
    edges = mask[max(0, start - 2) : start + 1], mask[end - 1 : end + 2]
    return mask[start:end].isalpha() and mask[start:end].islower() and any(map(_TIE.match, edges))


def _names_link(prose: Prose, place: Range) -> bool:
    """Say whether a picture is all of a link's text, without which the link could not be seen."""
    source, (start, end) = prose.source, place
    is_sign = not any(map(str.isalnum, source[start:end]))  # Words may be a secret, and must go.
    return is_sign and source[start - 1 : start] == "[" and source.startswith("](", end)


def _delete(prose: Prose, sentence: Range, places: list[Range], language: Language) -> list[Cut]:
    source, made = prose.source, list[Cut]()
    for start, end in _join_runs(source, places):
        cut = _widen(prose, sentence, start, end, language)
        if made and cut.start < made[-1].end:
            last = made.pop()
            cut = last._replace(end=max(last.end, cut.end))
        made.append(cut)
    left = "".join(list_between(source, sentence, made))
    if left.strip(_FILLING + STOP_CHARS + "".join(_PAUSES)):
        return made
    return [Cut(min(sentence[0], made[0].start), max(sentence[1], made[-1].end))]


def _join_runs(source: str, places: list[Range]) -> list[Range]:
    """Give the places, with those that only a space or a comma parts taken as one."""
    runs: list[Range] = []
    for start, end in places:
        if runs and not source[runs[-1][1] : start].strip(" ,"):
            start = runs.pop()[0]
        runs.append((start, end))
    return runs


def _widen(prose: Prose, sentence: Range, start: int, end: int, language: Language) -> Cut:
    """Give the cut that deletes a match, with the punctuation that it would strand."""
    source = prose.source
    while start and source[start - 1] + source[end : end + 1] in _PAIRS:
        start, end = start - 1, end + 1
    if BLOT in prose.mask[max(0, start - 1) : start] + prose.mask[end : end + 1]:
        doubled = source[start - 1 : start] == source[end : end + 1] == " "
        if prose.mask[start] == BLOT:  # Inside protected text, punctuation is not ours to mend.
            return Cut(start, end + doubled)
    floor, ceiling = max(sentence[0], start - 80), min(sentence[1], end + 80)
    head, tail = source[floor:start].rstrip(_FILLING), source[end:ceiling].lstrip(_FILLING)
    # With its next character, a mark that opens a word matches no punctuation below.
    before, after = head[-1:], tail[: 2 if opens_word(source[end : end + 1] + tail, 1) else 1]
    back, on = floor + len(head) - 1, ceiling - len(tail) + 1  # Past the mark on each side.
    if not before or before in "([":
        opens = not before and source[start].isupper() and language.takes_capital(tail)
        return Cut(start, on if after in _PAUSES else end, opens=opens)
    if before not in _PAUSES:
        # Between two words, a picture or a sign was all that kept them apart.
        parts = source[start - 1].isalnum() and source[end : end + 1].isalnum()
        is_sign = not any(map(str.isalnum, source[start:end]))
        return Cut(start, end, " " if parts and is_sign and (before + after).isascii() else "")
    if after in _ENDS or (not after and before != ":"):
        return Cut(back, end)
    if after not in _PAUSES:
        return Cut(start, end)
    if before == after and (before in "—–" or language.runs_on(head, tail)):
        return Cut(back, on, "" if source[on : on + 1].isspace() else " ")
    return Cut(back, end) if before == "," else Cut(start, on)
