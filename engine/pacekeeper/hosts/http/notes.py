"""What the server keeps beside a session, as the `data` of its record.

- `drafts`: [prompt's digest, shown text's digest, draft], oldest first, up to DRAFT_CHARS in all.
- `hidden`: what the last few replies hid, as `stores/replies.py` describes.
- `turn`: the turn under way: its request's digest, its other instructions, whether it has been
  answered, and `before`, which holds what a retry of it starts from. `step` holds the same for the
  latest request that went on with it, and `aside` for a request for JSON that came in between.
- `placed`: where instructions stand in the conversation, as `turn/placement.py` describes.
- `retry`: the same for the person, as `retries` describes.
"""

from collections.abc import Callable
from typing import TypedDict

from pacekeeper.hosts.http import wire
from pacekeeper.hosts.stores import Record, migrations, replies
from pacekeeper.session import Session
from pacekeeper.turn.drivers import OneText
from pacekeeper.turn.effects import Instruct
from pacekeeper.turn.placement import Placed

FORMAT = 1
DRAFT_CHARS = 256 * 1024


class Before(TypedDict):
    session: object


class TurnNotes(TypedDict, total=False):
    request: str
    instructions: list[str]
    answered: bool
    is_json: bool
    preface: str  # Until a message has text for it to go ahead of.
    before: Before
    step: "Step"
    aside: "Aside"


class Aside(TypedDict):
    turn: TurnNotes
    left: str  # A digest of the session's state as the request left it.


class Step(TypedDict):
    request: str
    before: Before
    turn: TurnNotes


def check_format(record: Record) -> None:
    found = record.data.setdefault("format", FORMAT)
    migrations.check_format(found, FORMAT, "a stored conversation")


class Notes:
    def __init__(self, record: Record) -> None:
        self._record = record
        data = record.data
        check_format(record)
        self.turn: TurnNotes = data.setdefault("turn", {})
        self._drafts: list[list[str]] = data.setdefault("drafts", [])
        self.placed: dict[str, Placed] = data.setdefault("placed", {})
        migrations.move_lasting(record)

    def list_instructions(self, session: Session) -> Instruct:
        """Give all that the model has to be given with this turn's requests."""
        lasting = session.snapshot["memory"].get("lasting", {})
        return Instruct(self.turn.get("instructions", []), [*lasting.values()])

    def begin_turn(self, request: str, *, has_history: bool) -> bool:
        """Call this before the record's session is opened. True if it has gone back.

        A request that repeats the last is a retry, or asks for another reply in place of the last.
        It starts from where that one did, so the turn counts once and its notices are not lost.
        But where an app sends no history, an answered request that comes again is a new prompt.
        """
        turn = self.turn
        repeats = turn.get("request") == request and (has_history or not turn["answered"])
        if goes_back := repeats and "before" in turn:
            self._record.restore(turn["before"]["session"])
        self.turn = self._record.data["turn"] = TurnNotes(
            request=request, before={"session": self._record.state}, answered=False, instructions=[]
        )
        return goes_back

    def begin_step(self, request: str) -> None:
        """Do the same for a request that goes on with the turn, such as with tool results."""
        step = self.turn.get("step")
        if step and step["request"] == request:
            self._record.restore(step["before"]["session"])
            self.turn.update(step["turn"])
        else:
            turn = self.turn.copy()
            turn.pop("before", None)
            turn.pop("step", None)
            before = Before(session=self._record.state)
            self.turn["step"] = {"request": request, "before": before, "turn": turn}

    def set_aside(self, users_turn: TurnNotes) -> None:
        """Make the user's own turn the one under way again, in place of this one."""
        self._record.data["turn"] = users_turn
        Notes(self._record).note_other_event()
        users_turn["aside"] = {"turn": self.turn, "left": wire.digest(self._record.state)}

    def resume_aside(self, request: str) -> bool:
        """Take up the turn that was set aside, if this is its retry and nothing came between."""
        aside = self.turn.pop("aside", None)
        if not aside or aside["turn"]["answered"] or aside["turn"]["request"] != request:
            return False
        if is_untouched := aside["left"] == wire.digest(self._record.state):
            self._record.data["turn"] = aside["turn"]
        return is_untouched

    def note_instructions(self, screen: OneText) -> None:
        """Keep a prompt's or a tool call's instructions for the rest of the turn."""
        kept = self.turn.get("instructions", [])
        known = [*screen.lasting, *kept]
        self.turn["instructions"] = kept + [t for t in screen.instructions if t not in known]

    def note_reply(self, request: str) -> None:
        if self.turn.get("request") == request:
            self.turn["answered"] = True
            self.turn.pop("preface", None)
        else:
            self.note_other_event()

    def note_other_event(self) -> None:
        """Keep a retry from going back, since that would undo this event."""
        self.turn.pop("before", None)
        self.turn.pop("step", None)
        self.turn.pop("aside", None)

    def drop_history(self) -> None:
        """Forget what serves to go back, for a record that is saved anew with each reply."""
        self.note_other_event()
        self._record.data["hidden"] = []

    def take_drafts(self, other: "Notes") -> None:
        self._drafts[:] = other._drafts
        self.placed.update(other.placed)

    def keep_draft(self, prompt: str, shown: str, draft: str, in_history: set[str]) -> None:
        """Keep a draft if there is room. One that the model has been sent never makes way."""
        entry = [wire.digest(prompt), wire.digest(shown.strip()), draft]
        sent = [old for old in self._drafts if old[1] in in_history]
        room = DRAFT_CHARS - sum(map(replies.measure, sent))
        is_taken = any(old[:2] == entry[:2] for old in sent)
        if shown.strip() == draft.strip() or replies.measure(entry) > room or is_taken:
            return
        others = [old for old in self._drafts if old[1] not in in_history and old[:2] != entry[:2]]
        self._drafts[:] = sent + replies.keep_newest([*others, entry], room)

    def keep_hidden(self, shown: str, session: Session) -> None:
        if shown.strip():
            replies.keep_hidden(self._record, wire.digest(shown.strip()), session)

    def make_draft_finder(self) -> Callable[[str, str], str]:
        """Give a function from a prompt and the text shown for it to the draft, or to ""."""
        # In a break many drafts are shown as the same notice, and only the prompt tells them apart.
        exact = {(prompt, shown): draft for prompt, shown, draft in self._drafts}
        by_text = {shown: draft for _, shown, draft in self._drafts}

        def find(prompt: str, text: str) -> str:
            shown = wire.digest(text.strip())
            return exact.get((wire.digest(prompt), shown)) or by_text.get(shown, "")

        return find
