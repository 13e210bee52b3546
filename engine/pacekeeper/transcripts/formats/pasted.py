"""A pasted conversation: `User:` and `Assistant:` at the start of a line.

- A label may be bold or a heading, and may carry a time: `[2026-03-09 14:30] User:`.
  If the first label has its time on the line above, so may the others.
- A label inside a code block is text. So is one that is indented or styled unlike the last.
- A looser label, such as `Me:`, counts only if it is the first for its side. So a dialogue
  that the assistant writes does not start turns.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime

from pacekeeper.errors import nearest
from pacekeeper.transcripts.faults import Fatal, Faults
from pacekeeper.transcripts.model import Message
from pacekeeper.transcripts.records import TIME_HINT, check_decoded
from pacekeeper.transcripts.times import TIME_OF_DAY, parse_time

_SHORT_HEADING, _LONG_HEADING = 4, 30  # In lines that are not blank.
_DATED = r"\d[\d./-]{5,9}[T, ]{1,2}\d\d?:\d\d[\d:.+Z-]{0,16}(?: ?[AaPp][Mm])?"
_TIME_ALONE = re.compile(rf"\ufeff?\s*\[?({_DATED})\]?\s*")
_LABEL = (
    r"\ufeff?(?:\x1b\[[\d;]{0,20}m){0,4}(?P<indent>[^\S\t\n]{0,3})"
    r"(?P<heading>#{1,4}\s)?"
    r"(?:\[(?P<before>WRITTEN[^\[\]]{4,60}(?:\[[^\]]{3,40}\])?)\]\s{0,3}"
    r"|(?P<loose>DATED)\s(?:[-–]\s)?)?(?P<icon>ICON)?"
    r"(?P<bold>\*\*|__)?(?P<inner_icon>ICON)?(?P<name>NAMES)(?:\ssaid)?"
    r"(?:\s?[(\[](?:(?P<after>WRITTEN[^)\]]{4,60})|(?P<note>[^\W\d][^)\]]{0,30}))[)\]])?"
    r"(?:(?(bold)(?:\s?[:：](?P=bold)|(?P=bold)\s?[:：])|\s?[:：])"
    r"|(?(bold)(?P<bare>(?P=bold))|(?(heading)|(?!)))\s*$)"
).replace("ICON", r"[\u200d\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]{1,6}\s?")
# A time opens with a digit, or is written out with a year and a time of day.
_LABEL = _LABEL.replace("WRITTEN", r"(?=\d|[^\])]{3,30}\b\d{4}\b[^\])]{1,6}\d:\d\d)")
_ICONS = ("icon", "inner_icon")
_TIMES = ("before", "after")
_ANY_LABEL = re.compile(r"\w{2,8}: ")
_FENCE = re.compile(r" {0,3}(`{3,}(?=[^`]*$)|~{3,})")
_RULES = re.compile(r"\A(?:---[ \t]*\n\s*)+|\n[ \t]*\n(?:---\s*+){1,4}\Z|\A---\Z")
_OPENS_WITH_CODE = re.compile(r"[ \t\r]*\n(?:[ \t\r]*\n)+( {4,}|\t+)(?=\S)")  # After a blank line.
_MISSPELT = "this is not a label that is known, so it is read as part of the reply"
_MISSPELT_HINT = "If it is a prompt, write User:."
_UNRULED = "this is read as a prompt, though no --- stands above it as above the others"
_UNRULED_HINT = "If it is part of the reply, indent it by four spaces."
_STRAY = "the assistant had another label before, so this is read as part of the prompt"
_STRAY_HINT = "If it is the reply, write Assistant: here."


class Labels:
    def __init__(self, names: dict[str, list[str]]) -> None:
        self.user, self.always = names["user"], names["always"]
        either = "|".join(
            re.escape(name) if name.islower() else f"(?-i:{re.escape(name)})"
            for name in self.user + names["assistant"]
        )
        label = _LABEL.replace("DATED", _DATED).replace("NAMES", either)
        self.match = re.compile(label, re.IGNORECASE).match

    def open(self, opening: str) -> bool:
        """Tell whether a person speaks first, below a short heading at most, or both speak."""
        users, others = self._find_places(opening)
        return bool(users) and (
            users[0] < _SHORT_HEADING or (users[0] < _LONG_HEADING and bool(others))
        )

    def explain_refusal(self, opening: str) -> str:
        users, others = self._find_places(opening)
        if others and not users:
            return "it has the assistant's label, but no line starts with User:"
        if others:
            return "its first User: is too far down; remove the text above it"
        return "it has User:, but no line starts with Assistant:" if users else ""

    def _find_places(self, opening: str) -> tuple[list[int], list[int]]:
        users, others = list[int](), list[int]()
        for number, line in enumerate(filter(str.strip, opening.split("\n"))):
            if label := self.match(line):
                (users if label["name"].lower() in self.user else others).append(number)
        return users, others


def remove_rules(text: str) -> str:
    """Remove the horizontal rules that exports put between messages."""
    bare, code = _RULES.sub("", text.strip()).strip(), _OPENS_WITH_CODE.match(text)
    return code[1] + bare if code and bare else bare


def _is_styled_like(label: re.Match[str], last: re.Match[str], first: re.Match[str] | None) -> bool:
    """`first` is the first label of this one's side, if there has been one."""
    if not first and not last["bare"]:
        return True
    gained = [part for part in ("loose", "note") if first and label[part] and not first[part]]
    if gained and not label["before"]:  # As a log's line in a reply would.
        return False
    if first and any((label[at] or "")[:1].isalpha() and not first[at] for at in _TIMES):
        return False
    gains_icon = any(label.group(*_ICONS)) and not any(last.group(*_ICONS))
    indented = len(label["indent"]) > len(last["indent"]) + 1
    return bool(label["bare"]) == bool(last["bare"]) and not gains_icon and not indented


