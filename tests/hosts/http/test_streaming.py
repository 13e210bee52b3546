import itertools
import threading

import openai
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacekeeper.hosts.http import sse
from pacekeeper.hosts.http.content import Reasoning
from support import LONG_DRAFT, shipped
from support.serving import DONE, DROP, ENDING, chunk, chunks, event, user

ANSWER_FIRST = LONG_DRAFT.partition("\n\n")[2]
CODE = "The key needs the locale.\n\n```python\nzqx = 1\n```\n\nThat is all there is to it."


def cut(whole, cuts):
    edges = [0, *sorted(cut % (len(whole) + 1) for cut in cuts), len(whole)]
    return [whole[start:end] for start, end in itertools.pairwise(edges)]


def raw(app):
    body = {"messages": [user("Why?")], "stream": True}
    return app.send("POST", "/v1/chat/completions", body).content


def until_error(answer):
    texts = []
    with pytest.raises(openai.APIError) as caught:
        for piece in answer:
            texts.append(piece.choices[0].delta.content or "")
    return "".join(texts), caught.value.message


@given(st.sampled_from(["\n", "\r\n", "\r"]), st.lists(st.integers(0, 200)))
def test_events_do_not_depend_on_network_reads(newline, cuts):
    text = "\ufeffdata: a🌳\u2028b\n\n: ping\n\n\nevent: x\ndata:1\ndata:  2\n\ndata: [DONE]"
    reader = sse.Reader()
    pieces = cut(text.replace("\n", newline).encode(), cuts)
    events = [event for piece in [*pieces, b"\n\n\n"] for event in reader.feed(piece)]
    assert [sse.read_data(e).decode() for e in events] == ["a🌳\u2028b", "", "1\n 2", "[DONE]"]


@given(
    st.sampled_from(
        [
            ("\n<think>a</b></think>\n\n", "Yes. </think>"),
            ("<think>never ends </thin", ""),
            ("", " <thinker> is a tag"),
            ("", "<thi"),
        ]
    ),
    st.lists(st.integers(0, 50)),
)
def test_reasoning_is_found_wherever_it_is_cut(parts, cuts):
    reasoning = Reasoning()
    found = [*map(reasoning.split, cut("".join(parts), cuts)), reasoning.split("", last=True)]
    assert tuple(map("".join, zip(*found, strict=True))) == parts


def test_two_events_in_one_read_and_one_cut_inside_an_emoji(serve, model):
    second, gate = chunk("🌳 done."), threading.Event()
    middle = second.index("🌳".encode()) + 2
    model.answer = [chunk("Two ") + chunk("events ") + second[:middle], gate, second[middle:]]
    model.answer += ENDING
    answer = serve("touch_grass").create("Why?", stream=True)
    texts = [next(answer).choices[0].delta.content for _ in range(2)]
    gate.set()
    texts += [piece.choices[0].delta.content or "" for piece in answer if piece.choices]
    assert "".join(texts) == "Two events 🌳 done."


def test_a_stream_that_no_rule_touches_is_the_same_bytes(serve, model):
    model.answer = [b": ping\n\n", chunk("Re"), chunk("start"), chunk("ing.\n\n- a"), *ENDING]
    assert raw(serve("touch_grass")) == b"".join(model.answer)


def test_tier_a_flows_before_the_model_is_done(serve, model):
    gate = threading.Event()
    model.answer = [*chunks(ANSWER_FIRST), gate, *ENDING]
    answer = serve().create("Why?", stream=True)
    assert next(filter(None, (piece.choices[0].delta.content for piece in answer)))
    gate.set()


def test_a_phrase_split_across_chunks_does_not_escape(serve, model):
    app, draft = serve(), "It works. Time flies."
    app.skip_to(45)
    for split in range(1, len(draft)):
        model.answer = [chunk(draft[:split]), chunk(draft[split:]), *ENDING]
        assert app.ask("Well?", stream=True) == "It works."


def test_no_character_of_code_is_sent_in_a_break(serve, model):
    app = serve("touch_grass")
    app.skip_to(61)
    model.answer = [*chunks(CODE, 1), *ENDING]
    text = app.ask("How?", stream=True)
    assert "The key needs the locale." in text and not set("`=") & set(text) and "zq" not in text


