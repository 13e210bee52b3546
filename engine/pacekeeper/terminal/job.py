"""Starting a command as a shell would: in place of this process, or on a terminal of its own.

On its own terminal the command runs under a small leader process. Without one, the kernel would
ignore Ctrl-Z there, and would hang up on whatever the command leaves running when it ends.
"""

import errno
import fcntl
import os
import resource
import signal
import sys
import termios
from contextlib import suppress
from typing import NoReturn

from pacekeeper.terminal.console import Console
from pacekeeper.text.cells import safe

_NUMBER_BYTES = 4


def become(command: list[str]) -> NoReturn:
    """Replace this process with the command, or exit with 126 or 127."""
    _undo_python()
    try:
        try:
            os.execvp(command[0], command)
        except OSError as error:
            if error.errno != errno.ENOEXEC:
                raise
            os.execv("/bin/sh", ["sh", "-c", 'exec "$0" "$@"', *command])  # A script with no #!.
    except (OSError, ValueError) as error:
        missing = isinstance(error, FileNotFoundError | ValueError)
        reason = "command not found" if missing else getattr(error, "strerror", error)
        try:
            print(safe(f"pacekeeper: {command[0]}: {reason}"), file=sys.stderr, flush=True)
        finally:
            os._exit(127 if missing else 126)


def _undo_python() -> None:
    """Python ignores two signals and may set LC_CTYPE. The command must inherit neither."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    try:
        with open("/proc/self/environ", "rb") as file:
            at_start = dict(entry.partition(b"=")[::2] for entry in file.read().split(b"\0"))
    except OSError:
        return
    os.environb.pop(b"LC_CTYPE", None)
    if b"LC_CTYPE" in at_start:
        os.environb[b"LC_CTYPE"] = at_start[b"LC_CTYPE"]


class Job:
    """A command on the console's twin, which takes the console's place in the standard streams."""

    def __init__(self, command: list[str], console: Console, mask: set[int]) -> None:
        self.reports, report = os.pipe()
        self._leader = os.fork()
        if not self._leader:
            try:
                os.close(console.master)
                _lead(command, console.slave, console.streams, mask, report)
            finally:
                os._exit(1)
        os.close(report)
        if not (pid := self._read()):
            raise ChildProcessError("the command was not started")
        self._pid = pid

    def next_status(self) -> int:
        """Read the wait status with which the command stopped or ended, once `reports` has it."""
        status = self._read()
        if status is not None and os.WIFSTOPPED(status):
            return status
        leaders = os.waitpid(self._leader, 0)[1]
        return leaders if status is None else status

    def signal(self, number: int, *, group: bool) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.kill(-self._pid if group else self._pid, number)

    def _read(self) -> int | None:
        data = os.read(self.reports, _NUMBER_BYTES)
        return int.from_bytes(data) if data else None


def _lead(command: list[str], slave: int, streams: list[int], mask: set[int], report: int) -> None:
    os.setsid()
    fcntl.ioctl(slave, termios.TIOCSCTTY, 0)
    signal.pthread_sigmask(signal.SIG_SETMASK, {signal.SIGTTOU, signal.SIGINT, signal.SIGTSTP})
    pid = os.fork()
    if not pid:
        os.setpgid(0, 0)
        os.tcsetpgrp(slave, os.getpid())
        for stream in streams:
            os.dup2(slave, stream)
        os.write(report, os.getpid().to_bytes(_NUMBER_BYTES))
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        become(command)
    while os.WIFSTOPPED(status := os.waitpid(pid, os.WUNTRACED)[1]):
        os.write(report, status.to_bytes(_NUMBER_BYTES))
    os.write(report, status.to_bytes(_NUMBER_BYTES))
    os.tcsetpgrp(slave, os.getpid())  # The hang-up at our exit goes to the group in front.


def end_like(status: int, *, group: bool = False) -> int:
    """Give the command's exit status, or end this process by the signal that ended it."""
    if not os.WIFSIGNALED(status):
        return os.WEXITSTATUS(status)
    number = os.WTERMSIG(status)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # Ours would overwrite the command's.
    if number != signal.SIGKILL:
        signal.signal(number, signal.SIG_DFL)
    os.kill(0 if group else os.getpid(), number)
    return 128 + number
