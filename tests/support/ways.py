"""Every way in, each as a function from a conversation to what happened in each of its turns.

`expected` works the same out from a session's single events and a host's declared abilities.
"""

import asyncio
import functools
import io
import json
import sys
import time
from dataclasses import dataclass, field, replace

from aiohttp import web

from pacekeeper import Evaluator
from pacekeeper.cli import shape
from pacekeeper.hosts import tools
from pacekeeper.hosts.agents import spool
from pacekeeper.hosts.agents.dialect import DIALECTS
from pacekeeper.hosts.aio import AsyncSession
from pacekeeper.hosts.http.options import Options
from pacekeeper.hosts.stores import open_store
from pacekeeper.turn import drivers
from pacekeeper.workbench import recorded
from pacekeeper.workbench.script import Script
from pacekeeper.workbench.testing import suite
from support import START, at, serving
from support.claude_code import Host
from support.dialects import APPS, Says, ScriptedModel, pieces
from support.replaying import json_lines

MARKED = "Mention the weather."  # What a reply's rule tells the model.
ABILITIES = {
    "library": drivers.ABILITIES,
    "asyncio": drivers.ABILITIES,
    "langchain": drivers.ABILITIES,
    "proxy": Options().abilities,
    **{name: dialect.abilities for name, dialect in DIALECTS.items() if name != "beside-mod"},
    "mcp": tools.ABILITIES,
    "replay": recorded.ABILITIES,
    "policy test": recorded.ABILITIES,
    "shape": shape.ABILITIES,
}


@dataclass
class Said:
    """A turn. `answer` is the model's if it is asked for a revision, and None if that fails."""

    minute: int
    prompt: str
    draft: str = "It is up."
    calls: list = field(default_factory=list)
    answer: str | None = None


@dataclass
class Seen:
    """A way leaves None in what it cannot observe."""

    shown: list
    prompt: str | None = None  # As the model got it, or "" if it was not called.
    is_told: bool | None = None  # Whether MARKED is new or stands in what the model reads.
    ran: list | None = None


def lines(*texts):
    """A notice may be a message of its own, so only the order within each text is a host's."""
    return sorted(line for text in texts for line in (text or "").splitlines() if line.strip())


_EXPECTED = {}
_load = functools.cache(Evaluator.load)


def expected(evaluator, can, turns):
    if (key := (evaluator, can, repr(turns))) not in _EXPECTED:
        _EXPECTED[key] = _work_out(evaluator, can, turns)
    return _EXPECTED[key]


def _work_out(evaluator, can, turns):
    session, results = evaluator.session(), []
    for said in turns:
        now = {"at": at(said.minute), "used_tools": can.is_agent or None}
        before = session.prompt(said.prompt, **now)
        if before.skips_model:
            results.append(Seen(lines(before.text), "", False, []))
            continue
        verdicts = [session.event("tool", n, tool_input=a, **now) for n, a in said.calls]
        after = session.reply(said.draft, **now)
        if after.revision and can.revises:
            after = session.revise(said.answer)
        shown = lines(before.text, *(one.text for one in verdicts), after.text)
        ran = [
            call[0] for call, one in zip(said.calls, verdicts, strict=True) if not one.denies_tool
        ]
        results.append(Seen(shown, before.prompt, MARKED in before.instructions, ran))
    return results


def tool_message(name, arguments):
    function = {"name": name, "arguments": json.dumps(arguments)}
    call = {"id": "c", "type": "function", "function": function}
    return serving.assistant(None, tool_calls=[call])


def model_script(said):
    revision = Says(said.answer) if said.answer else web.Response(status=500)
    return [*([Says("", said.calls)] if said.calls else []), Says(said.draft), revision]


