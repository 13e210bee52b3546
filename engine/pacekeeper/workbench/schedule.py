"""When each event of some recorded turns happened, and the order in which to replay them.

- An event without a time takes the time of the one before it.
- A conversation without times runs on an unverified estimate, or on the pace that was declared.
- In time order the events of all conversations are interleaved, and each keeps its own order.
"""

import heapq
import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import datetime
from itertools import accumulate, chain, count, groupby, islice, pairwise
from operator import attrgetter
from typing import NamedTuple, TypeVar

from pacekeeper.transcripts import Turn

T = TypeVar("T")

_TURNS_TO_FIND_A_TIME = 20


class Timed(NamedTuple):
    turn: Turn
    position: int  # Among all the turns, as they were read.
    conversation: int
    is_last: bool  # Of its conversation.
    times: list[datetime | None]  # Of the prompt, each tool call and the reply.
    ranks: list[float]  # The same in seconds, but never going back within a conversation.
    length: str | None  # The session's, where a pace stands in for times.
    previous: datetime | None  # When the conversation's last turn ended.


Moments = Iterator[tuple[Timed, int]]  # Each is a turn, and an index into its times.


def split_conversations(turns: Iterable[Turn]) -> Iterator[Iterator[Turn]]:
    return (group for _, group in groupby(turns, attrgetter("conversation")))


def order_by_file(turns: Iterable[Timed]) -> Moments:
    return ((timed, step) for timed in turns for step in range(len(timed.times)))


def order_by_time(turns: Iterable[Timed]) -> Moments:
    """Keep in memory only the turns that are under way at one moment."""
    waiting: list[tuple[float, int, int, Timed]] = []
    for timed in sort_on_disk((timed.ranks[0], timed) for timed in turns):
        for step, rank in enumerate(timed.ranks):
            heapq.heappush(waiting, (rank, timed.position, step, timed))
        while waiting and waiting[0][0] <= timed.ranks[0]:
            *_, step, due = heapq.heappop(waiting)
            yield due, step
    yield from ((due, step) for *_, step, due in sorted(waiting))


def sort_on_disk(keyed: Iterable[tuple[float, T]]) -> Iterator[T]:
    """Sort stably, in a temporary database that no other process can open."""
    try:
        with closing(sqlite3.connect("")) as database:
            database.execute("CREATE TABLE items (key REAL, item BLOB)")
            database.execute("CREATE INDEX by_key ON items (key)")
            for key, item in keyed:
                database.execute("INSERT INTO items VALUES (?, ?)", (key, pickle.dumps(item)))
            for (packed,) in database.execute("SELECT item FROM items ORDER BY key, rowid"):
                yield pickle.loads(packed)
    except sqlite3.Error as error:
        raise OSError(f"cannot sort the turns in a temporary file: {error}") from None


def add_times(turns: Iterable[Turn], pace: float | None) -> Iterator[Timed]:
    positions = count()
    for number, conversation in enumerate(split_conversations(turns)):
        opening, at, rank = [], None, 0.0
        for first in islice(conversation, _TURNS_TO_FIND_A_TIME):
            opening.append(first)
            if at := first.at or first.replied_at:
                break
        step, previous = None if at else pace, None
        for index, (turn, following) in enumerate(pairwise(chain(opening, conversation, [None]))):
            assert turn
            # A pace gives the session's length instead of times, which would read as idle gaps.
            length = None if step is None else f"PT{round(index * step)}S"
            times: list[datetime | None] = []
            for given in (turn.at, *(call.at for call in turn.tools), turn.replied_at):
                times.append(at := None if length else given or at)
            seconds = (time.timestamp() if time else 0.0 for time in times)
            ranks = list(accumulate(seconds, max, initial=rank))[1:]
            position, is_last = next(positions), not following
            yield Timed(turn, position, number, is_last, times, ranks, length, previous)
            rank, previous = ranks[-1], at
