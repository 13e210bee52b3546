"""Gemini CLI sessions: one JSON object, or a log of changes to one.

In the log, a repeated `id` replaces the earlier message, `$set.messages` replaces them all, and
`$rewindTo` drops a message and every later one. `$patch` edits, removes and reorders messages. So
nothing is certain before the last line.
"""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pacekeeper.transcripts import fields
from pacekeeper.transcripts.faults import SUBAGENT
from pacekeeper.transcripts.layouts import APPS
from pacekeeper.transcripts.model import CLOSE, NUDGE, TOOL, Message
from pacekeeper.transcripts.records import Record, open_table

NAME = "gemini-cli"


def matches(value: dict[str, object]) -> bool:
    return "sessionId" in value and "projectHash" in value


def read(records: Iterable[Record]) -> Iterator[Message]:
    with open_table("log (place INTEGER PRIMARY KEY, id TEXT UNIQUE, messages BLOB)") as log:
        for record in records:
            if record.value.get("kind") == "subagent":
                record.faults.why_empty = SUBAGENT
                return
            if "$rewindTo" in record.value:
                rewind = "DELETE FROM log WHERE place >= (SELECT place FROM log WHERE id = ?)"
                log.execute(rewind, [repr(record.value["$rewindTo"])])
            elif "$patch" in record.value:
                _patch(log, fields.mapping(record.value, "$patch"))
            else:
                _add(log, record)
        for (row,) in log.execute("SELECT messages FROM log ORDER BY place"):
            yield from pickle.loads(row)


def _add(log: sqlite3.Connection, record: Record) -> None:
    value = record.value
    snapshot = fields.mapping(value.get("$set", value)).get("messages")
    if isinstance(snapshot, list):
        log.execute("DELETE FROM log")
    for item in fields.mappings(snapshot) or ([value] if "type" in value else []):
        log.execute(
            "INSERT INTO log (id, messages) VALUES (?, ?)"
            " ON CONFLICT (id) DO UPDATE SET messages = excluded.messages",
            [repr(item["id"]) if item.get("id") else None, pickle.dumps([*_read(item, record)])],
        )


def _read(item: dict[str, object], record: Record) -> Iterator[Message]:
    kind, at = fields.word(item.get("type")), record.time(item.get("timestamp"))
    content, calls = item.get("displayContent") or item.get("content"), item.get("toolCalls")
    text = "".join(fields.texts(content))
    used_tool = calls or any("functionResponse" in part for part in fields.mappings(content))
    if kind == "gemini":
        for call in fields.mappings(calls):
            yield Message("tool", call=fields.call(call.get("name"), call.get("args"), at))
        yield TOOL if used_tool else Message("text", text, at)
    elif kind == "user" and (used_tool or text.lstrip().startswith(tuple(APPS[NAME]["injected"]))):
        yield NUDGE
    elif kind == "user":
        is_command = text.startswith("/") and text[1:].strip().isalpha()
        typed = fields.remove_spans(text, *APPS[NAME]["attached"])
        yield CLOSE if is_command else Message("prompt", typed, at, record.line)


def _patch(log: sqlite3.Connection, patch: dict[str, object]) -> None:
    for update in [patch, *fields.mappings(patch.get("updates"))]:
        key, text = repr(update.get("id")), "".join(fields.texts(update.get("content")))
        row = log.execute("SELECT messages FROM log WHERE id = ?", [key]).fetchone()
        if row and text:
            # Only a reply changes. A prompt is patched with its files' text, which nobody typed.
            new = [replace(m, text=text) if m.kind == "text" else m for m in pickle.loads(row[0])]
            log.execute("UPDATE log SET messages = ? WHERE id = ?", [pickle.dumps(new), key])
    for key in map(repr, fields.listed(patch.get("removeIds"))):
        log.execute("DELETE FROM log WHERE id = ?", [key])
    for key in map(repr, fields.listed(patch.get("orderIds"))):
        log.execute("UPDATE log SET place = (SELECT max(place) + 1 FROM log) WHERE id = ?", [key])
