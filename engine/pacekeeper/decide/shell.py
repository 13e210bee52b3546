"""The commands that a shell script runs, and whether it only reads, by a `tool_kinds` table.

A script only reads if it is made of literal words, joined by pipes, `&&`, `||`, `;` or new lines,
and each command is listed as one that reads. If it cannot be parsed, any line may be a command.
"""

from __future__ import annotations

import functools
import re
import shlex
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, NamedTuple

from pacekeeper import limits
from pacekeeper.errors import LimitError
from pacekeeper.model.policy import Table
from pacekeeper.text.patterns import Pattern, search

if TYPE_CHECKING:
    from tree_sitter import Language, Node

_PLAIN = {"program", "list", "pipeline", "redirected_statement", "file_redirect", "file_descriptor"}
_PLAIN |= {"command", "command_name", "word", "number", "concatenation", "string", "raw_string"}
_HARMLESS_REDIRECT = re.compile(r"[12]?>&[12]|[12&]?> ?/dev/null")
# The grammar parts a word at a line's continuation, and joins a line that opens with a backslash.
_MISREAD = re.compile(r"(?<=[\w-])\\\n(?=[\w-])|(?:^|(?<=\s))\\(?=\w)")
_DOUBTFUL = re.compile(r"\S\\\n\S|[\0\r\v\f]")  # The grammar and a shell part these differently.
_QUOTED = re.compile(r"""\\.|'[^']*+'|"(?:[^"\\]|\\.)*+\"""", re.DOTALL)
_NO_COMMAND = re.compile(r"\w+=.*|[\d.]+[smhd]?", re.DOTALL)  # A setting, or a time limit.
_SHORT_OPTIONS = re.compile(r"-[a-z]+")
_HERE_DOCUMENT = re.compile(r"""(?m)^(?:[^'"\n<#]|"[^"\n]*+"|'[^'\n]*+')*+<<-? ?["']?(\w++)""")
_MOST_NESTED = 8  # Scripts and runners inside one another.


class Script(NamedTuple):
    commands: tuple[tuple[str, ...], ...]
    only_reads: bool


def read_script(text: str, table: Table, depth: int = 0) -> Script:
    """Read a script, or raise LimitError: a guard must not pass what it has not read."""
    if _is_too_long(text) or depth > _MOST_NESTED or not (nodes := _parse(text)):
        raise LimitError(
            f"a command of over {limits.SCRIPT_CHARS:,} characters, or one nested too deeply, "
            "cannot be checked; send it in smaller parts"
        )
    is_sound = not nodes[0].has_error
    found = [(node, _read_words(node)) for node in nodes if node.type == "command"]
    outer = [words for _, words in found if words]
    if not is_sound:
        parts = (re.findall(r"""[^\s'"]+""", part) for part in re.split(r"[;&|\n()`]", text))
        outer += [tuple(words) for words in parts if words]
    commands = [inner for words in outer for inner in _unwrap(words, table)]
    scripts = [script for words in commands for script in _find_scripts(words, table)]
    for node, words in found:
        if any(_reads_its_input(inner, table) for inner in _unwrap(words, table)):
            scripts += _find_input(node)
    scripts += [script for node in nodes for script in _find_backticks(node)]
    inside = {one: read_script(one, table, depth + 1) for one in dict.fromkeys(scripts)}
    commands += [words for script in inside.values() for words in script.commands]

    def reads(words: tuple[str, ...]) -> bool:
        script = inside.get(find_script(list(words), table) or "")
        return script.only_reads if script else _is_reading(words, table)

    is_plain = (
        is_sound and bool(outer) and all(map(_is_plain, nodes)) and not _DOUBTFUL.search(text)
    )
    return Script(tuple(dict.fromkeys(commands)), is_plain and all(map(reads, outer)))


def find_script(words: list[str], table: Table) -> str | None:
    """Give the script in a command such as `bash -c SCRIPT`."""
    return words[-1] if words and words[:-1] in table["shell_wrappers"] else None


