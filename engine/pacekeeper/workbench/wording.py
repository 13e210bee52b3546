"""How the author's tools put counts, lengths of time and edits into words."""

from collections.abc import Iterable
from datetime import date

from pacekeeper.model.trace import Edit

_SHOWN_EDITS = 5


def count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def span(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return f"{hours} h {rest:02} min" if hours else f"{rest} min"


def quote(text: str, most: int = 70) -> str:
    line = " ".join(text[: most * 4].split())
    return line and f"“{line if len(line) <= most else line[: most - 1].rstrip() + '…'}”"


def abridge(lines: list[str], kept: int, more: str) -> list[str]:
    """Keep the first lines, and count the rest in the slot of `more` if that saves room."""
    rest = len(lines) - kept
    return [*lines[:kept], more.format(f"{rest:,}")] if rest > 1 else lines


def tell_date(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}"


def tell_words(before: int, after: int) -> str:
    if before == after:
        return "changed, at the same length"
    return f"{before:,} → {after:,} words in view"


def tell_edits(edits: Iterable[Edit]) -> list[str]:
    return abridge(list(dict.fromkeys(map(_tell_edit, edits))), _SHOWN_EDITS, "and {} more edits")


def _tell_edit(edit: Edit) -> str:
    kind = edit["kind"]
    before, after = quote(edit["before"]), quote(edit["after"])
    if kind == "frame":
        return f"added {quote(edit['after'], 240)}"
    if kind == "withheld":
        lines = sum(bool(line.strip()) for line in edit["before"].split("\n"))
        return f"held back {count(lines, 'line')}"
    if kind == "flagged":
        return f"flagged {before}, and left it"
    return f"{kind} {' with '.join(filter(None, [before, after]))}".strip()
