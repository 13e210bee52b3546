"""Telling a Markdown parser what the writer meant literally.

Each character that only looks like markup is swapped for a stand-in, which the parser takes for a
letter. The stand-ins are Unicode's noncharacters, which are set aside for such use.
"""

import re
from collections import Counter
from collections.abc import Iterator

from pacekeeper.draft import spans
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.edit import Splice
from pacekeeper.draft.measure import CJK
from pacekeeper.draft.prose import Prose
from pacekeeper.draft.unit import Unit

_INLINE = "\\*_~<&[]"
_ALL = _INLINE + "`|>#+-=.) \t\n"
_STAND_INS = "".join(chr(0xFDD0 + index) for index in range(len(_ALL)))
_FILLER = "\ufdef"  # A letter that stands for nothing.
_HIDE_INLINE = str.maketrans(_INLINE, _STAND_INS[: len(_INLINE)])
_HIDE_ALL = str.maketrans(_ALL, _STAND_INS)
_HIDE_SIGNS = {ord(sign): _HIDE_ALL[ord(sign)] for sign in "-+*_="}
_RESTORE = str.maketrans(_STAND_INS, _ALL, _FILLER)
_RESERVED = re.compile("[\ufdd0-\ufdef]")

_MAY_MISLEAD = re.compile(r"[*_~<&\\$]")
# Lines of a sum, whose signs are no bullets.
_TERMS = re.compile(r"(?:^[ \t]*+[-+=] ++[$€£]?\d.*+\n?)++", re.MULTILINE)
# Points for and against, whose signs are no bullets either.
_SIGNED_POINTS = re.compile(r"(?:\A|(?<=[\n:]\n))(?:[-+] .*+\n?)++(?=(\n*+[ \t])?)")
# Blanks to fill in, and a rating in stars, which would be read as a drawn line.
_NO_RULE = re.compile(r"^(?:_(?: _)++|\*{4,5})$", re.MULTILINE)
_SIGN_OF_TERM = re.compile(r"^([ \t]*+)([-+])", re.MULTILINE)
# A sum in a column, down to the line under it.
_COLUMN = re.compile(
    r"""^\ {0,3}[$€£]?\d[\d.,]*+\ *+
    (?:\n\ *+[-−+×x*]\ *+[$€£]?\d[\d.,]*+\ *+$)++
    (?:\n\ *+[-_=]{2,}+\ *+$)?""",
    re.MULTILINE | re.VERBOSE,
)
# In a label such as "# of guests: 4", the sign means a number, and is no heading's mark.
_NUMBER_SIGN = re.compile(
    r"(?m)^((?: *+(?:[-*+]|\d++[.)]) )?)#(?= [a-z]++ [^\n:=]{1,40}[:=] *[\d_])"
)
_LINK_LABEL = re.compile(r"\[[^\[\]]*+\]")
_FOOTNOTE = re.compile(r"^\[(?=\^[^\]\n]{1,40}\]:)", re.MULTILINE)
_FOOTNOTE_MARK = re.compile(r"%\*(?![*\w])")
_PIPE = re.compile(r"(?<!\\)\|")
_NOT_MARKS = re.compile(
    r"""(?<=[A-Za-z0-9)\]])\*\*?(?=-?[0-9]|\()  # x**2, 2*3
    |(?<=/)\*\*?(?=/|\.\w)|\*\*(?=/\*)|(?<![^\s(,/])\*(?=\.[a-z])  # src/**/*.py
    |(?<![\w*])[\u0370-\u052f]{1,20}(?:\*[\u0370-\u052f]{1,20}){2,}  # длина*ширина*высота
    |(?<![\w*])[가-힣]{1,20}(?:\*[가-힣]{1,20}){2,}  # 가로*세로*높이
    |(?<==)\ ?\w{1,12}(?:\*\w{1,12}){2,}|(?<![\w*])\w{1,12}(?:\*\w{1,12}){2,8}\ ?=  # 长*宽*高=
    |(?<![\w*])\w{1,9}\*{3,}+\w{0,3}@\w{1,20}(?:\*{3,}+)?  # j***n@g***l.com
    |(?<![\w*\#])(?:\*\#){2}\d[\d*\#]{1,40}|\*[\#0-9][\w*]{0,40}\#  # *#*#4636#*#*, *21*number#
    |(?<=\d)\*{3,}+(?=\d)|(?<=\d%)\*(?=[\d(])  # 138****5678, 15%*2
    |(?<![\w=])=[A-Z][A-Z.]{1,20}\((?:"[^"\n]{0,80}"|[^\s"*]|(?<=,)\ ){1,200}\)  # =IF(A1="*",...)
    |(?<![\w@])@_\w{1,40}|\^_++\^|-_++-|>_++<  # @_ann_, ^_^
    |(?<![\w*])(?:\*++(?:-\*++){1,8}+(?=-?\d)|\*{4,}+(?=[-\d]))  # ***-**-1234, ****1234
    |(?<!\w)__[a-z][a-z_]{0,40}__(?!\w)  # __init__
    """,
    re.VERBOSE,
)
# A quotation, which is passed over, or the sign in ">500" or "- >= 3".
_GREATER_THAN = re.compile(
    r"^(?:[ \t]*+(?:[-*+]|\d++[.)]) )*+[ \t]*+(?:(>)(?=[\d=$€£])|>.*+(?:\n[ \t]*+>.*+)*+)",
    re.MULTILINE,
)
_BACKSLASHED_WORD = re.compile(r"(?<!\S)(?=\S*?\\[A-Za-z])\S++")  # A path, a pattern or TeX.
# CommonMark sees no emphasis between punctuation and a letter, and CJK has no spaces to help it.
_TIGHT_MARKS = re.compile(
    rf"[^\w\s*\\](?=\*{{1,3}}[{CJK}])|[:：。！？）」](?=\*\*\w)|[{CJK}]\*{{1,3}}(?=[^\w\s*])"
)
_SLACK_LINK = re.compile(r"<((?:https?://|mailto:)[^\s|<>]+)\|([^<>\n]+)>")
_TAG = re.compile(r"<(/?)(b|i|u|em|strong|p|s|del|sub|sup|br|hr) ?/?>")
_TAG_MARKS = {"br": _STAND_INS[-1], "hr": "\n", "p": "\n", "s": "~~", "del": "~~"}
_SCRIPT = re.compile(r"<(su[bp])>([^<>\n]{1,80})</\1>")
_KEYS = re.compile(r"<(code|kbd)>([^<>`\n]+)</\1>")
_FOLD_TAG = re.compile(
    r"(?i)<details(?: [^<>\n]*)?>\s*|<summary>\s*|</(?:summary|details)>(?:\s*\n)?"
)
_BOLD_SUMMARY = re.compile(r"(?i)<summary><(?:b|strong)>([^<\n]+)</\w+></summary>(?:\s*\n)?")
_ESCAPED_NAME = re.compile(r"[\w.-]++(?:\\_[\w.-]*+)++")  # As in my\_file.txt, which is no path.
_NAMED_TAG = re.compile(r"(?:(?<=[\w,:] )|(?<=[(\"'“]))</?\w+ ?/?>(?= \S|[.,;:!?)\"'”])")
_NAMED_OPENER = re.compile(r" <\w+>[ ,]")
_FOLD_OPENINGS = ("<details", "<summary", "</details", "</summary")


