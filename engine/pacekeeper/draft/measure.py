"""How much of a reply a reader sees.

A word is a run without spaces that holds a letter or digit. Two CJK characters count as one word,
and so do four of Thai, Lao, Burmese or Khmer.
"""

import functools
import math
import re
from itertools import filterfalse

from pacekeeper.draft.draft import Draft
from pacekeeper.draft.edit import Splice
from pacekeeper.draft.unit import Unit
from pacekeeper.errors import LimitError
from pacekeeper.text.cues import is_spaceless

_ASCII_MARKS = b"!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"
_CJK = re.compile(f"[{CJK}]+")
_SOUTHEAST_ASIAN = re.compile("[\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff]+")
_FENCE_OR_FOLD = re.compile(
    r"^[ \t]*+(?:(?P<fence>`{3,}+(?!.*`)|~{3,}+)|<details(?P<attributes>[^<>]*)>)"
    r"|(?<!`)(?P<close></details>)(?!`)",
    re.MULTILINE | re.IGNORECASE,
)


def count_words(text: str) -> int:
    if text.isascii():
        return len(text.encode().translate(None, _ASCII_MARKS).decode().split())
    count, encoded = 0, text.encode(errors="replace")
    # The first byte of a character is a quick sign of its script.
    for script, size, may_occur in (
        (_CJK, 2, is_spaceless(text)),
        (_SOUTHEAST_ASIAN, 4, b"\xe0" in encoded or b"\xe1" in encoded),
    ):
        if may_occur and (runs := script.findall(text)):
            count += max(math.ceil(sum(map(len, runs)) / size), len(runs))
            text = script.sub(" ", text)
    encoded = text.encode(errors="replace") if count else encoded
    words = encoded.translate(None, _ASCII_MARKS).decode().split()
    signs = [word for word in filterfalse(str.isalnum, words) if not any(map(str.isalnum, word))]
    return count + len(words) - len(signs)


def words_in(draft: Draft, unit: Unit) -> int:
    """The words of a leaf or a part. Code counts; its fence and an item's number do not."""
    if unit.kind == "item" or unit.what == "definition":
        return 0
    text = draft.slice(unit)
    if unit.info:
        return count_words(text) - count_words(unit.info)
    return count_words(text.replace("|", " ") if unit.kind in ("table", "row") else text)


def words_in_view(text: str) -> int:
    return count_words(in_view(text))


def in_view(text: str) -> str:
    """What a reply has outside every closed `<details>` fold.

    It does not parse, since a reply that is past the parser's limits is shown too.
    """
    shown, position, depth, fence = [], 0, 0, ""
    for mark in _FENCE_OR_FOLD.finditer(text):
        if fence or mark["fence"]:  # A tag in a code block is only text.
            closes = fence and (mark["fence"] or "").startswith(fence)
            fence = "" if closes else fence or mark["fence"]
        elif mark["close"]:
            position = mark.end() if depth else position
            depth = max(depth - 1, 0)
        elif depth or "open" not in mark["attributes"].lower().split():
            shown += [] if depth else [text[position : mark.start()]]
            depth += 1
    return "\n\n".join(shown if depth else [*shown, text[position:]])


@functools.lru_cache(maxsize=2)  # Several rules may ask about one draft.
def without_code(text: str) -> str:
    """A text without its code blocks and inline code. One too large to parse stays as it is."""
    draft, cuts = Draft(text), []
    try:
        for leaf in draft.leaves:
            if leaf.kind == "code":
                cuts.append(Splice(leaf.start, leaf.end))
            for prose in draft.passages(leaf):
                spans = (span for span in prose.spans if span.kind == "code")
                cuts += [Splice(prose.start + one.start, prose.start + one.end) for one in spans]
    except LimitError:
        return text
    return draft.apply(cuts).source
