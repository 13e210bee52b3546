"""What an agent runs for each hook call: it hands the call to the resident and prints the answer.

The screen waits for this, and a status line runs it all day. So the installed line starts Python
without `site` and imports this file alone, and whatever is seldom needed is imported where it is.
That goes for `os` too, which would add a tenth to Python's start: `system` is the module under it.

One exchange, on a Unix socket in a folder that only its owner can enter:

1. The resident sends `READY`. A client that does not get it has handed over nothing.
2. The client sends a `Request` and closes its half.
3. The resident sends a `Response` and closes.

Both ends are the same Python, so messages are in `marshal`. If an exchange breaks off, the same
request goes to a new resident, and then to this process. Its id keeps it from counting twice.
"""

import _socket
import marshal
import sys
import time

if sys.platform == "win32":
    import os as system
else:
    import posix as system

# The call's id, arguments, folder and environment, and its input unless that is a terminal.
Request = tuple[str, list[str], str, dict[str, str], bytes | None]
# Standard output, standard error, and files to rename (or, with no new name, to remove) once the
# answer is out. So a call that dies sooner has recorded nothing as shown.
Response = tuple[bytes, bytes, list[tuple[str, str | None]]]

READY = b"\x01"
_START_SECONDS = 5.0
_ANSWER_SECONDS = 20.0  # Room for a profile's writer, within the 30 that an agent is told to wait.
_MOST_INPUT = 64 * 1024 * 1024  # More than any hook takes.
# Variables that hold for a whole process. Calls that differ in them get different residents.
_PROCESS_WIDE = ("HOME", "TZ", "LANG", "PACEKEEPER_HOME", "PACEKEEPER_MATCHER", "XDG_CONFIG_HOME")
_PROCESS_WIDE_FAMILIES = (
    *("XDG_STATE_", "PYTHON", "LC_ALL", "LC_CTYPE", "LD_", "DYLD_", "SSL_"),
    *("PACEKEEPER_OTEL", "OTEL_"),
)


def main(arguments: list[str]) -> int:
    """Answer the call on standard input. No failure changes the exit status."""
    try:
        content, environ = _read_input(), _read_environ()
        if arguments[-2:-1] == ["--wrap"]:
            *arguments, _, wrapped = arguments
            _write(1, _run_status_line(wrapped, content))
        environ["PACEKEEPER_HOOK"] = " ".join(sys.orig_argv)
        environ["PACEKEEPER_PARENT"] = str(system.getppid())
        request = (system.urandom(12).hex(), arguments, _find_working_folder(), environ, content)
        response = _ask_resident(request, environ)
        output, errors, moves = response or _answer_here(request)
        _write(1, output)
        move_files(moves)
        _write(2, errors)
        if response and sys.flags.no_site:
            system._exit(0)  # Nothing is left to flush, and an orderly end costs a seventh more.
    except Exception as error:
        print(f"pacekeeper: the hook failed: {error!r}", file=sys.stderr)
    return 0


def move_files(moves: list[tuple[str, str | None]]) -> None:
    for old, new in moves:
        try:
            system.replace(old, new) if new else system.remove(old)
        except OSError:  # Another call got there first. At worst, held text is shown again.
            continue


def find_resident_folder(environ: dict[str, str] | None = None) -> str:
    """Give `resident` in `paths.user_folder("state")`, which costs too much to import."""
    environ = environ or _read_environ()
    usual = "Library/Application Support" if sys.platform == "darwin" else ".local/state"
    base = environ.get("XDG_STATE_HOME") or f"{environ.get('HOME', '~')}/{usual}"
    state = environ.get("PACEKEEPER_HOME") or f"{base}/pacekeeper"
    if not state.startswith("/"):
        import os

        state = os.path.abspath(os.path.expanduser(state))
    return f"{state}/resident"


def receive(connection: _socket.socket) -> bytes:
    """Read all that the other end sends."""
    return b"".join(iter(lambda: connection.recv(1 << 16), b""))


def _run_status_line(command: str, content: bytes | None) -> bytes:
    """Give what the user's own status line prints, as whole lines."""
    import subprocess

    done = subprocess.run(command, shell=True, input=content or b"", stdout=subprocess.PIPE)
    return done.stdout.rstrip(b"\n") + b"\n" if done.stdout.strip() else b""


