"""The facts of one event, and expression trees turned into functions over them.

A pack's facts and messages are worked out when first read, and once for each event.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any

from pacekeeper import limits
from pacekeeper.decide import functions
from pacekeeper.decide.functions import Moment
from pacekeeper.model.policy import Policy, Tree, Value
from pacekeeper.policy.scope import PROTECTED
from pacekeeper.policy.tool_rules import INPUT, NO_TOOL

Reader = Callable[["Facts"], Any]

_READ_NUMBERS = ("number_in", "largest_in")
_MASKS = "the masks"  # Among a tree's sources, it says that the tree calls one of those.
# A fact that reads none of these holds for a turn at least, so its values are worth keeping.
_CHANGES_EVERY_EVENT = {"now", "reply", "text", INPUT, _MASKS}
_CHANGES_EVERY_EVENT |= {"session.waited_seconds", "session.away_minutes"}
_MOST_KEPT = 64


class Facts(dict[str, Any]):
    """The compiler has checked each expression's types, so the values need no check here."""

    def __init__(self, defaults: Mapping[str, Value], linker: Linker, moment: Moment) -> None:
        super().__init__(defaults)
        self.linker, self.moment = linker, moment
        self.masked: Callable[[str], str] = str

    def mask_numbers(self, masked: Callable[[str], str]) -> None:
        """Read numbers from now on only in masked text, since no mask can be put on a number."""
        self.masked = masked
        for key in self.linker.with_numbers:
            self.pop(key, None)

    def __missing__(self, key: str) -> object:
        if key in NO_TOOL:
            return NO_TOOL[key]
        value = self[key] = self.linker.derived(key)(self)
        return value


