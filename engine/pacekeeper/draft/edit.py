"""The splices that take blocks out of a draft and leave the rest byte for byte.

- A list item, list or quote goes with its last block, so no empty bullet is left.
- The wider of the two gaps around a removed block stays, so that its neighbours do not merge.
"""

from collections.abc import Collection, Iterator
from itertools import groupby
from typing import NamedTuple

from pacekeeper.draft.unit import PLAIN_TITLE, Unit, with_ancestors


class Splice(NamedTuple):
    start: int
    end: int
    text: str = ""


def removals(source: str, root: Unit, removed: Collection[Unit]) -> Iterator[Splice]:
    """Give the splices that take out `removed`, and each container that it leaves with nothing."""
    gone, touched = set(removed), with_ancestors(removed)

    def is_gone(block: Unit) -> bool:
        inside = block.children if block in touched else ()
        return block in gone or (bool(inside) and all(map(is_gone, inside)))

    parents = [root]
    for parent in parents:
        for goes, run in groupby(parent.children, is_gone):
            if goes:
                yield _close_gap(source, list(run))
            else:
                parents += touched.intersection(run)


def emptied_titles(blocks: list[Unit], gone: Collection[Unit]) -> set[Unit]:
    """Find the top-level titles and rules that have lost all that stood under them."""
    emptied = set()
    # What lies between here and the next title of each level or a higher one. 0 is for rules.
    has_text, has_lost = [False] * (PLAIN_TITLE + 1), [False] * (PLAIN_TITLE + 1)
    for block in reversed(blocks):
        level = block.level
        if (level or block.kind == "rule") and has_lost[level] and not has_text[level]:
            emptied.add(block)
        if block.kind == "rule":
            has_text[0] = has_lost[0] = False
            continue
        stays = block not in gone and block not in emptied
        outer = level or PLAIN_TITLE + 1
        (has_text if stays else has_lost)[:outer] = [True] * outer
        if level and stays:
            has_text[level:] = has_lost[level:] = [False] * (PLAIN_TITLE + 1 - level)
    return emptied


def _close_gap(source: str, run: list[Unit]) -> Splice:
    before, after = run[0].previous, run[-1].next
    start = before.end if before else run[0].start
    margin = source[source.rfind("\n", 0, start) + 1 : start] if before is None else ""
    at_top = margin.isspace() and run[0].parent is not None and run[0].parent.kind == "draft"
    start -= len(margin) if at_top else 0
    if after is None:
        return Splice(start, run[-1].end)
    last_gap = source[run[-1].end : after.start]
    indent = last_gap.rpartition("\n")[2]
    if before is None:
        # At the margin, indented code needs its own indentation.
        keeps = after.kind == "code" and (at_top or not margin)
        return Splice(start, after.start, indent if keeps else "")
    widest = max(source[before.end : run[0].start], last_gap, key=lambda gap: gap.count("\n"))
    lines = widest[: widest.rfind("\n") + 1] or widest
    if after.kind != "item" and lines.count("\n") == 1:
        lines += indent.rstrip() + ("\r\n" if lines.endswith("\r\n") else "\n")
    return Splice(start, after.start, lines + indent)
