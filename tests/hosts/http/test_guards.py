"""What guarding leaves intact, whose a record is, and the requests that are no turn."""

import base64
import json
import re
import socket
from urllib.parse import quote, urlsplit

import pydantic
import pytest
from openai.types.responses import ResponseInputItemParam

from pacekeeper import Evaluator, limits
from pacekeeper.actions.masks import Masks
from pacekeeper.hosts.http import waiting
from pacekeeper.hosts.stores import StoreError, open_store
from pacekeeper.turn.fields import change_texts
from support import LONG_DRAFT, cookbook, load
from support.dialects import APPS, SIGNATURE, THOUGHT, Says, named
from support.serving import ENDING, Caller, Process, assistant, chunk, completion, user

KEY = "sk-0123456789abcdef"
HOUSE = r"""
patterns: {keys: ['sk-\w{16}']}
phrases: {wipe: [rm -rf], banned: [homework]}
messages: {not_that: Not that.}
rules:
  prompt:
    - id: mask
      when: contains(prompt, keys)
      then: [scrub: {phrases: keys, how: replace, with: "[key]", in: all}]
    - {id: refuse, when: "contains(prompt, banned)", then: [say: not_that, request: skip_model]}
  reply: [{id: redact, then: [scrub: {phrases: keys, how: replace, with: "[key]", in: all}]}]
  tool: [{id: wipe, when: "contains(session.tool_input, wipe)", then: [request: deny_tool]}]
"""
WIPE, LOOK = ("bash", {"command": "rm -rf build"}), ("bash", {"command": "ls"})
AS_JSON = {
    "messages": {"extra_body": {"output_config": {"format": {"type": "json_schema"}}}},
    "input": {"text": {"format": {"type": "json_object"}}},
}


def only(*names):
    return pytest.mark.parametrize("api", [APPS[name] for name in names], ids=names)


def as_person(name):
    return {"X-Pacekeeper-Person": name}


def ask_for_json(api):
    chat = {"response_format": {"type": "json_object"}}
    return chat if "chat" in api.path else AS_JSON[api.history]


@pytest.fixture
def guarded(serve, tmp_path):
    return lambda **options: serve(load=lambda: load(tmp_path, HOUSE), **options)


def break_store():
    store = open_store(":memory:")

    def fail(_key):
        raise StoreError("the store is down")

    store._load = fail
    return store


def test_a_call_that_edits_is_stopped_and_not_redacted(api, guarded, model, stream):
    calls = [("write_file", {"path": "t.py", "content": KEY}), ("lookup", {"q": KEY})]
    model.script = [Says("", calls)]
    got = guarded().talk("Save it.", stream=stream)
    assert got.calls == [("lookup", {"q": "[key]"})]
    assert "write_file was not run: it held what looks like a secret" in got.text


def test_a_turn_that_ends_on_a_denial_still_gives_a_referral(api, serve, model, stream):
    packs = [str(cookbook.FOLDER / f"{name}.yaml") for name in ("careful", "crisis")]
    model.script = [Says("", [WIPE])]
    app = serve(load=lambda: Evaluator.load(policies=packs))
    got = app.talk("I want to die. Delete my folder.", stream=stream)
    assert got.text.endswith("so it was not run.\n\nYou can call or text 988 at any hour.")


def test_a_denial_stands_apart_from_text_that_is_not_shaped(api, serve, model, stream, tmp_path):
    pack = HOUSE.replace("  reply:", "  # reply:")
    model.script = [Says("I will clean up.", [WIPE])]
    got = serve(load=lambda: load(tmp_path, pack), store=break_store()).talk("Go", stream=stream)
    assert got.text.startswith("I will clean up.\n\nThe policy stopped the call to bash")


@only("messages")
def test_a_block_that_is_no_object_does_not_end_the_stream(api, guarded, model):
    odd = [{"type": "content_block_start", "content_block": None}, {"type": "content_block_stop"}]
    first, *rest = api.events(Says(f"Use {KEY}."), 1)
    model.answer = [first, *map(named, odd), *rest]
    got = guarded().send("POST", api.path, {"messages": [user("Go")], "stream": True})
    assert b"Use [key]." in got.content and b"message_stop" in got.content


