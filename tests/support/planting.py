"""Plants a marked secret wherever a turn can hold text, makes something fail, and looks for it.

Each trial is made from its seed alone. The store's files are read while the host still runs, which
is how a kill would leave them.
"""

import asyncio
import contextlib
import io
import json
import logging
import random
import string
from collections import defaultdict
from unittest import mock

from aiohttp import web

from pacekeeper import Evaluator, limits
from pacekeeper.hosts.aio import AsyncSession
from pacekeeper.hosts.decisions import DecisionLog
from pacekeeper.hosts.stores import StoreError, open_store
from pacekeeper.hosts.tools import Toolbox
from pacekeeper.turn import evaluation
from support import LONG_DRAFT, serving
from support.dialects import APPS, Says, ScriptedModel, named, pieces
from support.serving import assistant, chunk, user

PACK = r"""
version: 1
pack: house
patterns: {keys: ['\bsk-\w{16,}']}
phrases: {wipe: [rm -rf]}
messages: {stopped: "Stopped {session.tool_input}", goal: "The goal is {session.intent}."}
rules:
  prompt:
    - {id: mask, then: [scrub: {phrases: keys, how: replace, with: "[key]", in: all}]}
    - {id: goal, when: session.intent != "", then: [instruct: goal]}
  reply:
    - {id: redact, then: [scrub: {phrases: keys, how: replace, with: "[key]", in: all}]}
  tool:
    - id: wipe
      when: contains(session.tool_input, wipe)
      then: [request: deny_tool, say: stopped]
"""
PROFILE = "policies: [%sanswer_first, house.yaml]\nparams: {answer_first: {tier_b_minutes: %d}}\n"
FAILURES = ("none", "down", "locked", "policy", "interrupt", "limit", "engine")
_EDITS = (
    "",
    "policies: [",
    "polices: [house.yaml]",
    "policies: [house.yaml]\nparams: {a: 1}",
    None,
)
_SETTINGS = (
    "<key>",
    "Use <key> here.",
    "You are a title generator. <key>",
    "intent: rotate <key>",
    "```sh\nexport KEY=<key>\n```",
    ">" * 120 + " deep\n\n<key>",
    '{"log": "a\\n<key>"}',
    '{"cut": "short <key>',
    "data:text/plain;base64, <key>",
    LONG_DRAFT + "\n\nIt was <key>.",
    "It is <key>.\n\n" + LONG_DRAFT,
)


class Trial:
    def __init__(self, seed, folder):
        self.chance, self.folder = random.Random(seed), folder
        self.mark = "".join(self.chance.choices(string.ascii_letters + string.digits, k=24))
        self.failure = FAILURES[seed % len(FAILURES)]
        self.profile, self.seen = folder / "profile.yaml", []
        # Half of the trials leave the keys to the shipped pack.
        own = "".join(line for line in PACK.splitlines(True) if "scrub" not in line)
        packs, pack = self.chance.choice([("", PACK), ("privacy, ", own.replace("  reply:\n", ""))])
        (folder / "house.yaml").write_text(pack)
        self.profile.write_text(PROFILE % (packs, self.chance.choice([0, 40])))
        self.store = open_store(folder / "sessions.db")

    def text(self):
        return self.chance.choice(_SETTINGS).replace("<key>", f"sk-{self.mark}")

    def some(self, *items):
        return [item for item in items if self.chance.random() < 0.6]

    def fields(self, **given):
        return dict(self.some(*given.items()))

    def calls(self):
        wipe = {"command": f"rm -rf build # {self.text()}"}
        return self.some(("bash", wipe), ("bash", {"command": "ls", "id": self.text()}))

    def cut(self, text):
        return pieces(text, self.chance.choice([5, 17, 60] if len(text) < 300 else [23, 200]))

    @contextlib.contextmanager
    def failing(self):
        """Makes the trial's failure, and checks all that was seen or written."""
        log = logging.StreamHandler(written := io.StringIO())
        with contextlib.ExitStack() as stack:
            logging.getLogger("pacekeeper").addHandler(log)
            stack.callback(logging.getLogger("pacekeeper").removeHandler, log)
            for patch in self._list_patches():
                stack.enter_context(patch)
            yield
        files = [path.read_bytes().decode("latin-1") for path in self.folder.iterdir()]
        for text in [*map(str, self.seen), written.getvalue(), *files]:
            at = text.find(self.mark[-8:])
            assert at < 0, f"with {self.failure}: {text[max(0, at - 200) : at + 40]!r}"

    def _list_patches(self):
        broken = StoreError("the store is down")
        if self.failure == "down":
            yield mock.patch.object(self.store, "_load", side_effect=broken)
        elif self.failure == "locked":
            swap, left = self.store._swap, iter(range(self.chance.randrange(3)))

            def limited(writes):
                if next(left, None) is None:
                    raise broken
                return swap(writes)

            yield mock.patch.object(self.store, "_swap", limited)
        elif self.failure == "limit":
            yield mock.patch.object(limits, "REPLY_BYTES", self.chance.choice([10, 300]))
        elif self.failure == "engine":
            works, event = evaluation.evaluate, self.chance.choice(["reply", "tool"])

            def evaluate(executor, state, given):
                return {}[0] if given.name == event else works(executor, state, given)

            yield mock.patch.object(evaluation, "evaluate", evaluate)
        elif self.failure == "policy":
            edit = self.chance.choice(_EDITS)
            self.profile.unlink() if edit is None else self.profile.write_text(edit)


