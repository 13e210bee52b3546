"""What a side-car asks of a policy, and what it makes of the answer.

A side-car sends `task_start`, `tick` and `task_end`. It knows no more of the pack that answers.
"""

import json
from collections.abc import Callable, Mapping
from datetime import UTC, datetime

from pacekeeper.evaluator import Evaluator
from pacekeeper.outcome import Outcome
from pacekeeper.policy.validation import packaged
from pacekeeper.terminal.worker import Answer


def evaluator_for(
    profile: str, policies: list[str] | None = None, params: Mapping[str, object] | None = None
) -> Evaluator:
    """Load the profile. If none of its packs has anything to show, load the usual pack."""
    evaluator = Evaluator.load(profile, policies=policies, params=params)
    table = packaged("terminal", "cues.yaml")
    ticking = {pack["name"] for pack in evaluator.policy["packs"] if "tick" in pack["rules"]}
    if policies or ticking.difference(table["without_tips"]):
        return evaluator
    return Evaluator.load(profile, policies=table["usual_packs"], params=params)


def footer_text(outcome: Outcome) -> str | None:
    """Give the footer's new text: empty to clear it, or None to leave it as it is."""
    return outcome.text or ("" if "clear" in outcome.requests else None)


def paced(outcome: Outcome) -> list[tuple[float, str]]:
    """Split the outcome's text into parts, each with the seconds to pause before it."""
    pauses = [(0.0, 0)] + [
        (step["pause_ms"] / 1000, step["pause_at"])
        for step in outcome.trace["actions"]
        if "pause_ms" in step
    ]
    ends = [start for _, start in pauses[1:]] + [len(outcome.text)]
    parts = zip(pauses, ends, strict=True)
    return [(pause, outcome.text[start:end]) for (pause, start), end in parts if start < end]


def serve(load: Callable[[], Evaluator], task: str, began: float) -> None:
    """Answer each of a `Worker`'s questions, from standard input, until it is closed."""
    with open(0, encoding="ascii") as questions, open(1, "w", 1, encoding="ascii") as answers:

        def send(answer: Answer) -> None:
            print(json.dumps(answer), file=answers)

        try:
            evaluator = load()
            session, at = evaluator.session(), datetime.fromtimestamp(began, UTC)
            session.event("task_start", task, at=at, confidential=True)  # It may hold a password.
            send({"problem": "\n".join(map(str, evaluator.warnings))})
            for event, inputs in map(json.loads, questions):
                outcome = session.event(event, **inputs)
                parts = paced(outcome) if outcome.text else []
                send({"footer": footer_text(outcome), "parts": parts})
        except Exception as error:  # Reported after the command, whatever it is.
            send({"problem": f"no tips:\n{error}", "failed": True})
            questions.read()
