"""The transcripts that an author's tool was asked to read."""

import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, tzinfo

from dateutil import tz

from pacekeeper import transcripts
from pacekeeper.errors import Diagnostic
from pacekeeper.evaluator import Evaluator
from pacekeeper.transcripts import Report, Source, Turn
from pacekeeper.transcripts.layouts import Layouts
from pacekeeper.transcripts.sources import find_mine

MINE_DAYS = 30
_USUAL_IN_LOGS = ("no-turns", "no-replies", "half-written")  # A session closed early, or is open.


@dataclass(frozen=True)
class Archive:
    paths: Sequence[str]
    layouts: Layouts
    mine_days: int = 0  # The logs of the user's own agents are read too, this far back.
    zone: tzinfo | None = None  # In place of the log's, or for the agents' logs this machine's.

    def find(self, report: Report) -> list[Source]:
        mine = find_mine(time.time() - self.mine_days * 86_400) if self.mine_days else []
        found = mine + transcripts.find(self.paths, report)
        return list({os.path.realpath(source.path): source for source in found}.values())

    def read(self, source: Source, report: Report) -> Iterator[Turn]:
        def report_unusual(fault: Diagnostic) -> None:
            if source.named or not self.mine_days or fault.code not in _USUAL_IN_LOGS:
                report(fault)

        for turn in transcripts.read(source, report_unusual, self.layouts):
            if self.zone or (self.mine_days and turn.at and turn.at.tzinfo == UTC):
                turn.move_to(self.zone or tz.tzlocal())
            yield turn

    def read_all(self, report: Report) -> Iterator[Turn]:
        return (turn for source in self.find(report) for turn in self.read(source, report))

    def imply_inputs(self, evaluator: Evaluator) -> dict[str, object]:
        """Give what an agent's hook would have passed, which its log does not say."""
        return {"channel": "terminal"} if self.mine_days and evaluator.inputs.has("channel") else {}
