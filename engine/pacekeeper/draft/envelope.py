"""What lies around a reply's body: the model's reasoning, our frames, and the host's directives."""

import re
from typing import NamedTuple

from pacekeeper.draft.draft import Draft
from pacekeeper.draft.protected import NAMES

_TAGS, _MARKS = "|".join(NAMES["reasoning_tags"]), "|".join(NAMES["reasoning_marks"])
_REASONING_TAG = re.compile(rf"</?(?:{_TAGS})>|\[/?(?:{_MARKS})\]")
_BLANK_LINES = re.compile(r"(?:[ \t]*\r?\n)*")
_DIRECTIVE = re.compile(r"::[\w-]+\{.*\}")


class Envelope(NamedTuple):
    """Together the three are the reply."""

    reasoning: str  # It passes as it is, and stays first.
    body: str
    directives: str  # Closing lines such as `::git-commit{...}`. They stay last.


def opened(reply: str) -> Envelope:
    start = _reasoning_end(reply)
    cut = end = len(reply)
    while end > start:
        line_start = max(reply.rfind("\n", start, end) + 1, start)
        if line := reply[line_start:end].rstrip():
            if not _DIRECTIVE.fullmatch(line):
                break
            cut = line_start
        end = line_start - 1
    return Envelope(reply[:start], reply[start:cut], reply[cut:])


def certain(opening: str) -> Envelope:
    """Give the same for the opening of a reply, less a last line that may become a directive."""
    start = opening.rfind("\n") + 1
    if "::".startswith(opening[start : start + 2]):
        return opened(opening[:start])
    envelope = opened(opening)
    return envelope._replace(body=envelope.body + envelope.directives)


def _reasoning_end(reply: str) -> int:
    """Find the end of the reasoning that opens a reply. Some servers leave out its first tag."""
    first = _REASONING_TAG.search(reply) if "<" in reply or "[" in reply else None
    if first is None:
        return 0
    before, end = reply[: first.start()], first.end()
    if first[0][1] != "/":
        if before.strip():
            return 0
        close = reply.find(f"{first[0][0]}/{first[0][1:]}", end)
        if close < 0:
            return len(reply)
        end = close + len(first[0]) + 1
    elif before.count("```") % 2 or before.rpartition("\n")[2].count("`") % 2:
        return 0  # It is mentioned, in code.
    blank = _BLANK_LINES.match(reply, end)
    return blank.end() if blank else end


def assemble(before: list[str], body: str, after: list[str], directives: str) -> str:
    """Put a body between its frames, and then the directives."""
    if not body.strip():
        return "\n\n".join(filter(None, [*before, *after, directives])) or body
    if after or (directives and not body.endswith(("\n\n", "\r\n\r\n"))):
        body = "\n\n".join(filter(None, [with_fence_closed(body.rstrip()), *after, directives]))
        directives = ""
    return "\n\n".join([*before, body + directives])


def with_fence_closed(text: str) -> str:
    """Give the text with a last, unfinished code fence closed, or it would swallow what follows."""
    if "```" not in text and "~~~" not in text:
        return text
    draft = Draft(text)
    last = draft.blocks[-1]
    return f"{text}{draft.newline}{draft.fence(last)}" if draft.is_open(last) else text