def opens_with(command: Sequence[str], phrase: str) -> bool:
    """Match a command, whatever the case. The phrase's options may come in any place and order."""
    if isinstance(phrase, Pattern):
        return next(search(phrase).find(shlex.join(command)), (1, 1))[0] == 0
    words, wanted = [word.lower() for word in command], phrase.lower().split()
    if not wanted or not _is_word(words[0], wanted[0].rpartition("/")[2]):
        return False
    given = words[: words.index("--")] if "--" in words else words
    letters = set("".join(filter(_SHORT_OPTIONS.fullmatch, given)))
    for option in (word for word in wanted[1:] if word.startswith("-")):
        is_bundled = len(option) <= 4 and not option.startswith("--") and set(option) <= letters
        if not (is_bundled or any(_is_word(word.partition("=")[0], option) for word in given)):
            return False
    places = [0]
    for word in (word for word in wanted[1:] if not word.startswith("-")):
        places = [
            at for p in places[:8] for at in _find_next(words, p) if _is_word(words[at], word)
        ]
    return bool(places)


def _is_word(given: str, wanted: str) -> bool:
    is_open = len(wanted) > 1 and wanted.endswith("*")
    return given.startswith(wanted[:-1]) if is_open else given == wanted


def _find_next(words: Sequence[str], after: int) -> Iterator[int]:
    """Give each place where the next plain word may be. A word after an option may be its value."""
    for at in range(after + 1, len(words)):
        if not words[at].startswith("-"):
            yield at
            if not (words[at - 1].startswith("-") or _NO_COMMAND.fullmatch(words[at])):
                return


@functools.cache
def _load_grammar() -> Language:
    import tree_sitter_bash  # Only a tool event needs it.
    from tree_sitter import Language

    return Language(tree_sitter_bash.language())


def _is_too_long(text: str) -> bool:
    """Measure a script without its first here-document, which is quick to parse."""
    opener = _HERE_DOCUMENT.search(text, 0, limits.SCRIPT_CHARS)
    end = text.find(f"\n{opener[1]}", opener.end()) if opener else -1
    document = end - opener.end() if opener and end > 0 else 0
    return len(text) - document > limits.SCRIPT_CHARS or document > limits.HERE_DOCUMENT_CHARS


def _parse(text: str) -> list[Node]:
    """List the named nodes of a script, its root first. One that is too deep has none."""
    from tree_sitter import Parser

    source = _MISREAD.sub("", text).encode(errors="replace")
    nodes: list[Node] = []
    level = [Parser(_load_grammar()).parse(source).root_node]
    for _ in range(limits.SCRIPT_DEPTH):
        nodes += level
        if not (level := [child for node in level for child in node.named_children]):
            return nodes
    return []


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def _unquote(node: Node) -> str:
    text = _text(node).removeprefix("$") if node.type == "ansi_c_string" else _text(node)
    return _QUOTED.sub(lambda m: m[0][1:] if m[0][0] == "\\" else _unescape(m[0]), text)


def _unescape(quoted: str) -> str:
    return quoted[1:-1] if quoted[0] == "'" else re.sub(r'\\([$`"\\])', r"\1", quoted[1:-1])


def _find_redirects(command: Node) -> list[Node]:
    """The grammar hangs a command's redirections on the list or pipeline that it ends."""
    node, parent = command, command.parent  # Each look-up searches the tree from its root.
    while parent and parent.type in ("list", "pipeline") and node.end_byte == parent.end_byte:
        node, parent = parent, parent.parent
    above = [parent] if parent and parent.type == "redirected_statement" else []
    return [one for owner in (command, *above) for one in owner.children_by_field_name("redirect")]


def _read_words(command: Node) -> tuple[str, ...]:
    parts = command.children_by_field_name("name") + command.children_by_field_name("argument")
    for redirect in _find_redirects(command):  # Arguments may follow one.
        parts += redirect.children_by_field_name("destination")[1:]
        parts += redirect.children_by_field_name("argument")
    return tuple(map(_unquote, parts))


