"""A tool call as the rules see it: its kind, by a `tool_kinds` table, and its arguments as text.

A host that gives no arguments reports only tools that edit or run, so there an unknown tool counts
as `run`. One that gives them reports every call.
"""

import ast
import json
import re
import shlex
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache, partial
from typing import NamedTuple

from pacekeeper.decide import shell
from pacekeeper.errors import InputError, LimitError
from pacekeeper.model.policy import Table
from pacekeeper.text.data import is_json, nested
from pacekeeper.text.phrases import Phrases

_WORD = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_OPENS_OBJECT = re.compile(r"""[\s"]*\{[\s\\"']+\w+[\\"']+\s*:""")  # No command does.
_SENTENCES = re.compile(r"""[A-Z][a-z']*[,:]? .*[\w)`'"][.?!]""", re.DOTALL)
_NEXT_COMMAND = re.compile(r"&|\||;|\$\(|\n[ \t]*[a-z]")


class ToolCall(NamedTuple):
    name: str
    kind: str  # read, edit, run or other.
    text: str  # Its arguments.
    arguments: object = None  # As they were given.
    script: Callable[[], shell.Script] | None = None  # What a shell would run, read when needed.


def read_call(name: str, arguments: object, table: Table) -> ToolCall:
    """`arguments` is a mapping, a list, text, the JSON text of a mapping, or None."""
    if not isinstance(arguments, Mapping | list | tuple | str | None):
        raise InputError(f"tool_input must be a mapping or text, not {type(arguments).__name__}")
    try:
        return _classify(name, _decode(arguments), table)
    except RecursionError:
        raise InputError("tool_input is nested too deeply") from None


def read_argument(call: ToolCall, name: str) -> str:
    """Give one argument as text. If it is only inside others, give each on a line of its own."""

    def find(value: object) -> Iterator[object]:
        if isinstance(value, Mapping) and name in value:
            yield value[name]
        elif "." in name and (inner := nested(value, *name.split("."))) is not None:
            yield inner
        elif isinstance(value, Mapping | list | tuple):
            for item in value.values() if isinstance(value, Mapping) else value:
                yield from find(item)

    return "\n".join(line for value in find(call.arguments) for line in _list_lines(value))


def is_running(call: ToolCall, wanted: Phrases) -> bool:
    """Say whether a shell call runs a command that opens with one of the phrases."""
    commands = call.script().commands if call.script else ()
    return any(shell.opens_with(words, one) for words in commands for one in wanted.items)


def _decode(arguments: object) -> object:
    is_object = isinstance(arguments, str) and arguments.lstrip().startswith("{")
    return json.loads(str(arguments)) if is_object and is_json(str(arguments)) else arguments


def _classify(name: str, arguments: object, table: Table) -> ToolCall:
    if _is_shell(name, table):
        if isinstance(arguments, str) and _OPENS_OBJECT.match(arguments):
            raise InputError("tool_input opens as a JSON object, but is not one")
        command = _read_command(arguments, table)
        text = command or "\n".join(_list_lines(arguments))
        script, kind = cache(partial(shell.read_script, text, table)), "run"
        with suppress(LimitError):
            kind = "read" if command and script().only_reads else kind
        return ToolCall(name, kind, text, arguments, script)
    kind, text = _find_kind(name, table), "\n".join(_list_lines(arguments))
    # An app's own shell may go by any name, and so may its argument.
    command = _read_command(arguments, table) if kind in ("run", "") else ""

    @cache
    def read() -> shell.Script:
        texts = _list_lines(arguments) if kind == "run" and not command else [command]
        is_named = command and not isinstance(arguments, str)
        scripts = (one for one in texts if is_named or _may_be_shell(one, table))
        return shell.read_script("\n".join(scripts), table)

    return ToolCall(name, kind or ("run" if arguments is None else "other"), text, arguments, read)


def _may_be_shell(text: str, table: Table) -> bool:
    """Say whether a text is neither sentences nor Python that starts no program."""
    if any(call in text for call in table["starting_calls"]):
        return True
    if _SENTENCES.fullmatch(text.strip()) and not _NEXT_COMMAND.search(text):
        return False
    try:  # Python would warn of an escape that it does not know.
        program = ast.parse(re.sub(r"(?s)\\.", "", text))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    # `rm -rf /a` is Python too, as arithmetic whose result is not used.
    unused = (line.value for line in program.body if isinstance(line, ast.Expr))
    has_call = any(isinstance(node, ast.Call) for node in ast.walk(program))
    return not has_call or any(isinstance(one, ast.BinOp | ast.Compare) for one in unused)


def _is_shell(name: str, table: Table) -> bool:
    return any(fnmatchcase(name.lower(), one) for one in table["shells"])


def _find_kind(name: str, table: Table) -> str:
    names: dict[str, str] = table["names"]
    verbs: dict[str, str] = table["verbs"]
    lowered = name.lower()
    words = [*map(str.lower, _WORD.findall(name.rpartition("__")[2]))]  # Not an MCP server's name.
    return (
        names.get(lowered)
        or next((kind for one, kind in names.items() if fnmatchcase(lowered, one)), "")
        or next((verbs[word] for word in words if word in verbs), "")
        or "run" * any(_is_shell(word, table) for word in words)
    )


def _read_command(arguments: object, table: Table) -> str:
    """Give a shell tool's command as it would be typed, without its description or time limit."""
    if isinstance(arguments, Mapping):
        given: list[object] = []
        for key in filter(arguments.__contains__, table["command_arguments"]):
            is_several = key.endswith("s") and isinstance(arguments[key], list)
            given += arguments[key] if is_several else [arguments[key]]
        return "\n".join(_read_command(one, table) for one in given)
    if isinstance(arguments, list | tuple):
        words = list(map(str, arguments))
        return shell.find_script(words, table) or shlex.join(words)
    return arguments if isinstance(arguments, str) else ""


def _list_lines(value: object, key: object = "") -> Iterator[str]:
    """Give each text as it is, and a list of them on one line. A number or switch has its name."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        for name, item in value.items():
            yield from _list_lines(item, name)
    elif isinstance(value, list | tuple):
        flat = all(isinstance(item, str) for item in value)
        yield (" " if flat else "\n").join(
            line for item in value for line in _list_lines(item, key)
        )
    elif value is not None:
        shown = str(value).lower() if isinstance(value, bool) else value
        yield f"{key}: {shown}" if key else str(shown)
