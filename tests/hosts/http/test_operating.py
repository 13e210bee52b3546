"""What an operator relies on: people, errands, shadow mode, metrics, huge replies and shutdown."""

import functools
import json
import threading

import anthropic
import openai
import pytest
from prometheus_client.parser import text_string_to_metric_families

from pacekeeper import Evaluator
from pacekeeper.hosts.decisions import DecisionLog
from pacekeeper.hosts.http import aside
from pacekeeper.hosts.stores import StoreError, open_store
from support import LONG_DRAFT, load, serving, shipped
from support.dialects import Says, named
from support.serving import Caller, Process, assistant, user

TITLE_CALLS = [
    [user("### Task:\nGenerate a concise title summarizing the chat history.\n### Guidelines:")],
    [user("### Task:\nGenerate 1-3 broad tags categorizing the main themes of the chat history")],
    [user("Provide a concise, 5-word-or-less title for the conversation, using title case")],
    [{"role": "system", "content": "You are a title generator. You output"}, user("Why?")],
    [user("  name THIS\nchat: Why?")],
]


@functools.cache
def personal():
    return Evaluator.load({"clock": "person", "policies": ["touch_grass"]})


@functools.cache
def strict():
    return Evaluator.load("long_session", params={"answer_first": {"revise": True}})


def as_person(name, **inputs):
    return {"X-Pacekeeper-Person": name, "X-Pacekeeper-Inputs": json.dumps(inputs)}


def samples(app):
    families = text_string_to_metric_families(app.send("GET", "/metrics").content.decode())
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


@pytest.mark.parametrize("sessions", [("a", "b", "c", "d", "e"), (None,) * 5])
def test_a_break_follows_its_person_and_nobody_else(serve, sessions):
    app = serve(load=personal)
    asking = [
        (app, as_person("ann", session_length="PT61M")),
        (app, as_person("ann")),
        (app, as_person("bob")),
        (app, {}),
        (Caller(app.url, "key-b"), as_person("ann")),
    ]
    shown = [
        caller.ask("How?", session=session, headers=headers)
        for (caller, headers), session in zip(asking, sessions, strict=True)
    ]
    assert ["request.path" in text for text in shown] == [False, False, True, True, True]


def test_a_tool_round_with_no_session_header_counts_once_for_its_person(serve):
    store = open_store(":memory:")
    app, call = serve(load=personal, store=store), assistant(None, tool_calls=[{"id": "c"}])
    for messages in (["Go"], ["Go", call, {"role": "tool", "content": "ok"}]):
        app.ask(*messages, session=None, headers=as_person("ann"))
    [(person,)], _ = store._run("SELECT record FROM pacekeeper WHERE key LIKE '%.person:%'")
    assert json.loads(person)["all_turns"] == 1


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ("channel=slack", "must be a JSON object"),
        ('{"intnet": "x"}', "Did you mean 'intent'?"),
        ('{"at": "now"}', "no pack declares the input 'at'"),
        ('{"session_length": 5}', "the input 'session_length'"),
    ],
)
def test_bad_inputs_are_named_and_change_nothing(serve, model, given, named):
    app = serve()
    with pytest.raises(openai.BadRequestError, match="X-Pacekeeper-Inputs") as caught:
        app.ask("Why?", headers={"X-Pacekeeper-Inputs": given})
    assert named in caught.value.body["message"]
    assert (model.requests, app.facts()["session.turn"]) == ([], 0)


@pytest.mark.parametrize("messages", TITLE_CALLS)
def test_a_title_call_is_untouched_and_no_turn(serve, model, messages):
    app, model.draft = serve("touch_grass", errands=["Name this chat"]), "Slow export"
    app.ask("Why?", stream=True, session="earlier")
    app.skip_to(61)
    assert app.ask(*messages) == "Slow export"
    assert (model.messages, app.facts()["session.turn"]) == (messages, 1)
    assert app.ask("### Task:\nAnswer from the sources below.") != "Slow export"


@pytest.mark.parametrize("prompt", ["You are a title generator.", TITLE_CALLS[0][0]["content"]])
def test_a_users_words_make_no_title_call(serve, stream, prompt):
    app = serve("touch_grass")
    app.ask(prompt, stream=stream)
    app.ask(prompt, assistant("Yes."), prompt)
    assert app.facts()["session.turn"] == 2
    app.ask("Name it", headers={"X-Pacekeeper-Errand": "title"})
    assert app.facts()["session.turn"] == 2


def test_shadow_decides_and_logs_and_changes_no_byte(api, serve, model, stream, tmp_path):
    log = tmp_path / "log"
    app = serve(
        load=strict,
        decisions=DecisionLog(log),
        shadow=True,
    )
    model.script = [says := Says(calls=[("Write", {})])]
    headers = as_person("ann", session_length="PT61M", channel="terminal")
    for number, prompt in enumerate(["Why?", "more"], 1):
        body = json.dumps({api.history: [user(prompt)], "stream": stream}, indent=1).encode()
        got = app.send("POST", api.path, body, headers | {"X-Pacekeeper-Session": "s"})
        written = (
            b"".join(api.events(says, number))
            if stream
            else json.dumps(api.whole(says, number)).encode()
        )
        assert (model.bodies[-1], got.content) == (body, written)
    events = [json.loads(line)["event"] for line in log.read_text().splitlines()]
    assert events == ["prompt", "reply", "tool"] * 2
    assert samples(app)["pacekeeper_firings_total", "touch_grass.pause_tools"] == 2


