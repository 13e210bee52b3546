"""What is stored of a session, a person and an open stream. Each is JSON, with a format version.

msgspec checks a saved state against these types, and drops any key that they do not name.
"""

from typing import TYPE_CHECKING, Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta

from pacekeeper.model.trace import Revisions

if TYPE_CHECKING:
    from pacekeeper.model.policy import Value
else:  # msgspec takes only one kind of list in a union.
    Value = bool | int | float | str | tuple[str | int | float, ...]

FORMAT = 1  # Of all three.

Seconds = Annotated[float, Meta(gt=-1e15, lt=1e15)]
Asked = tuple[Seconds, str]  # When a prompt came, and hashes of its words.
Frame = Annotated[list[str], Meta(min_length=3, max_length=3)]  # Its rule, side and text.


class Mask(TypedDict):
    """A scrub that has fired on a prompt."""

    rule: str
    action: int  # Its place among the rule's actions.
    args: dict[str, object]  # Those that can differ from one event to the next.


class Awaiting(TypedDict):
    """A reply that has asked for a revision, with the state that it met."""

    before: "State"
    draft: str
    epoch: Seconds | None
    offset: Seconds
    inputs: dict[str, Value]
    fired: NotRequired[list[str]]  # The rules that fired on the draft, if that has been redacted.


# What actions keep between events. Its keys are stored, so they keep their names.
Memory = TypedDict(
    "Memory",
    {
        "session.drafts": tuple[int, int],  # How many drafts already fitted, and of how many.
        "session.on_break": bool,  # Whether the last reply came in a break.
        "session.follow_ups": int,  # How many turns the hidden text has outlasted.
        "session.turn_began": Seconds,  # `now` at the last prompt.
        "session.awaiting": Awaiting,
        "session.owed": list[str],  # Instructions of reply rules, for the next prompt.
        "session.revised": bool,  # Whether this turn has had its revision.
        "session.revisions": Revisions,
        "lasting": dict[str, str],  # What has to stay in the model's context, by rule.
        "fit": list[int],  # Hashes of what the conversation has already said.
        "inject": dict[str, dict[str, dict[str, str]]],  # Values by pack, entry and name.
        "pick": list[int],  # The cards that have been shown.
        "scrub": list[Mask],
        "repeats": list[Asked],  # Only if a pack uses repeats(). It outlasts the session.
        "reveal": str,  # What this turn's prompt brought back.
    },
    total=False,
)


class Shared(TypedDict):
    """What all of a person's conversations have in common."""

    seed: int
    events: int
    # The clock. `now` and every time in `vars` are seconds into the session.
    now: Seconds
    verified: bool
    measured: Seconds  # `now` when it was last more than an estimate.
    at: Seconds | None  # The host's clock at that moment, in seconds since the epoch.
    peak: Seconds | None  # The latest that the host's clock has read.
    quiet: Seconds  # Seconds since the last reply or sign of the person.
    waited: Seconds  # Seconds since the last sign of the person: a prompt, or an `active` event.
    began: Seconds  # The host's clock when the session began. It tells one session from the next.
    day: int  # The latest local date, in days since the epoch.
    all_turns: int  # The session's turns, in all conversations.
    intent: str  # The latest that the session was given.
    last_intent: str  # The latest of an earlier session.


class PersonState(Shared):
    format: int
    vars: dict[str, Value]  # Those with `scope: person`, as in `State`.
    remembered: dict[str, Value]
    lasts: dict[str, str]  # Of those that outlast a session, for a conversation without their pack.


class State(Shared):
    """A conversation, with its person's part as it last saw it."""

    format: int
    policy: str  # The hash of the policy that `vars` and the inputs last suited.
    # The turn.
    idle: Seconds  # `quiet` when this turn began.
    turn: int
    prompted: bool  # Whether this host sends prompts at all.
    replied: bool
    prompt: str
    inputs: dict[str, Value]  # Given with the prompt, and held for its reply.
    framed: list[str]  # Rules whose frames this turn has shown.
    # The session.
    remembered: dict[str, Value]  # Inputs, by key.
    vars: dict[str, Value]  # By key, with each machine's state as "pack.state".
    pending: list[Frame]  # Those that wait for a reply.
    memory: Memory
    hidden: str


class StreamState(TypedDict):
    format: Literal[1]
    session: State  # As it was when the stream opened.
    at: tuple[Seconds, Seconds] | None  # Seconds since the epoch, and the offset from UTC.
    inputs: dict[str, Value]
    draft: str
    sent: str
    looked_at: int  # The draft's length when the actions last looked at it.
    claimed: NotRequired[list[str]]  # The person's vars that have been saved already.
