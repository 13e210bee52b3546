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


def pack(chunks: Iterable[str]) -> Iterator[str]:
    """Give each chunk of HTML as JSON, deflated, in Ascii85."""
    texts: dict[str, int] = {}
    tags: dict[str, int] = {}
    for chunk in chunks:
        if afresh := len(texts) + len(tags) > _MOST_REMEMBERED:
            texts, tags = {}, {}
        pieces = _TAGS.split(chunk)
        packed = afresh, _number(pieces[::2], texts), _number(pieces[1::2], tags)
        data = json.dumps(packed, ensure_ascii=False, separators=(",", ":")).encode()
        yield base64.a85encode(zlib.compress(data, 9)).translate(_UNESCAPED).decode()


def _number(pieces: list[str], known: dict[str, int]) -> tuple[list[str], list[int]]:
    """Give the new pieces, and for each piece 0 if it is the next new one, or else its number."""
    new, order = [], []
    for piece in pieces:
        order.append(known.get(piece, 0))
        if piece not in known:
            new.append(piece)
            known[piece] = len(known) + 1
    return new, order
