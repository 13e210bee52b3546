"""What an unsaved edit does to the user's transcripts, worked out beside the page."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass, field

from pacekeeper.errors import Diagnostic, InputError
from pacekeeper.evaluator import Evaluator
from pacekeeper.transcripts import Turn
from pacekeeper.workbench.archive import Archive
from pacekeeper.workbench.diff import Comparison, Difference
from pacekeeper.workbench.replay import Replayer, replay_all
from pacekeeper.workbench.summary import DiffSummary

_KEPT_TURNS = 30


@dataclass
class Impact:
    """One thread calls `measure`, while the page reads how far it has come."""

    summary: DiffSummary = field(default_factory=DiffSummary)
    differences: list[Difference] = field(default_factory=list)  # The first few.
    faults: list[Diagnostic] = field(default_factory=list)
    read: int = 0
    stopped: threading.Event = field(default_factory=threading.Event)

    def measure(self, old: Evaluator, new: Evaluator, archive: Archive) -> None:
        both = Comparison(*(Replayer(side, archive.imply_inputs(side)) for side in (old, new)))
        turns = self._read(archive)
        try:
            for _, found in replay_all(both.sides, both.compare, turns, self.faults.append):
                self.summary.add(found)
                if found and len(self.differences) < _KEPT_TURNS:
                    self.differences.append(found)
                if self.stopped.is_set():
                    return
        except (InputError, OSError) as error:
            self.faults.append(Diagnostic("unreadable", str(error), "pacekeeper"))

    def _read(self, archive: Archive) -> Iterator[Turn]:
        for turn in archive.read_all(self.faults.append):
            if self.stopped.is_set():
                return
            self.read += 1
            yield turn
