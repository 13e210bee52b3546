"""Text measured in a terminal's cells, so that emoji and CJK line up.

Text from a user, a model or a file goes through `safe` first, so it cannot move the cursor, retitle
the window or reorder what is shown. A cut never falls inside what reads as one character.
"""

from collections.abc import Iterator

_VISIBLE = {
    # Unicode has a picture for each C0 control, so the reader still sees that one was there.
    **{code: chr(0x2400 + code) for code in range(0x20) if chr(code) not in "\n\t"},
    **dict.fromkeys(range(0x7F, 0xA0), "\ufffd"),
    **dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)], "\ufffd"),  # Text direction.
    **dict.fromkeys(range(0xD800, 0xE000), "\ufffd"),  # Lone surrogates cannot be encoded.
    0x2028: "\n",
    0x2029: "\n",
}


def safe(text: str) -> str:
    """Give `text` with every control character but newline and tab replaced by a visible mark."""
    return text if text.isprintable() else text.replace("\r\n", "\n").translate(_VISIBLE)


def cells(text: str) -> int:
    """Count how many columns one safe line takes."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # Slow to load, and most text never needs it.

    return max(0, wcswidth(text))


def clip(text: str, width: int) -> str:
    """Give `text` made safe, on one line of at most `width` cells, ending in … if it was cut."""
    start = " ".join(text.split(maxsplit=width)[: width + 1])[: width * 8]
    line = " ".join(safe(start).split())
    if cells(line) <= width:
        return line
    kept = next(_pieces(line, width - 1)).rstrip()
    return (kept if cells(kept) < width else "") + "…"


def wrap(text: str, width: int) -> list[str]:
    """Give `text` made safe, as lines of at most `width` cells. Indents and list items hang."""
    lines = []
    for line in safe(text).expandtabs(4).split("\n"):
        if cells(line) <= width:
            lines.append(line)
            continue
        body = line.lstrip(" ")
        indent = min(len(line) - len(body), width // 3)
        marker = body.partition(" ")[0]
        numbered = len(marker) < 4 and marker[:-1].isdigit() and marker[-1] in ".)"
        is_item = numbered or marker in ("-", "*", "+")
        hang = min(indent + (len(marker) + 1 if is_item else 0), max(0, width - 2))
        current, used = " " * indent, indent
        for word in body.split():
            for piece in _pieces(word, width - hang):
                size = cells(piece)
                if used + size > width:
                    lines.append(current.rstrip())
                    current, used = " " * hang, hang
                current += piece + " "
                used += size + 1
        lines.append(current.rstrip())
    return lines


def _pieces(text: str, width: int) -> Iterator[str]:
    if cells(text) <= width:
        yield text
        return
    from wcwidth import iter_graphemes  # Slow to load, and most text never needs it.

    piece, used = "", 0
    for grapheme in iter_graphemes(text):
        size = cells(grapheme)
        if piece and used + size > width:
            yield piece
            piece, used = "", 0
        piece += grapheme
        used += size
    yield piece
