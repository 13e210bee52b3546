"""Records in one SQLite file, for any number of threads and processes on one machine.

A write that has returned survives the death of its process. A damaged file of ours is renamed, and
kept for as long as a record would be. A file that is not ours is refused, and left as it is.
"""

import contextlib
import glob
import math
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

from pacekeeper import files, paths
from pacekeeper.hosts.stores.record import StoreError
from pacekeeper.hosts.stores.store import WAIT_SECONDS, Store, Write

_MEMORY = ":memory:"
_SETUP = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS pacekeeper (key TEXT PRIMARY KEY, expires REAL NOT NULL, record BLOB);
CREATE INDEX IF NOT EXISTS pacekeeper_expiry ON pacekeeper (expires);
"""
_LOAD = "SELECT CAST(record AS BLOB) FROM pacekeeper WHERE key = ? AND expires > ?"
# One statement, and so one transaction.
_SWAP = """
INSERT INTO pacekeeper SELECT * FROM (VALUES {rows}) WHERE {unchanged}
ON CONFLICT (key) DO UPDATE SET expires = excluded.expires, record = excluded.record
"""
# A clock that is wrong for a moment must not cost a person their journal. So a page of that
# goes only when two sweeps, an hour or more apart, have both found it expired.
_EXPIRED = """
FROM pacekeeper WHERE expires <= ?1 AND (key NOT GLOB 'pacekeeper.journal:*' OR expires <= ?2)
"""
_SWEEP_SECONDS = 60
_ROWS_AT_ONCE = 200
_SCHEMA = b"CREATE TABLE pacekeeper "
_EMPTYING_SECONDS = 1  # Emptying the log waits for the disk, so a busy store does it less often.
_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_BUSY = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_PROTOCOL")


def find_default_path() -> str:
    return os.path.join(paths.user_folder("state"), "sessions.db")


class SQLiteStore(Store):
    def __init__(self, path: str, keep_seconds: float, warn: Callable[[str], object]) -> None:
        path = path if path == _MEMORY else os.path.realpath(os.path.expanduser(path))
        super().__init__(path, keep_seconds, warn)
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None
        self._opened: tuple[int, int] | None = None
        self._log_is_stale, self._next_emptying = False, 0.0
        self._swept = 0.0

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    def sweep(self) -> None:
        self._expire()
        self._empty_log()
        self._remove_damaged(before=time.time() - self._keep_seconds)

    def _remove_damaged(self, before: float) -> None:
        for path in glob.glob(f"{glob.escape(self.name)}.damaged-*"):
            if (stamp := files.stamp(path)) and stamp.mtime_ns / 1e9 < before:
                files.remove(path)

    def _wipe(self) -> None:
        self._remove_damaged(before=math.inf)  # Nothing says whose text is in them.
        self._run("VACUUM")  # A page that was split may still hold a row that has moved.
        self._empty_log()
        if self._log_is_stale:
            raise StoreError(f"{self.name}: another program is reading erased text; try again")

    def _scan(self) -> Iterator[tuple[str, bytes]]:
        query = (
            "SELECT key, CAST(record AS BLOB) FROM pacekeeper WHERE key > ? ORDER BY key LIMIT ?"
        )
        last = ""
        while rows := self._run(query, last, _ROWS_AT_ONCE)[0]:
            yield from ((key, content or b"") for key, content in rows)
            last = rows[-1][0]

    def _shorten(self, prefixes: list[str]) -> None:
        longer = "expires > ?1 AND expires < ?2 AND instr(key, ?3) = 1"
        for prefix in prefixes:
            values = (time.time() + self._keep_seconds, math.inf, prefix)
            if self._run(f"SELECT 1 FROM pacekeeper WHERE {longer} LIMIT 1", *values)[0]:
                self._run(f"UPDATE pacekeeper SET expires = ?1 WHERE {longer}", *values)

    def _expire(self) -> None:
        now = self._swept = time.time()
        if self._run("SELECT 1 FROM pacekeeper WHERE expires <= ? LIMIT 1", now)[0]:
            # The file's version number holds the minute of an earlier sweep that found some.
            earlier = self._run("PRAGMA user_version")[0][0][0] * 60
            is_apart = abs(now - earlier) >= 3600
            self._log_is_stale |= self._run(f"DELETE {_EXPIRED}", now, earlier * is_apart)[1] > 0
            if is_apart:
                self._run(f"PRAGMA user_version = {int(now // 60)}")
        if self._log_is_stale and time.monotonic() >= self._next_emptying:
            self._empty_log()

    def _empty_log(self) -> None:
        """Empty the write-ahead log, which still has the older pages of deleted text."""
        self._next_emptying = time.monotonic() + _EMPTYING_SECONDS
        rows, _ = self._run("PRAGMA wal_checkpoint(TRUNCATE)")
        self._log_is_stale = bool(rows[0][0])  # Another process was using it.

    def _load(self, key: str) -> bytes | None:
        rows, _ = self._run(_LOAD, key, time.time())
        if abs(time.time() - self._swept) >= _SWEEP_SECONDS:
            with contextlib.suppress(StoreError):  # A store that is locked can still be read.
                self._expire()
                self._remove_damaged(before=time.time() - self._keep_seconds)
        return rows[0][0] if rows else None

    def _swap(self, writes: list[Write]) -> bool:
        now = time.time()
        if any(write.old is None for write in writes):
            self._expire()
        statement = _SWAP.format(
            rows=", ".join(["(?, ?, ?)"] * len(writes)),
            unchanged=" AND ".join([f"({_LOAD}) IS ?"] * len(writes)),
        )
        ends = {True: now + self._keep_seconds, False: math.inf}
        rows = [value for one in writes for value in (one.key, ends[one.expires], one.new)]
        tests = [value for key, old, _ in writes for value in (key, now, old)]
        return self._run(statement, *rows, *tests)[1] > 0

    def _remove(self, keys: list[str]) -> None:
        for start in range(0, len(keys), _ROWS_AT_ONCE):
            some = keys[start : start + _ROWS_AT_ONCE]
            self._run(f"DELETE FROM pacekeeper WHERE key IN ({','.join('?' * len(some))})", *some)

    def _run(self, statement: str, *values: object) -> tuple[list[Any], int]:
        """Run one statement as one transaction. Give its rows, and how many it changed."""
        deadline = time.monotonic() + WAIT_SECONDS
        with self._lock:
            try:
                return self._run_until(deadline, statement, values)
            except StoreError:
                raise
            except (sqlite3.Error, OSError) as error:
                self._disconnect()
                cause = getattr(error, "strerror", None) or error
                raise StoreError(f"{self.name}: {cause}") from None

    def _run_until(
        self, deadline: float, statement: str, values: tuple[object, ...]
    ) -> tuple[list[Any], int]:
        replaced = False
        while True:
            try:
                cursor = self._connect().execute(statement, values)
                return cursor.fetchall(), cursor.rowcount
            except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                # SQLite's message about a damaged schema quotes it, and so may not be text.
                name = getattr(error, "sqlite_errorname", _DAMAGED[0])
                if name.startswith(_DAMAGED) and not replaced:
                    self._set_aside()
                    replaced = True
                elif name.startswith(_BUSY) and time.monotonic() < deadline:
                    time.sleep(0.005)  # SQLite does not itself wait while a new file is set up.
                else:
                    raise

    def _connect(self) -> sqlite3.Connection:
        if self._connection and self._opened == self._identify():
            return self._connection
        self._disconnect()
        # An existing file is not opened here: closing it would drop this process's locks.
        if self.name != _MEMORY and not os.path.exists(self.name):
            os.close(files.open_private(self.name, os.O_CREAT | os.O_WRONLY))
        self._opened = self._identify()
        connection = sqlite3.connect(
            self.name, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            if self.name != _MEMORY:
                self._claim(connection)
            connection.executescript(_SETUP)
        except BaseException:
            connection.close()
            raise
        self._connection = connection
        return connection

    def _claim(self, connection: sqlite3.Connection) -> None:
        """Refuse another program's file. Make one of ours private, and mark it as ours."""
        names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        with contextlib.suppress(FileNotFoundError):  # Another process has set it aside.
            status = os.stat(self.name)
            # SQLite takes a file of one byte for an empty one.
            if (names and "pacekeeper" not in names) or status.st_size == 1:
                raise self._refuse()
            if os.path.isfile(self.name) and status.st_mode & 0o077:
                os.chmod(self.name, 0o600)
        self._lock_file()

    def _is_ours(self) -> bool:
        """Say whether a file that SQLite cannot read was once a store."""
        with contextlib.suppress(OSError):
            if self.name == os.path.realpath(find_default_path()):
                return True
        with contextlib.suppress(OSError):  # Other programs leave such a file too, but not private.
            mark = os.stat(f"{self.name}.lock")
            if not (mark.st_size or mark.st_mode & 0o077):
                return True
        with open(self.name, "rb") as file:
            opening = file.read(65_536)
        return opening.startswith(b"SQLite") and _SCHEMA in opening

    def _refuse(self) -> StoreError:
        return StoreError(f"{self.name} is not a Pacekeeper store, and was left as it is")

    def _identify(self) -> tuple[int, int] | None:
        """Give what changes after a fork, and when another process has set the file aside."""
        try:
            return os.getpid(), 0 if self.name == _MEMORY else os.stat(self.name).st_ino
        except FileNotFoundError:
            return None

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()

    def _set_aside(self) -> None:
        self._disconnect()
        if self._opened == self._identify() and not self._is_ours():
            raise self._refuse()
        # Many processes may find the damage at once, and only one may move the file.
        turn = sqlite3.connect(self._lock_file(), timeout=WAIT_SECONDS, isolation_level=None)
        try:
            turn.execute("BEGIN EXCLUSIVE")
            if self._opened is None or self._opened != self._identify():
                return
            aside = f"{self.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
            for suffix in ("-wal", "-shm", ""):
                if os.path.exists(self.name + suffix):
                    os.rename(self.name + suffix, aside + suffix)
        finally:
            turn.close()
        self._warn(f"the session store was damaged, so sessions start afresh; it is now {aside}")

    def _lock_file(self) -> str:
        path = f"{self.name}.lock"
        if not os.path.exists(path):
            os.close(files.open_private(path, os.O_CREAT | os.O_WRONLY))
        return path
