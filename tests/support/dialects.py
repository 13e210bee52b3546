"""The three model APIs: a scripted model for each, and an app on each API's real client.

Whatever an app receives is first checked against its SDK's own types.
"""

import asyncio
import functools
import json
from dataclasses import dataclass, field

import anthropic
import openai
import pydantic
from aiohttp import web

from support import LONG_DRAFT, serving
from support.serving import DONE, chunk, chunks, completion

THOUGHT, SIGNATURE = "You should think. Time flies.", "c2lnbmVk"
TOKENS = (11, 22)  # In and out, for each call.


@dataclass
class Says:
    """A message of the model's. `calls` are names and arguments, and `then` ends a stream early."""

    text: str = LONG_DRAFT
    calls: list = field(default_factory=list)
    cut_short: bool = False
    then: object = None


@dataclass
class Got:
    text: str
    calls: list
    tokens: tuple
    wants_tools: bool
    history: list  # The message, as the app sends it back.
    id: str


def named(data):
    return b"event: %s\n%s" % (data["type"].encode(), serving.event(data))


def pieces(text, size=40):
    return [text[start : start + size] for start in range(0, len(text), size)]


class ScriptedModel(serving.Model):
    """Takes each answer from `script`, and repeats the last. An Event there is waited for."""

    def __init__(self, api):
        super().__init__()
        self.api, self.script, self.count = api, [Says()], 0

    @property
    def body(self):
        return json.loads(self.bodies[-1])

    async def _answer(self, body):
        self.count += 1
        says = self.script.pop(0) if self.script[1:] else self.script[0]
        if hasattr(says, "is_set"):
            says.set()
            try:
                await asyncio.Future()
            finally:
                self.hung_up.set()
        if not isinstance(says, Says):
            return says
        if not body.get("stream"):
            return web.json_response(self.api.whole(says, self.count))
        writes = self.api.events(says, self.count)
        return writes if says.then is None else [*writes[: -self.api.endings], says.then]


@functools.cache
def _adapter(kind):
    return pydantic.TypeAdapter(kind)


@functools.cache
def _anthropic_http():
    return anthropic.DefaultHttpxClient(trust_env=False)


class App(serving.Caller):
    def __init__(self, url, key="key-a"):
        super().__init__(url, key)
        self.seen = []  # The text that has arrived, for a stream that ends in an error.

    def talk(self, *messages, stream=False, session="s", headers=(), **options):
        headers = dict(headers) | ({"X-Pacekeeper-Session": session} if session else {})
        messages = [serving.user(m) if isinstance(m, str) else m for m in messages]
        self.seen = []
        # The clients send `extra_body` as it is. They would spend longer on a typed history than
        # the server does on the whole turn.
        options["extra_body"] = options.get("extra_body", {}) | {self.history: messages}
        return self._talk(stream, model="m", extra_headers=headers, **options)

    def check(self, kind, value):
        _adapter(kind).validate_python(value.to_dict(warnings=False))
        return value


class CompletionsApp(App):
    path, history, endings = "/v1/chat/completions", "messages", 3

    @staticmethod
    def _calls(says):
        return [
            {
                "id": f"c{n}",
                "type": "function",
                "function": {"name": name, "arguments": json.dumps(a)},
            }
            for n, (name, a) in enumerate(says.calls)
        ]

    @staticmethod
    def _finish(says):
        return "length" if says.cut_short else "tool_calls" if says.calls else "stop"

    @classmethod
    def whole(cls, says, number):
        calls = {"tool_calls": cls._calls(says)} if says.calls else {}
        return completion(serving.assistant(says.text or None, **calls), finish=cls._finish(says))

    @classmethod
    def events(cls, says, number):
        writes = [chunk("", role="assistant"), *chunks(says.text)]
        for n, call in enumerate(cls._calls(says)):
            tool = call["function"]
            writes.append(
                chunk(tool_calls=[call | {"index": n, "function": tool | {"arguments": ""}}])
            )
            for piece in pieces(tool["arguments"], 7):
                writes.append(chunk(tool_calls=[{"index": n, "function": {"arguments": piece}}]))
        usage = completion() | {"object": "chat.completion.chunk"}
        return [*writes, chunk(finish=cls._finish(says)), serving.event(usage), DONE]

    @staticmethod
    def results(got):
        return [
            {"role": "tool", "tool_call_id": f"c{n}", "content": "ok"}
            for n in range(len(got.calls))
        ]

    def _talk(self, stream, **options):
        api, types = self.client.chat.completions, openai.types.chat
        if stream:
            with api.stream(messages=[], **options) as events:
                for event in events:
                    if event.type == "chunk":
                        self.check(types.ChatCompletionChunk, event.chunk)
                    self.seen += [event.delta] if event.type == "content.delta" else []
                answer = events.current_completion_snapshot
        else:
            answer = self.check(types.ChatCompletion, api.create(messages=[], **options))
        message, usage = answer.choices[0].message, answer.usage
        calls = [
            (c.function.name, json.loads(c.function.arguments)) for c in message.tool_calls or ()
        ]
        return Got(
            message.content or "",
            calls,
            (usage.prompt_tokens, usage.completion_tokens) if usage else (0, 0),
            answer.choices[0].finish_reason == "tool_calls",
            [message.to_dict(exclude_none=True)],
            answer.id,
        )


