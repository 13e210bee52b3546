"""A file being compiled: its data, and diagnostics that point into it by path."""

import functools
import hashlib
import os
import re
from collections.abc import Callable, Collection, Hashable, Mapping
from typing import Any, Protocol, TypeVar, cast

from pacekeeper import limits, paths
from pacekeeper.errors import Diagnostic, PolicyError
from pacekeeper.policy import strict_yaml
from pacekeeper.policy.strict_yaml import Node, YamlFault
from pacekeeper.text.data import mapping
from pacekeeper.text.encoding import decode

Path = tuple[str | int, ...]
Built = TypeVar("Built")
Answer = tuple[Callable[..., object], tuple[str, ...], object]  # A reader's call, and its result.

_plain = functools.lru_cache(maxsize=128)(Node.plain)
_SLOT = re.compile(r"(?<![{$\\/])\{[A-Za-z_][\w.]*(\([^{}]*\))?\}")
_SLOT_HINT = "Write this text under 'messages'. A message can have cases, each with 'when'."
_CUT_OFF = "Between { and }, a comma ends a value. Put all of the text in quotes."


class Report(Protocol):
    """`Source.report`, with its code given."""

    def __call__(self, path: Path, message: str, hint: str = "", *, warning: bool = False) -> None:
        """Add a diagnostic."""


