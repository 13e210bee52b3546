"""YAML without its surprises, as a tree that remembers positions.

Only `true` and `false` are booleans, so `no`, `on` and `22:00` stay text. Keys are always text and
may not repeat. Tags are refused. Aliases work, but depth and size are counted as if they were
written out, so a small file cannot become a huge one. JSON loads too, `//` comments included.
Curly quotes and no-break spaces, as word processors and web pages leave them, read as plain ones.
A mapping that a program gives in place of a file becomes the same tree.
"""

from __future__ import annotations

import functools
import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import yaml

from pacekeeper import limits
from pacekeeper.model.policy import Scalar

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_NUMBER = re.compile(  # A plus before many digits opens a phone number.
    r"(?!\+[0-9]{8})[-+]?(?:(?P<whole>0|[1-9][0-9]{0,17})|[0-9]{0,18}\.[0-9]{1,18})"
)
_STRING_OR_COMMENT = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|(?<!\S)//.*')
_SURROGATE_PAIR = re.compile(r"\\\\|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w", re.ASCII)
_CURLY_QUOTED = re.compile(r"“([^“”]*+)”|‘([^‘]*)’")
_NO_BREAK_SPACES = re.compile(r"(?:^|(?<=[-:,]))[ \xa0]++", re.MULTILINE)
_HINTS = {
    "cannot start any token": "Indent with spaces, not tabs. Put text that starts with a "
    "symbol in quotes.",
    "tab character": "Indent with spaces, not tabs.",
    "mapping values are not allowed": "Check the indentation. Put text that holds ': ' in quotes.",
    "unknown escape": "Put text that holds a backslash, such as a pattern, in single quotes.",
    "end of stream": "A quote or a bracket above is never closed.",
    "expected ','": "A comma is missing, a bracket is never closed, or some text needs quotes.",
    "expected ':'": "Write a key as 'name: value', with a space after the colon.",
}
_TOO_DEEP = f"nested more than {limits.YAML_DEPTH} levels deep"
_GENERAL_HINT = "Check the indentation, and put text that starts with a symbol or quote in quotes."


class YamlFault(Exception):
    def __init__(self, node: Node, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.node, self.hint = node, hint


@dataclass(slots=True, eq=False)
class Node:
    """A value and its place. `value` is a scalar, a list of nodes or a dict of nodes."""

    value: Any
    line: int
    column: int
    last_line: int = 0
    raw: str = ""  # A scalar's text before it was given a type.
    quoted: bool = False
    keys: dict[str, Node] = field(default_factory=dict)
    size: int = 1
    depth: int = 0
    where: str = ""  # Its path, if it comes from a mapping. Its line is then 0.

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: child.plain() for key, child in self.value.items()}
        if isinstance(self.value, list):
            return [child.plain() for child in self.value]
        return self.value

    def hold(self, child: Node) -> Node:
        """Count a child towards this node's size and depth, and give it back."""
        self.size += child.size + len(child.raw) // 100
        if child.depth >= self.depth:
            self.depth = child.depth + 1
        if self.depth > limits.YAML_DEPTH:
            raise YamlFault(self, _TOO_DEEP)
        if self.size > limits.YAML_VALUES:
            counted = " once aliases are written out" if self.line else ""
            raise YamlFault(self, f"more than {limits.YAML_VALUES:,} values{counted}")
        return child


def from_data(value: object, where: str = "", level: int = 0) -> Node:
    """Copy a program's data into a tree, so that a later change to it changes no policy."""
    node = Node(None, 0, 0, where=where)
    value = os.fspath(value) if isinstance(value, os.PathLike) else value
    if isinstance(value, Mapping | list | tuple) and level >= limits.YAML_DEPTH:
        raise YamlFault(node, _TOO_DEEP)
    if isinstance(value, Mapping):
        node.value = {}
        for key, item in value.items():
            if not isinstance(key, str | int | float):
                raise YamlFault(node, f"a key must be text, not {type(key).__name__}")
            label = from_data(key, where)
            label.where = f"{where}.{label.raw}" if where else label.raw
            node.keys[label.raw] = label
            node.value[label.raw] = node.hold(from_data(item, label.where, level + 1))
    elif isinstance(value, list | tuple):
        items = (from_data(item, f"{where}[{i}]", level + 1) for i, item in enumerate(value))
        node.value = list(map(node.hold, items))
    elif isinstance(value, str):
        node.value = node.raw = str.__str__(value)  # An enum's text, and not its name.
        if node.raw.encode(errors="replace").decode() != node.raw:
            raise YamlFault(node, "this text holds half of a surrogate pair")
    elif isinstance(value, int | float):
        if not abs(value) <= limits.NUMBER:
            raise YamlFault(node, f"a number must be within {limits.NUMBER:.0e} of zero")
        node.value, node.raw = value, str(value).lower()
    elif value is not None:
        message = f"must be text, a number, a bool, a list or a dict, not {type(value).__name__}"
        raise YamlFault(node, message)
    return node


