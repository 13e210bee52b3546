"""Messages on their way to the screen: each message is one stream, carried from call to call.

The store is read when a message opens and written when it ends. In between, the stream is in the
spool. If a batch fails, what earlier ones held back is shown as it was written: with that batch if
it fits, and otherwise when the turn ends. Under a policy that redacts, the message is held to its
end instead, and then shown as it was written, less what the guards take out.
"""

from contextlib import suppress
from functools import partial
from typing import Any

from pacekeeper.actions.faithful import TELLS_MORE
from pacekeeper.errors import LimitError
from pacekeeper.hosts.agents import ending, guards, pages, revising
from pacekeeper.hosts.agents.call import Call
from pacekeeper.hosts.stores import Record
from pacekeeper.session import Session
from pacekeeper.turn.machine import Turn, TurnState
from pacekeeper.turn.stream import unseen_rest

_UNHELD = "a message could not be kept for its guards; the agent's transcript has all of it"


def display(call: Call) -> None:
    batch = _Batch(call)
    try:
        batch.shape()
    except Exception:
        batch.give_up()
        raise


class _Batch:
    def __init__(self, call: Call) -> None:
        self.call, self.cap = call, call.dialect.cap
        self.draft = self.delta = call.field("delta", str)
        self.final = call.field("final", bool, True)
        self.redacts = bool(call.setup.guards.redacts)
        self.held = call.spool.open_message(call.field("message_id", str, ""), seals=self.redacts)
        self.is_numbered = "index" in call.given
        self.index = call.field("index", int, 0)
        # What the batch before this one has left.
        self.kept: dict[str, Any] = {}
        self.owed = ""

    def shape(self) -> None:
        if not self.index:
            self.call.spool.forget_tool()
        elif saved := self.held.wait_for_turn(self.index):
            self.kept, self.owed = saved["stream"], saved["owed"]
            self.draft = self.kept["draft"] + self.delta
            self.call.seen = Record(self.kept.get("session"))
        else:
            self._guard_alone()
            return
        text = self._finish() if self.final else self._continue()
        if text != self.delta:
            self.call.answer.shown = text

    def give_up(self) -> None:
        call = self.call
        call.setup.afterwards.clear()  # An excerpt that this call took is then shown later.
        call.spool.keep_excerpt("")
        if self.redacts and (self.kept or not self.index):
            with suppress(OSError):
                self._guard_whole()
                return
        is_whole = self.final and not self.index
        if is_whole or not self.held.turn_off() or guards.spans_lines(call):
            self._guard_alone()
        else:
            unshown = guards.redact(call, self.held.read_unshown())
            fits = pages.fits(unshown + guards.redact(call, self.delta), self.cap)
            guards.guard_batch(call, unshown if fits else "")
            call.setup.afterwards += self.held.removal if unshown and fits else []

    def _guard_whole(self) -> None:
        call, sent = self.call, self.kept.get("sent", "")
        if self.final:
            guards.show(call, self.owed + unseen_rest(guards.redact(call, self.draft), sent))
            call.setup.afterwards += self.held.removal
        else:
            self._stage(self.owed, {"draft": self.draft, "sent": sent, "failed": True})
            call.answer.shown = ""

    def _guard_alone(self) -> None:
        """Guard this batch with no other to go by. A match of several lines waits for `stop`."""
        if guards.spans_lines(self.call):
            self.call.answer.shown = ""
            self.call.setup.problems.append(_UNHELD)
        else:
            guards.guard_batch(self.call)

    def _stage(self, owed: str, state: dict[str, Any]) -> None:
        move = self.held.stage(self.index, owed, state, partial(guards.redact, self.call))
        self.call.setup.afterwards.append(move)

    def _continue(self) -> str:
        # An open stream holds the state that it needs.
        is_known = "session" in self.kept or self.kept.get("answer") or self.kept.get("failed")
        record = Record() if is_known else self.call.read()
        if self.kept.get("answer") or "asked" in record.data:
            # The answer to our request is checked whole, so no policy needs its parts.
            state, text = {"answer": True, "draft": self.draft, "sent": ""}, ""
        else:
            turn = self._resume(record)
            text = self.call.sort_effects(turn.text(self.delta)).shown
            text = (self.owed if self.kept else self._take_earlier_excerpt()) + text
            state = (now := turn.state).get("stream") or dict(now)
        # A batch that is left as it is needs no answer, and so has no cap.
        text, owed = (text, "") if text == self.delta else pages.split(text, self.cap)
        self._stage(owed, state)
        return text

    def _finish(self) -> str:
        call, earlier = self.call, self._take_earlier_excerpt()
        text, holds = call.update(lambda record: self._end(record, earlier))
        call.setup.afterwards += self.held.removal
        # If a tool follows, it is not the last message, and need not wait.
        if holds and call.spool.tool_follows(wait=self.is_numbered):
            text += call.spool.take_excerpt(own=True)
        return text

    def _end(self, record: Record, earlier: str) -> tuple[str, bool]:
        """Give the text to show, and say whether this message's own is held back."""
        call, draft, session = self.call, self.draft, record.session(self.call.setup.evaluator)
        call.spool.keep_excerpt("")  # The store may run this again, with another result.
        if "asked" in record.data:
            # A message that leads to a tool call is more work, and no answer.
            answer = None if call.spool.tool_follows(wait=self.is_numbered) else draft
            text = revising.take_answer(call, record, answer, "the model called a tool")
            # The model may be answering another hook, whose findings must not be lost.
            has_news = any(one.revision_status.endswith(TELLS_MORE) for one in call.outcomes)
            if call.outcomes and answer is not None and not has_news:
                ending.note_message(call, record, draft, call.outcomes[0].text)
                return self._page(text, session), False
        turn = self._resume(record)
        sent = turn.shown
        wanted = call.sort_effects(turn.end_message(self.delta, last=True))
        text, held = wanted.shown, wanted.asked
        call.outcomes += turn.outcomes
        ending.note_message(call, record, draft, sent + (held.instead if held else text))
        revising.note_request(record, held, sent)
        if held:
            call.spool.keep_excerpt(self._page(held.instead.lstrip("\n"), session))
        elif not (self.kept or earlier or session.on_break or self._fits(text)) and (
            # Else a page is better than a draft with a secret.
            turn.outcomes and turn.outcomes[0].redacted(draft) == draft
        ):
            # So come the messages of a program that drives the agent and asks for no next page.
            raise LimitError(f"the shaped reply is over the host's {self.cap:,} characters")
        return self._page(earlier + self.owed + text, session), bool(held)

    def _take_earlier_excerpt(self) -> str:
        excerpt = self.call.spool.take_excerpt()
        return f"{excerpt}\n\n" if excerpt else ""

    def _fits(self, text: str) -> bool:
        return text == self.delta or pages.fits(text, self.cap)

    def _page(self, text: str, session: Session) -> str:
        if self._fits(text):
            return text
        return pages.cut_first_page(text, session, self.call.setup.table["more_line"], self.cap)

    def _resume(self, record: Record) -> Turn:
        state = TurnState(continues=self.call.continues_turn(record))
        if kept := self.kept:
            state |= {"phase": "replying", "draft": kept["draft"], "sent": kept["sent"]}
            state |= {"stream": kept} if "session" in kept else {"failed": bool(kept.get("failed"))}
        return self.call.open_turn(record, state)
