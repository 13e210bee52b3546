"""An answer line and bullets from a model, in place of the excerpt."""

import re
from math import inf

from pacekeeper.actions import faithful, writer
from pacekeeper.actions.chunk.opening import Limits
from pacekeeper.actions.line import is_idle
from pacekeeper.actions.work import Work
from pacekeeper.actions.writer import RefusedError
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.measure import count_words
from pacekeeper.draft.needs import Needs
from pacekeeper.draft.outline import Outline
from pacekeeper.draft.reader import Reader
from pacekeeper.text.phrases import Phrases, bare
from pacekeeper.text.sentences import COLONS

# A bullet whose sentence goes on, indented, in the next lines.
_WRAPPED = re.compile(r"^(?:[-*•]|\d+[.)]) (?:.*[\w,`] *\r?\n {2,3}(?=[^\W\d]))+.*", re.M)
# A bullet that is deeper than the one above would lose its meaning beside it.
_NESTED = re.compile(r"^([ \t]*)(?:[-*•]|\d+[.)])\s.*\n\s*?^\1[ \t]+(?:[-*•]|\d+[.)])\s", re.M)
_POINT = re.compile(r"(?:[-*•]|(\d+[.)]))\s+(.*)")


def ask_for_short_form(
    work: Work, reader: Needs, limits: Limits, given: str, kept: str, forbid: Phrases
) -> str | None:
    """Give the model's line and bullets, or None if the draft's own words have to do.

    Args:
        given: The host's line, which takes the place of the model's.
        kept: The draft's own line, which stays above the short form.
    """
    draft, outline = reader.draft, Outline.like(reader)
    code = [] if reader.counts_code else draft.code_blocks
    context = sum(map(reader.words, outline.closure(code, (), inf) or ()))
    is_crowded = context > limits.words * reader.reading.amounts["label_share"]
    # What was asked for is never summed up in place of being shown.
    if reader.is_writing or (reader.is_program and not code) or is_crowded:
        return None
    limits = limits._replace(words=limits.words - context - count_words(kept))
    banned = [phrase for phrase in forbid.items if not Phrases([phrase]).occur_in(work.prompt)]
    slots = limits._asdict() | {
        "chars": "" if kept else limits.chars,
        "line": kept,
        "forbidden": ", ".join(f'"{phrase}"' for phrase in _drop_redundant_phrases(banned)),
        "code": len(code) or "",
    }
    request = writer.request(reader.reading.table["request"], work, draft.source, slots)

    def accept(answer: str) -> str:
        faithful.refuse_echo(answer, request.whole, draft.source)
        line, points, closing = _parse(work.revision.clean(answer))
        faithful.check("\n\n".join([line, "\n".join(points), *closing]), reader, work.prompt)
        if (limits.bullets and not points) or not (line or kept):
            raise RefusedError("not one line followed by bullets")
        if line:
            _check_line(reader.of(Draft(line)), limits.chars)
        # A line that only repeats the one on screen is left off.
        line = given or ("" if set(bare(line).split()) <= set(bare(kept).split()) else line)
        text = "\n\n".join(filter(None, [line, "\n".join(points), *closing]))
        if len(points) > limits.bullets or count_words(text) > limits.words:
            raise RefusedError(f"over {limits.bullets} bullets or {limits.words} words")
        if found := Phrases(banned).find(text):
            raise RefusedError(f"forbidden phrase: {found[0][2]}")
        return faithful.complete(f"{kept}\n\n{text}" if kept else text, outline, code)

    return writer.revised(work, request, accept)


def _check_line(line: Reader, chars: int) -> None:
    root, is_label = line.draft.root, line.draft.source.rstrip("*").endswith(COLONS)
    if is_label or all(is_idle(line, part) for part in line.parts(root)):
        raise RefusedError("the first line is not an answer")
    if len(line.draft.text(root)) > chars:
        raise RefusedError(f"the first line is over {chars} characters")


def _drop_redundant_phrases(phrases: list[str]) -> list[str]:
    """Leave out each phrase that holds a shorter one, since the user may see the request."""
    every = Phrases(phrases)

    def is_covered(phrase: str) -> bool:
        parts = phrase.partition(" ")[2], phrase.rpartition(" ")[0]
        return not every.has_patterns and any(map(every.occur_in, parts))

    return [phrase for phrase in phrases if not is_covered(phrase)]


def _parse(answer: str) -> tuple[str, list[str], list[str]]:
    """Give any first line, the bullets or steps, and the lines after them, such as a question."""
    answer = _WRAPPED.sub(lambda point: " ".join(point[0].split()), answer)
    rest = list(filter(None, map(str.strip, answer.splitlines())))
    line = rest.pop(0) if rest and not _POINT.fullmatch(rest[0]) else ""
    points: list[str] = []
    while rest and (point := _POINT.fullmatch(rest[0])):
        points.append(f"{point[1] or '-'} {point[2]}")
        del rest[0]
    has_block = any(text.startswith(("#", "```", "~~~")) for text in (line, *rest))
    if has_block or _NESTED.search(answer) or any(map(_POINT.fullmatch, rest)):
        raise RefusedError("not one line followed by bullets")
    return line, points, rest
