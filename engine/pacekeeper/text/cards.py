"""A card of a deck, and the tone rules that hold for it whether a file or the writer gave it."""

import zlib

from pacekeeper.model.policy import Table
from pacekeeper.text.phrases import Phrases

SLOT = "{keyword}"


def card(text: str, title: str = "") -> Table:
    """Give a card with no triggers, and every other field at its default."""
    return {
        "id": identity(text),
        "text": text,
        "title": title,
        "keywords": [],
        "topics": [],
        "weight": 1,
        "level": 0,
        "otherwise": "",
    }


def identity(text: str) -> int:
    """Number a card by its text, so that a stored session survives an edit of the deck."""
    return zlib.crc32(text.encode(errors="replace"))


def faults(text: str, tone: Table, phrases: Phrases | None = None) -> list[str]:
    """Give each tone rule that `text` breaks, as the rest of a sentence about it."""
    found = [f"holds '{mark}'" for mark in tone.get("never_marks", ()) if mark in text]
    phrases = phrases or Phrases(tone.get("never_phrases", ()))
    found += [f"says '{phrase}'" for _, _, phrase in phrases.find(text)]
    if len(text) > tone.get("max_chars", len(text)):
        found.append(f"has {len(text)} characters, over the limit of {tone['max_chars']}")
    return found
