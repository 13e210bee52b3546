"""How a fault in a transcript is reported."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from pacekeeper.errors import Diagnostic

Report = Callable[[Diagnostic], None]
SUBAGENT = "It is a subagent's log, whose prompts came from another agent."
_SHOWN_OF_EACH_KIND = 3


@dataclass
class Fatal(Exception):
    """A fault that ends the reading of one file."""

    code: str
    message: str
    line: int = 0
    hint: str = ""


@dataclass
class Refused(Exception):
    """The file is no transcript."""

    why: str
    damaged: bool = False  # Its name says JSON, and it is not.


class Faults:
    """The faults of one file. One that repeats is shown a few times, then counted."""

    def __init__(self, file: str, report: Report) -> None:
        self.file = file
        self.why_empty = ""  # A format's explanation, should the file give no turns.
        self._report = report
        self._counts: Counter[tuple[str, str]] = Counter()

    def add(
        self, code: str, message: str, line: int = 0, hint: str = "", severity: str = "warning"
    ) -> None:
        self._counts[code, severity] += 1
        if self._counts[code, severity] <= _SHOWN_OF_EACH_KIND:
            self._report(Diagnostic(code, message, self.file, line, hint=hint, severity=severity))

    def finish(self) -> None:
        for (code, severity), count in self._counts.items():
            if count > _SHOWN_OF_EACH_KIND:
                message = f"{count - _SHOWN_OF_EACH_KIND} more of the same kind ({code})"
                self._report(Diagnostic(code, message, self.file, severity=severity))
