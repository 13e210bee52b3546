"""The keys, as constants, of the tables that the engine reads though no pack need name them."""

TOOL_KINDS = "session.tool_kinds"
LANGUAGES = "/languages"  # What tells one language from another.
KEYWORDS = "/repeats"  # Only in a policy that calls repeats().
