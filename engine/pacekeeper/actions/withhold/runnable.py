"""Telling code and commands from what only explains, by the cues of a `runnable` table.

A name is a concept (`fetch()`, `--force`, `O(n)`); a statement or a command line is not.
"""

import re
from itertools import pairwise

from pacekeeper.actions.withhold.safety import Safety
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.inline import MARKS
from pacekeeper.draft.prose import Prose, words
from pacekeeper.draft.spans import BLOT, Range
from pacekeeper.draft.steps import Steps
from pacekeeper.model.policy import Table
from pacekeeper.text.cues import FIRST_SPACELESS
from pacekeeper.text.phrases import Phrases

Kinds = frozenset[str]

STOPS = (".", "!", "?", "。", "！", "？")

_ASSIGNMENT = re.compile(
    r"(?:\w+ ){0,2}[$@]?[A-Za-z_][\w.\[\]'\"]*(?:, \w+)* ?(?:[-+:]?=|<-|←) ?[^=]"
)
_CALL = re.compile(r"([A-Za-z_$][\w.:$]*)\((.*)\);?$")
_OPERATOR = re.compile(r"\w [-+:<>=!]?[<>=] \S")
_FORMULA = re.compile(r"=[A-Z][A-Z.]+\(")  # Of a spreadsheet.
_TAG = re.compile(r"<([A-Za-z][\w-]*|\?)")
_SYMBOL = re.compile(r"[`<>({=;←|-](?:(?<!-)|[A-Z])")
_TOKEN = re.compile("[^\\s\u3000-\u9fff\uff00-\uffef]+")
_LINE = re.compile(r"[^\r\n]+")
_PATH = re.compile(
    r"(?<![\w/.:])(?:~|\.\.?|[A-Z]:)?[/\\][\w.-]+[/\\.]\w|(?<![\w/.:-])[\w-]+(?:/[\w-]+)+\.[a-z]"
)
_CLAUSE_END = re.compile(r"(?<=\S)[,.!?](?!\S)|[\r\n\u3000-\u9fff\uff00-\uffef]")
_AROUND_WORDS = "\"'“”‘’(),.:" + MARKS
_OPENING_CHARS = 200  # A line shows what it is this soon.