class Source:
    def __init__(self, file: str, text: str, root: Node, reader: "Reader") -> None:
        self.file = file
        self.text = text
        self.root = self.label = root  # The label of a part is its key.
        self.reader, self.diagnostics = reader, reader.diagnostics
        self.original = self  # Without what a profile has put in.
        self.earlier: dict[Path, Source] = {}  # Before a profile last changed that message.
        self.homes: dict[Node, Source] = {}  # Where each node that was put in is written.

    @functools.cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @property
    def data(self) -> dict[str, Any]:
        """What it holds, as plain data. Loads share it: do not change it."""
        return mapping(_plain(self.root))

    @property
    def folder(self) -> str:
        """Where the paths in it start. For a mapping, that is the working directory."""
        return os.path.dirname(self.file)

    def part(self, path: Path) -> "Source":
        """Give what is written at a path as a source of its own, in the file where it stands."""
        home, node = self.locate(path)
        part = Source(home.file, home.text, node, self.reader)
        part.label = self.node(path, key=True)
        return part

    def items(self, path: Path) -> list["Source"]:
        """Give each item of the list at a path as a part."""
        listed = self.node(path).value
        count = len(listed) if isinstance(listed, list) else 0
        return [self.part((*path, index)) for index in range(count)]

    def names(self, *path: str | int) -> Collection[str]:
        """Give the keys of the mapping at a path, if there is one."""
        is_there = not path or isinstance(path[-1], int) or path[-1] in self.names(*path[:-1])
        return self.node(path).keys if is_there else ()

    def locate(self, path: Path, *, key: bool = False) -> tuple["Source", Node]:
        """Find the node at a path (or its key) or the nearest above, and where it is written."""
        home, node, label = self, self.root, self.label
        for step in path:
            if isinstance(node.value, dict) and step in node.value:
                node, label = node.value[step], node.keys[str(step)]
            elif isinstance(node.value, list) and step in range(len(node.value)):
                node = label = node.value[int(step)]
            else:
                return home, label
            home = self.homes.get(node, home)
        return home, label if key else node

    def node(self, path: Path, *, key: bool = False) -> Node:
        return self.locate(path, key=key)[1]

    def line(self, path: Path) -> int:
        """Give a line of this file. For a part that a profile has replaced, give the original's."""
        return self.original.node(path, key=True).line

    def place(self, path: Path) -> str:
        """Say where a key is written, in words."""
        home, node = self.locate(path, key=True)
        return f"{home.file}:{node.line}" if node.line else f"{home.file} at {node.where}"

    def is_cut_by_comma(self, path: Path) -> bool:
        """Say whether a key is only the rest of a text: "there" in `{reply: Hi, there}`."""
        home, key = self.locate(path, key=True)
        if not 0 < key.line <= len(home.lines) or self.node(path).value is not None:
            return False
        line, start = home.lines[key.line - 1], key.column - 1
        is_bare = line[start + len(key.raw) :].lstrip()[:1] in (",", "}")
        return bool(key.raw) and is_bare and line[:start].rstrip().endswith(",")

    def check_comment(self, path: Path) -> None:
        """Warn if unquoted text runs into something like ` #1`, which YAML takes for a comment."""
        home, node = self.locate(path)
        if node.quoted or not node.raw or not 0 < node.last_line <= len(home.lines):
            return
        line = home.lines[node.last_line - 1]
        start = node.column - 1 if node.line == node.last_line else 0
        rest = line[start : start + len(node.raw) + 200]  # One line may hold thousands of items.
        cut = re.search(r"\s[#](\S|\s\d{3})", rest)
        if cut and node.raw.endswith(rest[: cut.start()].strip()):
            message, hint = "the text from '#' on is a comment", "To keep it, put it all in quotes."
            column = start + cut.start() + 2
            home.report_at("comment", node.last_line, column, message, hint, warning=True)

    def check_texts(self, path: Path, *, slots: bool = True) -> None:
        """Warn of slips in texts that are taken as they are: a lost comment, or a slot."""
        node = self.node(path)
        for step in node.keys or range(len(node.value) if isinstance(node.value, list) else 0):
            self.check_texts((*path, step), slots=slots)
        if isinstance(node.value, str):
            self.check_comment(path)
            if slots and (slot := _SLOT.search(node.value)):
                message = f"{slot[0]} is shown as it is, since only a message fills its slots"
                self.report("raw-slot", path, message, _SLOT_HINT, near=slot[0], warning=True)

    def report(
        self,
        code: str,
        path: Path,
        message: str,
        hint: str = "",
        *,
        key: bool = False,
        near: str = "",
        warning: bool = False,
    ) -> None:
        """Add a diagnostic at a path's value or `key`, on the words `near` if they are in it."""
        home, node = self.locate(path, key=key)
        line, column = home._find(node, near) if near else (node.line, node.column)
        message = f"at {node.where}: {message}" if node.where else message
        hint = _CUT_OFF if self.is_cut_by_comma(path) else hint
        home.report_at(code, line, column, message, hint, warning=warning)
        if not warning and self.count_errors() >= limits.FAULTS:
            last = "has more faults than these. Mend them first."
            stop = Diagnostic("too-large", last, home.file)
            raise PolicyError([*by_place(self.diagnostics), stop])

    def count_errors(self) -> int:
        return sum(diagnostic.severity == "error" for diagnostic in self.diagnostics)

    def refuse(self, path: Path, subject: str, error: ValueError) -> None:
        """Report why `values.accept` refused a value. A second sentence is the hint."""
        problem, _, hint = str(error).partition(". ")
        self.report("bad-value", path, f"{subject} {problem}", hint)

    def report_at(
        self, code: str, line: int, column: int, message: str, hint: str, *, warning: bool = False
    ) -> None:
        source = self.lines[line - 1].rstrip() if 0 < line <= len(self.lines) else ""
        severity = "warning" if warning else "error"
        place = self.file, line, column
        found = Diagnostic(code, message, *place, hint=hint, source=source, severity=severity)
        self.diagnostics.append(found)

    def _find(self, node: Node, words: str) -> tuple[int, int]:
        pattern = re.compile(rf"(?<!\w){re.escape(words[:80])}", re.IGNORECASE)
        for number in range(node.line, min(node.last_line, len(self.lines)) + 1):
            start = node.column - 1 if number == node.line else 0
            if match := pattern.search(self.lines[number - 1], start):
                return number, match.start() + 1
        return node.line, node.column


