"""Private files and folders, writing a file whole, and noticing that one changed."""

import os
from collections.abc import Iterable
from typing import NamedTuple


class Stamp(NamedTuple):
    """What differs after a file is saved, even by a tool that puts its old time back."""

    size: int
    mtime_ns: int
    ctime_ns: int
    inode: int


def stamp(path: str) -> Stamp | None:
    """Give the stamp of a file or folder, or None if there is none to be seen at `path`."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return Stamp(status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)


def stamps(paths: Iterable[str]) -> dict[str, Stamp | None]:
    return {path: stamp(path) for path in paths}


def make_folder(folder: str) -> None:
    """Make a private folder. `os.makedirs` would let everyone read those on the way."""
    if folder and not os.path.isdir(folder):
        make_folder(os.path.dirname(folder.rstrip(os.sep)))
        try:
            os.mkdir(folder, 0o700)
        except FileExistsError:
            if not os.path.isdir(folder):
                raise


def open_private(path: str, flags: int) -> int:
    """Open a file that only its owner can read, as an `opener` for `open()`."""
    make_folder(os.path.dirname(path))
    return os.open(path, flags, 0o600)


def read(path: str) -> bytes | None:
    """Give a file's content, or None if it cannot be read."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return None


def remove(path: str) -> bool:
    """Remove a file, and say whether this call did."""
    try:
        os.remove(path)
    except OSError:
        return False
    return True


def write_atomically(
    path: str, content: bytes | Iterable[bytes], *, mode: int | None = 0o600, sync: bool = False
) -> None:
    """Write a whole file so that a reader sees the old content or the new, never a part.

    Missing folders are made, for their owner only. With `mode=None` the file is an ordinary one,
    as `open()` makes it: the umask decides who reads it, and its folder has to exist.
    """
    scratch = f"{path}.{os.urandom(6).hex()}.tmp"
    try:
        with open(scratch, "xb", opener=None if mode is None else open_private) as file:
            file.writelines([content] if isinstance(content, bytes) else content)
            if sync:
                file.flush()
                os.fsync(file.fileno())
        if mode is not None:
            os.chmod(scratch, mode)
        os.replace(scratch, path)
    except BaseException as error:
        remove(scratch)
        if isinstance(error, OSError):
            raise OSError(error.errno, error.strerror, path) from None
        raise
