"""A real LangChain agent, on its OpenAI client, before a scripted model on loopback."""

import asyncio
import functools
import json
import subprocess

import pytest
from aiohttp import web

from pacekeeper import Evaluator, InputError
from pacekeeper.hosts.stores import StoreError, open_store
from support import LONG_DRAFT, serving
from support.dialects import APPS, TOKENS, Says, ScriptedModel

SHORT = "The cache key leaves out the locale.\n\n- Add the locale to the key."
KEY = "sk-0123456789abcdef"
HOUSE = {
    "version": 1,
    "pack": "house",
    "patterns": {"keys": [r"sk-\w{16}"]},
    "messages": {"hello": "Welcome back."},
    "rules": {
        event: [{"id": event, "then": [{"scrub": scrub}]}]
        for scrub in [{"phrases": "keys", "how": "replace", "with": "[key]", "in": "all"}]
        for event in ("prompt", "reply")
    },
}
HOUSE["rules"]["prompt"] += [
    {"id": "hi", "when": 'equals(prompt, "hi")', "then": [{"say": "hello"}]}
]
PACKS = ["answer_first", "smart_output", "touch_grass", HOUSE]
evaluator = functools.cache(lambda: Evaluator.load(policies=PACKS))


class Agent:
    """Runs an agent in one of its ways, and gives all the text that its user would see."""

    def __init__(self, model, way, response_format=None, **options):
        from langchain.agents import create_agent
        from langgraph.checkpoint.memory import InMemorySaver

        from pacekeeper.hosts.langchain import PacekeeperMiddleware

        def bash(command: str) -> str:
            """Runs a command."""
            self.ran.append(command)
            return f"done with {KEY}"

        self.way, self.ran, self.store = way, [], open_store(":memory:")
        client = serving.connect_langchain(
            model.url,
            default_headers={"Connection": "close"},  # Each run has an event loop of its own.
            use_responses_api=model.api is APPS["responses"],
            **options,
        )
        self.graph = create_agent(
            client,
            [bash],
            system_prompt="Be kind.",
            middleware=[PacekeeperMiddleware(evaluator(), self.store)],
            checkpointer=InMemorySaver(),
            response_format=response_format,
        )

    def ask(self, prompt, params=None, **inputs):
        settings = {"params": params, "inputs": inputs}
        config = {"configurable": {"thread_id": "t", "pacekeeper": settings}}
        given = {"messages": [serving.user(prompt)]}
        before = len(self.graph.get_state(config).values.get("messages", ()))
        if self.way == "invoke":
            self.graph.invoke(given, config)
        elif self.way == "ainvoke":
            asyncio.run(self.graph.ainvoke(given, config))
        elif self.way == "stream":
            chunks = [m for m, _ in self.graph.stream(given, config, stream_mode="messages")]
        else:
            chunks = asyncio.run(self._astream(given, config))
        new = self.graph.get_state(config).values["messages"][before:]
        self.last, text = new[-1], "".join(m.text for m in new if m.type == "ai")
        if "stream" in self.way:
            self.chunks = [m for m in chunks if m.type != "tool"]
            assert "".join(m.text for m in self.chunks) == text
            assert {m.id for m in chunks if m.text} <= {m.id for m in new}
        return text

    async def _astream(self, given, config):
        if self.way == "astream":
            return [m async for m, _ in self.graph.astream(given, config, stream_mode="messages")]
        events = self.graph.astream_events(given, config, version="v2")
        return [e["data"]["chunk"] async for e in events if e["event"] == "on_chat_model_stream"]


@pytest.fixture
def model(request, monkeypatch):
    for name in ("LANGSMITH_TRACING", "LANGCHAIN_TRACING_V2", "OPENAI_PROXY"):
        monkeypatch.delenv(name, raising=False)
    model = ScriptedModel(APPS[getattr(request, "param", "completions")])
    with serving.running(model.app) as url:
        model.url = f"{url}/v1"
        yield model


@pytest.fixture(params=["invoke", "ainvoke", "stream", "astream"])
def agent(request, model):
    return Agent(model, request.param)


def expected(**inputs):
    session = evaluator().session()
    return session.prompt("Why?", **inputs).instructions, session.reply(LONG_DRAFT).text


def test_a_reply_after_a_tool_call_is_not_cut(model, agent):
    model.script = [Says("", [("bash", {"command": "make"})]), Says()]
    instructions, text = expected(session_length="PT45M")
    assert agent.ask("Why?", session_length="PT45M") == LONG_DRAFT != text
    assert agent.ran == ["make"]
    assert json.dumps("\n\n".join(["Be kind.", *instructions])) in json.dumps(model.body)
    assert "answer_first.tier_b" in agent.last.response_metadata["pacekeeper"]["fired"]
    assert agent.store.session(evaluator(), "t").state["turn"] == 1


