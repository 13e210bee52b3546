"""Local files for what must reach the user even when the store is what has failed.

Each conversation has a folder, which is emptied when a turn ends:

- `MESSAGE.held`: a message under way, as {"format", "next", "owed", "stream"}. `next` is the batch
  whose turn it is, and `owed` is shaped text that did not fit in the last answer. Under a
  policy that redacts, `stream` has only guarded text, and `sealed` is the whole of it, encrypted.
- `MESSAGE.next`: the same, written before a batch answers and renamed once it has. If the call dies
  in between, this has its text and `.held` says what is sure to have been shown.
- `MESSAGE.off`: shaping that message has failed, so its other batches pass, each guarded alone.
  It is empty, unless `forget` has erased what the message held back.
- `CALL.excerpt`: what to show of a message that waits for its revision. The call that shows it
  first renames it to end in `.taken`.
- `tool`: a tool has been called since the latest message began.
- `*.note`: a failure to tell of, from a call whose answer the user does not see.
"""

import contextlib
import glob
import math
import os
import time

from pacekeeper import files, paths
from pacekeeper.errors import InputError
from pacekeeper.hosts.agents import held
from pacekeeper.hosts.agents.dialect import AGENTS
from pacekeeper.hosts.agents.held import Held, Move, digest, wait_until

_TOOL_SECONDS = 0.3


class Spool:
    def __init__(self, agent: str, session_id: str, call_id: str, afterwards: list[Move]) -> None:
        """`afterwards` gets the removal of each file whose text this call takes to show."""
        self._root = os.path.join(paths.user_folder("state"), agent)
        self.folder = os.path.join(self._root, _name_file(session_id))
        self._tool = os.path.join(self.folder, "tool")
        self._excerpt = os.path.join(self.folder, f"{_name_file(call_id)}.excerpt")
        self._taken = f".{_name_file(call_id)}.taken"
        self._afterwards = afterwards
        self._abandoned: set[str] = set()  # What `settle` waited for in vain.

    def open_message(self, message_id: str, *, seals: bool) -> Held:
        """Give a message's files. Those that are sealed with its id are not named after it."""
        plain = Held(os.path.join(self.folder, _name_file(message_id)))
        sealed = Held(os.path.join(self.folder, f"sealed-{digest(message_id)}"), message_id)
        return sealed if sealed.exists() or (seals and not plain.exists()) else plain

    def note(self, problems: list[str]) -> None:
        # What stops this will stop the next prompt too, which can say so.
        with contextlib.suppress(OSError):
            for problem in problems:
                _write(os.path.join(self.folder, f"{digest(problem)}.note"), problem)

    def keep(self, text: str) -> str:
        """Write a text to a file for the user to open, and give its path."""
        path = os.path.join(self._root, f"{time.strftime('%Y%m%d-%H%M%S')}-{digest(text)[:6]}.md")
        _write(path, text)
        return path

    def keep_excerpt(self, text: str) -> None:
        """Leave this call's excerpt, or with no text take it back."""
        if text:
            _write(self._excerpt, text)
        else:
            files.remove(self._excerpt)

    def read_excerpt(self) -> str:
        return "\n\n".join(_read_texts(self._list_files(), ".excerpt"))

    def take_excerpt(self, *, own: bool = False) -> str:
        """Take an earlier call's excerpt, or this call's own, for this call alone to show."""
        suffix = f"{'.own' if own else '.earlier'}{self._taken}"
        for name in self._list_files():
            if name.endswith(".excerpt") and (name == self._excerpt) == own:
                with contextlib.suppress(OSError):  # Another call has it.
                    os.rename(name, name + suffix)
        names = [name for name in self._list_files() if name.endswith(suffix)]
        self._afterwards += [(name, None) for name in names]
        return "\n\n".join(_read_texts(names, suffix))

    def note_tool(self) -> bool:
        """Leave word that a tool is called. True if a message is under way, and will see it."""
        with contextlib.suppress(OSError):
            os.close(files.open_private(self._tool, os.O_CREAT | os.O_WRONLY))
        return bool(_find_under_way(self._list_files()))

    def forget_tool(self) -> None:
        files.remove(self._tool)

    def tool_follows(self, *, wait: bool) -> bool:
        """Say whether a tool call follows the latest message. It may be a moment behind."""
        return wait_until(lambda: os.path.exists(self._tool), _TOOL_SECONDS if wait else 0)

    def settle(self, *, if_recent: bool = False) -> None:
        """Wait for the last batch of a message, which the host does not do before it goes on."""

        def is_settled() -> bool:
            self._abandoned = _find_in_use(self._list_files())
            return not self._abandoned

        stamp = files.stamp(self.folder) if if_recent else None
        idle = max(0.0, time.time() - stamp.mtime_ns / 1e9) if stamp else 0.0
        wait_until(is_settled, held.PATIENCE - idle)

    def sweep(self, problems: list[str]) -> str:
        """Take the text that was held back and never shown, and add the notes to `problems`.

        What another call has begun since `settle` is left to it: this call may have overtaken it.
        """
        names = [n for n in self._list_files() if not n.endswith((".excerpt", self._taken))]
        begun = _find_in_use(names) - self._abandoned
        names = [name for name in names if os.path.splitext(name)[0] not in begun]
        texts = _read_texts(names, ".taken")
        problems += _read_texts(names, ".note")
        for stem in _find_messages(names):
            try:
                texts.append(Held(stem).read_unshown())
            except InputError as error:
                problems.append(str(error))
        self._afterwards += [(name, None) for name in names]
        return "\n\n".join(text.lstrip("\n") for text in texts if text.strip())

    def has_erased_message(self) -> bool:
        return bool(_read_texts(self._list_files(), ".off"))

    def has_dropped_message(self) -> bool:
        """Say whether a message of this turn may have found no place here."""
        try:
            _write(probe := os.path.join(self.folder, "probe"), "probe")
        except OSError:
            return True
        files.remove(probe)
        return any(name.endswith(".off") for name in self._list_files())

    def _list_files(self) -> list[str]:
        """List the conversation's files, the oldest first."""
        while os.path.isdir(self.folder):
            try:
                names = [os.path.join(self.folder, name) for name in os.listdir(self.folder)]
                return sorted(names, key=lambda name: os.lstat(name).st_mtime_ns)
            except FileNotFoundError:  # Another call has just removed one.
                continue
            except OSError:
                break
        return []


