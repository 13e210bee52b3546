"""One message of the model's, whole or in pieces. Nothing here raises, and no text is lost.

A message is runs of text and tool calls, in any order. Each run is a `reply` event, and each call a
`tool` event. Where a request asks for several messages, all are shaped from the same state, and the
first to end is the one that the session keeps.

Work that may need the model again is a generator: it yields a `Revision`, and goes on once the
proxy has filled in the answer. So no thread waits for the model.
"""

from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from operator import methodcaller
from typing import TypeAlias, TypeVar

from pacekeeper.hosts import denials
from pacekeeper.hosts.http import aside, wire
from pacekeeper.hosts.http.content import Reasoning, split_reasoning
from pacekeeper.hosts.http.notes import Notes
from pacekeeper.hosts.http.reporter import make_report
from pacekeeper.hosts.http.turn import ProxiedTurn
from pacekeeper.hosts.stores import Record
from pacekeeper.hosts.stores.record import as_transaction
from pacekeeper.outcome import Outcome
from pacekeeper.session import Session
from pacekeeper.text.data import mapping, parse_object
from pacekeeper.turn.drivers import OneText
from pacekeeper.turn.effects import Effect
from pacekeeper.turn.fields import change_data
from pacekeeper.turn.guards import redact_after
from pacekeeper.turn.machine import Turn, TurnState


@dataclass
class Revision:
    """A request for the model. The proxy fills in the rest."""

    body: bytes
    answer: wire.Json = field(default_factory=dict)
    failure: str = ""


Result = TypeVar("Result")
Steps: TypeAlias = Generator[bytes | Revision, None, Result]  # The bytes are for the app.


