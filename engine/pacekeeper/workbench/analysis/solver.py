"""Whether conditions can hold together, by a search over the values that tell their tests apart.

Whatever is not understood (a function of the prompt, a sum of two names) becomes an unknown that
may take any value. So "impossible" is always right, and "possible" may not be. An example is given
only when it is made of plain names, each of which can take its value whatever the others are.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass

from pacekeeper.decide.facts import Facts, Linker
from pacekeeper.decide.functions import OPERATORS, TIMED, Moment
from pacekeeper.model.policy import Parts, Scalar, Tree, Value
from pacekeeper.policy.conditions import MIRRORED
from pacekeeper.policy.times import WEEKDAYS

_MOST_STEPS = 200_000
_COUNTS = ("length", "word_count", "line_count", "count", "count_different", "repeats")
_NEVER_NEGATIVE = ("abs", "minutes_since", "seconds_since")
_NO_TIME = Moment(0.0, None, 0.0, (0, 0))
_OTHER_TEXT = "\0"  # Stands for any text that no test names.

Example = dict[str, Value]  # A value for each of some names.


@dataclass(frozen=True)
class Range:
    """The values that a name can take."""

    low: float = -math.inf
    high: float = math.inf
    whole: bool = False
    choices: tuple[Value, ...] | None = None


@dataclass(eq=False)
class Formula:
    """`and`, `or` or `not` over parts; or a test of one unknown. Equal only to itself."""

    operator: str
    parts: tuple[Formula, ...] = ()
    unknown: str = ""
    constant: Scalar = False


TRUE, FALSE = Formula("and"), Formula("or")


class _TooHardError(Exception):
    pass


def negated(formula: Formula) -> Formula:
    return Formula("not", (formula,))


class Solver:
    def __init__(self, linker: Linker, known: Mapping[str, object], ranges: Mapping[str, Range]):
        """`known` has the names whose value is certain, and `ranges` what limits the others."""
        self._linker, self._known = linker, known
        self._ranges = dict(ranges)
        self._plain: set[str] = set()
        self._facts: dict[str, Tree] = {}
        self._formulas: dict[str, Formula] = {}
        self._steps = 0

    def condition(self, parts: Parts) -> Formula:
        """Give the formula that holds when all of a condition's parts do."""
        return Formula("and", tuple(self._formula(self._fold(tree)) for _, tree in parts))

    def can_hold(self, *formulas: Formula) -> bool:
        return self.solve(*formulas) is not None

    def solve(self, *formulas: Formula) -> Example | None:
        """Give None if these cannot all hold, and otherwise an example, which may be empty."""
        whole, self._steps = Formula("and", formulas), 0
        candidates = {name: self._candidates(name, c) for name, c in _list_constants(whole).items()}
        try:
            found = self._search(whole, candidates, {})
        except (_TooHardError, RecursionError):
            return {}
        is_vague = found and (found.keys() - self._plain or _OTHER_TEXT in found.values())
        return {} if is_vague else found

    def _fold(self, tree: Tree) -> Tree:
        """Work out what is certain in a tree. A fact that is more than a name stays one."""
        if tree[0] == "const":
            return tree
        if tree[0] == "name":
            key = tree[1]
            if key in self._known:
                return ("const", self._known[key])
            if key in self._linker.trees and key not in self._facts:
                self._facts[key] = self._fold(self._linker.trees[key])
            meaning = self._facts.get(key, tree)
            return meaning if meaning[0] in ("const", "name") else tree
        folded = tuple(self._fold(part) if isinstance(part, tuple) else part for part in tree)
        certain = all(part[0] == "const" for part in folded if isinstance(part, tuple))
        if certain and not (tree[0] == "call" and tree[1] in TIMED):
            return ("const", self._linker.link(folded)(Facts({}, self._linker, _NO_TIME)))
        return folded

    def _formula(self, tree: Tree) -> Formula:
        operator, *operands = tree
        if operator == "const":
            return TRUE if operands[0] else FALSE
        if operator == "name" and (key := operands[0]) in self._facts:
            if key not in self._formulas:
                self._formulas[key] = self._formula(self._facts[key])
            return self._formulas[key]
        if operator in ("and", "or", "not"):
            return Formula(operator, tuple(map(self._formula, operands)))
        if operator == "if":
            test, then, otherwise = map(self._formula, operands)
            branches = (Formula("and", (test, then)), Formula("and", (negated(test), otherwise)))
            return Formula("or", branches)
        if operator == "in" and operands[1][0] == "const":
            tests = (self._test(operands[0], "==", item) for item in operands[1][1])
            return Formula("or", tuple(tests))
        if operator in MIRRORED:
            return self._comparison(operator, *operands)
        return self._test(tree, "==", True)

    def _comparison(self, operator: str, left: Tree, right: Tree) -> Formula:
        if left[0] == "const" or (right[0] != "const" and repr(left) > repr(right)):
            operator, left, right = MIRRORED[operator], right, left
        if right[0] != "const" or isinstance(right[1], tuple):
            return self._test(("order", left, right), operator, 0)
        if isinstance(right[1], bool):
            holds = self._formula(left)
            return holds if right[1] == (operator == "==") else negated(holds)
        return self._test(left, operator, right[1])

    def _test(self, tree: Tree, operator: str, constant: Scalar) -> Formula:
        if tree[0] == "name":
            tree = self._facts.get(tree[1], tree)
        name = tree[1] if tree[0] == "name" else repr(tree)
        if tree[0] == "name":
            self._plain.add(name)
        else:
            self._ranges[name] = _find_range(tree)
        return Formula(operator, unknown=name, constant=constant)

    def _candidates(self, name: str, constants: list[Scalar]) -> list[Value]:
        """Give one value for each way in which the tests against these constants can come out."""
        bounds = self._ranges.get(name, Range())
        if bounds.choices is not None:
            return list(bounds.choices)
        if isinstance(constants[0], bool):
            return [False, True]
        if isinstance(constants[0], str):
            return [*dict.fromkeys([*constants, "", _OTHER_TEXT])]
        numbers = (constant for constant in constants if not isinstance(constant, str))
        edges = sorted({*numbers, *filter(math.isfinite, (bounds.low, bounds.high))})
        beside = [near for edge in edges for near in (math.ceil(edge) - 1, math.floor(edge) + 1)]
        values = {*beside, *edges, *((a + b) / 2 for a, b in itertools.pairwise(edges))}
        usable = (v for v in values if bounds.low <= v <= bounds.high)
        simplest_first = sorted(usable, key=lambda value: (value % 1 != 0, abs(value)))
        return [value for value in simplest_first if not (bounds.whole and value % 1)]

    def _search(
        self, formula: Formula, candidates: dict[str, list[Value]], given: Example
    ) -> Example | None:
        result = self._evaluate(formula, given, {})
        if isinstance(result, bool):
            return given if result else None
        for value in candidates[result]:
            if (found := self._search(formula, candidates, given | {result: value})) is not None:
                return found
        return None

    def _evaluate(
        self, formula: Formula, given: Example, seen: dict[Formula, bool | str]
    ) -> bool | str:
        """Say whether the formula holds, or the name of an unknown on which that depends."""
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise _TooHardError
        if formula.unknown:
            if formula.unknown not in given:
                return formula.unknown
            return bool(OPERATORS[formula.operator](given[formula.unknown], formula.constant))
        if formula.operator == "not":
            result = self._evaluate(formula.parts[0], given, seen)
            return result if isinstance(result, str) else not result
        if formula not in seen:
            decisive, pending = formula.operator == "or", ""
            for part in formula.parts:
                if (result := self._evaluate(part, given, seen)) is decisive:
                    return seen.setdefault(formula, decisive)
                pending = pending or (result if isinstance(result, str) else "")
            seen[formula] = pending or not decisive
        return seen[formula]


def _find_range(tree: Tree) -> Range:
    if tree[0] == "order":  # Less, equal or greater.
        return Range(choices=(0,) if tree[1] == tree[2] else (0, 1, -1))
    if tree[0] == "%" and tree[2][0] == "const" and tree[2][1] > 0:
        return Range(0, tree[2][1])
    if tree[:2] == ("call", "weekday"):
        return Range(choices=(*WEEKDAYS, ""))
    if tree[0] == "call" and tree[1] in _COUNTS + _NEVER_NEGATIVE:
        return Range(low=0, whole=tree[1] in _COUNTS)
    return Range()


def _list_constants(formula: Formula) -> dict[str, list[Scalar]]:
    """Give what each unknown is compared with."""
    constants: dict[str, list[Scalar]] = {}
    seen, waiting = set(), [formula]
    while waiting:
        if (part := waiting.pop()) not in seen:
            seen.add(part)
            waiting += part.parts
            if part.unknown:
                constants.setdefault(part.unknown, []).append(part.constant)
    return constants
