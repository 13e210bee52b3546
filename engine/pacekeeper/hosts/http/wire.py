"""What the server reads and writes: JSON bodies, errors that every client can read, and keys."""

import hashlib
import json
from typing import Any

import msgspec

from pacekeeper.text.data import parse_object, require_object

Json = dict[str, Any]

_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_DECODER = msgspec.json.Decoder(Json)


class RefusalError(Exception):
    """A request that is answered with an error of our own.

    `data` has OpenAI's shape, with the outer `type` that Anthropic's has besides.
    """

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code
        detail = {"message": f"pacekeeper: {message}", "type": "pacekeeper", "code": code}
        self.data: Json = {"type": "error", "error": detail}


def add_usage(usage: Any, more: Any) -> object:
    """Give two calls' usage as one: every count is summed, at any depth."""
    if isinstance(usage, dict) and isinstance(more, dict):
        return {key: add_usage(usage.get(key), more.get(key)) for key in usage | more}
    if {type(usage), type(more)} <= {int, float}:
        return usage + more
    return more if usage is None else usage


def dump(data: object) -> bytes:
    return _ENCODER.encode(data).encode()


def parse_answer(content: bytes) -> Json | None:
    """Do as `parse_object` does but faster, since a stream has an event for each token."""
    try:
        return _DECODER.decode(content)
    except (ValueError, RecursionError):  # It refuses NaN, and half of a surrogate pair.
        return parse_object(content)


def parse_request(content: bytes) -> Json:
    return require_object(content, "the body")


def digest(*parts: object) -> str:
    """Name some JSON values without giving them away."""
    return hashlib.sha256(dump(parts)).hexdigest()[:32]


def make_key(*parts: object) -> str:
    return f"http:{digest(*parts)}"
