"""Drafts in which no rule can tell the part that matters, so that an excerpt may mislead."""

import re
from collections import Counter
from collections.abc import Iterator

from pacekeeper.draft.measure import count_words
from pacekeeper.draft.reader import Reader
from pacekeeper.draft.unit import PROSE, Unit

# What a case is known by: its words in bold, its first cell, or its words up to a colon or comma.
_NAME = re.compile(r"\*\*[^*\n]{1,80}\*\*|\|[^|\n]{1,80}\||[^\n.。:：,，、]{1,60}[:：,，、]")
_STEM = re.compile(r"(?=([\u3400-\u9fff\u30a0-\u30ff]{2}))|(?<![^\W_])([^\W_]{4})")


def find_doubt(reader: Reader) -> str:
    """Say why only a model may shorten a draft, or give "" if a rule may."""
    draft, amounts = reader.draft, reader.reading.amounts
    if draft.code_blocks or reader.words(draft.root) > amounts["doubt_words"]:
        return ""
    prose = (block for block in draft.blocks[:2] if block.kind in PROSE)
    opening = [part for block in prose for part in draft.parts(block)]
    roles = [reader.roles(part) for part in opening[: int(amounts["opening_sentences"])]]
    is_judged = bool(roles) and "verdict" in roles[0]
    if not is_judged and (reader.asks("hearsay") or any("hearsay" in one for one in roles)):
        return "it reports someone's words, and its verdict may be anywhere"
    depends = any("depends" in one and "hollow" not in one for one in roles)
    return "its answer depends on the case" if depends or _names_later_case(reader) else ""


def _names_later_case(reader: Reader) -> bool:
    """Say whether the prompt tells of its writer, in words that pick out a later case."""
    if not reader.asks("own_case") or reader.step_sections:
        return False
    if count_words(reader.prompt) > reader.reading.amounts["own_case_words"]:
        return False
    names = [_find_stems(name) for name in _list_cases(reader)]
    counts = Counter(stem for name in names for stem in name)
    own = {stem for stem in _find_stems(reader.prompt) if counts[stem] == 1}
    return any(own & name for name in names[1:])


def _list_cases(reader: Reader) -> Iterator[str]:
    draft = reader.draft
    for block in draft.blocks[1:]:
        parts: list[Unit] = []
        if block.kind == "title":
            yield draft.slice(block)
        elif block.kind == "list" and not reader.is_procedure(block):
            parts = [item.first_leaf for item in block.children]
        elif block.kind == "table":
            parts = draft.parts(block)[1:]
        elif block.kind == "paragraph":
            parts = [block]
        yield from (name[0] for one in parts if (name := _NAME.match(draft.slice(one))))


def _find_stems(text: str) -> set[str]:
    return {pair or start for pair, start in _STEM.findall(text.casefold())}
