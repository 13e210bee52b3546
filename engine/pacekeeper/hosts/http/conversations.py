"""Which stored record a request belongs to. Each is one caller's, person's and conversation's.

A session header names the record. Without one, nothing is changed in place: a request works on a
copy of the record that was saved under its whole history, and its own reply saves a new one. So
conversations that begin alike share nothing after they part.

The copy holds text only if the request proves that it is its own, as `Proof` describes. Otherwise
it is just the clock, which is also filed under each prompt and reply for apps that trim histories.
"""

import copy
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from typing import TypedDict, TypeVar

from pacekeeper.evaluator import Evaluator
from pacekeeper.hosts.http import retries, wire
from pacekeeper.hosts.http.chat import Chat, Said
from pacekeeper.hosts.http.headers import INPUTS, Sender
from pacekeeper.hosts.http.notes import Notes, check_format
from pacekeeper.hosts.stores import Record, lasting, migrations
from pacekeeper.hosts.stores.store import Visit

Result = TypeVar("Result")

_MOST_HISTORIES, _MARKED_MESSAGES = 256, 32
_MOST_CALLS = 64  # That are looked at, to find the first of a message's.
_KEPT_REPLIES = 8  # How many of a conversation's latest replies keep their records.


def name_unsaved() -> str:
    return f"http:{secrets.token_hex(16)}"


class _TakenError(Exception):
    """The record is another person's."""


class Named:
    """The record of a session's name. `name` is its key, and its name in the decision log.

    The name's own key belongs to the first person to use it. Each other gets a key beside it. In
    the same way, a person's key belongs to the first `user`, and the others get keys under it.

    Args:
        user: What the request says of its user. With None it has no way to say, and gets the
            record of the name's only user, or else of the requests that named none.
    """

    def __init__(
        self, visit: Visit, sender: Sender, session: str, user: list[object] | None = None
    ) -> None:
        self._visit, self._person, self._may_join = visit, sender.person, user is None
        self._user = wire.digest(*sorted({str(name) for name in user or () if name}))
        self.name = self._first = wire.make_key(sender.caller, "named", session)
        self._beside = wire.make_key(self._first, sender.person)
        self._above = ""  # The person's key, once that has proved to be another user's.

    def read(self) -> Record:
        with suppress(_TakenError):
            return self._claim(self._visit.read(self.name))
        return self.read()

    def update(self, change: Callable[[Record], Result]) -> Result:
        if self._above:  # With the day in it, the mark lasts as long as the keys under it.
            mark = {"owner": self._person, "shared": date.today().isoformat()}
            self._visit.update(self._above, lambda one: one.data.update(mark))
        with suppress(_TakenError):
            return self._visit.update(self.name, lambda record: change(self._claim(record)))
        return self.update(change)

    def delete(self) -> None:
        """Forget this person's records. With no person named, the first one's go too."""
        for key in (self._first, self._beside):
            data = self._visit.read(key).data
            if self._person in (None, data.get("owner", self._person)):
                if "shared" in data:
                    self._visit.store.erase(key, prefixes=(f"{key}:",))
                self._visit.store.delete(key)

    def _claim(self, record: Record) -> Record:
        data, under = record.data, f"{self.name}:{self._user}"
        if self.name == self._first and self._is_taken(data, "owner", self._person, self._beside):
            self.name = self._beside
            raise _TakenError
        is_settled = self._above or (self._may_join and "shared" not in data)
        if not is_settled and self._is_taken(data, "user", self._user, under):
            self._above, self.name = self.name, under
            raise _TakenError
        data["owner"] = self._person
        return record

    def _is_taken(self, data: wire.Json, field: str, own: str | None, instead: str) -> bool:
        """Claim a record, unless it is another's or we have moved to the key `instead`."""
        has_moved = field not in data and self._visit.read(instead).data
        return bool(has_moved) or data.setdefault(field, own) != own


class Proof(TypedDict):
    """What a request needs, besides the whole history, to get a record's text.

    That is the same system message, and a reply that we shaped. Until there is such a reply, the
    record has no text but what came with the requests, and one that brings all that may have it.
    """

    system: str  # "" once conversations with different text have had this history.
    shaped: int  # The length of the history up to its latest such reply, or 0.
    given: list[str]  # Digests of the headers and the tool calls that the history does not show.
    words: str  # A digest of all text in the record.
    shared: bool  # Another conversation may still need the record.


