"""Choosing the answer line: the draft's own opening sentence, or a conclusion that it marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from pacekeeper.draft.draft import Draft
from pacekeeper.draft.inline import as_read
from pacekeeper.draft.prose import words
from pacekeeper.draft.protected import may_be_data
from pacekeeper.draft.reader import CLOSING_MARKS, Reader
from pacekeeper.draft.unit import Unit
from pacekeeper.text.cues import is_spaceless
from pacekeeper.text.phrases import Phrases
from pacekeeper.text.sentences import COLONS, STOP_CHARS

_STOPS_AND_COLONS = (*STOP_CHARS, *COLONS)
_IDLE = frozenset(("interjection", "preamble"))
_SETS_OUT = _IDLE | {"working", "announcement", "hollow"}
_TELLING = frozenset(("verdict", "answer", "finding", "refusal", "handover"))
_NO_ANSWER = frozenset(("hollow", "working", "apparent", "preamble"))
_OPTIONS = re.compile(r"[?？*]\s++[-*( ]{0,4}[Aa][.):]")
_LINE_ALONE = re.compile(r"(\S(?:[^\r\n]*[^\s])?)[ \t]*\r?\n(?:[ \t]*\r?\n|[-*] \S)")


@dataclass
class Line:
    """Where the line comes from.

    Attributes:
        parts: Its sentences, which follow one another, or its title. There may be none.
        passed: What comes before the draft's opening and says nothing, or nothing true.
        text: The line as it is shown, once that is known.
        conclusion: A marked conclusion, which goes under a line that the draft opens with.
    """

    parts: list[Unit] = field(default_factory=list)
    passed: list[Unit] = field(default_factory=list)
    how: str = "opening"
    text: str = ""
    conclusion: list[Unit] = field(default_factory=list)


def find_opening_line(reader: Reader, chars: int) -> str:
    """Give the answer line that a draft opens with, if it has one. No later text changes that."""
    found = _LINE_ALONE.match(reader.draft.source)
    if not found or found[1].rstrip(CLOSING_MARKS)[-1:] not in STOP_CHARS:
        return ""
    if len(as_read(found[1])) > chars or may_be_data(found[1]):
        return ""
    alone = reader.of(Draft(found[1]))
    if [block.kind for block in alone.draft.blocks] != ["paragraph"]:
        return ""
    parts = alone.draft.parts(alone.draft.blocks[0])
    sets_out = any(is_idle(alone, p) or alone.roles(p) & _NO_ANSWER for p in parts)
    greets = alone.reading.filler.issuperset(words(alone.draft.slice(parts[0])))
    is_yes = "verdict" in alone.roles(parts[0])
    return "" if sets_out or (greets and not is_yes) else found[1]


def choose(reader: Reader, chars: int, prefer: Phrases) -> Line:
    """A retraction of the result, or else a marked conclusion, or else the opening."""
    line = _choose_opening(reader, chars)
    marked = _find_conclusion(reader, line, prefer)
    best = marked or line.parts
    retractions = reader.having("retraction")
    last = retractions[-1] if retractions else None
    if best and last and last.start > best[-1].end and _is_result(reader, best[0]):
        before = [part for part in reader.parts(reader.draft.root) if part.end <= last.start]
        return Line(_join_next(reader, last, chars), before, "correction")
    if not marked or marked == line.parts:
        return line
    talk = [p for p in line.parts if "preamble" in reader.roles(p) and is_idle(reader, p)]
    return Line(marked, line.passed + talk, "conclusion")


def _choose_opening(reader: Reader, chars: int) -> Line:
    """The first sentence that says something. Failing that, a title or an announcement."""
    parts = list(islice(_read_top(reader), int(reader.reading.amounts["opening_sentences"])))
    for at, part in enumerate(parts):
        if "apparent" in reader.roles(part):
            return _choose_correction(reader, parts, at)
        if at and _completes(reader, parts[at - 1], part):
            return _choose_name(reader, parts[:at])
        if part.kind == "sentence" and not is_idle(reader, part):
            title = _find_case_title(reader, parts[:at])
            if title and _needs_title(reader, part, title):
                return Line([title], parts[: parts.index(title)])
            return _find_delivery(reader, parts, at) or Line(
                _join_next(reader, part, chars), parts[:at]
            )
    return _choose_name(reader, parts)


def _find_case_title(reader: Reader, above: list[Unit]) -> Unit | None:
    """The last of these titles, if it heads one of several sections, as "EU citizens" may."""
    title = next((unit for unit in reversed(above) if unit.level), None)
    if title is None or not reader.roles(title).isdisjoint(("summary", "answer", "generic")):
        return None
    later = title.siblings[title.index + 1 :]
    return title if any(block.level == title.level for block in later) else None


def _needs_title(reader: Reader, sentence: Unit, title: Unit) -> bool:
    """Whether a sentence neither names its title's subject nor speaks for the whole draft."""
    said = reader.draft.text(sentence).lower()
    own = words(reader.draft.text(title))
    is_named = any(w[:2] in said if is_spaceless(w) else len(w) > 3 and w[:5] in said for w in own)
    return not is_named and reader.roles(sentence).isdisjoint(_TELLING - {"verdict"})


