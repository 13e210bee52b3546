"""The prose in a message, whose content is a string or a list of parts.

Some servers put a model's reasoning at the start of the content, in a <think> block. That is no
part of the draft.
"""

import itertools
import re
from collections.abc import Callable
from typing import TypeGuard

from pacekeeper.hosts.http.wire import Json
from pacekeeper.text.data import mapping

_TEXTS = ("text", "input_text", "output_text")
_OPEN, _CLOSE = "<think>", "</think>"
_OPENING_CHARS = 64  # The block opens within these, after nothing but white space.
_THOUGHT = re.compile(r"\s{0,57}<think>.*?(</think>[\r\n]*|\Z)", re.DOTALL)


def text_of(content: object, between: str = "") -> str:
    if isinstance(content, list):
        return between.join(part["text"] for part in content if is_text(part))
    return content if isinstance(content, str) else ""


def replace_text(content: object, text: str) -> object:
    """Give the content with `text` in place of its own. Other parts stay where they are."""
    if not isinstance(content, list):
        return text
    first = next((index for index, part in enumerate(content) if is_text(part)), None)
    if first is None:
        return [*content, {"type": "text", "text": text}]
    others = [part for part in content[first:] if not is_text(part)]
    return [*content[:first], content[first] | {"text": text}, *others]


def extend(content: object, text: str, kind: str = "text") -> object:
    """Give the content with `text` after it: in a list, as a new part after any cache mark."""
    if isinstance(content, list):
        return [*content, {"type": kind, "text": text}]
    return f"{content}\n\n{text}" if content else text


def change_runs(content: object, change: Callable[[str], str]) -> object:
    """Give the content with each run of adjacent texts changed as one text."""
    if not isinstance(content, list):
        return change(content) if isinstance(content, str) else content
    parts = []
    for are_text, run in group_runs(content):
        parts += join_run(run, change(text_of(run))) if are_text else run
    return parts


def group_runs(parts: list[Json]) -> list[tuple[bool, list[Json]]]:
    """Group the parts, each with whether it is text. Citations cut one text into many parts."""
    return [(are_text, list(run)) for are_text, run in itertools.groupby(parts, is_text)]


def join_run(run: list[Json], text: str) -> list[Json]:
    """Give parts that say `text`: these if they do, or one with all their marks and citations."""
    if text == text_of(run) and run[1:]:
        return run
    whole: Json = {}
    for key, value in (field for part in run for field in part.items()):
        if isinstance(whole.get(key), list) and isinstance(value, list):
            whole[key] = whole[key] + value
        elif whole.get(key) is None:
            whole[key] = value
    return [whole | {"text": text}]


def is_text(part: object) -> TypeGuard[Json]:
    return mapping(part).get("type") in _TEXTS and isinstance(mapping(part).get("text"), str)


def split_reasoning(text: str) -> tuple[str, str]:
    """Give a whole content's opening <think> block, and the draft."""
    end = found.end() if (found := _THOUGHT.match(text)) else 0
    return text[:end], text[end:]


class Reasoning:
    """Does as `split_reasoning` for content that arrives in pieces."""

    def __init__(self) -> None:
        self._held = ""  # It may yet open the block.
        self._passed = ""  # Stands for the part of the block that has been given back.
        self._in_draft = False

    def split(self, piece: str, *, last: bool = False) -> tuple[str, str]:
        if self._in_draft:
            return "", piece
        text, self._held, start = self._passed + self._held + piece, "", len(self._passed)
        thought, draft = split_reasoning(text)
        if not (thought or last) and len(text) < _OPENING_CHARS and _OPEN.startswith(text.lstrip()):
            self._held = text
            return "", ""
        self._in_draft = bool(draft)
        self._passed = _OPEN + (_CLOSE if _CLOSE in thought else thought[-len(_CLOSE) :])
        return thought[start:], draft
