"""Markdown for a place where an agent shows text as it is. Only marks change, into styles."""

import pyromark

_BOLD = ("\x1b[1m", "\x1b[22m")
_CODE = ("\x1b[36m", "\x1b[39m")


def style(markdown: str) -> str:
    source = markdown.encode(errors="replace")  # The parser counts bytes.
    edits: list[tuple[int, int, str]] = []
    for event, span in pyromark.events_with_range(source.decode()):
        start, end = span["start"], span["end"]
        written = source[start:end]
        match event:
            case {"Start": {"Heading": _}} if written.startswith(b"#"):
                line = written.rstrip()
                end = start + len(line)
                marks, codes = (len(line) - len(line.lstrip(b"#").lstrip()), 0), _BOLD
            case {"Start": "Strong"} if written.startswith(b"*"):  # __init__ stays as it is.
                marks, codes = (2, 2), _BOLD
            case {"Code": _}:
                ticks = len(written) - len(written.lstrip(b"`"))
                marks, codes = (ticks, ticks), _CODE
            case _:
                continue
        edits += [(start, start + marks[0], codes[0]), (end - marks[1], end, codes[1])]
    parts, done = [], 0
    for start, end, code in sorted(edits, key=lambda edit: edit[:2]):
        parts += [source[done:start].decode(), code]
        done = end
    return "".join(parts) + source[done:].decode()
