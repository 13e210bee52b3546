"""A message laid out for a terminal: in a box, on one line, or plain.

No line of a box or a one-liner is wider than the width given, and all lines of a box are equally
wide. Where a box would leave no room to read, the text is wrapped without it.
"""

from pacekeeper.text.cells import cells, clip, safe, wrap

_NARROWEST_BOX = 16
_WIDEST = 1000


def lay_out(text: str, style: str, width: float, title: str = "", label: str = "") -> str:
    """Give `text` in a style: "box", "line", "wrapped", or any other to leave it as it is."""
    columns = max(2, min(int(width), _WIDEST))
    if style == "line":
        return clip(f"{title}: {text}" if title else text, columns)
    if style == "box" and columns >= _NARROWEST_BOX:
        return _box(text, columns, title, label)
    text = f"{title}\n{text}" if title else text
    return "\n".join(wrap(text, columns)) if style in ("box", "wrapped") else text


def _box(text: str, width: int, title: str, label: str) -> str:
    inner = width - 4
    head = f"─ {clip(title, inner - 2)} " if title else ""
    foot = f" {clip(label, inner - 2)} ─" if label else ""
    rows = [f"│ {line}{' ' * (inner - cells(line))} │" for line in wrap(safe(text), inner)]
    top = f"┌{head}{'─' * (width - 2 - cells(head))}┐"
    bottom = f"└{'─' * (width - 2 - cells(foot))}{foot}┘"
    return "\n".join([top, *rows, bottom])
