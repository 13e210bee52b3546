"""The sizes past which input is refused, or less of it is kept. Each is far above real use."""

REPLY_BYTES = 2 * 1024 * 1024
BODY_BYTES = 32 * 1024 * 1024  # Over HTTP: a request, a whole answer, or one event of a stream.
POLICY_BYTES = 1024 * 1024
PROFILE_CHAIN = 32  # Profiles that extend one another.
FAULTS = 100  # A load stops after this many errors.
SCRIPT_CHARS = 32_000  # Of a command for `runs()`. Text that is no shell parses in quadratic time.
HERE_DOCUMENT_CHARS = 200_000  # What one here-document may add to that.
SCRIPT_DEPTH = 200
YAML_DEPTH = 32
YAML_VALUES = 100_000  # Counted with aliases expanded.
PATTERN_CHARS = 1_000
PATTERN_STEPS = 10_000  # The size of the program that RE2 makes of one pattern.
KEPT_MASKS = 64  # Scrubs of earlier prompts, counted once for each set of arguments.
RULE_ACTIONS = 1_000  # Of one rule, with its named actions written out.
MESSAGE_PIECES = 2_000  # Texts and slots, with the messages in its slots written out.
EXPRESSION_CHARS = 2_000
EXPRESSION_DEPTH = 24
FACT_DEPTH = 120  # An expression's depth, with the facts that it reads written out.
CONDITION_ROWS = 256  # Alternatives, once every `or` is multiplied out.
ROW_TESTS = 48  # Tests joined by `and` in one alternative.
INPUT_CHARS = 10_000  # One text input, and one text var.
CONTROL_CHARS = 200  # No longer text is taken for one phrase with a few words around it.
KEPT_PROMPT_CHARS = 8_000  # A longer prompt is kept for its reply as its opening and its end.
LATE_SECONDS = 300  # An event this far behind is out of order. Further, the clock stepped back.
KEPT_PLACEMENTS = 64  # Instructions kept for messages that a request no longer holds.
OWED_INSTRUCTIONS = 32  # Of reply rules, which wait for the next prompt.
KEPT_PROMPTS = 100  # How many prompts `repeats()` can look back on.
KEPT_WORDS = 48  # Hashes kept of each.
JOURNAL_ENTRIES = 2_000  # Turns on one day's page of the journal, and marks of breaks.
KEPT_WINDOWS = 50
JOURNAL_INTENTS = 100
JOURNAL_INTENT_CELLS = 200  # A longer intent is kept as its opening.
NUMBER = 10**15  # Arithmetic stops here instead of overflowing.
MARKDOWN_DEPTH = 100  # Lists, items and quotes inside one another.
TABLE_CELLS = 100_000  # Cells that a table's rows leave out, and that a parser has to fill in.
MARKDOWN_PARTS = 350_000  # Starts and ends of blocks and spans, and runs of text.
KEPT_VERDICTS = 1024  # Situations whose verdicts and plans are kept. Others are redone.
TITLE_CHARS = 100  # A longer line in bold or in Title Case is a paragraph.

# A request for a revision, and its answer.
REQUEST_CHARS = 44_000
REQUEST_PROMPT_CHARS = 2_000
KEPT_CAUSES = 24  # How many causes of a fall-back a session counts.
