"""One list of rules, ready to be matched: an event's transitions, or its rules.

The matcher decides each distinct situation once. Its verdict is kept under the operands' codes,
which by construction settle every test, and a session meets few distinct situations.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any

from pacekeeper import limits
from pacekeeper.decide.facts import Facts, Linker, Reader
from pacekeeper.decide.functions import OPERATORS
from pacekeeper.decide.matching import Matcher, Rows
from pacekeeper.model.policy import Rule, Scalar, Tree


class Verdict:
    """The rules that fire, and for each that matched but lost in its group, the winner."""

    def __init__(self, matched: list[Rule]) -> None:
        self.fired: list[Rule] = []
        self.shadowed: dict[str, str] = {}
        winners: dict[tuple[str, int | None], Rule] = {}
        for rule in matched:
            group = (rule["pack"], rule["group"])
            winner = rule if rule["group"] is None else winners.setdefault(group, rule)
            if winner is rule:
                self.fired.append(rule)
            else:
                self.shadowed[rule["id"]] = winner["id"]
        self.ids = [rule["id"] for rule in self.fired]


class Stage:
    def __init__(
        self, rules: list[Rule], linker: Linker, make_matcher: Callable[[Rows], Matcher]
    ) -> None:
        self.rules, self._linker = rules, linker
        operands: dict[str, tuple[Tree, set[Scalar]]] = {}  # By repr, since True == 1 in a tuple.
        for tree, _, constant in (test for rule in rules for row in rule["rows"] for test in row):
            operands.setdefault(repr(tree), (tree, set()))[1].add(constant)
        places = {key: place for place, key in enumerate(operands)}
        self._coded = [(linker.link(tree), _make_encoder(to)) for tree, to in operands.values()]

        def encode(tree: Tree, test: str, constant: Scalar) -> tuple[int, str, int]:
            place = places[repr(tree)]
            return place, test, self._coded[place][1](constant)

        owners: dict[tuple[tuple[int, str, int], ...], list[int]] = {}
        for index, rule in enumerate(rules):
            for row in rule["rows"]:
                owners.setdefault(tuple(dict.fromkeys(encode(*t) for t in row)), []).append(index)
        match, by_row = make_matcher(tuple(owners)), list(owners.values())

        @lru_cache(limits.KEPT_VERDICTS)
        def judge(codes: tuple[int, ...]) -> Verdict:
            matched = {index for row in match(codes) for index in by_row[row]}
            return Verdict([rules[index] for index in sorted(matched)])

        self._judge = judge

    def decide(self, facts: Facts) -> Verdict:
        return self._judge(tuple([encode(read(facts)) for read, encode in self._coded]))

    def undecided(self, facts: Facts) -> list[Rule]:
        """List the rules that may or may not match, depending on a draft that is not yet whole."""
        found = {
            rule["id"]: rule
            for rule, known in self._open_rows
            if all(OPERATORS[test](read(facts), value) for read, test, value in known)
        }
        return list(found.values())

    @cached_property
    def _open_rows(self) -> list[tuple[Rule, list[tuple[Reader, str, Scalar]]]]:
        """Each row that reads the draft, as its rule and its other tests."""
        link, reads_draft = self._linker.link, self._linker.reads_draft
        return [
            (rule, [(link(tree), test, to) for tree, test, to in row if not reads_draft(tree)])
            for rule in self.rules
            for row in rule["rows"]
            if any(reads_draft(tree) for tree, _, _ in row)
        ]


def _make_encoder(compared_with: set[Any]) -> Callable[[Any], int]:
    """Map an operand onto small integers, in a way that keeps the result of every test on it.

    Text becomes its place among the constants that it is compared with. A number becomes its rank
    among them: odd on a constant, even between two. That is exact, which scaling is not.
    """
    constants = sorted(compared_with)
    if isinstance(constants[0], bool):
        return int
    if isinstance(constants[0], str):
        places = {text: place for place, text in enumerate(constants, 1)}
        return lambda text: places.get(text, 0)
    return lambda number: bisect_left(constants, number) + bisect_right(constants, number)
