"""Change one setting in the text of a profile, and keep the rest as its author wrote it."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from pacekeeper.errors import InputError
from pacekeeper.model.policy import Declared, Value
from pacekeeper.policy import strict_yaml
from pacekeeper.text.data import mapping, nested

_BOM = "\ufeff"
_INDENT = 2


def set_param(text: str, pack: str, name: str, param: Declared, value: Value) -> str:
    """Set a param where the profile has it already, or else under `params`."""
    own, bound = ("params", pack, name), tuple(param.get("profile", "").split("."))
    data = _load(text.removeprefix(_BOM))
    has_own, has_bound = (path[-1] in mapping(nested(data, *path[:-1])) for path in (own, bound))
    return set_value(text, bound if has_bound and not has_own else own, value)


def set_value(text: str, path: tuple[str, ...], value: Value) -> str:
    """Give the text with the key at `path` set. Only that key's lines change.

    Raises:
        InputError: The text is no YAML mapping, or the key cannot be changed by itself.
    """
    ending = next((one for one in ("\r\n", "\r") if one in text), "\n")
    body = text.removeprefix(_BOM).replace(ending, "\n")
    body += "" if body.endswith("\n") or not body else "\n"
    changed = _edit(body, path, spell(value))
    wanted = _put(_load(body), path, list(value) if isinstance(value, tuple) else value)
    if _load(changed) != wanted:  # An anchor shares the value with other keys.
        raise InputError(f"{'.'.join(path)} cannot be changed by itself; edit the file by hand")
    return _BOM * text.startswith(_BOM) + changed.replace("\n", ending)


def spell(value: Value) -> str:
    """Write a value as one line of YAML."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(spell, value))}]"
    is_word = isinstance(value, str) and re.fullmatch(r"[A-Za-z][\w./-]*", value)
    if is_word and strict_yaml.parse(str(value))[0].value == value:
        return str(value)
    if isinstance(value, float):  # The loader takes 1e-05 for text.
        return f"{Decimal(repr(value)):f}"
    return json.dumps(value, ensure_ascii=False)


def _edit(text: str, path: tuple[str, ...], value: str) -> str:
    root = _compose(text)
    found = list(_follow(root, path))
    key, node = found[-1] if found else (None, root)
    rest = path[len(found) :]
    if key and node and not rest:
        start = text.index(":", key.end_mark.index) + 1
        in_place = node.start_mark.line == key.start_mark.line and not _is_empty(node)
        end = start if _is_empty(node) else _find_end(text, node)
        start, space = (node.start_mark.index, "") if in_place else (start, " ")
        if "#" in _omit_texts(text, node, start, end):
            raise InputError(f"{'.'.join(path)} has comments in it; edit the file by hand")
        return f"{text[:start]}{space}{value}{text[max(start, end) :]}"
    if isinstance(node, MappingNode) and node.flow_style:
        entry = ": {".join(map(json.dumps if text.startswith("{") else spell, rest))
        entry += f": {value}{'}' * (len(rest) - 1)}"
        at = text.index("{", node.start_mark.index) + 1
        return f"{text[:at]}{entry}{', ' if node.value else ''}{text[at:]}"
    if isinstance(node, MappingNode):
        column, end = node.value[0][0].start_mark.column, _find_end(text, node)
    elif node is None or (key is None and _is_empty(node)):
        column, end = 0, len(text) - 1
    elif key and _is_empty(node):
        column, end = key.start_mark.column + _INDENT, key.end_mark.index
    else:
        raise InputError(f"'{'.'.join(path[: len(found)]) or 'the profile'}' must be a mapping")
    if key and len(rest) == 1 and (line := _find_commented(text, key, rest[0], column)):
        entry = f"{' ' * column}{rest[0]}: {value}{line['note'] or ''}"
        return f"{text[: line.start()]}{entry}{text[line.end() :]}"
    at = text.find("\n", max(0, end)) + 1
    lines = "\n".join(f"{' ' * (column + _INDENT * n)}{spell(k)}:" for n, k in enumerate(rest))
    return f"{text[:at]}{lines} {value}\n{text[at:]}"


def _omit_texts(text: str, node: Node, start: int, end: int) -> str:
    """Give a value as it is written, less the texts in it."""
    for item in reversed(node.value) if isinstance(node, SequenceNode) else [node]:
        first, last = item.start_mark.index, item.end_mark.index
        text = text[:first] + " " * (last - first) + text[last:]
    return text[start:end]


def _find_commented(text: str, parent: Node, name: str, column: int) -> re.Match[str] | None:
    """Find a line such as `# name: 5` among those that are indented under `parent`."""
    start = text.index("\n", parent.end_mark.index) + 1
    outside = re.compile(rf"^ {{0,{parent.start_mark.column}}}\S", re.M).search(text, start)
    line = re.compile(rf"^ {{{column}}}# ?{re.escape(name)}: .*?(?P<note> +#.*)?$", re.M)
    return line.search(text, start, outside.start() if outside else len(text))


def _follow(node: Node | None, path: tuple[str, ...]) -> Iterator[tuple[Node, Node]]:
    """Give the key and value of each step of the path that is there."""
    for name in path:
        entries = node.value if isinstance(node, MappingNode) else ()
        if not (entry := next((pair for pair in entries if pair[0].value == name), None)):
            return
        yield entry
        node = entry[1]


def _is_empty(node: Node) -> bool:
    return isinstance(node, ScalarNode) and node.value == "" and not node.style


def _find_end(text: str, node: Node) -> int:
    """Find where a value's own text ends. A block's mark lies past the comments that follow it."""
    if isinstance(node, MappingNode) and not node.flow_style:
        key, last = node.value[-1]
        own = key.end_mark.index
        return int(own if _is_empty(last) else max(own, _find_end(text, last)))
    if isinstance(node, SequenceNode) and not node.flow_style:
        return _find_end(text, node.value[-1])
    return len(text[: node.end_mark.index].rstrip())


def _put(data: object, path: tuple[str, ...], value: object) -> object:
    if not path:
        return value
    return mapping(data) | {path[0]: _put(nested(data, path[0]), path[1:], value)}


def _compose(text: str) -> Node | None:
    """Give the nodes with their exact ends, which the loader's own tree does not have."""
    _load(text)
    try:
        node: Node | None = yaml.compose(text.replace("\xa0", " "), yaml.SafeLoader)
    except yaml.YAMLError:  # Such as JSON with comments.
        raise InputError("it is not plain YAML, so edit the file by hand") from None
    return node


def _load(text: str) -> object:
    try:
        root, faults = strict_yaml.parse(text)
    except strict_yaml.YamlFault as fault:
        faults = [fault]
    if faults:
        raise InputError(f"line {faults[0].node.line}: {faults[0]}. {faults[0].hint}")
    return root.plain()
