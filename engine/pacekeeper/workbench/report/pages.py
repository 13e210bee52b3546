"""The page of a replay or a diff. It takes turns one at a time, and keeps only their timeline.

- One file, with no network. Its content security policy allows only our own style and script.
- The totals open the page but are known last, so the turns wait in a temporary file.
- An earlier report is replaced only by a whole one. Only its owner can read it.
"""

import base64
import os
import tempfile
import zlib
from collections.abc import Iterator
from importlib import resources
from itertools import pairwise
from typing import IO, Literal, NamedTuple

from markupsafe import Markup

from pacekeeper.files import write_atomically
from pacekeeper.workbench.account import Account, Band, Clock
from pacekeeper.workbench.diff import Difference
from pacekeeper.workbench.report.templating import environment

_CHUNK = 4_000_000  # Characters. The turns are packed if they take more.


class _Stop(NamedTuple):
    """A turn, as the timeline and the index show it."""

    anchor: str
    number: int
    band: Band | None
    clock: Clock
    lost: str  # The kind of the first alarm that left view.
    withheld: bool


class Page:
    """Cards, gathered into conversations, gathered into a file."""

    def __init__(self, kind: Literal["replay", "diff"]) -> None:
        self._kind, self._turns = kind, 0
        self._body, self._cards = _open_spool(), _open_spool()
        self._index: list[Markup] = []
        self._first: Account | None = None  # Of the conversation that is open.
        self._stops: list[_Stop] = []

    def add(self, shown: Account | Difference) -> None:
        account, fates = shown.new if isinstance(shown, Difference) else shown, shown.fates
        if not self._first or self._first.turn.conversation != account.turn.conversation:
            self._end_conversation()
            self._first = account
        self._turns += 1
        anchor, lost = f"t{self._turns}", fates.losses[0].kind if fates.losses else ""
        stop = _Stop(anchor, account.turn.number, account.band, account.clock, lost, fates.withheld)
        self._stops.append(stop)
        self._cards.write(_call_macro("cards.html", self._kind, shown, anchor))

    def write(self, path: str, **context: object) -> None:
        with self._body, self._cards:
            self._end_conversation()
            assets, body = resources.files(__package__) / "templates", _drain(self._body)
            page = environment.get_template(f"{self._kind}.html").generate(
                context,
                css=Markup((assets / "page.css").read_text("utf-8")),
                script=Markup((assets / "page.js").read_text("utf-8")),
                index=self._index,
                body=body,
                packed=self._body.tell() > _CHUNK and map(_pack, body),
            )
            _save(path, (part.encode(errors="replace") for part in page))

    def _end_conversation(self) -> None:
        if not self._first:
            return
        anchor, stops, self._stops = f"c{len(self._index) + 1}", self._stops, []
        self._index.append(_call_macro("totals.html", "index_row", self._first.turn, anchor, stops))
        section = environment.get_template("conversation.html").generate(
            first=self._first,
            anchor=anchor,
            stops=stops,
            lengths=self._kind == "replay" and _measure_turns(stops),
            cards=_drain(self._cards),
        )
        self._body.writelines(section)


def _measure_turns(stops: list[_Stop]) -> Iterator[int]:
    """Give the minutes that each took. The last one's are not known, so it gets the average."""
    for clock, later in pairwise(stop.clock for stop in stops):
        passed = later.minutes - clock.minutes
        if clock.began and later.began:
            passed = int(later.began.timestamp() - clock.began.timestamp()) // 60
        yield passed - later.pause_minutes - clock.wait_minutes
    yield stops[-1].clock.minutes // stops[-1].number - stops[-1].clock.wait_minutes


def _call_macro(template: str, macro: str, *arguments: object) -> Markup:
    return Markup(getattr(environment.get_template(template).module, macro)(*arguments))


def _pack(html: str) -> str:
    return base64.b64encode(zlib.compress(html.encode(), 9)).decode()


def _open_spool() -> IO[str]:
    return tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace")


def _drain(spool: IO[str]) -> Iterator[Markup]:
    """Give all that was written, in chunks, and empty the spool."""
    spool.seek(0)
    while chunk := spool.read(_CHUNK):
        yield Markup(chunk)
    spool.seek(0)
    spool.truncate()


def _save(path: str, content: Iterator[bytes]) -> None:
    # A device or a pipe, such as /dev/stdout, has to be written to instead of replaced.
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as file:
            file.writelines(content)
    else:
        write_atomically(os.path.realpath(path), content)
