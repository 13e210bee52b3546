"""Following a program's output just far enough to know whether the rows below it are free.

When in doubt they are not: in the middle of an escape sequence or a character, on the alternate
screen, inside a scroll region, while the program has saved the cursor or moved it up, and on a line
that may have reached the right edge.
"""

import re
import unicodedata

_COLOUR = re.compile(rb"\x1b\[[0-9;:]*+m")
_SEQUENCE = re.compile(
    rb"\x1b(?:\[(?P<args>[0-?]*+)[ -/]*+(?P<final>[@-~])"
    rb"|[\]PX^_][^\a\x1b]*+(?:\a|\x1b\\)"
    rb"|(?P<unfinished>(?:\[[0-?]*+[ -/]*+|[\]PX^_][^\a\x1b]*+\x1b?|[ -/]*+)\Z)"
    rb"|[ -/]*+(?P<short>[0-~]))"
)
_ALTERNATE_SCREENS = {b"47", b"1047", b"1049"}
_PROMPT_ENDS = tuple(":?>])$#：？")
_KEPT_BYTES = 2048
_ANY_ROW = 200  # As many rows as a cursor that was placed outright may have below it.


def most_cells(line: str) -> int:
    """Overestimate a line's width. Importing wcwidth to be exact would hold up the output."""
    return len(line) + sum(unicodedata.east_asian_width(char) in "WF" for char in line)


class Cursor:
    def __init__(self) -> None:
        self._unfinished = b""
        self._line = b""  # What was printed since the cursor was last at the left edge.
        self.line_used = False
        self._redrawn = False  # The line was started again, as a progress bar is.
        self._column_known = True
        self._rows_below = 0
        self.row: int | None = None  # Known once the program has placed the cursor on a row.
        self._claims: dict[str, bool] = {}  # What the program holds, such as the other screen.

    @property
    def settled(self) -> bool:
        """Whether the output has left the terminal fit for more text."""
        return not self._unfinished and not self._claims.get("screen")

    def free_below(self, columns: int) -> bool:
        claimed = any(self._claims.values())
        if self._unfinished or claimed or self._rows_below or not self._column_known:
            return False
        line = self._line.decode(errors="replace").expandtabs()
        asks = not self._redrawn and line.rstrip().endswith(_PROMPT_ENDS)
        if asks or line.endswith("\ufffd") or len(self._line) >= _KEPT_BYTES:
            return False
        return most_cells(line) < columns

    def follow(self, output: bytes) -> None:
        output, self._unfinished = self._unfinished + output, b""
        start = 0
        if b"\x1b" in output:
            output = _COLOUR.sub(b"", output)
            for sequence in _SEQUENCE.finditer(output):
                self._follow_text(output[start : sequence.start()])
                start = sequence.end()
                if sequence["unfinished"] is not None:
                    whole = sequence[0]
                    self._unfinished = whole if len(whole) < 64 else whole[:32] + whole[-1:]
                elif sequence["final"]:
                    self._follow_control(sequence["final"], sequence["args"])
                elif sequence["short"] and len(sequence[0]) == 2:
                    self._follow_escape(sequence["short"])
        self._follow_text(output[start:])

    def _follow_text(self, text: bytes) -> None:
        if b"\n" in text:
            self._rows_below = max(0, self._rows_below - text.count(b"\n"))
            self.row = None if self.row is None else self.row + text.count(b"\n")
            text = text.rpartition(b"\n")[2]
            self._restart_line()
            self.line_used = self._redrawn = False
        self.line_used = self.line_used or bool(text.strip(b"\r"))
        if b"\r" in text:
            text = text.rpartition(b"\r")[2]
            self._restart_line()
        self._line = (self._line + text)[-_KEPT_BYTES:]

    def _restart_line(self) -> None:
        self._line, self._column_known, self._redrawn = b"", True, True

    def _follow_control(self, final: bytes, args: bytes) -> None:
        count = int(args[:4]) if args.isdigit() else 0
        if final in b"AFT":
            self._rows_below = min(_ANY_ROW, self._rows_below + max(1, count))
        elif final in b"BE":
            self._rows_below = max(0, self._rows_below - max(1, count))
        elif final in b"HfdL":
            self._rows_below = _ANY_ROW
            row = args.partition(b";")[0][:4]
            self.row = int(row) - 1 if row.isdigit() else 0
        elif final == b"J" and count in (0, 2):
            self._rows_below = 0
        elif final in b"hl" and _ALTERNATE_SCREENS.intersection(args[1:].split(b";")):
            self._claims["screen"] = final == b"h"
        elif final == b"r" and not args.startswith(b"?"):
            self._claims["region"] = bool(args.strip(b";"))
        elif final in b"su" and not args:
            self._follow_escape(b"7" if final == b"s" else b"8")
        if final in b"EF" or (final in b"GH" and args in (b"", b"0", b"1")):
            self._restart_line()
        elif final in b"CGHf`b":
            self._column_known = False

    def _follow_escape(self, final: bytes) -> None:
        if final == b"7":
            self._claims["saved"] = True
        elif final == b"8":
            # It may go back there again and again, so the terminal's one saved place stays its own.
            self._column_known = False
        elif final == b"M":
            self._rows_below += 1
        elif final == b"c":
            self._claims.clear()
            self._rows_below = 0
