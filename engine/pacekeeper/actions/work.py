"""The event in progress, which each action reads and changes in turn."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypedDict, Unpack

from pacekeeper.draft.draft import Draft
from pacekeeper.model.state import Memory
from pacekeeper.model.trace import ActionStep, Edit, Notes
from pacekeeper.text.phrases import NO_PHRASES, Phrases

Writer = Callable[[str], str]
# What an action needs from a block on: each sentence, each block, all, or nothing any more.
Scope = Literal["sentence", "block", "reply", "over"]


class Message(TypedDict):
    """The arguments of an action that takes only a message."""

    message: str


class Request(NamedTuple):
    whole: str  # It holds the prompt and the draft.
    brief: str  # For a model that has both in its context.


@dataclass
class Revision:
    """A turn's one chance to ask the model again. The first action to ask has it."""

    spent: bool = False
    answer: Writer | None = None  # Gives the answer that the host has brought.
    request: Request | None = None  # For the host to send.
    redraft: str = ""  # A new draft, on which the rules have to run.
    clean: Callable[[str], str] = str  # Puts an answer through the turn's `withhold` and `scrub`.


@dataclass
class Frame:
    """A message that goes before or after the reply. An action with a limit may make it wait."""

    rule: str
    side: str  # "prepend" or "append"
    text: str
    waits: bool = False

    def stored(self) -> list[str]:
        return [self.rule, self.side, self.text]


@dataclass
class Work:
    """What an event has produced so far. It is thrown away if an action raises."""

    event: str
    # On a reply, the draft as earlier actions left it, without its envelope or frames.
    # On other events, what has been said to the user so far.
    text: str
    prompt: str = ""  # This turn's prompt, as the model got it.
    # Takes out of a text what this conversation's prompts have had masked.
    masked: Callable[[str], str] = str
    redactions: list[Callable[[str], str]] = field(default_factory=list)  # Those of this reply.
    reasoning: str = ""  # The model's own, ahead of the reply. It stays first.
    # Known before the first rewrite, and joined on after the last.
    frames: list[Frame] = field(default_factory=list)
    directives: str = ""  # Closing lines meant for the host app. They stay last.
    hidden: list[str] = field(default_factory=list)  # Text kept from the user, in reading order.
    sealed: list[str] = field(default_factory=list)  # Those that "more" must not bring back.
    heading: str = ""  # Stored ahead of the hidden text, to tell it from other replies'.
    unshaped: str = ""  # The draft, if a shorter form has replaced it and all of it is hidden.
    is_written: bool = False  # A model wrote that shorter form.
    hidden_before: str = ""  # What the previous reply kept from the user.
    scores: dict[str, float] = field(default_factory=dict)  # By each item's opening text.
    instructions: list[str] = field(default_factory=list)
    requests: list[str] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)
    split: Callable[[str], list[str]] | None = None  # Divides the finished text into messages.
    writer: Writer | None = None  # May raise. Its answers are never trusted.
    revision: Revision = field(default_factory=Revision)
    protected: bool = False  # Another pack than the running action's protects this turn.
    numbers_to_call: Phrases = NO_PHRASES
    seed: int = 0  # Differs for each event, and is the same in a replay.
    # What actions keep for the session. A value is replaced, never changed, and has a bounded size.
    memory: Memory = field(default_factory=Memory)
    # The running action's entry in the trace.
    step: ActionStep = field(default_factory=lambda: ActionStep(rule="", action=""))

    _draft: Draft = field(default=Draft(""), init=False, repr=False)

    @property
    def draft(self) -> Draft:
        """The text with its structure. Each version of the text is parsed once."""
        if self._draft.source != self.text:
            self._draft = Draft(self.text)
        return self._draft

    @draft.setter
    def draft(self, draft: Draft) -> None:
        self._draft, self.text = draft, draft.source

    def redacted(self, text: str) -> str:
        """A text less what the prompts have had masked, and what this reply has had redacted."""
        for redact in (self.masked, *self.redactions):
            text = redact(text)
        return text

    def framing(self, side: str) -> list[str]:
        """The frames that this reply shows on one side."""
        return [frame.text for frame in self.frames if frame.side == side and not frame.waits]

    def edit(self, kind: str, before: str = "", after: str = "") -> None:
        """Record a change to the reply (or a flagged phrase) in `Outcome.edits`."""
        rule, action = self.step["rule"], self.step["action"]
        self.edits.append(Edit(rule=rule, action=action, kind=kind, before=before, after=after))

    def note(self, **notes: Unpack[Notes]) -> None:
        """Add to this action's entry in the trace."""
        self.step = {**self.step, **notes}
