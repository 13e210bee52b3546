"""The fold: one closed `<details>` block at the end of a reply.

Whatever goes in comes out as it was, apart from what has to be closed so that the fold ends.
"""

import re

from pacekeeper.draft.draft import Draft
from pacekeeper.draft.edit import Splice

_CLOSE = "</details>"
_TAG = re.compile(r"<details[> ]|</details>", re.IGNORECASE)
_RAW_HTML = {"<!--": "-->", "<script": "</script>", "<style": "</style>", "<pre": "</pre>"}


def _write_opener(summary: str) -> str:
    safe = summary.replace("&", "&amp;").replace("<", "&lt;")
    return f"<details><summary>{safe}</summary>"


def find_folds(draft: Draft, summary: str) -> list[int]:
    """Where each fold opens, in a draft that was shaped before or written to the same shape."""
    tag = _write_opener(summary)
    if tag not in draft.source:
        return []
    return [
        draft.source.index(tag, leaf.start)
        for leaf in draft.leaves
        if leaf.what == "html" and tag in draft.slice(leaf)
    ]


def ends_closed(draft: Draft) -> bool:
    last = draft.blocks[-1]
    return last.what == "html" and draft.slice(last).endswith(_CLOSE)


def unfold(draft: Draft, summary: str) -> Draft:
    """The draft without the tags of its folds. Its other `<details>` stay."""
    starts, splices = set(find_folds(draft, summary)), []
    ours: list[bool] = []
    for at, opens in _find_tags(draft):
        if opens:
            ours.append(at in starts)
        if ours and (ours[-1] if opens else ours.pop()):
            splices.append(Splice(at, at + len(_write_opener(summary) if opens else _CLOSE)))
    return draft.apply(splices)


def write_fold(draft: Draft, summary: str) -> str:
    """A fold that holds the whole draft."""
    gap = draft.newline * 2
    body = strip_blank_lines(draft.source)
    body += "".join(draft.newline + closer for closer in _list_closers(draft))
    depth = lowest = 0
    for _, opens in _find_tags(draft):
        depth += 1 if opens else -1
        lowest = min(lowest, depth)
    # A stray closing tag would end the fold early, and a missing one would leave it open.
    body = f"<details open>{gap}" * -lowest + body + f"{gap}{_CLOSE}" * (depth - lowest)
    return gap.join((_write_opener(summary), body, _CLOSE))


def strip_blank_lines(text: str) -> str:
    """Leading blank lines and final line ends go. The first line keeps its indentation."""
    blank = text[: len(text) - len(text.lstrip(" \t\r\n"))]
    return text[max(blank.rfind("\n"), blank.rfind("\r")) + 1 :].rstrip("\r\n")


def _list_closers(draft: Draft) -> list[str]:
    """What ends a last block that would otherwise swallow the closing tag."""
    last = draft.blocks[-1]
    if draft.is_open(last):
        return [draft.fence(last)]
    if last.kind not in ("protected", "code") or last.info is not None:
        return []
    source = draft.slice(last).lower()
    return [
        end for start, end in _RAW_HTML.items() if source.startswith(start) and end not in source
    ]


def _find_tags(draft: Draft) -> list[tuple[int, bool]]:
    """Each `<details>` tag outside code, as (offset, whether it opens)."""
    tags = []
    for leaf in draft.leaves if _TAG.search(draft.source) else ():
        if leaf.kind == "protected":
            texts = [(leaf.start, draft.slice(leaf))]
        elif _TAG.search(draft.slice(leaf)):
            texts = [(prose.start, prose.masked(["code"])) for prose in draft.passages(leaf)]
        else:
            continue
        tags += [
            (at + tag.start(), tag[0][1] != "/")
            for at, text in texts
            for tag in _TAG.finditer(text)
        ]
    return tags
