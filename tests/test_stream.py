import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacekeeper import InputError
from support import FIXTURES, LONG_DRAFT, at, load, shipped

BLOCKS = [
    *LONG_DRAFT.split("\n\n"),
    "Sure! Yes, the port is open.",
    "You should restart it. Time flies.",
    "1. Open the file.\n2. Run `make test`.\n3. Push it.",
    "```\nunclosed",
    '::git-commit{cwd="."}',
    "::not a directive",
    "| a | b |\n|---|---|\n| 1 | 2 |",
    "はい、動きます。👍🏽",
    "Great question!",
    "===",
    "",
]
drafts = st.tuples(
    st.lists(st.sampled_from(BLOCKS), max_size=7), st.sampled_from(["\n\n", "\n", "\r\n\r\n"])
).map(lambda pair: pair[1].join(pair[0]))
SITUATIONS = [
    (("answer_first", "smart_output"), {"session_length": "PT5M"}),
    (("answer_first",), {"session_length": "PT45M"}),
    (("answer_first",), {"session_length": "PT95M", "intent": "ship"}),
    (("touch_grass",), {"session_length": "PT61M"}),
    (("answer_first", "touch_grass"), {"session_length": "PT250M"}),
    (("smart_output",), {"channel": "sms"}),
    (("guardrails",), {}),
    (("guardrails", "answer_first", "smart_output"), {"session_length": "PT5M"}),
    (("guardrails", "smart_output"), {"channel": "slack"}),
    (("guardrails", "smart_output"), {"channel": "sms"}),
    ((), {}),
]


def ready(packs, **inputs):
    session = shipped(*packs).session()
    session.prompt("why?", at=at(0), **inputs)
    return session


@given(drafts, st.sampled_from(SITUATIONS), st.lists(st.integers(1, 40), min_size=1), st.booleans())
def test_streamed_equals_whole_wherever_it_is_cut_or_saved(draft, situation, sizes, save):
    packs, inputs = situation
    whole, session = ready(packs, **inputs), ready(packs, **inputs)
    expected = whole.reply(draft, at=at(1))
    stream, shown, start = session.stream(at=at(1)), "", 0
    for size in sizes * len(draft):
        if start >= len(draft):
            break
        shown += stream.feed(draft[start : start + size])
        start += size
        if save:
            session = shipped(*packs).session(json.dumps(session.state))
            stream = session.stream(resume=json.dumps(stream.state))
    assert shown + stream.close() == expected.text
    assert (stream.outcome, session.state) == (expected, whole.state)


def test_an_untouched_reply_flows_at_once():
    stream = ready(["smart_output"]).stream(at=at(1))
    assert [stream.feed(piece) for piece in ("a ", "\n", ":")] == ["a ", "\n", ":"]
    assert stream.close() == ""


def test_tier_a_flows_once_its_opening_is_settled():
    stream = ready(["answer_first", "smart_output"]).stream(at=at(1))
    stream.feed("Yes, the port is open.\n\n" + "Some detail follows here.\n\n" * 8 + "And")
    assert stream.feed(" more") == " more"


def test_a_rule_that_reads_the_draft_holds_the_stream_only_if_it_could_change_it(tmp_path):
    body = """\
inputs: {strict: false}
vars: {seen: false}
messages: {m: Careful.}
rules:
  reply:
    - {id: note, when: 'contains(reply, "rm")', then: [set: {seen: true}]}
    - {id: warn, when: 'strict and contains(reply, "rm")', then: [prepend: m]}
"""
    evaluator = load(tmp_path, body)
    assert evaluator.session().stream().feed("Use ") == "Use "
    held = evaluator.session().stream(strict=True)
    assert (held.feed("Use "), held.feed("rm."), held.close()) == ("", "", "Careful.\n\nUse rm.")


def test_state_changes_at_close_and_keeps_events_that_came_meanwhile():
    session = ready(["answer_first"])
    before = session.state
    stream = session.stream(at=at(1))
    stream.feed("Fine.")
    assert session.state == before
    session.event("tool", "Read", at=at(2), intent="ship")
    stream.close()
    facts = session.prompt("next", at=at(3)).trace["facts"]
    assert (facts["session.intent"], facts["session.minutes"]) == ("ship", 3)
    with pytest.raises(InputError, match="closed"):
        stream.feed("late")


def test_a_stream_of_format_1_opens_whole():
    saved = json.loads((FIXTURES / "formats/stream-1.json").read_text(encoding="utf-8"))
    stream = shipped("answer_first").session(saved["session"]).stream(resume=saved)
    assert stream.feed(" is open.") + stream.close() == "Yes, the port is open."


def test_a_damaged_stream_is_refused():
    with pytest.raises(InputError, match="cannot be resumed"):
        shipped().session().stream(resume={"format": 1})


@pytest.mark.parametrize("when", ["true", "word_count(reply) > 3", "not contains(reply, 'zebra')"])
def test_an_append_that_reads_the_draft_does_not_hold_it(tmp_path, when):
    rules = f'rules: {{reply: [{{id: r, when: "{when}", then: [append: m]}}]}}'
    evaluator = load(tmp_path, "messages: {m: '{word_count(reply)} words'}\n" + rules)
    stream = evaluator.session().stream(at=at(0))
    shown = [stream.feed("One two. "), stream.feed("Three four.\n"), stream.close()]
    assert shown == ["One two.", " Three four.", "\n\n4 words"]


def test_a_notice_waits_if_the_first_words_after_the_reasoning_protect_the_turn(tmp_path):
    rules = "messages: {m: Take five.}\nrules: {reply: [{id: r, then: [prepend: m]}]}"
    stream = load(tmp_path, rules).session().stream(at=at(0))
    pieces = ["<think>They are hurt.", " Be quick.</think>\n\n", "Call an ambulance.\n\n", "Now."]
    shown = [*map(stream.feed, pieces), stream.close()]
    assert shown[1] and "".join(shown) == "".join(pieces)


@pytest.mark.parametrize(
    "draft",
    [
        "It runs. You should run it.\n$$\n\nx = 1\n",
        "$$\n\nYou should run it.\n\n$$$$\n\nIt runs. So it does.",
        "See:\n<note>\n\nIt runs. You should run it. </note>It is so.\n\nDone. All of it.",
    ],
)
@pytest.mark.parametrize("size", [1, 7])
def test_a_stray_opener_of_math_or_data_streams_as_it_shows_whole(tmp_path, draft, size):
    rule = "{id: r, then: [scrub: {phrases: [you should], how: drop_sentence}]}"
    evaluator = load(tmp_path, f"rules: {{reply: [{rule}]}}")
    stream = evaluator.session().stream()
    pieces = [stream.feed(draft[at : at + size]) for at in range(0, len(draft), size)]
    assert "".join(pieces) + stream.close() == evaluator.session().reply(draft).text


def test_a_message_in_place_of_its_text_is_refused():
    with pytest.raises(InputError, match="not dict"):
        shipped().session().ask("Hi", lambda *_: {"role": "assistant", "content": "Hello"})
