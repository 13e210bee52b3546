"""Inline Markdown: how it reads, where its emphasis is, and how to keep it inline."""

import re

import pyromark

MARKS = "*_~"

_PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_STRIKETHROUGH)
_MARKUP = re.compile(r"[*_`\[<&\\~\n\r]")
_EMPHASIS = ("Strong", "Emphasis", "Strikethrough")
_WIDE = re.compile(r"[^\x00-\x7f]")


def as_read(markdown: str) -> str:
    """Give some inline Markdown as a reader sees it: no marks and no link targets."""
    if not _MARKUP.search(markdown):
        return markdown
    # The opening word keeps the text from being taken for a list, a heading or code.
    parts = []
    for event in _PARSER.events("a " + markdown.encode(errors="replace").decode()):
        if isinstance(event, str):
            parts.append("\n")
        else:
            parts.append(str(event.get("Text") or event.get("Code") or ""))
    return "".join(parts)[2:]


def emphasis(text: str) -> dict[int, int]:
    """Map each character of a mark that opens emphasis to the opposite character."""
    if not any(mark in text for mark in MARKS):
        return {}
    # One line of ASCII, so that the parser's offsets are the text's and it sees no blocks.
    plain = _WIDE.sub(lambda char: _stand_in(char[0]), text).replace("\n", " ").replace("\r", " ")
    pairs = {}
    for event, place in _PARSER.events_with_range("a " + plain):
        if not isinstance(event, str) and (name := event.get("Start")) in _EMPHASIS:
            first, last = place["start"] - 2, place["end"] - 2
            for inset in range(1 + (name == "Strong" or text.startswith("~~", first))):
                pairs[first + inset] = last - 1 - inset
    return pairs


def _stand_in(char: str) -> str:
    """Take CJK punctuation for a letter, since `**注意：**明天` is meant as emphasis."""
    return " " if char.isspace() else "," if "\u2010" <= char <= "\u2027" else "a"


def as_paragraph(text: str) -> str:
    """Give inline text, escaped where its first characters would open some other kind of block."""
    if not text or text[0].isalpha():
        return text
    word = text.partition(" ")[0]
    if word[:-1].isdigit() and word[-1] in ".)":
        return f"{word[:-1]}\\{text[len(word) - 1 :]}"
    opens = not word.strip("#") or word in ("-", "+", "*") or not text.strip("-*_= ")
    fence = text.startswith("~~~") or (text.startswith("```") and "`" not in text.lstrip("`"))
    tag = text.startswith("<") and "://" not in word
    definition = text.startswith("[") and text.partition("]")[2].startswith(":")
    return "\\" + text if opens or fence or tag or definition or text.startswith(">") else text


def italic(text: str) -> str:
    """Set a note of Pacekeeper's own in italics."""
    return f"*{text}*"


def capitalised(text: str) -> str:
    """Give the text with a capital first letter, unless its first word is a name from code."""
    at = len(text) - len(text.lstrip(MARKS + '"“'))
    word = text[at : at + 40].split(maxsplit=1)[:1]
    letters = word[0].rstrip(MARKS + ".,;:!?").replace("'", "").replace("’", "") if word else ""
    if letters.replace("-", "").isalpha() and letters.islower():
        return text[:at] + text[at].upper() + text[at + 1 :]
    return text
