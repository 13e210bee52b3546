"""The built-in matcher, and the choice between it and durable-rules."""

import os
from collections.abc import Callable
from functools import partial

from pacekeeper.decide.functions import OPERATORS
from pacekeeper.errors import InputError

BUILTIN, DURABLE = "builtin", "durable-rules"

# Each row is tests that all have to hold: (operand's index, comparison, constant's code).
Rows = tuple[tuple[tuple[int, str, int], ...], ...]
# From the code of each operand to the indexes of the rows that hold.
Matcher = Callable[[tuple[int, ...]], set[int]]


def match_rows(rows: Rows, codes: tuple[int, ...]) -> set[int]:
    return {
        index
        for index, row in enumerate(rows)
        if all(OPERATORS[test](codes[operand], constant) for operand, test, constant in row)
    }


def choose() -> tuple[str, Callable[[Rows], Matcher]]:
    """Choose durable-rules wherever it imports, unless PACEKEEPER_MATCHER says otherwise."""
    wanted = os.environ.get("PACEKEEPER_MATCHER", "").lower()
    if wanted not in ("", "durable", DURABLE, BUILTIN, "built-in"):
        raise InputError(f"PACEKEEPER_MATCHER is {wanted!r}, but must be 'durable' or 'builtin'")
    try:
        if wanted not in (BUILTIN, "built-in"):
            from pacekeeper.decide.durable import make_matcher

            return DURABLE, make_matcher
    except ImportError as error:
        if wanted:
            message = f"PACEKEEPER_MATCHER asks for durable-rules, which does not import: {error}"
            raise InputError(message) from None
    return BUILTIN, lambda rows: partial(match_rows, rows)
