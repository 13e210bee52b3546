"""A change to one of the user's files, worked out before any is made."""

import contextlib
import difflib
import errno
import glob
import os
import stat
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass

from pacekeeper import files
from pacekeeper.errors import InputError
from pacekeeper.text.encoding import decode

_BACKUP = ".pacekeeper-backup-"


class File:
    """A file as it was when it was read. `content` is None if there was none."""

    def __init__(self, path: str) -> None:
        self.path = os.path.realpath(os.path.expanduser(path))  # A link stays a link.
        try:
            with open(self.path, "rb") as file:
                self.content: bytes | None = file.read()
        except FileNotFoundError:
            self.content = None

    def list_backups(self) -> list[str]:
        """List them, the newest first."""
        return sorted(glob.glob(f"{glob.escape(self.path)}{_BACKUP}*"), reverse=True)


@dataclass
class Change:
    file: File
    content: bytes | None  # None removes the file.
    backs_up: bool = True
    backup: str = ""  # Its path, once the change is made.

    @property
    def is_needed(self) -> bool:
        return self.content != self.file.content

    def diff(self) -> str:
        old, new = (decode(text or b"").splitlines() for text in (self.file.content, self.content))
        path = self.file.path
        return "\n".join(difflib.unified_diff(old, new, path, path, lineterm=""))


@contextlib.contextmanager
def wait_for_others() -> Iterator[None]:
    """Keep other installers out, from the first read to the last write."""
    if sys.platform == "win32":
        import msvcrt

        with open(os.path.join(tempfile.gettempdir(), "pacekeeper-setup.lock"), "wb") as lock:
            msvcrt.locking(lock.fileno(), msvcrt.LK_LOCK, 1)
            yield
    else:
        import fcntl

        with contextlib.ExitStack() as held:
            with contextlib.suppress(OSError):  # `make` still refuses a file that has changed.
                home = os.open(os.path.expanduser("~"), os.O_RDONLY)
                held.callback(os.close, home)
                fcntl.flock(home, fcntl.LOCK_EX)
            yield


def make(changes: list[Change]) -> None:
    """Make them all. If one fails, those before it are taken back."""
    with contextlib.ExitStack() as undo:
        for change in changes:
            if change.is_needed:
                _make(change, undo)
        undo.pop_all()


def _make(change: Change, undo: contextlib.ExitStack) -> None:
    path, old, mode = change.file.path, change.file.content, 0o600
    if files.read(path) != old:
        raise InputError(f"{path} changed meanwhile, so it was left alone; try again")
    if old is not None:
        mode = stat.S_IMODE(os.stat(path).st_mode)
        if not mode & stat.S_IWUSR:  # Renaming another file over it would work.
            raise PermissionError(errno.EACCES, "the file is read-only", path)
        if change.backs_up:
            stamp = f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-{time.time_ns() % 10**9:09}"
            change.backup = f"{path}{_BACKUP}{stamp}"
            files.write_atomically(change.backup, old, sync=True)
            undo.callback(files.remove, change.backup)
    _write(path, change.content, mode)
    undo.callback(_write, path, old, mode)


def _write(path: str, content: bytes | None, mode: int) -> None:
    if content is None:
        os.remove(path)
    else:
        files.write_atomically(path, content, mode=mode, sync=True)
