"""Text as a reader sees it, whatever its Unicode form or width."""

import functools
import re
import unicodedata
from bisect import bisect_left, bisect_right
from typing import NamedTuple

_ASCII = bytes(range(128))
_UNSEEN = "\u00ad\u200b\u2060\ufeff"  # A soft hyphen, and spaces of no width.


class Folded(NamedTuple):
    text: str
    # Each piece whose length has changed: its start and end here, then in the original.
    moved: tuple[tuple[int, int, int, int], ...] = ()

    def restore(self, start: int, end: int) -> tuple[int, int]:
        """Give the place in the original text of a span of this one."""
        moved = self.moved
        if index := bisect_right(moved, start, key=lambda piece: piece[0]):
            _, stop, old_start, old_stop = moved[index - 1]
            start = old_start if start < stop else old_stop + start - stop
        if index := bisect_left(moved, end, key=lambda piece: piece[0]):
            _, stop, _, old_stop = moved[index - 1]
            end = old_stop + max(0, end - stop)
        return start, end


def fold(text: str) -> str:
    return text if text.isascii() or not _find_odd(text) else fold_with_places(text).text


@functools.lru_cache(maxsize=4)  # One turn looks at its prompt and its draft many times.
def fold_with_places(text: str) -> Folded:
    odd = sorted(_find_odd(text))
    marks = re.escape("".join(filter(_is_mark, odd)))
    choices = [f"(?s:.)[{marks}]{{1,8}}"] * bool(marks) + [f"[{re.escape(''.join(odd))}]"]
    moved: list[tuple[int, int, int, int]] = []

    def replace(match: re.Match[str]) -> str:
        new = _fold_piece(match[0])
        if len(new) != len(match[0]):
            start = match.start() + (moved[-1][1] - moved[-1][3] if moved else 0)
            moved.append((start, start + len(new), *match.span()))
        return new

    folded = re.sub("|".join(choices), replace, text) if odd else text
    return Folded(folded, tuple(moved))


@functools.lru_cache(maxsize=8)
def _find_odd(text: str) -> list[str]:
    """List the characters of a text that folding may change."""
    others = text.encode(errors="replace").translate(None, _ASCII).decode()
    return list(filter(_may_change, set(others)))


@functools.lru_cache(maxsize=4096)
def _fold_piece(piece: str) -> str:
    """Fold all but signs such as ™ and ², which as letters would join the word before them."""
    kind, how = unicodedata.category(piece[0]), unicodedata.decomposition(piece[0])
    is_variant = kind[0] in "LM" or kind == "Nd" or how.startswith(("<wide>", "<narrow>"))
    return unicodedata.normalize("NFKC" if is_variant else "NFC", piece).strip(_UNSEEN)


@functools.lru_cache(maxsize=8192)
def _may_change(char: str) -> bool:
    return _is_mark(char) or _fold_piece(char) != char


def _is_mark(char: str) -> bool:
    """Say whether a character may join the one before it, as a Korean vowel or ending does too."""
    return (
        unicodedata.category(_fold_piece(char)[:1] or " ")[0] == "M" or "\u1161" <= char <= "\u11c2"
    )
