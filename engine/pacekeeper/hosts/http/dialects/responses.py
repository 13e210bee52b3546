"""An answer from OpenAI's Responses API. Each text part is a run, and each item comes in turn.

A stream says each text five times: in deltas, and whole at the end of the text, the part, the item
and the response. All five get the shaped text. The endings wait until the next event shows whether
the response ends there. Events and items are numbered anew, since some are added or dropped.
"""

import itertools

from pacekeeper.hosts.http import sse, wire
from pacekeeper.hosts.http.content import is_text, text_of
from pacekeeper.hosts.http.dialects.response_request import (
    ResponseRequest,
    is_message,
    list_events,
    make_item,
)
from pacekeeper.hosts.http.reply import Steps
from pacekeeper.hosts.http.shaper import Shaper
from pacekeeper.hosts.http.turn import ProxiedTurn
from pacekeeper.text.data import mapping, mappings
from pacekeeper.turn.fields import Guarded, join_pieces

_DELTA, _TEXT_DONE = "response.output_text.delta", "response.output_text.done"
_ITEM_ADDED, _ITEM_DONE = "response.output_item.added", "response.output_item.done"
_PART_ADDED, _PART_DONE = "response.content_part.added", "response.content_part.done"
_KEEP_OPEN = b":\n\n"  # What is held may be long, and gateways close a silent connection.
_COMPLETED = "response.completed"
_ENDS = (_COMPLETED, "response.incomplete", "response.failed")
_PLACE = ("item_id", "output_index", "content_index")
_SOUND = "response.audio.delta"
_HOSTED = {"clock_call", "web_search_call", "file_search_call", "code_interpreter_call"}
_HOSTED |= {"image_generation_call", "mcp_call"}
_ARGUMENTS = ("arguments", "input", "action", "operation")


