"""The journal that `pacekeeper today` reads: times and intents, and no text of a conversation.

The store has a page for each day in UTC, which expires like any other record. A page says what
happened and when; `workbench.days` works out what that comes to.
"""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import Literal, TypedDict, cast, get_args

from pacekeeper import limits
from pacekeeper.decide.declarations import INTENT, UNATTENDED
from pacekeeper.hosts.agents.loading import Table
from pacekeeper.hosts.stores import LOCAL_PERSON, Record, Store
from pacekeeper.hosts.stores.migrations import check_format
from pacekeeper.model.policy import Policy
from pacekeeper.outcome import Outcome
from pacekeeper.policy import validation
from pacekeeper.text.cells import clip

FORMAT = 1
_DAY = 86_400

Kind = Literal["break_taken", "break_skipped", "break_put_off", "break_begun"]


class Turn(TypedDict):
    at: int  # A prompt, or a return to the desk, in seconds since the epoch.
    until: int  # The last sign of the person after it. Older pages have the last reply.
    intent: int | None  # Its place among the page's intents.


class Mark(TypedDict):
    at: int
    kind: Kind
    seconds: int  # How long a break was meant to last.


class Intent(TypedDict):
    at: int
    text: str


class Page(TypedDict):
    format: int
    turns: list[Turn]
    marks: list[Mark]
    intents: list[Intent]


def make_key(at: float) -> str:
    return f"pacekeeper.journal:{LOCAL_PERSON}:{int(at // _DAY)}"


def read(store: Store, since: float, until: float) -> list[Page]:
    days = range(int(since // _DAY), int(until // _DAY) + 1)
    return [_open_page(store.read(make_key(day * _DAY))) for day in days]


def shipped_table() -> Table:
    """Give the agents' table as it is shipped, for where there is no agent or no policy."""
    return cast(Table, validation.shipped_table("agents"))


def find_seconds(
    policy: Policy, table: Table, param: Literal["break_length", "break_gap"]
) -> float:
    """Give a length from the pack that keeps the breaks, or the table's own if it is not loaded."""
    minutes = policy["constants"].get(table[param])
    return 60 * (minutes if isinstance(minutes, int | float) else table["pause_minutes"])


def add(pages: dict[int, Page], table: Table, outcome: Outcome) -> None:
    """Write an outcome on pages that no store holds. They go by the day in UTC."""
    if (at := outcome.decision.event.epoch) is not None and _tells(table, outcome):
        _add(pages.setdefault(int(at // _DAY), _make_page()), table, outcome, int(at))


def note(store: Store, table: Table, outcomes: list[Outcome]) -> None:
    """Write down a hook's events. Its answer matters more than the journal, so this never fails."""
    for outcome in outcomes:
        if (at := outcome.decision.event.epoch) is not None and _tells(table, outcome):
            _write(store, table, at, partial(_add, table=table, outcome=outcome, at=int(at)))


def note_intent(store: Store, table: Table, text: str, at: float) -> None:
    """Write down an intent that no prompt has taken up yet. This never fails either."""
    _write(store, table, at, lambda page: _place_intent(page, text, int(at)))


def _tells(table: Table, outcome: Outcome) -> bool:
    """Say whether an event is a sign of the person, or does something to a break."""
    name = outcome.decision.event.name
    if name == "active":
        return True
    is_ours = not outcome.decision.facts[UNATTENDED]
    return is_ours and (name == "prompt" or bool(_find_kinds(table, outcome)))


def _find_kinds(table: Table, outcome: Outcome) -> list[Kind]:
    kinds: tuple[Kind, ...] = get_args(Kind)
    return [kind for kind in kinds if not set(table[kind]).isdisjoint(outcome.fired)]


def _add(page: Page, table: Table, outcome: Outcome, at: int) -> None:
    policy, name = outcome.decider.policy, outcome.decision.event.name
    kinds, marks, turns = _find_kinds(table, outcome), page["marks"], page["turns"]
    if kinds == ["break_skipped"] and marks and marks[-1]["kind"] == "break_skipped":
        kinds = []  # No break has begun since the last skip, so this is the same one.
    is_judged = not set(table["break_reminds"]).isdisjoint(outcome.fired)
    if is_judged and marks and marks[-1]["kind"] == "break_begun":
        marks.pop()  # What the person did is known, so the time of the reminder no longer matters.
    gap = find_seconds(policy, table, "break_gap")
    is_long_gap = outcome.decision.facts["session.idle_minutes"] * 60 >= gap
    is_silence = not set(table["break_by_silence"]).isdisjoint(outcome.fired)
    if is_silence and is_long_gap and name == "prompt" and policy["clock"] != "person":
        kinds = []  # The turns show such a rest, unless another conversation has filled it.
    seconds = round(find_seconds(policy, table, "break_length"))
    for mark in (Mark(at=at, kind=kind, seconds=seconds) for kind in kinds):
        if mark not in marks and len(marks) < limits.JOURNAL_ENTRIES:  # A revision repeats them.
            marks.append(mark)
    if name not in ("prompt", "active"):
        return
    last = turns[-1] if turns else None
    goes_on = "break_taken" not in kinds and not outcome.decision.new_session
    if name == "active" and last and goes_on and at - last["until"] < gap:
        last["until"] = max(at, last["until"])
    elif len(turns) < limits.JOURNAL_ENTRIES:
        intent = _place_intent(page, outcome.redacted(str(outcome.decision.facts[INTENT])), at)
        if name == "active" and last and not outcome.decision.new_session:
            intent = last["intent"]
        turns.append(Turn(at=at, until=at, intent=intent))


def _place_intent(page: Page, text: str, at: int) -> int | None:
    text, known = clip(text, limits.JOURNAL_INTENT_CELLS), [one["text"] for one in page["intents"]]
    if text in known:
        return known.index(text)
    if not text or len(known) >= limits.JOURNAL_INTENTS:
        return None
    page["intents"].append(Intent(at=at, text=text))
    return len(known)


def _write(store: Store, table: Table, at: float, change: Callable[[Page], object]) -> None:
    if table["journal"]:
        with contextlib.suppress(Exception):
            store.update(
                make_key(at), lambda record: change(_open_page(record)), person=LOCAL_PERSON
            )


def _make_page() -> Page:
    return Page(format=FORMAT, turns=[], marks=[], intents=[])


def _open_page(record: Record) -> Page:
    if not record.data:
        record.data.update(_make_page())
    check_format(record.data["format"], FORMAT, "the journal")
    return cast(Page, record.data)
