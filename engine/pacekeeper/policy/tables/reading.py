"""A `reading` table: completed from the shipped one, and with its cues checked."""

import functools
from collections.abc import Mapping

from pacekeeper.errors import nearest
from pacekeeper.model.policy import Table
from pacekeeper.policy import validation
from pacekeeper.policy.source import Path, Report
from pacekeeper.policy.tables.language import CUE_SECTIONS, extend_reading, read_shipped
from pacekeeper.policy.validation import Checked, shipped_table
from pacekeeper.text import cues
from pacekeeper.text.data import mapping


def upgrade(data: Mapping[str, object], report: Report) -> Table:
    """Lay the table over the shipped one. A key that nothing reads is left out, with a warning."""

    def keep_known(part: Mapping[str, object], path: Path, known: Table) -> dict[str, object]:
        if unread := [name for name in part if name not in known]:
            message = f"nothing reads these keys: {', '.join(unread)}"
            near = nearest(unread[0], known.keys() - part.keys())
            hint = f"Did you mean '{near}'?" if near else "They can be removed."
            report((*path, unread[0]), message, hint, warning=True)
        return {name: value for name, value in part.items() if name in known}

    shipped, schema = shipped_table("reading"), validation.table_schema("reading")
    table = keep_known(data, (), shipped)
    for section in (*CUE_SECTIONS, "amounts", "points"):
        if isinstance(own := table.get(section), dict):
            table[section] = shipped[section] | keep_known(own, (section,), shipped[section])
    if isinstance(wordings := table.get("wording"), dict):
        entries = schema["wording"]["valuesrules"]["schema"]
        table["wording"] = {"default": shipped["wording"]["default"]} | {
            name: mapping(shipped["wording"].get(name))
            | keep_known(own, ("wording", name), entries)
            if isinstance(own, dict)
            else own
            for name, own in wordings.items()
        }
    return shipped | table


def prepare(data: Checked, report: Report) -> Table:
    for section in CUE_SECTIONS:
        for role, listed in data[section].items():
            for place, cue in enumerate(listed):
                if fault := cues.fault(cue):
                    report((section, role, place), f"This cannot be read: {fault}.")
    return functools.reduce(extend_reading, read_shipped(), data)
