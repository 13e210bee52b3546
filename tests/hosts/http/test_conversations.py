"""Keeping conversations apart, their intents, and their drafts."""

import json
import textwrap

import pytest

from pacekeeper import Evaluator
from pacekeeper.hosts.http import notes, wire
from pacekeeper.hosts.stores import Record, open_store
from support import FIXTURES, LONG_DRAFT, load
from support.serving import Caller, assistant, completion, user

# Ends each reply with what its session knows.
STAMP = """
messages: {stamp: "[{session.turn}|{session.intent}]"}
rules: {reply: [{id: stamp, then: [{append: stamp}]}]}
"""


@pytest.fixture
def app(serve, model, tmp_path):
    model.draft = "Hello."
    return serve(load=lambda: load(tmp_path, STAMP))


def stamp(text):
    return text.rpartition("\n")[2]


def say(app, history, prompt, **options):
    """One turn of a conversation that has no session header."""
    text = app.ask(*history, prompt, session=None, **options)
    history += [user(prompt), assistant(text)]
    return stamp(text)


@pytest.mark.parametrize("header", ["X-Pacekeeper-Session", "x-litellm-session-id"])
def test_a_header_names_the_conversation(app, header):
    stamps = [stamp(app.ask("Hi", session=None, headers={header: name})) for name in "aaba"]
    assert stamps == ["[1|]", "[2|]", "[1|]", "[3|]"]


def test_without_a_header_the_opening_does(app, stream):
    one, two = [], []
    turns = [(one, "intent: fix CI"), (two, "Hi"), (one, "a"), (one, "b"), (two, "a"), (one, "c")]
    stamps = [say(app, history, prompt, stream=stream) for history, prompt in turns]
    assert stamps == ["[1|fix CI]", "[1|]", "[2|fix CI]", "[3|fix CI]", "[2|]", "[4|fix CI]"]


def test_conversations_that_begin_alike_part_at_their_second_prompt(app):
    one, two = [], []
    turns = [(one, "Hi"), (one, "a"), (two, "Hi"), (one, "b"), (two, "z"), (one, "c"), (two, "b")]
    assert "".join(say(app, *turn)[1] for turn in turns) == "1213243"


@pytest.mark.parametrize("differs", ["system", "user"])
def test_the_same_words_to_another_assistant_or_from_another_user_are_apart(app, differs):
    for name in "ab":
        history = [{"role": "system", "content": name}] if differs == "system" else []
        options = {"user": name} if differs == "user" else {}
        assert "".join(say(app, history, prompt, **options)[1] for prompt in "xyz") == "123"


@pytest.mark.parametrize("kept", [2, 4, 100])
def test_a_changing_system_message_and_trimmed_history_keep_the_conversation(app, kept):
    history = []
    for turn in range(1, 7):
        history = [{"role": "system", "content": f"It is 9:0{turn}."}, *history[1:][-kept:]]
        assert say(app, history, f"Question {turn}") == f"[{turn}|]"


def test_a_reply_that_the_app_changed_goes_on_from_the_one_before(app):
    say(app, history := [], "Hi")
    assert say(app, [*history, user("And?"), assistant("Something else.")], "So?") == "[2|]"
    assert say(app, [user("Hi"), assistant("Something else.")], "And?") == "[1|]"


@pytest.mark.parametrize(
    ("prompt", "header", "intent"),
    [
        ("intent: draft the RFC\nWhere do I start?", None, "draft the RFC"),
        ("  Intent:ship it", None, "ship it"),
        ("My intent: none", None, ""),
        ("intent: this", "that", "that"),
        ("Hi", "caf%C3%A9%0Amenu", "café menu"),
        ("Hi", "café 🌳".encode(), "café 🌳"),
        ("Hi", "café".encode("latin-1"), "café"),
    ],
)
def test_the_intent(app, model, prompt, header, intent):
    body, headers = {"messages": [user(prompt)]}, {"X-Pacekeeper-Intent": header}
    answer = json.loads(app.send("POST", "/v1/chat/completions", body, headers).content)
    assert stamp(answer["choices"][0]["message"]["content"]) == f"[1|{intent}]"
    assert model.messages == [user(prompt)]


def test_a_later_prompt_states_the_intent_only_as_a_lone_line(app):
    history = [user("intent: fix CI"), assistant("Sure.")]  # Begun before the proxy was there.
    assert say(app, history, "intent: greet\nexamples: []") == "[1|fix CI]"
    assert say(app, history, "Intent: ship it") == "[2|ship it]"
    assert say(app, history, "And then?") == "[3|ship it]"


