"""Finding an author's files in folders, and naming them in output."""

import os
from collections.abc import Iterator

from pacekeeper.errors import Diagnostic
from pacekeeper.model.policy import Change, Rule
from pacekeeper.policy.source import by_place

_NEVER_OURS = ("node_modules", "__pycache__", "site-packages")


def walk(folder: str, endings: tuple[str, ...]) -> Iterator[str]:
    """Give the files below a folder that end so, in any letter case, but no hidden ones."""
    for root, folders, names in os.walk(folder):
        folders[:] = sorted(n for n in folders if not n.startswith(".") and n not in _NEVER_OURS)
        for name in sorted(names):
            if name.lower().endswith(endings) and not name.startswith("."):
                yield os.path.normpath(os.path.join(root, name))


def short(file: str) -> str:
    """Give a path from the current folder if the file lies below it, else as it is."""
    here = os.path.join(os.getcwd(), "")
    return file.removeprefix(here) if os.path.isabs(file) else file


def same(first: str, second: str) -> bool:
    return os.path.realpath(first) == os.path.realpath(second)


def place(written: Rule | Change) -> str:
    return f"{short(written['file'])}:{written['line']}"


def in_order(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Give them with short paths, by file and place, and once each."""
    for diagnostic in diagnostics:
        diagnostic.file = short(diagnostic.file)
    return by_place(diagnostics)