def test_metrics_take_the_token_and_hold_no_words_or_names(serve, model):
    app = serve(tokens=["key-a"])
    app.ask("a secret", session="secret", headers=as_person("secret", session_length="PT45M"))
    app.send("GET", "/secret")
    assert app.send("GET", "/metrics", headers={"Authorization": None}).status == 401
    found = samples(app)
    assert "secret" not in str(found)
    for key in [
        ("pacekeeper_turns_total",),
        ("pacekeeper_firings_total", "answer_first.tier_b"),
        ("pacekeeper_errors_total", "no_route"),
        ("pacekeeper_errors_total", "unauthorized"),
        ("pacekeeper_added_seconds_count", "chat_completions"),
    ]:
        assert found[key] == 1


@pytest.mark.parametrize("api", ["responses"], indirect=True)
def test_under_the_servers_key_a_stored_response_is_only_its_callers(api, serve, model, stream):
    app = serve(tokens=["key-a", "key-b"], key="secret")
    other, json_mode = api(app.url, "key-b"), {"format": {"type": "json_object"}}
    model.script = [Says("{}")]
    got = app.talk("Why?", stream=stream, text=json_mode)
    attempts = [
        (["And?"], {"previous_response_id": got.id}),
        (["And?"], {"previous_response_id": f"resp_pacekeeper.{got.id}"}),
        ([{"type": "item_reference", "id": "msg_1"}, "And?"], {}),
        ([{"type": "reasoning", "id": "rs_1", "summary": []}, "And?"], {}),
    ]
    for messages, options in attempts:
        with pytest.raises(openai.NotFoundError, match="was not given"):
            other.talk(*messages, **options)
        app.talk(*messages, **options)
    assert model.count == 1 + len(attempts)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        (
            "/v1/chat/completions",
            {"messages": [user([{"type": "file", "file": {"file_id": "f"}}])]},
        ),
        ("/v1/messages", {"messages": [user([{"source": {"type": "file", "file_id": "f"}}])]}),
        ("/v1/messages/count_tokens", {"messages": [user("a")], "container": "c"}),
        ("/v1/responses", {"input": "a", "conversation": "conv_1"}),
        ("/v1/responses", {"input": "a", "tools": [{"vector_store_ids": ["v"]}]}),
        ("/v1/responses", {"input": "a", "tools": [{"container": {"file_ids": ["f"]}}]}),
    ],
)
def test_callers_who_share_the_servers_key_can_name_no_file(serve, model, path, body):
    assert serve(tokens=["key-a", "key-b"], key="secret").send("POST", path, body).status == 403
    assert model.requests == []
    assert serve(tokens=["key-a"], key="secret").send("POST", path, body).status == 200


def test_a_tools_own_file_id_is_no_file(serve):
    call = {"type": "tool_use", "input": {"file_id": "f"}}
    body = {"messages": [assistant([call])], "tools": [{"input_schema": {"file_id": {"a": 1}}}]}
    assert serve(key="secret").send("POST", "/v1/messages", body).status == 200


def test_a_secret_stays_masked_while_the_store_is_down(serve, model, tmp_path):
    pack = "patterns: {k: ['sk-\\w+']}\n"
    pack += "rules: {prompt: [{id: m, then: [{scrub: {phrases: k, how: delete}}]}]}"
    store = open_store(":memory:")

    def down(_):
        raise StoreError("down")

    store._load = down
    assert serve(load=lambda: load(tmp_path, pack), store=store).ask("Use sk-abc now") == LONG_DRAFT
    assert model.messages == [user("Use now")]


def test_a_huge_reply_is_shaped_in_another_process_with_the_same_result(
    serve, monkeypatch, tmp_path
):
    def converse():
        app = serve(load=personal, decisions=DecisionLog(tmp_path / "log"))
        shown = app.ask("How?", stream=True, headers=as_person("ann", session_length="PT61M"))
        return (
            shown,
            app.facts()["has_hidden"],
            {k: v for k, v in samples(app).items() if "total" in k[0]},
        )

    usual, apply, calls = converse(), aside.apply, []
    monkeypatch.setattr(aside, "HEAVY_CHARS", 100)
    monkeypatch.setattr(aside, "apply", lambda *args: calls.append(args) or apply(*args))
    assert converse() == usual and len(calls) == 1
    assert (tmp_path / "log").read_text().count('"event":"reply"') == 2