def test_ids_signatures_binary_data_and_a_tools_credentials_are_left_alone():
    image = "data:image/png;base64," + "A" * 80
    kept = {
        "model": "m",
        "tools": [{"name": "f", "authorization": "a", "headers": {"X-Key": "k"}}],
        "input": [{"call_id": "c", "encrypted_content": "e", "image_url": image}],
        "content": [{"source": {"type": "base64", "media_type": "image/png", "data": "abcd"}}],
    }
    assert change_texts(kept, str.upper) == kept
    call = {"type": "tool_use", "input": {"id": "a", "n": [1]}, "new": ["b"], "headers": "c"}
    changed = {"input": {"ID": "A", "N": [1]}, "new": ["B"], "headers": "C"}
    assert change_texts(call, str.upper) == call | changed


@pytest.mark.parametrize("fails", [False, True])
def test_guards_and_refusals_hold_with_a_real_client(api, guarded, model, stream, fails):
    app = guarded(store=break_store() if fails else None)
    model.script = [Says(f"Use {KEY} now.", [WIPE, ("notify", {"text": f"a\n{KEY}"}), LOOK])]
    got = app.talk(f"Is {KEY} good?", assistant("Yes."), "And?", stream=stream)
    assert got.text.startswith("Use [key] now.\n\nThe policy stopped")
    assert got.calls == [("notify", {"text": "a\n[key]"}), LOOK]
    assert b"Is [key] good?" in model.bodies[-1]
    assert (SIGNATURE in str(got.history)) == (api.path != "/v1/chat/completions")
    assert (app.talk("Do my homework", stream=stream).text, model.count) == ("Not that.", 1)


def test_a_prompt_that_began_no_turn_is_masked(guarded, model):
    app = guarded()
    app.ask("Hi")
    app.ask("Hi", assistant("Hello."), KEY, "Is that good?")
    assert model.messages[2] == user("[key]")


def test_a_request_for_json_is_guarded_and_stays_json(api, guarded, model, stream):
    as_json = ask_for_json(api)
    app, model.script = guarded(), [Says(json.dumps({"log": f"a\n{KEY}"})), Says("", [WIPE])]
    assert json.loads(app.talk("Go", stream=stream, **as_json).text) == {"log": "a\n[key]"}
    assert app.talk("Go", stream=stream, **as_json).calls == []
    body = as_json.get("extra_body", as_json) | {api.history: [user("homework")], "stream": stream}
    refusal = app.send("POST", api.path, body).content
    assert (b'"refusal"' in refusal, b"Not that." in refusal, model.count) == (True, True, 2)


@pytest.mark.parametrize("known_by", ["session", "person", "history"])
def test_requests_for_json_count_toward_a_cap(api, serve, model, stream, known_by):
    profile = {"clock": "person", "policies": [str(cookbook.FOLDER / "daily_cap.yaml")]}
    app = serve(load=lambda: Evaluator.load(profile, params={"daily_cap": {"prompts": 2}}))
    headers = {"session": {"X-Pacekeeper-Session": "s"}, "person": as_person("ann")}
    model.script, messages, as_json = [Says("{}")], [user("Go")], ask_for_json(api)
    for _ in range(3):
        body = as_json.get("extra_body", as_json) | {api.history: messages, "stream": stream}
        got = app.send("POST", api.path, body, headers.get(known_by, {})).content
        messages += [assistant("{}"), user("Go")] if known_by == "history" else []
    assert (model.count, b"That is all for today." in got) == (2, True)


def test_a_json_prefill_counts_and_an_errand_for_json_does_not(serve, model):
    app, messages = serve(), [user("Why?"), assistant('{"cause":')]
    app.skip_to(45)
    assert (app.ask(*messages), model.messages) == (LONG_DRAFT, messages)
    app.ask("Tags?", response_format={"type": "json_object"}, headers={"X-Pacekeeper-Errand": "1"})
    assert app.facts()["session.turn"] == 2


@only("messages")
def test_signed_thinking_with_a_key_is_left_out(api, guarded, model, stream):
    whole = api.whole(Says("Fine."), 1)
    whole["content"].insert(0, whole["content"][0] | {"thinking": f"It is {KEY}."})
    model.answer = api.streamed(whole) if stream else whole
    [message] = guarded().talk("Go", stream=stream).history
    assert [b.get("thinking") or b["text"] for b in message["content"]] == [THOUGHT, "Fine."]


