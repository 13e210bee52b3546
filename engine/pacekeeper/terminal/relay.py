"""Running a command on a terminal of its own, with bytes and signals passed on unchanged.

Only by carrying the output can we be sure to erase a tip before it.
"""

import os
import select
import signal
import termios
from contextlib import suppress

from pacekeeper.terminal import TICK_SECONDS
from pacekeeper.terminal import console as consoles
from pacekeeper.terminal import job as jobs
from pacekeeper.terminal.companion import Companion, Serve
from pacekeeper.terminal.console import Console

# A terminal sends the first kind to a whole group. The second kind is meant for one process.
_FOR_GROUP = (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP, signal.SIGTSTP)
_FOR_PROCESS = (signal.SIGTERM, signal.SIGUSR1, signal.SIGUSR2, signal.SIGALRM)
_HANDLED = (*_FOR_GROUP, *_FOR_PROCESS, signal.SIGWINCH, signal.SIGCONT)
_CHUNK = 65536
_DRAIN_READS = 256  # More than a terminal can hold, but an end to a child that never stops.


def run(command: list[str], serve: Serve) -> int:
    """Run the command and give its exit status. Where no tip could be shown, just become it."""
    console = consoles.find()
    if console is None:
        jobs.become(command)
    mask = {int(number) for number in signal.pthread_sigmask(signal.SIG_BLOCK, _HANDLED)}
    try:
        job = jobs.Job(command, console, mask)
    except OSError:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        jobs.become(command)
    relay = Relay(console, job, Companion(console, command, serve))
    signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return relay.run()


class Relay:
    def __init__(self, console: Console, job: jobs.Job, companion: Companion) -> None:
        self._console, self._job, self._companion = console, job, companion
        self._master = console.master
        self._keys = b""  # Typed, and not yet taken by the command's terminal.
        self._interrupted = False
        self._signals, wake = os.pipe()
        os.set_blocking(wake, False)
        signal.set_wakeup_fd(wake)
        for number in _HANDLED:
            signal.signal(number, lambda *_: None)

    def run(self) -> int:
        try:
            status = self._carry()
            os.close(self._console.slave)
            outlived = self._drain()
        finally:
            self._console.give_back()
        self._companion.finish(os.WEXITSTATUS(status) if os.WIFEXITED(status) else None)
        if outlived:
            self._carry_on_behind()
        # The key reached only the command. A script that called us has to stop as well.
        by_key = self._interrupted and os.WTERMSIG(status) == signal.SIGINT
        return jobs.end_like(status, group=by_key and self._console.is_ours())

    def _carry(self) -> int:
        console, job = self._console, self._job
        while True:
            if not console.taken and console.in_front():  # At the start, and after `fg`.
                console.take()
            sources = [self._master, job.reports, self._signals]
            if console.taken and console.keyboard is not None and not self._keys:
                sources.append(console.keyboard)
            sinks = [self._master] if self._keys else []
            ready = select.select(sources, sinks, [], TICK_SECONDS)[0]
            if self._signals in ready:
                self._pass_signals()
            if self._master in ready:
                self._pass_output()
            if console.keyboard in ready or self._keys:
                self._pass_keys()
            if job.reports in ready:
                if not os.WIFSTOPPED(status := job.next_status()):
                    return status
                self._suspend()
            self._companion.step()

    def _pass_output(self) -> bool | None:
        """Return True if there was some, False if not yet, and None if there never will be."""
        try:
            output = os.read(self._master, _CHUNK)
        except BlockingIOError:
            return False
        except OSError:
            return None
        self._companion.show(output)
        return True if output else None

    def _pass_keys(self) -> None:
        console = self._console
        if not self._keys and console.keyboard is not None:
            with suppress(OSError):
                self._keys = os.read(console.keyboard, _CHUNK)
            if not self._keys:  # The terminal has hung up.
                console.keyboard = None
                return
            self._interrupted = console.interrupt_key in self._keys
            self._companion.note_keys(self._keys)
        with suppress(BlockingIOError):
            self._keys = self._keys[os.write(self._master, self._keys) :]

    def _pass_signals(self) -> None:
        for number in os.read(self._signals, _CHUNK):
            if number == signal.SIGWINCH:
                self._companion.show()
                self._console.copy_size()
            elif number == signal.SIGCONT:
                self._console.take()  # The shell has set its own modes meanwhile.
            else:
                self._job.signal(number, group=number in _FOR_GROUP)

    def _suspend(self) -> None:
        """Stop as the command has, and wake it when the shell wakes us."""
        self._drain()
        self._console.give_back()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(0 if self._console.is_ours() else os.getpid(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        self._console.copy_size()
        self._job.signal(signal.SIGCONT, group=True)

    def _drain(self) -> bool:
        """Erase the tip and pass on the output. True if some process could still write more."""
        self._companion.show()
        for _ in range(_DRAIN_READS):
            if not (passed := self._pass_output()):
                return passed is False
        return True

    def _carry_on_behind(self) -> None:
        """Carry the output of a process that the command left running, until it lets go."""
        with suppress(OSError, termios.error):
            if os.fork():
                return
            try:
                os.setsid()
                signal.signal(signal.SIGTERM, signal.SIG_DFL)
                self._console.pass_output_as_is()
                os.set_blocking(self._master, True)
                while output := os.read(self._master, _CHUNK):
                    self._console.write(output)
            finally:
                os._exit(0)