class Linker:
    """Builds the function for a tree, with the policy's constants already in place."""

    def __init__(self, policy: Policy) -> None:
        self.constants = policy["constants"]
        self.trees: dict[str, Tree] = {}
        for pack in policy["packs"]:
            self.trees |= {f"{pack['name']}.{n}": fact["tree"] for n, fact in pack["facts"].items()}
            self.trees |= {message["key"]: message["tree"] for message in pack["messages"].values()}
        # By pack, the key of the fact that says whether it protects the turn.
        self.protectors: dict[str, str] = {}
        for pack in policy["packs"]:
            if pack["protects"]:
                key = self.protectors[pack["name"]] = f"{pack['name']}:protects"
                self.trees[key] = pack["protects"]
        self.trees[PROTECTED] = ("or", *(("name", key) for key in self.protectors.values()))
        self.derived = functools.cache(self._link_fact)
        self.sources = functools.cache(self._find_sources)

    @functools.cached_property
    def with_numbers(self) -> list[str]:
        """The keys of the facts and messages that read a number in some text."""
        return [key for key, tree in self.trees.items() if _MASKS in self.sources(tree)]

    def _link_fact(self, key: str) -> Reader:
        reader, sources = self.link(self.trees[key]), self.sources(self.trees[key])
        if sources.isdisjoint(_CHANGES_EVERY_EVENT):
            return _remember(reader, itemgetter(*sources) if sources else lambda facts: None)
        return reader

    def fixed(self, tree: Tree) -> object:
        """Give the tree's value if it is a literal or a constant's name, else None."""
        if tree[0] == "name":
            return self.constants.get(tree[1])
        return tree[1] if tree[0] == "const" else None

    def _find_sources(self, tree: Tree) -> frozenset[str]:
        """Find the names that a tree's value comes from, through any facts that it reads."""
        if tree[0] == "name" and tree[1] in self.trees:
            return self.sources(self.trees[tree[1]])
        if tree[0] == "name":
            return frozenset(() if tree[1] in self.constants else tree[1:])
        own = ["now"] if tree[0] == "call" and tree[1] in functions.TIMED else []
        own += [_MASKS] if tree[0] == "call" and tree[1] in _READ_NUMBERS else []
        children = () if tree[0] == "const" else tree[1:]
        return frozenset(own).union(*[self.sources(c) for c in children if isinstance(c, tuple)])

    def reads_draft(self, tree: Tree) -> bool:
        return not self.sources(tree).isdisjoint(("reply", "text"))

    def link(self, tree: Tree) -> Reader:
        value = self.fixed(tree)
        if value is not None:
            return lambda facts: value
        kind = tree[0]
        if kind == "name":
            return itemgetter(tree[1])
        if kind == "call":
            return self._link_call(tree[1], tree[2:])
        if kind in functions.OPERATORS:
            return self._link_operator(functions.OPERATORS[kind], tree[1], tree[2])
        if kind == "languages":
            return self._link_languages(tree)
        parts = [self.link(child) for child in tree[1:]]
        if kind == "join":
            return lambda facts: "".join([functions.show(part(facts)) for part in parts])
        if kind == "cases":
            cases, last = list(zip(parts[::2], parts[1::2], strict=False)), parts[-1]
            return lambda facts: next((text for test, text in cases if test(facts)), last)(facts)
        if kind == "not":
            (operand,) = parts
            return lambda facts: not operand(facts)
        if kind == "if":
            test, then, otherwise = parts
            return lambda facts: then(facts) if test(facts) else otherwise(facts)
        return _short_circuit(parts, stop_at=kind == "or")

    def _link_languages(self, tree: Tree) -> Reader:
        """Link each language of a message when it is first wanted."""
        language, default = self.link(tree[1]), self.link(tree[2])
        texts = dict(zip(tree[3::2], tree[4::2], strict=True))
        link = functools.cache(lambda code: self.link(texts[code]) if code in texts else default)
        return lambda facts: link(language(facts))(facts)

    def _link_operator(
        self, apply: Callable[[object, object], object], first: Tree, second: Tree
    ) -> Reader:
        left, right, value = self.link(first), self.link(second), self.fixed(second)
        if value is not None:
            return lambda facts: apply(left(facts), value)
        return lambda facts: apply(left(facts), right(facts))

    def _link_call(self, name: str, trees: tuple[Tree, ...]) -> Reader:
        parts = [self.link(tree) for tree in trees]
        first = parts[0]
        if name == "lookup" and self.fixed(trees[0]) == {}:  # A table that the profile leaves out.
            return parts[-1]
        if name in functions.TIMED:
            timed = functions.TIMED[name]
            if len(parts) == 1:
                return lambda facts: timed(facts.moment, first(facts))
            return lambda facts: timed(facts.moment, *[part(facts) for part in parts])
        if name in functions.PHRASE_TESTS:
            method, words = functions.PHRASE_TESTS[name], self.fixed(trees[1])
            if not isinstance(words, str | tuple):
                return lambda facts: method(functions.phrases(parts[1](facts)), first(facts))
            test = method.__get__(functions.phrases(words))
            return lambda facts: test(first(facts))
        pure = functions.PURE[name]
        if name in _READ_NUMBERS:
            return lambda facts: pure(text := first(facts), facts.masked(text))
        if len(parts) == 1:
            return lambda facts: pure(first(facts))
        return lambda facts: pure(*[part(facts) for part in parts])


def _short_circuit(parts: list[Reader], *, stop_at: bool) -> Reader:
    def read(facts: Facts) -> bool:
        for part in parts:
            if part(facts) == stop_at:
                return stop_at
        return not stop_at

    return read


def _remember(reader: Reader, read_sources: Reader) -> Reader:
    kept: dict[object, object] = {}

    def read(facts: Facts) -> object:
        sources = read_sources(facts)
        value = kept.get(sources)
        if value is None:
            value = reader(facts)
            if len(kept) >= _MOST_KEPT:
                kept.clear()
            if len(facts.get("prompt", "")) <= limits.KEPT_PROMPT_CHARS:
                kept[sources] = value
        return value

    return read
