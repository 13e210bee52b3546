"""Anthropic's Messages API. A message is a list of blocks, and a stream sends one at a time.

A streamed text block stays open until the next event shows whether the message ends with it.
Where citations cut a text into blocks and some of it is held back, those blocks become one.
"""

import secrets
from collections.abc import Callable

from pacekeeper.hosts.denials import DENIED_EARLIER
from pacekeeper.hosts.http import sse, wire
from pacekeeper.hosts.http.chat import Chat
from pacekeeper.hosts.http.content import extend, group_runs, is_text, join_run, text_of
from pacekeeper.hosts.http.reply import Steps
from pacekeeper.hosts.http.shaper import Shaper
from pacekeeper.hosts.http.turn import ProxiedTurn
from pacekeeper.hosts.writer import is_cut_short
from pacekeeper.text.data import mapping, mappings, nested
from pacekeeper.turn.fields import Guarded, join_pieces

_FINISHED = ("end_turn", "stop_sequence")
_CALL = "tool_use"
_PING = sse.write_named({"type": "ping"})  # For a held call. Gateways close a silent connection.
_PREVIOUS = "previous_message_id"
_OWN = "msg_pacekeeper"  # Then a dot, and the id of the upstream's message before it.


class MessageRequest(Chat):
    api = "messages"
    system_field = "system"
    not_in_revision = (
        *("stop_sequences", "mcp_servers", "container", "context_management"),
        *("thread", "diagnostics"),
    )

    def _read(self, body: wire.Json) -> None:
        self.user.append(nested(body, "metadata", "user_id"))
        self.wants_json = bool(nested(body, "output_config", "format") or body.get("output_format"))
        self.is_upkeep = body.get("max_tokens") == 0 or body.get("compaction") is not None
        self.follows = text_of(nested(body, "thread", _PREVIOUS))
        self.is_partial, self.may_be_followed = bool(self.follows), bool(body.get("thread"))
        # If the thread holds nothing but our answers, the upstream says so and the client replays.
        own = self.follows.startswith(_OWN)
        previous = self._previous = (self.follows.partition(".")[2] if own else "") or self.follows
        self.own_id = f"{_OWN}{secrets.token_hex(12)}{previous and '.'}{previous}"
        self.stored_ids = [previous] if previous and not previous.startswith(_OWN) else []

    def share_key(self, is_known: Callable[[str], bool]) -> None:
        """Take out an id that is only a hint, and may be another caller's."""
        self.may_be_followed |= "diagnostics" in self.body
        if (hint := nested(self.body, "diagnostics", _PREVIOUS)) and not is_known(text_of(hint)):
            self.body["diagnostics"][_PREVIOUS] = None
            self.content = wire.dump(self.body)

    def write_answer(self, text: str) -> bytes:
        usage = {"input_tokens": 0, "output_tokens": 0}
        reason = "refusal" if self.wants_json else "end_turn"
        ending = {"stop_reason": reason, "stop_sequence": None}
        message = {"id": self.own_id, "type": "message", "role": "assistant", "usage": usage}
        message["model"] = self.body.get("model", "")
        if not self.streams:
            return wire.dump(message | ending | {"content": [{"type": "text", "text": text}]})
        return sse.write_named(
            {"type": "message_start", "message": message | dict.fromkeys(ending) | {"content": []}},
            *_make_block(0, text),
            {"type": "message_delta", "delta": ending, "usage": usage},
            {"type": "message_stop"},
        )

    def read_finished(self, answer: wire.Json) -> str | None:
        return text_of(answer.get("content")) if answer.get("stop_reason") in _FINISHED else None

    def _read_role(self, message: wire.Json) -> str:
        blocks = mappings(message.get("content"))
        is_result = any(block.get("type") == "tool_result" for block in blocks)
        return "tool" if is_result else super()._read_role(message)

    def _add_note(self, message: wire.Json, text: str) -> list[wire.Json]:
        """Add a block of its own, since an app may send one text as a string and then as a list."""
        return [message | {"content": extend(_list_blocks(message), text)}]

    def _instruct(self, body: wire.Json, text: str) -> None:
        if not self.is_partial:  # A thread keeps the system message that it began with.
            super()._instruct(body, text)

    def _finish(self, body: wire.Json) -> None:
        if self.follows:
            body["thread"] = body["thread"] | {_PREVIOUS: self._previous}
        result = {"type": "tool_result", "content": DENIED_EARLIER, "is_error": True}
        if results := [result | {"tool_use_id": call} for call in self.denied]:
            body["messages"][0]["content"] = results + _list_blocks(body["messages"][0])
        # A rule can leave a text block empty, and the API takes none back.
        for message in body["messages"]:
            blocks = mappings(message.get("content"))
            kept = [block for block in blocks if not is_text(block) or block["text"]]
            if message.get("role") == "assistant" and 0 < len(kept) < len(blocks):
                message["content"] = kept


