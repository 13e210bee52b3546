"""The real openai client, through the proxy, to a model on loopback."""

import json
import socket

import openai
import pytest
from aiohttp import web

from pacekeeper import Evaluator
from support import LONG_DRAFT, load, shipped
from support.serving import ENDING, USAGE, assistant, chunk, chunks, completion, user

ARGUMENTS = '{"note":  "You should rest. You\'ve been at this for hours."}'
CALL = {"id": "c1", "type": "function", "function": {"name": "save", "arguments": ARGUMENTS}}
RESULT = {"role": "tool", "tool_call_id": "c1", "content": "saved"}
NOTICE = "Session length:"


def embedded(minutes, draft=LONG_DRAFT):
    session = shipped("answer_first").session()
    before = session.prompt("Why?", session_length=f"PT{minutes}M")
    return before.instructions, session.reply(draft).text


@pytest.mark.parametrize("minutes", [0, 45])
def test_the_proxy_does_what_embedding_does(serve, model, stream, minutes):
    app = serve()
    app.skip_to(minutes)
    instructions, text = embedded(minutes)
    assert app.ask("Why?", stream=stream) == text
    assert (text == LONG_DRAFT) == (minutes == 0)
    assert model.messages == [
        {"role": "system", "content": "\n\n".join(instructions)},
        user("Why?"),
    ]


@pytest.mark.parametrize("role", ["system", "developer"])
def test_instructions_join_the_apps_own(serve, model, role):
    app, added = serve(), "\n\n".join(embedded(0)[0])
    app.ask({"role": role, "content": "Be kind."}, "Why?")
    assert model.messages == [{"role": role, "content": f"Be kind.\n\n{added}"}, user("Why?")]
    part = {"type": "text", "text": "Be kind.", "cache_control": {"type": "ephemeral"}}
    app.ask({"role": role, "content": [part]}, "Why?")
    assert model.messages[0]["content"] == [part, {"type": "text", "text": added}]


def test_other_fields_and_usage_pass(serve, model, stream):
    answer = serve().create("Why?", stream=stream, seed=7, extra_body={"top_k": 3})
    assert (list(answer)[-1] if stream else answer).usage.model_dump(exclude_none=True) == USAGE
    assert json.loads(model.bodies[-1]).items() >= {"seed": 7, "top_k": 3, "model": "m"}.items()
    assert model.requests[-1].headers["Authorization"] == "Bearer key-a"
    assert "X-Pacekeeper-Session" not in model.requests[-1].headers


def test_a_tool_call_beside_text_is_identical(serve, model, stream):
    app, text = serve(), "The file is ready. You've been at this for hours."
    app.skip_to(45)
    if stream:
        call = chunk(tool_calls=[CALL | {"index": 0}])
        model.answer = [*chunks(text, 9), call, chunk(finish="tool_calls")]
        deltas = [c.choices[0].delta for c in app.create("Save it", stream=True)]
    else:
        model.answer = completion(assistant(text, tool_calls=[CALL]), finish="tool_calls")
        deltas = [app.create("Save it").choices[0].message]
    assert "".join(delta.content or "" for delta in deltas) == "The file is ready."
    calls = [call for delta in deltas for call in delta.tool_calls or ()]
    assert [call.model_dump(exclude={"index"}) for call in calls] == [CALL]


def test_a_tool_round_is_not_a_prompt_and_a_bare_call_is_not_a_reply(serve, model):
    app, calling = serve(), assistant(None, tool_calls=[CALL])
    app.skip_to(95, intent="ship it")
    model.answer = completion(calling, finish="tool_calls")
    assert app.ask("Save it") is None
    instructions, model.answer = model.messages[0], None
    assert app.ask("Save it", calling, RESULT).startswith(NOTICE)
    assert model.messages == [instructions, user("Save it"), calling, RESULT]
    assert app.facts()["session.turn"] == 2


