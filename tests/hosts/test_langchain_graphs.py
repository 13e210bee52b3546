"""LangChain agents on a fake model: several in a graph, calls side by side, and content blocks."""

import asyncio
import base64

import pytest
from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk, HumanMessage
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langgraph.graph import START, MessagesState, StateGraph

from pacekeeper import Evaluator
from pacekeeper.hosts.langchain import PacekeeperMiddleware
from pacekeeper.hosts.stores import open_store
from support.patience import FOR_EVER

CONFIG = {"configurable": {"thread_id": "t"}}
KEY = "ghp_" + "aB3dE5fG7hI9" * 3
LIMITS = {
    "version": 1,
    "pack": "limits",
    "vars": {"calls": 0},
    "messages": {"no": "Too long.", "brief": "Be brief."},
    "rules": {
        "prompt": [
            {"id": "ask", "then": [{"instruct": "brief"}]},
            {
                "id": "refuse",
                "when": "word_count(prompt) > 2",
                "then": [{"say": "no"}, {"request": "skip_model"}],
            },
        ],
        "tool": [
            {"id": "count", "then": [{"set": {"calls": "calls + 1"}}]},
            {
                "id": "deny",
                "when": 'calls >= 2 and session.tool == "bash"',
                "then": [{"request": "deny_tool"}],
            },
        ],
    },
}


class Fake(BaseChatModel):
    script: list
    heard: list
    _llm_type = property(lambda _: "fake")

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, *_, **options):
        self.heard.append(messages)
        return ChatResult(generations=[ChatGeneration(message=self.script.pop(0))])

    def _stream(self, messages, *_, **options):
        for index, block in enumerate(self.script.pop(0).content):
            yield ChatGenerationChunk(message=AIMessageChunk([block | {"index": index}]))


def make_middleware(pack):
    return PacekeeperMiddleware(Evaluator.load(policies=[pack]), open_store(":memory:"))


def make_agent(middleware, *script, tools=()):
    model = Fake(script=list(script), heard=[])
    return create_agent(model, tools, middleware=[middleware]), model


@pytest.mark.parametrize(("prompt", "last"), [("Why?", "Two."), ("Why is that?", "Too long.")])
def test_a_prompts_rules_hold_for_each_agent_of_a_graph(prompt, last):
    middleware, graph = make_middleware(LIMITS), StateGraph(MessagesState)
    first, _ = make_agent(middleware, AIMessage("One."))
    second, model = make_agent(middleware, AIMessage("Two."))
    graph.add_sequence([("a", first), ("b", second)]).add_edge(START, "a")
    assert graph.compile().invoke({"messages": [prompt]}, CONFIG)["messages"][-1].text == last
    assert [heard[0].text for heard in model.heard] == ["Be brief."] * (last == "Two.")


def test_calls_that_run_side_by_side_are_judged_in_order(monkeypatch):
    monkeypatch.setattr("pacekeeper.hosts.langchain.order._PATIENCE_SECONDS", FOR_EVER)

    def bash(command: str) -> str:
        """Runs a command."""
        return command

    calls = [{"id": name, "name": "bash", "args": {"command": name}} for name in "abcd"]
    script = AIMessage("", tool_calls=calls), AIMessage("Done.")
    agent, _ = make_agent(make_middleware(LIMITS), *script, tools=[bash])
    messages = asyncio.run(agent.ainvoke({"messages": ["Go"]}, CONFIG))["messages"]
    assert [m.text for m in messages if getattr(m, "status", "") == "success"] == ["a", "b"]


def test_an_attached_text_file_is_masked():
    def attach(text):
        data = base64.b64encode(text.encode()).decode()
        return {"type": "file", "mime_type": "text/plain", "base64": data}

    agent, model = make_agent(make_middleware("privacy"), AIMessage("Read."))
    agent.invoke({"messages": [HumanMessage([attach(f"It is {KEY}")])]}, CONFIG)
    assert model.heard[0][-1].content[0] == attach("It is [key]")


@pytest.mark.parametrize("modes", [["values"], ["values", "messages"]])
def test_texts_on_both_sides_of_a_search_stay_apart(modes):
    search = {"type": "server_tool_call", "id": "s", "name": "web_search", "args": {}}
    texts = [{"type": "text", "text": text} for text in (f"I found {KEY}", f"{KEY} is old")]
    agent, _ = make_agent(make_middleware("privacy"), AIMessage([texts[0], search, texts[1]]))
    events = agent.stream({"messages": ["Why?"]}, CONFIG, stream_mode=modes)
    blocks = [data for mode, data in events if mode == "values"][-1]["messages"][-1].content
    assert [block.get("text") for block in blocks] == ["I found [key]", None, "[key] is old"]