class MessagesApp(App):
    path, history, endings = "/v1/messages", "messages", 3

    @functools.cached_property
    def client(self):
        return anthropic.Anthropic(
            base_url=self.url, api_key=self.key, max_retries=0, http_client=_anthropic_http()
        )

    @staticmethod
    def whole(says, number):
        blocks = [{"type": "thinking", "thinking": THOUGHT, "signature": SIGNATURE}]
        blocks += [{"type": "text", "text": says.text}] if says.text else []
        for n, (name, arguments) in enumerate(says.calls):
            blocks.append({"type": "tool_use", "id": f"c{n}", "name": name, "input": arguments})
        reason = "max_tokens" if says.cut_short else "tool_use" if says.calls else "end_turn"
        usage = {"input_tokens": TOKENS[0], "output_tokens": TOKENS[1]}
        message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": "m"}
        return message | {"content": blocks, "stop_reason": reason, "usage": usage}

    @classmethod
    def events(cls, says, number):
        return cls.streamed(cls.whole(says, number))

    @staticmethod
    def streamed(message):
        begun = {
            "content": [],
            "stop_reason": None,
            "usage": message["usage"] | {"output_tokens": 1},
        }
        events = [{"type": "message_start", "message": message | begun}, {"type": "ping"}]
        for index, block in enumerate(message["content"]):
            if block["type"] == "thinking":
                start = block | {"thinking": "", "signature": ""}
                deltas = [
                    {"type": f"{key}_delta", key: block[key]} for key in ("thinking", "signature")
                ]
            elif block["type"] == "text":
                start = {"type": "text", "text": ""}
                deltas = [
                    {"type": "citations_delta", "citation": c} for c in block.get("citations", ())
                ]
                deltas += [{"type": "text_delta", "text": text} for text in pieces(block["text"])]
            else:
                start, parts = block | {"input": {}}, pieces(json.dumps(block["input"]), 7)
                deltas = [{"type": "input_json_delta", "partial_json": part} for part in parts]
            events.append({"type": "content_block_start", "index": index, "content_block": start})
            events += [{"type": "content_block_delta", "index": index, "delta": d} for d in deltas]
            events.append({"type": "content_block_stop", "index": index})
        ending = {
            "delta": {"stop_reason": message["stop_reason"]},
            "usage": {"output_tokens": TOKENS[1]},
        }
        return list(
            map(named, [*events, {"type": "message_delta", **ending}, {"type": "message_stop"}])
        )

    @staticmethod
    def results(got):
        result = {"type": "tool_result", "content": "ok"}
        return [serving.user([result | {"tool_use_id": f"c{n}"} for n in range(len(got.calls))])]

    def _talk(self, stream, **options):
        api, options = self.client.messages, options | {"messages": [], "max_tokens": 999}
        if stream:
            with api.stream(**options) as events:
                for event in events:
                    if event.type.startswith(("message_", "content_block_")):
                        self.check(anthropic.types.RawMessageStreamEvent, event)
                    self.seen += [event.text] if event.type == "text" else []
                answer = events.get_final_message()
        else:
            answer = api.create(**options)
        blocks = self.check(anthropic.types.Message, answer).to_dict(exclude_none=True)["content"]
        return Got(
            "".join(block.get("text", "") for block in blocks),
            [(block["name"], block["input"]) for block in blocks if block["type"] == "tool_use"],
            (answer.usage.input_tokens, answer.usage.output_tokens),
            answer.stop_reason == "tool_use",
            [serving.assistant(blocks)],
            answer.id,
        )


