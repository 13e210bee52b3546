"""Why a rule fired or did not, for someone who does not read conditions.

It gives the clock, what else was so, and the settings to change. All of that is worked out from
the condition, and the settings are described by their own `doc`, so any pack can be told this way.
"""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from pacekeeper.decide.decider import Decider
from pacekeeper.decide.functions import PHRASE_TESTS
from pacekeeper.model.policy import Rule, Tree
from pacekeeper.policy import tool_rules
from pacekeeper.policy.trees import names_in, sets_of
from pacekeeper.workbench import packs
from pacekeeper.workbench.reasons import WHOLE_TEXTS, Reason, holds, split_condition
from pacekeeper.workbench.settings import Setting, Settings, is_disabled

_MINUTES = "session.minutes"
_CLOCK = {
    _MINUTES: "the session had run {} min",
    "session.idle_minutes": "the user had been away {} min",
    "session.away_minutes": "there had been no sign of the user for {:.0f} min",
    "session.turn": "it was turn {}",
}


class Why(NamedTuple):
    sentence: str
    settings: list[Setting]  # Those that decided it.
    uses: list[Setting]  # Those that say what the rule then does.


@functools.lru_cache(maxsize=2)
def _index_settings(decider: Decider) -> Settings:
    return Settings(decider.policy)


def tell_why(reason: Reason) -> Why:
    settings = _index_settings(reason.outcome.decider)
    uses = settings.among(settings.used_by(reason.rule))
    if is_disabled(reason.rule):
        return Why("The rule is disabled.", [], uses)
    if reason.lost_to:
        winner = tell_why(Reason(settings.rules[reason.lost_to], reason.outcome))
        return Why(f"{reason.lost_to} came first. {winner.sentence}", winner.settings, uses)
    tests = reason.deciding
    rivals = [rival for rival in settings.rivals[reason.id] if not is_disabled(rival)]
    if not tests and reason.group and rivals:  # It fires because the rule above it did not.
        tests = Reason(rivals[-1], reason.outcome).deciding
    if not tests:
        return Why("It applies to every turn.", [], uses)
    tracer = _Tracer(reason, settings)
    clauses, found = tracer.trace([test.tree for test in tests], fired=reason.fired)
    *first, last = clauses or [f"the settings {'ask for it' if reason.fired else 'rule it out'}"]
    sentence = f"{', '.join(first)}, and {last}." if first else f"{last}."
    return Why(sentence[0].upper() + sentence[1:], found, [s for s in uses if s not in found])


