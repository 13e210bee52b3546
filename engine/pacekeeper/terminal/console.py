"""The user's terminal, and the twin of it on which a command runs."""

import fcntl
import os
import select
import signal
import stat
import termios
import tty
from contextlib import suppress

_COOKED = termios.ICANON | termios.ECHO


class Console:
    def __init__(self, streams: list[int]) -> None:
        self.streams = streams  # Which of the standard three are this terminal.
        self.screen = 1 if 1 in streams else 2
        self.keyboard: int | None = 0 if 0 in streams else None
        if self.keyboard is None and self.is_ours():
            self.keyboard = os.open("/dev/tty", os.O_RDONLY)
        self._modes = termios.tcgetattr(self.screen)
        self.interrupt_key: bytes = self._modes[tty.CC][termios.VINTR]
        self.taken = self._gone = False
        self.master, self.slave = os.openpty()  # The twin, with the same modes and size.
        termios.tcsetattr(self.slave, termios.TCSANOW, self._modes)
        os.set_blocking(self.master, False)
        self.copy_size()

    def is_ours(self) -> bool:
        """Tell whether it is the controlling terminal, with this process's group in front."""
        return self._front_group() == os.getpgrp()

    def in_front(self) -> bool:
        return self._front_group() in (None, os.getpgrp())

    def size(self) -> tuple[int, int]:
        columns, rows = os.get_terminal_size(self.screen)
        return columns or 80, rows or 24

    def copy_size(self) -> None:
        with suppress(OSError):
            size = fcntl.ioctl(self.screen, termios.TIOCGWINSZ, bytes(8))
            fcntl.ioctl(self.master, termios.TIOCSWINSZ, size)

    def has_output(self) -> bool:
        return bool(select.select([self.master], [], [], 0)[0])

    def reads_lines(self) -> bool:
        """Say no while the command reads single keys or a password."""
        return bool(termios.tcgetattr(self.master)[tty.LFLAG] & _COOKED == _COOKED)

    def pass_output_as_is(self) -> None:
        modes = termios.tcgetattr(self.master)
        modes[tty.OFLAG] &= ~termios.OPOST
        termios.tcsetattr(self.master, termios.TCSANOW, modes)

    def take(self) -> None:
        """Pass every byte as it is, both ways: the twin does the echoing and the signals."""
        self.taken = False
        with suppress(termios.error):
            if self.in_front():
                tty.setraw(self.screen, termios.TCSANOW)
                self.taken = True
        self.copy_size()

    def give_back(self) -> None:
        with suppress(termios.error):
            if self.taken and self.in_front():
                termios.tcsetattr(self.screen, termios.TCSANOW, self._modes)
        self.taken = False

    def write(self, data: bytes) -> None:
        while data and not self._gone:
            try:
                data = data[os.write(self.screen, data) :]
            except BlockingIOError:
                select.select([], [self.screen], [])
            except OSError:
                self._gone = True

    def _front_group(self) -> int | None:
        try:
            return os.tcgetpgrp(self.screen)
        except OSError:
            return None


def find() -> Console | None:
    """Find the terminal, if there is one and this process has it to itself."""
    streams = [fd for fd in (0, 1, 2) if os.isatty(fd)]
    if not set(streams) - {0} or os.environ.get("TERM") == "dumb":
        return None
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:  # As a script starts `command &`.
        return None
    try:
        files = [os.fstat(fd) for fd in (0, 1, 2)]
        # In a pipeline, other programs read and write the terminal where we cannot see it.
        if any(stat.S_ISFIFO(file.st_mode) or stat.S_ISSOCK(file.st_mode) for file in files):
            return None
        if len({files[fd].st_rdev for fd in streams}) > 1:
            return None
        console = Console(streams)
    except (OSError, termios.error):
        return None
    # Lines that were typed or pasted ahead may be meant for the shell.
    typed_ahead = console.keyboard is not None and select.select([console.keyboard], [], [], 0)[0]
    return console if console.in_front() and not typed_ahead else None