class Messages(Shaper):
    request = MessageRequest

    def __init__(self, turn: ProxiedTurn) -> None:
        super().__init__(turn)
        self._usage: wire.Json = {}
        self._index = -1  # Of the app's latest block.
        self._in_text = False  # That block is text, and has not been stopped.
        self._call: list[wire.Json] = []  # The events of a tool call, or of a block that is held.
        self._id = ""

    def _shape_whole(self, answer: wire.Json) -> Steps[None]:
        reply, blocks, self._id = self._reply, [], text_of(answer.get("id"))
        groups = group_runs(mappings(answer.get("content")))
        for number, (are_text, run) in enumerate(groups, 1):
            if are_text:
                last = number == len(groups) and answer.get("stop_reason") in _FINISHED
                calls = any(block.get("type") == _CALL for _, g in groups[number:] for block in g)
                text = yield from reply.end_text(text_of(run), last=last, calls=calls)
                blocks += join_run(run, Guarded(text))
            else:
                blocks += [block for block in run if self._allows(block, block.get("input"))]
        if note := reply.end(self._id):
            blocks.append({"type": "text", "text": Guarded(note)})
        if groups:
            answer["content"] = blocks
        if reply.only_denied and not is_cut_short(answer):
            answer["stop_reason"] = "end_turn"

    def _pop_piece(self, data: wire.Json) -> str:
        delta = mapping(data.get("delta"))
        return text_of(delta.pop("text", "")) if delta.get("type") == "text_delta" else ""

    def _take_event(self, data: wire.Json, raw: bytes) -> Steps[None]:
        kind, delta = data.get("type"), mapping(data.get("delta"))
        if kind == "content_block_start":
            yield from self._start(data)
        elif kind in ("content_block_delta", "content_block_stop") and self._call:
            yield self._continue_call(data)
        elif kind == "content_block_delta" and delta.get("type") == "text_delta":
            yield self._feed(text_of(delta.get("text")))
        elif kind == "content_block_delta" or (kind == "content_block_stop" and not self._in_text):
            yield self._write_placed(data)
        elif kind == "message_delta":
            yield from self._end(data, delta)
        elif kind != "content_block_stop":
            if kind == "message_start":
                self._usage = mapping(nested(data, "message", "usage"))
                self._id = text_of(nested(data, "message", "id"))
            elif kind in ("message_stop", "error"):
                self._ended = True
                yield from self._flush()
            yield sse.write_named(self._guard(data)) if self._turn.redact else raw

    def _start(self, data: wire.Json) -> Steps[None]:
        block = data["content_block"] = mapping(data.get("content_block"))
        if not is_text(block):
            yield from self._end_text(calls=block.get("type") == _CALL)
            self._index += 1
            self._call = [data] if block.get("type") == _CALL or self._turn.redact else []
            yield b"" if self._call and self._turn.holds_calls else self._write_placed(data)
            return
        if not (self._in_text and self._reply.holds_text):
            yield sse.write_named(_make_stop(self._index)) if self._in_text else b""
            self._index, self._in_text = self._index + 1, True
            yield self._write_placed(data | {"content_block": block | {"text": ""}})
        if block["text"]:
            yield self._feed(block["text"])

    def _feed(self, text: str) -> bytes:
        return sse.write_named(_make_delta(self._index, self._reply.feed(text)))

    def _continue_call(self, data: wire.Json) -> bytes:
        self._call.append(data)
        if data["type"] != "content_block_stop":
            return _PING if self._turn.holds_calls else self._write_placed(data)
        events, self._call = self._call, []
        block = events[0]["content_block"]
        pieces = (text_of(nested(event, "delta", "partial_json")) for event in events)
        if not self._allows(block, "".join(pieces) or block.get("input")):
            events = []
        elif self._turn.redact:
            events = self._join_block(events)
        elif not self._turn.holds_calls:
            events = [data]
        self._index -= not events
        return b"".join(map(self._write_placed, events))

    def _join_block(self, events: list[wire.Json]) -> list[wire.Json]:
        """Give a block's events with each text whole, or none if it is signed and has a match."""
        deltas: dict[str, wire.Json] = {}
        for event in events[1:-1]:
            kind = str(nested(event, "delta", "type"))
            deltas[kind] = join_pieces(deltas.get(kind), event)
        whole = events[0]["content_block"]
        for event in deltas.values():
            whole = join_pieces(whole, mapping(event.get("delta")) | {"type": None})
        is_kept = self._guard({"content": [whole]})["content"]
        return [events[0], *deltas.values(), events[-1]] if is_kept else []

    def _end(self, data: wire.Json, delta: wire.Json) -> Steps[None]:
        yield from self._flush(last=delta.get("stop_reason") in _FINISHED)
        if self._reply.only_denied and not is_cut_short(delta):
            delta["stop_reason"] = "end_turn"
        if self._turn.usage:  # The counts here replace those that the message began with.
            counts = {k: v for k, v in mapping(data.get("usage")).items() if v is not None}
            data["usage"] = self._usage | counts
            self._add_usage(data)
        yield sse.write_named(self._guard(data))

    def _flush(self, *, last: bool = False) -> Steps[None]:
        yield from self._end_text(last=last)
        if self._call and self._turn.holds_calls:  # It was cut off, and the app never saw it.
            self._call, self._index = [], self._index - 1
        if note := self._reply.end(self._id):
            self._index += 1
            yield sse.write_named(*_make_block(self._index, note))

    def _end_text(self, *, last: bool = False, calls: bool = False) -> Steps[None]:
        if self._in_text:
            self._in_text = False
            if rest := (yield from self._reply.end_text(last=last, calls=calls)):
                yield sse.write_named(_make_delta(self._index, rest))
            yield sse.write_named(_make_stop(self._index))

    def _write_error(self, error: wire.Json) -> bytes:
        return sse.write_named(error | {"error": error["error"] | {"type": "api_error"}})

    def _allows(self, block: wire.Json, arguments: object) -> bool:
        is_call = block.get("type") == _CALL
        return not is_call or self._reply.allows(block.get("id"), block.get("name"), arguments)

    def _write_placed(self, data: wire.Json) -> bytes:
        return sse.write_named(self._guard(data) | {"index": self._index})


def _list_blocks(message: wire.Json) -> list[wire.Json]:
    content = message.get("content")
    return content if isinstance(content, list) else [{"type": "text", "text": content}]


def _make_block(index: int, text: str) -> list[wire.Json]:
    block = {"type": "text", "text": ""}
    start = {"type": "content_block_start", "index": index, "content_block": block}
    return [start, _make_delta(index, text), _make_stop(index)]


def _make_delta(index: int, text: str) -> wire.Json:
    delta = {"type": "text_delta", "text": text}
    return {"type": "content_block_delta", "index": index, "delta": delta}


def _make_stop(index: int) -> wire.Json:
    return {"type": "content_block_stop", "index": index}
