"""A compiled policy: what `policy/` makes of the YAML files, and all that the run time reads.

A *key* is a name with its pack, such as "session.minutes".
"""

from typing import Any, Literal, NotRequired, TypedDict

from pacekeeper.errors import DiagnosticData

Scalar = bool | int | float | str
# What a param, input, var or fact holds.
Value = Scalar | tuple[str, ...] | tuple[int | float, ...]
# A table's rows. Their shape is the table's own, which its format or schema has checked.
Table = dict[str, Any]

# An expression: ("const", value), ("name", key), ("call", function, *arguments), or an operator
# and its operands.
Tree = tuple[Any, ...]
# An operand, a comparison and a constant. A condition holds when every test of one row holds.
Test = tuple[Tree, str, Scalar]
Rows = list[list[Test]]
# The parts of a condition that `and` joins, each as it was written and as a tree.
Parts = list[tuple[str, Tree]]

Whose = Literal["conversation", "person"]
How = Literal["replaced", "edited", "added", "disabled"]
Phase = Literal["effect", "withhold", "select", "scrub", "shape", "frame"]


class Constraints(TypedDict):
    """What a value must be."""

    type: str  # bool, number, text, numbers, texts, or for a var time.
    one_of: NotRequired[tuple[Scalar, ...]]
    min: NotRequired[float]
    max: NotRequired[float]
    clamp: NotRequired[list[float]]
    format: NotRequired[str]


class Declared(Constraints):
    """A param, input or var."""

    default: Value
    line: int
    doc: NotRequired[str]
    profile: NotRequired[str]  # The key of a profile that also sets this param.
    choices_from: NotRequired[str]  # The TABLE.KEY that gives `one_of`.
    remember: NotRequired[bool]
    lasts: NotRequired[Literal["session", "day", "forever"]]
    scope: NotRequired[Whose]  # In place of its pack's.
    # A param's value or an input's default, once the profile has had its say.
    value: NotRequired[Value]
    origin: NotRequired[str]  # Where that came from, in words.
    folder: NotRequired[str]  # Where a path in it starts.


class Action(TypedDict):
    """One action of one rule."""

    name: str
    line: int
    phase: Phase
    order: tuple[int, int]
    once: bool  # Only the first use in an event runs.
    replaces: list[str]  # Actions that do not run beside this one.
    args: dict[str, Tree]  # For `set`, the new value of each var by its key.
    phrases: list[str]  # The arguments that are phrase lists.
    named: NotRequired[str]  # The named action in which it is written.


class Move(TypedDict):
    """What makes a rule a transition."""

    origins: list[str]
    target: str


class Rule(TypedDict):
    id: str
    pack: str
    file: str
    line: int
    doc: str
    parts: Parts
    rows: Rows
    actions: list[Action]
    group: int | None  # Of the rules of a pack that share a group, only the first fires.
    move: Move | None


class Machine(TypedDict):
    events: list[str]
    initial: str
    states: tuple[str, ...]
    transitions: list[Rule]
    line: int


class TableUse(TypedDict):
    """A table as a pack names it."""

    file: str
    profile: NotRequired[str]  # The key of the profile that holds its rows, in place of a file.
    path: str  # The file that was read.
    line: int


class PhraseList(TypedDict):
    items: list[str]
    line: int


class Fact(TypedDict):
    tree: Tree
    type: str
    text: str
    line: int


class Message(TypedDict):
    key: str
    tree: Tree
    line: int
    languages: list[str]  # Those that the pack itself gives it, if it is by language.


class NamedAction(TypedDict):
    line: int
    used: bool


class Change(TypedDict):
    """What a profile has done to one part of a pack. The part keeps its line in the pack."""

    section: str
    name: str  # Of a message, fact or other named part, or a rule's id. Empty for `enabled`.
    key: str  # Which key of a rule.
    how: How
    file: str
    line: int
    covers: tuple[int, int]  # The first and the last line of the part in the pack.


class Pack(TypedDict):
    name: str
    file: str
    doc: str
    scope: Whose  # Who holds its vars, its remembered inputs and its machine.
    events: list[str]
    forbid: list[str]
    protects: Tree | None  # When it protects a turn from the other packs.
    params: dict[str, Declared]
    inputs: dict[str, Declared]
    vars: dict[str, Declared]
    tables: dict[str, TableUse]
    phrases: dict[str, PhraseList]  # With the lists of patterns, whose items are `Pattern`s.
    facts: dict[str, Fact]
    messages: dict[str, Message]
    actions: dict[str, NamedAction]
    machine: Machine | None
    rules: dict[str, list[Rule]]  # By event.
    changes: list[Change]  # In the order in which they were made.


class WriterSettings(TypedDict):
    url: str
    model: str
    key_env: NotRequired[str]
    timeout_seconds: NotRequired[float]


class Policy(TypedDict):
    profile: str
    clock: Whose  # Whose clock the hosts keep.
    packs: list[Pack]  # The session pack is first.
    constants: dict[str, Value | Table]  # Every param, phrase list and table, by key.
    files: dict[str, str]  # The SHA-256 of every file that was read.
    hash: str  # Covers those files and the params.
    # What the shipped packs take, loaded or not, so that a host may always send it.
    idle_inputs: list[str]
    idle_events: list[str]
    writer: WriterSettings | None
    warnings: list[DiagnosticData]