class Unnamed:
    """A conversation that is known by its history, or by the `saved` key of its last record.

    Only `keep_reply` writes the conversation to the store. Its person is saved with each update.
    """

    def __init__(self, visit: Visit, chat: Chat, evaluator: Evaluator, saved: str) -> None:
        self._visit, self._chat, self._evaluator = visit, chat, evaluator
        self._person, self._record, self.name = chat.sender.person, Record(), name_unsaved()
        self.unread = max(1, len(chat.prompts))  # Of the last prompts, those new to the record.
        self._earlier: list[str] = []  # Keys of the records that this one descends from.
        self._shaped = 0
        given = chat.sender.intent, chat.sender.headers.get(INPUTS)
        self._given = [wire.digest(*given)] if any(given) else []
        if not saved:
            self._find()
        elif "earlier" in (found := visit.read(saved)).data:
            self._adopt(found, unread=int(not chat.continues("")))
        # A message of nothing but tool calls leaves no record, so its prompt is applied again.
        self.repeats = bool(self._person and self.unread) and chat.continues("")

    def read(self) -> Record:
        return self._record

    def update(self, change: Callable[[Record], Result], *, counts: bool = True) -> Result:
        """Change the copy. With `counts` false the person is not saved: they have had the event."""

        def change_copy(blank: Record) -> tuple[Result, Record]:
            blank.restore(self._record.state)
            blank.data = copy.deepcopy(self._record.data) | blank.data
            result = change(blank)
            changed = Record(blank.state, blank.data)
            blank.restart()
            # A retry works on a new copy, so what it needs of the person stays with the person.
            retry = changed.data.pop(retries.KEY, None)
            blank.data = {retries.KEY: retry} if retry else {}
            return result, changed

        person, key = self._person, self._key("blank")
        if person and counts:
            result, self._record = self._visit.update(key, change_copy)
        else:
            blank = self._visit.read(key) if person else Record()
            result, self._record = change_copy(blank)
        return result

    def keep_reply(self, shown: str, draft: str, calls: list[str], *, by_id: bool) -> str:
        """Save the record for a later request that holds this reply, or its id.

        Gives the key that the id is to lead to. `calls` are the ids of the reply's tool calls.
        """
        said, record = [*self._chat.said, ("assistant", shown.strip())], self._record
        Notes(record).drop_history()
        is_shaped = draft.strip() not in ("", shown.strip())
        proof = Proof(
            system=wire.digest(self._chat.system),
            shaped=len(said) if is_shaped else self._shaped,
            given=[*dict.fromkeys([*self._given, *map(wire.digest, calls)])],
            words=wire.digest(*_list_words([record.state, record.data])),
            shared=False,
        )
        proof["given"] = [] if proof["shaped"] else proof["given"]
        keys = [name_unsaved()] if by_id else []
        if shown.strip() and not self._chat.follows:  # Else no history will show this reply.
            keys.append(self._key("history", said))
            self._note_exchange(said, is_shaped=is_shaped)
        earlier, cut = self._earlier + keys, -_KEPT_REPLIES * max(1, len(keys))
        data = record.data | {"name": self.name, "earlier": earlier[cut:]}

        def write(saved: Record) -> None:
            old, new = saved.data.get("proof"), proof.copy()
            if old:
                is_same = (old["words"], old["system"]) == (new["words"], new["system"])
                new |= {"shared": True, "system": new["system"] if is_same else ""}
            saved.restore(record.state if new["system"] else self._copy_clock(record))
            saved.data = (data if new["system"] else {"name": self.name}) | {"proof": new}

        for key in keys:
            self._visit.update(key, write)
        for key in earlier[:cut]:
            self._visit.update(key, _retire)
        return keys[0] if keys else ""

    def keep_instructions(self, calls: list[str]) -> None:
        """Save where this turn's instructions stand, after a message of nothing but tool calls.

        They are filed under a call's id, which only this conversation has been given.
        """
        notes = Notes(self._record)
        kept = {"placed": notes.placed, "instructions": notes.turn.get("instructions", [])}
        if calls:
            key = self._turn_key(self._chat.asked, calls[0])
            self._visit.update(key, lambda record: record.data.update(kept))

    def recall_instructions(self, notes: Notes) -> bool:
        """Put them back if the model's last message was such a one, and say whether it was.

        The user may have interrupted it with new prompts, which have instructions of their own.
        """
        chat, asked = self._chat, list(self._chat.dialogue)
        while asked and asked[-1][0] != "assistant":
            asked.pop()
        calls = chat.call_ids[::-1][:_MOST_CALLS] if asked and not asked[-1][1].strip() else []
        while asked and asked[-1][0] != "user":
            asked.pop()
        found = (self._visit.read(self._turn_key(asked, call)).data for call in calls)
        if kept := next(filter(None, found), None):
            notes.placed.update(kept["placed"])
            if asked == chat.asked:
                notes.turn["instructions"] = kept["instructions"]
        return bool(kept)

    def _note_exchange(self, said: Said, *, is_shaped: bool) -> None:
        """File the clock under the last prompt and reply, while no other conversation has had them.

        A shaped reply also leaves its history there, which trimmed could pass for a shorter one.
        """
        clock = self._copy_clock(self._record)

        def write(record: Record) -> None:
            is_own = record.data.setdefault("name", self.name) == self.name
            record.restore(clock if is_own else None)
            record.data["name"] = self.name if is_own else ""
            if is_shaped and said[2:]:
                record.data["histories"] = [*record.data.get("histories", ()), _mark(said)]
                del record.data["histories"][:-_MOST_HISTORIES]

        self._visit.update(self._exchange_key(said), write)

    def _has_rival(self, said: Said) -> bool:
        """Say whether this may be what is left of another conversation with the same reply."""
        own, exchange = _mark(said), self._visit.read(self._exchange_key(said))
        others = exchange.data.get("histories", [])
        is_full = len(others) >= _MOST_HISTORIES  # One that was dropped may be anyone's.
        return is_full or any(own != other and _is_within(own, other) for other in others)

    def _exchange_key(self, said: Said) -> str:
        prompts = [text for role, text in said if role == "user"]
        return self._key("exchange", prompts[-1:], said[-1][1])

    def _turn_key(self, asked: Said, call: str) -> str:
        return self._key("turn", self._chat.system, asked, self._given, self._earlier[-1:], call)

    def _find(self) -> None:
        """Go on from the last reply that is known. An app may have changed the very last."""
        said, clock = self._chat.said, None
        ends = [index + 1 for index, (role, _) in enumerate(said) if role == "assistant"]
        for end, found, is_proven in self._look_back(ends):
            if is_proven and end == ends[-1]:
                self._adopt(found, unread=len(said) - end)
                return
            if clock is None and (clock := self._copy_clock(found)):
                self.name, self._record = found.data.get("name", self.name), Record(clock)
            if is_proven:
                Notes(self._record).take_drafts(Notes(found))
                self._inherit(found)
                return

    def _look_back(self, ends: list[int]) -> Iterator[tuple[int, Record, bool]]:
        """Give each length of the history, longest first, with its record and whether it proves."""
        chat, is_known = self._chat, False
        for end in reversed(ends[-_KEPT_REPLIES:]):
            found = self._visit.read(self._key("history", chat.said[:end]))
            check_format(found)
            is_known |= "proof" in found.data
            yield end, found, "earlier" in found.data and self._proves(found.data["proof"])
            if end == ends[-1]:
                yield end, self._visit.read(self._exchange_key(chat.said[:end])), False
        if ends and not is_known:
            said, system = chat.said[: ends[-1]], chat.system
            found, is_proven = migrations.find_by_receipt(
                self._visit.read, self._key, system, said, chat.dialogue, wire.digest(system, said)
            )
            yield ends[-1], found, is_proven and "earlier" in found.data

    def _proves(self, proof: Proof) -> bool:
        if proof["system"] != wire.digest(self._chat.system):
            return False
        if proof["shaped"]:
            return not self._has_rival(self._chat.said[: proof["shaped"]])
        shown = {*self._given, *map(wire.digest, self._chat.call_ids if proof["given"] else ())}
        return shown.issuperset(proof["given"])

    def _adopt(self, found: Record, *, unread: int) -> None:
        self._inherit(found)
        self.name, self._earlier = found.data.pop("name"), found.data.pop("earlier")
        self._record, self.unread = found, unread

    def _inherit(self, found: Record) -> None:
        proof = found.data.pop("proof", {"shaped": len(self._chat.said) - 1, "given": []})
        self._shaped, self._given = proof["shaped"], proof["given"] + self._given

    def _copy_clock(self, record: Record) -> object:
        if record.state is None:
            return None
        new, policy = self._evaluator.session().snapshot, self._evaluator.policy
        return lasting.keep_clock(record.state, new, policy)

    def _key(self, *parts: object) -> str:
        return wire.make_key(self._person or self._chat.sender.caller, self._chat.user, *parts)


def _retire(record: Record) -> None:
    """Drop an old record's text. Its proof stays, to tell a rival with the same history."""
    proof = record.data.get("proof", {})
    if not proof.get("shared"):
        record.restart()
        record.data = {"proof": proof} if proof else {}


def _mark(said: Said) -> list[str]:
    return [wire.digest(message)[:12] for message in said[-_MARKED_MESSAGES:]]


def _is_within(part: list[str], whole: list[str]) -> bool:
    rest = iter(whole)
    return all(mark in rest for mark in part)


def _list_words(stored: object) -> Iterator[str]:
    if isinstance(stored, str):
        yield stored
    elif isinstance(stored, dict | list | tuple):
        for item in stored.values() if isinstance(stored, dict) else stored:
            yield from _list_words(item)