def remove_files(*, before: float) -> int:
    """Remove what any agent's hook wrote before that time, and give how many files that was."""

    def is_old(path: str) -> bool:
        return bool((stamp := files.stamp(path)) and stamp.mtime_ns / 1e9 < before)

    removed = 0
    for root in (os.path.join(paths.user_folder("state"), agent) for agent in AGENTS):
        for folder, _, names in os.walk(root, topdown=False):
            was_old = is_old(folder)
            found = (os.path.join(folder, name) for name in names)
            removed += sum(map(files.remove, filter(is_old, found)))
            if was_old:
                with contextlib.suppress(OSError):  # It holds something newer.
                    os.rmdir(folder)
    return removed


def erase_files() -> int:
    """Remove them all. Leave word with each message under way, so that `stop` shows it whole."""
    names = glob.glob(os.path.join(glob.escape(paths.user_folder("state")), "*", "*", "*"))
    removed = remove_files(before=math.inf)
    for stem in _find_messages(names):
        with contextlib.suppress(OSError):
            _write(f"{stem}.off", "erased")
    return removed


def _write(path: str, text: str) -> None:
    files.write_atomically(path, text.encode(errors="replace"))


def _read_texts(names: list[str], suffix: str) -> list[str]:
    written = (files.read(name) for name in names if name.endswith(suffix))
    return [content.decode(errors="replace") for content in written if content]


def _find_messages(names: list[str]) -> list[str]:
    return [*dict.fromkeys(name[:-5] for name in names if name.endswith((".held", ".next")))]


def _find_under_way(names: list[str]) -> set[str]:
    return {stem for stem in _find_messages(names) if f"{stem}.off" not in names}


def _find_in_use(names: list[str]) -> set[str]:
    """Give the stems of the files whose text some call has yet to show."""
    taken = {name.removesuffix(".taken") for name in names if name.endswith(".taken")}
    return _find_under_way(names) | taken


def _name_file(identifier: str) -> str:
    plain = identifier.isascii() and identifier.replace("-", "").isalnum()
    return identifier if plain and len(identifier) <= 64 else f"_{digest(identifier)}"
