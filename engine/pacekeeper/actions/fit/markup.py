"""Writing Markdown in a channel's own markup, as a `channels` table describes it.

- No word, code or address is lost. A table becomes a list, and layout tags and rules go.
- Steps keep the numbers that they were written with.
- Marks are never nested in themselves, and never wrap a line break or nothing.
"""

import re
from dataclasses import dataclass, field
from typing import Any

import pyromark

from pacekeeper.actions.fit.literal import restore, shield
from pacekeeper.model.policy import Table

_PARSER = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
)
_URL = r"https?://[^\s<>]++"
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:")
# What reads as a link, but has a digit or an operator and no address: 2[x+1](x-1).
_FORMULA = re.compile(rb"(?=.*[\d+=^*])\[.*\]\([^/.:#()]++\)")
_READ_AS_MARK = re.compile(
    rf"{_URL}|(\*|\\(?![A-Za-z0-9\s])|(?<![^\W_])_|_(?![^\W_])|~(?=~)|^[#-](?= ))"
)
_CODE_OR_URL = rf"\\[\\`]|```(?s:.*?)```|``.+?``|`[^`\n]++`|{_URL}"
_INLINE = frozenset(("Strong", "Emphasis", "Strikethrough", "Link", "Image"))
_MARKED = ("Item", "Heading", "BlockQuote")  # Blocks that open with a mark.
_LANGUAGE_CHARS = 20
# Until a line is whole: the outer edges of a pair of marks, and a tilde that is no mark.
_OPENS, _CLOSES, _TILDE = "\ufdec", "\ufded", "\ufdee"
_NO_EDGES = str.maketrans("", "", _OPENS + _CLOSES)
_TIGHT_EDGE = re.compile(
    rf"(?<=[^\x00-\u2bff\ufdec-\ufdee]){_OPENS}|{_CLOSES}(?=[^\x00-\u2bff\ufdec-\ufdee])"
)
_MAY_OPEN_STRIKE = re.compile(rf"(?<![A-Za-z0-9/]){_TILDE}(?=[^\s/])")


@dataclass(eq=False)
class _Open:
    """An element whose end has not come yet."""

    name: str
    detail: Any
    start: int
    inline: list[str] = field(default_factory=list)
    blocks: list[str] = field(default_factory=list)

    def finish(self) -> list[str]:
        """Give its blocks, with any text that stands directly in it as the last."""
        if text := "".join(self.inline).strip():
            self.blocks.append(text)
        self.inline = []
        return self.blocks


def convert(markdown: str, style: Table, ellipsis: str) -> str:
    source = shield(markdown.replace("\r\n", "\n").replace("\r", "\n"))
    text = _Converter(source, style, ellipsis).run()
    if style["spaced"]:
        text = _TIGHT_EDGE.sub(" ", text).translate(_NO_EDGES)
    if _TILDE in text:
        text = "\n".join(_write_tildes(line, style["tilde"]) for line in text.split("\n"))
    return make_inert(text, style)


def _write_tildes(line: str, lookalike: str) -> str:
    """Keep two tildes on a line from striking out what is between them."""
    if line.count("~") + line.count(_TILDE) > 1:
        line = _MAY_OPEN_STRIKE.sub(lambda _: lookalike, line)
    return line.replace(_TILDE, "~")


def make_inert(text: str, style: Table) -> str:
    """Escape written text's reserved characters, and break each ping outside code and URLs."""
    if reserved := style["reserved"]:
        text = re.sub(rf"(?!(?<!\S)#[^\W\d])[{re.escape(reserved)}]", r"\\\g<0>", text)
    if not any(ping in text for ping in style["pings"]):
        return text

    def broken(found: re.Match[str]) -> str:
        return f"{found[1][0]}\u200b{found[1][1:]}" if found[1] else found[0]

    return re.sub(f"{_CODE_OR_URL}|({'|'.join(map(re.escape, style['pings']))})", broken, text)


def escape(text: str, style: Table) -> str:
    return text.translate(str.maketrans(style["escapes"])) if style["escapes"] else text


