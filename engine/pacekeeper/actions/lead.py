"""`lead`: an answer line over the draft as it was, when its own opening gives no answer.

The line comes from the host, a conclusion that the draft marks, or a model. A stream flows once its
first paragraph turns out to say something, or once `look_ahead_chars` have shown no such mark.
With a mark it waits for the end, since the conclusion could still be taken back.
"""

import functools
import re
from typing import NamedTuple, TypedDict

from pacekeeper.actions import faithful, line, line_text, writer
from pacekeeper.actions.work import Scope, Work
from pacekeeper.actions.writer import RefusedError
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.inline import as_paragraph, as_read
from pacekeeper.draft.reader import Reader
from pacekeeper.draft.reading import Reading
from pacekeeper.draft.steps import Steps
from pacekeeper.text.phrases import Phrases

_HEAD_END = re.compile(r"\n[ \t\r]*\n|```.*\n")
_REQUEST = "{ask}\n\n<message>\n{prompt}\n</message>\n\n<draft>\n{draft}\n</draft>"
_NO_ANSWER = frozenset(("hollow", "working", "apparent"))


class Args(TypedDict):
    chars: float
    text: str
    prefer: Phrases
    cues: Reading
    steps: Steps
    ask: str


class Opening(NamedTuple):
    """What the first paragraph shows."""

    text: str  # Without its bare interjections.
    removed: str
    sentence: str  # The first one.
    length: int  # As read.
    answers: bool


def apply(work: Work, args: Args) -> None:
    if not work.text.strip() or work.draft.is_data:
        work.note(fitted=True)
        return
    head = _find_head(work.text, args["cues"]) or work.text
    opening = _read_opening(head, work.prompt, args["cues"], args["steps"])
    looks_on = _looks_on(work.text, opening, args)
    if opening.removed:
        work.edit("removed", before=opening.removed)
        work.text = opening.text + work.text[len(head) :]
    above = _take_marked(work, args) if looks_on else _take_given(opening, args)
    if args["ask"] and looks_on and not (above or opening.answers):
        above = _ask_for_line(work, args)
    fits = opening.answers and 0 < opening.length <= args["chars"]
    work.note(fitted=fits and not (above or opening.removed))
    work.text = _put_above(above, work.text)


def settled(work: Work, args: Args) -> str:
    head = _find_head(work.text, args["cues"])
    if not head:
        return ""
    opening = _read_opening(head, work.prompt, args["cues"], args["steps"])
    if _looks_on(work.text, opening, args):
        return ""
    return _put_above(_take_given(opening, args), opening.text + work.text[len(head) :])


def scope(args: Args, block: str) -> Scope:
    return "over"


def _find_head(text: str, reading: Reading) -> str:
    """The text up to its first blank line or code, or as far as we look. Empty until then."""
    most = int(reading.amounts["look_ahead_chars"])
    end = _HEAD_END.search(text, len(text) - len(text.lstrip()), most)
    return text[: end.end()] if end else text[:most] if len(text) > most else ""


@functools.lru_cache(maxsize=64)  # A stream asks about the same opening for each chunk.
def _read_opening(head: str, prompt: str, reading: Reading, steps: Steps) -> Opening:
    draft, removed = line_text.drop_interjections(Reader(Draft(head), reading, steps, prompt))
    if not draft.blocks or draft.blocks[0].kind not in ("paragraph", "title"):
        return Opening(draft.source, removed, "", 0, answers=True)
    reader, first = Reader(draft, reading, steps, prompt), draft.blocks[0]
    sentence = draft.parts(first)[0]
    idle = first.kind == "paragraph" and line.is_idle(reader, sentence)
    answers = not idle and reader.roles(sentence).isdisjoint(_NO_ANSWER)
    return Opening(draft.source, removed, draft.slice(sentence), len(draft.text(first)), answers)


def _looks_on(text: str, opening: Opening, args: Args) -> bool:
    """Whether the rest of the draft may still give a line."""
    if args["text"].strip() or (opening.answers and not args["prefer"].items):
        return False
    most = int(args["cues"].amounts["look_ahead_chars"])
    return (
        bool(args["ask"])
        or len(text) <= most
        or _has_mark(text[:most], args["cues"], args["prefer"])
    )


@functools.lru_cache(maxsize=64)
def _has_mark(text: str, reading: Reading, prefer: Phrases) -> bool:
    return "answer" in reading.may_have(text) or prefer.occur_anywhere(text)


def _take_given(opening: Opening, args: Args) -> str:
    text = line_text.write_given(args["text"], int(args["chars"]), args["cues"])
    return "" if " ".join(opening.text.split()).startswith(" ".join(text.split())) else text


def _take_marked(work: Work, args: Args) -> str:
    reader, chars = Reader(work.draft, args["cues"], args["steps"], work.prompt), int(args["chars"])
    chosen = line.choose(reader, chars, args["prefer"])
    marked = chosen.parts and "answer" in reader.roles(chosen.parts[0])
    if not (marked or chosen.how == "conclusion") or reader.is_writing:
        return ""
    if line.is_partial_conclusion(reader, chosen.parts[0]):
        return ""
    text = line_text.drop_lead_in(reader, chosen.parts)
    text = line_text.wrap(text, chars, reader.reading) or ""
    if work.text.lstrip().startswith(text) or chosen.parts[0].start <= work.draft.blocks[0].start:
        return ""
    work.note(line="wrapped" if "\n" in text else "conclusion")
    return text


def _ask_for_line(work: Work, args: Args) -> str:
    reader = Reader(work.draft, args["cues"], args["steps"], work.prompt)
    request = writer.request(_REQUEST, work, work.text, {"ask": args["ask"]})

    def accept(answer: str) -> str:
        faithful.refuse_echo(answer, request.brief, work.text)
        text = work.revision.clean(answer).strip()
        faithful.check(text, reader, work.prompt)
        if "\n" in text or not 0 < len(as_read(text)) <= args["chars"]:
            raise RefusedError(f"not one line of at most {args['chars']:g} characters")
        work.note(line="written")
        return as_paragraph(text)

    return "" if reader.is_writing else writer.revised(work, request, accept) or ""


def _put_above(above: str, text: str) -> str:
    newline = Draft(text).newline
    return above.replace("\n", newline) + newline * 2 + text if above else text
