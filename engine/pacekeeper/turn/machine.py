"""One turn: every transition from a prompt to its last word. A host decides nothing.

    new -> prompted -> replying <-> tool -> revising -> done

The turn does no I/O of its own. A host that is called anew for each step saves `state` in between,
and may begin in any phase, since it does not always see the prompt.

There is one failure policy. When the store, a limit or the engine fails, the work goes on and the
user gets the whole draft, less what a guard takes out. A prompt or a tool call is then decided on a
copy that needs no store. If even that fails, the prompt raises and the call is denied.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal, Protocol, TypedDict

from pacekeeper.decide.event import At, tie_to_prompt
from pacekeeper.errors import InputError, LimitError, ScoresError
from pacekeeper.outcome import Outcome
from pacekeeper.turn import effects as fx
from pacekeeper.turn import telemetry
from pacekeeper.turn.effects import Effect
from pacekeeper.turn.guards import Guards
from pacekeeper.turn.stream import Stream, unseen_rest

Phase = Literal["new", "prompted", "replying", "tool", "revising", "done"]
_SHOWN_BESIDE = ("frame", "replaced")  # The kinds of edit that still matter once a reply is out.


class Conversation(Protocol):
    """A `Session`, or one that a store saves after each event."""

    def event(self, name: str, text: str = "", *, at: At = None, **inputs: object) -> Outcome: ...
    def stream(self, *, at: At = None, resume: object = None, **inputs: object) -> Stream: ...
    def revise(
        self, answer: str | None, *, failure: str = "", of: float | None = None
    ) -> Outcome: ...
    def detach(self) -> "Unsaved": ...


class Unsaved(Conversation, Protocol):
    """A copy of a conversation that needs no store."""

    @property
    def guards(self) -> Guards: ...
    def guard(self, draft: str, **inputs: object) -> str: ...


class TurnState(TypedDict, total=False):
    phase: Phase
    continues: bool  # An earlier message of this turn has been shown.
    failed: bool
    # The message under way.
    draft: str
    sent: str
    stream: dict[str, Any]  # As `Stream.state` gives it.
    # While revising.
    instead: str
    epoch: float | None  # The time of the reply that asked.


class Turn:
    """Each step gives the effects that the host has to carry out, in order.

    Attributes:
        at: The time of the next step. None is now.
        outcomes: Of each event so far.
        draft, shown: The latest message as the model wrote it, and as much as the user has of it.
    """

    def __init__(
        self,
        session: Conversation,
        can: fx.Abilities,
        inputs: Mapping[str, object] | None = None,
        saved: TurnState | None = None,
    ) -> None:
        """`inputs` go with every event. `saved` is an earlier `state`."""
        saved = saved or {}
        self.at: At = None
        self.outcomes: list[Outcome] = []
        self.phase: Phase = saved.get("phase", "new")
        self._session, self._can = session, can
        self._inputs = {**(inputs or {}), **({"used_tools": True} if can.is_agent else {})}
        self._continues, self._failed = saved.get("continues", False), saved.get("failed", False)
        self._pieces, self._sent = [saved.get("draft", "")], [saved.get("sent", "")]
        self._stream: Stream | dict[str, Any] | None = saved.get("stream")  # Open, or as saved.
        self._instead, self._epoch = saved.get("instead"), saved.get("epoch")
        self._spare: Unsaved | None = None

    @property
    def draft(self) -> str:
        return "".join(self._pieces)

    @property
    def shown(self) -> str:
        return "".join(self._sent)

    @property
    def state(self) -> TurnState:
        state = TurnState(phase=self.phase, continues=self._continues, failed=self._failed)
        state |= {"draft": self.draft, "sent": self.shown}
        if stream := self._stream:
            state["stream"] = stream.snapshot if isinstance(stream, Stream) else stream
        if self._instead is not None:
            state |= {"instead": self._instead, "epoch": self._epoch}
        return state

    def prompt(self, text: str, **inputs: object) -> list[Effect]:
        """Take the user's prompt. Raises InputError for an input that no pack accepts."""
        outcome, effects = self._send("prompt", text, inputs)
        self._inputs |= tie_to_prompt(outcome.decision.ledger.state)
        is_answered = outcome.skips_model and self._can.stops_prompts
        self.phase, self._failed = "done" if is_answered else "prompted", bool(effects)
        self._note(outcome)
        if is_answered:
            self._sent = [outcome.text]
            return [*effects, fx.Show(outcome.text)]
        if effects:
            return [*effects, fx.CallModel(outcome.prompt)]
        # If the model is called in spite of a skip, the prompt's own answer goes unused.
        effects = [fx.Notify(outcome.text)] if outcome.text and not outcome.skips_model else []
        return [*effects, _instruct(outcome, outcome.lasting), fx.CallModel(outcome.prompt)]

    def text(self, chunk: str) -> list[Effect]:
        """Take the next piece of a message."""
        if not self._open_message():
            return []
        self._pieces.append(chunk)
        if self._failed:  # Text flows as it comes, unless a guard has to see all of it.
            flows = self._can.streams and not self._detach().guards.redacts
            return self._show(chunk) if flows else []
        if not (self._can.streams and self._can.rewrites_replies):
            return []
        try:
            if not (stream := self._resume_stream()):
                if not (chunk := self.draft).strip():
                    return []
                stream = self._session.stream(at=self.at, resume=None, **self._make_reply_inputs())
                self._stream = stream
            return self._show(stream.feed(chunk))
        except Exception as error:
            self._failed, self._stream = True, None
            return [fx.Warn(error), *([] if self._detach().guards.redacts else self._show_draft())]

    def end_message(self, chunk: str = "", *, last: bool, finished: bool = True) -> list[Effect]:
        """Take a message's last piece, or all of it.

        Args:
            last: False if the model goes on to call a tool.
            finished: False if the model was cut short, or may add more text.
        """
        if not self._open_message():
            return []
        self._pieces.append(chunk)
        self.phase = "done" if last and finished else "tool"
        if self._failed or not (last or self.draft.strip()):  # Only calling tools is no reply.
            return self._show_draft()
        self._inputs |= {} if last else {"used_tools": True}
        try:
            outcome, effects = self._shape_despite_scores()
        except Exception as error:
            return self.fail(error)
        self._continues, self._stream = True, None
        rest = unseen_rest(outcome.text, self.shown) if self._can.rewrites_replies else ""
        effects += [] if self._can.rewrites_replies else _list_notices(outcome)
        if outcome.revision and self._can.revises and self.phase == "done":
            self.phase, self._instead, self._epoch = "revising", rest, outcome.decision.event.epoch
            effects.append(fx.AskRevision(outcome.revision, outcome.brief_revision, rest))
        else:
            effects += self._show(rest)
        self._note(outcome)
        return effects

    def tool(self, name: str, arguments: object) -> list[Effect]:
        """Take a tool call. It ends any message before it."""
        if self.phase == "done":
            return []
        effects = self.end_message(last=False) if self.phase == "replying" else []
        self.phase = "tool"
        try:
            outcome, warnings = self._send("tool", name, {"tool_input": arguments or {}})
        except Exception as error:
            if not (self._can.denies_tools and self._detach().guards.denies):
                return [*effects, fx.Warn(error), fx.AllowTool()]
            why = f"Not run: {error}." if isinstance(error, LimitError) else ""
            return [*effects, fx.Warn(error), fx.DenyTool(why, [])]
        self._note(outcome)
        if outcome.denies_tool and self._can.denies_tools:
            return [*effects, *warnings, fx.DenyTool(outcome.text, outcome.instructions)]
        # A denial that cannot be carried out is not announced.
        said = [fx.Notify(outcome.text)] if outcome.text and not outcome.denies_tool else []
        effects += [*warnings, *said]
        return [*effects, _instruct(outcome, []), fx.AllowTool()]

    def revision(self, answer: str | None, failure: str = "") -> list[Effect]:
        """Take the model's answer to `AskRevision`, or None and why there is none."""
        instead, self._instead, self.phase = self._instead, None, "done"
        try:
            outcome = self._session.revise(answer, failure=failure, of=self._epoch)
        except InputError:  # The conversation has moved on, or no revision was asked for.
            if instead is None:
                raise
            return self._show(instead)
        except Exception as error:  # The reply was saved as it was, and so it shows as it was.
            return [fx.Warn(error), *self._show(instead or "")]
        self._note(outcome)
        rest = unseen_rest(outcome.text, self.shown)
        return self._show(rest) if self._can.rewrites_replies else []

    def fail(self, error: Exception) -> list[Effect]:
        """Give up shaping, and show what the user still lacks of the message."""
        rest, self._instead = self._instead, None
        self.phase = "tool" if rest is None else "done"
        if rest is None and self.shown and (saved := self.state.get("stream")):
            with suppress(Exception):  # What has begun to show ends as it began, if it can.
                outcome = self._detach().stream(resume=saved).finish(self.draft, save=False)
                rest = unseen_rest(outcome.text, self.shown)
        self._failed, self._stream = True, None
        return [fx.Warn(error), *(self._show_draft() if rest is None else self._show(rest))]

    def _send(
        self, name: str, text: str, inputs: Mapping[str, object]
    ) -> tuple[Outcome, list[Effect]]:
        """Apply an event. If that fails, an unsaved copy decides it, so that guards hold."""
        given = {**self._inputs, **inputs}
        try:
            return self._session.event(name, text, at=self.at, **given), []
        except InputError:
            raise
        except Exception as error:
            return self._detach().event(name, text, at=self.at, **given), [fx.Warn(error)]

    def _note(self, outcome: Outcome) -> None:
        self.outcomes.append(outcome)
        telemetry.record(outcome, ends_turn=self.phase == "done")

    def _open_message(self) -> bool:
        """Begin a message, unless one is under way. False once the turn has had its answer."""
        if self.phase in ("new", "prompted", "tool"):
            self.phase, self._pieces, self._sent = "replying", [], []
        return self.phase == "replying"

    def _resume_stream(self) -> Stream | None:
        if isinstance(self._stream, dict):
            self._stream = self._session.stream(resume=self._stream)
        return self._stream

    def _shape_despite_scores(self) -> tuple[Outcome, list[Effect]]:
        """Scores come before the draft. If they miss it, warn and shape it without them."""
        try:
            return self._shape(), []
        except ScoresError as error:
            self._inputs["scores"], self._stream = [], None
            return self._shape(), [fx.Warn(error)]

    def _shape(self) -> Outcome:
        if self.shown and (stream := self._resume_stream()):
            return stream.finish(self.draft, used_tools=bool(self._inputs.get("used_tools")))
        # Nothing is out yet, so the present state decides, and no notice can come twice.
        return self._session.event("reply", self.draft, at=self.at, **self._make_reply_inputs())

    def _make_reply_inputs(self) -> dict[str, object]:
        known = {
            "continues_turn": self._continues,
            "reply_on_screen": not self._can.rewrites_replies,
        }
        return self._inputs | {name: True for name, holds in known.items() if holds}

    def _show(self, text: str) -> list[Effect]:
        self._sent.append(text)
        return [fx.Show(text)] if text else []

    def _show_draft(self) -> list[Effect]:
        if not self._can.rewrites_replies:
            return []
        guarded = self._detach().guard(self.draft, **self._inputs)
        return self._show(unseen_rest(guarded, self.shown))

    def _detach(self) -> Unsaved:
        self._spare = self._spare or self._session.detach()
        return self._spare


def _instruct(outcome: Outcome, lasting: list[str]) -> fx.Instruct:
    return fx.Instruct([text for text in outcome.instructions if text not in lasting], lasting)


def _list_notices(outcome: Outcome) -> list[Effect]:
    """Give what the rules add to a reply that is on screen, in the order that it has there."""
    edits = (edit for edit in outcome.edits if edit["action"] != "scrub")
    added = [edit["after"] for edit in edits if edit["kind"] in _SHOWN_BESIDE]
    return [fx.Notify(text) for text in sorted(added, key=outcome.text.find)]