def _completes(reader: Reader, before: Unit, part: Unit) -> bool:
    """Whether a part is no sentence, and only the rest of one that broke off at a colon."""
    if before.kind != "sentence" or reader.ending(before) not in COLONS:
        return False
    if not reader.roles(before).isdisjoint(("announcement", "generic", "answer")):
        return False
    return part.kind == "sentence" and reader.ending(part) not in _STOPS_AND_COLONS


def _choose_name(reader: Reader, parts: list[Unit]) -> Line:
    """What best names the whole draft. A later title or a short label heads only a part of it."""
    named = [part for part in parts if reader.roles(part).isdisjoint(("generic", "interjection"))]
    if not named:
        opens = bool(parts) and parts[0] is reader.draft.blocks[0]
        return Line(parts[-1:], parts[:-1]) if opens else Line()
    least = reader.reading.amounts["telling_words"]
    telling = [part for part in named if reader.words(part) >= least]
    best = named[0] if named[0].kind == "title" else (telling or named)[-1]
    labels = named[named.index(best) + 1 :]
    return Line([best], [part for part in parts if part is not best and part not in labels])


def is_idle(reader: Reader, sentence: Unit) -> bool:
    """Whether a sentence only greets, talks about answering, or points at what follows."""
    roles = reader.roles(sentence)
    points = "announcement" in roles or reader.is_label(sentence)
    if points and reader.words(sentence) < reader.reading.amounts["telling_words"]:
        return "verdict" not in roles
    talks = not roles.isdisjoint(_IDLE) and roles.isdisjoint(_TELLING)
    runs_on = reader.ending(sentence) not in COLONS and reader.breaks_off(sentence)
    return "generic" in roles or (talks and not runs_on)


def _find_conclusion(reader: Reader, line: Line, prefer: Phrases) -> list[Unit]:
    """The sentence that the draft marks as its one answer, if it can stand alone."""
    roles = reader.roles(line.parts[0]) if line.parts else _IDLE
    if _is_quiz(reader, line) or not roles.isdisjoint(("verdict", "answer")):
        return []
    marks = _find_preferred(reader, prefer)[:1] or reader.having("answer")
    solves = any("solving" in reader.roles(part) for part in line.passed + line.parts)
    if not marks and (solves or (not roles.isdisjoint(_SETS_OUT) and reader.asks("calculate"))):
        marks = _find_result(reader)
    if not marks and not roles.isdisjoint(("hollow", "preamble", "working")):
        marks = reader.having("summary")
    if not marks and (not line.parts or is_idle(reader, line.parts[0])):
        marks = reader.having("finding")[:1]
    retracted = max((part.start for part in reader.having("retraction")), default=0)
    marks = [mark for mark in marks if mark.start >= retracted] or marks
    found = {_find_marked(reader, mark) for mark in marks}
    sentence = found.pop() if len(found) == 1 else None
    if sentence is None or sentence.block.parent is not reader.draft.root:
        return []
    if sentence.block in reader.draft.admonitions or is_partial_conclusion(reader, sentence):
        return []
    leans = "dangling" in reader.roles(sentence) and reader.leans(sentence)
    before = sentence.previous or sentence.block.previous
    answers_itself = before is not None and reader.ending(before) == "?"
    is_cited = before is not None and sentence in marks and _introduces_quote(reader, before)
    return [] if leans or answers_itself or is_cited or reader.announced(sentence) else [sentence]


def _is_quiz(reader: Reader, line: Line) -> bool:
    """Whether the line is a question with lettered options, which its answer must not precede."""
    last = line.parts[-1] if line.parts else None
    return bool(last and _OPTIONS.match(reader.draft.source, last.end - 1))


def _introduces_quote(reader: Reader, before: Unit) -> bool:
    """Whether what comes next is someone else's words, as after "He then wrote this:"."""
    if before.kind not in ("sentence", "paragraph"):
        return False
    intro = reader.draft.parts(before)[-1] if before.kind == "paragraph" else before
    return reader.ending(intro) in COLONS and "hearsay" in reader.roles(intro)


def is_partial_conclusion(reader: Reader, sentence: Unit) -> bool:
    """Whether a conclusion has a condition beside it, or closes only one part among others."""
    block, before = sentence.block, sentence.siblings[: sentence.index]
    if any("supposed" in reader.roles(part) for part in before) or reader.is_limited(sentence):
        return True
    if reader.roles(sentence).isdisjoint(("sums_up", "summary")):
        return False
    above, below = block.siblings[: block.index], block.siblings[block.index + 1 :]
    goes_on = any("closer" not in reader.roles(next(reader.parts(later))) for later in below)
    told = (part for one in above if one.kind == "paragraph" for part in reader.draft.parts(one))
    has_rivals = (before or goes_on) and not all(is_idle(reader, part) for part in told)
    return bool((before and above and goes_on) or has_rivals or _find_case_title(reader, above))