def test_a_turns_frames_show_once_over_its_tool_rounds(serve, model):
    app = serve("touch_grass")
    app.skip_to(61)
    first = app.ask("Save it")
    second = app.ask("Save it", assistant(first, tool_calls=[CALL]), RESULT)
    assert ("remaining" in first, "remaining" in second, "request.path" in second) == (1, 0, 0)


def test_a_prefilled_reply_counts_its_prompt_once(serve):
    app = serve()
    app.ask("One")
    app.ask("One", assistant("Yes."), "Two", assistant("Well,"))
    app.ask("One", assistant("Yes."), "Two", assistant("Well, the cache"))
    assert app.facts()["session.turn"] == 2


@pytest.mark.parametrize("kind", ["json_object", "json_schema"])
def test_json_mode_passes_both_ways_even_in_a_break(serve, model, stream, kind):
    app = serve("touch_grass")
    app.skip_to(61)
    app.ask("Go on")
    model.draft = '{"steps": ["1. Run `make`"]}'
    assert app.ask("Title?", stream=stream, response_format={"type": kind}) == model.draft
    assert model.messages == [user("Title?")]
    assert app.facts()["session.turn"] == 3


def test_reasoning_fields_pass(serve, model):
    app, thought = serve(), "You should think. Time flies."
    app.skip_to(45)
    model.answer = completion(assistant(LONG_DRAFT, reasoning_content=thought))
    assert app.create("Why?").choices[0].message.reasoning_content == thought
    model.answer = [chunk("Yes.", reasoning=thought), *ENDING]
    assert next(app.create("Sure?", stream=True)).choices[0].delta.reasoning == thought


def test_a_think_block_is_not_the_draft(serve, model, stream):
    app, thought = serve(), "<think>\nThe key is fine. You should look again.\n</think>\n\n"
    app.skip_to(45)
    model.draft = thought + LONG_DRAFT
    assert app.ask("Why?", stream=stream) == thought + embedded(45)[1]
    app.ask("Why?", assistant(embedded(45)[1]), "And?")
    assert model.messages[2] == assistant(LONG_DRAFT)


def test_content_parts_are_read_and_kept(serve, model):
    app = serve()
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    prompt = user([image, {"type": "text", "text": "Figma review please"}])
    thinking = {"type": "thinking", "thinking": "Hm."}
    model.answer = completion(assistant([thinking, {"type": "text", "text": LONG_DRAFT}]))
    body = {"messages": [prompt]}
    answer = json.loads(app.send("POST", "/v1/chat/completions", body).content)
    shown = answer["choices"][0]["message"]
    assert shown["content"][0] == thinking and "<details>" in shown["content"][1]["text"]
    app.ask(prompt, shown, "And?", session=None)
    assert model.messages[1:3] == [prompt, model.answer["choices"][0]["message"]]


def test_each_of_several_choices_is_shaped_and_the_turn_counts_once(serve, model, stream):
    app, drafts = serve(), [LONG_DRAFT, LONG_DRAFT.replace("French", "Dutch")]
    app.skip_to(95, intent="ship it")
    if stream:
        cuts = [(start, i) for start in range(0, len(LONG_DRAFT), 50) for i in (0, 1)]
        model.answer = [chunk(drafts[i][start : start + 50], index=i) for start, i in cuts]
        model.answer += [chunk(index=1, finish="stop"), *ENDING]
        choices = [c for piece in app.create("Why?", n=2, stream=True) for c in piece.choices]
        texts = ["".join(c.delta.content or "" for c in choices if c.index == i) for i in (0, 1)]
    else:
        model.answer = completion(*map(assistant, drafts))
        texts = [choice.message.content for choice in app.create("Why?", n=2).choices]
    assert texts[0].startswith(NOTICE) and texts[1] == texts[0].replace("French", "Dutch")
    model.answer = None
    assert NOTICE not in app.ask("Why?", assistant(texts[1]), "And?")
    assert model.messages[2] == assistant(drafts[1])
    assert app.facts()["session.turn"] == 3


