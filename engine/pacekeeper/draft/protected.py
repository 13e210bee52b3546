"""Protected text: what is in a reply but is not the assistant's prose.

No action rewords it or takes a line from it. It is shown, folded or withheld whole. This module
finds the blocks that Markdown does not know as such; `spans` finds it inside a paragraph.
"""

import re
from typing import NamedTuple

from pacekeeper.draft.unit import Kind, Protected, Unit
from pacekeeper.policy.validation import packaged

NAMES: dict[str, list[str]] = packaged("draft", "protected.yaml")
LAYOUT_TAGS, CODE_TAGS = frozenset(NAMES["layout_tags"]), frozenset(NAMES["code_tags"])

_CODE = "|".join(NAMES["code_lines"]).replace("$", r"\r?$")
_OPENER = re.compile(
    rf"""\n[ \t]*+(?![A-Z][a-z]+[ ][a-z]|[-\n]|[*\d](?![\d*/,-]*+[ ][\d*]))(?:
    (?P<call>(?-x:{"|".join(NAMES["calls"])}))
    |(?P<element>(?:<(?i:!doctype|\?xml)[^<>]*+>\s*+){{0,2}}
      <(?P<tag>[A-Za-z][\w:.-]*)(?=[\s>=])[^<>]*+(?<!/)>)
    |(?P<code>(?-x:{_CODE}))
    |(?P<math>\$\$|\\\[|\\begin\{{(?P<environment>[\w*]+)\}})
    |(?P<json>\{{\s*"|\[\s*(?:\{{\s*"|["\[]))
    |(?P<directive>::[\w-]+\{{.*\}}[ \t\r]*$)
    |(?P<definition>\[[^\]\n^]+\]:[ \t]*\S+(?:[ \t]+["'(].*)?\r?$))""",
    re.MULTILINE | re.VERBOSE,
)
_GOES_ON = re.compile("|".join([_CODE, *NAMES["code_goes_on"]]))
_LINE = re.compile(r"\n([ \t]*+)([^\r\n]*+)\r?")
_JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{}\[\]]', re.DOTALL)
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_DATA_OPENINGS = ("{", "[", "<", *NAMES["call_openings"], *NAMES["possible_calls"])
_BEGUN_OPENINGS = frozenset(mark[:end] for mark in _DATA_OPENINGS for end in range(len(mark)))
_SHORTEST = len("<??>")  # What the parser is given in a region's place.


class Region(NamedTuple):
    start: int
    end: int
    kind: Kind
    what: Protected


def regions(source: str, leaves: list[Unit]) -> list[Region]:
    """Find the protected blocks, each of whole lines, outside Markdown's own code blocks."""
    text, found = "\n" + source, []  # An offset in `text` is one more than in `source`.
    if source.lstrip().startswith(tuple(NAMES["call_openings"])):
        return [
            Region(len(source) - len(source.lstrip()), len(source.rstrip()), "protected", "call")
        ]
    position = 0
    fences = [(leaf.start, leaf.end) for leaf in leaves if leaf.kind == "code"]
    for fence_start, fence_end in [*fences, (len(source), len(source))]:
        while position < fence_start and (match := _OPENER.search(text, position, fence_start + 1)):
            position = match.start() + 1
            region = _region(text, match)
            if region and region.end - region.start >= _SHORTEST:
                found.append(region)
                position = region.end + 1
        position = max(position, fence_end + 1)
    return found


def may_be_data(opening: str) -> bool:
    """Say whether a draft that starts like this could be nothing but data, with no prose at all."""
    start = opening.lstrip()[:40]
    if start.startswith("[") and start[1:2].isalpha():  # A link, unless it opens a call.
        return any(mark.startswith(start[:3]) for mark in _DATA_OPENINGS)
    return start.startswith(_DATA_OPENINGS) or start in _BEGUN_OPENINGS


def _region(text: str, match: re.Match[str]) -> Region | None:
    name = match.lastgroup or ""
    start, end = match.span(name)
    kind: Kind = "protected"
    what: Protected
    if name == "call":
        what, end = "call", len(text)
    elif name == "code":
        kind, what, end = "code", "", _code_end(text, match.start())
    elif name == "math":
        what, end = "math", _math_end(text, match)
    elif name == "json":
        what, end = "data", _json_end(text, start)
    elif name == "element":
        tag = match["tag"].lower()
        is_call = any(word in tag for word in NAMES["call_words"])
        kind, what = ("code", "") if tag in CODE_TAGS else (kind, "call" if is_call else "data")
        end = 0 if tag in LAYOUT_TAGS else _element_end(text, match)
    else:
        what = "directive" if name == "directive" else "definition"
    # What has prose after it on its line is a span of that line, and no block.
    if not end or text[end : _line_end(text, end)].strip(" \t\r.,;")[:1] not in ("", "<", "{"):
        return None
    end = start + len(text[start : _line_end(text, end)].rstrip())
    return Region(start - 1, end - 1, kind, what)


def _line_end(text: str, position: int) -> int:
    end = text.find("\n", position)
    return len(text) if end < 0 else end


def _code_end(text: str, position: int) -> int:
    first = _LINE.match(text, position)
    assert first
    end, margin, position = first.end(2), len(first[1]), first.end()
    while line := _LINE.match(text, position):
        position, indent, content = line.end(), len(line[1]), line[2].rstrip()
        if not content:
            continue
        goes_on = indent > margin or (indent == margin and _GOES_ON.match(content[:200]))
        if not goes_on or content.startswith(("```", "~~~")):
            break
        end = line.end(2)
    return end


def _math_end(text: str, match: re.Match[str]) -> int:
    closer = {"$$": "$$", "\\[": "\\]"}.get(match["math"], f"\\end{{{match['environment']}}}")
    blank = _BLANK_LINE.search(text, match.end())
    alone = not text[match.end() : _line_end(text, match.end())].strip()
    close = text.find(closer, match.end(), None if alone or not blank else blank.start())
    if close >= 0:
        return close + len(closer)
    return len(text) if alone else 0


def _json_end(text: str, start: int) -> int:
    depth = 0
    for token in _JSON_TOKEN.finditer(text, start):
        depth += (token[0] in "{[") - (token[0] in "}]")
        if not depth:
            return token.end()
    return len(text)  # It was cut short.


def _element_end(text: str, match: re.Match[str]) -> int:
    depth = 0
    tags = re.compile(rf"<(/?){re.escape(match['tag'])}(?=[\s>=])[^<>]*+(?<!/)>")
    for tag in tags.finditer(text, match.start()):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag.end()
    # With prose after it, a tag that never closes is a placeholder, such as <name>.
    after = text[match.end() : match.end() + 1]
    return len(text) if after in "\r\n<{" else 0
