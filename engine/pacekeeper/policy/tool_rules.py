"""The names that a rule reads of a tool call."""

from pacekeeper.model.policy import Value

TOOL, KIND, INPUT = "session.tool", "session.tool_kind", "session.tool_input"
KINDS = ("read", "edit", "run", "other")
NO_TOOL: dict[str, Value] = {TOOL: "", KIND: "", INPUT: ""}  # On every other event.
