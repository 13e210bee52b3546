"""How a user states an intent in a prompt, by the same rule in every host and in a replay.

The first prompt may open with the line. In a later one only a lone line counts, since pasted YAML
may open the same way.
"""

import re
from collections.abc import Iterable

from pacekeeper import limits


def stated(prompt: str, prefixes: Iterable[str], *, first: bool) -> str:
    """Give the intent that a prompt states, or "" if it states none."""
    line, _, rest = prompt.strip().partition("\n")
    if first or not rest:
        for prefix in prefixes:
            # French puts a space before a colon, and Chinese has a wide one.
            if found := re.match(re.escape(prefix).replace(":", r"\s?[:：]"), line, re.IGNORECASE):
                return one_line(line[found.end() :])
    return ""


def one_line(text: str) -> str:
    """Give the text in a form that the `intent` input takes, so that no prompt fails over it."""
    return " ".join(text.split())[: limits.INPUT_CHARS]