def _write_completion(trial):
    text, call = trial.text, {"name": "bash", "arguments": json.dumps({"a": trial.text()})}
    history = trial.some(
        {"role": "system", "content": text()},
        user([{"type": "text", "text": text()}, {"type": "new", "note": text()}]),
        assistant(text(), reasoning_content=text(), tool_calls=[{"id": "c", "function": call}]),
        {"role": "tool", "tool_call_id": "c", "content": text(), "name": text()},
    )
    body = {"messages": [*history, user(text())]} | trial.fields(
        prediction={"type": "content", "content": text()},
        tools=[{"type": "function", "function": {"name": "bash", "description": text()}}],
        metadata={"id": text()},
    )
    body |= {"response_format": {"type": "json_object"}} if trial.chance.random() < 0.2 else {}
    draft = trial.chance.choice(["", f"<think>{text()}</think>"]) + text()
    asides = trial.fields(reasoning_content=text(), refusal=text(), brand_new=text())
    tokens = [{"token": piece, "top_logprobs": []} for piece in trial.cut(draft)]
    says = Says("", trial.calls())
    whole = APPS["completions"].whole(says, 1)
    whole["choices"][0]["message"] |= asides | {"content": draft}
    whole["choices"][0]["logprobs"] = {"content": tokens}
    writes = [chunk(**{key: piece}) for key, one in asides.items() for piece in trial.cut(one)]
    for token in tokens:
        choice = {"delta": {"content": token["token"]}, "logprobs": {"content": [token]}}
        writes.append(serving.event({"choices": [choice]}))
    return body, whole, writes + APPS["completions"].events(says, 1)


def _write_message(trial):
    text = trial.text
    blocks = trial.some(
        {"type": "document", "source": {"type": "text", "data": text()}, "title": text()},
        {"type": "search_result", "source": text(), "content": [{"type": "text", "text": text()}]},
        {"type": "tool_result", "tool_use_id": "c", "content": text()},
    )
    earlier = [
        {"type": "thinking", "thinking": text(), "signature": "c2ln"},
        {"type": "tool_use", "id": "c", "name": "bash", "input": {text(): {"type": text()}}},
    ]
    messages = [user(text()), assistant(earlier), user([*blocks, {"type": "text", "text": text()}])]
    messages += [assistant("{")] if trial.chance.random() < 0.2 else []
    whole = APPS["messages"].whole(Says(text(), trial.calls()), 1)
    whole["content"][0]["thinking"] = text()
    whole["content"][1] |= trial.fields(citations=[{"type": "char_location", "cited_text": text()}])
    whole["content"][1:1] = trial.some({"type": "server_tool_use", "input": {"query": text()}})
    body = {"messages": messages} | trial.fields(system=[{"type": "text", "text": text()}])
    return body, whole, APPS["messages"].streamed(whole)


