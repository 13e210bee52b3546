"""Protected turns: which packs protect one, and which rules give way to them."""

from typing import NamedTuple, cast

from pacekeeper.decide.declarations import NUMBER_TO_CALL
from pacekeeper.decide.facts import Facts, Linker
from pacekeeper.decide.functions import phrases
from pacekeeper.model.policy import Rule
from pacekeeper.policy.trees import names_in
from pacekeeper.text.phrases import Phrases


class Protection(NamedTuple):
    packs: tuple[str, ...] = ()  # Those whose `protects` holds.
    exempt: tuple[str, ...] = ()  # Rules of other packs that give a number to call.

    def restrains(self, rule_id: str) -> bool:
        """Say whether a rule has to leave the turn alone."""
        is_other = rule_id.partition(".")[0] not in self.packs and rule_id not in self.exempt
        return bool(self.packs) and is_other


UNPROTECTED = Protection()


def find_protection(facts: Facts, fired: list[Rule]) -> Protection:
    """Work out who protects this prompt or reply. A rule that gives help is never held back."""
    packs = tuple(name for name, key in facts.linker.protectors.items() if facts[key])
    if not packs:
        return UNPROTECTED
    numbers = numbers_to_call(facts.linker)
    helping = (rule for rule in fired if any(map(numbers.occur_in, _list_messages(rule, facts))))
    return Protection(packs, tuple(rule["id"] for rule in helping))


def numbers_to_call(linker: Linker) -> Phrases:
    """Give the session pack's patterns for a number to call."""
    return phrases(cast(tuple[str, ...], linker.constants.get(NUMBER_TO_CALL, ())))


def _list_messages(rule: Rule, facts: Facts) -> list[str]:
    """Give the messages that a rule shows, but for those that quote the user or the model."""
    showing = (a for a in rule["actions"] if a["name"] in ("say", "prepend", "append", "replace"))
    trees = [action["args"]["message"] for action in showing]
    quoted = {"prompt", "reply", "text", "session.intent", "session.last_intent"}
    own = (tree for tree in trees if quoted.isdisjoint(facts.linker.sources(tree)))
    return [facts[key] for tree in own for key in names_in(tree)]