def _ask_resident(request: Request, environ: dict[str, str]) -> Response | None:
    if sys.platform == "win32" or environ.get("PACEKEEPER_RESIDENT") == "off":
        return None
    for _ in range(2):
        try:
            return _exchange(_connect(environ), request)
        except (ConnectionError, EOFError, ValueError):  # It died, or left to be upgraded.
            continue
        except OSError:
            break
    return None


def _answer_here(request: Request) -> Response:
    if sys.flags.no_site:
        import site

        site.main()
    from pacekeeper.hosts.agents.hooks import Hooks

    with Hooks() as hooks:
        return hooks.answer(*request)


def _exchange(connection: _socket.socket, request: Request) -> Response:
    try:
        if connection.recv(1) != READY:
            raise ConnectionResetError
        connection.settimeout(_ANSWER_SECONDS)
        connection.sendall(marshal.dumps(request))
        connection.shutdown(_socket.SHUT_WR)
        response: Response = marshal.loads(receive(connection))
        return response
    finally:
        connection.close()


def _connect(environ: dict[str, str]) -> _socket.socket:
    folder, back = find_resident_folder(environ), _find_working_folder()
    shared = {name: environ[name] for name in sorted(environ) if _is_process_wide(name)}
    if shared.get("PACEKEEPER_HOME"):
        shared["PACEKEEPER_HOME"] = folder.removesuffix("/resident")  # It may be relative.
    # The machine is part of it because a home folder can be shared.
    identity = ascii((system.uname().nodename, sys.executable, sys.version, __file__, shared))
    name = f"{int.from_bytes(identity.encode()) % (2**64 - 59):016x}"
    if not system.access(folder, system.F_OK):
        import os

        for path in (os.path.dirname(folder), folder):
            os.makedirs(path, 0o700, exist_ok=True)
    system.chdir(folder)  # A socket's path may have only about 100 bytes.
    try:
        status = system.stat(".")
        if status.st_uid != system.geteuid() or status.st_mode & 0o077:
            raise PermissionError(f"{folder} is not private")
        deadline = time.monotonic() + _START_SECONDS
        while time.monotonic() < deadline:
            connection = _socket.socket(_socket.AF_UNIX)
            connection.settimeout(_START_SECONDS)
            try:
                connection.connect(f"{name}.sock")
                return connection
            except (FileNotFoundError, ConnectionRefusedError, BlockingIOError):
                connection.close()
            if not _start(folder, name, shared):
                time.sleep(0.01)
        raise TimeoutError
    finally:
        system.chdir(back)


def _is_process_wide(name: str) -> bool:
    is_proxy = name.endswith(("_proxy", "_PROXY"))
    return is_proxy or name in _PROCESS_WIDE or name.startswith(_PROCESS_WIDE_FAMILIES)


def _start(folder: str, name: str, environ: dict[str, str]) -> bool:
    """Start a resident, unless another process holds the lock that each keeps for life.

    The socket is made here and handed over, so calls can queue on it while the resident loads.
    """
    import fcntl
    import socket
    import subprocess

    with open(f"{name}.lock", "ab", 0) as lock, socket.socket(socket.AF_UNIX) as listener:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        move_files([(address := f"{name}.sock", None)])
        listener.bind(address)
        system.chmod(address, 0o600)
        listener.listen(socket.SOMAXCONN)
        handed = (listener.fileno(), lock.fileno())
        server = [sys.executable, "-P", "-m", "pacekeeper.hosts.resident.server"]
        resident = subprocess.Popen(
            [*server, f"{folder}/{address}", *map(str, handed)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd="/",
            env=environ,
            pass_fds=handed,
            start_new_session=True,
        )
        lock.truncate(0)
        lock.write(b"%d\n" % resident.pid)
    return True


def _find_working_folder() -> str:
    try:
        return system.getcwd()
    except OSError:  # It has been removed.
        return "/"


def _read_environ() -> dict[str, str]:
    if sys.platform == "win32":
        return dict(system.environ)
    codec = sys.getfilesystemencoding(), sys.getfilesystemencodeerrors()
    return {name.decode(*codec): value.decode(*codec) for name, value in system.environ.items()}


def _read_input() -> bytes | None:
    if sys.stdin.isatty():
        return None
    content = sys.stdin.buffer.read(_MOST_INPUT)
    while sys.stdin.buffer.read(1 << 16):  # The agent must be able to finish writing.
        pass
    return content


def _write(descriptor: int, content: bytes) -> None:
    while content:
        content = content[system.write(descriptor, content) :]
