"""Sentence boundaries in one paragraph of plain text or inline Markdown, in linear time.

- A sentence keeps its closing quotes, brackets and emphasis marks: `**Done.** Next` is two.
- No boundary falls inside a code span or brackets, or before a lower-case word.
- A line break is not a boundary, since text may be wrapped.
- The paragraph's language file and sentencex know the abbreviations. sentencex is asked about
  two words at a time, because it misreads Markdown and is quadratic within a paragraph.
"""

import functools
import re
from collections.abc import Iterator

import sentencex

from pacekeeper.text.languages import find_conventions

COLONS = (":", "：")
QUESTION_MARKS = ("?", "？", "؟")
STOP_CHARS = ".!?…。！？।॥۔؟။។"  # The last are of Hindi, Urdu, Arabic, Burmese and Khmer.
_TOKEN = re.compile(rf"[{STOP_CHARS}`\\()\[\]（）「」]")
# The common case: a word too long for an abbreviation, a full stop, a space and a capital.
_PLAIN_END = re.compile(r"[a-z]{5}\. [A-Z]")
_FULL_WIDTH = "。！？"
_CLOSERS = "\"'”’»*_~"
_OPENING, _CLOSING = "([（「", ")]）」"
_BRACKET_CHARS = 400  # A bracket that is not closed this soon is taken for a stray one.
_ABBREVIATION_CHARS = 6


def sentences(text: str) -> Iterator[tuple[int, int]]:
    """Each sentence as (start, end), without the white space around it. Lazy."""
    size = len(text.rstrip())
    start = position = len(text) - len(text.lstrip())
    unpaired: set[str] = set()
    while match := _TOKEN.search(text, position, size):
        at, position = match.span()
        char = text[at]
        if char == "." and _PLAIN_END.match(text, max(at - 5, 0), size):
            yield start, position
            start = position = position + 1
            continue
        if char in STOP_CHARS:
            while position < size and text[position] in STOP_CHARS:
                position += 1
            position = _after_closers(text, position, size)
        elif char in _OPENING:
            closer = _CLOSING[_OPENING.index(char)]
            close = text.find(closer, position, position + _BRACKET_CHARS)
            if close < 0 or text.count("`", at, close) % 2:
                continue
            position = close + 1
            if at != start or text[close - 1] not in STOP_CHARS:
                continue
            if "\u3040" <= text[position : position + 1] < "\u30a0":
                continue  # A Japanese particle ties the quotation to what follows.
            at = close - 1  # A whole sentence in brackets.
        else:
            if char == "`":
                position = _after_code(text, at, unpaired)
            elif char == "\\":
                position += 1
            continue
        following = position
        while following < size and text[following].isspace():
            following += 1
        if following < size and _ends_sentence(text, start, at, position, following):
            yield start, position
            start = position = following
    if start < size:
        yield start, size


def _after_closers(text: str, position: int, size: int) -> int:
    end = position
    while end < size and text[end] in _CLOSERS:
        end += 1
    # With no space after a full-width stop, marks open the next sentence unless one is open here.
    if end > position and end < size and text[position - 1] in _FULL_WIDTH:
        before = text[max(0, position - _BRACKET_CHARS) : position]
        if text[position] == "*" and not text[end].isspace() and before.count("**") % 2 == 0:
            return position
    return end


def _after_code(text: str, start: int, unpaired: set[str]) -> int:
    end = start
    while text.startswith("`", end):
        end += 1
    ticks = text[start:end]
    close = -1 if ticks in unpaired else text.find(ticks, end)
    if close < 0:
        unpaired.add(ticks)
        return end
    return close + len(ticks)


def _ends_sentence(text: str, start: int, stop: int, end: int, following: int) -> bool:
    if text[stop] in _FULL_WIDTH:
        return True
    if following == end:
        return text[stop] in "!?" and text[end] >= "\u3040" and text[stop - 1] >= "\u3040"
    if text[following].islower():
        # Names such as iOS and macOS may open a sentence.
        word = text[following : following + 8].split()[0]
        if word.islower():
            return False
    if text[stop] != "." or text[stop - 1 : stop].isspace():
        return True
    before = text[max(start, stop - _ABBREVIATION_CHARS - 2) : stop].split()
    word = before[-1].lstrip("\"'“‘«*_([") if before else ""
    if word.isdigit():
        after = text[following : following + 12].split()[0]
        if len(word) < 4 and after[0].isalpha():
            lead = text[max(start, stop - 20) : stop].lower().split()[-2:-1]
            if not find_conventions(text)["before_ordinals"].isdisjoint(lead):
                return False  # Such as "im 4. Stock".
            if len(word) < 3 and after.istitle() and _runs_on(word, after, "de"):
                return False  # A German date.
        # The number of a step, at the start of a line.
        return bool(text[max(start, stop - 12) : stop].rpartition("\n")[2].strip("*_ 0123456789"))
    if end > stop + 1 or len(word) > _ABBREVIATION_CHARS or not word.replace(".", "").isalpha():
        return True
    known = find_conventions(text)
    if word.lower() in known["abbreviations"]:
        return False
    language = known["language"] if word.isascii() or known["language"] != "en" else "ru"
    return not _is_abbreviation(word, text[following : following + 12].split()[0], language)


def _is_abbreviation(word: str, following: str, language: str) -> bool:
    if following[0].isdigit() and word.islower() and len(word) <= (1 if word.isascii() else 3):
        return True
    if word.lower() == "no":  # Short for "number" only before one; otherwise it is an answer.
        return following[0].isdigit()
    if "." in word and (word.islower() or not word.isascii()):
        return all(len(part) <= 2 for part in word.split("."))
    if len(word) == 1 and not word.isascii():
        return word < "\u3040"
    return _runs_on(word, "Bb", language) and _runs_on(word, following, language)


@functools.lru_cache(maxsize=4096)
def _runs_on(word: str, following: str, language: str) -> bool:
    pair = f"{word}. {following}"
    probe = f"Aa {pair} cc".encode(errors="replace").decode()
    return pair[: len(word) + 3] in sentencex.segment(language, probe)[0]
