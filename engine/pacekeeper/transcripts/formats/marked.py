"""Text that an app wrote with marks of its own, as `marks.yaml` describes them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pacekeeper.policy.validation import Checked, packaged
from pacekeeper.transcripts import fields
from pacekeeper.transcripts.faults import Faults
from pacekeeper.transcripts.formats import claude_code, pasted
from pacekeeper.transcripts.model import CLOSE, Message
from pacekeeper.transcripts.records import check_decoded

_NOTHING = "(?!)"


class Marks:
    def __init__(self, name: str, given: Checked) -> None:
        self.name = name
        self.opens = [(k, re.compile(p)) for rule in given["opens"] for k, p in rule.items()]
        self.lines: bool = given.get("lines", False)
        self.indent = " " * given.get("indent", 0)
        self.hidden = re.compile(given.get("hidden", _NOTHING), re.M | re.S)
        self.tool = re.compile(given.get("tool", _NOTHING), re.M | re.S)


@dataclass(slots=True)
class _Block:
    kind: str
    line: int
    time: str | None = None
    body: list[str] = field(default_factory=list)


def find_marks(opening: str) -> tuple[Marks | None, int]:
    """Find the marks that the text has, and how much of it stands before the first."""
    for name, given in packaged("transcripts", "marks.yaml").items():
        found = [hit.start() for mark in given["detect"] if (hit := re.search(mark, opening, re.M))]
        if len(found) == len(given["detect"]):
            return Marks(name, given), min(found)
    return None, len(opening)


def read(marks: Marks, lines: Iterable[tuple[int, str]], faults: Faults) -> Iterator[Message]:
    unanswered, prompted = None, False
    for block in _split(marks, lines):
        text = "".join(block.body).strip("\n")
        at = pasted.read_time(block.time, block.line, faults)
        if block.kind == "start":
            yield Message("start", text.strip())
        elif block.kind == "close":
            yield CLOSE
        elif block.kind == "prompt":
            text = pasted.remove_rules(marks.hidden.sub("", text))
            if (typed := claude_code.read_prompt(text)).kind != "prompt":
                yield typed  # These files copy an agent's log, with the notices in it.
                continue
            # aider writes the prompt of `/ask` twice.
            if typed.text != unanswered or not marks.lines:
                yield Message("prompt", typed.text, at, block.line)
            unanswered, prompted = typed.text, True
        elif block.kind == "text" and text.strip():
            if not prompted and not marks.lines:
                faults.add("no-prompt", "this reply has no prompt, so it is skipped", block.line)
            unanswered, position = None, 0
            for call in marks.tool.finditer(text):
                arguments = call.groupdict().get("arguments")
                yield Message("tool", call=fields.call(call["name"], arguments, at))
                position = call.end()
            yield Message("text", pasted.remove_rules(marks.hidden.sub("", text[position:])), at)


def _split(marks: Marks, lines: Iterable[tuple[int, str]]) -> Iterator[_Block]:
    block = _Block("aside", 0)
    for number, line in lines:
        check_decoded(line, number)
        line = line.rstrip("\n") + "\n"
        # Only a prompt's first line can be a command.
        ruled_out = "close" if marks.lines and block.kind == "prompt" else ""
        kind, mark = next(
            (
                (k, mark)
                for k, opens in marks.opens
                if k != ruled_out and (mark := opens.match(line))
            ),
            ("text" if marks.lines else block.kind, None),
        )
        if kind != block.kind or (mark and not marks.lines):
            yield block
            block = _Block(kind, number, mark.groupdict().get("time") if mark else None)
        line = line[mark.end() :] if mark else line.removeprefix(marks.indent)
        if kind != "aside":
            block.body.append(line.rstrip() + "\n" if mark or marks.indent else line)
    yield block
