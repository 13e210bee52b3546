"""Tips below an asyncio app's output while one of its tasks runs.

The side-car has a session of its own and changes none of the app's. The policy is asked in a thread
that nothing waits for, and a failure there only ends the tips. With no terminal it shows nothing.
"""

import asyncio
import contextlib
import logging
import os
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from functools import partial
from typing import Protocol, TextIO

from pacekeeper import limits, terminal
from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts import background
from pacekeeper.terminal import cues
from pacekeeper.terminal.footer import Footer
from pacekeeper.text.cells import safe

__all__ = ["Sidecar", "Task"]


class _Followed(Protocol):
    """An app's session of any kind."""

    @property
    def on_break(self) -> bool: ...


class _Screen:
    """A stream, with a footer below what is written to it."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._footer = Footer()

    @property
    def width(self) -> int:
        return max(1, _measure(self._stream)[0] - 1)

    @property
    def has_room(self) -> bool:
        return self._footer.cursor.free_below(_measure(self._stream)[0])

    def write(self, text: str) -> None:
        self._stream.write(self._footer.erase().decode() + text)
        self._footer.cursor.follow(text.encode(errors="replace"))
        self._show(b"")

    def set_footer(self, text: str | None) -> None:
        """None keeps the text, and draws it if it is hidden."""
        self._show(b"" if text is None else self._footer.replace(text))

    def leave(self, text: str) -> None:
        """Write lines that stay, in place of the footer."""
        self._show(self._footer.before_text() + safe(text).encode() + b"\n")

    def _show(self, first: bytes) -> None:
        drawn = self._footer.draw(*_measure(self._stream)) if self._footer.hidden else b""
        self._stream.write((first + drawn).decode())
        self._stream.flush()


class Task:
    """A task under way. Print through `write`, so that a tip makes room.

    Attributes:
        summary: What the task did, for a user who was away.
        idle_seconds: How long the user has been idle, if the app knows.
    """

    def __init__(self, screen: _Screen, on_tool: Callable[[str, object], None]) -> None:
        self.summary = ""
        self.idle_seconds = 0.0
        self._screen, self._on_tool = screen, on_tool

    def write(self, text: str) -> None:
        self._screen.write(text)

    def tool(self, name: str, tool_input: object = None) -> None:
        """Tell the side-car's rules of a tool call. To have one denied, ask the app's session."""
        self._on_tool(name, tool_input)


class Sidecar:
    """Keep one for a conversation, so that no tip comes twice. It shows one task at a time."""

    def __init__(self, evaluator: Evaluator, stream: TextIO | None = None) -> None:
        self._stream = stream or sys.stdout
        self._session = evaluator.session()
        self._busy = False

    @contextlib.asynccontextmanager
    async def task(self, text: str, *, session: _Followed | None = None) -> AsyncIterator[Task]:
        """Show tips on the subject of `text`. The app's `session` is only read, for a break."""
        screen = _Screen(self._stream)
        task = Task(screen, self._note_tool)
        live = self._stream.isatty() and os.environ.get("TERM") != "dumb"
        if self._busy or not live or not self._start(text, session):
            yield task
            return
        self._busy = True
        ticking = asyncio.create_task(self._tick(screen, session))
        finished = False
        try:
            yield task
            finished = True
        finally:
            self._busy = False
            unharmed = ticking.cancel()
            self._end(task, screen, hand_off=finished and unharmed)

    def _start(self, text: str, session: _Followed | None) -> bool:
        with _log_failure("the side-car could not start"):
            self._follow_break(session)
            self._session.event("task_start", text)
            return True
        return False

    def _note_tool(self, name: str, tool_input: object) -> None:
        with _log_failure("the side-car could not take a tool call"):
            self._session = self._session.detach()  # So that a tick under way is dropped.
            self._session.event("tool", name, tool_input=tool_input)

    def _follow_break(self, session: _Followed | None) -> None:
        self._session.set_on_break(session is not None and session.on_break)

    async def _tick(self, screen: _Screen, session: _Followed | None) -> None:
        with _log_failure("the side-car stopped"):
            while True:
                await asyncio.sleep(terminal.TICK_SECONDS)
                self._follow_break(session)
                if screen.has_room:
                    # On a copy, so that an answer which comes too late changes nothing.
                    before, after = self._session, self._session.detach()
                    tick = background.start(partial(after.event, "tick", width=screen.width))
                    outcome = await asyncio.wrap_future(tick)
                    if self._session is before:
                        self._session = after
                        screen.set_footer(cues.footer_text(outcome))
        with contextlib.suppress(OSError, ValueError):
            screen.set_footer("")

    def _end(self, task: Task, screen: _Screen, *, hand_off: bool) -> None:
        """Clear the footer. The app's answer comes next, so the hand-off's pause is not kept."""
        with _log_failure("the side-car could not hand off"):
            screen.set_footer("")
            if hand_off:
                summary, idle = task.summary[: limits.INPUT_CHARS], task.idle_seconds
                outcome = self._session.event(
                    "task_end", width=screen.width, summary=summary, idle_seconds=idle
                )
                if outcome.text:
                    screen.leave(outcome.text)


@contextlib.contextmanager
def _log_failure(message: str) -> Iterator[None]:
    try:
        yield
    except Exception:
        logging.getLogger(__name__).exception(message)


def _measure(stream: TextIO) -> tuple[int, int]:
    try:
        columns, rows = os.get_terminal_size(stream.fileno())
    except (OSError, ValueError):
        columns = rows = 0
    return columns or 80, rows or 24
