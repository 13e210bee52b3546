"""Handing the desk's watcher the window that the person last used, and starting one if need be."""

import contextlib
import os
import sqlite3
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from pacekeeper import files, paths
from pacekeeper.hosts.agents import parent
from pacekeeper.hosts.agents.options import Options
from pacekeeper.hosts.agents.setup import Setup

HAS_RESIDENT = os.name == "posix"


class Seat(NamedTuple):
    """A call from a window of the person's, which tells how to reach their desk."""

    options: Options
    terminal: str
    at: float


SEATS: deque[Seat] = deque(maxlen=32)  # The resident's watcher takes them from here.


def note_seat(setup: Setup) -> None:
    options = setup.options
    if options.fault or not needs_watcher(setup):
        return
    SEATS.append(Seat(options, parent.find_terminal(options.environ), time.time()))
    if not HAS_RESIDENT and options.environ.get("PACEKEEPER_RESIDENT") != "off":
        _start_watcher(options)


def needs_watcher(setup: Setup) -> bool:
    return setup.evaluator.clock == "person" and setup.hears("active")


@contextlib.contextmanager
def lock_watcher() -> Iterator[bool]:
    """Say whether no other watcher holds the lock. SQLite's works on every system."""
    path = os.path.join(paths.user_folder("state"), "watcher.lock")
    files.make_folder(os.path.dirname(path))
    with contextlib.closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as lock:
        with contextlib.suppress(sqlite3.OperationalError):
            lock.execute("BEGIN EXCLUSIVE")
        yield lock.in_transaction


def _start_watcher(options: Options) -> None:
    with lock_watcher() as is_free:
        if not is_free:
            return
    flags = ("CREATE_NO_WINDOW", "CREATE_NEW_PROCESS_GROUP")
    subprocess.Popen(
        [sys.executable, "-P", "-m", "pacekeeper.hosts.desk", options.folder, *options.arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=os.path.abspath(os.sep),
        env=options.environ,
        creationflags=sum(getattr(subprocess, flag, 0) for flag in flags),
    )
