"""The record behind `repeats()`: when each recent prompt came, and short hashes of its words.

Two prompts' likeness is the share of their words that they have in common (Dice's coefficient).
A long prompt keeps only its lowest hashes, which are a fair sample of its words.
"""

import zlib
from collections.abc import Sequence

from pacekeeper import limits
from pacekeeper.model.policy import Table
from pacekeeper.model.state import Asked
from pacekeeper.text.keywords import stems


def record(earlier: Sequence[Asked], at: float, prompt: str, table: Table) -> list[Asked]:
    # Sixteen bits tell a prompt's few words apart, and thousands of other words share each value.
    hashes = {f"{zlib.crc32(word.encode()) & 0xFFFF:04x}" for word in stems(prompt, table)}
    newest = at, " ".join(sorted(hashes)[: limits.KEPT_WORDS])
    return [*earlier, newest][-limits.KEPT_PROMPTS :]


def count(asked: Sequence[Asked], minutes: float, likeness: float) -> int:
    """Count the prompts that resemble the last one, and came at most that long before it."""
    if not asked:
        return 0
    *earlier, (now, words) = ((at, set(hashes.split())) for at, hashes in asked)
    return sum(
        now - then <= minutes * 60 and 2 * len(words & other) / len([*words, *other]) >= likeness
        for then, other in earlier
        if words and other
    )