@functools.lru_cache(maxsize=128)
def parse(text: str) -> tuple[Node, list[YamlFault]]:
    """Give the tree, which callers share, and its repeated keys. Any other fault is raised."""
    if text.lstrip().startswith("{"):
        text = _convert_json(text)
    if "\xa0" in text:
        text = _NO_BREAK_SPACES.sub(lambda spaces: " " * len(spaces[0]), text)
    if fence := re.match(r"(\s*+)```", text):
        hint = "Delete the ``` lines: they belong to the page that this was copied from."
        place = Node(None, fence[1].count("\n") + 1, 1)
        raise YamlFault(place, "not valid YAML: a Markdown fence", hint)
    builder = _Builder(yaml.parse(text, Loader=_LOADER))
    try:
        return builder.document(), builder.faults
    except yaml.MarkedYAMLError as error:
        raise _explain_syntax(error) from None
    except (yaml.YAMLError, ValueError):
        index = next((i for i, c in enumerate(text) if not c.isprintable() and not c.isspace()), 0)
        line, column = text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index)
        message = f"not valid YAML: it holds the control character U+{ord(text[index]):04X}"
        raise YamlFault(Node(None, line, column), message, "Delete that character.") from None


def _explain_syntax(error: yaml.MarkedYAMLError) -> YamlFault:
    problem = error.problem or "it cannot be read"
    hint = next((hint for cue, hint in _HINTS.items() if cue in problem), _GENERAL_HINT)
    opened = "end of stream" in problem or "expected ':'" in problem or "expected ','" in problem
    mark = (error.context_mark if opened else None) or error.problem_mark
    line, column = (mark.line + 1, mark.column + 1) if mark else (1, 1)
    return YamlFault(Node(None, line, column), f"not valid YAML: {problem}", hint)


def _convert_json(text: str) -> str:
    """Drop `//` comments, and join the escaped surrogate pairs that YAML refuses."""

    def joined(match: re.Match[str]) -> str:
        try:
            return match[0] if len(match[0]) == 2 else str(json.loads(f'"{match[0]}"'))
        except ValueError:
            return match[0]

    return _SURROGATE_PAIR.sub(joined, _STRING_OR_COMMENT.sub(lambda m: m[1] or "", text))


class _Builder:
    """Works on events, since libyaml's own composer overflows the stack on deep nesting."""

    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self.events = events
        self.anchors: dict[str, Node] = {}
        self.faults: list[YamlFault] = []

    def document(self) -> Node:
        root = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                node = self.node(event, 0)
                if root is not None and node.value is not None:
                    hint = "Keep one document in each file."
                    raise YamlFault(node, "a second YAML document", hint)
                root = root or node
        return root or Node(None, 1, 1)

    def node(self, event: Any, level: int) -> Node:
        mark, kind = event.start_mark, type(event)
        node = Node(None, mark.line + 1, mark.column + 1, event.end_mark.line + 1)
        if kind is yaml.AliasEvent:
            if event.anchor not in self.anchors:
                message = f"no anchor '&{event.anchor}' is finished above this alias"
                raise YamlFault(node, message, "Put text that starts with '*' in quotes.")
            return self.anchors[event.anchor]
        if event.tag is not None:
            hint = "Put text that starts with ! in quotes."
            raise YamlFault(node, "YAML tags are not allowed", hint)
        if kind is yaml.ScalarEvent:
            node.raw, node.quoted = event.value, bool(event.style)
            if not node.quoted and (curly := _CURLY_QUOTED.fullmatch(node.raw)):
                node.raw, node.quoted = curly[1] or curly[2] or "", True
            node.value = node.raw if node.quoted else _read_scalar(node.raw)
        elif level >= limits.YAML_DEPTH:
            raise YamlFault(node, _TOO_DEEP)
        else:
            items: list[Node] = []
            while not isinstance(inner := next(self.events), yaml.CollectionEndEvent):
                items.append(node.hold(self.node(inner, level + 1)))
            node.value = items if kind is yaml.SequenceStartEvent else self.mapping(node, items)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def mapping(self, parent: Node, children: list[Node]) -> dict[str, Node]:
        values: dict[str, Node] = {}
        merged: list[Node] = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            if isinstance(key.value, dict | list):
                hint = "Put text that starts with { or [ in quotes."
                raise YamlFault(key, "a key must be text", hint)
            others = value.value if isinstance(value.value, list) else [value]
            if key.raw == "<<" and all(isinstance(other.value, dict) for other in others):
                merged += others
            elif key.raw in values:
                hint = f"The first is on line {parent.keys[key.raw].line}. Keep one."
                self.faults.append(YamlFault(key, f"the key '{key.raw}' is given twice", hint))
            else:
                values[key.raw], parent.keys[key.raw] = value, key
        for other in merged:
            values, parent.keys = other.value | values, other.keys | parent.keys
        return values


def _read_scalar(raw: str) -> Scalar | None:
    if number := _NUMBER.fullmatch(raw):
        return int(raw) if number["whole"] else float(raw)
    return _WORDS.get(raw.lower(), raw) if len(raw) <= 5 else raw
