"""The decision log: one line of JSON for each event, with the policy's hash, facts and rules.

Any fact that is text may hold the user's words, so it is left out, unless it is one of a fixed set
that the policy names, such as a machine's state or a channel.
"""

import errno
import io
import json
import os

from pacekeeper import files
from pacekeeper.outcome import Outcome

FORMAT = 1
_FRAMES = ("prepend", "append", "replace")
_NOTICES = ("say", "pick")


class DecisionLog:
    """Appends to a file that only its owner can read. Threads and processes may share the file.

    Args:
        text: Also log the user's words: text facts, the event's text and the outcome's. What a
            rule has masked or redacted stays out.
    """

    def __init__(self, path: str | os.PathLike[str], *, text: bool = False) -> None:
        self._path = os.path.abspath(os.path.expanduser(path))
        self._text = text

    def write(self, outcome: Outcome, session: str = "") -> None:
        """Log one event, under a name for its session. Raises OSError if the file is unwritable."""
        self.append(self.entry(outcome, session))

    def append(self, entry: dict[str, object]) -> None:
        line = json.dumps(entry, separators=(",", ":")).encode() + b"\n"
        # Opened for each line, so that the file can be rotated.
        with open(self._path, "ab", buffering=0, opener=files.open_private) as file:
            _append(file, line)

    def entry(self, outcome: Outcome, session: str) -> dict[str, object]:
        trace = outcome.trace
        facts = {
            key: outcome.redacted(value) if self._text and isinstance(value, str) else value
            for key, value in trace["facts"].items()
            if self._text or _is_wordless(value) or outcome.decider.declared.has_choices(key)
        }
        entry: dict[str, object] = {
            "format": FORMAT,
            "at": trace["at"],
            "session": session,
            "event": trace["event"],
            "policy": trace["policy"],
            "facts": facts,
            "rules": outcome.fired,
        }
        if shown := _list_shown(outcome):
            entry["shown"] = shown
        if status := outcome.revision_status:
            entry["revision"] = ": ".join(status.split(": ")[:2])  # The rest may quote the reply.
            entry |= {"drafts": trace["drafts"], "revisions": trace["revisions"]}
        if self._text:
            original = outcome.redacted(outcome.decision.event.text)
            entry |= {"original": original, "text": outcome.text}
        return entry


def _list_shown(outcome: Outcome) -> list[str]:
    """Give the rules whose messages are in the outcome's text. One that fired may have to wait."""
    framed = (edit for edit in outcome.edits if edit["action"] in _FRAMES)
    shown = [edit["rule"] for edit in framed if edit["after"]]
    for step in outcome.steps:
        if step["action"] in _NOTICES and not step.keys() & {"lost_to", "waits"}:
            shown.append(step["rule"])
    held = {rule for rule, _, _ in outcome.decision.ledger.state["pending"]}
    held -= {edit["rule"] for edit in outcome.edits}
    return [rule for rule in dict.fromkeys(shown) if rule not in held] if outcome.text else []


def _is_wordless(value: object) -> bool:
    if isinstance(value, list):
        return all(map(_is_wordless, value))
    return isinstance(value, bool | int | float)


def _append(file: io.FileIO, line: bytes) -> None:
    """Write the line at once, so that it is never interleaved with another process's."""
    if (written := file.write(line)) != len(line):
        file.truncate(file.tell() - written)  # Half a line would spoil the next one too.
        raise OSError(errno.ENOSPC, "there is no room for the decision log", file.name)