class _Converter:
    def __init__(self, source: str, style: Table, ellipsis: str) -> None:
        self._source = source.encode(errors="replace")
        self._style, self._ellipsis = style, ellipsis
        self._stack = [_Open("", None, 0)]
        self._header: list[str] = []

    def run(self) -> str:
        stack = self._stack
        for event, place in _PARSER.events_with_range(self._source.decode()):
            key, value = _read_event(event)
            if key == "Start":
                name, detail = _read_event(value)
                if name not in _INLINE:
                    stack[-1].finish()
                stack.append(_Open(name, detail, place["start"]))
            elif key != "End":
                stack[-1].inline.append(self._write_atom(key, value, place["start"], place["end"]))
            elif (closed := stack.pop()).name in _INLINE:
                stack[-1].inline.append(self._write_inline(closed, place["end"]))
            elif (text := self._write_block(closed)) or closed.name == "TableCell":
                stack[-1].blocks.append(text)
            elif closed.name in _MARKED and (sign := self._write_bare_mark(closed, place["end"])):
                stack[-1].blocks.append(sign)
        return "\n\n".join(stack[0].finish())

    def _write_atom(self, key: str, value: Any, start: int, end: int) -> str:
        style, source = self._style, self._source
        if key in ("Text", "Html", "InlineHtml"):
            return escape(self._write_text(value, source[start - 1 : start] == b"\\"), style)
        if key == "Code":
            value = restore(value)
            mark = style["code"]
            if mark and mark in value:
                return f"`` {value} ``" if style["backslashes"] else escape(value, style)
            return self._mark_edges(f"{mark}{escape(value, style)}{mark}")
        if key == "TaskListMarker":
            return "[x] " if value else "[ ] "
        if key == "Rule":
            return ""
        # Outside lists and quotes, what indents a line is the writer's own layout.
        line = source[end : end + 40] if len(self._stack) == 2 else b""
        return "\n" + " " * (len(line) - len(line.lstrip(b" ")))

    def _write_text(self, value: str, was_escaped: bool) -> str:
        text = restore(value)
        if self._stack[-1].name == "CodeBlock":
            return text
        if self._style["backslashes"]:
            if text != value:  # It holds what only looks like markup.
                text = _READ_AS_MARK.sub(lambda found: "\\" * bool(found[1]) + found[0], text)
            if was_escaped and text.startswith(tuple("*_~`|#>-")):
                text = "\\" + text
        text = text.replace("~", _TILDE) if self._style["tilde"] else text
        if "\n" in text and self._within("TableCell"):
            text = text.replace("\n", " ")
        return text.replace("…", self._ellipsis)

    def _write_inline(self, element: _Open, end: int) -> str:
        style, text = self._style, "".join(element.inline)
        if element.name in ("Link", "Image"):
            source, start = self._source, element.start
            if _FORMULA.fullmatch(source, start, end):
                return f"[{text}]({escape(restore(element.detail['dest_url']), style)})"
            is_footnote = text.isdigit() and source[start - 1 : start] not in b" \n*("
            return self._write_link(f"[{text}]" if is_footnote else text, element.detail)
        mark = style[{"Strong": "bold", "Emphasis": "italic"}.get(element.name, "strike")]
        opening = self._source[element.start : element.start + 3]
        if element.name == "Strikethrough" and not (mark and opening.startswith(b"~~")):
            return f"~{text}~"  # With no marks at all, it would say the opposite.
        if opening.startswith(b"*"):
            before = self._source[element.start - 1 : element.start]
            if (before.isalnum() or before in (b")", b"]")) and text[:1].isascii():
                star = "\\*" if style["backslashes"] else "*"
                stars = star * (1 + (element.name == "Strong"))
                return stars + text + stars  # As in a*b*c.
            if element.name == "Emphasis" and style["bold"] == "*" and opening != b"***":
                mark = "*"  # A draft in the channel's own markup means bold by it.
        is_bold = mark == style["bold"] and self._within("Heading", "Strong", "TableHead")
        return (
            text if is_bold or self._within(element.name) else self._mark_edges(_mark(text, mark))
        )

    def _mark_edges(self, marked: str) -> str:
        return f"{_OPENS}{marked}{_CLOSES}" if self._style["spaced"] and marked else marked

    def _write_link(self, text: str, link: Table) -> str:
        url = escape(restore(link["dest_url"]), self._style)
        template: str = self._style["link"]
        if not url or url.startswith("#") or self._within("Link"):
            return text
        if text.translate(_NO_EDGES).replace(_TILDE, "~").strip("`").replace("\\", "") in ("", url):
            return url
        if not _SCHEME.match(url):
            template = "{text} ({url})"  # A channel makes no link of a file's path.
        elif "|" in template:
            url = url.replace("|", "%7C")
        before, _, after = template.partition("{text}")
        return before.replace("{url}", url) + text.replace("\n", " ") + after.replace("{url}", url)

    def _write_block(self, element: _Open) -> str:
        name, style = element.name, self._style
        if name == "CodeBlock":
            return self._write_code("".join(element.inline).strip("\n"), element.detail)
        blocks = element.finish()
        if name == "Heading":
            return _mark("".join(blocks), style["bold"])
        if name == "Item":
            return self._write_item(element, blocks)
        if name == "List" and all(block.startswith("1.") for block in blocks):
            blocks = [f"{at}{block[1:]}" for at, block in enumerate(blocks, 1)]  # Left to Markdown.
        if name == "BlockQuote":
            lines = "\n\n".join(blocks).split("\n") if blocks else []
            return "\n".join((style["quote"] + line).rstrip() for line in lines)
        if name == "TableHead":
            self._header = blocks
            return ""
        if name == "TableRow":
            cells = [
                f"{title}: {cell}" if title else cell
                for title, cell in zip(self._header, blocks, strict=False)
                if cell
            ]
            return f"{style['bullet']} {'; '.join(cells)}" if cells else ""
        if name == "Table" and not blocks:
            return "; ".join(filter(None, self._header))
        return "\n".join(blocks)

    def _write_bare_mark(self, element: _Open, end: int) -> str:
        """Give a mark that opens nothing as it was written: "42." is an answer, and no step."""
        line = self._source[element.start : end].decode().strip().partition("\n")[0]
        return "" if line.strip("0123456789.)-+*># ") else escape(line, self._style)

    def _write_item(self, element: _Open, blocks: list[str]) -> str:
        if not blocks:
            return ""
        marker = self._style["bullet"]
        if self._stack[-1].detail is not None:
            written = self._source[element.start : element.start + 20].lstrip(b" \t>")
            digits = written[: len(written) - len(written.lstrip(b"0123456789"))]
            marker = f"{digits.decode()}." if digits else marker
        fence = self._style["fence"]
        lines: list[str] = []
        for block in blocks:
            if fence and fence in block:  # These channels would indent the code itself.
                lines += [""] * (not lines and block.startswith(fence)) + [block]
            else:
                lines += [f"  {line}" if line else "" for line in block.split("\n")]
        return (f"{marker} {lines[0].lstrip()}".rstrip() + "\n" + "\n".join(lines[1:])).rstrip()

    def _write_code(self, code: str, detail: Any) -> str:
        fence = self._style["fence"]
        if not fence or not code.strip():
            return code.rstrip()
        language = "".join(detail["Fenced"].split()[:1]) if isinstance(detail, dict) else ""
        if not self._style["languages"] or len(language) > _LANGUAGE_CHARS:
            language = ""
        # These channels have no longer fence, so one inside the code must not read as the end.
        code = code.replace(fence, "\u200b".join(fence) + "\u200b")
        return f"{fence}{language}\n{code}\n{fence}"

    def _within(self, *names: str) -> bool:
        return any(element.name in names for element in self._stack[-8:])


def _read_event(event: Any) -> tuple[str, Any]:
    """Read the parser's bare name, or its mapping of one name to its details."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _mark(text: str, mark: str) -> str:
    if not mark:
        return text
    return "\n".join(
        f"{mark}{line.strip()}{mark}" if line.strip() else "" for line in text.split("\n")
    )