class Ways:
    def __init__(self, profile, run, monkeypatch):
        self.profile, self.run, self.monkeypatch = profile, run, monkeypatch
        self.evaluator, self.store = _load(profile), open_store(":memory:")

    def each(self, turns, take):
        results = []
        for said in turns:
            self.monkeypatch.setattr(time, "time", at(said.minute).timestamp)
            results.append(take(said))
        return results

    def library(self, turns, stream=False, awaited=False):
        session = self.store.session(self.evaluator, "s", person="me")

        def take(said):
            seen, notices = Seen([], "", False, []), []

            def model(prompt, instructions):
                if seen.prompt:
                    return said.answer or 1 / 0
                seen.prompt, seen.is_told = prompt, MARKED in instructions
                for name, arguments in said.calls:
                    verdict = session.event("tool", name, tool_input=arguments)
                    notices.append(verdict.text)
                    seen.ran += [] if verdict.denies_tool else [name]
                return pieces(said.draft) if stream else said.draft

            async def ask():
                if not stream:
                    return (await AsyncSession(session).ask(said.prompt, model)).text
                answer = AsyncSession(session).ask_stream(said.prompt, model)
                return "".join([piece async for piece in answer])

            if awaited:
                text = asyncio.run(ask())
            elif stream:
                text = "".join(session.ask_stream(said.prompt, model))
            else:
                text = session.ask(said.prompt, model).text
            return replace(seen, shown=lines(text, *notices))

        return self.each(turns, take)

    def hook(self, turns, stream=False):
        self.monkeypatch.setattr(spool, "_TOOL_SECONDS", 0)  # No call here comes late.
        host, told = Host("--profile", self.profile), [False]

        def take(said):
            before = host.prompt(said.prompt)
            if "reason" in before:
                return Seen(lines(before["reason"]), "", False, [])
            verdicts = [host.tool(*call) for call in said.calls]
            batches = said.draft.splitlines(keepends=True) if stream else [said.draft]
            shown = [host.message(*batches)]
            if "additionalContext" in (end := host.stop(said.draft)):
                shown += [host.message(said.answer)] if said.answer else []
                end = host.stop(said.answer or "", active=True)
            shown += [answer.get("systemMessage") for answer in (before, *verdicts, end)]
            pairs = zip(said.calls, verdicts, strict=True)
            ran = [call[0] for call, one in pairs if "permissionDecision" not in one]
            told.append(told[-1] or MARKED in before.get("additionalContext", ""))
            return Seen(lines(*shown), said.prompt, told[-1], ran)

        return self.each(turns, take)

    def proxy(self, turns, api, stream=False, session="s"):
        model, history = ScriptedModel(APPS[api]), []

        def take(said):
            model.script, first = model_script(said), len(model.bodies)
            history.append(said.prompt)
            shown, ran = [], []
            while True:
                got = app.talk(*history, stream=stream, session=session, headers=headers)
                history.extend(got.history)
                shown.append(got.text)
                if not got.calls:
                    return self._asked(model, first, lines(*shown), ran)
                ran += [name for name, _ in got.calls]
                history.extend(app.results(got))

        headers, load = {"X-Pacekeeper-Person": "me"}, lambda: self.evaluator
        with (
            serving.running(model.app) as url,
            serving.in_thread(load, self.store, f"{url}/v1") as server,
        ):
            app = APPS[api](server.url)
            return self.each(turns, take)

    def langchain(self, turns, stream=False):
        from langchain.agents import create_agent
        from langchain_core.tools import StructuredTool
        from langgraph.checkpoint.memory import InMemorySaver

        from pacekeeper.hosts.langchain import PacekeeperMiddleware

        model, ran = ScriptedModel(APPS["completions"]), []
        config = {"configurable": {"thread_id": "t", "pacekeeper": {"person": "me"}}}

        def tool(name):
            def run(command: str = "", file_path: str = ""):
                return ran.append(name) or "ok"

            return StructuredTool.from_function(run, name=name, description=name)

        def take(said):
            model.script, first = model_script(said), len(model.bodies)
            ran.clear()
            before = len(agent.get_state(config).values.get("messages", ()))
            given, one_by_one = {"messages": [said.prompt]}, config | {"max_concurrency": 1}
            list(agent.stream(given, one_by_one, stream_mode="messages" if stream else "values"))
            new = agent.get_state(config).values["messages"][before:]
            shown = lines(*(message.text for message in new if message.type == "ai"))
            return self._asked(model, first, shown, list(ran))

        with serving.running(model.app) as url:
            agent = create_agent(
                serving.connect_langchain(f"{url}/v1"),
                [tool(name) for name in ("Bash", "Edit", "Read")],
                middleware=[PacekeeperMiddleware(self.evaluator, self.store)],
                checkpointer=InMemorySaver(),
            )
            return self.each(turns, take)

    def mcp(self, turns):
        """Its model calls the tools after the draft, so it gives only what is shown."""
        now = [START]
        box = tools.Toolbox({"profile": str(self.profile)}, self.store, "m", lambda: now[0])

        def take(said):
            now[0] = at(said.minute)
            result = box.call("shape_reply", {"prompt": said.prompt, "draft": said.draft})
            if result["revision"] and said.answer:
                result = box.call("revise_reply", {"answer": said.answer})
            return Seen(lines(result["text"]))

        return self.each(turns, take)

    def replay(self, turns):
        rows = []
        for said in turns:
            messages = [serving.user(said.prompt), *(tool_message(*call) for call in said.calls)]
            messages.append(serving.assistant(said.draft))
            rows += [row | {"timestamp": at(said.minute).isoformat()} for row in messages]
        (file := self.profile.with_name("log.json")).write_text(json.dumps(rows))
        output = self.run("replay", file, "--profile", self.profile, "--json")[1]
        return [Seen(lines(line["text"])) for line in json_lines(output)]

    def policy_test(self, turns):
        """A turn with tool calls takes several steps, which a skipped model leaves out."""
        steps, last = [], 0
        for said in turns:
            steps.append({"wait": f"{said.minute - last}m", "prompt": said.prompt})
            steps += [{"tool": name, "tool_input": arguments} for name, arguments in said.calls]
            steps += [{}] if said.calls else []
            steps[-1] |= {"reply": said.draft, "expect": {"text": "Never compared."}}
            last = said.minute
        test = {"name": "Generated", "start": START.isoformat(), "steps": steps}
        written = {"version": 1, "profile": str(self.profile), "tests": [test]}
        (file := self.profile.with_name("a.test.yaml")).write_text(json.dumps(written))
        [case] = suite.read(str(file)).cases
        script, played = Script(case.evaluator, case.start), []
        for step, _ in case.steps:
            if step.prompt is not None:
                played.append([script.play(step)])
            elif not played[-1][0].skipped:
                played[-1].append(script.play(step))
            if played[-1][-1].revision and (answer := turns[len(played) - 1].answer):
                played[-1][-1].revise(answer)
        return [Seen(lines(*(part.text for part in parts))) for parts in played]

    def shape(self, turns):
        def take(said):
            self.monkeypatch.setattr(
                sys, "stdin", io.TextIOWrapper(io.BytesIO(said.draft.encode()))
            )
            return Seen(
                lines(self.run("shape", "--profile", self.profile, "--prompt", said.prompt)[1])
            )

        return self.each(turns, take)

    @staticmethod
    def _asked(model, first, shown, ran):
        if len(model.bodies) == first:
            return Seen(shown, "", False, ran)
        body = json.loads(model.bodies[first])
        content = body[model.api.history][-1]["content"]
        prompt = content if isinstance(content, str) else content[0]["text"]
        return Seen(shown, prompt.partition("\n\n")[0], MARKED in json.dumps(body), ran)
