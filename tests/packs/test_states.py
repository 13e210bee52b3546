"""What the pack's own policy tests cannot show: streams, saved state, and other packs."""

import json

import pytest

from pacekeeper import Evaluator, InputError
from support import FIXTURES, LONG_DRAFT, at, shipped


def started(*packs, **inputs):
    session = shipped(*packs, "states").session()
    return session, session.prompt("Hello.", at=at(0), use_state="wren", **inputs)


def test_watching_for_drift_does_not_hold_a_stream():
    session, _ = started()
    stream = session.stream(at=at(1))
    assert stream.feed("Great ques") == "Great ques"
    assert stream.feed("tion.") + stream.close() == "tion."
    assert "states.recover" in session.prompt("Go on.", at=at(2)).fired


def test_a_saved_session_is_not_given_the_core_again():
    session, _ = started(parameters="BLUNTNESS=1")
    resumed = shipped("states").session(json.dumps(session.state))
    assert resumed.prompt("Go on.", at=at(1)).instructions == []
    (values,) = resumed.prompt("Go on.", at=at(2), parameters="PLAYFULNESS=0").instructions
    assert "BLUNTNESS" in values


def test_recovery_is_not_spent_on_a_prompt_that_skips_the_model():
    session, _ = started("answer_first", session_length="PT40M", channel="terminal")
    assert session.reply(f"{LONG_DRAFT}\nI hope this helps.", at=at(1)).hidden
    more = session.prompt("more", at=at(2))
    assert more.requests == ["skip_model"]
    assert "states.recover" not in more.fired
    assert "states.recover" in session.prompt("Go on.", at=at(3)).fired


@pytest.mark.parametrize("budget", range(1800, 2300, 50))
def test_the_rich_tier_never_breaks_the_budget(budget):
    _, outcome = started(tier="full", token_budget=budget)
    assert len("".join(outcome.instructions).encode()) / 4 <= budget
    assert ("states.rich" in outcome.fired) == (budget >= 2050)


def test_the_trace_tells_a_stateless_host_what_to_keep():
    session, first = started(tier="full")
    steps = [step for step in first.trace["actions"] if "lasting" in step]
    assert [step["lasting"] for step in steps] == first.instructions
    assert [step.get("afresh", False) for step in steps] == [True, False]
    recovery = session.prompt("Go on.", at=at(1), drift=True)
    assert recovery.instructions
    assert not any("lasting" in step for step in recovery.trace["actions"])


@pytest.mark.parametrize(("reply", "drifts"), [("**Right.** Go.", True), ("That's right.", False)])
def test_an_opener_counts_only_at_the_start(reply, drifts):
    params = {"states": {"file": FIXTURES / "states/version-2.json", "state": "Pike"}}
    session = Evaluator.load(policies=["states"], params=params).session()
    session.prompt("Hello.")
    assert ("states.slip" in session.reply(reply).fired) == drifts


def test_an_unknown_state_is_refused():
    with pytest.raises(InputError, match="Did you mean 'wren'"):
        shipped("states").session().prompt("Hello.", use_state="wrenn")


@pytest.mark.parametrize(
    ("prompt", "fired"),
    [
        ("Please set the step size to 0.5", ["states.tune", "states.tuned_in_chat"]),
        ("set the step size limit to 0.5, please", []),
        ("I do not want the full personality", []),
    ],
)
def test_a_request_may_be_polite_or_a_refusal(prompt, fired):
    session = shipped("states").session()
    session.prompt("Hello", at=at(0), use_state="moss")
    assert session.prompt(prompt, at=at(1)).fired == fired
