"""Finding which of many cues a text holds, in one pass of RE2.

A cue is some whole words. Case and punctuation do not count. `^` ties it to the start of the text
and `$` to the end. `(a|b|)` offers alternatives of whole words, `#` stands for a number in digits
and `…` for up to four words. In scripts written without spaces, each character is a word.
"""

import functools
import re
from collections.abc import Iterable, Mapping

import re2

from pacekeeper.text.folding import fold

FIRST_SPACELESS = "\u2e80"  # CJK radicals; kana and ideographs follow.
_MARKS = '!"#$%&()*+,./:;<=>?@[\\]^_`{|}~-\t\r\n'
_TO_SPACES = bytes.maketrans(_MARKS.encode(), b" " * len(_MARKS)).lower()
_TO_EDGES = bytes.maketrans(_MARKS.encode(), b"^" * len(_MARKS)).lower()
_NOT_CJK = bytes(range(0xE3)) + bytes(range(0xEE, 0x100))
_WIDE_MARK = re.compile("[“”„¿¡«»—–…。、，！？：；（）「」【】•\u00a0\u3000]")
_CJK_CHARACTER = re.compile("([\u2e80-\ud7ff])")
_WELL_FORMED = re.compile(r"(?:[^()|]++|\([^()]*+\))*+")
_LEAD = re.compile(r"^\^(?:\([^()]*\) )?… (?=[^$])")
_SIGN = re.compile(r"([()|^$#…])")
# In the text that RE2 is given, `^` stands at each edge of a sentence.
_GAP, _EDGE = "[ ^]+", r"\^[ ^]*"
_SIGNS = {"(": "(?:", "^": _EDGE, "$": _EDGE, "#": f"[0-9]+{_GAP}", "…": f"(?:[^ ^]+{_GAP}){{0,4}}"}
_MOST_BYTES = 64 * 1024 * 1024
_NONE: frozenset[str] = frozenset()


def words_of(text: str) -> list[str]:
    """The words of a text in lower case, with straight apostrophes."""
    return _space(text).decode().split()


def is_spaceless(text: str) -> bool:
    """Whether the text has CJK characters. They are told by their first byte, which is quick."""
    return not text.isascii() and bool(text.encode(errors="replace").translate(None, _NOT_CJK))


def fault(cue: str) -> str:
    """What is wrong with a cue, or an empty string."""
    if _WELL_FORMED.fullmatch(cue):
        return ""
    if "(" in cue or ")" in cue:
        return "each '(' needs its own ')', and brackets do not nest"
    return "alternatives go in brackets, as in (a|b)"


def without_lead(cue: str) -> str:
    """Drop an opening such as "^the …". Counting words from every mark of a long text is slow."""
    return _LEAD.sub("", cue)


class Cues:
    """Cues by role. One pass over a text finds all of its roles."""

    def __init__(self, cues: Mapping[str, Iterable[str]]) -> None:
        listed = {role: tuple(filter(words_of, some)) for role, some in cues.items()}
        self._roles = [role for role in listed if listed[role]]
        self._match = _compile(tuple(listed[role] for role in self._roles)).Match

    def find_roles(self, sentence: str) -> frozenset[str]:
        return self._find(_space(sentence))

    def suspect_roles(self, text: str) -> frozenset[str]:
        """Find the roles that some sentence of a text may have, taking each mark for an edge."""
        spaced = _space(text, _TO_EDGES).replace(b"^'", b"^^")
        return self._find(spaced.replace(b"^", b" ^"))

    def _find(self, spaced: bytes) -> frozenset[str]:
        found = self._match(b" ^ %s ^" % spaced)
        return frozenset(map(self._roles.__getitem__, found)) if found else _NONE


@functools.lru_cache(maxsize=16)
def _compile(roles: tuple[tuple[str, ...], ...]) -> re2.Set:
    options = re2.Options()
    options.log_errors, options.max_mem = False, _MOST_BYTES
    patterns = re2.Set.SearchSet(options)
    for cues in roles:
        patterns.Add("[ ^](?:" + "|".join(map(_translate, cues)) + ")")
    patterns.Compile()
    return patterns


def _translate(cue: str) -> str:
    """Write a cue for RE2. Each word takes the gap after it, so an alternative may be empty."""
    parts = []
    for at, part in enumerate(_SIGN.split(cue)):
        if at % 2:
            parts.append(_SIGNS.get(part, part))
        else:
            parts += [re2.escape(word) + _GAP for word in words_of(part)]
    return "".join(parts)


def _space(text: str, marks: bytes = _TO_SPACES) -> bytes:
    """Give a text in lower case, with its marks replaced and spaces around each CJK character."""
    if not text.isascii():
        text = _WIDE_MARK.sub(",", fold(text).replace("’", "'")).lower()
        text = " ".join(_CJK_CHARACTER.split(text)) if is_spaceless(text) else text
    return text.encode(errors="replace").translate(marks)
