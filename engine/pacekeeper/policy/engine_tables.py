"""The tables that the engine reads though no pack need name them, by their keys as constants."""

import os

from pacekeeper.model.policy import Pack, Table, Value
from pacekeeper.policy import tables
from pacekeeper.policy.source import Reader
from pacekeeper.policy.trees import calls_in, trees_of

TOOL_KINDS = "session.tool_kinds"
LANGUAGES = "/languages"  # What tells one language from another.
KEYWORDS = "/repeats"  # Only in a policy that calls repeats().


def add(packs: list[Pack], constants: dict[str, Value | Table], reader: Reader) -> None:
    """As with any table, one beside the pack wins over the shipped one."""
    for pack in packs:
        calls = (call for tree in trees_of(pack) for call in calls_in(tree))
        if KEYWORDS not in constants and any(call[1] == "repeats" for call in calls):
            file = reader.locate_table("tables/keywords.yaml", os.path.dirname(pack["file"]))
            constants[KEYWORDS] = tables.load(reader, file, "keywords") or {}
