"""A run of prose (a paragraph, a title or a table cell): its sentences, and cutting parts from it.

A cut never leaves emphasis half open, nor a doubled or stray space.
"""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property
from typing import NamedTuple

from pacekeeper.draft import spans
from pacekeeper.draft.inline import MARKS, as_paragraph, capitalised, emphasis
from pacekeeper.draft.spans import BLOT, Range, SpanKind
from pacekeeper.text.sentences import sentences

_WORD = re.compile(rf"[\w{BLOT}]++(?:['-]++[\w{BLOT}]++)*+")
_MARKED_WORD = re.compile(r"(?<=\s)[.:!?]{1,2}[\w=/]")
# With a space on each side and a small letter next, the tag is only spoken of.
_BREAK = re.compile(r"(?!(?<= )<\w+ ?/?>(?: [a-z]|[.,]))</?(?i:br|p|li) ?/?>")
_SHORT_LINE = 45  # No one wraps text this narrowly, so the break was meant.


class Cut(NamedTuple):
    start: int
    end: int
    text: str = ""  # What takes its place.
    opens: bool = False  # Whether the next word now opens a sentence.


class Prose:
    """Offsets count from its own `start` in the draft.

    Attributes:
        spans: Its protected text.
        mask: The source at the same length with those spans blotted out, so that whatever is found
            in it is the assistant's own prose.
    """

    def __init__(self, source: str, start: int = 0) -> None:
        self.source, self.start = source, start
        self._unquoted = (
            _without_quote_marks(source) if ">" in source and "\n" in source else source
        )
        self.spans, self.mask = spans.find(self._unquoted)

    def masked(self, kinds: Iterable[SpanKind]) -> str:
        """A mask with only these kinds of span blotted out."""
        wanted = set(kinds)
        return spans.blotted(self._unquoted, [span for span in self.spans if span.kind in wanted])

    @property
    def with_quotations(self) -> str:
        """A mask that leaves quotations in, since emphasis and line breaks reach into them."""
        return spans.blotted(self._unquoted, [span for span in self.spans if span.kind != "quote"])

    def blot(self, ranges: Iterable[Range]) -> "Prose":
        """A copy in whose mask these ranges are not prose either."""
        other = copy(self)
        other.mask = spans.blotted(self.mask, sorted(ranges))
        return other

    @cached_property
    def _openers(self) -> dict[int, int]:
        return emphasis(self.with_quotations.replace(BLOT, "a"))

    @cached_property
    def _closers(self) -> dict[int, int]:
        return {closer: opener for opener, closer in self._openers.items()}

    def pairs_among(self, marks: set[int]) -> set[int]:
        """Those of these offsets that open or close emphasis whose other end is among them."""
        return {at for pair in self._openers.items() if marks.issuperset(pair) for at in pair}

    def excerpt(self, start: int, end: int) -> str:
        """A range of the source, with any emphasis that crosses its edges opened and closed."""
        outside = self.mask[:start] + self.mask[end:]
        if not any(mark in outside for mark in MARKS):
            return self.source[start:end]
        pairs = self._openers.items()
        before = sorted(opener for opener, closer in pairs if opener < start <= closer)
        after = sorted(closer for opener, closer in pairs if opener < end <= closer)
        openers, closers = ("".join(self.source[at] for at in side) for side in (before, after))
        return openers + self.source[start:end] + closers

    def sentences(self) -> Iterator[Range]:
        """Each sentence. A line that was plainly not wrapped ends one, full stop or not."""
        mask = self.mask
        for start, end in self._between_breaks() if "<" in self.source else sentences(mask):
            line = start
            while (stop := mask.find("\n", line, end)) >= 0:
                before = mask[line:stop]
                line = stop + 1
                while mask[line].isspace():
                    line += 1
                hard = before.rstrip("\r").endswith(("  ", "\\", ":", "*"))
                if hard or (len(before) < _SHORT_LINE and not mask[line].islower()):
                    yield start, stop - len(before) + len(before.rstrip())
                    start = line
            yield start, end

    def _between_breaks(self) -> Iterator[Range]:
        """Find the sentences on each side of a tag that breaks the line, such as `<br/>`."""
        tags = [s for s in self.spans if s.kind == "tag" and _BREAK.match(self.source, s.start)]
        edges = [0, *(edge for tag in tags for edge in tag[1:]), len(self.mask)]
        for at, stop in zip(edges[::2], edges[1::2], strict=True):
            yield from ((at + start, at + end) for start, end in sentences(self.mask[at:stop]))

    def emphasis_is_closed(self, end: int) -> bool:
        """Whether every mark before `end` that could open emphasis is also closed before it."""
        mask = self.mask
        return not any(
            self._openers.get(at, end) >= end
            for at, char in enumerate(mask[:end])
            if char in MARKS
            and at not in self._closers
            and not (char == "_" and mask[at - 1 : at].isalnum())
        )

    def without(self, cuts: list[Cut]) -> str:
        """The source after these cuts, which are in order and do not overlap."""
        source = self.source
        parts, position, capital, at_margin = [], 0, False, False
        for start, end, text, opens in self._widened(cuts):
            seam = self._seam(start, end, text)
            parts += [_moved(source[position:start], capital, at_margin), seam]
            position, capital = end, opens
            at_margin = seam.rstrip(" \t>").endswith("\n") or not (start or seam)
        return "".join(parts) + _moved(source[position:], capital, at_margin)

    def _widened(self, cuts: list[Cut]) -> list[Cut]:
        """The cuts with the space and marks that they would strand, joined where they meet."""
        mask = self.mask
        wide: list[Cut] = []
        for start, end, text, opens in cuts:
            floor = wide[-1][1] if wide else 0
            start = max(start, floor)
            if not text:
                while start > floor and (start - 1 in self._openers or mask[start - 1].isspace()):
                    start -= 1
            if not text or self._openers_across(start, end):
                while end < len(mask) and (end in self._closers or mask[end].isspace()):
                    end += 1
            if wide and start == floor and not text and not wide[-1][2]:
                start, _, _, opened = wide.pop()
                opens = opens or opened
            wide.append(Cut(start, end, text, opens))
        return wide

    def _seam(self, start: int, end: int, text: str) -> str:
        source, mask = self.source, self.mask
        closers = self._closers_across(start, end)
        openers = self._openers_across(start, end)
        removed = mask[start:end]
        left = source[start : end - len(removed.lstrip())]
        right = source[start + len(removed.rstrip()) : end]
        if text:
            gap = right
        elif start == 0 or end == len(source) or self._hugs(start, end):
            gap = ""
        else:
            gap = right if "\n" in right and "\n" not in left else left or right
        return text + closers + gap + openers

    def _hugs(self, start: int, end: int) -> bool:
        """Whether a bracket opens just before this range, or punctuation follows it."""
        mask = self.mask
        return mask[start - 1] in "([" or (mask[end] in ".,;:!?)]" and not opens_word(mask, end))

    def _openers_across(self, start: int, end: int) -> str:
        """The marks in this range that open emphasis which goes on after it."""
        inside = range(start, end) if self._openers else ()
        return "".join([self.source[at] for at in inside if self._openers.get(at, 0) >= end])

    def _closers_across(self, start: int, end: int) -> str:
        """The marks in this range that close emphasis which began before it."""
        inside = range(start, end) if self._closers else ()
        return "".join([self.source[at] for at in inside if self._closers.get(at, end) < start])


def _moved(text: str, opens_sentence: bool, opens_line: bool) -> str:
    """What follows a cut, made fit for its new place."""
    text = capitalised(text) if opens_sentence else text
    line, newline, rest = text.partition("\n")
    return as_paragraph(line) + newline + rest if opens_line and line[:1] != "<" else text


def opens_word(text: str, at: int) -> bool:
    """Say whether a mark is part of the next word, as in ".5", "./run" and "!="."""
    return _MARKED_WORD.match(text, at) is not None


def list_between(text: str, whole: Range, gaps: Iterable[Range | Cut]) -> list[str]:
    """List the pieces of a range of text that lie outside some gaps, which are in order."""
    edges = [whole[0], *(edge for gap in gaps for edge in gap[:2]), whole[1]]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def words(text: str) -> list[str]:
    """The words of some prose in lower case, with their apostrophes and hyphens."""
    return _WORD.findall(text.lower().replace("’", "'").replace("_", " "))


def _without_quote_marks(source: str) -> str:
    first, *rest = source.split("\n")
    return "\n".join([first, *(line.lstrip("> \t").rjust(len(line)) for line in rest)])
