"""OpenAI's chat completions. Each choice is a message, whose text comes before its tool calls."""

import secrets
import time

from pacekeeper.hosts.http import sse, wire
from pacekeeper.hosts.http.chat import SYSTEM_ROLES, Chat
from pacekeeper.hosts.http.content import extend, is_text, replace_text, text_of
from pacekeeper.hosts.http.reply import Reply, Steps
from pacekeeper.hosts.http.shaper import Shaper
from pacekeeper.hosts.http.turn import ProxiedTurn
from pacekeeper.hosts.writer import is_cut_short
from pacekeeper.text.data import mapping, mappings, nested
from pacekeeper.turn.fields import Guarded, join_pieces

_MOST_CHOICES = 128
_CHUNK = "chat.completion.chunk"
_IDENTITY = ("id", "object", "created", "model", "system_fingerprint")
_CALLS = ("tool_calls", "function_call")
_SENT_APART = ("role", "content", *_CALLS)


class CompletionRequest(Chat):
    api = "chat_completions"
    not_in_revision = (
        *("stream_options", "parallel_tool_calls", "functions", "function_call", "stop", "n"),
        *("prediction", "web_search_options", "data_sources", "modalities", "audio"),
    )

    def _read(self, body: wire.Json) -> None:
        self.wants_json = nested(body, "response_format", "type") not in (None, "text")

    def write_answer(self, text: str) -> bytes:
        count = self.body.get("n")
        indexes = range(count if isinstance(count, int) and 0 < count <= _MOST_CHOICES else 1)
        message = {"role": "assistant", "content": text}
        message |= {"refusal": text} if self.wants_json else {}  # So that no client parses it.
        usage = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}
        identity = {
            "id": f"chatcmpl-{secrets.token_hex(12)}",
            "created": int(time.time()),
            "model": self.body.get("model", ""),
        }

        def completion(kind: str, **choice: object) -> wire.Json:
            return identity | {"object": kind, "choices": [{"index": i, **choice} for i in indexes]}

        if not self.streams:
            whole = completion("chat.completion", message=message, finish_reason="stop")
            return wire.dump(whole | {"usage": usage})
        chunks = [
            completion(_CHUNK, delta=message, finish_reason=None),
            completion(_CHUNK, delta={}, finish_reason="stop"),
        ]
        if nested(self.body, "stream_options", "include_usage"):
            chunks.append(identity | {"object": _CHUNK, "choices": [], "usage": usage})
        return b"".join(map(sse.write, chunks)) + sse.write(sse.DONE)

    def read_finished(self, answer: wire.Json) -> str | None:
        choices = mappings(answer.get("choices"))
        if not choices or not _is_finished(choices[0]):
            return None
        return text_of(nested(choices[0], "message", "content"))

    def _instruct(self, body: wire.Json, text: str) -> None:
        """Add to the first message, since many models take a system message only there."""
        first = body["messages"][0]
        if first.get("role") in SYSTEM_ROLES:
            first["content"] = extend(first.get("content"), text)
        else:
            body["messages"].insert(0, {"role": "system", "content": text})


