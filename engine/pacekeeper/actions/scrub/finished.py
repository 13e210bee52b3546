"""How much of a streamed opening is whole sentences and blocks, however the draft goes on."""

import re
from functools import lru_cache

from pacekeeper.actions.scrub.args import Scrub
from pacekeeper.actions.scrub.matches import LEADS_INTO, find_matches, only_heads
from pacekeeper.actions.scrub.redaction import may_match
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.inline import MARKS
from pacekeeper.draft.prose import Prose
from pacekeeper.draft.protected import LAYOUT_TAGS
from pacekeeper.draft.spans import first_unclosed
from pacekeeper.text.phrases import Phrases

# Nothing is finished but by a line's end, or by the first word after it or after a stop.
_TO_LAST_NEWS = re.compile(r"(?s:.*)(?:\n|(?:\n|[.!?…]\S{0,8}\s)\s*+\S++\s|[。！？][^\x00-\x7f])")
_BRACKETS = (("(", ")"), ("[", "]"), ("（", "）"), ("「", "」"))
_MAY_HEAD = re.compile(r"#|[-=*_~:：]$")  # The last line of a heading, a rule or a label.
_MAY_BE_JSON = re.compile(r'[^{\[]*+[{\[]\s*+(?:["\d{\[-]|true|false|null|\Z)')
_TAG = re.compile(r"<([A-Za-z][\w:.-]*)")
_LONE_OPENER = re.compile(r"(?m)^[ \t]*+(?:\$\$|\\\[|\\begin\{.*|<([A-Za-z][\w:.-]*).*>)[ \t\r]*$")

# Most chunks finish nothing, and so ask for the same text again.
parsed = lru_cache(maxsize=8)(Draft)


class Blocks(str):
    """Text that ends with a whole block. Not told so, each scrub would lag one behind the last."""

    __slots__ = ()


def find_part(opening: str, scrub: Scrub) -> tuple[str, bool]:
    """Give the start of an opening on which the action does what it will do on the whole draft.

    Also say whether that ends with a whole block, and not just a sentence.
    """
    opening = f"{opening}\n\n" if isinstance(opening, Blocks) else opening
    lines = opening[: opening.rfind("\n") + 1]
    text = opening[: find_news(opening)] if scrub.goes_by_sentence else lines
    # Whatever stands before a blank line is finished, unless later text could protect a match.
    is_clear = not text or (text.endswith(("\n\n", "\n\r\n")) and is_clean(text, scrub))
    text, is_whole = (text.rstrip(), True) if is_clear else _cut_at_whole_unit(text, lines, scrub)
    may_lead = scrub.how == "drop_sentence" and text.rstrip(MARKS)[-1:] in LEADS_INTO
    if text and (scrub.where == "closing" or may_lead):
        return _cut_undecided(text, scrub) or (text, is_whole)
    return text, is_whole


def is_clean(text: str, scrub: Scrub) -> bool:
    """Say whether a finished text has no match. Blocks that were just cleared are not searched."""
    cleared, text = list_cleared(scrub), text.rstrip("\n")
    if not text or (earlier := cleared[0]).startswith(f"{text}\n"):
        return True
    if may_match(text.removeprefix(earlier), scrub):
        return False
    cleared[0] = f"{text}\n\n"
    return True


@lru_cache(maxsize=32)
def list_cleared(scrub: Scrub) -> list[str]:
    """Give a list of one: the latest text in which a scrub found nothing."""
    return [""]


def find_news(opening: str) -> int:
    """Find the end of the last text that may have finished a sentence or a block."""
    news = _TO_LAST_NEWS.match(opening)
    return news.end() if news else 0