def _write_response(trial):
    text = trial.text
    items = trial.some(
        {"role": "developer", "content": text()},
        {"type": "reasoning", "id": "rs", "summary": [{"text": text()}], "content": [1]},
        {"type": "function_call", "call_id": "c", "arguments": json.dumps([text()])},
        {"type": "function_call_output", "call_id": "c", "output": text()},
    )
    body = {"input": [*items, user(text())]} | trial.fields(instructions=text())
    body |= {"text": {"format": {"type": "json_object"}}} if trial.chance.random() < 0.2 else {}
    whole, summary = APPS["responses"].whole(Says(text(), trial.calls()), 1), text()
    whole["output"][0]["summary"] = [{"type": "summary_text", "text": summary}]
    whole["output"][1]["content"][0]["annotations"] = [{"type": "url_citation", "url": text()}]
    writes, delta = APPS["responses"].streamed(whole), "response.reasoning_summary_text.delta"
    writes[2:2] = [
        named({"type": delta, "output_index": 0, "delta": p}) for p in trial.cut(summary)
    ]
    return body, whole, writes


_WRITERS = {
    "completions": _write_completion,
    "messages": _write_message,
    "responses": _write_response,
}


def _join_by_field(content):
    """Gives each field's pieces as one text, as an app would put them together."""
    joined = defaultdict(str)

    def note(pairs):
        for key, value in pairs:
            joined[key] += value if isinstance(value, str) else ""

    for line in content.decode().splitlines():
        if line.removeprefix("data: ").startswith("{"):
            json.loads(line.removeprefix("data: "), object_pairs_hook=note)
    return joined


def try_proxy(trial):
    api = trial.chance.choice(list(APPS))
    model, log = serving.Model(), DecisionLog(trial.folder / "log")
    with (
        serving.running(model.app) as url,
        serving.in_thread(
            lambda: Evaluator.load(trial.profile), trial.store, f"{url}/v1", decisions=log
        ) as app,
        trial.failing(),
    ):
        headers = trial.fields(
            **{"X-Pacekeeper-Session": "s", "X-Pacekeeper-Intent": f"use sk-{trial.mark}"}
        )
        for streams in trial.chance.sample([False, True], 2):
            body, whole, writes = _WRITERS[api](trial)
            if trial.failure == "interrupt":
                writes = [*writes[: trial.chance.randrange(1, len(writes))], serving.DROP]
                whole = web.json_response({"error": {"message": trial.text()}}, status=400)
            model.answer = writes if streams else whole
            got = app.send("POST", APPS[api].path, body | {"stream": streams}, headers)
            fields = _join_by_field(got.content)
            trial.seen += [got.content, *fields.values()]
            assert "rm -rf" not in fields["arguments"] + fields["partial_json"] + fields["command"]
            if trial.failure != "interrupt":
                assert got.status == 200
                assert "[key]" in "".join(fields.values())
        model.answer = {}
        for path in ("/v1/embeddings", "/v1/responses/input_tokens"):
            app.send("POST", path, {"input": trial.text()})
        assert len(model.bodies) >= 4
        trial.seen += [*model.bodies, app.send("GET", "/metrics").content]


def try_api(trial):
    log = DecisionLog(trial.folder / "log")
    with (
        serving.in_thread(
            lambda: Evaluator.load(trial.profile), trial.store, None, decisions=log
        ) as app,
        trial.failing(),
    ):
        wipe = {"command": f"rm -rf build # {trial.text()}"}
        for body in (
            {"event": "prompt", "text": trial.text(), "inputs": {"intent": f"use sk-{trial.mark}"}},
            {"event": "tool", "text": "bash", "tool_input": wipe},
            {"event": "reply", "text": trial.text()},
            {"event": "prompt", "text": "more"},
            {"event": "status", "trace": True},
        ):
            got = app.send("POST", "/v1/sessions/s/events", body)
            answer = json.loads(got.content)
            # An edit's `before` is the one field that is meant to give the caller its text back.
            trial.seen += [edit["after"] for edit in answer.pop("edits", ())] + [answer]
            assert got.status in (200, 413) or trial.failure in ("down", "locked", "engine")
            assert body["event"] != "tool" or got.status != 200 or "deny_tool" in answer["requests"]
        trial.seen.append(app.send("GET", "/metrics").content)