class Responses(Shaper):
    request = ResponseRequest

    def __init__(self, turn: ProxiedTurn) -> None:
        super().__init__(turn)
        self._sequence = itertools.count()
        self._indexes: dict[str, int] = {}  # The app's index of each item, by the upstream's.
        self._ids: list[str] = []
        self._texts: list[str] = []  # What was shown for each text part that has ended.
        self._numbers: dict[str, int] = {}  # The place there of each that came in events.
        self._done = 0  # How many of those are in items that have ended.
        self._place: wire.Json | None = None  # Of the text under way.
        self._sent: list[str] = []
        self._endings: list[wire.Json] = []
        self._held: dict[str, list[wire.Json]] = {}  # The events of calls that are not yet judged.
        self._verdicts: dict[str, bool] = {}
        self._asides: dict[str, wire.Json] = {}  # Other deltas, joined until their text is whole.

    def _shape_whole(self, answer: wire.Json) -> Steps[None]:
        if note := (yield from self._shape_response(answer)):
            answer["output"].append(note)

    def _pop_piece(self, data: wire.Json) -> str:
        is_piece = data.get("type") == _DELTA and _name_part(data) == _name_part(self._place or {})
        return text_of(data.pop("delta", "")) if is_piece and not data.get("logprobs") else ""

    def _take_event(self, data: wire.Json, raw: bytes) -> Steps[None]:
        kind = str(data.get("type"))
        if self._turn.redact and kind.endswith(".delta") and kind not in (_DELTA, _SOUND):
            place = str([kind, *map(data.get, (*_PLACE[1:], "summary_index", "command_index"))])
            earlier = self._asides.get(place, {}).get("delta")
            self._asides[place] = data | {"delta": join_pieces(earlier, data.get("delta"))}
            yield _KEEP_OPEN
            return
        if kind.endswith(".done") or kind in _ENDS:
            yield from self._release_asides(data.get("output_index"))
        if kind == _DELTA:
            yield self._feed(data, text_of(data.get("delta")))
        elif kind in _ENDS:
            yield from self._end(data)
        elif self._place and kind in (_TEXT_DONE, _PART_DONE, _ITEM_DONE):
            self._endings.append(data)
        elif kind == _TEXT_DONE and _name_part(data) not in self._numbers:
            yield self._feed(_make_delta(data), text_of(data.get("text")))  # It had no deltas.
            self._endings.append(data)
        else:
            if kind == "error" or data.get("error"):
                self._ended = True
                yield from self._flush()
            elif kind in (_ITEM_ADDED, _PART_ADDED):
                yield from self._end_text(calls=_is_call(mapping(data.get("item"))))
            yield from self._pass(data)

    def _release_asides(self, index: object = None) -> Steps[None]:
        """Pass on the held deltas of one item, or of all."""
        for place, data in list(self._asides.items()):
            if index in (None, data.get("output_index")):
                yield from self._pass(self._asides.pop(place))

    def _feed(self, data: wire.Json, text: str) -> bytes:
        self._place = {field: data.get(field) for field in _PLACE}
        self._sent.append(self._reply.feed(text))
        if self._turn.redact:
            data["logprobs"] = []  # The text's ending has them all.
        return self._send(data | {"delta": Guarded(self._sent[-1])})

    def _end_text(self, *, last: bool = False, calls: bool = False) -> Steps[None]:
        if not self._place:
            return
        if rest := (yield from self._reply.end_text(last=last, calls=calls)):
            yield self._send(_make_delta(self._place) | {"delta": Guarded(rest)})
        number = self._numbers.setdefault(_name_part(self._place), len(self._texts))
        if number == len(self._texts):  # Else it goes on after another item, as some servers do.
            self._texts.append("")
        self._texts[number] += "".join(self._sent) + rest
        endings, self._endings, self._sent, self._place = self._endings, [], [], None
        for data in endings:
            yield from self._pass(data)

    def _pass(self, data: wire.Json) -> Steps[None]:
        kind, item = data.get("type"), mapping(data.get("item"))
        index = str(data.get("output_index"))
        if kind in (_TEXT_DONE, _PART_DONE) and _name_part(data) in self._numbers:
            text = self._texts[self._numbers[_name_part(data)]]
            mapping(data.get("part", data))["text"] = Guarded(text)
        if kind == _ITEM_ADDED and _is_call(item) and self._turn.holds_calls:
            self._held[index] = []
        if kind == _ITEM_DONE:
            self._done = yield from self._shape(item, self._done)
            events = [*self._held.pop(index, []), data]
            yield b"".join(map(self._send, events)) if self._allows(item) else b""
        elif index in self._held:
            self._held[index].append(data)
            yield _KEEP_OPEN
        else:
            yield self._send(data)

    def _end(self, data: wire.Json) -> Steps[None]:
        self._ended = True
        response = mapping(data.get("response"))
        calls = any(map(_is_call, mappings(response.get("output"))))
        yield from self._end_text(last=data["type"] == _COMPLETED and not calls, calls=calls)
        if note := (yield from self._shape_response(response)):
            yield b"".join(map(self._send, list_events(note, -1)))
            if response.get("output") or len(self._indexes) == 1:  # Some servers repeat no items.
                response["output"] = [*mappings(response.get("output")), note]
        self._add_usage(response)
        yield self._send(data)

    def _shape_response(self, response: wire.Json) -> Steps[wire.Json | None]:
        """Shape a response in place, and end the message. Gives an item to add for denied calls."""
        items, kept, count = mappings(response.get("output")), [], 0
        calls = any(map(_is_call, items))
        for item in items:
            last = item is items[-1] and response.get("status", "completed") == "completed"
            count = yield from self._shape(item, count, last=last, calls=calls and not last)
            kept += [item] if self._allows(item) else []
        if items:
            response["output"] = kept
        ids = dict.fromkeys(filter(None, [text_of(response.get("id")), *self._ids]))
        note = self._reply.end(*ids)
        return make_item(note) if note else None

    def _shape(
        self, item: wire.Json, count: int, *, last: bool = False, calls: bool = False
    ) -> Steps[int]:
        """Put the shown texts in an item that comes after `count` others. Gives the new count."""
        self._ids.append(text_of(item.get("id")))
        parts = list(filter(is_text, mappings(item.get("content")))) if is_message(item) else []
        for number, part in enumerate(parts, count):
            if number == len(self._texts):
                ends = last and part is parts[-1]
                text = yield from self._reply.end_text(part["text"], last=ends, calls=calls)
                self._texts.append(text)
            part["text"] = Guarded(self._texts[number])
        return count + len(parts)

    def _allows(self, item: wire.Json) -> bool:
        if not _is_call(item):
            return True
        call = str(item["call_id"])
        if call not in self._verdicts:
            name = item.get("name") or item["type"].removesuffix("_call")
            arguments = next(filter(None, map(item.get, _ARGUMENTS)), "")
            self._verdicts[call] = self._reply.allows(call, name, arguments, item["type"])
        return self._verdicts[call]

    def _flush(self) -> Steps[None]:
        yield from self._release_asides()
        yield from self._end_text()
        if note := self._reply.end():
            yield b"".join(map(self._send, list_events(make_item(note), -1)))

    def _write_error(self, error: wire.Json) -> bytes:
        """Write the API's own fields, and the `error` that makes OpenAI's clients raise."""
        return self._send(error["error"] | error | {"param": None})

    def _send(self, data: wire.Json) -> bytes:
        data, numbers = self._guard(data), {"sequence_number": next(self._sequence)}
        if "output_index" in data:
            index = self._indexes.setdefault(str(data["output_index"]), len(self._indexes))
            numbers["output_index"] = index
        return sse.write_named(data | numbers) if "type" in data else sse.write(data)


def _is_call(item: wire.Json) -> bool:
    """Say whether the app is to run it. The upstream's own tools have run already."""
    kind, place = str(item.get("type")), str(mapping(item.get("environment")).get("type"))
    is_hosted = item.get("execution") == "server" or place.startswith("container")
    return kind.endswith("_call") and "call_id" in item and not (is_hosted or kind in _HOSTED)


def _name_part(place: wire.Json) -> str:
    return f"{place.get('output_index')}.{place.get('content_index')}"


def _make_delta(place: wire.Json) -> wire.Json:
    return {"type": _DELTA, **{field: place.get(field) for field in _PLACE}, "logprobs": []}
