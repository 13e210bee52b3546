"""A model that refuses a conversation whose earlier part has changed takes forty turns."""

import json
import time

import pytest
from aiohttp import web

from pacekeeper import Evaluator
from pacekeeper.hosts.stores import open_store
from support import LONG_DRAFT, at, serving
from support.dialects import APPS, Says, ScriptedModel

CALL = ("bash", {"command": "ls"})


class StrictModel(ScriptedModel):
    def __init__(self, api):
        super().__init__(api)
        self.before = []

    async def _answer(self, body):
        now = [body.get("system"), body.get("instructions"), *body[self.api.history]]
        if now[: len(self.before)] != self.before:
            return web.json_response({"error": {"message": "the prefix has changed"}}, status=400)
        self.before = now
        return await super()._answer(body)


def forty_turns(model, monkeypatch, filler=""):
    """Three minutes each: through every tier, an intent, a break and two tool calls."""
    for number in range(40):
        monkeypatch.setattr(time, "time", at(3 * number).timestamp)
        calls = [Says("", [CALL])] if number in (30, 35) else []
        model.script = [*calls, Says(f"Sure! Case {number}.\n\n{LONG_DRAFT}{filler}")]
        yield "intent: fix the cache" if number == 5 else f"Why does case {number} fail?"
    sent = json.dumps(model.before)
    assert model.count == 42 and "fix the cache" in sent and "bullets" in sent and "break" in sent


@pytest.mark.parametrize(
    ("api", "session", "place", "words"),
    [
        ("messages", "s", "system", 2000),  # More drafts than the proxy keeps.
        ("messages", None, "system", 0),
        ("messages", "s", "user", 0),
        ("completions", None, "system", 0),
        ("responses", "s", "system", 0),
    ],
)
def test_through_the_proxy(monkeypatch, api, session, place, words):
    model, history, evaluator = StrictModel(APPS[api]), [], Evaluator.load("long_session")
    store = open_store(":memory:")
    with (
        serving.running(model.app) as url,
        serving.in_thread(lambda: evaluator, store, f"{url}/v1", instructions_in=place) as server,
    ):
        app = APPS[api](server.url)
        for prompt in forty_turns(model, monkeypatch, "And more. " * (words // 2)):
            history.append(prompt)
            while (got := app.talk(*history, session=session)).calls:
                history += [*got.history, *app.results(got)]
            history += got.history


def test_through_langchain(monkeypatch):
    from langchain.agents import create_agent
    from langgraph.checkpoint.memory import InMemorySaver

    from pacekeeper.hosts.langchain import PacekeeperMiddleware

    def bash(command: str) -> str:
        """Runs a command."""
        return "ok"

    model = StrictModel(APPS["completions"])
    ours = PacekeeperMiddleware(Evaluator.load("long_session"), open_store(":memory:"))
    with serving.running(model.app) as url:
        client = serving.connect_langchain(f"{url}/v1")
        agent = create_agent(client, [bash], middleware=[ours], checkpointer=InMemorySaver())
        for prompt in forty_turns(model, monkeypatch):
            agent.invoke({"messages": [prompt]}, {"configurable": {"thread_id": "t"}})


@pytest.mark.parametrize("api", APPS)
def test_through_messages_of_nothing_but_calls(api):
    rules = {"tool": [{"id": "tell", "then": [{"instruct": "care"}]}]}
    pack = {"version": 1, "pack": "house", "messages": {"care": "Take care."}, "rules": rules}
    model, evaluator = StrictModel(APPS[api]), Evaluator.load(policies=["answer_first", pack])
    model.script = [Says("", [CALL]), Says("Looking.", [CALL]), Says("", [CALL]), Says("Done.")]
    with (
        serving.running(model.app) as url,
        serving.in_thread(lambda: evaluator, open_store(":memory:"), f"{url}/v1") as server,
    ):
        app, history = APPS[api](server.url), ["Why?"]
        while (got := app.talk(*history, session=None)).calls:
            history += [*got.history, *app.results(got)]
    assert got.text == "Done." and "Take care." in json.dumps(model.before)
