"""Catches: the costs, limits and conditions that a writer states in words no list can foresee.

They are told by their grammar, which is less sure than an alarm. So they keep to the limits.
"""

from pacekeeper.draft.reader import Reader
from pacekeeper.draft.unit import Unit

_SIGN_OFFS = ("closer", "summary", "wrap_up")


def find_catches(reader: Reader) -> list[list[Unit]]:
    """Give each catch with any title right above it, the surest first."""
    draft, reading, points = reader.draft, reader.reading, dict[Unit, float]()
    least, blocks = reading.amounts["catch_points"], draft.blocks
    if len(blocks) > reading.amounts["catch_blocks"]:
        edge = int(reading.amounts["edge_blocks"])
        blocks = blocks[:edge] + blocks[max(len(blocks) - edge, edge) :]
    for block in blocks:  # In an item or a step, it would speak only for that.
        text = draft.slice(block) if block.kind == "paragraph" else ""
        if text and reading.bound_catch_score(text) >= least and not reader.steps.is_label(text):
            points |= {part: reading.score_catch(draft.mask(part)) for part in draft.parts(block)}
    found = [p for p in points if points[p] >= least and reader.roles(p).isdisjoint(_SIGN_OFFS)]
    found.sort(key=points.__getitem__, reverse=True)
    return [[*filter(None, [reader.label(part.block)]), part] for part in found]
