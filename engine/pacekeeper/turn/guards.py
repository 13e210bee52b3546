"""The guards by themselves, for text that is no draft and for a turn in which all else has failed.

A guard is a rule that masks, redacts or denies a tool. Nothing here needs a store or a parser.
"""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from pacekeeper.actions.executor import Executor
from pacekeeper.actions.plan import Plan, Step, is_guard
from pacekeeper.decide.event import Event
from pacekeeper.decide.ledger import Ledger
from pacekeeper.model.policy import Action, Policy
from pacekeeper.model.state import State
from pacekeeper.outcome import Outcome
from pacekeeper.policy.trees import rules_of

_MOST_CLEAN = 200_000
_clean: set[bytes] = set()  # Digests of texts that their masks left as they were.


class Guards(NamedTuple):
    """The ids of a policy's guards, by what they do."""

    masks: list[str]
    redacts: list[str]
    denies: list[str]

    @property
    def ids(self) -> list[str]:
        return [*dict.fromkeys(self.masks + self.redacts + self.denies)]


def list_guards(policy: Policy) -> Guards:
    def find(event: str, test: Callable[[Action], bool]) -> list[str]:
        return [
            rule["id"]
            for pack in policy["packs"]
            for rule in rules_of(pack)
            if any(map(test, rule["actions"]))
            if rule in pack["rules"].get(event, ())
            or (rule["move"] and pack["machine"] and event in pack["machine"]["events"])
        ]

    return Guards(find("prompt", is_guard), find("reply", is_guard), find("tool", _may_deny))


@lru_cache(maxsize=16)
def find_guards(executor: Executor) -> Guards:
    return list_guards(executor.decider.policy)


def make_redactor(executor: Executor, state: State, blank: Event) -> Callable[[str], str]:
    """Give a function that runs every guard which the reply `blank` could fire, with any draft."""
    decision = executor.decider.decide(state, blank)
    machines, rules = decision.stages
    possible = decision.transitions.fired + machines.undecided(decision.before)
    possible += decision.rules.fired + rules.undecided(decision.facts)
    steps = [
        Step(rule, action, executor.decider.linker)
        for rule in {rule["id"]: rule for rule in possible}.values()
        for action in filter(is_guard, rule["actions"])
    ]
    return executor.masks.make_redactor(decision, Plan(steps=steps))


def redact_after(prefill: str, text: str, redact: Callable[[str], str]) -> str:
    """Redact a reply together with its opening, if that completes a match. Give it without that."""
    whole = redact(prefill + text)
    if whole.endswith(redact(text)):
        return text
    opening = redact(prefill)
    changed = (at for at, char in enumerate(opening) if whole[at : at + 1] != char)
    return whole[next(changed, len(opening)) :]


def redact_quotes(executor: Executor, before: State, outcome: Outcome) -> None:
    """Guard all that a tool's rules say or keep, if the arguments that they may quote need that."""
    event, ledger = outcome.decision.event, outcome.decision.ledger
    frames = [] if ledger.state["pending"] == before["pending"] else ledger.state["pending"]
    changed = ledger.state["vars"].items() - before["vars"].items()
    texts = {key: value for key, value in changed if isinstance(value, str)}
    if not (event.tool and (outcome.text or outcome.instructions or frames or texts)):
        return
    redact = make_redactor(executor, before, replace(event, name="reply", text="", tool=None))
    if redact(event.tool.text) != event.tool.text:
        outcome.text = redact(outcome.text)
        outcome.messages = [outcome.text]
        outcome.instructions = [*map(redact, outcome.instructions)]
        ledger.queue_frames([[rule, side, redact(text)] for rule, side, text in frames])
        ledger.assign({key: redact(text) for key, text in texts.items()})


def make_masker(executor: Executor, state: State, owner: str) -> Callable[[str], str] | None:
    """Give a function that masks a request's texts, or None if the state has no masks.

    A history comes again with each request, so a text that was clean is not searched twice.
    """
    memory = state["memory"]
    if not memory.get("scrub"):
        return None
    start = repr((owner, executor.decider.declared.hash, memory["scrub"])).encode(errors="replace")

    @cache
    def mask(text: str) -> str:
        digest = hashlib.sha256(start + text.encode(errors="surrogatepass")).digest()[:16]
        if digest in _clean:
            return text
        if (masked := executor.masks.masked(memory, text)) == text:
            if len(_clean) >= _MOST_CLEAN:
                _clean.clear()
            _clean.add(digest)
        return masked

    return mask


def recall_masks(executor: Executor, state: State, prompts: Iterable[Event], into: Ledger) -> None:
    """Add the masks that these prompts would have fired, and change nothing else."""
    for event in prompts:
        held = {mask["rule"] for mask in state["memory"].get("scrub", ()) if not mask["args"]}
        if held.issuperset(find_guards(executor).masks):
            return
        decision = executor.decider.decide(state, event)
        if scrubs := executor.plan(decision).scrubs:
            executor.masks.rewrite_prompt(decision, scrubs)
            masks = decision.ledger.state["memory"]["scrub"]
            into.remember(into.state["memory"] | {"scrub": masks})
            state = into.state


def _may_deny(action: Action) -> bool:
    if action["name"] != "request":
        return False
    name = action["args"]["name"]
    return bool(name[0] != "const" or name[1] == "deny_tool")
