"""Keeping within the length that an agent takes from a hook, without losing any text."""

from pacekeeper.draft.draft import Draft
from pacekeeper.session import Session

_LONGEST_FENCE = 100


def fits(text: str, room: int) -> bool:
    """Say whether a text fits. `room` is in UTF-16 units, as JavaScript counts."""
    if len(text) > room or text.isascii():
        return len(text) <= room
    return len(text.encode("utf-16-le", "surrogatepass")) <= 2 * room


def split(text: str, room: int) -> tuple[str, str]:
    """Give the opening that fits, cut after a line or a word if there is one near, and the rest."""
    if fits(text, room):
        return text, ""
    end = room
    while not fits(text[:end], room):
        end = end * 15 // 16
    end = text.rfind("\n", end // 2, end) + 1 or text.rfind(" ", end // 2, end) + 1 or end
    return text[:end], text[end:]


def cut_first_page(text: str, session: Session, more_line: str, cap: int) -> str:
    """Give as much of a text as fits. The rest is what a prompt of "more" gives next."""
    if fits(text, cap):
        return text
    page, rest = split(text, cap - 2 * len(more_line) - _LONGEST_FENCE - 20)
    draft = Draft(page)
    if draft.leaves and draft.is_open(last := draft.leaves[-1]):
        opener, fence = draft.slice(last).partition("\n")[0], draft.fence(last)
        if len(opener) <= _LONGEST_FENCE:
            indent = " " * min(draft.margin(last), 16)
            page, rest = page.removesuffix("\n") + f"\n{indent}{fence}", f"{opener}\n{rest}"
    session.set_hidden(rest, session.snapshot["hidden"])
    return page.removesuffix("\n") + f"\n\n{more_line}"
