"""The resident: it answers each hook call in a thread of its own, so that none waits for another.

A client starts it, and hands it a listening socket and the lock that makes it the only one. It
keeps nothing that is not also on disk, so it may be killed at any time. While a person's session
runs, another thread watches their desk.
"""

import contextlib
import gc
import marshal
import os
import socket
import sys
import threading
import time
from pathlib import Path

import pacekeeper
from pacekeeper import files
from pacekeeper.hosts.agents.hooks import Hooks
from pacekeeper.hosts.desk.watcher import Watcher
from pacekeeper.hosts.resident import client

IDLE_SECONDS = 600.0
LOOK_SECONDS = 2.0  # Between looks at its folder, and at least between looks at its code.
_CLIENT_SECONDS = 30.0


class Resident:
    def __init__(self, listener: socket.socket, address: str) -> None:
        self._listener, self._address = listener, address
        self.watcher = Watcher()
        self._calls: list[threading.Thread] = []
        # An install replaces every file, so one is enough to look at before each call. A checkout
        # can change anywhere.
        code = Path(pacekeeper.__file__).parent.rglob("*")
        self._vital = files.stamps([address, pacekeeper.__file__])
        self._code = files.stamps([str(path) for path in code if path.suffix in (".py", ".yaml")])

    def serve(self, hooks: Hooks) -> None:
        """Take calls until it has long had nothing to do, its socket goes or its code changes."""
        self._listener.settimeout(LOOK_SECONDS)
        called = looked = time.monotonic()
        while time.monotonic() - called < IDLE_SECONDS or self.watcher.is_watching:
            connection = None
            with contextlib.suppress(TimeoutError, ConnectionError):
                connection, _ = self._listener.accept()
            watched = self._vital
            if connection and time.monotonic() - looked >= LOOK_SECONDS:
                watched, looked = self._vital | self._code, time.monotonic()
            if files.stamps(watched) != watched or not watched[self._address]:
                self._listener.close()  # First, so that this client's next try starts a new one.
                if connection:
                    connection.close()
                return
            if connection:
                called = time.monotonic()
                call = threading.Thread(target=_answer, args=(connection, hooks))
                call.start()
                self._calls = [*filter(threading.Thread.is_alive, self._calls), call]

    def finish(self) -> None:
        """Wait for the calls under way."""
        for call in self._calls:
            call.join()


def _answer(connection: socket.socket, hooks: Hooks) -> None:
    with connection, contextlib.suppress(OSError, EOFError, ValueError):  # The client has gone.
        connection.settimeout(_CLIENT_SECONDS)
        connection.sendall(client.READY)
        request: client.Request = marshal.loads(client.receive(connection))
        time.tzset()  # The machine may have moved to another time zone.
        connection.sendall(marshal.dumps(hooks.answer(*request)))


def main() -> None:
    address, descriptor, lock = sys.argv[1], *map(int, sys.argv[2:])
    gc.freeze()  # No call should wait while the collector walks the modules.
    with Hooks() as hooks:
        with socket.socket(fileno=descriptor) as listener:
            resident = Resident(listener, address)
            threading.Thread(target=resident.watcher.run, daemon=True).start()
            resident.serve(hooks)
        os.ftruncate(lock, 0)  # It holds this process's id.
        os.close(lock)
        resident.finish()


if __name__ == "__main__":
    main()
