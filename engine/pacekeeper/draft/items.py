"""A draft's top-level items, as scores count them: list items, sections or paragraphs."""

import re

from pacekeeper.draft.draft import Draft
from pacekeeper.draft.unit import Unit

Group = list[Unit]  # Items that stand side by side, and so may change places.

_KEY_CHARS = 80
_LABEL = re.compile(r"\n(?:\*\*[^*\n]+\*\*|__[^_\n]+__|\S.*[:：])\Z")


def readings(draft: Draft) -> dict[str, list[Group]]:
    """The ways to take a draft as items, the likeliest first."""
    found = {
        "list items": [block.children for block in draft.blocks if block.kind == "list"],
        "sections": _sections(draft),
        # Prose reads in one order only, so each paragraph is a group of its own.
        "paragraphs": [[block] for block in draft.blocks if block.kind == "paragraph"],
    }
    return {name: groups for name, groups in found.items() if groups}


def listed(draft: Draft) -> list[Group]:
    """The draft's list items, or else its sections, or else nothing."""
    found = readings(draft)
    return found.get("list items") or found.get("sections") or []


def blocks_of(item: Unit) -> list[Unit]:
    """The blocks that an item stands for, as `Draft.apply` and `Draft.split` take them."""
    return item.children if item.kind == "section" else [item]


def key(draft: Draft, item: Unit) -> str:
    """What an item is known by in `Work.scores`, after other actions have moved it."""
    return draft.text(item)[:_KEY_CHARS]


def find_trailing_labels(draft: Draft, block: Unit) -> dict[Unit, re.Match[str]]:
    """Find, by item, each label of later items that Markdown takes for the end of that item."""
    found = {item: _LABEL.search(draft.source, item.start, item.end) for item in block.children}
    if found[block.children[-1]]:  # Then such a line is each item's own, as a price is.
        return {}
    return {item: label for item, label in found.items() if label}


def _sections(draft: Draft) -> list[Group]:
    """The sections under the highest level of title that occurs twice."""
    levels = [block.level for block in draft.blocks if block.level]
    repeated = [level for level in set(levels) if levels.count(level) > 1]
    groups: list[Group] = []
    following: Unit | None = None
    for section in draft.sections(min(repeated)) if repeated else ():
        blocks = section.children
        if blocks[0] is not following:
            groups.append([])
        groups[-1].append(section)
        following = blocks[-1].next
        # These divide or close the reply, and are no part of the section that they follow.
        while blocks[-1].kind == "rule" or blocks[-1].what in ("call", "directive", "definition"):
            blocks.pop()
        section.end = blocks[-1].end
    return groups
