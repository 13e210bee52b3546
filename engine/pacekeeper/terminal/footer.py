"""A few lines kept below a program's output. No I/O: each method gives the bytes to write.

The footer starts on the row below the cursor, and the cursor and colours are put back as they were.
It is erased before any more output, so it never mixes with that or scrolls into the history.
"""

from pacekeeper.terminal.cursor import Cursor, most_cells
from pacekeeper.text.cells import safe

_DOWN = "\x1bD"  # Keeps the column, and scrolls at the bottom of the screen.
_SAVE, _RESTORE = "\x1b7", "\x1b8"
_NEXT_ROW = "\x1b[B\r"
_PLAIN = "\x1b[0m"


class Footer:
    def __init__(self) -> None:
        self.cursor = Cursor()
        self._lines: list[str] = []
        self._width = 0
        self._drawn = False

    @property
    def hidden(self) -> bool:
        """Whether there is a text that is not on the screen."""
        return bool(self._lines) and not self._drawn

    def replace(self, text: str) -> bytes:
        """Take a new text, or "" for none. It shows from the next `draw`."""
        self._lines = safe(text).splitlines()
        self._width = max(map(most_cells, self._lines), default=0)
        return self.erase()

    def draw(self, columns: int, rows: int) -> bytes:
        height = len(self._lines)
        # A program that has laid out the screen may go back to any row, so it must not scroll.
        scrolls_layout = self.cursor.row in range(rows - height, rows)
        fits = self._width < columns and height < rows and not scrolls_layout
        if not (self.hidden and fits and self.cursor.free_below(columns)):
            return b""
        self._drawn = True
        body = "".join(_NEXT_ROW + line for line in self._lines)
        return f"{_make_room(height)}{_SAVE}{_PLAIN}{body}{_RESTORE}".encode()

    def erase(self) -> bytes:
        if not self._drawn:
            return b""
        self._drawn = False
        # A window that has shrunk may have left the cursor on its last row.
        return f"{_make_room(1)}{_SAVE}{_PLAIN}{_NEXT_ROW}\x1b[J{_RESTORE}".encode()

    def before_text(self) -> bytes:
        """Give what to write before lines that are to stay."""
        return self.replace("") + (b"\r\n" if self.cursor.line_used else b"")


def _make_room(rows: int) -> str:
    return f"{_DOWN * rows}\x1b[{rows}A"
