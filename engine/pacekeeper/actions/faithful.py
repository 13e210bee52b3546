"""Checking a model's short form against the draft.

The checks are mechanical. They cannot tell a false summary from a true one.
"""

import re
from collections.abc import Iterator

from pacekeeper.actions.excerpt.chooser import Excerpt
from pacekeeper.actions.excerpt.gaps import Style
from pacekeeper.actions.writer import RefusedError
from pacekeeper.draft.alarms import find_alarms
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.outline import Outline
from pacekeeper.draft.reader import Reader
from pacekeeper.draft.unit import Unit
from pacekeeper.text.cues import words_of
from pacekeeper.text.languages import find_conventions

# Why an answer is refused that may hold new findings, and is not just a faulty short form.
TELLS_MORE = "it tells of something that the draft lacks"
_NUMBER = re.compile(r"(?:(?<![\w)])[-−])?\d+(?:[.,:]\d+)*%?")
_AMOUNT = re.compile(r"(?<![\d.,])(\d[\d.,]{0,20}) ?([a-zµ]{1,3})\b")
_ADDRESS = re.compile(r"[\w-]{1,63}+(?:[.@][\w-]{2,63}+)+")
_TARGET = re.compile(r"[^\s<>()\[\]`*\"]+")
_TAG_LINE = re.compile(r"^</?\w+>$", re.MULTILINE)
_WORD = re.compile(r"\w+")
_NAME_WITH_DIGITS = re.compile(r"\b[A-Za-z][\w.-]*\d\w*")
# Words are compared by their first letters, so that "failed" is "failing". In CJK a letter will do.
_STEM = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|(?<![^\W_])[^\W_]{4}")


def refuse_echo(answer: str, request: str, draft: str, *, in_part: bool = True) -> None:
    """An answer may not be a copy of the request, nor hold the tags that framed the draft in it.

    A short form may not be a copy of a part either, since that would pass for the whole.
    """
    words, asked = (" ".join(_WORD.findall(text.casefold())) for text in (answer, request))
    is_copy = words in asked if in_part else answer.split() == draft.split()
    if is_copy or any(tag in answer and tag not in draft for tag in _TAG_LINE.findall(request)):
        raise RefusedError("the answer only echoes the request")


def check(answer: str, reader: Reader, prompt: str) -> None:
    """Refuse a short form that says what neither the draft nor the prompt does."""
    form, source = reader.of(Draft(answer)), reader.draft.source
    known, strange = _stems(f"{prompt} {source} {reader.wording.vocabulary}"), []
    for sentence in form.parts(form.draft.root):
        stems = _stems(form.draft.slice(sentence))
        if len(stems & known) < len(stems) * reader.reading.amounts["known_share"]:
            strange.append(sentence)
    is_prose = all(block.kind != "list" for block in form.draft.blocks)
    if any(is_prose or form.roles(one) & form.reading.alarms for one in strange):
        raise RefusedError(TELLS_MORE)
    _refuse_inventions(form.draft, source, prompt)
    _refuse_other_units(answer, source, reader.reading.table["words"]["units"])
    _refuse_number_words(answer, reader, prompt)
    if strange:
        raise RefusedError(f"words that the draft lacks: {form.draft.slice(strange[0])}")
    if any(_claims(form, "tests_pass")) and not any(_claims(reader, "passing")):
        raise RefusedError("it says that tests pass, and the draft does not")
    if any(_claims(form, "all_pass")) and any(_claims(reader, "some_pass")):
        raise RefusedError("it says that all tests pass, and the draft counts some")
    if _breaks_off(answer):
        raise RefusedError("it is cut off")


def _breaks_off(answer: str) -> bool:
    """Say whether a text whose lines have stops ends with none, on a word such as "and"."""
    *before, last = [line.rstrip() for line in answer.splitlines() if line.strip()] or [""]
    is_open = last.rpartition(" ")[2] in find_conventions(answer)["common"]
    return is_open and all(line.endswith(".") for line in before[-1:])


def _claims(reader: Reader, role: str) -> Iterator[bool]:
    for part in reader.parts(reader.draft.root):
        for clause in re.split(r"[;\n]|, ", reader.draft.slice(part)):
            roles = reader.reading.roles(clause)
            yield role in roles and "unclaimed" not in roles


