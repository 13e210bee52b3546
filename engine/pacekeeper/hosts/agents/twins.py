"""Where two settings files each hold the hook, both lines get every call. One answers a turn.

Each prompt is claimed by making a file. A line that comes second marks itself as the twin, and
stands aside until it is first to a prompt. So a line that merely replaces another loses no call.
Only one can change a reply, so a line that redacts takes over, or else one with more guards.
"""

import contextlib
import os
import time

from pacekeeper import files
from pacekeeper.hosts.agents.call import Call
from pacekeeper.hosts.agents.held import digest

_HEAD_START = 0.25  # Seconds that the twin waits, so that one policy answers every turn.
_TWIN_SECONDS = 10  # The same input that comes later than this is another call.


def answers(call: Call) -> bool:
    """Say whether this line is the one to answer a call."""
    if call.step == "status":  # The settings have only one status line.
        return True
    folder = f"{call.spool.folder}.lines"
    line = digest(repr((call.setup.options.arguments, call.environ.get("PACEKEEPER_HOOK"))))
    is_twin = os.path.exists(twin := os.path.join(folder, f"{line}.twin"))
    if call.step not in ("start", "prompt"):  # Every line has had its prompt by now.
        _drop_claims(folder, older_than=0)
        return not is_twin
    if is_twin:
        time.sleep(_HEAD_START)
    _drop_claims(folder, older_than=_TWIN_SECONDS)
    # With no id, the same words from the same line are a new prompt.
    guards = call.setup.guards
    rank = f"{bool(guards.redacts):d}{len(guards.redacts + guards.masks):06}"
    mark = f"{rank} {line} {call.setup.call_id if call.given.get('prompt_id') else ''}"
    first = mark
    with contextlib.suppress(OSError, ValueError):  # Twice is better than never.
        first = _claim(os.path.join(folder, f"{digest(repr(call.given))}.claim"), mark)
        its_rank, its_line, _ = first.split(" ", 2)
        if first != mark:
            if its_rank >= rank:
                files.write_atomically(twin, b"")
                return False
            files.write_atomically(os.path.join(folder, f"{its_line}.twin"), b"")
    files.remove(twin)
    return first == mark


def _claim(path: str, mark: str) -> str:
    """Give the mark of the line that came first. It appears whole, as a link does."""
    files.write_atomically(own := f"{path}.{digest(mark)}", mark.encode())
    try:
        with contextlib.suppress(FileExistsError):
            os.link(own, path)
    finally:
        files.remove(own)
    return (files.read(path) or mark.encode()).decode()


def _drop_claims(folder: str, *, older_than: float) -> None:
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for claim in (entry for entry in entries if entry.name.endswith(".claim")):
            if not older_than or time.time() - claim.stat().st_mtime > older_than:
                files.remove(claim.path)
