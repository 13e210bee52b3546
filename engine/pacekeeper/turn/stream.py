"""A reply that arrives in pieces.

Whatever the cuts, the pieces given back add up to the text that `reply()` gives for the whole
draft, and none is taken back. The reply is decided on the state and the time at which the stream
opened, and the session's state changes only when it closes. `overlap` has the exceptions to both.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Literal, Protocol, Self, TypeVar

from pacekeeper.actions.executor import Executor
from pacekeeper.decide import state as states
from pacekeeper.decide.decider import Decision
from pacekeeper.decide.declarations import USED_TOOLS, keep_valid
from pacekeeper.decide.event import Event
from pacekeeper.decide.ledger import Ledger
from pacekeeper.draft import envelope
from pacekeeper.errors import InputError
from pacekeeper.model.policy import Action, Rule
from pacekeeper.model.state import PersonState, StreamState
from pacekeeper.outcome import Outcome
from pacekeeper.turn import evaluation
from pacekeeper.turn.overlap import Progress, find_marks
from pacekeeper.turn.window import Window

Result = TypeVar("Result")
_INTERJECTION_CHARS, _LEADING_NOTICES = 40, 8
_OVERLAP_CHARS = 500  # So much of what was sent can only have come from one place in the draft.


class Owner(Protocol):
    """The session that opened a stream."""

    @property
    def is_shared(self) -> bool: ...
    def change_latest(self, change: Callable[[Ledger, PersonState | None], Result]) -> Result: ...


class Stream:
    """Made by `Session.stream()`. After `close()`, `outcome` is that of the whole reply."""

    def __init__(self, owner: Owner, progress: Progress) -> None:
        self.outcome: Outcome | None = None
        self._owner, self._progress = owner, progress
        self._pieces: list[str] = []
        self._length = self._looked_at = 0
        # The first chunk settles this, since a stream is often resumed only to be closed.
        self._way: Literal["untouched", "shaped", "held"] | None = None
        self._may_claim = owner.is_shared and not progress.claimed
        self._is_stale = False  # The policy has changed, so what was sent may be no prefix now.

    def feed(self, chunk: str) -> str:
        """Take the next piece of the draft, and give back what can be shown now."""
        if not isinstance(chunk, str):
            raise InputError(f"a chunk must be text, not {type(chunk).__name__}")
        self._check_open()
        length = self._length + len(chunk)
        evaluation.check_size(length)
        if not self._way:
            self._decide()
        # A look may read the whole draft so far. To keep the total work linear, a long stream
        # looks only when the draft has grown by some factor.
        growth = 1 if length < 4_096 else 17 / 16 if length < 65_536 else 2
        if self._way == "shaped" and length >= self._looked_at * growth:
            opening = "".join(self._pieces) + chunk
            shown = self._look(opening)
            self._pieces, self._looked_at = [opening], length
        else:
            shown = chunk if self._way == "untouched" else ""
            self._pieces.append(chunk)
        self._length = length
        return shown

    def close(self, *, save: bool = True) -> str:
        """End the draft, and give back the rest of the text.

        Args:
            save: With False the session is left as it is, as is needed once its store has failed.
        """
        return unseen_rest(self.finish("".join(self._pieces), save=save).text, self._sent)

    def finish(self, draft: str, *, save: bool = True, used_tools: bool = False) -> Outcome:
        """Take the whole draft, and give the reply's outcome. It is for the turn.

        Args:
            used_tools: A tool call has turned out to follow the draft.
        """
        self._check_open()
        inputs = self.event.inputs | ({USED_TOOLS: True} if used_tools else {})
        event = replace(self.event, text=draft, inputs=inputs)
        done = replace(self._progress, event=event, sent=self._sent)
        outcome = evaluation.evaluate(done.executor, done.opened_on, event)
        if outcome.decision.protection.packs and not outcome.text.startswith(done.sent):
            # Only its later text protected the turn, so what went ahead of that stays.
            event = replace(event, on_screen=True)
            outcome = evaluation.evaluate(done.executor, done.opened_on, event)
        self.outcome = self._owner.change_latest(partial(done.merge, outcome)) if save else outcome
        return self.outcome

    @property
    def event(self) -> Event:
        """The reply with no draft, for Pacekeeper's own hosts."""
        return self._progress.event

    @property
    def state(self) -> dict[str, Any]:
        """JSON data from which `session.stream(resume=...)` goes on, in any process."""
        return states.export(self.snapshot)

    @property
    def snapshot(self) -> dict[str, Any]:
        """The same for Pacekeeper's own hosts. It is not copied, and so is only to be read."""
        self._check_open()
        event = self.event
        state: StreamState = {
            "format": 1,
            "session": event.in_own_turn(self._progress.opened_on),
            "at": None if event.epoch is None else (event.epoch, event.offset),
            "inputs": event.inputs,
            "draft": "".join(self._pieces),
            "sent": self._sent,
            "looked_at": self._looked_at,
        }
        if self._progress.claimed:
            state["claimed"] = list(self._progress.claimed)
        return dict(state)

    @classmethod
    def restore(cls, owner: Owner, executor: Executor, saved: object) -> Self:
        try:
            data = states.read_saved(saved, "stream")
            state = states.check(
                data | {"session": states.upgrade(data.get("session"))}, StreamState
            )
        except InputError as error:
            raise InputError(f"the saved stream cannot be resumed: {error}") from None
        decider, (epoch, offset) = executor.decider, state["at"] or (None, 0.0)
        inputs = keep_valid(state["inputs"], decider.declared.inputs.declared)
        event = Event("reply", "", epoch, offset, inputs)
        opened_on = decider.adopt(state["session"])
        claimed = tuple(state.get("claimed", ()))
        stream = cls(owner, Progress(executor, opened_on, event, state["sent"], claimed))
        stream._pieces, stream._length = [state["draft"]], len(state["draft"])
        stream._looked_at = state["looked_at"]
        stream._is_stale = state["session"]["policy"] != decider.declared.hash
        return stream

    @property
    def _sent(self) -> str:
        return "".join(self._pieces) if self._way == "untouched" else self._progress.sent

    def _decide(self) -> None:
        """Decide the reply with no draft, and so how its text may flow."""
        executor, sent = self._progress.executor, self._progress.sent
        decision = self._decision = executor.decider.decide(self._progress.opened_on, self.event)
        plan, open_rules = executor.plan(decision), _find_open_rules(decision)
        self._window = Window(executor, decision, plan)
        self._may_lead = bool(plan.frames or self._progress.opened_on["pending"])
        self._way = "held"
        if _is_known_beforehand(executor, decision, open_rules):
            actions = (action for rule in decision.fired + open_rules for action in rule["actions"])
            is_framed = self._may_lead and executor.begin(decision, plan, "")[0].frames
            if plan.rewrites or is_framed or any(map(_appends, actions)):
                self._way = "held" if self._is_stale else "shaped"
            elif not self._is_stale or sent == "".join(self._pieces):
                self._way = "untouched"

    def _look(self, opening: str) -> str:
        """Give the text that an opening of the draft has newly settled."""
        settled, sent = self._window.settle(opening), self._progress.sent
        if self._may_lead and len(settled) > len(sent) and _has_body(settled):
            self._may_lead = False
            if not _has_body(sent):
                settled = self._begin_body(opening, settled)
        self._progress.sent += (shown := settled[len(sent) :])
        return shown

    def _begin_body(self, opening: str, settled: str) -> str:
        """Take the last chance to keep a notice from leading, and give what is settled then."""
        executor, opened_on = self._progress.executor, self._progress.opened_on
        so_far = executor.decider.decide(opened_on, replace(self.event, text=opening))
        if so_far.protection != self._decision.protection:
            self._way = "held"
        elif self._may_claim and find_marks(executor, self._decision, "prepend"):
            self._may_claim = False
            with suppress(OSError):  # The close will say that the store fails.
                self._progress = self._owner.change_latest(self._progress.claim)
                self._decide()
                settled = opening if self._way == "untouched" else self._window.settle(opening)
        return "" if self._way == "held" else settled

    def _check_open(self) -> None:
        if self.outcome is not None:
            raise InputError("the stream is closed")


