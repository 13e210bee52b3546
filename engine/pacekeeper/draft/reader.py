"""A draft as its cues have it: the roles of its sentences, its labels and its procedures.

A *part* is a sentence, a row, or a leaf that has neither.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from pacekeeper.draft.draft import Draft
from pacekeeper.draft.measure import words_in
from pacekeeper.draft.reading import Reading, Wording
from pacekeeper.draft.steps import Steps
from pacekeeper.draft.unit import PROSE, Unit
from pacekeeper.text.languages import DEFAULT
from pacekeeper.text.phrases import NO_PHRASES, Phrases
from pacekeeper.text.sentences import COLONS, QUESTION_MARKS, STOP_CHARS, sentences

CLOSING_MARKS = "*_~ \"'”’)"
_NAME = re.compile(r"(?:\d+[.)] +)?(.*?)(?:[:：](?:\s|$)|：|\s[-–—]\s|[.。]?$)")
_FORMULA = re.compile(r"(?:[^\n`.:]|\.\d){0,100}?\s[=≈≤≥≠≡<>](?:\s|$)")
_STOPS = tuple(STOP_CHARS)
_NONE: frozenset[str] = frozenset()
_ABOUT_WRITING = frozenset(("refusal", "verdict"))
_NOT_IN_VERSE = frozenset("`=:：|/•0123456789")
_REQUEST_CHARS = 400  # A line of a prompt says this soon what it asks for.


class Reader:
    """Each sentence is read at most once, and only if asked about."""

    def __init__(
        self,
        draft: Draft,
        reading: Reading,
        steps: Steps,
        prompt: str = "",
        numbers_to_call: Phrases = NO_PHRASES,
    ) -> None:
        self.draft, self.reading = draft, reading
        self.counts_code = True  # Whether code has words.
        self.steps, self.prompt, self.numbers_to_call = steps, prompt, numbers_to_call
        self._roles: dict[Unit, frozenset[str]] = {}
        self._words: dict[Unit, int] = {}
        self._procedures: dict[Unit, bool] = {}

    def of(self, draft: Draft) -> "Reader":
        """A reader of another answer to the same prompt."""
        return Reader(draft, self.reading, self.steps, self.prompt)

    @property
    def wording(self) -> Wording:
        return self.reading.wordings[self._language or DEFAULT]

    @property
    def has_cues(self) -> bool:
        """Whether the draft is in a language that the cues cover."""
        return bool(self._language)

    @cached_property
    def _language(self) -> str:
        return self.reading.languages.detect(self.draft.slice_prose())

    @cached_property
    def _requests(self) -> list[frozenset[str]]:
        """What the prompt's first and last lines ask for. Between them lies what was pasted."""
        lines = self.prompt.strip().splitlines()
        ends = (text[:_REQUEST_CHARS] for text in {*lines[:1], *lines[-1:]})
        return [self.reading.asked(text[a:b]) for text in ends for a, b in sentences(text)]

    def asks(self, *roles: str) -> bool:
        """Say whether one sentence of the prompt has all of these roles."""
        return any(found.issuperset(roles) for found in self._requests)

    def is_yes_the_answer(self, rest: Unit | None = None) -> bool:
        """Whether the prompt asks yes or no, and the next sentence, `rest`, does not say which."""
        is_asked = any("polar" in found and "open" not in found for found in self._requests)
        return is_asked and not (rest and "verdict" in self.reading.roles(self.draft.mask(rest)))

    @cached_property
    def is_writing(self) -> bool:
        """Whether the draft is a letter, a story, a poem or a translation, with no fence."""
        draft = self.draft
        opening = [leaf for leaf in draft.blocks[:2] if leaf.kind in PROSE]
        roles = _NONE.union(*(self.roles(draft.parts(leaf)[0]) for leaf in opening))
        if draft.code_blocks or roles & _ABOUT_WRITING:
            return False
        asked = self.asks("translate") or (
            self.asks("compose", "piece") and not self.asks("review")
        )
        return asked or "salutation" in roles or any(map(self._is_verse, opening))

    @property
    def is_program(self) -> bool:
        """Whether the draft holds code that was asked for, or is mostly code."""
        code = sum(leaf.end - leaf.start for leaf in self.draft.code_blocks)
        most = len(self.draft.source) * self.reading.amounts["program_share"]
        return code > 0 and (self.asks("compose", "program") or code > most)

    def _is_verse(self, paragraph: Unit) -> bool:
        lines, amounts = self.draft.slice(paragraph).splitlines(), self.reading.amounts
        return len(lines) >= amounts["verse_lines"] and all(
            len(line) <= amounts["verse_chars"] and _NOT_IN_VERSE.isdisjoint(line) for line in lines
        )

    def roles(self, unit: Unit) -> frozenset[str]:
        """The roles of a sentence or a title. Other units have none."""
        roles = self._roles.get(unit)
        if roles is None:
            is_prose = unit.kind in ("sentence", "title")
            roles = self.reading.roles(self.draft.mask(unit)) if is_prose else _NONE
            if "affirms" in roles and self.is_yes_the_answer(unit.next):
                roles = roles - {"interjection"} | {"verdict"}
            self._roles[unit] = roles
        return roles

    def words(self, unit: Unit) -> int:
        words = self._words.get(unit)
        if words is None:
            if unit.children:
                words = sum(map(self.words, unit.children))
            else:
                words = words_in(self.draft, unit) if self.counts_code or unit.kind != "code" else 0
            self._words[unit] = words
        return words

    @cached_property
    def suspects(self) -> dict[str, list[Unit]]:
        """By role, the paragraphs and titles that `Reading.may_have` does not clear of it."""
        found: dict[str, list[Unit]] = {}
        for leaf in self.draft.leaves if self.reading.may_have(self.draft.source) else ():
            if leaf.kind in PROSE:
                for role in self.reading.may_have(self.draft.slice(leaf)):
                    found.setdefault(role, []).append(leaf)
        return found

    def having(self, role: str) -> list[Unit]:
        """The sentences and titles with one of the roles that `Reading.may_have` looks for."""
        leaves = self.suspects.get(role, ())
        return [p for leaf in leaves for p in self.draft.parts(leaf) if role in self.roles(p)]

    def ending(self, unit: Unit) -> str:
        """The last character of a unit, past any closing marks. A line of `:::` is a stop."""
        text = self.draft.slice(unit)
        return "." if ":::" in (text[:3], text[-3:]) else text[-8:].rstrip(CLOSING_MARKS)[-1:]

    def is_question(self, part: Unit) -> bool:
        return self.ending(part) in QUESTION_MARKS

    def is_bare(self, part: Unit) -> bool:
        """Whether a part is too short to say anything by itself."""
        return self.words(part) < self.reading.amounts["bare_words"]

    def leans(self, part: Unit) -> bool:
        roles = self.roles(part)
        return "self_contained" not in roles and ("dangling" in roles or "continues" in roles)

    def is_limited(self, sentence: Unit) -> bool:
        """Whether the next sentence takes this one back, or says when it holds."""
        if sentence.kind != "sentence" or (after := sentence.next) is None:
            return False
        is_limit = self.leans(after) and "condition" in self.roles(after)
        return is_limit or not self.roles(after).isdisjoint(("objection", "reversal"))

    def is_label(self, sentence: Unit) -> bool:
        """Whether a sentence only heads what follows: by a colon, or as a bold or bare line."""
        ending = self.ending(sentence)
        if ending in COLONS or ending in _STOPS:
            return ending in COLONS
        text = self.draft.slice(sentence)
        bare = ending.isalpha() and self.words(sentence) <= self.reading.amounts["bare_words"]
        return text[:2] == text[-2:] == "**" or (bare and sentence.next is not None)

    def announced(self, part: Unit) -> Unit | None:
        """The block that this part is only the label or title of, if there is one."""
        leaf = part.block
        if part.end != leaf.end or leaf.kind not in PROSE:
            return None
        block, following = leaf, leaf.next
        while following is None and block.parent and block.parent.kind in ("item", "list"):
            block = block.parent  # "1. Setup" may head the blocks after its list.
            following = block.next
        if following is None or following.kind in ("item", "rule"):
            return None
        if leaf.kind == "title":
            return following if not 0 < following.level <= leaf.level else None
        if self.is_label(part) or "announcement" in self.roles(part):
            return following
        is_heading = block.kind == "list" and len(block.children) == 1 and not leaf.index
        is_new = following.kind == "paragraph" and not self.breaks_off(part)
        runs_on = is_heading or (block is leaf and not is_new)
        is_open = runs_on and not following.level and self.ending(part) not in _STOPS
        return following if is_open else None

    def breaks_off(self, sentence: Unit) -> bool:
        """Whether a sentence goes on in the next line or paragraph, in lower case or a formula."""
        after, source = sentence.next or sentence.block.next, self.draft.source
        if not after or after.kind not in ("sentence", "paragraph"):
            return False
        if sentence.kind != "sentence" or self.ending(sentence) in _STOPS:
            return False
        return source[after.start].islower() or bool(_FORMULA.match(source, after.start, after.end))

    def label(self, block: Unit) -> Unit | None:
        """The title or sentence that announces a block."""
        before = block.previous
        while before and before.children:
            before = before.children[-1]
        if before is None or before.kind not in PROSE:
            return None
        last = self.draft.parts(before)[-1]
        return last if self.announced(last) is block else None

    def name(self, block: Unit) -> str:
        """What a block is called: its title, its label, or else its whole first sentence."""
        first = next(self.parts(block))
        if first.kind not in ("sentence", "title") or self.leans(first):
            return ""
        found = _NAME.match(self.draft.text(first).partition("\n")[0])
        return found[1] if found else ""

    def is_procedure(self, block: Unit) -> bool:
        """Whether a list's items are steps."""
        known = self._procedures.get(block)
        if known is None:
            label = self.label(block)
            intro = self.draft.slice(label) if label else ""
            known = self.steps.are_steps(self.draft, block.children, intro)
            self._procedures[block] = known
        return known

    @cached_property
    def step_sections(self) -> list[Unit]:
        """The sections whose titles make them the steps of a procedure."""
        draft, is_label = self.draft, self.steps.is_label
        titles = [block for block in draft.blocks if block.level and is_label(draft.slice(block))]
        for level in sorted({title.level for title in titles}):
            row = [title for title in titles if title.level == level]
            if len(row) > 1:
                return [s for s in draft.sections(level) if s.children[0] in row]
        return []

    def titles_step(self, block: Unit) -> bool:
        return any(block is section.children[0] for section in self.step_sections)

    def start(self, block: Unit) -> list[Unit]:
        """The least of a block that can be shown."""
        if block.kind == "list":
            # One item of many reads as all there is to say. A first step does not.
            least = 1 if len(block.children) < 3 or self.is_procedure(block) else 2
            return [unit for item in block.children[:least] for unit in self.start(item)]
        if block.kind == "item" and block.children and block.parent:
            return [block] if self.is_procedure(block.parent) else self.head(block)
        if block.children:
            return [block]
        return self.draft.parts(block)[: 2 if block.kind == "table" else 1]

    def heads(self, block: Unit) -> list[Unit]:
        """List the start of each item of a list, or the parts of any other block."""
        if block.kind == "list":
            return [unit for item in block.children for unit in self.start(item)]
        return list(self.parts(block))

    def head(self, item: Unit) -> list[Unit]:
        """An item's first sentences: enough of them to say something."""
        first = item.children[0]
        if first.kind != "paragraph":
            return self.start(first)
        head, words = [], 0
        for sentence in self.draft.parts(first):
            head.append(sentence)
            words += self.words(sentence)
            if words >= self.reading.amounts["head_words"] and not self.is_label(sentence):
                break
        return head

    def parts(self, unit: Unit) -> Iterator[Unit]:
        if unit.children:
            return chain.from_iterable(map(self.parts, unit.children))
        return iter(self.draft.parts(unit))
