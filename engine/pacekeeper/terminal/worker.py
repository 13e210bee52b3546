"""The policy's side of `pacekeeper run`, in a process of its own.

Whatever happens there (a slow load, a writer that hangs, a crash) cannot hold up the command. The
two sides pass lines of JSON, and only one question is open at a time, so a write never blocks.
"""

import json
import os
import select
import signal
from collections.abc import Callable
from typing import TypedDict


class Answer(TypedDict, total=False):
    footer: str | None  # Its new text, or None to leave it as it is.
    parts: list[tuple[float, str]]  # Text that is to stay, each part with the pause before it.
    problem: str
    failed: bool  # No more answers will come.


class Worker:
    """Its first answer comes unasked, once the policy is loaded, and may hold a `problem`."""

    def __init__(self, serve: Callable[[], None]) -> None:
        questions, self._questions = os.pipe()
        replies, answers = os.pipe()
        self._pid = os.fork()
        if not self._pid:
            try:
                _detach(questions, answers)
                serve()
            finally:
                os._exit(0)
        os.close(questions)
        os.close(answers)
        self._answers = os.fdopen(replies, "rb")
        self.busy = True

    def ask(self, event: str, **inputs: object) -> None:
        os.write(self._questions, json.dumps([event, inputs]).encode() + b"\n")
        self.busy = True

    def take_answer(self, seconds: float) -> Answer:
        """Wait that long for the open question's answer. Raises if the process has ended."""
        if not (self.busy and select.select([self._answers], [], [], seconds)[0]):
            return {}
        answer: Answer = json.loads(self._answers.readline())
        self.busy = False
        return answer

    def close(self) -> None:
        os.kill(self._pid, signal.SIGKILL)
        os.waitpid(self._pid, 0)
        os.close(self._questions)
        self._answers.close()


def _detach(questions: int, answers: int) -> None:
    """Keep nothing of the command's: no terminal, no signals and no open files."""
    signal.set_wakeup_fd(-1)
    os.setsid()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for fd, place in ((questions, 0), (answers, 1), (os.open(os.devnull, os.O_WRONLY), 2)):
        os.dup2(fd, place)
    os.closerange(3, 1024)