def shield(markdown: str) -> str:
    """Put in stand-ins for what is meant literally, and leave no HTML to parse."""
    markdown = unfold(_RESERVED.sub("\ufffd", markdown))
    markdown = _COLUMN.sub(lambda column: column[0].translate(_HIDE_SIGNS), markdown)
    markdown = _TERMS.sub(_hide_signs_of_sum, markdown)
    markdown = _SIGNED_POINTS.sub(_hide_mixed_signs, markdown)
    markdown = _NO_RULE.sub(lambda signs: _hide(signs[0]), markdown)
    markdown = _NUMBER_SIGN.sub(r"\1" + "#".translate(_HIDE_ALL), markdown)
    draft = Draft(_GREATER_THAN.sub(_as_sign, markdown) if ">" in markdown else markdown)
    closed = {tag[2] for tag in _TAG.finditer(draft.source) if tag[1]} | {"br", "hr"}
    links = _find_link_definitions(draft)
    splices = [
        Splice(leaf.start, leaf.end, _shield_leaf(draft, leaf, closed, links))
        for leaf in draft.leaves
        if leaf.info is None and leaf.kind != "rule" and leaf not in links
    ]
    return draft.apply(splices).source


def _find_link_definitions(draft: Draft) -> set[Unit]:
    """Find the lines such as `[1]: …` that serve a link. A parser drops one that does not."""
    found, definitions = set(), [leaf for leaf in draft.leaves if leaf.what == "definition"]
    uses = Counter(_LINK_LABEL.findall(draft.source.lower()) if definitions else ())
    for leaf in definitions:
        label, _, target = draft.slice(leaf).lower().partition("]:")
        is_comment = target.split()[0] in ("#", "<>")
        if is_comment or uses[f"{label}]"] > 1:
            found.add(leaf)
    return found