class _Tracer:
    """Follows a condition down to its leaves: tests with no `and`, `or` or `not` in them."""

    def __init__(self, reason: Reason, settings: Settings) -> None:
        self.facts, self.settings = reason.facts, settings
        self.trees, self.constants = self.facts.linker.trees, self.facts.linker.constants
        self.times = reason.outcome.decider.declared.times

    def trace(self, tests: list[Tree], *, fired: bool) -> tuple[list[str], list[Setting]]:
        """Give what was so, in words, and the settings that decided."""
        every = [leaf for test in tests for leaf in self.split(test)]
        # What was so says more than what was not, and a test with a setting more than one without.
        held = [leaf for leaf in every if fired and holds(leaf, self.facts)]
        settable = list(filter(self.reads_setting, held or every))
        leaves = (settable or held) if held else (settable or every)[:1]
        leaves = [self.find_cause(leaf) for leaf in (*leaves, *filter(_is_phrase_test, held))]
        keys = [key for leaf in leaves for key in self.find_keys(leaf)]
        found = self.settings.among(keys)
        if not found:  # It goes by what an earlier rule stored, so that rule's settings decide.
            writers = [rule for rule in self.settings.writers(keys) if self.could_store(rule, keys)]
            trees = (tree for writer in writers for _, tree in writer["parts"])
            found = self.settings.among(self.settings.reach(trees))
        found = [one for one in found if one.value != '""'] or found  # An empty one seldom decides.
        clauses = [clause for leaf in leaves if (clause := self.tell_leaf(leaf))]
        # The session's length is given where it decided, or where there is nothing else to give.
        if _MINUTES in keys or not (clauses or all(map(self.is_timeless, every))):
            clauses.insert(0, self.tell_value(_MINUTES))
        return list(dict.fromkeys(clauses)), found

    def split(self, condition: Tree) -> Iterator[Tree]:
        """Give the leaves that settle a condition, also through the facts that it names."""
        for part in split_condition(condition, self.facts):
            is_fact = part[0] == "name" and part[1] in self.trees
            yield from self.split(self.trees[part[1]]) if is_fact else [part]

    def find_keys(self, tree: Tree) -> Iterator[str]:
        """Give the keys that a value came from. Of a choice, only the branch taken counts."""
        if tree[0] == "name":
            yield from self.find_keys(self.trees[tree[1]]) if tree[1] in self.trees else [tree[1]]
        elif tree[0] == "if":
            yield from self.find_keys(tree[2] if holds(tree[1], self.facts) else tree[3])
        elif tree[0] != "const":
            for child in tree[1:]:
                yield from self.find_keys(child) if isinstance(child, tuple) else ()

    def reads_setting(self, tree: Tree) -> bool:
        return bool(self.settings.among(self.find_keys(tree)))

    def find_cause(self, leaf: Tree) -> Tree:
        """If a test holds only because an `if` took its first branch, give what made it do so."""
        for condition, otherwise in self.undo_choices(leaf) if holds(leaf, self.facts) else ():
            for cause in () if holds(otherwise, self.facts) else self.split(condition):
                if holds(cause, self.facts) and self.reads_setting(cause):
                    return cause
        return leaf

    def undo_choices(self, tree: Tree) -> Iterator[tuple[Tree, Tree]]:
        """Give the condition of each `if` that holds, and the tree with that one's other branch."""
        if tree[0] == "name" and tree[1] in self.trees:
            yield from self.undo_choices(self.trees[tree[1]])
        elif tree[0] == "if" and holds(tree[1], self.facts):
            yield tree[1], tree[3]
        elif tree[0] not in ("name", "if", "const", "call"):
            for place, child in enumerate(tree):
                for condition, other in (
                    self.undo_choices(child) if isinstance(child, tuple) else ()
                ):
                    yield condition, (*tree[:place], other, *tree[place + 1 :])

    def is_timeless(self, leaf: Tree) -> bool:
        """Say whether only words or settings decide it, so that to name the clock would mislead."""
        is_fixed = leaf[0] != "call" and self.constants.keys() >= set(self.find_keys(leaf))
        return is_fixed or _is_phrase_test(leaf)

    def could_store(self, rule: Rule, keys: list[str]) -> bool:
        """Say whether a rule gives one of these keys the value that it now has."""
        sets = sets_of(rule)
        if move := rule["move"]:
            sets.append({f"{rule['pack']}.state": ("const", move["target"])})
        given = ((key, tree) for one in sets for key, tree in one.items() if key in keys)
        return any(tree[0] != "const" or tree[1] == self.facts[key] for key, tree in given)

    def tell_leaf(self, leaf: Tree) -> str:
        """Say what a test found. A pack's own sum is told only if it is held against a setting."""
        names, is_met = names_in(leaf), holds(leaf, self.facts)
        values = [name for name in names if name not in self.constants and name not in WHOLE_TEXTS]
        if _is_phrase_test(leaf):
            other = f"text of {values[0]}" if values else "text"
            other = "tool call" if tool_rules.INPUT in names else other
            text = next((name for name in names if name in WHOLE_TEXTS), other)
            lists = "".join(f" from {name}" for name in names if name in self.constants)
            return f"the {text} had {'a' if is_met else 'no'} phrase{lists or ' that it looks for'}"
        match leaf:
            case (_, ("call", str(function), ("name", text), *_) as call, _) if text in WHOLE_TEXTS:
                value = packs.spelt(self.facts.linker.link(call)(self.facts), 60)
                return f"the {text}’s {function.replace('_', ' ')} was {value}"
        if leaf[:2] == ("call", "time_between"):
            return f"the time of day was {'inside' if is_met else 'outside'} the hours that are set"
        values = [name for name in values if name in _CLOCK] or values
        if len(values) == 1:
            is_told = values[0] not in self.trees or bool(self.settings.among(names))
        else:  # Where a measure is held against sums of settings, it is the one that reads none.
            limits = [n for n in values if n in self.trees and self.reads_setting(("name", n))]
            is_told = bool(limits) and limits == values[1:]
        return self.tell_value(values[0]) if is_told else ""

    def tell_value(self, key: str) -> str:
        key = _MINUTES if key == "event" else key  # Which event it was tells a reader nothing.
        value, name = self.facts[key], key.rpartition(".")[2].replace("_", " ")
        if key == "session.on_break":
            return "a break was on" if value else "no break was on"
        if key in _CLOCK:
            is_estimate = key == _MINUTES and not self.facts["session.clock_verified"]
            return _CLOCK[key].format(f"about {value}" if is_estimate else value)
        if isinstance(value, bool):
            return f"“{name}” was {'on' if value else 'off'}"
        if isinstance(value, str):
            return f"the {name} was {packs.spelt(value, 60)}" if value else f"no {name} was given"
        if key in self.times:
            return f"“{name}” was {(self.facts['now'] - value) / 60:.0f} min ago"
        if self.trees.get(key, ())[:2] == ("call", "minutes_since"):
            return f"“{name}” was {value:.0f} min"
        return f"“{name}” was {packs.spelt(value, 60)}"


def _is_phrase_test(tree: Tree) -> bool:
    return tree[0] == "call" and tree[1] in PHRASE_TESTS
