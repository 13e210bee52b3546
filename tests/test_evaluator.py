import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacekeeper import Evaluator, InputError
from support import FIXTURES, LONG_DRAFT, at, load, shipped, turn, work_until

PACKS = ("answer_first", "touch_grass", "smart_output")
PROMPTS = ["why?", "keep going", "yes", "no", "more", "prod is down", "Figma review please"]
turns = st.lists(
    st.tuples(
        st.sampled_from([-30, 0, 1, 3, 14, 14, 14, 14, 14, 20, 70]),
        st.sampled_from(PROMPTS),
        st.sampled_from([LONG_DRAFT, "Fine.", None]),
        st.sampled_from([{}, {}, {"intent": "ship"}, {"channel": "sms"}, {"break_level": "hard"}]),
    ),
    min_size=8,
    max_size=30,
)


def play(evaluator, script, *, save=False):
    session, minutes, outcomes = evaluator.session(), 0, []
    for gap, prompt, draft, inputs in script:
        minutes += gap
        outcomes.append(session.prompt(prompt, at=at(minutes), **inputs))
        if save:
            session = evaluator.session(json.loads(json.dumps(session.state)))
        if draft:
            outcomes.append(session.reply(draft, at=at(minutes)))
        if save:
            session = evaluator.session(json.dumps(session.state))
    return outcomes, session.state


@settings(max_examples=40)
@given(turns)
def test_a_state_saved_at_any_turn_continues_identically(script):
    assert play(shipped(*PACKS), script, save=True) == play(shipped(*PACKS), script)


@settings(max_examples=40)
@given(turns)
def test_no_code_is_shown_in_a_break(script):
    lead_up = [(14, "go", "Fine.", {})] * 5
    for outcome in play(shipped(*PACKS), lead_up + script)[0]:
        if outcome.decision.facts["session.on_break"]:
            assert "request.locale" not in outcome.text


def test_eight_threads_on_one_evaluator_give_the_single_threaded_results():
    scripts = [
        [(7 + n, PROMPTS[(n + i) % 7], LONG_DRAFT, {"intent": f"job {n}"}) for i in range(18)]
        for n in range(8)
    ]
    evaluator = Evaluator.load(policies=PACKS)  # A new one, so that its caches fill under threads.
    with ThreadPoolExecutor(8) as pool:
        threaded = list(pool.map(lambda script: play(evaluator, script), scripts))
    assert threaded == [play(shipped(*PACKS), script) for script in scripts]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("hi", {"intnet": "x"}, "no pack declares the input 'intnet'. Did you mean 'intent'?"),
        ("hi", {"channel": "watsapp"}, "Did you mean 'whatsapp'?"),
        ("hi", {"critical_flow": 3}, "must be true or false"),
        ("hi", {"at": "yesterday"}, "is not a date and time"),
        ("hi", {"at": "2026-03-09 23.40"}, "is not a date and time"),
        (None, {}, "must be text"),
        ("é" * 1_100_000, {}, "larger than the limit"),
    ],
    ids=range(7),
)
def test_bad_input_is_named_and_leaves_the_state(text, options, message):
    session = shipped(*PACKS).session()
    turn(session, 0)
    before = session.state
    with pytest.raises(InputError) as raised:
        session.reply(text, **options)
    assert message in str(raised.value)
    assert session.state == before


