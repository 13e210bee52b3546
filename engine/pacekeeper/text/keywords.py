"""What a text is about, by a `keywords` table.

- A listed term is found in its other forms too ("tests", "debugging"), and may be two words.
- A file's extension and a command each stand for a term: "app.py" and "pytest" for python.
- A command that is also an everyday word ("make", "find") counts only where a command stands: at
  the start of a line, or after a backtick, `$`, `|`, `;` or `&`, and not before a stop word.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from pacekeeper.model.policy import Table
from pacekeeper.text.cues import FIRST_SPACELESS

_READ_CHARS = 4000
_WORD_CHARS = range(3, 21)
# Letters of other scripts part words too: Japanese sets "Docker" in a sentence with no spaces.
_TOKEN = re.compile(r"(?:[^\W_\u2e80-\U0010ffff]|[.+#])+|[^\W\x00-\u2e7f]+")
_BEFORE_COMMAND = str.maketrans(dict.fromkeys("`$|;&", "\n"))


class Keywords:
    """The keywords of one text, each kind in the order of reading."""

    def __init__(self, text: str, table: Table, *, terms_only: bool = False) -> None:
        self.terms: dict[str, list[str]] = {}  # Listed terms, with their topics.
        self.words: dict[str, None] = {}  # Other words that are no stop words.
        self.forms: set[str] = set()  # All that a trigger word may equal.
        for line in text[:_READ_CHARS].lower().translate(_BEFORE_COMMAND).splitlines():
            for place, (token, following) in enumerate(pairwise([*_split(line), ""])):
                is_command = place == 0 and following not in table["stop_words"]
                self._read(token, following, is_command, table)
        if terms_only:
            self.words.clear()
        for word in self.words:
            self.forms.update(_inflect(word, table["endings"]))
        self.forms.update(self.terms)

    def _read(self, token: str, following: str, is_command: bool, table: Table) -> None:
        self._note_term(f"{token} {following}", table)
        if token in table["commands"] and (is_command or token not in table["everyday"]):
            self._note_term(token, table)
            self._note_term(table["commands"][token], table)
        elif not self._note_term(token, table):
            parts = token.split(".")
            if len(parts) > 1 and parts[-1] in table["extensions"]:
                self._note_term(table["extensions"][parts.pop()], table)
            for part in parts:
                if self._note_term(part, table) or part in table["stop_words"]:
                    continue
                if part.isalpha() and len(part) in _WORD_CHARS:
                    self.words[part] = None

    def _note_term(self, word: str, table: Table) -> bool:
        for form in _inflect(word, table["endings"]):
            if form in table["terms"]:
                self.terms[form] = table["terms"][form]
                return True
        return False


def stems(text: str, table: Table) -> set[str]:
    """Give the words that carry a text's meaning, or else all, without their endings.

    In a script written without spaces, each pair of characters counts as a word.
    """
    words = []
    for token in _split(text[:_READ_CHARS].lower()):
        pairs = map("".join, pairwise(token)) if token[0] >= FIRST_SPACELESS else ()
        words += list(pairs) or [token]
    telling = [w for w in words if w not in table["stop_words"] and w not in table["fillers"]]
    # "delete" has to lose the letter that "deleted" has lost.
    lost = "".join(letter for letters in table["endings"].values() for letter in letters)
    shortest = (min(_inflect(word, table["endings"]), key=len) for word in telling or words)
    return {form.rstrip(lost) or form for form in shortest}


def _split(line: str) -> list[str]:
    tokens = (token.rstrip(".").lstrip("#") for token in _TOKEN.findall(line))
    return list(filter(None, tokens))


def _inflect(word: str, endings: dict[str, list[str]]) -> Iterator[str]:
    yield word
    for ending, replacements in endings.items():
        stem = word.removesuffix(ending)
        if stem != word and len(stem) >= 3:
            yield from (stem + replacement for replacement in replacements)
            if stem[-1] == stem[-2]:
                yield stem[:-1]
