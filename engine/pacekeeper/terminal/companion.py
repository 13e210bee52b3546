"""All that `pacekeeper run` adds to a command: when the policy is asked, and what is drawn.

The policy is not loaded until the command has run for a moment, and it gets a tick only when its
answer could be shown. What went wrong with it is said after the command has ended.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from pacekeeper.terminal import TICK_SECONDS
from pacekeeper.terminal.console import Console
from pacekeeper.terminal.footer import Footer
from pacekeeper.text.cells import clip, safe

if TYPE_CHECKING:
    from pacekeeper.terminal.worker import Answer, Worker

# What the worker's process runs, given the command line and the time at which it began.
Serve = Callable[[str, float], None]

_HAND_OFF_SECONDS = 0.25  # The longest that the end waits for the policy.
_SUMMARY_CHARS = 120


class Companion:
    def __init__(self, console: Console, command: list[str], serve: Serve) -> None:
        self._console, self._serve = console, serve
        self._task, self._began = " ".join(command), time.time()
        self._last_key = time.monotonic()
        self._next_tick = self._last_key + TICK_SECONDS
        self._footer = Footer()
        self._worker: Worker | None = None
        self._typing = self._started = self._ticked = False
        self._problem = ""

    def show(self, output: bytes = b"") -> None:
        """Erase the tip, and write the command's output."""
        self._console.write(self._footer.erase() + output)
        with self._guard():
            self._footer.cursor.follow(output)

    def note_keys(self, keys: bytes) -> None:
        self._last_key = time.monotonic()
        self._typing = keys[-1] >= 0x20  # Enter, like any control key, ends the typing.

    def step(self) -> None:
        """Ask the policy and draw its tip. Call at least once a tick, and after any output."""
        console = self._console
        with self._guard():
            if due := time.monotonic() >= self._next_tick:
                self._next_tick = time.monotonic() + TICK_SECONDS
                self._consult()
            if console.taken and (due or (self._footer.hidden and not console.has_output())):
                free = self._is_user_free()
                console.write(self._footer.draw(*console.size()) if free else self._footer.erase())

    def finish(self, status: int | None) -> None:
        """Hand off, unless a signal ended the command: its user wants the prompt back."""
        with self._guard():
            parts = self._hand_off(status) if self._worker and status is not None else []
            if self._problem:
                parts = [*parts, (0.0, "\n" * bool(parts) + f"pacekeeper: {self._problem}")]
            if parts and self._console.in_front() and self._footer.cursor.settled:
                self._console.write(self._footer.before_text())
                for pause, text in parts:
                    time.sleep(pause)
                    self._console.write(safe(text).encode())
                self._console.write(b"\n")
        self._stop()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except Exception:  # Nothing that goes wrong with the tips may reach the command.
            self._stop()

    def _stop(self) -> None:
        self._console.write(self._footer.replace(""))
        worker, self._worker, self._started = self._worker, None, True
        if worker:
            with suppress(OSError):
                worker.close()

    def _is_user_free(self) -> bool:
        """Tell whether the user can read: the command asks nothing, and they type nothing."""
        return self._console.taken and not self._typing and self._console.reads_lines()

    def _consult(self) -> None:
        if not self._started:
            from pacekeeper.terminal.worker import Worker

            self._started = True
            self._worker = Worker(lambda: self._serve(self._task, self._began))
        self._receive(0)
        if self._is_user_free() and self._footer.cursor.free_below(self._console.size()[0]):
            self._ticked |= self._ask("tick")

    def _hand_off(self, status: int) -> list[tuple[float, str]]:
        idle = time.monotonic() - self._last_key
        self._receive(_HAND_OFF_SECONDS if self._ticked else 0)
        summary = f"{clip(self._task, _SUMMARY_CHARS)} → exit {status}"
        asked = self._ask("task_end", idle_seconds=idle, summary=summary)
        return self._receive(_HAND_OFF_SECONDS).get("parts", []) if asked else []

    def _ask(self, event: str, **inputs: object) -> bool:
        if not self._worker or self._worker.busy:
            return False
        self._worker.ask(event, width=max(1, self._console.size()[0] - 1), **inputs)
        return True

    def _receive(self, seconds: float) -> "Answer":
        answer = self._worker.take_answer(seconds) if self._worker else {}
        self._problem = answer.get("problem") or self._problem
        if (text := answer.get("footer")) is not None:
            self._console.write(self._footer.replace(text))
        if answer.get("failed"):
            self._stop()
        return answer