def test_an_upstream_error_passes_and_its_retry_counts_once(serve, model, stream):
    app, error = serve(), b'{"error":  {"message": "Slow down", "code": "rate_limit"}}'
    app.skip_to(95, intent="ship it")
    model.answer = web.Response(status=429, body=error, headers={"Retry-After": "3"})
    with pytest.raises(openai.RateLimitError) as caught:
        app.ask("Why?", stream=stream)
    response = caught.value.response
    assert (response.content, response.headers["Retry-After"]) == (error, "3")
    model.answer = None
    assert app.ask("Why?", stream=stream).startswith(NOTICE)
    assert app.facts()["session.turn"] == 2


def test_a_regenerated_reply_keeps_the_notice_that_it_replaces(serve):
    app, messages = serve(), ["Hello", assistant("Hi."), "Why?"]
    app.skip_to(95, intent="ship it")
    first = app.ask(*messages)
    assert app.ask(*messages) == first and first.startswith(NOTICE)
    assert app.facts()["session.turn"] == 2
    assert NOTICE not in app.ask(*messages, assistant(first), "And?")


def test_a_retry_undoes_no_other_event(serve):
    app, messages = serve(), ["Hello", assistant("Hi."), "Why?"]
    app.ask(*messages)
    app.event("compact", intent="ship it")
    app.ask(*messages)
    assert app.facts()["session.intent"] == "ship it"


def test_without_history_the_same_words_again_are_a_new_prompt(serve):
    app = serve()
    for _ in range(3):
        app.ask("next")
    assert app.facts()["session.turn"] == 3


def test_more_gives_the_hidden_text_and_calls_no_model(serve, model, stream):
    app = serve(load=lambda: Evaluator.load(params={"answer_first": {"tier_b_minutes": 0}}))
    app.event("prompt", "Why?", channel="terminal")
    hidden = app.event("reply", LONG_DRAFT)["hidden"]
    assert app.ask("More.", stream=stream) == hidden != ""
    assert model.requests == []
    app.ask("more")  # Nothing is hidden now, so this one is for the model.
    assert model.messages[-1] == user("more")


@pytest.mark.parametrize("prefill", [[], [assistant("{")]])
@pytest.mark.parametrize("statuses", [[200], [500, 500, 200], [200, 200]])
def test_json_on_the_side_counts_once_and_leaves_the_turn_under_way_alone(
    serve, model, tmp_path, prefill, statuses
):
    rule = "{id: a, when: 'contains(prompt, \"slow\")', then: [prepend: note]}"
    app = serve(load=lambda: load(tmp_path, f"messages: {{note: Hm.}}\nrules: {{reply: [{rule}]}}"))
    model.answer = completion(assistant(None, tool_calls=[CALL]), finish="tool_calls")
    app.create("Why so slow?")
    body = {"messages": [user("Give tags"), *prefill], "response_format": {"type": "json_object"}}
    for status in statuses:
        model.answer = web.json_response(completion(assistant("{}")), status=status)
        app.send("POST", "/v1/chat/completions", body, {"X-Pacekeeper-Session": "s"})
    model.answer, model.draft = None, "Fine."
    assert app.ask("Why so slow?", assistant(None, tool_calls=[CALL]), RESULT) == "Hm.\n\nFine."
    assert app.facts()["session.turn"] == 1 + statuses.count(200)


def test_more_follows_the_history_and_not_a_later_request(serve, model, stream, tmp_path):
    profile = tmp_path / "profile.yaml"
    profile.write_text("inputs: {channel: terminal}\nparams: {answer_first: {tier_b_minutes: 0}}")
    app = serve(load=lambda: Evaluator.load(profile))
    shown = app.ask("Why?", stream=stream)
    model.draft = "Slow export"
    app.ask("Give this chat a title", stream=stream)
    more = app.ask("Why?", assistant(shown), "more", stream=stream)
    assert LONG_DRAFT.strip().endswith(more)
    assert len(more) > len(shown)


