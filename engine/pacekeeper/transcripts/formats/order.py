"""Putting messages in the order in which their conversation went."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain

from pacekeeper.transcripts.faults import Fatal
from pacekeeper.transcripts.fields import Field, mappings, string, word
from pacekeeper.transcripts.layouts import Item, Layout
from pacekeeper.transcripts.model import Message
from pacekeeper.transcripts.records import Record, open_table


def trace_path(parents: dict[str, str], key: str) -> list[str]:
    """List the keys of a tree from its root down to this one."""
    left, path = dict(parents), []
    while key in left:
        path.append(key)
        key = left.pop(key)  # Popping ends a loop of parents.
    return path[::-1]


def find_branch(layout: Layout, items: list[Item], record: Record) -> list[Item]:
    """Find the path through edits and retries to the current message, or else to the last."""
    name, parent = layout.branch["id"], layout.branch["parent"]
    flat, waiting = [], items[::-1]
    while waiting:
        flat.append(waiting.pop())
        waiting += mappings(layout.branch.get("children", Field()).get(flat[-1]))[::-1]
    if not any(map(parent.get, flat)):
        return flat
    nodes = {word(name.get(item)): item for item in flat}
    parents = {key: word(parent.get(item)) for key, item in nodes.items()}
    current = word(layout.branch.get("current", Field()).get(record.value))
    path = trace_path(parents, current if current in nodes else next(reversed(nodes)))
    if parents[path[0]] not in ("", word(parent.get(flat[0]))):
        problem = "a message's parent is missing, so the messages before it are skipped"
        record.warn("broken-branch", problem)
    return [nodes[key] for key in path]


def group_rows(layout: Layout, records: Iterable[Record]) -> Iterator[Message | Record]:
    """Yield the records, with a start for each array of the file or each conversation it names.

    Two people never share a conversation.
    """
    records, array = iter(records), 1
    for record in records:
        if any(word(field.get(record.value)) for field in (layout.conversation, layout.person)):
            yield from _gather(layout, record, records)
            return
        if record.array > array:
            array = record.array
            yield Message("start")
        yield record


def _gather(layout: Layout, first: Record, rest: Iterator[Record]) -> Iterator[Message | Record]:
    """Sort mixed rows by conversation. One with no name belongs with the row above it."""
    with open_table("row (name, person, owner, line, data)") as rows:
        name, fault, people = "", None, set[str]()
        try:
            for record in chain([first], rest):
                name = word(layout.conversation.get(record.value)) or name
                person = word(layout.person.get(record.value))
                if person and (layout.prompt or layout.find_role(record.value) == "user"):
                    people.add(person)
                row = [name, person, record.line, json.dumps(record.value)]
                rows.execute("INSERT INTO row VALUES (?, ?, '', ?, ?)", row)
        except Fatal as error:
            fault = error  # The rows before it still count.
        latest: dict[str, str] = {}  # The assistant's rows may name nobody, or the assistant.
        for number, name, person in rows.execute("SELECT rowid, name, person FROM row"):
            if person in people:
                latest[name] = person
            if name in latest:
                rows.execute("UPDATE row SET owner = ? WHERE rowid = ?", [latest[name], number])
        for number, start, line, data in rows.execute(
            "SELECT rowid, min(rowid) OVER (PARTITION BY name, owner) AS start, line, data"
            " FROM row ORDER BY start, rowid"
        ):
            record = Record(json.loads(data), line, first.faults)
            if number == start:
                yield Message("start", string(layout.title.get(record.value)))
            yield record
    if fault:
        raise fault
