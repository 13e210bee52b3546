"""Matching rows with the C engine of durable-rules 2.0.28. No other file touches it.

It gives wrong answers or crashes outside a narrow path, so:

- Its `Host` is not used (endless timer threads, swallowed errors), nor its statecharts (they queue
  an early event), nor `post` (one rule only). A decision asserts one fact and retracts it.
- Each row is an explicit `$and`: `$or` fires twice and `$not` does not load.
- Every property is always present, is a small integer, and has a generated name. Missing facts
  can match, floats and long strings compare wrongly, and names collide by hash.
- A ruleset holds at most 60 rows and 200 properties: past 64 and 252 it leaks, fails or hangs.
- A sentinel rule fires at once, since deleting the state of a ruleset that never fired frees a
  bad pointer, and deleting only the ruleset leaks.
"""

import functools
import json
import threading
import weakref
from collections.abc import Callable

import durable_rules_engine as engine

_Row = tuple[tuple[int, str, int], ...]  # As `matching` describes it.
_MOST_ROWS, _MOST_PROPERTIES = 60, 200
_TESTS = {"==": "$eq", "!=": "$neq", "<": "$lt", "<=": "$lte", ">": "$gt", ">=": "$gte"}
_HANDLED = 0

# Re-entrant, because the garbage collector may free one ruleset in the middle of another's use.
_lock = threading.RLock()


@functools.lru_cache(maxsize=32)  # An edit of a policy leaves most of its rows as they were.
def make_matcher(rows: tuple[_Row, ...]) -> Callable[[tuple[int, ...]], set[int]]:
    batches: list[dict[int, _Row]] = [{}]
    operands: set[int] = set()
    for index, row in enumerate(rows):
        if len(batches[-1]) == _MOST_ROWS or len(operands) + len(row) > _MOST_PROPERTIES:
            batches.append({})
            operands.clear()
        batches[-1][index] = row
        operands.update(operand for operand, _, _ in row)
    rulesets = [_Ruleset(batch) for batch in batches if batch]
    return lambda codes: {index for ruleset in rulesets for index in ruleset.match(codes)}


class _Ruleset:
    def __init__(self, rows: dict[int, _Row]) -> None:
        operands = dict.fromkeys(operand for row in rows.values() for operand, _, _ in row)
        self._names = {operand: f"f{number}" for number, operand in enumerate(operands)}
        self._indexes = {f"r{number}": index for number, index in enumerate(rows)}
        rules: dict[str, object] = {"sentinel": {"all": [{"m": {"live": 0}}]}}
        for name, index in self._indexes.items():
            tests: list[object] = [{"$eq": {"live": 1}}]
            tests += [{_TESTS[test]: {self._names[o]: code}} for o, test, code in rows[index]]
            rules[name] = {"all": [{"m": {"$and": tests} if rows[index] else tests[0]}]}
        with _lock:
            self._handle = engine.create_ruleset("pacekeeper", json.dumps(rules))
            self._fire({"live": 0} | dict.fromkeys(self._names.values(), 0))
        weakref.finalize(self, _free, self._handle).atexit = False

    def match(self, codes: tuple[int, ...]) -> list[int]:
        fact = {"live": 1} | {name: codes[operand] for operand, name in self._names.items()}
        with _lock:
            return [self._indexes[name] for name in self._fire(fact)]

    def _fire(self, properties: dict[str, int]) -> list[str]:
        fact = json.dumps({"id": 1, "sid": 0} | properties)
        status, state = engine.assert_fact(self._handle, fact)
        fired: list[str] = []
        try:
            started = status == _HANDLED and engine.start_action_for_state(self._handle, state)
            action = started[1] if started else None
            while action:
                fired.append(action.split('"', 2)[1])  # It opens with {"rule's name":
                action = engine.complete_and_start_action(self._handle, state)
        finally:
            engine.retract_fact(self._handle, fact)
        return fired


def _free(handle: int) -> None:
    with _lock:
        engine.delete_state(handle, "0")
        engine.delete_ruleset(handle)