def test_lasting_text_is_sent_with_every_request_until_it_is_replaced(serve, model):
    app = serve("states")
    injected = app.event("prompt", "Hello", use_state="debugging")["instructions"]
    for prompt in ("One", "Two"):
        app.ask(prompt)
        assert model.messages[0]["content"] == "\n\n".join(injected) != ""
    other = app.event("prompt", "Hello", use_state="drafting")["instructions"]
    app.ask("Three")
    assert other[-1] in model.messages[0]["content"]
    assert injected[0] not in model.messages[0]["content"]


def test_lasting_text_is_not_doubled_or_lost_by_a_retry(serve, model):
    params = {"states": {"state": "debugging"}}
    app = serve(load=lambda: Evaluator.load(policies=["states"], params=params))
    for messages in (["A", assistant("B"), "C"], ["A", assistant("B"), "C"], ["D"]):
        app.ask(*messages)
    sent = {json.loads(body)["messages"][0]["content"] for body in model.bodies}
    session = Evaluator.load(policies=["states"], params=params).session()
    assert sent == {"\n\n".join(session.prompt("A").instructions)}


def test_what_a_prompts_rule_says_goes_ahead_of_the_reply(serve, tmp_path, stream):
    pack = "messages: {hi: Hello.}\nrules: {prompt: [{id: hi, then: [{say: hi}]}]}"
    app = serve(load=lambda: load(tmp_path, pack))
    assert app.ask("Why?", stream=stream) == f"Hello.\n\n{LONG_DRAFT}"


def test_models_and_embeddings_are_relayed(serve, model):
    app = serve(upstream=f"{model.url}/chat/completions?api-version=1")
    model.answer = {"id": "org/m", "data": [{"id": "m", "embedding": [0.5]}]}
    assert [found.id for found in app.client.models.list(extra_query={"a": "b"})] == ["m"]
    assert app.client.models.retrieve("org/m").id == "org/m"
    assert app.client.embeddings.create(model="m", input="x").data[0].embedding == [0.5]
    assert [request.raw_path for request in model.requests] == [
        "/v1/models?api-version=1&a=b",
        "/v1/models/org%2Fm?api-version=1",
        "/v1/embeddings?api-version=1",
    ]


@pytest.mark.parametrize("body", [b"<html>", b"[]", b'{"choices": [null, {"message": 1}]}'])
def test_an_answer_that_is_no_completion_passes(serve, model, body):
    model.answer = web.Response(body=body)
    response = serve().send("POST", "/v1/chat/completions", {"messages": [user("Why?")]})
    assert (response.status, response.content) == (200, body)


def test_a_whole_answer_to_a_request_for_a_stream_is_shaped(serve, model):
    model.answer = completion(assistant(LONG_DRAFT))
    body = {"messages": [user("Why?")], "stream": True}
    answer = json.loads(serve().send("POST", "/v1/chat/completions", body).content)
    assert answer == completion(assistant(embedded(0)[1]))


def test_an_upstream_that_is_down_is_named(serve):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        app = serve(upstream=f"http://127.0.0.1:{closed.getsockname()[1]}/v1")
        with pytest.raises(openai.InternalServerError, match="did not answer: connection refused"):
            app.ask("Why?")


def test_the_policys_own_answer_has_the_choices_and_usage_that_were_asked_for(serve):
    app = serve()
    app.event("reply", LONG_DRAFT, channel="terminal", session_length="PT45M")
    options = {"stream": True, "n": 2, "stream_options": {"include_usage": True}}
    first, last, usage = app.create("more", **options)
    assert first.choices[0].delta.content == first.choices[1].delta.content != ""
    assert [choice.finish_reason for choice in last.choices] == ["stop", "stop"]
    assert usage.usage.total_tokens == 0


def test_a_compressed_answer_is_shaped(serve, model):
    model.answer = web.json_response(completion(assistant(LONG_DRAFT)))
    model.answer.enable_compression(web.ContentCoding.gzip)
    assert serve().ask("Why?") == embedded(0)[1]