def _unwrap(words: tuple[str, ...], table: Table) -> list[tuple[str, ...]]:
    """List a command without its program's folder, and those that it starts, as sudo does."""
    starts = [0] if words else []
    for start in starts:
        program = words[start].rpartition("/")[2]
        later = list(_find_next(words, start)) if program in table["runners"] else []
        running, unversioned = table["running_arguments"], program.rstrip("0123456789.")
        if marks := running.get(program) or running.get(unversioned):
            later = [at + 1 for at in range(start, len(words) - 1) if words[at] in marks]
        starts += [at for at in later[:_MOST_NESTED] if at not in starts and len(starts) < 32]
    return [(words[at].rpartition("/")[2], *words[at + 1 :]) for at in starts]


def _find_scripts(words: tuple[str, ...], table: Table) -> list[str]:
    if words[0] == "eval":
        return [" ".join(words[1:])]
    flags = (at for at, word in enumerate(words) if _SHORT_OPTIONS.fullmatch(word) and "c" in word)
    at = next(flags, len(words)) if _is_shell(words, table) else len(words)
    return [word for word in words[at + 1 :] if not word.startswith("-")][:1]


def _is_shell(words: tuple[str, ...], table: Table) -> bool:
    return any(words[0] == wrapper[0] for wrapper in table["shell_wrappers"])


def _reads_its_input(words: tuple[str, ...], table: Table) -> bool:
    has_no_file = "-s" in words or all(word.startswith("-") for word in words[1:])
    return _is_shell(words, table) and has_no_file


def _find_input(shell: Node) -> list[str]:
    """List the texts that a shell is fed: a here-document, or what comes down a pipe."""
    redirects, texts = _find_redirects(shell), []
    pipe = shell.parent if shell.parent and shell.parent.type == "pipeline" else None
    if pipe and pipe.parent and pipe.parent.type == "heredoc_redirect":
        redirects.append(pipe.parent)
    if pipe and (feeder := shell.prev_named_sibling):
        feeder = feeder.child_by_field_name("body") or feeder
        redirects += _find_redirects(feeder)
        arguments = (word for word in _read_words(feeder)[1:] if not word.startswith("-"))
        texts.append(" ".join(arguments).replace("\\n", "\n"))
    for redirect in redirects:
        texts += [_text(one) for one in redirect.named_children if one.type == "heredoc_body"]
        if redirect.type == "herestring_redirect":
            texts += map(_unquote, redirect.named_children)
    return texts


def _find_backticks(node: Node) -> list[str]:
    """List what a here-document with no quotes runs between backticks, which the grammar misses."""
    parts = (
        {one.type: _text(one) for one in node.named_children}
        if node.type == "heredoc_redirect"
        else {}
    )
    if not parts.get("heredoc_start", "").isidentifier():
        return []
    return re.findall(r"`([^`]+)`", parts.get("heredoc_body", "").replace("\\`", ""))


def _is_plain(node: Node) -> bool:
    if node.type == "file_redirect":
        return bool(_HARMLESS_REDIRECT.fullmatch(_text(node)))
    if node.type == "word":  # Braces make other words, and the grammar lets some operators in.
        return not re.search(r"[{}`$\n<>|;&]", re.sub(r"\\.", "", _text(node)))
    if node.type == "string_content":
        return not re.search(r"`|\$[^|]", re.sub(r"\\.", "", _text(node)))
    return node.type in _PLAIN


def _is_reading(words: tuple[str, ...], table: Table) -> bool:
    for option in table["leading_options"].get(words[0], ()):
        given = words[1 : 1 + len(option)]
        if len(given) == len(option) and all(map(fnmatchcase, given, option)):
            return len(words) < 100 and _is_reading((words[0], *words[1 + len(option) :]), table)
    shapes = [re.sub("[0-9]+", "#", word) for word in words]
    writing = table["writing_arguments"].get(words[0], ())
    return [*words, "$"] in table["reading_commands"] or any(
        all(wanted in given for wanted, *given in zip(opening, words, shapes, strict=False))
        and len(words) >= len(opening)
        and not any(fnmatchcase(word, one) for word in words[len(opening) :] for one in writing)
        for opening in table["reading_commands"]
    )