@pytest.mark.parametrize("session", ["s", None])
def test_the_model_gets_its_drafts_back(serve, model, stream, session):
    app = serve()
    model.draft = draft = f"Sure! {LONG_DRAFT}"
    shown = app.ask("Why?", session=session, stream=stream)
    edited = assistant(shown + " Edited by the user.")
    app.ask("Why?", assistant(f"{shown.strip()}\n"), "And?", edited, "So?", session=session)
    assert shown != draft
    assert model.messages[2::2] == [assistant(draft), edited]


def test_drafts_that_were_shown_alike_are_told_apart_by_their_prompts():
    kept = notes.Notes(Record())
    kept.keep_draft("one", "Held back.", "first", set())
    kept.keep_draft("two", "Held back.", "second", set())
    find = kept.make_draft_finder()
    assert [find(p, "Held back.") for p in ("one", "two", "?")] == ["first", "second", "second"]


def test_drafts_are_bounded_and_the_oldest_go():
    record = Record()
    kept = notes.Notes(record)
    for number in range(100):
        kept.keep_draft("p", f"shown {number}", "x" * 10_000, set())
    kept.keep_draft("p", "huge", "x" * notes.DRAFT_CHARS, set())
    find = kept.make_draft_finder()
    assert [bool(find("p", text)) for text in ("shown 0", "shown 99", "huge")] == [0, 1, 0]
    assert len(json.dumps(record.data)) < notes.DRAFT_CHARS * 1.01


@pytest.mark.parametrize("session", ["s", None])
def test_one_caller_cannot_read_anothers_session(serve, model, tmp_path, session):
    profile = tmp_path / "profile.yaml"
    profile.write_text("inputs: {channel: terminal}\nparams: {answer_first: {tier_b_minutes: 0}}")
    alice = serve(load=lambda: Evaluator.load(profile))
    bob = Caller(alice.url, "key-b")
    history = ["Why?", assistant(alice.ask("Why?", session=session)), "more"]
    model.draft = "From the model."
    assert bob.ask(*history, session=session) == "From the model."
    assert model.messages[2] == history[1]
    assert bob.send("DELETE", "/v1/sessions/s").status == 204
    assert "Nothing else reads that key." in alice.ask(*history, session=session)


def test_users_who_share_a_sessions_name_share_nothing_else(app):
    def ask(prompt, **options):
        return stamp(app.ask(prompt, **options))

    assert ask("intent: see a doctor", user="a") == "[1|see a doctor]"
    assert app.facts()["session.intent"] == "see a doctor"  # The JSON API names no user.
    assert (ask("Hi", user="b"), ask("Hi")) == ("[1|]", "[1|]")
    assert (ask("And?", user="a"), ask("And?", user="b")) == ("[2|see a doctor]", "[2|]")
    assert app.facts()["session.intent"] == ""
    assert app.send("DELETE", "/v1/sessions/s").status == 204
    assert {ask("So?", user="b"), ask("So?", user="a"), ask("So?")} == {"[1|]"}


@pytest.mark.parametrize("session", ["s", None])
@pytest.mark.parametrize("first", [1, 2])
def test_requests_only_grow_when_tool_calls_are_interrupted(serve, model, tmp_path, session, first):
    pack = """
    messages: {count: "This is turn {session.turn}, on %s."}
    rules: {prompt: [{id: tell, when: 'prompt != "1" or %s', then: [instruct: count]}]}
    """
    pack = textwrap.dedent(pack % ("{prompt}", str(first == 1).lower()))
    app, history, sent = serve(load=lambda: load(tmp_path, pack)), [], []
    # Each is a prompt or a result alone, and whether the model then writes text or calls a tool.
    for number, (prompt, text) in enumerate(zip("12 34 567", "  a b  cd", strict=True)):
        history += [user(prompt)] if prompt.strip() else []
        call = {"id": f"c{number}", "type": "function", "function": {"name": "Read"}}
        message = assistant(text) if text.strip() else assistant(None, tool_calls=[call])
        model.answer = completion(message)
        app.ask(*history, session=session)
        assert model.messages[: len(sent)] == sent
        sent, result = model.messages, {"role": "tool", "tool_call_id": call["id"], "content": "ok"}
        history += [message] if text.strip() else [message, result]


def test_a_conversation_stored_in_format_1_goes_on(serve, model):
    store, key = open_store(":memory:"), wire.make_key(wire.digest(["key-a"]), "named", "s")
    frozen = json.loads((FIXTURES / "formats" / "conversation-1.json").read_text())
    assert key == frozen["key"]
    store.update(key, lambda record: record.data.update(frozen["data"]))
    result = {"role": "tool", "tool_call_id": "c1", "content": "ok"}
    serve(store=store).ask("Why?", assistant("Shown."), result)
    assert [m["content"] for m in model.messages] == ["Why?", "Draft.", "ok\n\nLasting.\n\nOnce."]
