"""What an event gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypedDict, cast

from pacekeeper.decide import trace
from pacekeeper.decide.decider import Decider, Decision
from pacekeeper.model.trace import ActionStep, Edit, Trace, revision_status


class OutcomeData(TypedDict):
    text: str
    messages: list[str]
    prompt: str
    instructions: list[str]
    hidden: str
    fired: list[str]
    edits: list[Edit]
    requests: list[str]
    revision: str
    lasting: list[str]
    trace: Trace


@dataclass
class Outcome:
    """The result of one event.

    Attributes:
        text: All that the user should see.
        messages: `text` in parts, each within the channel's hard limit.
        prompt: On a prompt, what to send to the model: the prompt itself, unless a rule rewrote it.
        instructions: Strings for the model.
        hidden: Text that was withheld or did not fit.
        fired: The "pack.rule" id of each transition and rule that fired.
        edits: Each change to the draft, and each phrase that was only flagged.
        requests: What the rules ask of the host, such as "clock".
        revision: If not empty, a request to send to the model. `Session.revise` takes the answer.
        brief_revision: That request for an agent that has the prompt and the draft in its context.
    """

    text: str
    instructions: list[str]
    hidden: str
    fired: list[str]
    edits: list[Edit] = field(repr=False)  # They hold what a guard took out.
    requests: list[str]
    # For Pacekeeper's own hosts and tools, which need less than the trace, or more.
    decider: Decider = field(repr=False, compare=False)
    decision: Decision = field(repr=False, compare=False)
    steps: list[ActionStep] = field(repr=False, compare=False)
    messages: list[str] = field(default_factory=list, repr=False)
    prompt: str = ""
    redacted: Callable[[str], str] = field(default=str, repr=False, compare=False)
    revision: str = field(default="", repr=False)
    brief_revision: str = field(default="", repr=False)

    @property
    def skips_model(self) -> bool:
        """On a prompt: `text` is the whole answer, and the model is not to be called."""
        return "skip_model" in self.requests

    @property
    def denies_tool(self) -> bool:
        """On a tool call: it is not to run."""
        return "deny_tool" in self.requests

    @property
    def preface(self) -> str:
        """On a prompt: what goes ahead of the reply, in a host that shows the two as one text."""
        return self.text and f"{self.text}\n\n"

    @property
    def revision_status(self) -> str:
        """One of "fitted", "asked", "used" and "fell back: <why>", or "" if none of them holds."""
        return revision_status(self.steps)

    @property
    def revised(self) -> bool:
        return self.revision_status == "used"

    @property
    def lasting(self) -> list[str]:
        """The instructions of this and earlier events that have to stay in the model's context."""
        return list(self.decision.ledger.state["memory"].get("lasting", {}).values())

    @cached_property
    def trace(self) -> Trace:
        """The facts, rules and actions of the event, as JSON data."""
        return trace.build(self.decider, self.decision, self.steps)

    def as_dict(self) -> OutcomeData:
        """Give every attribute and the trace, as JSON data."""
        return cast(OutcomeData, {key: getattr(self, key) for key in OutcomeData.__annotations__})
