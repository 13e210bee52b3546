"""Which rules and transitions the tests show to work.

One is covered when a passing test expects it to fire. Firing along the way does not count.
"""

from typing import NamedTuple

from pacekeeper.errors import InputError, suggest
from pacekeeper.model.policy import Pack, Rule
from pacekeeper.policy.trees import rules_of
from pacekeeper.workbench import packs
from pacekeeper.workbench.testing.runner import Result

EVERY_PACK = "all"


class Coverage(NamedTuple):
    pack: str
    rules: list[Rule]  # With its transitions.
    missed: list[Rule]
    required: bool
    listed: bool  # Whether the author would want to see each rule that was missed.


def measure(results: list[Result], required: list[str]) -> list[Coverage]:
    """Measure the author's own packs, those that a test names, and the `required` ones."""
    loaded: dict[tuple[str, str], Pack] = {}  # With the file, since two packs may have one name.
    shown: set[tuple[str, str]] = set()
    named = set()
    for result in results:
        expected = result.case.expected_to_fire
        for pack in result.case.evaluator.policy["packs"]:
            loaded[pack["file"], pack["name"]] = pack
            shown |= {(pack["file"], rule) for rule in expected if not result.failures}
        named |= {rule.partition(".")[0] for rule in expected}
    names = {EVERY_PACK, *(pack["name"] for pack in loaded.values())}
    if unknown := sorted(set(required) - names):
        raise InputError(f"no test loads a pack named '{unknown[0]}'. {suggest(unknown[0], names)}")
    measured = []
    for (file, _), pack in loaded.items():
        is_required = pack["name"] in required or EVERY_PACK in required
        listed = is_required or not packs.is_shipped(pack)
        if listed or pack["name"] in named:
            rules = [rule for rule in rules_of(pack) if not packs.disabled_at(rule)]
            missed = [rule for rule in rules if (file, rule["id"]) not in shown]
            measured.append(Coverage(pack["name"], rules, missed, is_required, listed))
    return sorted(measured, key=lambda coverage: coverage.pack)