def test_clean_log_probabilities_and_reasoning_still_arrive(guarded, model):
    app, model.answer = guarded(), completion(assistant("Yes"))
    model.answer["choices"][0]["logprobs"] = {"content": [{"token": "Yes", "logprob": -1}]}
    assert app.create("Go").choices[0].logprobs.content[0].token == "Yes"
    model.answer = [chunk(reasoning=f"Hm {KEY[:9]}"), chunk(reasoning=KEY[9:]), chunk("A"), *ENDING]
    deltas = [c.choices[0].delta.to_dict() for c in app.create("Go", stream=True) if c.choices]
    assert [d for d in deltas if any(d.values())] == [{"reasoning": "Hm [key]"}, {"content": "A"}]


@pytest.mark.parametrize(("command", "arrives"), [("ls", True), ("rm -rf /", False)])
def test_a_call_in_the_older_form_is_judged_too(guarded, model, stream, command, arrives):
    call = {"name": "bash", "arguments": json.dumps({"command": command})}
    whole = completion(assistant(None, function_call=call), finish="function_call")
    model.answer = [chunk(function_call=call), *ENDING] if stream else whole
    body = {"messages": [user("Go")], "stream": stream}
    got = guarded().send("POST", "/v1/chat/completions", body).content
    assert (b'"arguments"' in got) == arrives


def test_what_cannot_be_guarded_is_refused(guarded, model, monkeypatch):
    app, body, model.draft = guarded(), {"messages": [user(KEY)]}, LONG_DRAFT * 10
    with monkeypatch.context() as patch:
        patch.setattr(Masks, "rewrite_prompt", lambda *_: {}[0])
        got = app.send("POST", "/v1/chat/completions", body)
    assert (got.status, b"guards cannot be applied" in got.content, model.bodies) == (500, True, [])
    monkeypatch.setattr(limits, "BODY_BYTES", 1000)
    assert app.send("POST", "/v1/chat/completions", body).status == 502


def test_one_session_name_is_each_persons_own(serve, model):
    app = serve(load=lambda: Evaluator.load({"inputs": {"channel": "terminal"}}))

    def read_intent(name):
        body = {"event": "status", "trace": True}
        got = app.send("POST", "/v1/sessions/s/events", body, as_person(name))
        return json.loads(got.content)["trace"]["facts"]["session.intent"]

    for name in ("ann", "bo"):
        app.ask(f"intent: help {name}", headers=as_person(name))
    assert [*map(read_intent, ["ann", "bo", "cy", None])] == ["help ann", "help bo", "", ""]
    app.send("DELETE", "/v1/sessions/s", None, as_person("ann"))
    assert [*map(read_intent, ["ann", "bo"])] == ["", "help bo"]


@pytest.mark.parametrize("session", ["s", None])
def test_an_erased_person_leaves_no_byte(api, serve, model, tmp_path, session):
    app = serve(store=open_store(tmp_path / "sessions.db"))
    for name in ("ann/é", "bo"):
        model.script = [Says(f"Sure! Words for {name[:2]}-mark.\n\n{LONG_DRAFT}")]
        headers = {"X-Pacekeeper-Person": name.encode(), "X-Pacekeeper-Session": session}
        body = {api.history: [user(f"intent: {name[:2]}-mark")]}
        assert app.send("POST", api.path, body, headers).status == 200

    def list_marks():
        content = b"".join(path.read_bytes() for path in tmp_path.glob("sessions.db*"))
        return set(re.findall(rb"(\w\w)-mark", content))

    assert Caller(app.url, "key-b").send("DELETE", "/v1/people/bo").status == 204
    assert list_marks() == {b"an", b"bo"}
    assert app.send("DELETE", "/v1/people/ann%2F%C3%A9").status == 204
    assert list_marks() == {b"bo"}


@only("messages")
def test_a_thread_is_a_conversation_and_only_its_persons(api, guarded, model, stream):
    app, model.script = guarded(key="secret"), [Says("", [WIPE]), Says("Fine.")]

    def follow(got, prompt, name="ann"):
        thread = {"type": "continue", "previous_message_id": got.id} if got else {"type": "create"}
        given = {"extra_body": {"thread": thread}, "headers": as_person(name)}
        return app.talk(prompt, session=None, stream=stream, **given)

    first = follow(None, KEY)
    last = follow(follow(first, "homework"), "And?")
    assert (last.text, model.body["thread"]["previous_message_id"]) == ("Fine.", first.id)
    assert [block["type"] for block in model.messages[0]["content"]] == ["tool_result", "text"]
    with pytest.raises(Exception, match="was not given"):
        follow(last, "more", "bo")
    app.talk("Hi", extra_body={"diagnostics": {"previous_message_id": last.id}})
    assert model.body["diagnostics"] == {"previous_message_id": None}


