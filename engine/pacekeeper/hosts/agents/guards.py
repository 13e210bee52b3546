"""A policy's guards, for text that no step of the turn has seen through.

That is a call whose step has failed, one that is no part of a person's turn, such as a script's or
a subagent's, and a file or a tool's result. Nothing here needs the store. A guard that reads state
has the state that this call has already read, if any.
"""

from typing import cast

from pacekeeper.actions.plan import is_guard
from pacekeeper.decide.functions import phrases
from pacekeeper.hosts.agents import pages
from pacekeeper.hosts.agents.call import CHANNEL, Call
from pacekeeper.model.policy import Policy
from pacekeeper.outcome import Outcome
from pacekeeper.policy.trees import rules_of
from pacekeeper.turn.guards import list_guards


def list_guarded_events(policy: Policy) -> list[str]:
    """Give the events, such as "prompt" and "tool", on which a rule masks text or denies a call.

    A pack with a machine denies by its state, as in a break, so that is no guard.
    """
    ids, packs = list_guards(policy), policy["packs"]
    stateful = {rule["id"] for pack in packs if pack["machine"] for rule in rules_of(pack)}
    rules = {"prompt": ids.masks, "reply": ids.redacts, "tool": {*ids.denies} - stateful}
    return [event for event, found in rules.items() if found]


def mask(call: Call, value: object) -> object:
    """Give JSON data with each text in it as the model would get it in a prompt."""
    if isinstance(value, list):
        return [mask(call, item) for item in value]
    if isinstance(value, dict):
        is_image = value.get("type") in ("image", "base64")
        binary = ("base64", "data") if is_image else ("base64",)
        return {mask(call, k): v if k in binary else mask(call, v) for k, v in value.items()}
    if isinstance(value, str) and value.strip() and call.setup.guards.masks:
        return call.detach().prompt(value, channel=CHANNEL).prompt
    return value


def redact(call: Call, text: str) -> str:
    """Give a text of the model's, less what the guards take out."""
    if not (text.strip() and call.setup.guards.redacts):
        return text
    return call.detach().guard(text, channel=CHANNEL)


def spans_lines(call: Call) -> bool:
    """Say whether a guard may miss a match if it sees a message a few lines at a time."""
    if not (ids := call.setup.guards.redacts):
        return False
    policy = call.setup.evaluator.policy
    rules = (rule for pack in policy["packs"] for rule in rules_of(pack) if rule["id"] in ids)
    trees = (one["args"]["phrases"] for rule in rules for one in filter(is_guard, rule["actions"]))
    lists = (tree[1] if tree[0] == "const" else policy["constants"].get(tree[1]) for tree in trees)
    return not all(
        isinstance(items, tuple) and phrases(cast(tuple[str, ...], items)).within_lines
        for items in lists
    )


def stop_attached(call: Call) -> bool:
    """Stop a prompt if a guard masks part of a file that it names, and say whether one does."""
    if (text := call.given.get("attached")) != mask(call, text):
        call.answer.stopped = call.dialect.attached_line
    return bool(call.answer.stopped)


def guard_prompt(call: Call) -> None:
    if call.setup.guards.masks and not call.answer.stopped:
        mask_prompt(call, call.detach().prompt(call.field("prompt", str), channel=CHANNEL))


def mask_prompt(call: Call, outcome: Outcome) -> None:
    """Send a prompt as its outcome has it, or stop it where the agent cannot be given another."""
    if outcome.prompt == call.given["prompt"]:
        return
    if call.dialect.rewrites_prompts:
        call.answer.prompt = outcome.prompt
    else:
        why = call.setup.table["masked_line"].replace("{rules}", name_rules(outcome))
        call.answer.stopped = call.fit_to_cap(f"{why}\n\n{outcome.prompt}")


def guard_batch(call: Call, earlier: str = "") -> None:
    """Redact a piece of a message by itself, and show it after `earlier`, which is guarded."""
    if earlier or call.setup.guards.redacts:
        show(call, earlier + redact(call, call.field("delta", str)))


def show(call: Call, text: str) -> None:
    """Show a guarded text in a piece's place. Given too much, an agent would show the piece."""
    if text != call.given["delta"]:
        call.answer.shown = pages.split(call.fit_to_cap(text), call.dialect.cap)[0]


def name_rules(outcome: Outcome) -> str:
    """Name the rules whose scrubs have changed a text."""
    scrubs = (e for e in outcome.edits if e["action"] == "scrub" and e["kind"] != "flagged")
    return ", ".join(dict.fromkeys(edit["rule"] for edit in scrubs))
