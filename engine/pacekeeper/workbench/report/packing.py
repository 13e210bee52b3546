"""The turns of a large page, packed so that each text is held once. page.js unpacks them.

A draft comes again in its fold, and a rule's reason in every card. Deflate sees only 32 KB at a
time, so the HTML is first cut into texts and runs of tags, and a repeat becomes a number.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterable, Iterator

_TAGS = re.compile(r"(<[^<>]*>(?:\s*<[^<>]*>)*)")
_MOST_REMEMBERED = 250_000  # Pieces. This bounds the memory that a page of any size takes.
_UNESCAPED = bytes.maketrans(b"\"&'<>", b"vwxy{")  # For Ascii85's digits that HTML would escape.


class _Pieces:
    """The texts, or the runs of tags, that have come so far."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}  # From 1, in the order that they came.
        self._successors: dict[int, int] = {}

    def pack(self, pieces: list[str]) -> tuple[list[str], list[int]]:
        """Give the new pieces, and a code for each piece.

        It is 0 for the next new one, -1 for what followed the last piece before, or else a number.
        """
        new, codes, last = [], [], 0
        for piece in pieces:
            if not (code := self.numbers.get(piece, 0)):
                new.append(piece)
            number = self.numbers.setdefault(piece, len(self.numbers) + 1)
            codes.append(-1 if self._successors.get(last) == number else code)
            self._successors[last], last = number, number
        return new, codes


def pack(chunks: Iterable[str]) -> Iterator[str]:
    """Give each chunk of HTML as JSON, deflated, in Ascii85."""
    texts, tags = _Pieces(), _Pieces()
    for chunk in chunks:
        if afresh := len(texts.numbers) + len(tags.numbers) > _MOST_REMEMBERED:
            texts, tags = _Pieces(), _Pieces()
        pieces = _TAGS.split(chunk)
        packed = afresh, texts.pack(pieces[::2]), tags.pack(pieces[1::2])
        data = json.dumps(packed, ensure_ascii=False, separators=(",", ":")).encode()
        yield base64.a85encode(zlib.compress(data, 9)).translate(_UNESCAPED).decode()
