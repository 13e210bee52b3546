"""From a source to its turns.

- The format is told from the content, never from the name.
- Turns are yielded as they are read, so memory does not grow with the file.
- Nothing raises: each fault goes to `report`, and a file without turns is never passed in silence.
"""

import lzma
import sqlite3
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from typing import IO

from pacekeeper.errors import Diagnostic, InputError
from pacekeeper.transcripts import records
from pacekeeper.transcripts.faults import Fatal, Faults, Refused, Report
from pacekeeper.transcripts.formats.detect import detect
from pacekeeper.transcripts.layouts import APPS, Layouts, load_layouts
from pacekeeper.transcripts.model import CLOSE, Message, Turn, assemble
from pacekeeper.transcripts.sources import Source, streams

_KNOWN = (
    'Use an assistant\'s log or export, JSON or CSV with "role" and "content", or User: and '
    "Assistant: text. Describe any other layout in a --layout file."
)
_MISPLACED = "Name a profile after --profile, and a pack after --policy."
# What the standard library raises for a damaged file or archive, besides OSError and ValueError.
_DAMAGED = (EOFError, NotImplementedError, lzma.LZMAError, zipfile.BadZipFile, zlib.error)


def read(source: Source, report: Report, layouts: Layouts | None = None) -> Iterator[Turn]:
    """Yield every turn of every conversation in `source`, in order."""
    try:
        for member, stream in streams(source):
            faults = Faults(member.name, report)
            try:
                yield from _read_stream(stream, faults, layouts or load_layouts())
            except Refused as refusal:
                _report_refusal(refusal, member, faults)
            except Fatal as end:
                report(Diagnostic(end.code, end.message, member.name, end.line, hint=end.hint))
            except RecursionError:
                faults.add("bad-json", "a record is nested too deeply", severity="error")
            faults.finish()
    except InputError:
        raise  # From `report`, which may stop the reading. It is a ValueError too.
    except (OSError, ValueError, sqlite3.OperationalError, *_DAMAGED) as error:
        cause = getattr(error, "strerror", None) or error
        report(Diagnostic("unreadable", f"cannot be read: {cause}", source.name))


def _read_stream(stream: IO[bytes], faults: Faults, layouts: Layouts) -> Iterator[Turn]:
    name, messages = detect(records.open_text(stream), layouts, faults)
    prompts = replies = 0
    for turn in assemble(_close_last(messages), faults.file, name):
        turn.used_tools |= name in APPS["coding_agents"]
        prompts += 1
        replies += turn.reply is not None
        yield turn
    if not prompts:
        message = f"recognised as {name}, but it holds no prompt from a person"
        faults.add("no-turns", message, hint=faults.why_empty)
    elif not replies:
        faults.add("no-replies", f"recognised as {name}, but none of its prompts has a reply")


def _close_last(messages: Iterable[Message]) -> Iterator[Message]:
    """Add an end to the last turn. A fault does not cost a turn that was complete."""
    message = CLOSE
    try:
        for message in messages:
            yield message
    except Fatal:
        if message.kind == "text":
            yield CLOSE
        raise
    yield CLOSE


def _report_refusal(refusal: Refused, source: Source, faults: Faults) -> None:
    """Warn of a folder's other files. One that was asked for by name must be a transcript."""
    if source.named or refusal.damaged:
        hint = _MISPLACED if source.name.lower().endswith((".yaml", ".yml")) else _KNOWN
        faults.add("not-a-transcript", f"this is not a transcript: {refusal.why}", 0, hint, "error")
    else:
        faults.add("not-a-transcript", f"skipped, as it is not a transcript: {refusal.why}")