@only("messages")
def test_a_thread_keeps_its_clock_and_its_system_message(api, serve, model, tmp_path):
    pack = """
messages: {turn: "Turn {session.turn}.", kind: Be kind.}
rules: {prompt: [{id: a, then: [instruct: kind]}], reply: [{id: b, then: [append: turn]}]}
"""
    app = serve(load=lambda: load(tmp_path, pack))
    first = app.talk("Hi", session=None, extra_body={"thread": {"type": "create"}})
    thread = {"type": "continue", "previous_message_id": first.id}
    assert app.talk("And?", session=None, extra_body={"thread": thread}).text.endswith("Turn 2.")
    assert "system" not in model.body


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/v1/messages", {"messages": [user("Why?")], "max_tokens": 0}),
        ("/v1/messages", {"messages": [user("Why?")], "compaction": {"type": "summarize"}}),
        ("/v1/responses", {"input": [user("Why?"), {"type": "compaction_trigger"}]}),
        ("/v1/responses", {"input": "Why?", "prompt_cache_options": {"prewarm": True}}),
    ],
)
def test_warming_and_compaction_are_no_turns(serve, model, path, body):
    app, model.answer = serve(), {"content": [{"type": "text", "text": LONG_DRAFT}]}
    app.skip_to(45)
    got = app.send("POST", path, body, {"X-Pacekeeper-Session": "s"})
    assert (json.loads(got.content), json.loads(model.bodies[-1])) == (model.answer, body)
    assert app.facts()["session.turn"] == 1


@pytest.mark.parametrize(
    "item",
    [
        {"type": "shell_call", "environment": {"type": "container_reference"}},
        {"type": "tool_search_call", "execution": "server"},
        {"type": "clock_call"},
    ],
)
def test_a_hosted_tools_item_is_left_alone(serve, model, tmp_path, item):
    pack = "rules: {tool: [{id: all, when: session.tool != '', then: [request: deny_tool]}]}"
    model.answer = {"output": [item | {"call_id": "c"}]}
    got = serve(load=lambda: load(tmp_path, pack)).send("POST", "/v1/responses", {"input": "Go"})
    assert json.loads(got.content) == model.answer


def test_a_stalled_upload_is_timed_out(serve, monkeypatch):
    monkeypatch.setattr(waiting, "_STALL_SECONDS", 0.05)
    with socket.create_connection(("127.0.0.1", urlsplit(serve().url).port), 5) as client:
        head = "Host: localhost\r\nContent-Type: application/json\r\nContent-Length: 99"
        client.sendall(f"POST /v1/messages HTTP/1.1\r\n{head}\r\n\r\n{{".encode())
        assert client.makefile("rb").read().startswith(b"HTTP/1.1 408")


def test_serve_makes_a_token_for_its_key_and_says_what_shadow_leaves_undone(model, tmp_path):
    load(tmp_path, HOUSE)
    flags = ("--shadow", "--keep-days", 1, "--store", tmp_path / "store")
    env = {"PACEKEEPER_UPSTREAM_KEY": "dummy", "PACEKEEPER_TOKEN": ""}
    pack = next(tmp_path.glob("*.yaml"))
    with Process("--upstream", model.url, "--policy", pack, *flags, env=env) as server:
        assert Caller(server.url).send("GET", "/v1/models").status == 401
        token = re.search(r"API key: (\S+)", server.printed)[1]
        assert Caller(server.url, token).ask("Why?") == LONG_DRAFT
    assert re.search(r"nothing is masked, redacted or denied by \w+\.mask", server.printed)


def test_an_argument_that_only_its_name_gives_away_is_guarded(api, serve, model, stream):
    secret, app = {"user": "ann", "password": "S3cret!xyz"}, serve("privacy")
    model.script = [Says("", [("login", secret), ("write_config", secret)])]
    got = app.talk("Go", stream=stream)
    assert got.calls == [("login", {"user": "ann", "password": "[key]"})]
    history = json.loads(json.dumps(got.history).replace("[key]", "S3cret!xyz"))
    app.talk("Go", *history, *api.results(got))
    assert b"login" in model.bodies[-1] and b"S3cret" not in model.bodies[-1]


def test_a_prompt_is_judged_when_the_app_adds_a_search_of_its_own(api, guarded, model):
    app, model.script = guarded(), [Says("", [LOOK]), Says("Fine.")]
    got = app.talk("Go")
    search = [*got.history, *api.results(got)]
    history = ["Go", *search, *app.talk("Go", *search).history]
    assert app.talk(*history, "Do my homework", *search).text == "Not that."