@lru_cache(maxsize=32)
def _cut_undecided(text: str, scrub: Scrub) -> tuple[str, bool] | None:
    """Cut off what may yet turn out to close the reply, or to introduce a list, if any may."""
    draft, is_closing = parsed(text), scrub.where == "closing"
    found = find_matches(draft, scrub) if not is_clean(text, scrub) else []
    found = found if is_closing else [one for one in found if one.leaf is draft.leaves[-1]][-1:]
    if not (found or (is_closing and _MAY_HEAD.search(text, text.rfind("\n") + 1))):
        return None
    end = len(text)
    if found:
        first, prose = found[0], found[0].prose
        earlier = [stop for _, stop in prose.sentences() if stop <= first.places[0][0]]
        if earlier and prose.emphasis_is_closed(earlier[-1]):
            return text[: prose.start + earlier[-1]], False
        end = first.leaf.start
    # A title or a rule goes if all that follows it does.
    under = [leaf for leaf in draft.leaves if leaf.end <= end]
    while under and is_closing and only_heads(draft, under[-1]):
        under.pop()
    return text[: under[-1].end] if under else "", True


def _cut_at_whole_unit(text: str, lines: str, scrub: Scrub) -> tuple[str, bool]:
    """Cut a text after its last finished block or sentence. `lines` are its finished lines."""
    draft, phrases = parsed(text), scrub.phrases
    if draft.leaves and draft.leaves[-1].kind != "paragraph":
        # Half a line may look like a fence, a rule or a table's and turn out to be none.
        draft = parsed(lines)
    if not draft.leaves:
        return "", True
    last, limit = draft.leaves[-1], _find_doubt(draft, phrases)
    after = draft.source[last.end :]
    ends = [leaf.end for leaf in draft.leaves[:-1]]
    if last.kind in ("paragraph", "table"):
        is_finished = after.count("\n") > 1 and not after.strip()
    elif last.kind == "code" and scrub.is_wide and (last.info is None or draft.is_open(last)):
        code = draft.code(last)  # JSON is redacted by its values, and so only when it is whole.
        is_finished = not (_MAY_BE_JSON.match(code) and may_match(code, scrub))
    else:  # An empty item may yet be filled, and protected text is prose if prose follows it.
        is_finished = last.kind not in ("item", "protected")
    if is_finished:
        ends.append(last.end)
    elif last.kind == "paragraph" and scrub.goes_by_sentence:
        ends += [last.start + end for end in _find_sure_end(draft.prose(last), phrases)]
    end = max((end for end in ends if end <= limit), default=0)
    return draft.source[:end], not last.start < end < last.end


def _find_doubt(draft: Draft, phrases: Phrases) -> int:
    """Find where a tag or a mark of math leaves it open whether a phrase is protected.

    Later text may close a tag. And a part that ends after a stray opener would take it for real.
    """
    source = draft.source
    has_marks = any(mark in source for mark in ("<", "$$", "\\"))
    for leaf in draft.leaves if has_marks and phrases.may_occur_in(source) else ():
        if leaf.kind == "code":
            continue
        stray = leaf.what in ("", "html") and _LONE_OPENER.search(source, leaf.start, leaf.end)
        if stray and (stray[1] or "").lower() not in LAYOUT_TAGS:
            return leaf.start
        for tag in _TAG.finditer(source, leaf.start, leaf.end):
            may_close = leaf is draft.leaves[-1] or source[tag.start() - 1 : tag.start()] in "\n"
            if may_close and tag[1].lower() not in LAYOUT_TAGS and f"</{tag[1]}>" not in source:
                return tag.start()
    return len(source)


def _find_sure_end(prose: Prose, phrases: Phrases) -> list[int]:
    """Find the end of the last sentence that no later text can join to another, if any."""
    mask = prose.mask
    unclosed = [first_unclosed(mask), mask.find("|")]
    unclosed += [mask.find(opener, mask.rfind(closer) + 1) for opener, closer in _BRACKETS]
    limit = min(at for at in unclosed if at >= 0)
    starts_and_ends = [place for place in prose.sentences() if place[0] < limit]
    ends = [end for _, end in starts_and_ends[-2:-1]]
    return [end for end in ends if not phrases.occur_in(mask) or prose.emphasis_is_closed(end)]
