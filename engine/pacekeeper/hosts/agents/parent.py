"""What the agent's own process tells, and its hook calls do not: who runs it, and where."""

import fnmatch
import os
import re
from collections.abc import Mapping

from pacekeeper import files
from pacekeeper.hosts.agents.dialect import Dialect

VARIABLE = "PACEKEEPER_PARENT"  # The client puts its parent's process id here.
_ANCESTORS = 4  # A shell or two may stand between the agent and the hook.
_TERMINALS = ("/dev/pts/", "/dev/tty", "/dev/console")


def is_scripted(dialect: Dialect, environ: Mapping[str, str]) -> bool:
    """Say whether a call comes from a run that no person attends."""
    if any(environ.get(name) in values for name, values in dialect.scripted.items()):
        return True
    if not (dialect.scripted_arguments or dialect.scripted_commands):
        return False
    if (arguments := _read_arguments(environ, dialect.agent)) is None:
        return False
    if _find_command(arguments, dialect.value_flags) in dialect.scripted_commands:
        return True
    if any(fnmatch.filter(arguments, pattern) for pattern in dialect.scripted_arguments):
        return True
    if (unless := dialect.needs_terminal_unless) and set(unless).isdisjoint(arguments):
        ends = (_name_open_file(environ[VARIABLE], number) for number in (0, 1))
        return any(end and not end.startswith(_TERMINALS) for end in ends)
    return False


def find_terminal(environ: Mapping[str, str]) -> str:
    """Give the path of the agent's terminal, or "" if that is not known."""
    process = environ.get(VARIABLE, "")
    for _ in range(_ANCESTORS):
        if (source := _name_open_file(process, 0)).startswith(_TERMINALS):
            return source
        if not (source and (status := files.read(f"/proc/{process}/stat"))):
            break
        process = status.rpartition(b")")[2].split()[1].decode()
    return environ.get("SSH_TTY", "")


def _read_arguments(environ: Mapping[str, str], program: str) -> list[str] | None:
    """Give what it was started with, or None if the parent is not seen to be that program."""
    import psutil  # Not every agent needs it.

    try:
        words = psutil.Process(int(environ[VARIABLE])).cmdline()
    except (KeyError, ValueError, psutil.Error):
        return None
    for word in [word for word in words if not word.startswith("-")][:2]:  # Node may run it.
        if re.match(rf"\.?{re.escape(program)}\b", os.path.basename(word)):
            return words[words.index(word) + 1 :]
    return None


def _find_command(arguments: list[str], value_flags: list[str]) -> str:
    """Give the first word that is neither a flag nor a flag's value."""
    words = iter(arguments)
    while (word := next(words, "--")) != "--":
        if word in value_flags:
            next(words, None)
        elif not word.startswith("-"):
            return word
    return ""


def _name_open_file(process: str, number: int) -> str:
    try:
        return os.readlink(f"/proc/{process}/fd/{number}")
    except OSError:  # It is another user's, or has ended, or this is not Linux.
        return ""