def buries(reader: Reader, chars: int, prefer: Phrases) -> bool:
    """Whether a later sentence opens with a preferred phrase and could lead."""
    found = _find_preferred(reader, prefer)
    if not found or any(sentence.parent is reader.draft.blocks[0] for sentence in found):
        return False
    opens = prefer.open(reader.draft.text(found[0]))
    return bool(opens) and choose(reader, chars, prefer).parts == found[:1]


def _read_top(reader: Reader) -> Iterator[Unit]:
    """The titles and sentences above the draft's first list or table, and past its first code."""
    said = False
    for block in reader.draft.blocks:
        if block.kind == "title" and _is_one_of_several(reader, block):
            return
        if block.kind in ("paragraph", "title") and block not in reader.draft.admonitions:
            said = said or block.kind == "paragraph"
            yield from reader.draft.parts(block)
        elif block.kind in ("list", "table") or (said and block.kind != "rule"):
            return
        if block.kind == "quote" and block.next and _is_attribution(reader, block.next):
            return


def _is_attribution(reader: Reader, block: Unit) -> bool:
    return block.kind != "rule" and reader.draft.slice(block).startswith(("—", "–", "―", "--"))


def _is_one_of_several(reader: Reader, title: Unit) -> bool:
    """Whether a title is that of a step or an option, whose first sentence speaks only for it."""
    numbered = any(word.isdigit() for word in words(reader.draft.text(title))[:2])
    return numbered or "option" in reader.roles(title)


def _join_next(reader: Reader, sentence: Unit, chars: int) -> list[Unit]:
    """A sentence takes the next one along if that takes it back, or if it is only a word or two."""
    after = sentence.next
    if after is None:
        return [sentence]
    bare = reader.words(sentence) <= reader.reading.amounts["bare_words"]
    fits = len(as_read(reader.draft.source[sentence.start : after.end])) <= chars if bare else False
    joins = fits and not reader.announced(after) and not is_idle(reader, after)
    return [sentence, after] if joins or "reversal" in reader.roles(after) else [sentence]


def _find_delivery(reader: Reader, parts: list[Unit], at: int) -> Line | None:
    """A sentence that only sets out gives way to one that says what the reply delivers."""
    roles = reader.roles(parts[at])
    is_empty = not roles.isdisjoint(("working", "hollow"))
    if is_empty or ("background" in roles and roles.isdisjoint(_TELLING)):
        for later, part in enumerate(parts[at + 1 :], at + 1):
            tells = is_empty or "refers_back" not in reader.roles(part)
            if "announcement" in reader.roles(part) and tells and not is_idle(reader, part):
                return Line([part], parts[:later])
    return None


def _choose_correction(reader: Reader, parts: list[Unit], at: int) -> Line:
    """A view that is given only to be corrected never leads alone."""
    for later, part in enumerate(parts[at + 1 :], at + 1):
        roles = reader.roles(part)
        if "reversal" in roles and part.parent is parts[at].parent:
            return Line(parts[at : later + 1], parts[:at])
        if "correction" in roles and "reversal" not in roles:
            return Line([part], parts[:later], "correction")
    return Line([], parts[:at])


def _find_preferred(reader: Reader, prefer: Phrases) -> list[Unit]:
    draft = reader.draft
    if not prefer.occur_anywhere(draft.source):
        return []
    sentences = (p for b in draft.blocks if b.kind == "paragraph" for p in draft.parts(b))
    found = [sentence for sentence in sentences if prefer.occur_in(draft.mask(sentence))]
    return sorted(found, key=lambda sentence: not prefer.open(draft.text(sentence)))


def _find_result(reader: Reader) -> list[Unit]:
    """The last sentence that draws a figure from a calculation: "So it takes 8 panels"."""
    for block in reversed(reader.draft.blocks):
        for sentence in reader.draft.parts(block)[::-1] if block.kind == "paragraph" else ():
            if "consequence" in reader.roles(sentence) and _is_result(reader, sentence):
                return [sentence]
        if block.what == "math" or block.kind == "code":
            break
    return []


def _find_marked(reader: Reader, mark: Unit) -> Unit | None:
    """A mark's own sentence, or for a label such as "Verdict", the one under it."""
    if mark.kind == "sentence" and not (reader.is_label(mark) or _is_heading(reader, mark)):
        return mark
    following = mark.next if mark.kind == "sentence" and mark.next else reader.announced(mark)
    if following is None or following.kind not in ("sentence", "paragraph"):
        return None
    return reader.draft.parts(following)[0]


def _is_heading(reader: Reader, mark: Unit) -> bool:
    """Whether a mark is a few words with no stop and no value, such as "Summary of answers"."""
    if reader.words(mark) > reader.reading.amounts["bare_words"]:
        return False
    return not any(c.isdigit() or c in _STOPS_AND_COLONS for c in reader.draft.slice(mark))


def _is_result(reader: Reader, sentence: Unit) -> bool:
    return "answer" in reader.roles(sentence) or any(map(str.isdigit, reader.draft.slice(sentence)))