def test_twelve_streamed_bullets_get_one_notice(serve, model):
    app = serve()
    app.skip_to(95, intent="ship it")
    model.answer = [chunk("Twelve hosts are down.\n\n")]
    model.answer += [*(chunk(f"- Host {number} is down.\n") for number in range(12)), *ENDING]
    text = app.ask("Which?", stream=True)
    assert (text.count("Session length:"), text.count("<details>")) == (1, 1)
    assert 0 < text.partition("<details>")[0].count("\n- ") <= 5


@pytest.mark.parametrize(
    "ending",
    [[DONE], [chunk(finish="length")], [chunk(finish="stop").rstrip()], [chunk(finish="x"), DROP]],
)
def test_held_text_is_sent_however_a_stream_ends(serve, model, ending):
    app = serve()
    app.skip_to(45)
    model.answer = [*chunks(LONG_DRAFT), *ending]
    assert app.ask("Why?", stream=True).endswith("</details>")


def test_no_text_comes_with_or_after_the_finish_reason(serve, model):
    app = serve()
    app.skip_to(45)
    model.answer = [chunk(LONG_DRAFT, role="assistant", finish="stop"), DONE]
    first, last = (piece.choices[0] for piece in app.create("Why?", stream=True))
    assert (first.delta.role, first.finish_reason) == ("assistant", None)
    assert "<details>" in first.delta.content
    assert (last.delta.content, last.finish_reason) == ("", "stop")


@pytest.mark.parametrize(
    ("ending", "named"),
    [
        ([DROP], "pacekeeper: the upstream's answer broke off: the connection was closed"),
        ([chunk("zzz")[:-20], DROP], "pacekeeper: the upstream's answer broke off"),
        ([], "pacekeeper: the upstream's answer ended early"),
        ([event({"error": {"message": "Overloaded"}})], "Overloaded"),
    ],
)
def test_a_dropped_upstream_loses_no_text_and_bypasses_no_break(serve, model, ending, named):
    app, draft = serve("touch_grass"), CODE + "\n\n```\nzqx"
    app.skip_to(61)
    model.answer = [*chunks(draft, 7), *ending]
    text, message = until_error(app.create("How?", stream=True))
    session = shipped("touch_grass").session()
    session.prompt("How?", session_length="PT61M")
    assert text == session.reply(draft).text and "zqx" not in text
    assert message.startswith(named)


def test_a_drop_in_an_unshaped_stream_is_not_hidden(serve, model):
    model.answer = [chunk('{"a":'), DROP]
    answer = serve().create("Why?", stream=True, response_format={"type": "json_object"})
    assert next(answer).choices[0].delta.content == '{"a":'
    with pytest.raises(Exception, match=r"incomplete|Connection error"):
        next(answer)


def test_a_drop_in_a_whole_answer_is_an_error(serve, model):
    model.answer = [b'{"choices": [', DROP]
    response = serve().send("POST", "/v1/chat/completions", {"messages": [user("Why?")]})
    assert b"upstream_dropped" in response.content


def test_when_the_app_hangs_up_the_model_is_stopped_and_the_notice_waits(serve, model):
    app = serve()
    app.skip_to(95, intent="ship it")
    model.answer = [*chunks(LONG_DRAFT), threading.Event()]
    with app.create("Why?", stream=True) as answer:
        next(answer)
    assert model.hung_up.wait(30)
    model.answer = None
    assert app.ask("Again?").startswith("Session length:")


def test_events_that_come_in_mid_stream_are_kept(serve, model):
    app, gate = serve(), threading.Event()
    model.answer = [*chunks(ANSWER_FIRST), gate, *ENDING]
    pieces = (
        c.choices[0].delta.content or "" for c in app.create("Why?", stream=True) if c.choices
    )
    opening = next(filter(None, pieces))
    app.skip_to(45, intent="ship it")
    gate.set()
    assert opening + "".join(pieces) == ANSWER_FIRST
    assert (app.facts()["session.turn"], app.facts()["session.intent"]) == (2, "ship it")


def test_held_pieces_that_arrive_together_give_one_event(serve, model):
    app, go_on = serve(), threading.Event()
    app.skip_to(45)
    model.answer = [b"".join(chunks(LONG_DRAFT, 5)), go_on, *ENDING]
    answer = app.create("Why?", stream=True)
    texts = [next(answer).choices[0].delta.content]
    go_on.set()
    texts += [piece.choices[0].delta.content or "" for piece in answer if piece.choices]
    model.answer = None
    assert "".join(texts) == app.ask("Why not?") and len(texts) < 10
