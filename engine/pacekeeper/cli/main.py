"""The entry point: sets up the streams, and hands over to a command.

`pacekeeper run` starts its command before the engine is imported, so that the command does not wait
for it. That is why this module imports nothing of the engine until it is needed.
Exit status: 0 fine, 1 errors found or tests failed, 2 unusable input.
"""

import gc
import os
import sys


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if argv[:1] == ["hook"] and argv[1:] and not {"-h", "--help"}.intersection(argv):
        from pacekeeper.hosts.resident import client

        # The resident reads the options: an exit status of 2 from here would block the user.
        return client.main(argv[1:])
    if sys.stdout is None:
        print("pacekeeper: standard output is closed", file=sys.stderr)
        return 2
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # A console's code page must not stop a reply.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = _run(argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        from pacekeeper.text.cells import safe

        place = f"{error.filename}: " if error.filename else ""
        print(safe(f"pacekeeper: {place}{error.strerror or error}"), file=sys.stderr)
        return 2
    return status


def _run(argv: list[str]) -> int:
    gc.set_threshold(50_000)  # Loading a policy makes many small objects, and no cycles.
    if argv[:1] == ["run"] and os.name == "posix":
        from pacekeeper.cli import launch

        if (status := launch.at_once(argv[1:])) is not None:
            return status
    from pacekeeper.cli import commands

    return commands.run(argv)