class Reply:
    """`calls` has the ids of the tool calls that reach the app, and `denied` of the rest."""

    def __init__(self, turn: ProxiedTurn) -> None:
        self.calls: list[str] = []
        self.denied: list[str] = []
        self.unread: list[str] = []  # Pieces that wait for the next `feed` or `end_text`.
        self._turn = turn
        self._session = turn.session  # An unsaved copy, as the latest event left it.
        self._run: _Run | None = None
        self._shown = self._drafts = ""
        self._notices: list[str] = []
        self._ended = False
        # A match may begin in a prefill, so the text that follows one waits until it is whole.
        self._prefill = turn.session.masked(turn.chat.prefill) if turn.redact else ""

    @property
    def holds_text(self) -> bool:
        return bool(self._run and (self._prefill or self._run.holds_text))

    @property
    def only_denied(self) -> bool:
        """Whether the model called tools, and the app gets none of the calls."""
        return bool(self.denied) and not self.calls

    def feed(self, piece: str) -> str:
        """Take the next piece of text, and give what can be shown now."""
        self._run = self._run or self._open_run()
        if self._prefill:
            self.unread.append(piece)
            return ""
        return self._run.feed(self._add_unread(piece))

    def end_text(self, piece: str = "", *, last: bool = False, calls: bool = False) -> Steps[str]:
        """Take a run's last piece, and give all of it that has not been shown.

        Args:
            last: The model has finished with this text, so it may be asked to revise it.
            calls: A tool call follows.
        """
        turn, run, self._run = self._turn, self._run or self._open_run(), None
        piece, prefill, self._prefill = self._add_unread(piece), self._prefill, ""
        if prefill and turn.redact:
            piece = redact_after(prefill, piece, turn.redact)
        reasoning, rest = run.split(piece, last=True)
        draft = rest = "".join([*run.pieces, rest])
        if turn.shapes and draft.strip():  # A message with no text is not a reply.
            finished = last and not self.calls and not self.denied
            step = methodcaller("end_message", last=not calls, finished=finished)
            shaped = yield from self._shape(run, draft, step)
            rest = draft if turn.watches else shaped
        self._shown += "".join([*run.sent, rest])
        self._drafts += draft
        return reasoning + rest

    def allows(self, call_id: object, name: object, arguments: object, kind: str = "") -> bool:
        """Take a complete tool call, and say whether it goes to the app.

        In an API with several kinds of call, a denied one is noted as "KIND ID".
        """
        is_judged = self._turn.counts or self._turn.holds_calls
        denial, notice = self._judge(str(name), arguments) if is_judged else ("", "")
        self._notices.append(denial or notice)
        if denial:
            self.denied.append(f"{kind} {call_id}".strip())
        else:
            self.calls.append(str(call_id))
        return not denial

    def end(self, *ids: str) -> str:
        """End the message, which has these `ids` upstream. Gives what tool rules said."""
        if self._ended:
            return ""
        self._ended = True
        note = "\n\n".join(dict.fromkeys(filter(None, self._notices)))
        if self.only_denied and self._turn.shapes and not self._shown.strip():
            note = self._add_help(note)
        note = f"\n\n{note}" if note and self._shown else note
        self._turn.end(self._shown + note, self._drafts, [*ids], self.denied, self.calls)
        return note

    def _add_help(self, denial: str) -> str:
        """Give a denial that ends the turn, with what the prompt's rules said.

        No reply will follow. In a protected turn the denial stands for one, so a referral is added.
        """
        turn, is_protected = self._turn, False
        with suppress(Exception):
            trial = self._session.detach().reply(denial, **turn.reply_inputs)
            is_protected = bool(trial.decision.protection.packs)
        if is_protected:
            state = TurnState(phase="replying", continues=turn.continues, draft=denial)
            step = methodcaller("end_message", last=True, finished=False)
            denial = OneText(turn.fail).take(self._save(state, step, turn.preface).effects)
        return "\n\n".join(filter(None, [turn.preface, denial]))

    def _add_unread(self, piece: str) -> str:
        unread, self.unread = self.unread, []
        return "".join([*unread, piece])

    def _open_run(self) -> "_Run":
        turn, session, is_further = self._turn, self._session.detach(), bool(self._drafts.strip())
        if turn.chat.sender.person and not turn.has_reply:
            session.save_streams_with(as_transaction(turn.evaluator, turn.update))
        state = TurnState(phase="replying", continues=turn.continues or is_further)
        early = Turn(session, turn.can, turn.reply_inputs, state)
        return _Run(turn, early, "" if is_further else turn.preface)

    def _shape(self, run: "_Run", draft: str, end: Callable[[Turn], list[Effect]]) -> Steps[str]:
        """Save a run and any revision of it, and give the rest of its text."""
        turn, screen = self._turn, run.screen
        shaped = self._save(run.early.state | {"draft": draft}, end, run.preface)
        rest = screen.take(shaped.effects)
        if screen.asked:
            yield (revision := Revision(turn.chat.write_revision(screen.asked.request)))
            turn.usage = mapping(revision.answer.get("usage"))
            text = None if revision.failure else turn.chat.read_finished(revision.answer)
            failure = revision.failure or "the model did not finish an answer"
            step = methodcaller("revision", text and split_reasoning(text)[1], failure)
            rest += screen.take(self._save(shaped.state, step, run.preface).effects)
        return rest + screen.release()

    def _save(
        self, state: TurnState, advance: Callable[[Turn], list[Effect]], preface: str
    ) -> aside.Shaped:
        """Take a step of the turn, as one change to the record."""
        turn, chat, reporter = self._turn, self._turn.chat, self._turn.service.reporter
        open_turn = partial(Turn, can=turn.can, inputs=turn.reply_inputs, saved=state)
        report = partial(make_report, reporter.decisions, turn.conversation.name)
        step, draft = aside.Step(open_turn, advance, report), state["draft"]

        def change(record: Record) -> tuple[aside.Shaped, Session]:
            notes = Notes(record)
            session = self._session.detach() if turn.has_reply else record.session(turn.evaluator)
            is_heavy = len(draft) > aside.HEAVY_CHARS
            shaped = aside.apply(step, session, turn.evaluator) if is_heavy else step.take(session)
            sent = "\n\n".join(filter(None, [preface, shaped.state["sent"]]))
            shown = draft if turn.watches else sent
            if shaped.report and shown != draft:
                notes.keep_draft(chat.prompt, shown, shaped.redacted, chat.reply_digests)
            if shaped.report and not turn.has_reply:
                notes.note_reply(turn.request)
                notes.keep_hidden(shown, session)
            return shaped, session.detach()

        try:
            shaped, self._session = turn.update(change)
        except Exception as error:
            return aside.Shaped(open_turn(self._session.detach()).fail(error), state)
        if shaped.report and not turn.has_reply:
            reporter.publish(shaped.report)
        return shaped

    def _judge(self, name: str, arguments: object) -> tuple[str, str]:
        """Apply a tool call. Give why it is stopped, if it is, and what its rules said."""
        turn = self._turn
        given = (isinstance(arguments, str) and parse_object(arguments)) or arguments
        is_redacted = turn.redact is not None and change_data(arguments, turn.redact) != arguments

        def change(record: Record) -> tuple[str, str, list[Outcome], Session]:
            session, screen = record.session(turn.evaluator), OneText(turn.fail)
            steps = Turn(session, turn.can, turn.inputs)
            denial = denials.judge(steps, screen, name, given, is_redacted=is_redacted)
            Notes(record).note_instructions(screen)
            return denial, screen.release(), steps.outcomes, session.detach()

        try:
            if turn.counts:
                denial, notice, outcomes, self._session = turn.update(change)
                for outcome in outcomes:
                    turn.service.reporter.record(outcome, turn.conversation.name)
                return denial, notice if turn.shapes else ""
        except Exception as error:
            turn.fail(error)
        denial, notice, _, self._session = change(Record(self._session.snapshot))  # Unsaved.
        return denial, notice if turn.shapes else ""


