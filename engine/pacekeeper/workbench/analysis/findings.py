"""A finding as a warning that points into a pack's file.

The comment `# allow: CODE` silences that kind of warning on its line. On a line of its own, it
holds down to the next blank line. A finding in a part that a profile has changed is shown there.
"""

import itertools
import re

from pacekeeper.model.policy import Change, Pack, Policy
from pacekeeper.policy.source import Reader, Source
from pacekeeper.workbench import packs

# Whoever replaces or disables a rule means to leave these behind.
_LEFT_BEHIND = ("unused", "never-set", "unreachable-state")


class Findings:
    def __init__(self) -> None:
        self._reader = Reader()
        self._sources: dict[str, Source | None] = {}
        self.diagnostics = self._reader.diagnostics
        self._changed: dict[str, Pack] = {}

    def follow(self, policy: Policy) -> None:
        """Take the findings from here on to be about this policy."""
        self._changed = {pack["file"]: pack for pack in policy["packs"] if pack["changes"]}

    def source(self, file: str) -> Source | None:
        if file not in self._sources:
            self._sources[file] = self._reader.open(file)
        return self._sources[file]

    def warn(self, code: str, file: str, line: int, word: str, message: str, hint: str) -> None:
        """Warn at `word` on that line, or at its start."""
        pack, source = self._changed.get(file), self.source(file)
        if pack and source and not _is_allowed(code, source.lines, line):
            if _is_meant(pack, code, line, word):
                return
            causes = _find_changes(pack, line)
            if not causes and code != "conflict" and packs.is_shipped(pack):
                causes = [c for c in pack["changes"] if c["section"] in ("rules", "facts")]
            if causes:
                file, line = causes[-1]["file"], causes[-1]["line"]
        self._add(code, file, line, word, message, hint)

    def warn_of_text(
        self, code: str, file: str, line: int, text: str, message: str, hint: str
    ) -> None:
        """Warn where `text` is written, in the part that starts on that line or a change to it."""
        changes = _find_changes(self._changed[file], line) if file in self._changed else []
        starts = [*((c["file"], c["line"]) for c in reversed(changes)), (file, line)]
        for name, start in starts:
            lines = source.lines if (source := self.source(name)) else []
            for number, written in enumerate(lines[start - 1 :], start):
                if re.search(_match_alone(text), written) and not written.lstrip().startswith("#"):
                    return self._add(code, name, number, text, message, hint)
        return self._add(code, *starts[0], text, message, hint)

    def refuse(self, code: str, file: str, line: int, message: str, hint: str) -> None:
        """Report an error, which no comment can allow."""
        if source := self.source(file):
            source.report_at(code, line, 1, message, hint)

    def _add(self, code: str, file: str, line: int, word: str, message: str, hint: str) -> None:
        source = self.source(file)
        if source and not _is_allowed(code, source.lines, line):
            text = source.lines[line - 1]
            found = re.search(_match_alone(word), text) or re.search(r"[^\s-]", text)
            source.report_at(
                code, line, found.start() + 1 if found else 1, message, hint, warning=True
            )


def _match_alone(words: str) -> str:
    return rf"(?<![\w*]){re.escape(words)}(?![\w*])"


def _find_changes(pack: Pack, line: int) -> list[Change]:
    return [c for c in pack["changes"] if c["covers"][0] <= line <= c["covers"][1]]


def _is_meant(pack: Pack, code: str, line: int, word: str) -> bool:
    """Say whether a finding only says back what the profile asked for."""
    covering = _find_changes(pack, line)
    if any(change["how"] == "disabled" for change in covering):
        return True
    if code in ("never-fires", "dead-end-state"):
        stays_put = pack["machine"] is not None and word == pack["machine"]["initial"]
        return stays_put or any(change["section"] == "enabled" for change in pack["changes"])
    return code in _LEFT_BEHIND and not covering


def _is_allowed(code: str, lines: list[str], line: int) -> bool:
    above = itertools.takewhile(str.strip, reversed(lines[: line - 1]))
    comments = [lines[line - 1], *(text for text in above if text.lstrip().startswith("#"))]
    allowed = (text.partition("# allow:")[2].replace(",", " ").split() for text in comments)
    return any(code in codes for codes in allowed)
