"""What must be seen: numbers to call, dangers, caveats, required actions and questions."""

import re
from bisect import bisect
from collections.abc import Iterator
from operator import attrgetter

from pacekeeper.draft.draft import Draft
from pacekeeper.draft.protected import NAMES
from pacekeeper.draft.questions import find_decisions
from pacekeeper.draft.reader import Reader
from pacekeeper.draft.unit import Unit
from pacekeeper.text.phrases import Phrases

_ALERT = re.compile(rf"(?:>\s*\[!|:{{3,}}[ {{]*)(?:{'|'.join(NAMES['alerts'])})\b", re.IGNORECASE)
_LABEL = re.compile(r"([^\n:：\]】—–]{1,48}?)(?:[:：\]】—–]| - )")
_CLAUSE_END = re.compile(r"[,;，；—–]| - ")


def find_alarms(reader: Reader) -> list[tuple[str, list[Unit]]]:
    """Give each thing that must be seen, as its role and the units that say it.

    A unit's needs are not among them: `Needs.closure` adds those.
    """
    draft = reader.draft
    boxed = (b for b in draft.blocks if b.kind == "quote" or b in draft.admonitions)
    alerts = [draft.admonitions.get(b, [b]) for b in boxed if _ALERT.match(draft.source, b.start)]
    alerted = {part for alert in alerts for block in alert for part in reader.parts(block)}
    things = {part: ("call", [part]) for part in parts_with(draft, reader.numbers_to_call)}
    things |= {alert[0]: ("warning", alert) for alert in alerts}
    things |= {row: ("failure", [row]) for row in _find_failed_rows(reader)}
    for role in (*reader.reading.table["alarms"], "retraction"):
        if role not in reader.suspects and role != "awaits":
            continue
        parts = sorted(
            {*reader.having(role), *_find_labelled(reader, role)}, key=attrgetter("start")
        )
        parts = [p for p in parts if p not in alerted and not _is_denied(reader, p, role)]
        if role == "awaits":
            found = find_decisions(reader, parts)
        else:
            found = [_add_what_it_heads(reader, part) for part in parts]
        for units in filter(None, found):
            things.setdefault(units[0], (role, units))
    return list(things.values())


def parts_with(draft: Draft, wanted: Phrases) -> Iterator[Unit]:
    """Find the parts outside code in which a match ends."""
    ends = [end for _, end, _ in wanted.find(draft.source)]
    for leaf in draft.leaves if ends else ():
        if leaf.kind != "code" and _holds_one(leaf, ends):
            yield from (part for part in draft.parts(leaf) if _holds_one(part, ends))


def _holds_one(unit: Unit, ends: list[int]) -> bool:
    return bisect(ends, unit.start) < bisect(ends, unit.end)


def _find_failed_rows(reader: Reader) -> Iterator[Unit]:
    """Find the rows of tables in which a cell tells of a failure."""
    draft, reading = reader.draft, reader.reading
    tables = (leaf for leaf in draft.leaves if leaf.kind == "table")
    for table in (one for one in tables if "failure" in reading.may_have(draft.slice(one))):
        for row in draft.parts(table)[1:]:
            cells = map(reading.roles, draft.slice(row).split("|"))
            if any("failure" in cell and "denied" not in cell for cell in cells):
                yield row


def _find_labelled(reader: Reader, role: str) -> Iterator[Unit]:
    """Find the parts whose label has an alarm's role, such as "Important: ..."."""
    draft, reading = reader.draft, reader.reading
    for leaf in reader.suspects.get(role, ()) if role in reading.alarms else ():
        first = draft.parts(leaf)[0]
        labels = (_LABEL.match(text) for text in (draft.slice(leaf), draft.mask(first)))
        if all(label and role in reading.roles(label[1]) for label in labels):  # It may be code.
            yield first


def _is_denied(reader: Reader, part: Unit, role: str) -> bool:
    if "denied" not in reader.roles(part):
        return False
    clauses = map(reader.reading.roles, _CLAUSE_END.split(reader.draft.mask(part)))
    return not any(role in clause and "denied" not in clause for clause in clauses)


def _add_what_it_heads(reader: Reader, part: Unit) -> list[Unit]:
    if block := reader.announced(part):
        return [part, *reader.heads(block)]
    if not reader.is_bare(part) or reader.ending(part) in (".", "!"):
        return [part]
    if part.kind == "sentence" and part.next:
        return [part, part.next]
    return [part] if part.within("item") else []
