"""One request as the `prompt` event of a stored session, and the body that the model then gets.

Each event is saved atomically, before the app sees its result. `Reply` takes the model's answer.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TypeVar

from pacekeeper.decide.event import tie_to_prompt
from pacekeeper.errors import InputError
from pacekeeper.hosts.http import headers, references, retries, wire
from pacekeeper.hosts.http.chat import Chat
from pacekeeper.hosts.http.conversations import Named, Unnamed, name_unsaved
from pacekeeper.hosts.http.notes import Notes
from pacekeeper.hosts.http.service import Service
from pacekeeper.hosts.stores import Record, replies
from pacekeeper.hosts.stores.store import Visit
from pacekeeper.outcome import Outcome
from pacekeeper.session import Session
from pacekeeper.turn.drivers import OneText
from pacekeeper.turn.fields import Change
from pacekeeper.turn.machine import Turn
from pacekeeper.turn.placement import Placement, is_prompt

Result = TypeVar("Result")

_MOST_STREAMERS = 100_000
_OF_A_TURN = ("prompt", "inputs", "replied", "framed", "memory", "hidden")  # In a session's state.


class ProxiedTurn:
    """Making one applies the prompt. A failure of ours is reported, and leaves `counts` false.

    The guards hold either way. If they cannot, it raises RefusalError. `errand` says that the route
    gives no reply, as one that counts tokens does.
    """

    conversation: Named | Unnamed
    request: str  # The digest of the request that began the turn.
    answer: str | None = None  # The policy's own, if the model is not to be called.
    preface = ""  # What the prompt's rules said to the user, to go ahead of the reply.
    failure = ""  # What went wrong, in words fit for the caller.
    redact: Change | None = None  # Runs a reply's guards on a text, if the policy has any.
    counts = False  # The prompt is saved, and the model's answer goes on with its turn.
    holds_calls = False
    continues = False  # An earlier message of this turn has been shown.
    has_reply = False  # The session has kept one whole message.
    _visit: Visit | None = None
    _history: Unnamed | None = None
    _saved = ""  # The key of the record that the request goes on from, by an id.

    def __init__(self, service: Service, chat: Chat, *, errand: bool = False) -> None:
        self.service, self.chat, self.evaluator = service, chat, service.policy.current()
        self.watches = service.options.shadow  # The app gets the upstream's own bytes.
        self.can = service.options.abilities
        self.usage: wire.Json = {}  # Of a revision.
        self.session = self.evaluator.session()  # An unsaved copy, as the prompt left it.
        self.inputs = self.reply_inputs = self._read_inputs()
        try:
            with service.unless_store_hangs():
                body = self._begin(errand)
        except Exception as error:
            self.fail(error)
            self.counts, body = False, self._begin_after_failure(errand)
        self.body = chat.content if self.watches else body

    @property
    def shapes(self) -> bool:
        return self.counts and not self.chat.is_for_program

    @property
    def reads_answer(self) -> bool:
        return self.counts or self.holds_calls or self.chat.may_be_followed

    def fail(self, error: Exception) -> None:
        self.failure = self.service.reporter.log_error(error)

    def update(self, change: Callable[[Record], Result]) -> Result:
        def apply(record: Record) -> Result:
            if self.counts or (self.chat.continues("") and self._name_turn() in self.service.begun):
                record.continue_turn()
            return retries.follow(self.evaluator, change, record)

        return self.conversation.update(apply)

    def end(
        self, shown: str, draft: str, ids: list[str], denied: list[str], calls: list[str]
    ) -> None:
        """Keep what a later request needs in order to go on from a message that has ended."""
        self.has_reply = True
        ids = [*filter(None, [*ids, self.chat.kept_in])] if self.chat.may_be_followed else []
        try:
            if self.counts and not self.shapes and shown.strip():  # No reply event has said so.
                draft = shown
                self.update(lambda record: Notes(record).note_reply(self.request))
            history, key = self._history, self._saved
            if history and (self.counts or self.answer is not None) and (shown.strip() or ids):
                key = history.keep_reply(shown, draft, calls, by_id=bool(ids))
            if history and self.counts and not shown.strip():
                history.keep_instructions(calls)
            if ids and self._visit:
                link = references.Link(conversation=key, denied=denied)
                with self.service.unless_store_hangs():
                    references.note(self._visit, self.chat.sender, ids, link)
        except Exception as error:
            self.fail(error)

    def _name_turn(self) -> int:
        return hash((self.chat.sender.caller, self.chat.session, self.chat.digest))

    def _read_inputs(self) -> wire.Json:
        # A history may hold the results of calls that we never saw.
        used = {"used_tools": True} if any(role == "tool" for role, _ in self.chat.dialogue) else {}
        try:
            return self.chat.sender.read_inputs(self.evaluator) | used
        except InputError:
            if not self.watches:
                raise
        self.failure = f"{headers.INPUTS} was not valid, and was left out"
        self.service.reporter.log("bad_request", self.failure)
        return used

    def _begin(self, errand: bool) -> bytes:
        chat, store = self.chat, self.service.store
        visit = self._visit = Visit(store, chat.sender.person)
        link = references.find(store, chat.sender, chat.kept_in or chat.follows)
        chat.denied = link.get("denied", [])
        if chat.session:
            user = None if errand and not any(chat.user) else chat.user
            self.conversation = Named(visit, chat.sender, chat.session, user)
        else:
            self._saved = link.get("conversation", "")
            self.conversation = self._history = Unnamed(visit, chat, self.evaluator, self._saved)
        if not (errand or chat.is_upkeep or self._is_apps_own()):
            return self._begin_turn()
        notes = Notes(record := self.conversation.read())
        self._begin_unsaved(record.state, may_refuse=not (errand or chat.is_upkeep))
        if chat.is_upkeep or (chat.has_reasoning and not errand):  # It needs the same prefix.
            self._recall_instructions(notes)
            return self._write_body(notes)
        return chat.write_body(self.session)

    def _begin_turn(self) -> bytes:
        if self._history and self._history.repeats:
            self.update(lambda record: retries.begin_step(record, self.evaluator, self.chat.step))
            notes, session, outcome = self._history.update(self._apply, counts=False)
        elif self.chat.is_for_program and not self._history:
            notes, session, outcome = self.update(self._apply_json)
        else:
            notes, session, outcome = self.update(self._apply)
        self.service.begun.append(self._name_turn())
        self.session, self.request = session.detach(), notes.turn["request"]
        self.continues = notes.turn["answered"]
        if outcome:
            # The session keeps a prompt's inputs for its reply.
            self.reply_inputs = tie_to_prompt(session.snapshot)
            self.service.reporter.record(outcome, self.conversation.name)
        if outcome and notes.turn["answered"]:
            self.answer = outcome.text
            self.end(outcome.text, "", [self.chat.own_id], self.chat.denied, [])
            return b""
        self.preface = notes.turn.get("preface", "").removesuffix("\n\n")
        body = self._write_body(notes)
        self._arm_guards()
        self.counts = True
        return body

    def _apply(self, record: Record) -> tuple[Notes, Session, Outcome | None]:
        """Apply the prompt. There is no outcome for a request that only goes on with the turn."""
        chat, notes = self.chat, Notes(record)
        if not (unread := self._count_unread(notes)):
            notes.begin_step(chat.step)
            retries.begin_step(record, self.evaluator, chat.step)
            self._recall_instructions(notes)
            self._place(notes, session := record.session(self.evaluator))
            return notes, session, None
        has_history = bool(chat.asked[1:] or chat.follows)
        went_back = notes.begin_turn(chat.digest, has_history=has_history)
        retries.begin_turn(record, self.evaluator, chat.digest, may_repeat=went_back or has_history)
        session, screen = record.session(self.evaluator), OneText(self.fail)
        inputs = {"intent": chat.find_intent(unread, session)} | self.inputs
        replies.go_back_to(record, wire.digest(chat.last_reply), session)
        session.recall_masks(chat.prompts[-unread:-1], **self.inputs)
        turn = Turn(session, self.can)
        answer = screen.take(turn.prompt(chat.prompt, **inputs))
        notes.note_instructions(screen)
        notes.turn["answered"] = not screen.call
        is_known = self._recall_instructions(notes)
        if not screen.call:
            notes.keep_hidden(answer, session)
            return notes, session, turn.outcomes[0]
        if preface := screen.release():
            notes.turn["preface"] = preface
        if not (is_known and chat.continues("")):
            self._place(notes, session, at_prompt=True, is_new=unread > 1 and not is_known)
        self._place(notes, session)
        return notes, session, turn.outcomes[0]

    def _apply_json(self, record: Record) -> tuple[Notes, Session, Outcome | None]:
        """Count the prompt. If the app sent it on the side, the user's own turn then goes on."""
        earlier = Notes(record)
        turn, old = earlier.turn, record.state
        is_retry = earlier.resume_aside(self.chat.digest)
        notes, session, outcome = self._apply(record)
        if outcome:
            notes.turn["is_json"] = True
        is_next = turn.get("answered") and self.chat.is_next_after(turn["request"])
        is_aside = turn and not turn.get("is_json") and not is_next
        is_same_session = is_retry or (old and session.snapshot["turn"] > old["turn"])
        if old and is_aside and is_same_session:
            kept = {key: value for key, value in old.items() if key in _OF_A_TURN}
            record.restore({**session.snapshot, **kept})
            notes.set_aside(turn)
        return notes, session, outcome

    def _recall_instructions(self, notes: Notes) -> bool:
        return bool(self._history and self._history.recall_instructions(notes))

    def _count_unread(self, notes: Notes) -> int:
        """Count the request's last prompts that are new to the record."""
        if self._history:
            return self._history.unread
        if not notes.turn:
            return max(1, len(self.chat.prompts))
        return 0 if self.chat.continues(notes.turn["request"]) else 1

    def _place(
        self, notes: Notes, session: Session, *, at_prompt: bool = False, is_new: bool = False
    ) -> None:
        """Put what the model has not been told after the last prompt, or else the last result."""
        chat = self.chat
        prompts = [place for place in chat.places if is_prompt(place)]
        last = next(filter(None, reversed(prompts if at_prompt else chat.places)), "")
        if not last or is_prompt(last) != at_prompt or chat.is_for_program:
            return
        # The system message may change only where nothing depends on what it has been.
        is_free = len(prompts) == 1 or is_new or bool(notes.placed)
        is_free &= at_prompt and not (chat.follows or chat.has_reasoning)
        in_system = is_free and self.service.options.instructions_in == "system"
        placement = Placement(notes.placed, chat.places, is_partial=chat.is_partial)
        placement.add(last, notes.list_instructions(session), may_use_system=in_system)

    def _write_body(self, notes: Notes) -> bytes:
        chat, session = self.chat, self.session.detach()
        if session.guards.masks:  # An app may add prompts that began no turn.
            session.recall_masks(["\n".join(chat.prompts)], **self.inputs)
        # Instructions on prose would spoil JSON, but reasoning is signed together with them.
        is_bare = chat.is_for_program and not (chat.has_reasoning or chat.is_upkeep)
        placed = {} if is_bare else notes.placed
        placement = Placement(placed, chat.places, is_partial=chat.is_partial)
        return chat.write_body(session, notes.make_draft_finder(), placement)

    def _is_apps_own(self) -> bool:
        """Say whether this is a call such as for a title. A prompt alone never shows that."""
        chat, options, streamers = self.chat, self.service.options, self.service.streamers
        if chat.sender.headers.get(headers.ERRAND) or any(map(options.is_errand, chat.system)):
            return True
        if chat.streams and len(streamers) < _MOST_STREAMERS:
            streamers.add(chat.sender.caller)
        if chat.streams or chat.dialogue[1:] or chat.follows or chat.body.get("tools"):
            return False
        return options.is_errand(chat.prompt, only_given=chat.sender.caller not in streamers)

    def _begin_unsaved(self, state: object, *, may_refuse: bool) -> None:
        """Hold a request that is no turn to the guards and the refusals, and save nothing."""
        self.session, self.reply_inputs = self.evaluator.session(state), self.inputs
        self.session.recall_masks(self.chat.prompts or [""], **self.inputs)
        if may_refuse:
            turn, screen = Turn(self.session, self.can), OneText(self.fail)
            screen.take(turn.prompt(self.chat.prompt, **self.inputs))
            if not screen.call:
                self.answer = turn.outcomes[0].text
                self.service.reporter.record(turn.outcomes[0], name_unsaved())
        self._arm_guards()

    def _begin_after_failure(self, errand: bool) -> bytes:
        """Give the body with as much of the policy as still works, and no less than its guards."""
        for may_refuse in (not (errand or self.chat.is_upkeep), False):
            with suppress(Exception):  # The failure has been reported.
                self._begin_unsaved(None, may_refuse=may_refuse)
                return self.chat.write_body(self.session)
        if self.watches or not self.session.guards.ids:
            return self.chat.content
        message = f"the policy's guards cannot be applied to this request: {self.failure}"
        raise wire.RefusalError(500, "guards_failed", message)

    def _arm_guards(self) -> None:
        guards = self.session.guards
        if guards.redacts and not self.watches:
            self.redact = cache(self.session.make_redactor(**self.reply_inputs))
        self.holds_calls = bool(guards.denies or guards.redacts) and not self.watches