@pytest.mark.parametrize("model", ["responses"], indirect=True)
@pytest.mark.parametrize("streaming", [True, False])
def test_held_text_comes_before_a_tool_call(model, streaming):
    agent = Agent(model, "stream", streaming=streaming)
    model.script = [Says("It needs a build.", [("bash", {"command": "make"})]), Says("Done.")]
    agent.ask("Why?", session_length="PT45M")
    message = agent.graph.get_state({"configurable": {"thread_id": "t"}}).values["messages"][1]
    text, call = message.content[-2:]
    first = next(m for m in agent.chunks if m.text or m.tool_call_chunks)
    assert first.text == "It needs a build."
    assert (text["text"], call["name"]) == ("It needs a build.", "bash")


def test_in_a_break_no_tool_runs_and_no_code_shows(model, agent):
    model.script = [Says("", [("bash", {"command": "make"})]), Says()]
    text = agent.ask("Why?", session_length="PT61M")
    assert "break" in text.lower() and "request.locale" not in text
    assert agent.ran == []
    assert "was not run" in model.messages[-1]["content"]


@pytest.mark.parametrize("way", ["invoke", "ainvoke", "stream", "astream_events"])
def test_only_the_checked_revision_shows(model, way):
    agent, model.script = Agent(model, way), [Says(), Says(SHORT)]
    text = agent.ask("Why?", {"answer_first": {"revise": True}}, session_length="PT45M")
    assert text.startswith(SHORT) and text.count(SHORT) == 1
    assert len(model.messages) == 1 and "tools" not in model.body
    assert agent.last.usage_metadata["output_tokens"] == 2 * TOKENS[1]


@pytest.mark.parametrize("trouble", ["error", "cut short", "invented"])
def test_a_bad_revision_leaves_the_excerpt(model, trouble):
    bad = {
        "error": web.Response(status=500),
        "cut short": Says(SHORT, cut_short=True),
        "invented": Says("It needs 99 fixes.\n\n- All are small."),
    }
    agent = Agent(model, "astream" if trouble == "error" else "stream")
    model.script = [Says(), bad[trouble]]
    text = agent.ask("Why?", {"answer_first": {"revise": True}}, session_length="PT45M")
    assert text == expected(session_length="PT45M")[1]
    assert agent.last.response_metadata["pacekeeper"]["revision_status"].startswith("fell back")


def test_a_key_reaches_neither_the_model_nor_the_user(model, agent):
    model.script = [Says("", [("bash", {"command": "env"})]), Says(f"{'x' * 30} {KEY} is set.")]
    assert agent.ask(f"Is {KEY} set?").endswith(" [key] is set.")
    agent.ask("Sure?")
    assert model.messages[1]["content"] == "Is [key] set?"
    assert not any(KEY.encode() in body for body in model.bodies)


def test_tokens_flow_after_what_the_prompts_rules_said(model):
    agent, model.script = Agent(model, "stream"), [Says("Yes, it is.\n\nThe port is open.\n\n" * 5)]
    assert agent.ask("hi").startswith("Welcome back.\n\nYes, it is.")
    assert sum(bool(m.text) for m in agent.chunks) > 2


@pytest.mark.parametrize("way", ["invoke", "astream_events"])
def test_more_calls_no_model(model, way):
    agent = Agent(model, way)
    assert "The CDN" not in agent.ask("Why?", session_length="PT45M", channel="terminal")
    assert "The CDN" in agent.ask("more")
    assert model.count == 1


def test_structured_output_is_left_alone(model):
    schema = {"title": "Cause", "type": "object", "properties": {"cause": {"type": "string"}}}
    agent = Agent(model, "invoke", response_format=schema)
    model.script = [Says("", [("Cause", {"cause": "the key"})])]
    config = {"configurable": {"thread_id": 1}}
    result = agent.graph.invoke({"messages": [serving.user(f"Why {KEY}?")]}, config)
    assert result["structured_response"] == {"cause": "the key"}
    assert model.messages == [{"role": "system", "content": "Be kind."}, serving.user("Why [key]?")]


def test_a_wrong_config_is_named(model):
    from langchain.agents import create_agent
    from langchain_core.language_models import FakeListChatModel

    from pacekeeper.hosts.langchain import PacekeeperMiddleware

    middleware = [PacekeeperMiddleware(evaluator(), open_store(":memory:"))]
    graph = create_agent(FakeListChatModel(responses=["Yes."]), middleware=middleware)
    misspelt = {"thread_id": "t", "pacekeeper": {"param": {}}}
    bare = {"thread_id": "t", "pacekeeper": "user-7"}
    for config, cause in (({}, "thread_id"), (misspelt, "Did you mean 'params'"), (bare, "dict")):
        with pytest.raises(InputError, match=cause):
            graph.invoke({"messages": ["Why?"]}, {"configurable": config})


