"""Finding a policy's phrases in text, in time linear in the text.

A phrase is literal. It matches whole words, whatever their case, Unicode form or width, and sees
through curly apostrophes, emphasis marks and line wraps. A `*` at either end lets the word go on
there, so `hyperfocus*` finds "hyperfocused". Scripts written without spaces need no word boundary,
and each of their letters ends a word of another script.
An item that is a `Pattern` is a regular expression instead, and sees the text's Markdown marks.
"""

import functools
import re
from collections.abc import Iterable, Iterator, Sequence

import re2

from pacekeeper.text.folding import Folded, fold, fold_with_places
from pacekeeper.text.patterns import Pattern, Sieve, search

_VARIANTS = ("'’‘ʼ´", '"“”„', "-‐‑")
_SIGNS = frozenset("+#$%<=>")
_WINDOW = 600  # Room for the longest phrase allowed, and some punctuation.
_WORD = re.compile(r"[^\W_]+")
_WIDE_MARK = re.compile(r"[^\x00-\x7f](?<![^\Wʼ])")
# A letter of Thai, Lao, Burmese, Khmer or CJK. Ranges that list these are far slower to compile.
_SPACELESS = r"[^\W\0-\u0dff\u0f00-\u0fff\u10a0-\u177f\u1800-\u2e7f]"
# The scripts of India and Sri Lanka, whose vowel signs are part of a word but no letters to `re`.
_INDIC = r"[\u0900-\u0963\u0966-\u0df3]"
_SPACE_FOR_MARKS = bytes(
    code if code > 127 or chr(code).isalnum() else ord(" ") for code in range(256)
)
_LONG_LIST = 3000  # Past this many phrases, splitting a text into words is quicker than RE2.
_MARKS = r"[*_~]{0,6}+"