class _Run:
    """A run of text as it arrives. Its `early` turn only says what may be shown ahead of the end.

    `pieces` are those of the draft, and `sent` those that have been shown, without reasoning.
    """

    def __init__(self, turn: ProxiedTurn, early: Turn, preface: str) -> None:
        self.early, self.preface, self.screen = early, preface, OneText(turn.fail, [preface])
        self.pieces: list[str] = []
        self.sent: list[str] = []
        self._turn, self._reasoning, self._waits = turn, Reasoning(), turn.watches
        self._length = self._sent_length = 0
        self._unguarded: list[str] = []  # Text that is no draft, until it is whole.

    @property
    def holds_text(self) -> bool:
        return bool(self._unguarded) or self._sent_length != self._length

    def feed(self, piece: str) -> str:
        reasoning, text = self.split(piece, last=False)
        if text and self._turn.shapes:
            # Each look at a huge draft would hold up other requests, so its rest waits for its end.
            self._waits |= len(text) + (self._length if self.holds_text else 0) > aside.HEAVY_CHARS
            self.pieces.append(text)
            self._length += len(text)
            text = "" if self._waits else self.screen.take(self.early.text(text))
            self._sent_length += len(text) if self.sent else len(self.early.shown)
        self.sent += [text] if text else []
        return reasoning + text

    def split(self, piece: str, *, last: bool) -> tuple[str, str]:
        """Give the reasoning that can be shown, and the reply's own text."""
        if not self._turn.shapes:
            return "", self._guard(piece, is_whole=last)
        reasoning, text = self._reasoning.split(piece, last=last)
        return self._guard(reasoning, is_whole=last or bool(text)), text

    def _guard(self, piece: str, *, is_whole: bool) -> str:
        if not self._turn.redact:
            return piece
        self._unguarded += [piece] if piece else []
        if not (is_whole and self._unguarded):
            return ""
        text, self._unguarded = "".join(self._unguarded), []
        return self._turn.redact(text)
