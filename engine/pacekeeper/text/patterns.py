"""A policy's regular expressions. RE2 runs them, so no text can make one backtrack.

RE2 finds one match in linear time, but may read to the end of the text for each. So after its first
few matches, a pattern looks only a window ahead, unless the match needs more than that.
"""

import functools
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

import re2

from pacekeeper import limits

_TARGET = "<target>"  # A group that stands for the match, where the rest is only its context.
LUHN = "luhn"  # A group whose digits have to pass the check that card numbers do.

_UNBOUNDED_SEARCHES = 64
_WINDOW_BYTES = 8192

# An emoji as Unicode's UTS 51 has it: a picture by default, or a symbol that a variation selector
# or a skin tone makes one. The whole blocks are taken, to cover emoji that are yet to come.
_PICTURE = (
    "[⌚⌛⏩-⏬⏰⏳◽◾☔☕☹☺♈-♓♿⚓⚠⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽✅✊-✌✨❌❎❓-❕❗❤➕-➗➰➿⬛⬜⭐⭕"
    "\U0001f004\U0001f0cf\U0001f18e\U0001f191-\U0001f19a\U0001f201\U0001f21a\U0001f22f"
    "\U0001f232-\U0001f23a\U0001f250\U0001f251\U0001f300-\U0001f64f\U0001f680-\U0001f6ff"
    "\U0001f7e0-\U0001f7ff\U0001f90c-\U0001f9ff\U0001fa70-\U0001faff]"
)
_SYMBOL = "[©®‼⁉™\u2139\u2190-\u2bff〰〽㊗㊙\U0001f170-\U0001f251]"
_STYLE = "[\ufe0f\U0001f3fb-\U0001f3ff]"
_TAGS = "[\U000e0020-\U000e007f]"
_EMOJI = (
    "(?:[\U0001f1e6-\U0001f1ff]{1,2}|[0-9#*]\ufe0f?\u20e3"
    f"|(?:{_PICTURE}[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]?|{_SYMBOL}{_STYLE})\ufe0f?{_TAGS}*"
    f"(?:\u200d(?:{_PICTURE}|{_SYMBOL}){_STYLE}*)*)"
)
_ANY_EMOJI = r"\p{Emoji}"
# One character, class or escape of a pattern, a group's opening, or a setting of flags.
_ATOM = re.compile(
    r"""\\Q.*?(?:\\E|\Z)|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*+\]|\(\?(?:[imsU-]*[:)]|P?<\w+>)
    |\\(?:[pPx]\{[^}]*\}|x..|[pP].|[0-7]{1,3}|.)|\{\d+(?:,\d*)?\}|.""",
    re.VERBOSE | re.DOTALL,
)
_CAPTURE = re.compile(r"\((\?P?<\w+>)?")
_MAY_REPEAT = re.compile(r"[*+{].*|\(.*\)")  # A repeat reaches back over a setting of flags.
_ANCHORS = ("^", "$", r"\A", r"\z")
_NEGATED = re.compile(r"\.|(?:\[.*)?(?:\[:?\^|\\[SDWP]|\\p\{\^).*", re.DOTALL)
_NEEDS_EDGES = re.compile(r"\\[Az]|\(\?\w*-\w*m.*")  # To such an atom, a line's end is no end.
_STRUCTURE = re.compile(r"[()|*+?].*|\{\d.*")
_FEW_PATTERNS = 16
_SIEVE_BYTES = 32 * 1024 * 1024  # With less, RE2 forgets its states and has to work them out again.


class Pattern(str):
    """An item of a phrase list that is a regular expression. It equals no literal phrase."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pattern) and str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


class Search:
    """A compiled pattern. Raises ValueError, with the reason, for one that cannot be used."""

    def __init__(self, pattern: str) -> None:
        if len(pattern) > limits.PATTERN_CHARS:
            raise ValueError(f"it is longer than {limits.PATTERN_CHARS:,} characters")
        atoms = self._atoms = _split(pattern)
        if r"\C" in atoms:
            raise ValueError(r"\C would match half a character")
        if any(atom[0] == "[" and _ANY_EMOJI in atom for atom in atoms):
            raise ValueError(f"{_ANY_EMOJI} is a sequence, so it cannot stand inside [ ]")
        self._regex = _compile("".join(atoms))
        if self._regex.programsize > limits.PATTERN_STEPS:
            raise ValueError("it is too large once its repeats are written out")
        groups = enumerate((atom for atom in atoms if _CAPTURE.fullmatch(atom)), 1)
        self._targets = [number for number, atom in groups if _TARGET in atom] or [0]
        self._checked = self._regex.groupindex.get(LUHN.encode())
        if self._regex.search(b""):
            raise ValueError("it matches even where there is no text")

    @functools.cached_property
    def spans_lines(self) -> bool:
        return any(map(_sees_other_lines, set(self._atoms)))

    def find_open(self, text: str) -> int:
        """Find the first match that leaves its line, or may once the text goes on. Else its end."""
        if not self._unfinished:
            return 0
        data = _encode(text)
        for match, _, _ in self._scan(self._unfinished, data):
            if match.end() == len(data) or b"\n" in data[slice(*match.span())]:
                return len(data[: match.start()].decode())
        return len(text)

    @functools.cached_property
    def _unfinished(self) -> "re2._Regexp | None":
        """The pattern, but the text's end may stand for all that is left of it."""
        if any(map(_NEEDS_EDGES.fullmatch, self._atoms)):
            return None
        atoms = (one if _STRUCTURE.fullmatch(one) else rf"(?:{one}|\z)" for one in self._atoms)
        return _compile("".join(atoms))

    def find(self, text: str) -> Iterator[tuple[int, int]]:
        """Give the start and end of each match that is not empty."""
        data = _encode(text)
        read = at = 0  # One place, in bytes and in characters.
        for match, start, end in self._scan(self._regex, data):
            if end > start and self._passes_check(match):
                first = at + len(data[read:start].decode())
                read, at = end, first + len(data[start:end].decode())
                yield first, at

    def equals(self, text: str) -> bool:
        match = self._regex.fullmatch(_encode(text))
        return match is not None and self._passes_check(match)

    def _passes_check(self, match: "re2._Match[bytes]") -> bool:
        written = (self._checked and match[self._checked]) or b""
        digits = [int(digit) for digit in re.findall(rb"\d", written)][::-1]
        return (sum(digits[::2]) + sum(sum(divmod(2 * one, 10)) for one in digits[1::2])) % 10 == 0

    def _scan(
        self, regex: "re2._Regexp", data: bytes
    ) -> Iterator[tuple["re2._Match[bytes]", int, int]]:
        """Give each match, with the start and end of its target."""
        position = searches = 0
        while position < len(data):
            searches += 1
            match, edge = None, position + _WINDOW_BYTES
            if searches > _UNBOUNDED_SEARCHES:
                match = regex.search(data, position, edge)
            if match is None or match.end() > edge - 4:  # The edge may have split a character.
                match = regex.search(data, position)
            if match is None:
                return
            spans = [span for span in map(match.span, self._targets) if span[0] >= 0] or [(0, 0)]
            start, end = min(spans)[0], max(end for _, end in spans)
            yield match, start, end
            position = end if end > start else max(match.end(), position + 1)


