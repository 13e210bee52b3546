"""A scripted model on loopback, and Pacekeeper's server before it: in a thread, or as a process."""

import asyncio
import contextlib
import functools
import http.client
import json
import os
import re
import ssl
import subprocess
import threading
from urllib.parse import urlsplit

from aiohttp import web

from pacekeeper.hosts.http.access import Access
from pacekeeper.hosts.http.app import make_app
from pacekeeper.hosts.http.listening import listen, new_event_loop
from pacekeeper.hosts.http.options import Options
from pacekeeper.hosts.http.service import Service
from pacekeeper.hosts.http.upstream import Upstream
from pacekeeper.hosts.reloading import LivePolicy
from support import LONG_DRAFT, patience

USAGE = {"prompt_tokens": 11, "completion_tokens": 22, "total_tokens": 33}
DONE = b"data: [DONE]\n\n"
DROP = object()  # Among a model's writes: hang up here.
_NO_ROOTS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
_IDENTITY = {"id": "chatcmpl-1", "created": 1, "model": "m"}


def user(text):
    return {"role": "user", "content": text}


def assistant(text, **fields):
    return {"role": "assistant", "content": text, **fields}


def completion(*messages, finish="stop"):
    choices = [{"index": i, "message": m, "finish_reason": finish} for i, m in enumerate(messages)]
    return _IDENTITY | {"object": "chat.completion", "choices": choices, "usage": USAGE}


def event(data):
    return b"data: %s\n\n" % json.dumps(data, ensure_ascii=False).encode()


def chunk(content=None, *, index=0, finish=None, **delta):
    delta |= {} if content is None else {"content": content}
    choices = [{"index": index, "delta": delta, "finish_reason": finish}]
    return event(_IDENTITY | {"object": "chat.completion.chunk", "choices": choices})


def chunks(text, size=40):
    return [chunk(text[start : start + size]) for start in range(0, len(text), size)]


ENDING = [chunk(finish="stop"), event(_IDENTITY | {"choices": [], "usage": USAGE}), DONE]


class Model:
    """Answers with `draft`, unless `answer` is set: to a body, a list of writes, or a Response."""

    def __init__(self):
        self.draft, self.answer = LONG_DRAFT, None
        self.requests, self.bodies = [], []
        self.hung_up = threading.Event()
        self.app = web.Application(client_max_size=2**26)
        self.app.router.add_route("*", "/{path:.*}", self._handle)

    @property
    def messages(self):
        return json.loads(self.bodies[-1])["messages"]

    async def _handle(self, request):
        body = await request.read()
        self.requests, self.bodies = [*self.requests[-99:], request], [*self.bodies[-99:], body]
        answer = await self._answer(json.loads(body)) if self.answer is None else self.answer
        if isinstance(answer, list):
            return await self._write(request, answer)
        if isinstance(answer, web.Response):
            return answer
        return web.json_response(answer)

    async def _answer(self, body):
        if body.get("stream"):
            return [chunk("", role="assistant"), *chunks(self.draft), *ENDING]
        return completion(assistant(self.draft))

    async def _write(self, request, writes):
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        try:
            for write in writes:
                if write is DROP:
                    request.transport.close()
                elif isinstance(write, threading.Event):
                    while not write.is_set():
                        await asyncio.sleep(0.005)
                else:
                    await response.write(write)
                    await asyncio.sleep(0)
        except (asyncio.CancelledError, ConnectionResetError):  # A write may notice first.
            self.hung_up.set()
            raise
        return response


@contextlib.contextmanager
def running(app):
    """Serves an application from a thread of its own, and gives its URL."""
    loop, server = new_event_loop(), listen(app, "127.0.0.1", 0)
    port = loop.run_until_complete(server.__aenter__())
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    try:
        yield f"http://127.0.0.1:{port}"
    finally:
        asyncio.run_coroutine_threadsafe(server.__aexit__(None, None, None), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


class Caller:
    """An app, with the openai client for the proxy and plain HTTP for the rest."""

    def __init__(self, url, key="key-a"):
        self.url, self.key = url, key

    @functools.cached_property
    def client(self):
        import openai

        return openai.OpenAI(
            base_url=f"{self.url}/v1", api_key=self.key, max_retries=0, http_client=_http_client()
        )

    def create(self, *messages, session="s", headers=(), **options):
        headers = dict(headers) | ({"X-Pacekeeper-Session": session} if session else {})
        messages = [user(m) if isinstance(m, str) else m for m in messages]
        create = self.client.chat.completions.create
        return create(model="m", messages=messages, extra_headers=headers, **options)

    def ask(self, *messages, **options):
        """The text that the user sees."""
        answer = self.create(*messages, **options)
        if options.get("stream"):
            return "".join(c.choices[0].delta.content or "" for c in answer if c.choices)
        return answer.choices[0].message.content

    def send(self, method, path, body=None, headers=()):
        """The response, with its `content` read. A header given as None is left out."""
        usual = {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json"}
        headers = {name: value for name, value in (usual | dict(headers)).items() if value}
        body = json.dumps(body) if isinstance(body, dict) else body
        connection = http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=60)
        with contextlib.closing(connection):
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            response.content = response.read()
        return response

    def event(self, name, text="", session="s", **inputs):
        body = {"event": name, "text": text, "inputs": inputs, "trace": True}
        response = self.send("POST", f"/v1/sessions/{session}/events", body)
        assert response.status == 200, response.content
        return json.loads(response.content)

    def facts(self, session="s"):
        return self.event("status", session=session)["trace"]["facts"]

    def skip_to(self, minutes, session="s", **inputs):
        """Make the session that old, with a turn of its own."""
        self.event("prompt", "start", session, **inputs)
        self.event("tick", session=session, session_length=f"PT{minutes}M")

    def health(self):
        return json.loads(self.send("GET", "/health").content)


@functools.cache
def _http_client():
    """Shared, since each new one spends a tenth of a second on its TLS roots."""
    import openai

    return openai.DefaultHttpxClient(trust_env=False)


def connect_langchain(url, **options):
    """LangChain's OpenAI client, with no TLS roots to load, since the model is on loopback."""
    import openai
    from langchain_openai import ChatOpenAI

    return ChatOpenAI(
        model="m",
        base_url=url,
        api_key="dummy",
        max_retries=0,
        http_client=_http_client(),
        http_async_client=openai.DefaultAsyncHttpxClient(trust_env=False, verify=_NO_ROOTS),
        **options,
    )


@contextlib.contextmanager
def in_thread(load, store, upstream, *, tokens=(), key="", decisions=None, **options):
    service = Service(LivePolicy(load), store, decisions, Options(**options))
    with contextlib.closing(service):
        app = make_app(service, Access(tokens), upstream and Upstream(upstream, key))
        with running(app) as url:
            yield Caller(url)


class Process:
    """`pacekeeper serve`, on a free port. `stop()` gives all that it printed."""

    def __init__(self, *arguments, env=(), constants=(), **options):
        command = [*patience.program(dict(constants)), "serve", "--port", "0", *map(str, arguments)]
        self.process = subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env=os.environ | dict(env),
            **options,
        )
        self.printed = ""

    @functools.cached_property
    def url(self):
        for line in self.process.stdout:
            self.printed += line
            if match := re.search(r"serving (\S+)/v1", line):
                return match[1]
        raise RuntimeError(f"the server ended:\n{self.printed}")

    def stop(self):
        if not self.process.stdout.closed:
            self.process.terminate()
            with self.process:
                self.printed += self.process.stdout.read()
        return self.printed

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
