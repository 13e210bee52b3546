import json

import pytest

from pacekeeper.hosts.http.access import Access
from pacekeeper.hosts.http.app import make_app
from support import LONG_DRAFT, at, shipped
from support.serving import assistant

PATH = "/v1/sessions/a%2Fb/events"


def test_events_give_the_outcomes_of_a_session(serve):
    app, session = serve(upstream=None), shipped("answer_first").session()
    schemas = json.loads(app.send("GET", "/openapi.json").content)["components"]["schemas"]
    for minutes, name, text in [(0, "prompt", "A"), (40, "prompt", "B"), (41, "reply", LONG_DRAFT)]:
        body = {"event": name, "text": text, "at": at(minutes).isoformat(), "inputs": None}
        answer = json.loads(app.send("POST", PATH, body).content)
        assert answer.items() <= session.event(name, text, at=at(minutes)).as_dict().items()
        assert list(answer) == schemas["Outcome"]["required"]
    assert "<details>" in answer["text"]


def test_a_tool_event_takes_the_tools_arguments(serve):
    body = {"event": "tool", "text": "Bash", "tool_input": {"command": "ls"}, "trace": True}
    answer = json.loads(serve(upstream=None).send("POST", PATH, body).content)
    assert answer["trace"]["facts"]["session.tool_kind"] == "read"


def test_a_session_can_be_forgotten(serve):
    app = serve()
    app.event("prompt", "Hi")
    app.send("DELETE", "/v1/sessions/s")
    assert app.facts()["session.turn"] == 0


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ({}, 400, "needs an 'event'"),
        ({"event": "promt"}, 400, "Did you mean 'prompt'?"),
        ({"event": "prompt", "txt": ""}, 400, "Did you mean 'text'?"),
        ({"event": "prompt", "text": 1}, 400, "'text' must be a string"),
        ({"event": "prompt", "at": "soon"}, 400, "at: "),
        ({"event": "prompt", "inputs": {"intnt": "x"}}, 400, "Did you mean 'intent'?"),
        ({"event": "prompt", "inputs": {"at": "x"}}, 400, "no pack declares the input 'at'"),
        ({"event": "reply", "text": "x" * (2**21 + 1)}, 413, "larger than the limit"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(serve, body, status, message):
    app = serve()
    response = app.send("POST", "/v1/sessions/s/events", body)
    assert response.status == status
    assert message in json.loads(response.content)["error"]["message"]
    assert app.facts()["session.turn"] == 0


def test_the_description_lists_exactly_the_routes(serve):
    paths = json.loads(serve().send("GET", "/openapi.json").content)["paths"]
    described = {(m.upper(), path) for path in paths for m in paths[path] if m != "parameters"}
    routes = make_app(None, Access([]), None).router.routes()
    assert described == {(r.method, r.resource.canonical) for r in routes if r.method != "HEAD"}


def test_there_is_no_default_upstream(serve):
    response = serve(upstream=None).send("POST", "/v1/chat/completions", {})
    assert response.status == 404 and b"--upstream" in response.content


def test_an_erased_conversation_is_saved_again_from_its_next_prompt(serve):
    app, ann = serve(upstream=None), {"X-Pacekeeper-Person": "ann"}

    def send(name):
        body = {"event": name, "text": "Fine.", "trace": True}
        return json.loads(app.send("POST", PATH, body, ann).content)

    send("prompt")
    app.send("DELETE", "/v1/people/ann")
    for name, turn in [("reply", 0), ("prompt", 1)]:
        send(name)
        assert send("status")["trace"]["facts"]["session.turn"] == turn


@pytest.mark.parametrize("length", ["PT0M", "PT61M"])
def test_no_field_gives_back_what_a_guard_took_out(serve, length):
    app, text = serve("touch_grass", "privacy"), "Set it.\n\n```sh\nDB_PASSWORD=hunter22\n```"
    for name in ("prompt", "reply"):
        outcome = app.event(name, text, session_length=length)
        assert outcome["edits"] and "hunter22" not in json.dumps(outcome)


def test_in_shadow_an_event_changes_nothing(serve):
    app = serve(upstream=None, shadow=True)
    assert app.event("prompt", "Why?", session_length="PT1H")["instructions"] == []
    answer = app.event("reply", LONG_DRAFT, session_length="PT1H")
    assert (answer["text"], bool(answer["fired"])) == (LONG_DRAFT, True)


def test_a_tools_result_does_not_bring_an_erased_conversation_back(serve):
    app = serve()
    app.ask("Why?")
    assert app.send("DELETE", "/v1/sessions/s").status == 204
    call = {"id": "1", "type": "function", "function": {"name": "read", "arguments": "{}"}}
    result = {"role": "tool", "tool_call_id": "1", "content": "x"}
    app.ask("Why?", assistant(None, tool_calls=[call]), result)
    assert app.event("status")["trace"]["facts"]["session.turn"] == 0
    app.ask("A new prompt, with the app's own search.", assistant(None, tool_calls=[call]), result)
    assert app.event("status")["trace"]["facts"]["session.turn"] == 1
