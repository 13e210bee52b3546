"""What reaches the terminal.

- Text from a user, a model or a file goes through `safe` first, so it cannot move the cursor,
  retitle the window or reorder what is shown.
- Colour appears only on a terminal, and never with NO_COLOR or TERM=dumb.
- Widths are counted in cells, so emoji and CJK line up.
"""

import os
import sys
import time
from typing import TextIO

from pacekeeper.text.cells import clip, safe

_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34, "cyan": 36}


def say(*lines: str) -> None:
    for line in lines:
        print(safe(line))


def eprint(*messages: object) -> None:
    """Print each on standard error, as it is worded."""
    for message in messages:
        print(safe(str(message)), file=sys.stderr)


def note(message: object) -> None:
    """Print a message on standard error, under the program's name."""
    eprint(f"pacekeeper: {message}")


class Terminal:
    """An output stream, with its width and whether it takes colour."""

    def __init__(self, stream: TextIO | None = None) -> None:
        self.stream = stream or sys.stdout
        self.live = self.stream.isatty() and os.environ.get("TERM") != "dumb"
        self.colour = self.live and not os.environ.get("NO_COLOR")
        self.width = max(30, _count_columns(self.stream))

    def paint(self, text: str, *styles: str) -> str:
        """Make `text` safe, and style it where colour is on."""
        text = safe(text)
        if not (self.colour and text and styles):
            return text
        return f"\x1b[{';'.join(str(_STYLES[style]) for style in styles)}m{text}\x1b[0m"

    def line(self, *painted: str) -> None:
        """Write one line. Each part comes from `paint`, `safe`, `clip` or `wrap`, or is our own."""
        self.stream.write("".join(painted) + "\n")


def _count_columns(stream: TextIO) -> int:
    declared = os.environ.get("COLUMNS", "")
    if declared.isdecimal() and int(declared):
        return int(declared)
    try:
        return os.get_terminal_size(stream.fileno()).columns or 100
    except (OSError, ValueError):
        return 100


class Progress:
    """A status line on standard error, shown only once work has taken a second.

    A terminal gets one line that is redrawn. A log gets a new line every five seconds.
    """

    def __init__(self, stream: TextIO | None = None) -> None:
        self._terminal = Terminal(stream or sys.stderr)
        self._due = time.monotonic() + (1 if self._terminal.live else 5)
        self._drawn = False

    def update(self, status: str) -> None:
        now = time.monotonic()
        if now < self._due:
            return
        terminal = self._terminal
        status = clip(status, terminal.width - 1)
        if terminal.live:
            terminal.stream.write(f"\r\x1b[K{status}")
            self._drawn = True
        else:
            terminal.line(status)
        terminal.stream.flush()
        self._due = now + (0.1 if terminal.live else 5)

    def clear(self) -> None:
        """Remove the line. Call this before anything else is printed to the same terminal."""
        if self._drawn:
            self._terminal.stream.write("\r\x1b[K")
            self._terminal.stream.flush()
            self._drawn = False