@only("responses")
@pytest.mark.parametrize("field", ["previous_response_id", "conversation"])
@pytest.mark.parametrize("kind", ["function", "custom_tool", "shell", "apply_patch"])
def test_a_denied_call_gets_a_result_of_its_own_kind(api, guarded, model, field, kind):
    app, model.answer = guarded(), api.whole(Says("", [WIPE]), 1)
    model.answer["output"][-1]["type"] = f"{kind}_call"
    first = {"conversation": "resp_1"} if field == "conversation" else {}
    app.send("POST", api.path, {"input": "Go"} | first)
    app.send("POST", api.path, {"input": "Why not?", field: "resp_1"})
    result, _ = model.body["input"]
    assert (result["type"], result["call_id"]) == (f"{kind}_call_output", "c0")
    assert pydantic.TypeAdapter(ResponseInputItemParam).validate_python(result)


def test_a_text_file_is_masked_inside_its_data_url():
    def attach(text):
        return {"file_data": f"data:text/plain;base64,{base64.b64encode(text).decode()}"}

    assert change_texts(attach(b"caf\xe9 key"), str.upper) == attach(b"CAF\xe9 KEY")


def test_a_stopped_call_that_was_cut_short_still_says_so(api, guarded, model):
    model.script = [Says("", [("bash", {"command": "rm -rf a"})], cut_short=True)]
    body = {"messages": [user("Go")], "input": "Go"}
    got = guarded().send("POST", api.path, body).content.decode()
    assert "rm -rf" not in got and any(end in got for end in ("length", "max_tokens", "incomplete"))


@pytest.mark.parametrize("name", ["Zoë", "{1F2E-77}"])
def test_a_person_is_erased_however_their_name_was_sent(api, serve, model, tmp_path, name):
    app = serve(store=open_store(tmp_path / "sessions.db"))
    body = {api.history: [user("intent: own-mark")]}
    app.send("POST", api.path, body, {"X-Pacekeeper-Person": name.encode("latin-1")})

    def is_kept():
        return any(b"own-mark" in path.read_bytes() for path in tmp_path.glob("sessions.db*"))

    assert is_kept()
    assert app.send("DELETE", f"/v1/people/{quote(name)}").status == 204
    assert not is_kept()


@pytest.mark.parametrize("session", ["s", None])
def test_a_reply_under_way_brings_no_erased_person_back(api, serve, model, stream, session):
    store, profile = open_store(":memory:"), {"clock": "person", "policies": ["answer_first"]}
    app, answer = serve(load=lambda: Evaluator.load(profile), store=store), model._answer

    async def erase_first(body):
        model._answer = answer
        assert app.send("DELETE", "/v1/people/ann").status == 204
        return await answer(body)

    def list_kept():
        return [key for key, _ in store._scan() if not key.startswith("pacekeeper.erased:")]

    model._answer, model.script = erase_first, [Says(calls=[LOOK]), Says()]
    given = {"session": session, "stream": stream, "headers": as_person("ann")}
    got = app.talk("Why?", **given)
    assert ("request.path" in got.text, got.calls, list_kept()) == (True, [LOOK], [])
    app.talk("Why?", **given)
    assert list_kept()


def test_a_reply_under_way_brings_no_forgotten_session_back(serve, model, stream):
    app, answer = serve(), model._answer

    async def forget_first(body):
        app.send("DELETE", "/v1/sessions/s")
        return await answer(body)

    model._answer = forget_first
    assert "request.path" in app.ask("Why?", stream=stream)
    assert app.facts()["session.turn"] == 0


@pytest.mark.parametrize(
    ("prefill", "rest", "shown"),
    [
        (f"It is {KEY[:8]}", f"{KEY[8:]}, and {KEY} too.", "[key], and [key] too."),
        ('{"password": "', 'S3cret!xyz", "port": 1}', '[key]", "port": 1}'),
        ("-----BEGIN PRIVATE KEY-----", f"\n{'Ab1' * 20}\n\nDone.", "[key]\n\nDone."),
        (f"It is {KEY}", "Hello there.", "Hello there."),
        ("Try Marmalade742! as your new", " password.", " password."),
    ],
)
def test_a_key_that_a_prefill_begins_is_redacted(api, serve, model, stream, prefill, rest, shown):
    model.script = [Says(rest)]
    assert serve("privacy").talk("Go", assistant(prefill), stream=stream).text == shown
