"""Where two settings files each hold the hook, both lines get every call. One answers a turn.

Each prompt is claimed by making a file. A line that comes second marks itself as the twin, and
stands aside until it is first to a prompt. So a line that merely replaces another loses no call.
Every line also notes which policy it has, so that the one which answers has the guards of all.
"""

import contextlib
import glob
import json
import os
import time
from dataclasses import replace

from pacekeeper import files
from pacekeeper.hosts.agents.call import Call
from pacekeeper.hosts.agents.held import digest
from pacekeeper.hosts.agents.options import Options

_HEAD_START = 0.25  # Seconds that the twin waits, so that one policy answers every turn.
_TWIN_SECONDS = 10  # The same input that comes later than this is another call.
_START_SECONDS = 60  # The lines hear of one start within this time.


def exchange_choices(call: Call) -> list[Options]:
    """Note this line's choice of policy, and give those of the conversation's other lines."""
    folder, options, others = f"{call.spool.folder}.lines", call.setup.options, []
    chosen = json.dumps([options.choice, call.environ.get("PACEKEEPER_PROFILE", "")])
    own = os.path.join(folder, f"{digest(chosen)}.choice")
    if call.step == "start":  # Every line gets this call, so one that is silent has been removed.
        _drop(folder, ".choice", older_than=_START_SECONDS)
    with contextlib.suppress(OSError):
        if not (os.path.exists(own) or options.fault):
            files.write_atomically(own, chosen.encode())
        os.utime(own)
    for path in sorted({*glob.glob(os.path.join(glob.escape(folder), "*.choice"))} - {own}):
        with contextlib.suppress(OSError, TypeError, ValueError):
            choice, profile = json.loads(files.read(path) or b"")
            others.append(replace(options, choice=choice, environ={"PACEKEEPER_PROFILE": profile}))
    return others


def answers(call: Call) -> bool:
    """Say whether this line is the one to answer a call."""
    if call.step == "status":  # The settings have only one status line.
        return True
    folder = f"{call.spool.folder}.lines"
    line = digest(repr((call.setup.options.arguments, call.environ.get("PACEKEEPER_HOOK"))))
    is_twin = os.path.exists(twin := os.path.join(folder, f"{line}.twin"))
    if call.step not in ("start", "prompt"):  # Every line has had its prompt by now.
        _drop(folder, ".claim", older_than=0)
        return not is_twin
    if is_twin:
        time.sleep(_HEAD_START)
    _drop(folder, ".claim", older_than=_TWIN_SECONDS)
    # With no id, the same words from the same line are a new prompt.
    mark = f"{line} {call.setup.call_id if call.given.get('prompt_id') else ''}"
    with contextlib.suppress(OSError):  # Twice is better than never.
        if _claim(os.path.join(folder, f"{digest(repr(call.given))}.claim"), mark) != mark:
            files.write_atomically(twin, b"")
            return False
    files.remove(twin)
    return True


def _claim(path: str, mark: str) -> str:
    """Give the mark of the line that came first. It appears whole, as a link does."""
    files.write_atomically(own := f"{path}.{digest(mark)}", mark.encode())
    try:
        with contextlib.suppress(FileExistsError):
            os.link(own, path)
    finally:
        files.remove(own)
    return (files.read(path) or mark.encode()).decode(errors="replace")


def _drop(folder: str, suffix: str, *, older_than: float) -> None:
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for file in (entry for entry in entries if entry.name.endswith(suffix)):
            if not older_than or time.time() - file.stat().st_mtime > older_than:
                files.remove(file.path)