def _find_open_rules(decision: Decision) -> list[Rule]:
    """Find the rules that may or may not fire, depending on the draft."""
    stage = decision.stages[1]
    undecided = stage.undecided(decision.facts)
    groups = {(rule["pack"], rule["group"]) for rule in undecided if rule["group"] is not None}
    return undecided + [rule for rule in stage.rules if (rule["pack"], rule["group"]) in groups]


def _is_known_beforehand(executor: Executor, decision: Decision, open_rules: list[Rule]) -> bool:
    """Say whether what happens to the reply is known before its draft is."""
    if decision.stages[0].undecided(decision.before):
        return False
    in_doubt = (action for rule in open_rules for action in rule["actions"])
    if any(action["phase"] != "effect" and not _appends(action) for action in in_doubt):
        return False
    plan, reads_draft = executor.plan(decision), executor.decider.linker.reads_draft
    actions = [action for rule in decision.transitions.fired for action in rule["actions"]]
    actions += [step.action for step in plan.frames + plan.rewrites]
    trees = (tree for action in actions if not _appends(action) for tree in action["args"].values())
    return all(step.handler.settled for step in plan.rewrites) and not any(map(reads_draft, trees))


def unseen_rest(whole: str, sent: str) -> str:
    """Give what is left of a text, once `sent` is on screen.

    After a failure or an edit of the policy, that may not be how the text starts. It may have lost
    an interjection, or stand under a notice. Where nothing says how far it got, twice is better
    than lost.
    """
    skipped = whole.find(sent, 0, len(sent) + _INTERJECTION_CHARS)
    if skipped >= 0:
        return whole[skipped + len(sent) :]
    start = 0
    for _ in range(_LEADING_NOTICES):
        if not (start := sent.find("\n\n", start) + 2) > 1:
            break
        if sent[start:].strip() and whole.startswith(sent[start:]):
            return whole[len(sent) - start :]
    _, found, rest = whole.partition(sent[-_OVERLAP_CHARS:])
    return rest if found and len(sent) > _OVERLAP_CHARS else f"\n\n{whole}"


def _has_body(text: str) -> bool:
    return bool(envelope.opened(text)[1].strip())


def _appends(action: Action) -> bool:
    """Say whether an action goes after the reply, and so can wait until the draft is whole."""
    return action["name"] == "append"