class Phrases:
    """A list of phrases. Nothing is compiled until a text calls for it."""

    def __init__(self, items: Iterable[str]) -> None:
        self.items = tuple(items)
        self._literals = [item for item in self.items if not isinstance(item, Pattern)]
        self._patterns = [item for item in self.items if isinstance(item, Pattern)]
        self.has_patterns = bool(self._patterns)

    @functools.cached_property
    def _long(self) -> list[str]:
        """The items that may match from one line into the next."""
        long = [pattern for pattern in self._patterns if search(pattern).spans_lines]
        return long + [phrase for phrase in self._literals if len(phrase.split()) > 1]

    @property
    def within_lines(self) -> bool:
        return not self._long

    def find_open(self, text: str) -> int:
        """Find the first match that leaves its line, or may once the text goes on. Else its end."""
        if not all(isinstance(item, Pattern) for item in self._long):
            return 0
        starts = [search(pattern).find_open(text) for pattern in self._long]
        if (folded := fold(text)) != text:
            found = (search(pattern).find_open(folded) for pattern in self._long)
            starts += [fold_with_places(text).restore(at, at)[0] for at in found]
        return min(starts, default=len(text))

    def find(self, text: str) -> list[tuple[int, int, str]]:
        """Give each match as (start, end, phrase), left to right; of two that overlap, the longer.

        A pattern's match joins one that it overlaps, so that no end of a secret is left over.
        """
        apart: list[tuple[int, int, str]] = []
        for match in sorted(self._find_all(text), key=lambda match: (match[0], -match[1])):
            if not apart or match[0] >= apart[-1][1]:
                apart.append(match)
            elif isinstance(match[2], Pattern) and match[1] > apart[-1][1]:
                apart[-1] = (apart[-1][0], match[1], apart[-1][2])
        return apart

    def occur_in(self, text: str) -> bool:
        return any(self._find_all(text))

    def may_occur_in(self, text: str) -> bool:
        """Say whether there may be a match in the text, or in a passage of it taken by itself."""
        if self._literals and self._index.sift(text):
            return True
        if not self.has_patterns:
            return False
        sift, folded = self._passage_sieve.sift, fold(text)
        return bool(sift(text) or (folded != text and sift(folded)))

    def occur_anywhere(self, text: str) -> bool:
        """Say whether a phrase is in the text as it is written, even inside a word."""
        is_written = any(map(_straighten(text).__contains__, self._straight))
        return is_written or any(self._find_patterns(text)) or any(self._find_patterns(fold(text)))

    def open(self, text: str) -> bool:
        """Say whether the text's first words are one of the phrases."""
        matches = self.find(text[:_WINDOW])
        return bool(matches) and not bare(text[: matches[0][0]])

    def equal(self, text: str) -> bool:
        """Say whether the text is one of the phrases and nothing more, punctuation aside."""
        for pattern in map(search, self._patterns):
            forms = {text.strip(), fold(text).strip()}
            if any(pattern.equals(one) or pattern.equals(one.rstrip(".!?")) for one in forms):
                return True
        plain, signs, most = self._wholes
        if len(text) > _WINDOW or len(text.split(None, most)) > most:
            return False
        exact = fold(text).strip().casefold()
        return bare(text) in plain or not signs.isdisjoint((exact, exact.rstrip(".!")))

    @functools.cached_property
    def _wholes(self) -> tuple[set[str], set[str], int]:
        """The phrases as bare words, those that this would change ("+1"), and the most words."""
        plain, signs = set(), set()
        for phrase in filter(str.strip, self._literals):
            if (words := bare(phrase)) and not phrase.startswith("-") and _SIGNS.isdisjoint(phrase):
                plain.add(words)
            else:
                signs.add(fold(phrase).strip().casefold())
        # Enough for the longest phrase, and for a few emoji or marks that stand apart.
        return plain, signs, 4 + max((phrase.count(" ") + 1 for phrase in plain), default=0)

    @functools.cached_property
    def _straight(self) -> list[str]:
        return [_straighten(phrase) for phrase in self._literals if phrase]

    @functools.cached_property
    def _index(self) -> "_Index":
        return _Index(self._literals)

    @functools.cached_property
    def _sieve(self) -> Sieve:
        return Sieve(self._patterns)

    @functools.cached_property
    def _passage_sieve(self) -> Sieve:
        return Sieve(self._patterns, in_passages=True)

    def _find_all(self, text: str) -> Iterator[tuple[int, int, str]]:
        folded = fold(text)
        restore = fold_with_places(text).restore if folded != text else None
        candidates = self._index.sift(text) if self._literals else ()
        among_spaceless = bool(candidates) and _has_spaceless(text)
        for phrase in candidates:
            lowered = _lower_with_places(text)
            for match in _compile(phrase, among_spaceless).finditer(lowered.text):
                span = lowered.restore(*match.span()) if lowered.moved else match.span()
                yield *(restore(*span) if restore else span), phrase
        if restore:
            yield from ((*restore(a, b), item) for a, b, item in self._find_patterns(folded))
        if self.has_patterns:
            yield from self._find_patterns(text)

    def _find_patterns(self, text: str) -> Iterator[tuple[int, int, str]]:
        for pattern in self._sieve.sift(text) if self.has_patterns else ():
            yield from ((start, end, pattern) for start, end in search(pattern).find(text))


class _Index:
    """Tells which literal phrases have their words in a text, in one pass over it."""

    def __init__(self, phrases: list[str]) -> None:
        options = re2.Options()
        options.encoding = re2.Options.Encoding.LATIN1
        options.max_mem += sum(map(len, phrases)) * 1024
        self._set, self._in_set = re2.Set.SearchSet(options), list[str]()
        self._by_word: dict[bytes, list[tuple[list[bytes], str]]] = {}
        for phrase in phrases:
            words, (opens, ends) = _space(phrase).split(), _find_edges(_lower(phrase))
            is_whole = words and "*" not in phrase and not _has_spaceless(phrase)
            if len(phrases) > _LONG_LIST and is_whole:
                self._by_word.setdefault(max(reversed(words), key=len), []).append((words, phrase))
            else:
                self._set.Add(b" " * opens + b" +".join(words) + b" " * ends)
                self._in_set.append(phrase)
        self._set.Compile()

    def sift(self, text: str) -> Sequence[str]:
        spaced = _space(text)
        indexes = self._set.Match(spaced) if self._in_set else None
        found = [self._in_set[index] for index in sorted(indexes)] if indexes else []
        if not self._by_word:
            return found
        for word in sorted(self._by_word.keys() & (present := set(spaced.split()))):
            found += [phrase for words, phrase in self._by_word[word] if present.issuperset(words)]
        return found