def _refuse_inventions(form: Draft, draft: str, prompt: str) -> None:
    """Every number and link has to be the draft's. Code and names may also be the prompt's."""
    if not re.sub(r"[\s\u200d]", "", form.source).isprintable():
        raise RefusedError("control characters")
    numbers = set(_NUMBER.findall(draft))
    numbers |= {number.lstrip("-−").rstrip("%") for number in numbers}
    known, names = _spaced(f"{prompt} {draft}"), set(_NAME_WITH_DIGITS.findall(prompt))
    addresses = set(_ADDRESS.findall(known.lower()))
    targets = {word.rstrip(".,;:!?") for word in _TARGET.findall(draft)}
    for leaf in form.leaves:
        if leaf.kind == "code":
            if _spaced(form.code(leaf)) not in _spaced(draft):
                raise RefusedError("code that the draft lacks")
            continue
        if leaf.kind not in ("paragraph", "title") or form.slice(leaf).startswith("::"):
            raise RefusedError("HTML" if leaf.what == "html" else "a block that is not plain text")
        text = _NAME_WITH_DIGITS.sub(lambda name: name[0] * (name[0] not in names), form.text(leaf))
        for number in _NUMBER.findall(text):
            if number not in numbers:
                raise RefusedError(f"a number that the draft lacks: {number}")
        prose = form.prose(leaf)
        if "![" in prose.mask:
            raise RefusedError("an image")
        for kind, start, end in prose.spans:
            text = prose.source[start:end]
            if kind in ("tag", "element"):
                raise RefusedError("HTML")
            if kind == "code" and _spaced(text.strip("`")) not in known:
                raise RefusedError(f"code that the draft lacks: {text}")
            target = text.strip("<>()[]")
            is_link = kind == "link" and (text != target or "://" in text)
            if is_link and not targets.issuperset(_TARGET.findall(target)):
                raise RefusedError(f"a link that the draft lacks: {target}")
        # Chat apps turn a bare host name into a link.
        for address in _ADDRESS.findall(form.text(leaf).lower()):
            if not address[-1].isdigit() and not any(address in known for known in addresses):
                raise RefusedError(f"a name that the draft lacks: {address}")


def _refuse_other_units(answer: str, draft: str, units: list[str]) -> None:
    """A number may not change its unit, as from "240 mg" to "240 ml"."""
    known, said = (
        {amount for amount in _AMOUNT.findall(text.lower()) if amount[1] in units}
        for text in (draft, answer)
    )
    for number, unit in sorted(said - known):
        if any(number == other for other, _ in known):
            raise RefusedError(f"a number that the draft lacks: {number} {unit}")


def _refuse_number_words(answer: str, reader: Reader, prompt: str) -> None:
    """A number in words has to be the draft's too, unless it may count the draft's parts."""
    source, said = f"{prompt} {reader.draft.source}", words_of(answer)
    known = {*words_of(source), *re.findall(r"\d+", source)}
    parts = sum(unit.kind in ("item", "title", "code") for unit in reader.draft.root.walk())
    countable = max(parts, reader.reading.amounts["small_count"])
    for value, word in enumerate(reader.reading.table["words"]["numbers"]):
        if value > countable and word in said and known.isdisjoint((word, str(value))):
            raise RefusedError(f"a number that the draft lacks: {word}")


def _spaced(code: str) -> str:
    return " ".join(code.split())


def complete(form: str, outline: Outline, code: list[Unit]) -> str:
    """Add under a short form the code, warnings and questions that it lacks, each in context."""
    short = outline.of(Draft(form))
    missed = [
        units for role, units in find_alarms(outline) if not _has(short, outline, role, units)
    ]
    if not (missed or code):
        return form
    excerpt = Excerpt(outline, 0, outline.words)
    if not all(map(excerpt.require, [*missed, code])):
        raise RefusedError("it leaves out a warning or a question")
    every = set(outline.parts(outline.draft.root))
    excerpt.pass_over(part for part in every - excerpt.choice.required if not part.within("item"))
    heading = Style().note(outline.wording.say("from_reply"))
    return excerpt.show(f"{form}\n\n{heading}", Style(), lambda _: True).text


def _has(form: Reader, reader: Reader, role: str, units: list[Unit]) -> bool:
    """Say whether a short form has kept something: a question as one, and bad news as bad news."""
    text, said = " ".join(map(reader.draft.slice, units)), list(form.parts(form.draft.root))
    if role == "call":
        return all(digits in form.draft.source for digits in re.findall(r"\d{2,}", text))
    if reader.is_question(units[0]):
        said = list(filter(form.is_question, said))
    elif role in ("warning", "failure", "caveat"):
        troubles = form.reading.alarms | {"trouble"}
        said = [part for part in said if form.roles(part) & troubles]
    # A copy of another of the draft's sentences, such as its first, says nothing of this one.
    own = [
        one for one in map(form.draft.slice, said) if one in text or one not in reader.draft.source
    ]
    stems, kept = _stems(text), _stems(" ".join(own))
    return bool(own) and len(stems & kept) >= len(stems) * reader.reading.amounts["kept_share"]


def _stems(text: str) -> set[str]:
    return set(_STEM.findall(text.casefold()))