def restore(text: str) -> str:
    return text if text.isascii() else text.translate(_RESTORE)


def unfold(markdown: str) -> str:
    """Give the Markdown with each fold opened. Nothing before its first tag changes."""
    lower = markdown.lower() if "<" in markdown else ""
    if "</details>" not in lower and not ("<details" in lower and "<summary>" in lower):
        return markdown
    draft = Draft(markdown)
    splices = []
    for start in _find_tags(draft):
        if title := _BOLD_SUMMARY.match(markdown, start):
            splices.append(Splice(start, title.end(), f"**{title[1].strip()}**\n\n"))
        elif tag := _FOLD_TAG.match(markdown, start):
            ends_block = tag[0].startswith("</") and tag.end() < len(markdown)
            breaks = 2 - markdown.count("\n", max(start - 2, 0), start) if ends_block else 0
            splices.append(Splice(start, tag.end(), "\n" * breaks))
    return draft.apply(splices).source


def cut_before_folds(opening: str) -> str:
    """Give as much of a reply's opening as `unfold` is sure to leave as it is."""
    for bracket in re.finditer("<", opening):
        tag = opening[bracket.start() : bracket.start() + len("</details")].lower()
        if any(fold.startswith(tag) or tag.startswith(fold) for fold in _FOLD_OPENINGS):
            return opening[: bracket.start()]
    return opening


def _as_sign(found: re.Match[str]) -> str:
    return found[0][:-1] + ">".translate(_HIDE_ALL) if found[1] else found[0]


def _hide_signs_of_sum(lines: re.Match[str]) -> str:
    if all(line.lstrip().startswith("-") for line in lines[0].splitlines()):
        return lines[0]
    return _SIGN_OF_TERM.sub(lambda sign: sign[1] + sign[2].translate(_HIDE_ALL), lines[0])


def _hide_mixed_signs(lines: re.Match[str]) -> str:
    is_mixed = len({line[0] for line in lines[0].split("\n") if line}) > 1
    is_list = lines[1] is not None  # An indented line belongs to the last item.
    return _hide_signs_of_sum(lines) if is_mixed and not is_list else lines[0]


def _keep_cells(table: str) -> str:
    """Hide the pipes that would give a row more cells than its header, which a parser drops."""

    def find_pipes(row: str) -> list[int]:
        first, last = len(row) - len(row.lstrip("> \t")), len(row.rstrip()) - 1
        return [pipe.start() for pipe in _PIPE.finditer(row) if first < pipe.start() < last]

    rows = table.split("\n")
    width = len(find_pipes(rows[0]))
    for index, row in enumerate(rows):
        if len(pipes := find_pipes(row)) > width:
            mask = Prose(row).masked(("code",))
            # The surest first: outside code, and between spaces.
            pipes.sort(key=lambda at: (mask[at] != "|", row[at - 1] != " ", row[at + 1] != " "))
            hidden = set(pipes[width:])
            chars = (c.translate(_HIDE_ALL) if at in hidden else c for at, c in enumerate(row))
            rows[index] = "".join(chars)
    return "\n".join(rows)


