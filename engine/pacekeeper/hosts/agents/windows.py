"""The person's windows: each one's project, its last request, and what it is doing."""

import contextlib
import os
import time
from typing import Literal, TypedDict

from pacekeeper import limits
from pacekeeper.draft.measure import without_code
from pacekeeper.draft.questions import has_question
from pacekeeper.hosts.agents import presence
from pacekeeper.hosts.agents.call import Call
from pacekeeper.hosts.agents.setup import Setup
from pacekeeper.hosts.stores import LOCAL_PERSON, Record
from pacekeeper.hosts.stores.migrations import check_format
from pacekeeper.text.cells import clip

FORMAT = 1
KEY = "pacekeeper.windows"
_REFRESH_SECONDS = 60  # A window that goes on as it was is written down this often.

Doing = Literal["runs", "done", "waits", "silent"]


class Window(TypedDict):
    agent: str
    session: str
    project: str
    request: str  # The opening of the last prompt, as the model got it.
    doing: Doing
    at: float  # When it was last seen to be doing that.


def read(setup: Setup) -> list[Window]:
    """Give the windows that have been in use lately, the latest first."""
    now, longest = time.time(), setup.table["longest_task_minutes"] * 60
    found = _find_recent(setup, setup.store.read(KEY)).values()
    for window in found:
        if window["doing"] == "runs" and now - window["at"] > longest:
            window["doing"] = "silent"
    return sorted(found, key=lambda window: -window["at"])


def name_waiting(setup: Setup) -> str:
    """Name the projects with a window that has asked something, or has finished lately."""
    since = time.time() - setup.table["longest_task_minutes"] * 60
    windows = sorted(read(setup), key=lambda window: window["doing"] != "waits")
    idle = (
        w for w in windows if w["doing"] == "waits" or (w["doing"] == "done" and w["at"] > since)
    )
    names = dict.fromkeys(" ".join(os.path.basename(w["project"]).split()) for w in idle)
    return clip(", ".join(filter(None, names)), limits.JOURNAL_INTENT_CELLS)


def find_project(*parts: str) -> str:
    """Give the top of the repository that holds this folder, or else the folder itself."""
    folder = place = os.path.realpath(os.path.join(*parts))
    home = os.path.realpath(os.path.expanduser("~"))  # It may be a repository of dotfiles.
    while place not in (home, os.path.dirname(place)):
        if os.path.exists(os.path.join(place, ".git")):
            return place
        place = os.path.dirname(place)
    return folder


def begin(call: Call, project: str, request: str) -> None:
    """Write down a prompt that has gone to the model. This never fails."""
    window = Window(
        agent=call.dialect.agent,
        session=call.session_id,
        project=project,
        request=request,
        doing="runs",
        at=time.time(),
    )
    with contextlib.suppress(Exception):
        _write(call, window)


def follow(call: Call) -> None:
    """Write down what a step of the person's turn says of its window. This never fails."""
    with contextlib.suppress(Exception):
        if call.step in ("prompt", "tool", "stop", "fail"):
            presence.note_seat(call.setup)
        if call.step in ("tool", "stop", "fail"):
            window = _find_recent(call.setup, call.setup.store.read(KEY)).get(call.key)
            doing, now = _find_doing(call), time.time()
            if window and (window["doing"] != doing or now - window["at"] > _REFRESH_SECONDS):
                _write(call, window | {"doing": doing, "at": now})


def close(call: Call) -> None:
    """Take a window off the list. This never fails."""
    with contextlib.suppress(Exception):
        if call.key in _find_recent(call.setup, call.setup.store.read(KEY)):
            _write(call, None)


def _find_doing(call: Call) -> Doing:
    if call.step == "fail" or call.given.get("tool_name") in call.setup.table["question_tools"]:
        return "waits"
    if call.step == "tool" or call.answer.again:
        return "runs"
    prose = without_code(call.field("last_assistant_message", str, "")[-limits.INPUT_CHARS :])
    return "waits" if has_question(prose.strip().rpartition("\n\n")[2]) else "done"


def _write(call: Call, window: Window | None) -> None:
    def change(record: Record) -> None:
        others = [item for item in _find_recent(call.setup, record).items() if item[0] != call.key]
        kept = dict([*others, (call.key, window)][-limits.KEPT_WINDOWS :] if window else others)
        record.data.update(format=FORMAT, windows=kept)

    if call.setup.table["journal"]:
        call.setup.store.update(KEY, change, person=LOCAL_PERSON)


def _find_recent(setup: Setup, record: Record) -> dict[str, Window]:
    check_format(record.data.get("format", FORMAT), FORMAT, "the list of windows")
    now, hours = time.time(), setup.table["window_hours"]
    windows: dict[str, Window] = record.data.get("windows", {})
    return {key: one for key, one in windows.items() if abs(now - one["at"]) < hours * 3600}
