"""A request to OpenAI's Responses API. Its history is items, or the id of a stored response.

The upstream has never heard of what the proxy wrote itself, so those ids are marked and taken out.
The id of a whole answer of the policy's ends with the id of the response before it.
"""

import secrets
import time
from collections.abc import Callable

from pacekeeper.errors import InputError
from pacekeeper.hosts.denials import DENIED_EARLIER
from pacekeeper.hosts.http import sse, wire
from pacekeeper.hosts.http.chat import Chat, Said
from pacekeeper.hosts.http.content import text_of
from pacekeeper.text.data import mapping, mappings, nested
from pacekeeper.turn.fields import Guarded

_OWN_ITEM, _OWN_RESPONSE = "msg_pacekeeper", "resp_pacekeeper"
_PREVIOUS = "previous_response_id"
_PAYLOADS = ("content", "encrypted_content", "arguments", "input", "output")


class ResponseRequest(Chat):
    api = "responses"
    history_field = "input"
    system_field = "instructions"
    text_type = "input_text"
    not_in_revision = (
        *(_PREVIOUS, "conversation", "prompt", "include", "stream_options", "max_tool_calls"),
        *("parallel_tool_calls", "context_management"),
    )

    def _read(self, body: wire.Json) -> None:
        if body.get("background"):
            message = "a background response would be fetched unshaped; leave out 'background'"
            raise InputError(message)
        self.wants_json = nested(body, "text", "format", "type") not in (None, "text")
        compacts = any(item.get("type") == "compaction_trigger" for item in self.messages[-1:])
        self.is_upkeep = compacts or bool(nested(body, "prompt_cache_options", "prewarm"))
        stored, previous = body.get("conversation"), text_of(body.get(_PREVIOUS))
        self.kept_in = text_of(mapping(stored).get("id", stored))
        self.session = self.session or self.kept_in
        referred = [text_of(item.get("id")) for item in self.messages if _is_reference(item)]
        self.follows = referred[-1] if referred else previous
        self.is_partial = bool(previous or stored)
        self.may_be_followed = body.get("store") is not False
        self._previous = _find_upstream_id(previous)
        self.own_id = f"{_OWN_RESPONSE}{secrets.token_hex(12)}.{self._previous}"
        bare = [item for item in self.messages if not any(map(item.get, _PAYLOADS))]
        ids = [self._previous, *(text_of(item.get("id")) for item in bare)]
        self.stored_ids = [given for given in ids if given and not _is_own(given)]

    def share_key(self, is_known: Callable[[str], bool]) -> None:
        self.may_be_followed = True

    def write_answer(self, text: str) -> bytes:
        # One id serves both, so that a request may follow the response or refer to its item.
        item = make_item(text) | {"id": self.own_id}
        if self.wants_json:  # So that no client parses it.
            item["content"] = [{"type": "refusal", "refusal": text}]
        response = {
            "id": self.own_id,
            "object": "response",
            "created_at": int(time.time()),
            "model": self.body.get("model", ""),
            "parallel_tool_calls": True,
            "tool_choice": "auto",
            "tools": [],
        }
        usage = {
            **dict.fromkeys(("input_tokens", "output_tokens", "total_tokens"), 0),
            "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
            "output_tokens_details": {"reasoning_tokens": 0},
        }
        whole = response | {"status": "completed", "output": [item], "usage": usage}
        if not self.streams:
            return wire.dump(whole)
        begun = response | {"status": "in_progress", "output": []}
        events = [
            {"type": "response.created", "response": begun},
            *list_events(item, 0),
            {"type": "response.completed", "response": whole},
        ]
        return sse.write_named(*(e | {"sequence_number": n} for n, e in enumerate(events)))

    def write_revision(self, request: str, **more: object) -> bytes:
        return super().write_revision(request, store=False)

    def read_finished(self, answer: wire.Json) -> str | None:
        if answer.get("status", "completed") != "completed":
            return None
        items = [item for item in mappings(answer.get("output")) if is_message(item)]
        return text_of(items[-1].get("content")) if items else None

    def _read_messages(self) -> list[wire.Json]:
        given = self.body.get("input")
        if isinstance(given, str):
            return [{"role": "user", "content": given}]
        return super()._read_messages() if given else []

    def _read_dialogue(self) -> Said:
        """Take the model's items between two of the app's as one message."""
        said: Said = []
        for item, (role, text) in zip(self.messages, super()._read_dialogue(), strict=True):
            text = text if is_message(item) else ""
            if role == "assistant" and said and said[-1][0] == role:
                text = said.pop()[1] + text
            said.append((role, text))
        return said

    def _read_role(self, message: wire.Json) -> str:
        if is_message(message):
            return super()._read_role(message)
        is_result = str(message.get("type")).endswith(("_output", "_response"))
        return "tool" if is_result else "assistant"

    def _add_note(self, message: wire.Json, text: str) -> list[wire.Json]:
        if is_message(message):
            return super()._add_note(message, text)
        return [message, {"role": "user", "content": text}]

    def _finish(self, body: wire.Json) -> None:
        items = [_make_denial(call) for call in self.denied if self._previous or self.kept_in]
        for item in body.pop("input"):
            if not _is_own(text_of(item.get("id"))):
                items.append(item)
            elif is_message(item):
                items.append({"role": "assistant", "content": text_of(item.get("content"))})
        if isinstance(self.body.get("input"), str) and len(items) == 1:
            body["input"] = items[0]["content"]
        elif items or "input" in self.body:
            body["input"] = items
        if body.get(_PREVIOUS):
            body[_PREVIOUS] = self._previous or None