class ResponsesApp(App):
    path, history, endings = "/v1/responses", "input", 4

    @staticmethod
    def whole(says, number):
        items = [
            {
                "type": "reasoning",
                "id": f"rs_{number}",
                "summary": [],
                "encrypted_content": SIGNATURE,
            }
        ]
        if says.text:
            part = {"type": "output_text", "text": says.text, "annotations": []}
            message = {"type": "message", "id": f"msg_{number}", "status": "completed"}
            items.append(message | serving.assistant([part]))
        for n, (name, arguments) in enumerate(says.calls):
            call = {"type": "function_call", "id": f"fc_{number}_{n}", "call_id": f"c{n}"}
            items.append(call | {"name": name, "arguments": json.dumps(arguments)})
        usage = {
            "input_tokens": TOKENS[0],
            "output_tokens": TOKENS[1],
            "total_tokens": sum(TOKENS),
            "input_tokens_details": {"cached_tokens": 1, "cache_write_tokens": 0},
            "output_tokens_details": {"reasoning_tokens": 2},
        }
        response = {"id": f"resp_{number}", "object": "response", "created_at": 1, "model": "m"}
        response |= {
            "parallel_tool_calls": True,
            "tool_choice": "auto",
            "tools": [],
            "usage": usage,
        }
        return response | {
            "status": "incomplete" if says.cut_short else "completed",
            "output": items,
        }

    @classmethod
    def events(cls, says, number):
        return cls.streamed(cls.whole(says, number))

    @staticmethod
    def streamed(response):
        begun = response | {"status": "in_progress", "output": [], "usage": None}
        events = [("created", {"response": begun})]
        for index, item in enumerate(response["output"]):
            at = {"output_index": index, "item_id": item["id"]}
            empty = {key: type(item[key])() for key in ("content", "arguments") if key in item}
            events.append(("output_item.added", {"output_index": index, "item": item | empty}))
            for n, part in enumerate(item.get("content", ())):
                place = at | {"content_index": n, "logprobs": []}
                events.append(("content_part.added", place | {"part": part | {"text": ""}}))
                events += [
                    ("output_text.delta", place | {"delta": p}) for p in pieces(part["text"])
                ]
                events.append(("output_text.done", place | {"text": part["text"]}))
                events.append(("content_part.done", place | {"part": part}))
            for piece in pieces(item.get("arguments", ""), 7):
                events.append(("function_call_arguments.delta", at | {"delta": piece}))
            events.append(("output_item.done", {"output_index": index, "item": item}))
        events.append((response["status"], {"response": response}))
        return [
            named({"type": f"response.{kind}", "sequence_number": n, **fields})
            for n, (kind, fields) in enumerate(events)
        ]

    @staticmethod
    def results(got):
        result = {"type": "function_call_output", "output": "ok"}
        return [result | {"call_id": f"c{n}"} for n in range(len(got.calls))]

    def _talk(self, stream, **options):
        api, types = self.client.responses, openai.types.responses
        if stream:
            events = []
            with api.stream(input=[], **options) as source:
                for event in source:
                    events.append(self.check(types.ResponseStreamEvent, event))
                    self.seen += [event.delta] if event.type == "response.output_text.delta" else []
            answer = self._agreed(events)
        else:
            answer = self.check(types.Response, api.create(input=[], **options))
        calls = [
            (i.name, json.loads(i.arguments)) for i in answer.output if i.type == "function_call"
        ]
        tokens = (answer.usage.input_tokens, answer.usage.output_tokens)
        items = [item.to_dict(exclude_none=True, warnings=False) for item in answer.output]
        return Got(answer.output_text, calls, tokens, bool(calls), items, answer.id)

    def _agreed(self, events):
        """The response, once every event has been found to say the same."""

        def of(kind):
            return [event for event in events if event.type == f"response.{kind}"]

        answer, done = events[-1].response, of("output_item.done")
        assert [event.sequence_number for event in events] == list(range(len(events)))
        assert [(e.output_index, e.item.id) for e in done] == [
            *enumerate(i.id for i in answer.output)
        ]
        tellings = (
            self.seen,
            [event.text for event in of("output_text.done")],
            [event.part.text for event in of("content_part.done")],
            [part.text for e in done if e.item.type == "message" for part in e.item.content],
        )
        assert set(map("".join, tellings)) == {answer.output_text}
        return answer


APPS = {"completions": CompletionsApp, "messages": MessagesApp, "responses": ResponsesApp}