class Runnable:
    """The table, ready for use. A `kind` is one of those that `withhold` takes, or ""."""

    def __init__(self, table: Table) -> None:
        self.steps, self.safety = Steps(table), Safety(table)
        self.pseudocode_titles = Phrases(table["pseudocode_titles"])
        self.mentions = Phrases(table["mentions"])
        self.points_ahead = Phrases(table["points_ahead"])
        self.reasons = Phrases(table.get("reasons", ()))
        self._terms = Phrases([*table.get("technical_terms", ())])
        self._lists = {name: frozenset(entries) for name, entries in table.items()}
        self._statements = tuple(table["statements"])
        self._programs = self._lists["programs"]
        self._any_program = self._programs | self._lists["ambiguous_programs"]
        # A cmdlet's name alone is a concept. It runs in a pipeline, or with an argument.
        verbs = "|".join(map(re.escape, table["cmdlet_verbs"])) or "(?!)"
        cmdlet = rf"\b(?=[A-Z])(?i:{verbs})-[A-Z][A-Za-z]++"
        self._cmdlet = re.compile(rf"\| {cmdlet}|{cmdlet} (?:[|${{]|-[A-Za-z]|\S*[/\\.]\w)")
        self._arguments = self._programs | self._lists["subcommands"]
        self._line_openers = self._any_program | self._lists["keywords"]
        self._points_back = tuple(
            cue + " " if cue[-1] < FIRST_SPACELESS else cue for cue in table["points_back"]
        )

    def is_about_work(self, draft: Draft, prompt: str) -> bool:
        """Say whether a turn has code, a path or a technical term."""
        texts = (prompt, draft.source)
        if any("`" in text or self._terms.occur_in(text) or _PATH.search(text) for text in texts):
            return True
        return any(leaf.kind == "code" for leaf in draft.leaves)

    def is_plain(self, text: str, kinds: Kinds) -> bool:
        """Make a quick test that most prose passes. What passes has no place of these kinds."""
        lines = text.split("\n")
        if _SYMBOL.search(text) or not all(map(self._opens_plainly, map(str.strip, lines))):
            return False
        if "pseudocode" in kinds and len(lines) > 1 and self.is_pseudocode(lines):
            return False
        return "commands" not in kinds or self._programs.isdisjoint(_split(text))

    def find_places(self, prose: Prose, kinds: Kinds) -> list[Range]:
        """Find where some prose holds these kinds. If half of its lines are code, all of it is."""
        mask = prose.masked(("code", "math", "element"))
        lines = list(_LINE.finditer(mask))
        found = [line.span() for line in lines if self._classify_line(line[0].strip()) in kinds]
        if len(found) * 2 >= len(lines) > 0 or (
            "pseudocode" in kinds and self.is_pseudocode([line[0] for line in lines])
        ):
            return [(0, len(mask))]
        for span, start, end in prose.spans:
            if span == "code":
                code, before = prose.source[start:end], mask[max(0, start - 30) : start]
                if code.startswith("<"):
                    code = code.partition(">")[2].rpartition("</")[0]
                if (
                    self._classify_span(code.strip("`").strip(), before.replace(BLOT, " x "))
                    in kinds
                ):
                    found.append((start, end))
        return found + self._find_commands(mask) if "commands" in kinds else found

    def classify_block(self, info: str, code: str) -> set[str]:
        """Say what a code block counts as, besides code."""
        language = "".join(info.lower().split()[:1])
        lines = [line for line in map(str.strip, code.split("\n")) if line]
        kinds = set()
        if language in self._lists["shell_languages"] or any(map(self._is_shell_line, lines)):
            kinds.add("commands")
        if language in self._lists["pseudocode_languages"] or self.is_pseudocode(lines):
            kinds.add("pseudocode")
        return kinds

    def is_output(self, info: str, code: str) -> bool:
        """Say whether a code block only shows what a program printed."""
        may_be = not info.strip() or info.lower().strip() in self._lists.get("output_languages", ())
        return may_be and not any(map(self._classify_line, map(str.strip, code.split("\n"))))

    def is_layout(self, html: str) -> bool:
        """Say whether a block of HTML only lays out text."""
        fenced = "```" in html or "~~~" in html
        return not fenced and self._lists["layout_tags"].issuperset(_TAG.findall(html.lower()))

    def is_pseudocode(self, lines: list[str]) -> bool:
        """Say whether most of these lines are control words with no sentence's end."""
        cued = []
        for marked in lines:
            line = marked.strip().lstrip("0123456789.-*) ")
            first = "".join(line[:_OPENING_CHARS].replace(":", " ").split()[:1])
            if first.lower() in self._lists["pseudocode_words"] and not line.endswith(STOPS):
                cued.append(first)
        shouted = sum(word == word.upper() for word in cued)
        return len(cued) * 2 > len(lines) and (len(set(cued)) > 2 or shouted > 1)

    def points_back(self, sentence: str) -> bool:
        """Say whether a sentence refers to, or goes on from, what came just before it."""
        if sentence[:1].islower() and sentence.split()[0].islower():
            return True
        return (" ".join(words(sentence[:60])) + " ").startswith(self._points_back)

    def _opens_plainly(self, line: str) -> bool:
        if not line[:1].isalnum() and not line.startswith("**"):
            return False
        opener = line.split(None, 1)[0].partition(":")[0]
        return opener not in self._line_openers and not line.startswith(self._statements)

    def _classify_span(self, code: str, before: str) -> str:
        """Say what a code span is, given the prose just before it."""
        opening, said = code[:_OPENING_CHARS], words(before)
        if not opening:
            return ""
        first, *rest = opening.split()
        told = not self._lists["run_words"].isdisjoint(said[-1:])
        program = first in self._any_program
        if (told and (program or rest or "/" in code)) or (program and rest):
            return "commands"
        named = first.replace("-", "").replace("_", "").isalnum() and first[0].isalpha()
        flagged = any(_is_flag(part) or part in ("|", "&&") for part in rest)
        if (named and flagged) or self._is_shell_line(code):
            return "commands"
        if code.startswith(self._statements) and not code.endswith("()"):
            return "code"
        if first in self._lists["keywords"] and len(rest) > (first != "import"):
            return "code"
        if not self._lists["change_words"].isdisjoint(said) and _OPERATOR.search(opening):
            return "" if _is_maths(code) else "code"
        # `retries=3` names a setting, and `f(n)` a function.
        name, _, passed = code.partition("(")
        calls = name[-1:].isalnum() and any(char in passed for char in "\"'=({")
        assigns = _ASSIGNMENT.match(opening) and "(" in code
        dotted = (call := _CALL.match(opening)) and "." in call[1] and call[2].strip(".")
        ends = code.endswith(";") and not code.startswith("&")
        return "code" if calls or assigns or dotted or ends else ""

    def _classify_line(self, line: str) -> str:
        """Say what a line outside any code block is. Its code spans are blotted out."""
        is_plain = self._opens_plainly(line) and not _SYMBOL.search(line)
        if is_plain or not line or line.startswith(("\\", "$$", "**", "::")):
            return ""
        if self._is_shell_line(line):
            return "commands"
        opening = line[:_OPENING_CHARS]
        if not line.strip("{}()[];, ") or _FORMULA.match(line):
            return "code"
        if line.startswith(("//", "/*", "% ", "# ", *self._statements)):
            return "code"
        if line.endswith(STOPS):
            return ""
        dense = any(char in line for char in "(={←") and _is_dense(line)
        if line.endswith("{") or (line.endswith(";") and dense):
            return "code"
        first = opening.replace("(", " ").replace(":", " ").partition(" ")[0]
        if first in self._lists["keywords"] and (dense or len(line.split()) < 3):
            return "code"
        acts = _CALL.match(opening) or (_ASSIGNMENT.match(opening) and _is_dense(line))
        return "code" if acts and not _is_maths(line) else ""

    def _find_commands(self, text: str) -> list[Range]:
        """Find where prose names a program and gives it an argument, outside code spans.

        Nothing marks where such a command ends, so it takes the rest of its clause.
        """
        tokens, found = _split(text), list[Range]()
        starts = [cmdlet.start() for cmdlet in self._cmdlet.finditer(text)]
        if not self._programs.isdisjoint(tokens):
            starts += [
                token.start()
                for token, (word, after) in zip(
                    _TOKEN.finditer(text), pairwise(tokens), strict=False
                )
                if word in self._programs and (after in self._arguments or _is_flag(after))
            ]
        for start in sorted(starts):
            if not found or start >= found[-1][1]:
                end = _CLAUSE_END.search(text, start)
                found.append((start, end.start() if end else len(text)))
        return found

    def _is_shell_line(self, line: str) -> bool:
        parts = line[:_OPENING_CHARS].split()
        while parts and "=" in parts[0] and parts[0].partition("=")[0].isupper():
            parts.pop(0)  # A variable set for the command.
        if len(parts) < 2 or BLOT in parts[1]:
            return False
        program, *arguments = parts
        if self._cmdlet.search(line) and not line.endswith(STOPS):
            return True
        if program in ("$", "PS>", ">>>"):
            return arguments[0][0].isalpha() and not line.endswith("$")
        has_argument = arguments[0] in self._lists["subcommands"] or any(
            _is_flag(part) or _is_path(part) for part in arguments[:2]
        )
        if program in self._programs:
            return has_argument or (len(arguments) < 4 and not line.endswith(STOPS))
        may_be_program = program in self._any_program or program.startswith("./")
        return may_be_program and has_argument and not line.endswith(STOPS)


def _split(text: str) -> list[str]:
    return [token.strip(_AROUND_WORDS) for token in _TOKEN.findall(text)]


def _is_flag(word: str) -> bool:
    return word.startswith("-") and word.lstrip("-")[:1].isalpha()


def _is_path(word: str) -> bool:
    return any(mark in word.strip(".") for mark in "/\\=.")


def _is_dense(line: str) -> bool:
    """Say whether a line, as code does, lacks five plain words in a row before any string."""
    run = 0
    for word in re.split(r"[\"'#]|//", line, maxsplit=1)[0].split():
        run = run + 1 if word.rstrip(",").isalpha() else 0
        if run == 5:
            return False
    return True


def _is_maths(line: str) -> bool:
    line = re.split("[\"']", line, maxsplit=1)[0]  # A string may hold anything.
    return "\\" in line or line.count(" = ") > 1 or any(char in line for char in "×÷²³√≈π−·^")
