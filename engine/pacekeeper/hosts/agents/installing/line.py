"""The shell line that an agent's settings hold, and reading one back."""

import itertools
import os
import re
import shlex
import sys
from pathlib import Path

from pacekeeper.errors import InputError
from pacekeeper.hosts.agents.installing.places import Place

CLIENT_FOLDER = (Path(__file__).absolute().parents[2] / "resident").as_posix()
IS_WINDOWS = os.name == "nt"
_WRAP = "--wrap"  # The client runs this option's command too, and prints its output first.
_THROUGH_CMD = "cmd /d /c call "
_POWERSHELL_QUOTE = "['‘’‚‛]"
_POWERSHELL_WORD = re.compile(rf"'((?:{_POWERSHELL_QUOTE}{{2}}|[^'])*)'")


def make_command(arguments: list[str]) -> list[str]:
    """Give the quickest way to run the resident's client.

    It is not run as a script: once that was uninstalled, Python would exit with 2, which an agent
    takes as an order to block the user.
    """
    code = "import sys; sys.path.append(sys.argv.pop(1)); import client; client.main(sys.argv[1:])"
    python = sys.executable.replace(os.sep, "/")  # For Git Bash.
    return [python, "-P", "-S", "-c", code, CLIENT_FOLDER, *arguments]


def write_for(place: Place, command: list[str]) -> str:
    """Write a line for the shell in which this agent runs a hook."""
    if IS_WINDOWS and place.windows_shell == "powershell":
        return write_for_powershell(command)
    if IS_WINDOWS and place.windows_shell == "either":
        return _write_for_either(command)
    line = write_for_sh(command)
    return line.replace("$", "$''") if place.expands_variables else line


def write_for_sh(command: list[str], wrapped: str = "", *, unless: str = "") -> str:
    """Write a line that is quiet once Python or the client is gone.

    `wrapped` is the user's own status line, which goes on working either way. The line is quiet too
    where the variable named by `unless` is set.
    """
    line = shlex.join([*command, _WRAP, wrapped] if wrapped else command)
    if IS_WINDOWS:
        return line
    test = shlex.join(["test", "-x", command[0], "-a", "-f", f"{CLIENT_FOLDER}/client.py"])
    test += f' -a -z "${unless}"' if unless else ""
    instead = shlex.join(["exec", "sh", "-c", wrapped]) if wrapped else "exit 0"
    return f"{test} || {instead}; exec {line}"


def write_for_powershell(command: list[str]) -> str:
    """Write a line in which no name follows a `$`, since Gemini CLI would expand it."""
    doubled = (re.sub(_POWERSHELL_QUOTE, r"\g<0>\g<0>", word) for word in command)
    parted = (word.replace("$", "$'+'") for word in doubled)
    return "& " + " ".join(f"('{word}')" if "$" in word else f"'{word}'" for word in parted)


def _write_for_either(command: list[str]) -> str:
    """Write a line that PowerShell and cmd.exe read alike: neither takes the other's first word."""
    for word in command:
        # PowerShell hands a word with no space to cmd.exe without its quotes.
        if found := re.search(r'["“”„$`%^\r\n]' if " " in word else r'["“”„$`%^\r\n&|<>]', word):
            raise InputError(f"a hook's line on Windows cannot hold the {found[0]!r} in {word}")
    return _THROUGH_CMD + " ".join(f'"{word}"' for word in command)


def read(line: str) -> list[str]:
    """Give the one command that a line runs. A pipeline has none, nor has a user's own list."""
    if line.startswith(_THROUGH_CMD):
        found: list[str] = re.findall('"([^"]*)"', line)
        return found if line == _THROUGH_CMD + " ".join(f'"{word}"' for word in found) else []
    if line.startswith("& "):
        quoted = _POWERSHELL_WORD.findall(line.replace("$'+'", "$"))
        found = [re.sub(rf"({_POWERSHELL_QUOTE})\1", r"\1", word) for word in quoted]
        return found if line == write_for_powershell(found) else []
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    try:
        found = list(lexer)
    except ValueError:
        return []
    if found[:2] == ["test", "-x"] and ";" in found:
        found = found[found.index(";") + 2 :]
    return found if all(word.strip(lexer.punctuation_chars) for word in found) else []


def is_hook(line: str, agent: str) -> bool:
    """Say whether a line is the hook and nothing more, of this installation or of any other."""
    program, *words = read(line) or [""]
    if os.path.basename(program).removesuffix(".exe") == "pacekeeper":
        return words[:2] == ["hook", agent]
    pairs = itertools.pairwise(words)
    return any(one.endswith("/pacekeeper/hosts/resident") and two == agent for one, two in pairs)


def find_wrapped(line: str) -> str:
    """Give the user's own status line, if this line wraps one."""
    return next((value for flag, value in itertools.pairwise(read(line)) if flag == _WRAP), "")
