"""The errors that callers see. Each names its cause, and none leaves state changed."""

import difflib
import sys
from collections.abc import Iterable
from dataclasses import KW_ONLY, asdict, dataclass
from itertools import pairwise
from pathlib import Path
from typing import TypedDict, cast

_COMPARED = 50


class DiagnosticData(TypedDict):
    code: str
    column: int
    file: str
    hint: str
    line: int
    message: str
    severity: str
    source: str


@dataclass(eq=False)
class Diagnostic:
    """One fault in a file: where it is, what is wrong and what to try."""

    code: str
    message: str
    file: str
    line: int = 0  # Counted from 1, as is the column; 0 means the whole file.
    column: int = 0
    _: KW_ONLY
    hint: str = ""
    source: str = ""
    severity: str = "error"

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        label = "warning: " if self.severity == "warning" else ""
        lines = [f"{place}: {label}{self.message}"]
        if self.source:
            start = max(0, self.column - 60) if len(self.source) > 120 else 0
            lines.append("    " + self.source[start : start + 120].replace("\t", " "))
            if self.column:
                lines.append("    " + " " * (self.column - 1 - start) + "^")
        if self.hint:
            lines.append("    " + self.hint)
        return "\n".join(lines)

    def as_dict(self) -> DiagnosticData:
        return cast(DiagnosticData, dict(sorted(asdict(self).items())))


class PolicyError(Exception):
    """A policy, profile or table cannot be used. `diagnostics` holds every fault found."""

    def __init__(self, diagnostics: Iterable[Diagnostic], files: Iterable[str] = ()) -> None:
        self.diagnostics = list(diagnostics)
        # An edit to any of these may be the cure.
        self.files = [*files, *(diagnostic.file for diagnostic in self.diagnostics)]
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class InputError(ValueError):
    """An argument, input, saved state or transcript cannot be used."""


class ScoresError(InputError):
    """The scores do not match the reply's items."""


class LimitError(InputError):
    """An input is past one of the limits in `pacekeeper.limits`."""


def missing_extra(what: str, extra: str) -> InputError:
    """Say how to install an extra. No registry has this project, so it is not named."""
    tool = "uv tool" if Path(sys.prefix, "uv-receipt.toml").exists() else "pip"
    return InputError(f"{what} needs an extra. In Pacekeeper's folder: {tool} install '.[{extra}]'")


def suggest(word: str, choices: Iterable[str]) -> str:
    """Give a hint for a name that is not among `choices`: the nearest one, else the list."""
    known = sorted(set(choices))
    if near := nearest(word, known):
        return f"Did you mean '{near}'?"
    if not known:
        return ""
    return f"Choose from: {', '.join(known[:16])}{', ...' if len(known) > 16 else '.'}"


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str:
    """Find the choice that `word` is probably a misspelling of, or an empty string."""
    folded = {choice.lower(): choice for choice in choices}
    if len(folded) > _COMPARED:  # difflib is slow, so it gets those that share most letter pairs.
        pairs = set(pairwise(word[:200].lower()))
        likeliest = sorted(folded, key=lambda name: len(pairs ^ set(pairwise(name))))
        folded = {name: folded[name] for name in likeliest[:_COMPARED]}
    close = difflib.get_close_matches(word[:200].lower(), folded, 1, cutoff)
    return folded[close[0]] if close else ""
