"""Finding and ending the residents of one temporary home."""

import contextlib
import fcntl
import os
import signal
import time
from pathlib import Path

from pacekeeper.hosts.resident import client
from support.patience import FOR_EVER


def running(folder=None):
    """The ids of the residents that hold a lock in the folder."""
    found = []
    for path in Path(folder or client.find_resident_folder()).glob("*.lock"):
        with path.open() as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                found += map(int, lock.read().split())
    return found


def is_alive(pid):
    """One that has ended may wait for ever to be reaped, in a container."""
    try:
        os.kill(pid, 0)
        return not Path("/proc").exists() or ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


def wait_until(condition):
    deadline = time.monotonic() + FOR_EVER
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextlib.contextmanager
def ended_afterwards():
    folder = client.find_resident_folder()
    try:
        yield
    finally:
        for pid in running(folder):
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        wait_until(lambda: not running(folder))