def test_an_action_that_raises_leaves_the_state(monkeypatch):
    session = shipped("answer_first").session()
    session.prompt("hi", session_length="PT2H", intent="ship")
    before = session.state
    monkeypatch.setattr("pacekeeper.actions.work.Work.note", lambda work, **notes: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        session.reply(LONG_DRAFT)
    assert session.state == before


def test_what_belongs_to_a_shipped_pack_that_is_not_loaded_is_ignored():
    session = shipped("answer_first").session()
    assert session.prompt("hi", critical_flow=True).trace["ignored_inputs"] == ["critical_flow"]
    assert session.event("tick").fired == []


def test_changing_an_exported_state_or_an_outcome_changes_no_session():
    evaluator = shipped("answer_first")
    session = evaluator.session()
    first = turn(session, 0)
    session.state["vars"].clear()
    expected = list(first.fired)
    first.fired.clear()
    assert session.state["vars"]
    assert turn(evaluator.session(), 0).fired == expected


def test_the_trace_is_json():
    outcome = turn(shipped(*PACKS).session(), 0, draft=LONG_DRAFT, session_length="PT61M")
    assert json.loads(json.dumps(outcome.trace)) == outcome.trace


def test_an_evaluator_pickles():
    copy = pickle.loads(pickle.dumps(shipped(*PACKS)))
    assert turn(copy.session(), 0, draft=LONG_DRAFT) == turn(
        shipped(*PACKS).session(), 0, draft=LONG_DRAFT
    )


def test_state_stays_bounded():
    session = shipped(*PACKS).session()
    sizes = []
    for minute in range(600):
        turn(session, minute, "x " * 6_500, intent="ship")
        sizes.append(len(json.dumps(session.state)))
    assert max(sizes) < 12_000


def test_a_state_of_format_1_opens_whole():
    saved = (FIXTURES / "formats/state-1.json").read_text(encoding="utf-8")
    session = shipped(*PACKS).session(saved)
    assert session.event("status", at=at(72)).text.endswith("~3 minutes remaining")
    assert "touch_grass.override" in session.prompt("yes", at=at(72)).fired
    assert session.prompt("more", at=at(72)).text == "```sh\nmake deploy\n```"
    work_until(session, 82, start=82)
    assert 'intent: "ship the fix"' in turn(session, 90).text


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 99}, "upgrade Pacekeeper"),
        ({"now": "soon"}, "'now' is missing or wrong"),
        ({"now": float("nan")}, "'now' is missing or wrong"),
        ({"pending": [["rule"]]}, "'pending' is missing or wrong"),
        ({"framed": [{}]}, "'framed' is missing or wrong"),
        ({"memory": {"lasting": 3}}, "'memory' is missing or wrong"),
        ({"memory": {"session.turn_began": "noon"}}, "'memory' is missing or wrong"),
        ({"memory": {"session.owed": None}}, "'memory' is missing or wrong"),
    ],
)
def test_a_state_that_cannot_be_read_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        shipped().session(shipped().session().state | change)


def test_a_session_survives_an_edit_of_the_policy(tmp_path):
    rules = "rules: {prompt: [{id: r, then: [set: {count: count + 1}]}]}"
    session = load(tmp_path, f"vars: {{count: 0, mood: 0}}\n{rules}", "touch_grass").session()
    work_until(session, 70)
    edited = load(tmp_path, f"vars: {{count: 0, mood: calm, since: now}}\n{rules}")
    facts = edited.session(session.state).prompt("hi", at=at(71)).trace["facts"]
    assert [facts[key] for key in ("p.count", "p.mood", "p.since")] == [8, "calm", 4200]
    assert (facts["session.minutes"], facts["session.on_break"]) == (71, False)


@pytest.mark.parametrize("stream", [False, True])
def test_a_whole_turn_happens_at_the_time_given(stream):
    session = shipped("answer_first").session()
    for minute in (0, 10):
        ask = session.ask_stream if stream else session.ask
        answer = ask("Why?", lambda *_: "Fine.", at=at(minute))
        outcome = answer.whole() if stream else answer
    assert outcome.trace["facts"]["session.minutes"] == 10


def test_what_a_tool_rule_quotes_is_redacted_wherever_it_goes(tmp_path):
    rule = "{id: r, then: [say: m, instruct: m, prepend: m, set: {last: session.tool_input}]}"
    body = "vars: {last: ''}\nmessages: {m: 'Ran {session.tool_input}'}\n"
    session = load(tmp_path, f"{body}rules: {{tool: [{rule}]}}", "privacy").session()
    call = session.event("tool", "Bash", tool_input="login sk-" + "a1B2c3D4e5" * 4)
    assert call.text.startswith("Ran login [") and call.messages == call.instructions == [call.text]
    assert "a1B2" not in call.text + json.dumps(session.state)
    assert session.reply("Done.").text == f"{call.text}\n\nDone."


def test_a_chunk_of_none_is_empty():
    session = Evaluator.load(policies=[]).session()
    assert session.ask("Is it open?", lambda *_: ["Yes", ".", None]).text == "Yes."
