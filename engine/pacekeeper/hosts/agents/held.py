"""One message under way, in the files that `spool` describes.

A guard needs the draft as it was written, since a secret may run from one batch into the next. So
that no file shows it, the draft is encrypted with the message's id. The agent sends that with each
batch, and we keep it nowhere. Any other call can read only the guarded text.
"""

import base64
import errno
import hashlib
import json
import os
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NotRequired, TypedDict

from pacekeeper import files
from pacekeeper.errors import InputError
from pacekeeper.turn.stream import unseen_rest

if TYPE_CHECKING:
    from nacl.secret import SecretBox

Move = tuple[str, str | None]  # A file and its new name, or None to remove it.

FORMAT = 2  # Format 1 differs only in how it was sealed. Its guarded text is still read.
PATIENCE = 3.0  # Seconds to wait for a call that began earlier.
_POLL_SECONDS = 0.005


class Saved(TypedDict):
    format: int
    next: int
    owed: str
    stream: dict[str, Any]  # As `Stream.state` gives it, or with no stream open `Turn.state`.
    sealed: NotRequired[str]


class Held:
    """Only the batch whose turn it is writes to it."""

    def __init__(self, stem: str, key: str | None = None) -> None:
        self._key = key
        self._path, self._next, self._off = f"{stem}.held", f"{stem}.next", f"{stem}.off"
        self.removal: list[Move] = [(self._next, None), (self._path, None)]

    def exists(self) -> bool:
        return any(map(os.path.exists, (self._path, self._next, self._off)))

    def wait_for_turn(self, index: int) -> Saved | None:
        """Give what the batch before this one left, or None if the message passes as it is.

        Claude Code starts a batch without waiting for the one before it.
        """
        deadline, folder = time.monotonic() + PATIENCE, os.path.dirname(self._path)
        while not os.path.exists(self._off):
            if (saved := self._read(self._path, self._key)) and saved["next"] >= index:
                return saved if saved["next"] == index else None
            files.make_folder(folder)
            if not os.access(folder, os.W_OK):  # The batch before has left nothing to wait for.
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), folder)
            if time.monotonic() > deadline:
                raise TimeoutError("the call for an earlier part of the reply did not finish")
            time.sleep(_POLL_SECONDS)
        return None

    def stage(
        self, index: int, owed: str, stream: dict[str, Any], guard: Callable[[str], str]
    ) -> Move:
        """Write what a batch leaves for the next, and give what makes it count as shown."""
        saved = Saved(format=FORMAT, next=index + 1, owed=owed, stream=stream)
        if self._key is not None:
            sealed = _make_box(self._key).encrypt(json.dumps(stream).encode())
            saved["sealed"] = base64.b64encode(sealed).decode()
            saved["stream"] = {"draft": guard(stream["draft"]), "sent": stream["sent"]}
            saved["stream"] |= {"answer": True} if stream.get("answer") else {}
        files.write_atomically(self._next, json.dumps(saved).encode())
        return self._next, self._path

    def read_unshown(self) -> str:
        """Give the part of the draft that the user may not have seen."""
        staged, saved = self._read(self._next), self._read(self._path)
        if any(one and one["stream"].get("answer") for one in (staged, saved)):
            return ""  # It is unchecked, and the excerpt stands in for it.
        draft = newest["stream"]["draft"] if (newest := staged or saved) else ""
        shown = saved["stream"]["sent"].removesuffix(saved["owed"]) if saved else ""
        return unseen_rest(draft, shown)

    def turn_off(self) -> bool:
        """Give up on the message, and say whether this call is the first to."""
        try:  # An empty file can usually be made even on a full disk.
            os.close(files.open_private(self._off, os.O_CREAT | os.O_EXCL | os.O_WRONLY))
        except OSError as error:
            return not isinstance(error, FileExistsError)
        return True

    def _read(self, path: str, key: str | None = None) -> Saved | None:
        if (content := files.read(path)) is None:
            return None
        try:
            saved: Saved = json.loads(content)
            if key is not None and "sealed" in saved:
                sealed = base64.b64decode(saved["sealed"])
                saved["stream"] = json.loads(_make_box(key).decrypt(sealed))
            texts = (saved["owed"], saved["stream"]["draft"], saved["stream"]["sent"])
            if saved["format"] <= FORMAT and saved["next"] > 0 and {*map(type, texts)} == {str}:
                return saved
        except Exception:  # Its JSON, its shape or its seal.
            pass
        raise InputError("a held part of a reply is damaged; the transcript has the original")


def wait_until(test: Callable[[], bool], seconds: float) -> bool:
    """Wait for another call to make the test true, and say whether it has."""
    deadline = time.monotonic() + seconds
    while not (holds := test()) and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    return holds


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def _make_box(key: str) -> "SecretBox":
    from nacl.secret import SecretBox  # Only a policy that redacts needs it.

    # The file is named by the id's SHA-256, so the key has to be another hash.
    return SecretBox(hashlib.blake2s(key.encode(errors="surrogatepass")).digest())