def _find_tags(draft: Draft) -> Iterator[int]:
    for leaf in draft.leaves:
        if leaf.kind != "code" and leaf.what in ("", "html"):
            text = draft.slice(leaf)
            tags = [span.start for span in spans.find(text)[0] if span.kind == "tag"]
            yield from (leaf.start + at for at in tags if not _is_named(leaf, text, at))


def _is_named(leaf: Unit, text: str, at: int) -> bool:
    """Say whether a tag stands in a sentence as a word does, and so is spoken of."""
    if leaf.kind == "table" and text.startswith("<br", at):
        return False
    found = _NAMED_TAG.match(text, at)
    return bool(found) and (text[at + 1] != "/" or bool(_NAMED_OPENER.search(text, 0, at)))


def _shield_leaf(draft: Draft, leaf: Unit, closed: set[str], links: set[Unit]) -> str:
    text = draft.slice(leaf)
    if leaf.kind == "code" or leaf.what not in ("", "html"):
        at_margin = draft.source[leaf.start - 1 : leaf.start] in ("", "\n")
        is_above_link = leaf.what == "definition" and leaf.next in links
        return text.translate(_HIDE_ALL if at_margin else _HIDE_INLINE) + "\n" * is_above_link
    text = _keep_cells(text) if leaf.kind == "table" else _FOOTNOTE.sub(_hide("["), text)
    if not _MAY_MISLEAD.search(text):
        return text
    if text.partition("*")[0].endswith("%"):  # No emphasis is open before it.
        text = _FOOTNOTE_MARK.sub(_hide("%*"), text)
    parts, position = [], 0
    for kind, start, end in spans.find(text)[0]:
        is_script = kind == "tag" and text.startswith(("<sup>", "<sub>"), start)
        if kind == "quote" or start < position:
            continue
        parts.append(_shield_prose(text[position:start]))
        if is_script and (script := _SCRIPT.match(text, start)):
            parts.append(_write_script(script))
            position = script.end()
        else:
            is_named = kind == "tag" and _is_named(leaf, text, start)
            parts.append(_shield_span(kind, text[start:end], set() if is_named else closed))
            position = end
    text = "".join(parts) + _shield_prose(text[position:])
    return text if "*" not in text else _TIGHT_MARKS.sub(rf"\g<0>{_FILLER}", text)


def _shield_prose(text: str) -> str:
    if "\\" in text:
        text = _BACKSLASHED_WORD.sub(lambda word: word[0].replace("\\", _hide("\\")), text)
    return _NOT_MARKS.sub(lambda marks: _hide(marks[0]), text).replace("<", _hide("<"))


def _shield_span(kind: spans.SpanKind, text: str, closed: set[str]) -> str:
    if link := _SLACK_LINK.fullmatch(text):
        return f"[{_hide(link[2])}](<{link[1]}>)"
    if keys := _KEYS.fullmatch(text):
        return f"`{keys[2]}`"
    # A tag that is never closed is being spoken of.
    if (tag := _TAG.fullmatch(text)) and tag[2] in closed:
        return _TAG_MARKS.get(tag[2], "")
    if text.startswith("`") or (kind == "link" and text.startswith(("(", "[", "<"))):
        return text  # The parser knows these.
    if kind == "link":
        if _ESCAPED_NAME.fullmatch(text):
            return text
        address, marks, after = text.partition("**")
        if not address.endswith("/"):  # Bold can end with no space after it.
            return _hide(address) + marks + after
    return _hide(text)


def _write_script(script: re.Match[str]) -> str:
    """Write 10<sup>3</sup> as 10^3, and x<sub>i+1</sub> as x_(i+1)."""
    text = script[2]
    is_one = text.lstrip("-−").isalnum() or text.startswith(("(", "["))
    return _hide(("^" if script[1] == "sup" else "_") + (text if is_one else f"({text})"))


def _hide(text: str) -> str:
    return text.translate(_HIDE_INLINE)