class Completions(Shaper):
    request = CompletionRequest

    def __init__(self, turn: ProxiedTurn) -> None:
        super().__init__(turn)
        self._open: dict[int, Reply] = {}
        self._calls: dict[int, list[wire.Json]] = {}  # By choice.
        self._asides: dict[int, wire.Json] = {}  # Reasoning and the like, held for the guards.
        self._logprobs: dict[int, wire.Json] = {}
        self._identity: wire.Json = {"object": _CHUNK}
        self._finished = False

    def _shape_whole(self, answer: wire.Json) -> Steps[None]:
        for choice in mappings(answer.get("choices")):
            if isinstance(message := choice.get("message"), dict):
                calls, text = _list_calls(message), text_of(message.get("content"))
                shown, allowed = yield from self._end(Reply(self._turn), text, calls, choice)
                _replace(message, shown)
                if allowed != calls:
                    _drop_calls(message)
                    message |= _write_calls(allowed)

    def _pop_piece(self, data: wire.Json) -> str:
        match data.get("choices"):
            case [{"index": int(index), "delta": {"content": str(text), **more} as delta, **rest}]:
                others = [data.get("usage"), data.get("error"), *more.values(), *rest.values()]
                if self._open.get(index) is self._reply and not any(others):
                    delta["content"] = ""
                    return text
        return ""

    def _take_event(self, data: wire.Json, raw: bytes) -> Steps[None]:
        if data.get("error"):
            yield from self._flush()
            self._ended = True
            yield self._send(data) if self._turn.redact else raw
            return
        self._identity |= {key: data[key] for key in _IDENTITY if key in data}
        changed = self._ended = False  # A server may go on after an error.
        for choice in mappings(data.get("choices")):
            index, delta = choice.get("index"), mapping(choice.get("delta"))
            index = index if isinstance(index, int) else 0
            text = text_of(delta.get("content"))
            self._reply = self._open[index] = self._open.get(index) or Reply(self._turn)
            for piece in _list_calls(delta):
                _extend(_find_call(piece, self._calls.setdefault(index, [])), piece)
            if self._turn.holds_calls:
                changed |= _drop_calls(delta)
            if self._turn.redact:
                self._hold_asides(index, choice, delta)
                if text or choice.get("finish_reason"):
                    yield self._write_chunk(index, self._asides.pop(index, {}))
            if not choice.get("finish_reason"):
                changed |= _replace(delta, self._reply.feed(text))
                continue
            changed |= self._turn.holds_calls and index in self._calls  # They may all be denied.
            self._finished = True
            # Some apps stop reading at a finish reason, so what was held goes in a chunk before it.
            rest = yield from self._close(index, text, choice)
            if logprobs := self._logprobs.pop(index, None):
                choice["logprobs"] = logprobs
            if rest != ({"content": text} if text else {}):
                yield self._write_chunk(index, rest, delta.get("role"))
                changed |= _replace(delta, "")
        changed |= self._add_usage(data)
        yield self._send(data) if changed or self._turn.redact else raw

    def _hold_asides(self, index: int, choice: wire.Json, delta: wire.Json) -> None:
        """Take out of a chunk all text but the reply's, since a piece may hold part of a match."""
        aside = {key: delta.pop(key) for key in [*delta] if key not in _SENT_APART and delta[key]}
        if sound := mapping(aside.get("audio")).pop("data", None):
            delta["audio"] = {"id": aside["audio"].get("id"), "data": sound}
        if others := [part for part in mappings(delta.get("content")) if not is_text(part)]:
            aside["content"], delta["content"] = others, [*filter(is_text, delta["content"])]
        if aside:
            self._asides[index] = join_pieces(self._asides.get(index), aside)
        if logprobs := choice.get("logprobs"):
            self._logprobs[index] = join_pieces(self._logprobs.get(index), logprobs)
            choice["logprobs"] = None

    def _send(self, data: wire.Json) -> bytes:
        return sse.write(self._guard(data))

    def _flush(self) -> Steps[None]:
        if not self._ended:  # A call that was cut off cannot be judged, or run.
            self._calls.clear()
        for index in list(self._open):
            ending = {"finish_reason": "stop" if self._ended else "length"}
            yield self._write_chunk(index, self._asides.pop(index, {}))
            yield self._write_chunk(index, (yield from self._close(index, "", ending)))

    def _is_complete(self) -> bool:
        return self._ended or (self._finished and not self._open)

    def _write_error(self, error: wire.Json) -> bytes:
        return sse.write(error)

    def _close(self, index: int, text: str, choice: wire.Json) -> Steps[wire.Json]:
        """End a streamed choice, and give what the app still lacks as a delta."""
        calls = self._calls.pop(index, [])
        rest, allowed = yield from self._end(self._open.pop(index), text, calls, choice)
        delta: wire.Json = {"content": Guarded(rest)} if rest else {}
        if allowed and self._turn.holds_calls:
            delta |= _write_calls([call | {"index": n} for n, call in enumerate(allowed)])
        return delta

    def _end(
        self, reply: Reply, text: str, calls: list[wire.Json], choice: wire.Json
    ) -> Steps[tuple[str, list[wire.Json]]]:
        """Give the rest of a choice's text, and the tool calls that go to the app."""
        is_alone = self._turn.chat.body.get("n") in (None, 1)
        last = is_alone and not calls and _is_finished(choice)
        rest = yield from reply.end_text(text, last=last, calls=bool(calls))
        allowed = []
        for call in calls:
            tool = mapping(call.get("function") or call.get("custom"))
            arguments = tool.get("arguments", tool.get("input"))
            allowed += [call] if reply.allows(call.get("id"), tool.get("name"), arguments) else []
        if reply.only_denied and not is_cut_short(choice):
            choice["finish_reason"] = "stop"
        return rest + reply.end(), allowed

    def _write_chunk(self, index: int, delta: wire.Json, role: object = None) -> bytes:
        choice = {"index": index, "delta": ({"role": role} if role else {}) | delta}
        chunk = self._identity | {"choices": [choice | {"finish_reason": None}]}
        return self._send(chunk) if delta else b""


def _is_finished(choice: wire.Json) -> bool:
    return choice.get("finish_reason") not in _CALLS and not is_cut_short(choice)


def _list_calls(message: wire.Json) -> list[wire.Json]:
    """Give the tool calls of a message or a delta, with one in the older form as `lone`."""
    lone = mapping(message.get("function_call"))
    return mappings(message.get("tool_calls")) + ([{"function": lone, "lone": 1}] if lone else [])


def _drop_calls(message: wire.Json) -> bool:
    return any([message.pop("tool_calls", None), message.pop("function_call", None)])


def _write_calls(calls: list[wire.Json]) -> wire.Json:
    listed = [call for call in calls if "lone" not in call]
    lone = {"function_call": call["function"] for call in calls if "lone" in call}  # noqa: B035
    return lone | ({"tool_calls": listed} if listed else {})


def _find_call(piece: wire.Json, calls: list[wire.Json]) -> wire.Json:
    """Give the call that a piece belongs to. Some servers give all the same index, or none."""
    field = "id" if piece.get("id") else "index"
    same = [call for call in calls if call.get(field) == piece.get(field)]
    if not same:
        calls.append({})
    return (same or calls)[-1]


def _extend(call: wire.Json, piece: wire.Json) -> None:
    """Add a streamed piece to a tool call. Only its arguments come in parts."""
    for field, value in piece.items():
        if isinstance(value, dict):
            call[field] = mapping(call.get(field))
            _extend(call[field], value)
        elif field in ("arguments", "input"):
            call[field] = text_of(call.get(field)) + text_of(value)
        elif not call.get(field):
            call[field] = value


def _replace(message: wire.Json, text: str) -> bool:
    """Put `text` in a message or a delta, and say whether that changed it."""
    is_same = text == text_of(content := message.get("content"))
    if not is_same or isinstance(content, str):
        message["content"] = replace_text(content, Guarded(text))
    return not is_same
