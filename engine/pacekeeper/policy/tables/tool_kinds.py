"""A `tool_kinds` table, with each of its lists split into items. Most are empty if left out."""

import re
from collections.abc import Mapping

from pacekeeper.model.policy import Table
from pacekeeper.policy.source import Report
from pacekeeper.policy.validation import Checked, shipped_table


def prepare(data: Checked, report: Report) -> Table:
    def kinds(section: str) -> dict[str, str]:
        listed = data.get(section, {})
        return {item.lower(): kind for kind in listed for item in _split(listed[kind])}

    def commands(section: str) -> list[list[str]]:
        return [item.split() for item in _split(data.get(section, ""))]

    def by_program(section: Mapping[str, str]) -> dict[str, list[str]]:
        return {program: _split(listed) for program, listed in section.items()}

    # A guard must not go blind with a table that lacks these.
    shipped = shipped_table("tool_kinds")
    return {
        "names": kinds("names"),
        "verbs": kinds("verbs"),
        "shells": _split(data.get("shells", "").lower()),
        "command_arguments": _split(data.get("command_arguments", "")),
        "shell_wrappers": commands("shell_wrappers"),
        "reading_commands": commands("reading_commands"),
        "runners": _split((shipped | data)["runners"]),
        "starting_calls": _split((shipped | data)["starting_calls"]),
        "running_arguments": by_program((shipped | data)["running_arguments"]),
        "writing_arguments": by_program(data.get("writing_arguments", {})),
        "leading_options": {
            program: [option.split() for option in listed]
            for program, listed in by_program(data.get("leading_options", {})).items()
        },
    }


def _split(listed: str) -> list[str]:
    """Split a list. The comma in a range such as `#,#p` is part of its item."""
    return [item.strip() for item in re.split(r"(?<!#),|\n", listed) if item.strip()]
