"""The ends of a scale that is written for people: "0 to 1", or "0.2 (calm) → 1.0 (wild)"."""

import re

_ASIDE = re.compile(r"\([^()]*\)")
_NUMBER = re.compile(r"((?:(?<![\w%])[-−])?(?:\d+(?:\.\d+)?|\.\d+))")
_WORD = re.compile(r"[^\W\d_]+")
_OPEN_END = re.compile(r"[+<>≤≥∞]|\d,\d{3}")  # A comma between digits can be read in two ways.


def ends(scale: object, default: object) -> tuple[float, float] | None:
    """Give the lowest and the highest number, or None if the text may be more than a scale.

    Outside brackets a scale has at most one word beside each number, and it holds its own default.
    """
    text = _ASIDE.sub(" ", scale) if isinstance(scale, str) else ""
    parts = _NUMBER.split(text)
    numbers = {float(part.replace("−", "-")) for part in parts[1::2]}
    if len(numbers) < 2 or _OPEN_END.search(text):
        return None
    if any(len(_WORD.findall(between)) > 1 for between in parts[::2]):
        return None
    low, high = min(numbers), max(numbers)
    return None if isinstance(default, int | float) and not low <= default <= high else (low, high)