def test_a_reply_that_the_store_cannot_save_is_still_given(model, agent, monkeypatch):
    def swap(writes, works=agent.store._swap):
        if model.count:
            raise StoreError("the disk is full")
        return works(writes)

    monkeypatch.setattr(agent.store, "_swap", swap)
    assert agent.ask("Why?", session_length="PT45M") == LONG_DRAFT
    assert agent.last.response_metadata["pacekeeper"]["error"] == "the disk is full"


def test_held_text_comes_before_the_models_error(model):
    agent, model.script, texts = Agent(model, "stream"), [Says(then=serving.DROP)], []
    settings = {"thread_id": "t", "pacekeeper": {"inputs": {"session_length": "PT45M"}}}
    run = agent.graph.stream(
        {"messages": ["Why?"]}, {"configurable": settings}, stream_mode="messages"
    )
    with pytest.raises(Exception, match=r"(?i)connection"):
        texts.extend(message.text for message, _ in run)
    assert "".join(texts) == expected(session_length="PT45M")[1]


def test_a_call_that_runs_is_stopped_and_the_state_holds_a_masked_prompt(model, agent):
    model.script = [Says("", [("bash", {"command": f"echo {KEY} > .env"})]), Says("Done.")]
    agent.ask(f"Save {KEY}.")
    state = agent.graph.get_state({"configurable": {"thread_id": "t"}}).values
    prompt, _, result, _ = state["messages"]
    assert agent.ran == [] and "it held what looks like a secret" in result.text
    assert prompt.text == "Save [key]." and KEY not in str(state)


def run_once(model, messages, tools=(), packs=PACKS, outer=()):
    from langchain.agents import create_agent

    from pacekeeper.hosts.langchain import PacekeeperMiddleware

    middleware = [PacekeeperMiddleware(Evaluator.load(policies=packs), open_store(":memory:"))]
    client = serving.connect_langchain(model.url)
    graph = create_agent(client, tools, middleware=[*outer, *middleware])
    return graph.invoke({"messages": messages}, {"configurable": {"thread_id": "t"}})["messages"]


SEARCH = [
    serving.assistant("", tool_calls=[{"name": "search", "args": {}, "id": "c"}]),
    {"role": "tool", "content": "ok", "tool_call_id": "c"},
]


@pytest.mark.parametrize("added", [[("system", "It is Monday.")], SEARCH])
def test_a_prompt_is_judged_whatever_the_app_adds_after_it(model, added):
    model.script = [Says("Fine.")]
    assert run_once(model, ["hi", *added])[-1].text == "Welcome back.\n\nFine."


def test_a_chat_message_in_the_users_role_is_a_prompt(model):
    from langchain_core.messages import ChatMessage

    model.script = [Says("Fine.")]
    assert run_once(model, [ChatMessage("hi", role="user")])[-1].text == "Welcome back.\n\nFine."


def test_a_prompts_blocks_and_its_speaker_are_masked_apart(model):
    blocks = [{"type": "text", "text": text} for text in ("I am ann@example.org", KEY)]
    run_once(model, [serving.user(blocks) | {"name": "ann@example.org"}], packs=["privacy"])
    [sent] = model.messages
    assert (sent["name"], sent["content"][0]["text"]) == ("[mail]", "I am [mail]\n[key]")


def test_a_tool_that_gives_a_command_keeps_what_its_rules_said(model):
    from langchain_core.messages import ToolMessage
    from langgraph.types import Command

    def plan():
        """Notes a plan."""
        return Command(update={"messages": [ToolMessage("Noted.", tool_call_id="c0")]})

    rules = {"tool": [{"id": "tell", "then": [{"say": "hello"}, {"instruct": "hello"}]}]}
    model.script = [Says("", [("plan", {})]), Says("Fine.")]
    *_, result, last = run_once(model, ["Go"], [plan], [HOUSE | {"rules": rules}])
    assert (result.text, last.text) == ("Noted.\n\nWelcome back.", "Welcome back.\n\nFine.")


def test_the_state_holds_a_masked_history_and_masked_results(model):
    def read():
        """Reads the settings."""
        return f"TOKEN={KEY}"

    model.script = [Says("", [("read", {})]), Says("Fine.")]
    history = [serving.user(f"Use {KEY}."), serving.assistant("Noted."), serving.user("Go")]
    first, *_, result, _ = run_once(model, history, [read])
    assert (first.text, result.text) == ("Use [key].", "TOKEN=[key]")