def read(labels: Labels, lines: Iterable[tuple[int, str]], faults: Faults) -> Iterator[Message]:
    message: Message | None = None
    last: re.Match[str] | None = None
    body: list[str] = []
    firsts: dict[bool, re.Match[str]] = {}
    fence, fence_line, hid_label = "", 0, False
    stray = 0  # The line of an assistant's label that this prompt has taken as text.
    misspelt = 0  # The line of what may be a user's label, misspelt.
    above, has_times_above = "", False  # The last line that is not blank.
    ruled = 0  # How many labels in a row have stood under a horizontal rule.
    for number, line in lines:
        check_decoded(line, number)
        stamp, above = above, line if line.strip() else above
        if label := labels.match(line):
            name = label["name"].lower()
            is_user = name in labels.user
            if fence:
                hid_label = True
            elif last and not _is_styled_like(label, last, firsts.get(is_user)):
                if is_user:
                    misspelt = misspelt or number
                elif message and message.kind == "prompt":
                    stray = stray or number
            elif firsts.setdefault(is_user, label)["name"].lower() == name or name in labels.always:
                if stray and is_user:
                    faults.add("stray-label", _STRAY, stray, _STRAY_HINT)
                if misspelt and message and message.kind != "prompt" and not is_user:
                    faults.add("stray-label", _MISSPELT, misspelt, _MISSPELT_HINT)
                alone = _TIME_ALONE.fullmatch(stamp) if has_times_above or not last else None
                has_times_above |= bool(alone)
                if message:
                    text = "".join(body).rstrip().removesuffix(stamp.strip() if alone else "")
                    yield replace(message, text=remove_rules(text))
                elif not is_user:
                    faults.add("no-prompt", "this reply has no prompt, so it is skipped", number)
                own = label["before"] or label["loose"] or label["after"]
                try:
                    at = read_time(own or (alone[1] if alone else None), number, faults)
                except Fatal:
                    if own[0].isdigit() if own else last:
                        raise
                    at = None  # A note or a title may have a date, in any form.
                if stamp.strip() != "---" and ruled > 1 and label["bare"] and is_user:
                    faults.add("stray-label", _UNRULED, number, _UNRULED_HINT)
                ruled = ruled + 1 if stamp.strip() == "---" else 0
                stray, misspelt, last = 0, 0, label
                message, body = Message("prompt" if is_user else "text", "", at, number), []
                line = line[label.end() :].lstrip(" \xa0")
            elif message and message.kind == "prompt" and not is_user:
                stray = stray or number
        elif not fence and not misspelt and _ANY_LABEL.match(line):
            misspelt = number if nearest(line.partition(":")[0], labels.user) else 0
        if message:
            body.append(line)
        if (marker := _FENCE.match(line)) and not fence:
            fence, fence_line, hid_label = marker[1], number, False
        elif marker and marker[1].startswith(fence) and line.strip() == marker[1]:
            fence = ""
    if stray:
        faults.add("stray-label", _STRAY, stray, _STRAY_HINT)
    if fence and hid_label:
        problem = "this code block is never closed, so the turns after it are read as part of it"
        faults.add("open-fence", problem, fence_line, f"End it with a line of {fence[:8]}.")
    if message:
        yield replace(message, text=remove_rules("".join(body)))


def read_time(stamp: str | None, line: int, faults: Faults) -> datetime | None:
    if stamp and TIME_OF_DAY.fullmatch(stamp):
        faults.add("no-date", f"the time {stamp} has no date, so it is ignored", line, TIME_HINT)
        return None
    try:
        return parse_time(stamp)
    except ValueError as cause:
        raise Fatal("bad-timestamp", f'the timestamp "{stamp}" {cause}', line, TIME_HINT) from None