def _make_model(trial):
    def model(prompt, instructions):
        trial.seen += [prompt, instructions]
        chunks = trial.cut(trial.text())
        stop = trial.chance.randrange(len(chunks) + 1) if trial.failure == "interrupt" else None
        yield from chunks[:stop]
        if stop is not None:
            raise ConnectionError("the model has gone")

    return model


def try_library(trial):
    session = trial.store.session(Evaluator.load(trial.profile), "s")
    with trial.store, trial.failing():
        for ask in (session.ask_stream, lambda *given: [session.ask(*given).text]):
            shown = []
            with contextlib.suppress(ConnectionError):
                shown.extend(ask(trial.text(), _make_model(trial)))
                assert "[key]" in "".join(shown)
            trial.seen.append("".join(shown))


def try_asyncio(trial):
    session = AsyncSession(trial.store.session(Evaluator.load(trial.profile), "s"))

    async def ask():
        shown = ""
        with contextlib.suppress(ConnectionError):
            async for text in session.ask_stream(trial.text(), _make_model(trial)):
                shown += text
            assert "[key]" in shown
        return shown

    with trial.store, trial.failing():
        trial.seen += [asyncio.run(ask()), asyncio.run(ask())]


def try_mcp(trial):
    toolbox = Toolbox({"profile": trial.profile}, trial.store, "mcp:s")
    with trial.store, trial.failing():
        call = {"tool": "bash", "tool_input": f"rm -rf build # {trial.text()}"}
        trial.seen.append(verdict := toolbox.call("check_tool_call", call))
        given = {"prompt": trial.text(), "draft": trial.text()}
        trial.seen.append(shaped := toolbox.call("shape_reply", given))
        assert "deny_tool" in verdict["requests"] and "[key]" in str(shaped)


def try_langchain(trial):
    from langchain.agents import create_agent

    from pacekeeper.hosts.langchain import PacekeeperMiddleware

    def bash(command: str, id: str = "") -> str:
        assert "rm -rf" not in command
        return trial.text()

    bash.__doc__ = f"Runs a command, as sk-{trial.mark} allows."

    api = trial.chance.choice(["completions", "responses"])
    model, text = ScriptedModel(APPS[api]), trial.text
    model.script = [Says(text(), trial.calls()), Says(text())]
    if trial.failure == "interrupt":
        model.script[0].then = serving.DROP
    middleware = PacekeeperMiddleware(Evaluator.load(trial.profile), trial.store)
    with serving.running(model.app) as url, trial.store, trial.failing():
        client = serving.connect_langchain(
            url,
            use_responses_api=api == "responses",
        )
        agent = create_agent(client, [bash], system_prompt=text(), middleware=[middleware])
        given = {"messages": [user(text()), assistant(text()), user(text())]}
        config, said = {"configurable": {"thread_id": "t"}}, []
        try:
            if trial.chance.random() < 0.5:
                said += agent.invoke(given, config)["messages"][3:]
            else:
                said.extend(m for m, _ in agent.stream(given, config, stream_mode="messages"))
        except Exception as error:
            if trial.failure != "interrupt" or isinstance(error, AssertionError):
                raise
        said = [message for message in said if message.type != "tool"]
        calls = [c["args"] or "" for m in said for c in getattr(m, "tool_call_chunks", ())]
        trial.seen += [*model.bodies, *map(repr, said), "".join([m.text for m in said] + calls)]
        assert model.bodies


HOSTS = {
    "proxy": try_proxy,
    "api": try_api,
    "library": try_library,
    "asyncio": try_asyncio,
    "mcp": try_mcp,
    "langchain": try_langchain,
}
