"""The one switch for every window and agent. It is a file, so it works whatever else has failed."""

import contextlib
import json
import math
import os
import time
from collections.abc import Collection
from datetime import date, datetime, timedelta
from typing import Any

from pacekeeper import files, paths
from pacekeeper.text.data import parse_object

FORMAT = 1


def turn_off(until: float | None) -> None:
    files.write_atomically(_path(), json.dumps({"format": FORMAT, "until": until}).encode())


def turn_on() -> None:
    with contextlib.suppress(FileNotFoundError):
        os.remove(_path())


def follow(fired: Collection[str]) -> None:
    """Move the switch as these rules of the session pack ask."""
    if "session.off_for_today" in fired:
        turn_off(find_midnight())
    if "session.switch_on" in fired:
        turn_on()


def read_end() -> float | None:
    """Give the time until which it is off, which may be infinite, or None if it is on."""
    if not (kept := parse_object(files.read(_path()) or b"")):
        return None
    until = kept.get("until")
    end = until if isinstance(until, int | float) else math.inf
    return end if end > time.time() else None


def find_midnight() -> float:
    tomorrow = date.fromtimestamp(time.time()) + timedelta(1)
    return datetime.combine(tomorrow, datetime.min.time()).timestamp()


def read_inputs() -> dict[str, Any]:
    """Give the session pack's input that tells of the switch."""
    try:
        return {"switch": "on" if read_end() is None else "off"}
    except OSError:  # There is no home folder.
        return {}


def _path() -> str:
    return os.path.join(paths.user_folder("state"), "off")