def test_more_follows_the_reply_that_the_app_has_kept(model):
    from langchain.agents import create_agent

    from pacekeeper.hosts.langchain import PacekeeperMiddleware

    middleware = [PacekeeperMiddleware(evaluator(), open_store(":memory:"))]
    graph = create_agent(serving.connect_langchain(model.url), middleware=middleware)
    inputs = {"session_length": "PT45M", "channel": "terminal"}
    config = {"configurable": {"thread_id": "t", "pacekeeper": {"inputs": inputs}}}
    model.script = [Says(), Says(LONG_DRAFT.replace("locale", "currency"))]
    kept, _ = (graph.invoke({"messages": ["Why?"]}, config)["messages"] for _ in range(2))
    for _ in range(2):
        rest = graph.invoke({"messages": [*kept, "more"]}, config)["messages"][-1].text
        assert "The locale is read later" in rest and model.count == 2


def test_a_result_that_the_user_reads_is_redacted(model):
    from langchain_core.tools import tool

    direct = tool("look", description="Looks.", return_direct=True)(lambda: f"It is {KEY}.")
    model.script = [Says("", [("look", {})])]
    assert run_once(model, ["Go"], [direct])[-1].text == "It is [key]."


def test_a_tools_error_is_masked(model):
    def connect():
        """Connects."""
        raise ValueError(f"{KEY} was refused")

    model.script = [Says("", [("connect", {})])]
    with pytest.raises(ValueError, match=r"^\[key\] was refused"):
        run_once(model, ["Go"], [connect])


@pytest.mark.parametrize(
    ("error", "kind"),
    [
        (OSError(2, f"No {KEY}", f"/keys/{KEY}"), "FileNotFoundError"),
        (subprocess.CalledProcessError(1, ["login", KEY]), "CalledProcessError"),
        (ValueError({"token": KEY}), "ValueError"),
        (ConnectionError(TimeoutError(f"/a?key={KEY}")), "ConnectionError"),
        (subprocess.CalledProcessError(1, ("login", KEY)), "RuntimeError"),
    ],
)
def test_an_error_that_other_middleware_makes_a_result_is_masked(model, error, kind):
    from langchain.agents.middleware import ToolRetryMiddleware

    def connect():
        """Connects."""
        raise error

    model.script = [Says("", [("connect", {})]), Says("Fine.")]
    *_, result, _ = run_once(model, ["Go"], [connect], outer=[ToolRetryMiddleware(max_retries=0)])
    assert f"with {kind}" in result.text and "[key]" in result.text and KEY not in result.text


def test_an_interrupt_is_no_error(model):
    from langgraph.types import interrupt

    def confirm():
        """Asks the user."""
        return interrupt(f"Use {KEY}?")

    model.script = [Says("", [("confirm", {})])]
    assert run_once(model, ["Go"], [confirm])[-1].tool_calls


def test_an_agent_inside_a_tool_is_guarded_and_counts_no_turn(model):
    from langchain.agents import create_agent

    from pacekeeper.hosts.langchain import PacekeeperMiddleware

    store, client = open_store(":memory:"), serving.connect_langchain(model.url)
    middleware = [PacekeeperMiddleware(evaluator(), store)]

    def delegate():
        """Asks another agent."""
        inner = create_agent(client, middleware=middleware)
        found.extend(one.text for one in inner.invoke({"messages": [KEY]})["messages"])
        return "ok"

    found, model.script = [], [Says("", [("delegate", {})]), Says(f"Sure! {KEY}"), Says("Fine.")]
    graph = create_agent(client, [delegate], middleware=middleware)
    graph.invoke({"messages": ["Go"]}, {"configurable": {"thread_id": "t"}})
    assert (found, store.read("t").state["all_turns"]) == (["[key]", "Sure! [key]"], 1)


def test_a_run_under_way_brings_no_erased_person_back(model):
    from langchain.agents import create_agent

    from pacekeeper.hosts.langchain import PacekeeperMiddleware

    def leave():
        """Closes the account."""
        return store.erase("ann")

    store, model.script = open_store(":memory:"), [Says("", [("leave", {})]), Says("Done.")]
    middleware = [PacekeeperMiddleware(evaluator(), store)]
    graph = create_agent(serving.connect_langchain(model.url), [leave], middleware=middleware)
    config = {"configurable": {"thread_id": "t", "pacekeeper": {"person": "ann"}}}
    assert graph.invoke({"messages": ["Go"]}, config)["messages"][-1].text == "Done."
    assert store.erase("ann") == 0


def test_a_key_that_a_prefill_begins_is_redacted(model):
    agent, model.script = Agent(model, "stream"), [Says(f"{KEY[8:]} is set.")]
    given = {"messages": ["Which?", serving.assistant(f"It is {KEY[:8]}")]}
    config = {"configurable": {"thread_id": "t"}}
    tokens = agent.graph.stream(given, config, stream_mode="messages")
    assert "".join(token.text for token, _ in tokens) == "[key] is set."
