"""What one browser tab is working on, and how its panels learn of a change."""

import asyncio
import copy
from collections.abc import Callable
from typing import NamedTuple

from pacekeeper.evaluator import Evaluator
from pacekeeper.transcripts.layouts import Layouts
from pacekeeper.workbench.playground import trial
from pacekeeper.workbench.playground.workspace import Compiled, Workspace


class Setup(NamedTuple):
    """What the command line chose."""

    profile: str
    path: str  # Where it is saved. For a shipped profile, there is no file at first.
    transcripts: str  # A path to offer. Empty stands for the logs of the user's agents.
    layouts: Layouts


class Model:
    """It outlives a reload of its tab.

    Attributes:
        compiled: The policy as it is in the editor.
        evaluator, run: The last policy that loaded, and the trial on it.
        listeners: Each is called after a change, with whoever made it.
    """

    def __init__(self, profile: str) -> None:
        self.workspace, self.trial = Workspace(profile), trial.Trial()
        self.compiled = Compiled(None, [], [])
        self.evaluator: Evaluator | None = None
        self.run = trial.Run()
        self.listeners: list[Callable[[object], None]] = []
        self._lock, self._changes = asyncio.Lock(), 0
        self._loaded: dict[str, bytes] | None = None

    async def update(self, author: object = None) -> None:
        """Load and try what has changed, off the page's thread. Of quick edits, the last counts."""
        self._changes = number = self._changes + 1
        async with self._lock:
            if number != self._changes:
                return
            if (contents := self.workspace.contents()) != self._loaded or author is None:
                self.compiled = await asyncio.to_thread(self.workspace.compile, contents)
                self.evaluator, self._loaded = self.compiled.evaluator or self.evaluator, contents
                self.workspace.open(self.compiled.files)
            if self.evaluator:
                tried = copy.deepcopy(self.trial)
                self.run = await asyncio.to_thread(trial.run, tried, self.evaluator)
            if number == self._changes:
                for listener in self.listeners:
                    listener(author)
