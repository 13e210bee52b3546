"""Telling a text's format from its content, or saying why it has none that is known."""

from collections.abc import Iterator
from itertools import chain, islice
from types import ModuleType
from typing import IO

from pacekeeper.transcripts import records
from pacekeeper.transcripts.faults import Faults, Refused
from pacekeeper.transcripts.formats import (
    chatgpt,
    claude_ai,
    claude_code,
    cline,
    codex,
    copilot_log,
    described,
    gemini,
    marked,
    pasted,
    table,
)
from pacekeeper.transcripts.layouts import Layout, Layouts
from pacekeeper.transcripts.model import Message

Found = tuple[str, Iterator[Message]]  # The format's name, and the text as it reads.

_OPENING_CHARS = 1 << 16
_RECORDS_TO_DETECT = 200
_MODULES = (codex, gemini, chatgpt, claude_ai, cline, copilot_log)


def detect(text: IO[str], layouts: Layouts, faults: Faults) -> Found:
    opening = text.read(_OPENING_CHARS)
    text.seek(0)
    if not opening.strip():
        raise Refused("it is empty")
    labels, every = pasted.Labels(layouts.labels), layouts.own + layouts.shipped
    if records.is_json(opening) or (records.is_json_lines(opening) and not labels.open(opening)):
        return _detect_json(records.read_records(text, opening, faults), layouts)

    # One kind of text may quote another, so the kind that starts first is the file's.
    lines = records.number_lines(text)
    marks, start = marked.find_marks(opening)
    header = table.find_header(opening[:start], every)
    above = "\n".join(opening.split("\n")[: header.line - 1]) if header else opening[:start]
    if labels.open(opening) and (labels.open(above) or not (header or marks)):
        return "text", pasted.read(labels, lines, faults)
    if marks and not header:
        return marks.name, marked.read(marks, lines, faults)
    if header := header or table.guess_header(opening, every):
        return "csv", table.read(header, lines, faults)
    why = labels.explain_refusal(opening) or table.explain_refusal(opening, layouts)
    unknown = "it is not JSON, a pasted conversation, or a table with a header that is known"
    raise Refused(why or unknown, faults.file.lower().endswith((".json", ".jsonl")))


def _detect_json(rest: Iterator[records.Record], layouts: Layouts) -> Found:
    # Claude Code is last, since other apps' logs have the fields of its bookkeeping too.
    formats: list[Layout | ModuleType] = [*layouts.own, *_MODULES, *layouts.shipped, claude_code]
    seen = []
    for record in islice(rest, _RECORDS_TO_DETECT):
        seen.append(record)
        for format in formats:
            if isinstance(format, Layout):
                if format.matches(record.value):
                    return format.name, described.read(format, chain(seen, rest))
            elif format.matches(record.value):
                return format.NAME, format.read(chain(seen, rest))
    if not seen:
        raise Refused("it holds no JSON object")
    why = layouts.explain_refusal(seen[0].value, "field")
    names = ", ".join(islice(seen[0].value, 8))[:200] or "none"
    raise Refused(why or f"no known format has these fields: {names}")