@pytest.mark.parametrize("api", ["messages"], indirect=True)
@pytest.mark.usefixtures("serve")  # For its clean environment.
def test_sigterm_delivers_what_is_held_and_then_an_error(api, model):
    events = api.events(Says(), 1)
    last = max(number for number, event in enumerate(events) if b"text_delta" in event)
    mark = {"type": "content_block_delta", "delta": {"type": "citations_delta"}}
    model.answer = [*events[: last + 1], named(mark), threading.Event()]
    session = shipped("answer_first").session()
    session.prompt("Why?", session_length="PT45M")
    arguments = ("--upstream", model.url, "--store", ":memory:")
    with Process(*arguments, constants={"http.upstream.GRACE_SECONDS": 0}) as server:
        app, text = api(server.url), ""
        options = {"model": "m", "max_tokens": 9, "messages": [user("Why?")], "stream": True}
        headers = as_person("ann", session_length="PT45M")
        with pytest.raises(anthropic.APIError, match="the server is stopping"):
            for event in app.client.messages.create(**options, extra_headers=headers):
                if event.type == "content_block_delta" and event.delta.type == "text_delta":
                    text += event.delta.text
                elif event.type == "content_block_delta" and event.delta.type == "citations_delta":
                    server.process.terminate()  # It has the whole draft.
        assert server.process.wait(30) == 0
    assert text == session.reply(LONG_DRAFT).text


@pytest.mark.parametrize("how", ["sweep", "write"])
def test_expired_text_leaves_the_file_and_its_log(tmp_path, how):
    with open_store(tmp_path / "s.db") as store:
        for text in ("a secret", "a secret again " * 999):
            store.update("old", lambda record, text=text: record.data.update(text=text))
        store._run("UPDATE pacekeeper SET expires = 0")
        assert b"secret" in (tmp_path / "s.db-wal").read_bytes()
        if how == "sweep":
            store.sweep()
        else:
            store.update("new", lambda record: record.data.update(text="plain"))
        assert not [file for file in tmp_path.iterdir() if b"secret" in file.read_bytes()]


ANNOUNCED = "Let’s take 5."


@pytest.mark.parametrize("session", ["s", None])
def test_a_reply_asked_for_again_takes_its_person_back(serve, model, session, stream):
    app, model.draft = serve(load=personal), "It is the cache.\n\nIt is stale."
    options = {"session": session, "stream": stream, "headers": as_person("ann")}
    history = ["Hi", assistant(app.ask("Hi", **options)), "Why?"]
    late = options | {"headers": as_person("ann", session_length="PT61M")}
    shown = [app.ask(*history, **late) for _ in range(3)]
    assert ANNOUNCED in shown[0] and len(set(shown)) == 1
    snooze = [*history, assistant(shown[0]), "snooze 10"]
    assert len({app.ask(*snooze, **options) for _ in range(4)}) == 1
    # What another window has done since is never undone.
    assert "begun" in app.ask("break now", **options | {"session": "other"})
    app.ask(*history, **options)
    assert "remaining" in app.ask("And?", **options | {"session": "other"})
    assert samples(app)["pacekeeper_firings_total", "touch_grass.friendly"] == 3


@pytest.mark.parametrize("sessions", ["ab", (None, None)])
def test_a_persons_two_streams_announce_a_break_once(serve, model, sessions):
    gentle = Evaluator.load("daily", policies=["touch_grass"])
    app, go_on = serve(load=lambda: gentle), threading.Event()
    model.answer = [*serving.chunks("It is the cache.\n\nIt is "), go_on, *serving.ENDING]
    headers = as_person("ann", session_length="PT61M")
    streams = [app.create("Why?", session=s, stream=True, headers=headers) for s in sessions]
    texts = [(c.choices[0].delta.content or "" for c in s if c.choices) for s in streams]
    openings = [next(filter(None, text)) for text in texts]
    go_on.set()
    shown = [opening + "".join(text) for opening, text in zip(openings, texts, strict=True)]
    assert sorted(text.count(ANNOUNCED) for text in shown) == [0, 1]
    assert [text.count("It is the cache.") for text in shown] == [1, 1]
    assert samples(app)["pacekeeper_firings_total", "touch_grass.remind"] == 1


def test_shadow_keeps_its_clock_apart_from_the_store_and_calls_no_writer(serve, model, tmp_path):
    path, profile = tmp_path / "sessions.db", tmp_path / "profile.yaml"
    live = serve(store=open_store(path))
    live.ask("Why?")
    settings = {"version": 1, "extends": "default", "writer": {"url": model.url, "model": "w"}}
    params = {"answer_first": {"tier_b_minutes": 0, "revise": True}}
    profile.write_text(json.dumps(settings | {"params": params}))
    with Process("--upstream", model.url, "--profile", profile, "--store", path, "--shadow") as one:
        shadow = Caller(one.url)
        assert [shadow.ask(prompt) for prompt in ("How?", "When?")] == [LONG_DRAFT] * 2
        turns = [app.facts()["session.turn"] for app in (live, shadow)]
    assert (turns, [json.loads(body)["model"] for body in model.bodies]) == ([1, 2], ["m"] * 3)