class Reader:
    """Opens the files of one load, and gathers their diagnostics and digests."""

    def __init__(self, unsaved: Mapping[str, bytes] | None = None) -> None:
        self._unsaved = unsaved or {}  # Read in place of these files, by their real paths.
        self._answers: list[Answer] = []  # All that it has learnt of the disk.
        self.diagnostics: list[Diagnostic] = []
        self.digests: dict[str, str] = {}
        self.missing: list[str] = []  # Files that were named, and are not there.
        self.adopted: list[object] = []  # What each mapping held.

    def open(self, file: str) -> Source | None:
        """Read a file that holds a mapping. Give None once the reason has been reported."""
        if (data := self._ask(Reader._read, file)) is None:
            return None
        try:
            text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            self.fail("encoding", file, "is not UTF-8 or UTF-16 text", "Save it as UTF-8.", line)
            return None
        source = Source(file, text, Node({}, 1, 1), self)
        try:
            root, repeats = strict_yaml.parse(text)
        except YamlFault as fault:
            source.report_at("yaml", fault.node.line, fault.node.column, str(fault), fault.hint)
            return None
        for one in repeats:
            source.report_at("repeated-key", one.node.line, one.node.column, str(one), one.hint)
        source.root = source.root if root.value is None else root
        if not isinstance(source.root.value, dict):
            source.report("wrong-type", (), "the file must hold keys, each as 'name: value'")
            return None
        return source

    def adopt(self, label: str, given: Mapping[str, object]) -> Source | None:
        """Take a mapping as `open` takes a file. `label` stands for the file's name."""
        try:
            root = strict_yaml.from_data(given)
        except YamlFault as fault:
            where = f"at {fault.node.where}: " if fault.node.where else ""
            self.fail("wrong-type", label, f"{where}{fault}")
            return None
        self.adopted.append(root.plain())
        return Source(label, "", root, self)

    def locate_table(self, file: str, folder: str) -> str:
        """Look from `folder`, and then among the shipped tables, so a copied pack still loads."""
        return self._ask(Reader._locate, file, folder)

    def remember(self, key: Hashable, build: Callable[[], Built]) -> Built:
        """Give what `build` gives, from an earlier load if the disk still answers as it did then.

        `key` is all that `build` depends on besides this reader. A result that came with any
        diagnostic is not kept. Loads share the others: do not change them.
        """
        memory, faults, start = _find_memory(key), len(self.diagnostics), len(self._answers)
        for answers, built in memory.copy():
            if all(self._ask(method, *given) == answer for method, given, answer in answers):
                return cast(Built, built)
        del self.diagnostics[faults:], self._answers[start:]
        result = build()
        if len(self.diagnostics) == faults:
            memory[:] = [(self._answers[start:], result)]
        return result

    def fail(self, code: str, file: str, message: str, hint: str = "", line: int = 0) -> None:
        self.diagnostics.append(Diagnostic(code, message, file, line, hint=hint))

    def _ask(self, method: Callable[..., Built], *given: str) -> Built:
        answer = method(self, *given)
        self._answers.append((method, given, answer))
        return answer

    def _locate(self, file: str, folder: str) -> str:
        own = os.path.join(folder, os.path.expanduser(file.replace("\0", "?")))
        shipped = os.path.join(paths.shipped("policies"), file)
        is_shipped = os.path.isfile(shipped) and not os.path.exists(own)
        return os.path.normpath(shipped if is_shipped else own)

    def _read(self, file: str) -> bytes | None:
        try:
            data = self._unsaved.get(os.path.realpath(file)) if self._unsaved else None
            if data is None:
                with open(file, "rb") as stream:
                    data = stream.read(limits.POLICY_BYTES + 1)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            self.fail("unreadable", file, f"cannot be read: {cause.lower()}")
            return None
        if len(data) > limits.POLICY_BYTES:
            self.fail("too-large", file, f"is larger than {limits.POLICY_BYTES:,} bytes")
            return None
        self.digests[os.path.abspath(file)] = hashlib.sha256(data).hexdigest()
        return data


@functools.lru_cache(maxsize=128)
def _find_memory(key: Hashable) -> list[tuple[list[Answer], object]]:
    """Give the list in which `Reader.remember` keeps at most one result for this key."""
    return []


def by_place(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Sort by file and place, and drop repeats: an alias can meet the same fault again."""
    files = {file: rank for rank, file in enumerate(dict.fromkeys(d.file for d in diagnostics))}
    unique = {str(diagnostic): diagnostic for diagnostic in diagnostics}.values()
    return sorted(unique, key=lambda d: (files[d.file], d.line, d.column))
