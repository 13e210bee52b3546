"""A condition as rows: it holds when every test of any one row holds.

A test is (operand, comparison, constant). That is all that a matcher has to understand, and it
keeps clear of durable-rules' `$or`, `$not` and arithmetic, which give wrong answers.
"""

from collections.abc import Mapping

from pacekeeper import limits
from pacekeeper.model.policy import Rows, Test, Tree
from pacekeeper.policy.terms import SPLIT_HINT, ExpressionFault

_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


def rows(tree: Tree, params: Mapping[str, object], holds: bool = True) -> Rows:
    """Give the rows in which `tree` holds, or in which it does not."""
    operator, *operands = tree
    if operator == "const":
        return [[]] if operands[0] == holds else []
    if operator == "not":
        return rows(operands[0], params, not holds)
    if operator not in ("and", "or"):
        return [[_make_test(tree, params, holds)]]
    every = (operator == "and") == holds
    result: Rows = [[]] if every else []
    for operand in operands:
        more = rows(operand, params, holds)
        if (len(result) * len(more) if every else len(result) + len(more)) > limits.CONDITION_ROWS:
            message = f"this condition has more than {limits.CONDITION_ROWS} ways to hold"
            raise ExpressionFault("too-large", message, hint=SPLIT_HINT)
        result = [row + other for row in result for other in more] if every else result + more
        if any(len(row) > limits.ROW_TESTS for row in result):
            message = f"this condition joins more than {limits.ROW_TESTS} tests"
            raise ExpressionFault("too-large", message, hint=SPLIT_HINT)
    return result


def _make_test(tree: Tree, params: Mapping[str, object], holds: bool) -> Test:
    if tree[0] in _OPPOSITE:
        operator = tree[0] if holds else _OPPOSITE[tree[0]]
        for operand, other, comparison in (
            (tree[1], tree[2], operator),
            (tree[2], tree[1], MIRRORED[operator]),
        ):
            value = other[1] if other[0] == "const" else None
            value = params.get(other[1]) if other[0] == "name" else value
            if isinstance(value, int | float | str):
                return operand, comparison, value
    return tree, "==", holds