def is_message(item: wire.Json) -> bool:
    return item.get("type") == "message" or "role" in item


def make_item(text: str) -> wire.Json:
    return {
        "id": f"{_OWN_ITEM}{secrets.token_hex(12)}",
        "type": "message",
        "role": "assistant",
        "status": "completed",
        "content": [{"type": "output_text", "text": Guarded(text), "annotations": []}],
    }


def list_events(item: wire.Json, index: int) -> list[wire.Json]:
    """Give the events that stream an item of our own."""
    part, begun = item["content"][0], item | {"status": "in_progress", "content": []}
    place = {"item_id": item["id"], "output_index": index, "content_index": 0}
    kind, field = part["type"], "text" if "text" in part else "refusal"
    return [
        {"type": "response.output_item.added", "output_index": index, "item": begun},
        {"type": "response.content_part.added", **place, "part": part | {field: ""}},
        {"type": f"response.{kind}.delta", **place, "delta": part[field], "logprobs": []},
        {"type": f"response.{kind}.done", **place, field: part[field], "logprobs": []},
        {"type": "response.content_part.done", **place, "part": part},
        {"type": "response.output_item.done", "output_index": index, "item": item},
    ]


def _make_denial(call: str) -> wire.Json:
    """Make the result that the upstream needs for a denied call, in the form of its kind."""
    kind, _, call_id = call.rpartition(" ")
    failure = {"stdout": "", "stderr": DENIED_EARLIER, "outcome": {"type": "exit", "exit_code": 1}}
    own: dict[str, wire.Json] = {
        "shell_call": {"output": [failure]},
        "apply_patch_call": {"status": "failed"},
    }
    result = {"type": f"{kind or 'function_call'}_output", "output": DENIED_EARLIER}
    return result | {"call_id": call_id} | own.get(kind, {})


def _is_reference(item: wire.Json) -> bool:
    is_bare = item.get("type") in ("item_reference", None) and not is_message(item)
    return is_bare and not text_of(item.get("id")).startswith(_OWN_ITEM)


def _is_own(given: str) -> bool:
    return given.startswith((_OWN_ITEM, _OWN_RESPONSE))


def _find_upstream_id(given: str) -> str:
    while given.startswith(_OWN_RESPONSE):
        given = given.partition(".")[2]
    return "" if _is_own(given) else given
