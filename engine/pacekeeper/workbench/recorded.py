"""The host of a dry run: it takes a turn whose model has already spoken, and keeps each result.

A replay, a policy test, `explain` and the playground all go through here, so each does what would
happen live.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import TypedDict

from pacekeeper.errors import InputError
from pacekeeper.evaluator import Evaluator
from pacekeeper.outcome import Outcome
from pacekeeper.policy import values
from pacekeeper.session import Session
from pacekeeper.turn.drivers import OneText, refuse
from pacekeeper.turn.effects import Abilities, Effect
from pacekeeper.turn.machine import Turn

ABILITIES = Abilities(streams=False)
Inputs = Mapping[str, object]


class Handling(TypedDict, total=False):
    """What a host would have done besides showing the text. A key is there only if it applies."""

    skipped_model: bool
    rewritten_prompt: str
    denied_tools: list[dict[str, object]]  # Each has its "tool" and "input".
    tool_notices: list[str]
    changed_messages: list[dict[str, str]]  # Before tool calls. Each has its "original" and "text".
    revision_asked: bool


def read_input(evaluator: Evaluator, name: str, value: object) -> object:
    """Check an input that may have been typed as text. Commas divide one that is a list."""
    for key, declared in evaluator.inputs.declared.items():
        if key.partition(".")[2] == name:
            value = values.listed(declared, value)
    evaluator.inputs.accept({name: value})
    return value


class RecordedTurn:
    """Once the prompt has skipped the model, tool calls and the reply do nothing."""

    def __init__(self, session: Session, *, can_skip: bool = True) -> None:
        self._session, self._can = session, replace(ABILITIES, stops_prompts=can_skip)
        self._turn, self._screen = Turn(session, self._can), OneText(refuse)
        self.outcomes: list[Outcome] = []  # Of each event so far.
        self.before: Outcome | None = None  # The prompt's.
        self.tools: list[Outcome] = []
        self.earlier: list[Outcome] = []  # Of the messages before tool calls.
        self.after: Outcome | None = None  # The reply's, in its final form.
        self.handling = Handling()
        self.skipped = False
        self.draft: str | None = None
        self.revision = ""  # The request that the draft led to.
        self.breaks = 0  # Those that began in this turn.

    @property
    def text(self) -> str | None:
        """What the user sees, or None if there is nothing."""
        if self.before and self.skipped:
            return self.before.text
        reply, notices = self.after.text if self.after else self.draft, self._screen.notices
        return "\n\n".join(filter(None, [*notices, reply])) if notices else reply

    @property
    def fired(self) -> list[str]:
        return list(dict.fromkeys(rule for outcome in self.outcomes for rule in outcome.fired))

    @property
    def instructions(self) -> list[str]:
        told = (line for outcome in self.outcomes for line in outcome.instructions)
        return [] if self.skipped else list(dict.fromkeys(told))

    def prompt(self, text: str, at: datetime | None, inputs: Inputs) -> None:
        self.before = self._step(lambda turn: turn.prompt(text), at, inputs)
        if not self._screen.call:
            self.skipped = self.handling["skipped_model"] = True
        elif (sent := self._screen.call[0]) != text:
            self.handling["rewritten_prompt"] = sent

    def tool(self, name: str, arguments: object, at: datetime | None, inputs: Inputs) -> None:
        if outcome := self._step(lambda turn: turn.tool(name, arguments), at, inputs):
            self.tools.append(outcome)
            if outcome.denies_tool:
                call = {"tool": name, "input": arguments}
                self.handling.setdefault("denied_tools", []).append(call)
            if outcome.text:
                self.handling.setdefault("tool_notices", []).append(outcome.text)

    def remark(self, draft: str, at: datetime | None, inputs: Inputs) -> None:
        """Take a message after which the model goes on to call a tool."""
        if outcome := self._step(lambda turn: turn.end_message(draft, last=False), at, inputs):
            self.earlier.append(outcome)
            if outcome.text.split() != draft.split():
                message = {"original": draft, "text": outcome.text}
                self.handling.setdefault("changed_messages", []).append(message)

    def reply(self, draft: str, at: datetime | None, inputs: Inputs) -> None:
        self.draft = draft
        self.after = self._step(lambda turn: turn.end_message(draft, last=True), at, inputs)
        if self._screen.asked:
            self.revision, self.handling["revision_asked"] = self._screen.asked.request, True

    def revise(self, answer: str) -> None:
        if not self.revision:
            raise InputError("no rule asked for a revision of this reply")
        self.after = self._step(lambda turn: turn.revision(answer), None, {})

    def event(self, name: str, text: str, at: datetime | None, inputs: Inputs) -> None:
        """Send an event that is no step of a turn."""
        self.outcomes.append(self._session.event(name, text, at=at, **inputs))

    def _step(
        self, step: Callable[[Turn], list[Effect]], at: datetime | None, inputs: Inputs
    ) -> Outcome | None:
        was_on_break = self._session.on_break
        self._turn = turn = Turn(self._session, self._can, inputs, self._turn.state)
        turn.at = at
        self._screen.take(step(turn))
        self.outcomes += turn.outcomes
        self.breaks += self._session.on_break and not was_on_break
        return turn.outcomes[-1] if turn.outcomes else None
