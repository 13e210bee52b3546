"""What an outcome says of itself: its edits and its trace. docs/embedding.md explains the keys."""

from typing import NotRequired, TypedDict

# A fact's value, as JSON has it.
Shown = bool | int | float | str | list[str] | list[int | float]


class Edit(TypedDict):
    """A change to the draft, or a phrase that was only flagged."""

    rule: str
    action: str
    kind: str
    before: str
    after: str


class Notes(TypedDict, total=False):
    """What an action may say of its work."""

    lost_to: str  # The action that ran in its place.
    waits: bool  # A frame, or a `set` beside one, is kept for a later reply.
    fitted: bool  # The draft already kept the limits.
    line: str  # Where the answer line came from.
    whole: str  # Why a draft that breaks a limit was not cut.
    writer: str  # "used", or "fell back: <why>".
    revision: str  # The same, or "asked" of the host, or "fitted" if there was no need.
    length: int
    limit: int
    scores: list[float]
    dropped: int
    name: str  # What was requested.
    pause_ms: float
    pause_at: int
    card: int | None
    terms: list[str]
    entry: str
    found: bool
    afresh: bool
    lasting: str  # What has to stay in the model's context.


class ActionStep(Notes):
    rule: str
    action: str


class TestStep(TypedDict):
    text: str
    holds: bool
    values: dict[str, Shown]


# "from" is a keyword, so this type cannot be a class.
RuleStep = TypedDict(
    "RuleStep",
    {
        "id": str,
        "doc": str,
        "file": str,
        "line": int,
        "group": int | None,
        "fired": bool,
        "lost_to": str | None,
        "tests": list[TestStep],
        "from": NotRequired[str],
        "to": NotRequired[str],
    },
)


class Drafts(TypedDict):
    fitted: int
    of: int


class Revisions(TypedDict):
    """A session's count of requests to hosts, of answers that were used, and of the others."""

    asked: int
    used: int
    fell_back: dict[str, int]  # By cause.


class Trace(TypedDict):
    event: str
    at: str | None
    matcher: str
    policy: str
    new_session: bool
    transitions: list[RuleStep]
    rules: list[RuleStep]
    actions: list[ActionStep]
    drafts: Drafts
    revisions: Revisions
    ignored_inputs: list[str]
    facts: dict[str, Shown]


def revision_status(steps: list[ActionStep]) -> str:
    """Say what became of a revision: "", "fitted", "asked", "used" or "fell back: <why>"."""
    notes = [step["revision"] for step in steps if "revision" in step]
    notes += ["fitted" if step["fitted"] else "" for step in steps if "fitted" in step]
    asked = [note for note in notes if note not in ("", "fitted")]
    return asked[0] if asked else "fitted" if notes and all(notes) else ""
