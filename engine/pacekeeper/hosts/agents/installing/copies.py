"""The files that are wholly ours: Claude Code's mod, and the loader in opencode's plugins folder.

Each is known by its first line. A mod can load nothing from outside its folder, so it is copied.
"""

import contextlib
import json
import os
import shutil
from pathlib import Path

from pacekeeper.errors import InputError
from pacekeeper.hosts.agents.installing.change import Change, File
from pacekeeper.hosts.agents.installing.line import CLIENT_FOLDER
from pacekeeper.hosts.agents.scripts import MOD_FORMAT
from pacekeeper.policy import validation

_AGENTS = Path(__file__).parents[1]
_LOADER_LINE = b"// Written by `pacekeeper install opencode`, which replaces any change."
_MOD_LINE = b"// Written by `pacekeeper setup`, which replaces any change."
_MOD_FILES = ("hooks/register.js", "hooks/hooks.json", "state.d.ts", ".claude-plugin/plugin.json")


def plan_loader(file: File, command: list[str] | None) -> Change:
    """Give the change that installs the loader, or with no command removes it."""
    is_ours = (file.content or b"").startswith(_LOADER_LINE)
    if not command:
        return Change(file, None if is_ours else file.content, backs_up=False)
    if not is_ours and file.content is not None:
        raise _refuse(file.path)
    opening = _declare(
        _LOADER_LINE, "const", command=command, folder=(_AGENTS / "opencode").as_uri()
    )
    return Change(file, opening + (_AGENTS / "opencode/loader.mjs").read_bytes(), backs_up=False)


def read_loader(file: File) -> list[str]:
    """Give the command that an installed loader runs."""
    try:
        return list(json.loads((file.content or b"").splitlines()[1].partition(b" = ")[2]))
    except (IndexError, TypeError, ValueError):
        return []


def plan_mod(folder: str, command: list[str] | None) -> list[Change]:
    """Give the changes that install the mod in this folder, or with no command remove it."""
    if not (File(f"{folder}/hooks/installed.js").content or b"").startswith(_MOD_LINE):
        if not command:
            return []
        if any(path.is_file() for path in Path(folder).rglob("*")):
            raise _refuse(folder)
    marked = _declare(
        _MOD_LINE,
        "export const",
        format=MOD_FORMAT,
        command=command,
        client=f"{CLIENT_FOLDER}/client.py",
        lines=validation.packaged("hosts", "agents", "claude_code", "lines.yaml"),
    )
    contents = {"hooks/installed.js": marked}  # First, so that half a mod is known as ours.
    for name in _MOD_FILES:
        contents[name] = (_AGENTS / "claude_code" / Path(name).name).read_bytes()
    return [
        Change(File(f"{folder}/{name}"), content if command else None, backs_up=False)
        for name, content in contents.items()
    ]


def tidy_mod(folder: str) -> None:
    """Remove what is left of a removed mod: its folders, and the types that Claude Code wrote."""
    shutil.rmtree(os.path.join(folder, ".claude-plugin", "types"), ignore_errors=True)
    for name in (".claude-plugin", "hooks", ""):
        with contextlib.suppress(OSError):
            os.rmdir(os.path.join(folder, name))


def _declare(first_line: bytes, keyword: str, **values: object) -> bytes:
    lines = (f"{keyword} {name} = {json.dumps(value)}\n" for name, value in values.items())
    return first_line + b"\n" + "".join(lines).encode()


def _refuse(path: str) -> InputError:
    return InputError(f"{path} is not Pacekeeper's own; rename it, and try again")