search = functools.lru_cache(maxsize=1024)(Search)


class Sieve:
    """Tells which of some patterns may match in a text.

    A few are tried in one pass. Of more, which would be slow together, only those are tried whose
    words are in the text.
    """

    def __init__(self, patterns: Sequence[str], *, in_passages: bool = False) -> None:
        """With `in_passages`, a match in any passage that is taken by itself counts too."""
        self._patterns, options = patterns, _make_options()
        options.max_mem = _SIEVE_BYTES
        self._match: Callable[[bytes], Iterable[int] | None]
        try:
            if len(patterns) > _FEW_PATTERNS:
                add = functools.partial((sieve := re2.Filter()).Add, options=options)
            else:
                add = (sieve := re2.Set.SearchSet(options)).Add
            for pattern in patterns:
                add(_encode(_loosen(pattern) if in_passages else f"(?m){''.join(_split(pattern))}"))
            sieve.Compile()
            self._match = sieve.Match
        except re2.error:  # They are too large for that.
            self._match = lambda _: range(len(patterns))

    def sift(self, text: str) -> Sequence[str]:
        found = self._match(_encode(text))
        return [self._patterns[index] for index in sorted(found)] if found else ()


def _loosen(pattern: str, *, keeps_exceptions: bool = False) -> str:
    """Give a pattern that matches wherever this one's target may, also with some text blotted out.

    It has no anchors and no exceptions, and takes any character where this one rules some out.
    """
    mark, flags = "(?U:)", ""  # The mark matches nothing, and shows where the target is.
    groups = [[""], [""]]  # The alternatives of each group that is open.
    for atom, following in pairwise((*_split(pattern), ")", "")):
        if atom == "|":
            groups[-1].append("")
        elif atom == ")":
            choices = groups.pop()
            marked = [one for one in choices if mark in one and not keeps_exceptions]
            # In a repeat, or beside another target, an alternative with none may be no exception.
            if marked and (_MAY_REPEAT.fullmatch(following) or pattern.count(_TARGET) > 1):
                return _loosen(pattern, keeps_exceptions=True)
            groups[-1][-1] += f"(?:{'|'.join(marked or choices)})"
        elif atom[0] == "(":
            flags = "(?i)" if "i" in atom and "<" not in atom else flags
            # A setting of flags leaves an idle one, so that the atoms around it stay apart.
            groups[-1][-1] += "(?U)" if atom.endswith(")") else mark * (_TARGET in atom)
            groups += [] if atom.endswith(")") else [[""]]
        elif atom in _ANCHORS:
            groups[-1][-1] += "(?:)"
        else:
            groups[-1][-1] += "(?s:.)" if _NEGATED.fullmatch(atom) else atom
    return flags + groups[0][0]


def _split(pattern: str) -> list[str]:
    """Give a pattern's atoms, with an emoji written out and a quotation as its characters."""
    atoms: list[str] = []
    for atom in _ATOM.findall(unicodedata.normalize("NFC", pattern)):
        if atom.startswith(r"\Q"):
            atoms += map(re2.escape, atom[2:].removesuffix(r"\E"))
        else:
            atoms += _ATOM.findall(_EMOJI) if atom == _ANY_EMOJI else [atom]
    return atoms


def _make_options() -> re2.Options:
    options = re2.Options()
    options.log_errors = False
    return options


def _compile(pattern: str) -> "re2._Regexp":
    try:
        return re2.compile(_encode(f"(?m){pattern}"), _make_options())
    except re2.error as error:
        reason = error.args[0]
        reason = reason.decode(errors="replace") if isinstance(reason, bytes) else str(reason)
        raise ValueError(reason.replace("(?m)", "").replace(_EMOJI, _ANY_EMOJI)[:120]) from None


def _sees_other_lines(atom: str) -> bool:
    if atom[0] == "(":
        return "<" not in atom and ("s" in atom or "-" in atom)
    if atom in (r"\b", r"\B") or atom[0] not in "[\\":
        return "\n" in atom
    return atom in (r"\A", r"\z") or _compile(atom).search(b"\n") is not None


@functools.lru_cache(maxsize=2)
def _encode(text: str) -> bytes:
    return text.encode(errors="replace")