@functools.lru_cache(maxsize=2)  # A prompt is held against many lists.
def bare(text: str) -> str:
    """Give the words of a text in lower case, one space apart."""
    return " ".join(_WORD.findall(_lower(text).casefold()))


def _straighten(text: str) -> str:
    return _lower(text).replace("’", "'")


def _lower(text: str) -> str:
    return _lower_with_places(text).text


@functools.lru_cache(maxsize=2)  # One turn looks at its prompt and its draft many times.
def _lower_with_places(text: str) -> Folded:
    """Fold a text into lower case. "İ" would become two letters, and "ё" is often typed "е".

    "ß" is "ss" and "ς" is "σ", as they are in capitals.
    """
    lowered = fold(text).replace("İ", "i").lower().replace("ё", "е").replace("ς", "σ")
    if "ß" not in lowered:
        return Folded(lowered)
    places = enumerate(match.start() for match in re.finditer("ß", lowered))
    moved = tuple((at + before, at + before + 2, at, at + 1) for before, at in places)
    return Folded(lowered.replace("ß", "ss"), moved)


@functools.lru_cache(maxsize=4)
def _space(text: str) -> bytes:
    """Give a text in lower case, with a space at each end and for all but letters and digits."""
    plain = _lower(text)
    plain = plain if plain.isascii() else _WIDE_MARK.sub(" ", plain)
    if _has_spaceless(plain):
        plain = " ".join(re.split(f"({_SPACELESS}+)", plain))
    return f" {plain} ".encode().translate(_SPACE_FOR_MARKS)


def _find_edges(phrase: str) -> tuple[bool, bool]:
    """Say whether a word has to start where a phrase does, and whether one has to end with it."""
    core = phrase.strip().strip("*").strip() or " "
    return _is_letter(core[0]) and phrase[0] != "*", _is_letter(core[-1]) and phrase[-1] != "*"


@functools.lru_cache(maxsize=8192)
def _compile(written: str, among_spaceless: bool) -> re.Pattern[str]:
    phrase = _lower(written)
    letter = f"(?!{_SPACELESS})" * among_spaceless + r"[^\W_]"
    letter = f"(?:{letter}|{_INDIC})" if _has_indic(phrase) else letter
    core, (opens, ends) = phrase.strip().strip("*").strip(), _find_edges(phrase)
    source = r"[\s*_~]++".join("".join(map(_character, word)) for word in core.split())
    if opens:
        # The look behind comes after the first letters, so that `re` can scan for them quickly.
        first = next((core[:i] for i, char in enumerate(core) if not char.isalnum()), core)
        source = rf"{first}(?<!{letter}{first}){source[len(first) :]}"
    if core and _is_letter(core[-1]):
        source += f"(?!{letter})" if ends else f"(?:{letter})*+"
    return re.compile(source or "(?!)")


def _character(char: str) -> str:
    if char.isalnum() or char in "*_~":
        return re.escape(char)
    variants = next((group for group in _VARIANTS if char in group), char)
    return f"{_MARKS}[{re.escape(variants)}]"


def _is_letter(char: str) -> bool:
    return not _has_spaceless(char) if char.isalnum() else _has_indic(char)


def _has_indic(text: str) -> bool:
    return not text.isascii() and bool(re.search(_INDIC, text))


def _has_spaceless(text: str) -> bool:
    return not text.isascii() and bool(re.search(_SPACELESS, text))


NO_PHRASES = Phrases(())
