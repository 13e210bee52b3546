"""Telling a text's language by its letters and its commonest words."""

import functools
import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain

import yaml

from pacekeeper import paths
from pacekeeper.model.policy import Table
from pacekeeper.text.cues import words_of

DEFAULT = "default"
_READ_CHARS = 800  # A text shows its language this soon.
_OTHER_SCRIPT = re.compile("[\u0370-\u1fff\u2c00-\U0001efff]")  # Than Latin.
_BEFORE_PASTED = re.compile(r":\s")  # As in "Translate this label: …".
_NAME = re.compile(r"(?<=[\w,] )[A-Z][a-z]+(?= [A-Z][a-z])")  # The first word of "Las Vegas".
_QUOTED = re.compile(r"```.*?(?:```|\Z)|`[^`]*`|\"[^\"\n]*\"|“[^”\n]*”|\S*[/\\_=@]\S*", re.DOTALL)


@functools.cache
def find_shipped() -> list[str]:
    """List the shipped language files."""
    return list(paths.shipped_files(os.path.join("policies", "languages")).values())


@functools.lru_cache(maxsize=8)
def find_conventions(paragraph: str) -> Table:
    """Give the head of the language file whose common words a paragraph has most of."""
    words = set(words_of(paragraph[:_READ_CHARS]))
    return max(_read_heads(), key=lambda head: len(words & head["common"]))


@functools.cache
def _read_heads() -> list[Table]:
    """Read each file only as far as its packs, since a hook has a few milliseconds to start."""
    heads = []
    for file in find_shipped():
        with open(file, encoding="utf-8-sig") as stream:
            text = stream.read().partition("\npacks:")[0]
        head = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        lists = ("common", "abbreviations", "before_ordinals")
        heads.append(head | {key: frozenset(head.get(key, ())) for key in lists})
    return sorted(heads, key=lambda head: head["name"] != DEFAULT)


class Languages:
    """Some languages, of which the first is English.

    Args:
        known: By name, each with the `letters` of its script or its `common` words.
        words: With the `foreign` words and `foreign_letters` of languages that are not among them.
    """

    def __init__(self, known: Table, words: Table, amounts: Mapping[str, float]) -> None:
        self._letters = {name: own["letters"] for name, own in known.items() if "letters" in own}
        self._letters[""] = words["foreign_letters"]
        self._english, self._amounts = next(iter(known)), amounts
        self._in_english = frozenset(known[self._english].get("common", ()))
        self._users: dict[str, list[str]] = {word: [""] for word in words["foreign"]}
        for name, own in known.items():
            for word in own.get("common", ()):
                self._users.setdefault(word, []).append(name)
        self._only_english = {word for word, by in self._users.items() if by == [self._english]}

    def detect(self, passages: Iterable[str]) -> str:
        """Give the name of the language in which some prose opens, or "" if it is not known."""
        text, amounts = "", self._amounts
        for passage in passages:
            text += f" {passage[:_READ_CHARS]}"
            if len(text) > _READ_CHARS:
                break
        words = list(filter(str.isalpha, words_of(text)))
        signs = list(filter(self._users.__contains__, words))
        least, english = len(words) * amounts["common_share"], self._only_english.__contains__
        if sum(map(english, signs)) > max(least, len(signs) / 2) and not _has_other_scripts(text):
            return self._english  # The usual case, and a quick one.
        counts = self._count_words(signs)
        best = max((self._english, "", *counts), key=counts.__getitem__)
        if best not in (self._english, *filter(None, self._letters)) and counts[best] > least:
            # A word that keeps coming back, such as the "de" of a name, proves no language.
            return best if self._count_words(set(words))[best] >= amounts["telling_signs"] else ""
        script, letters = self._count_letters(text)
        if letters > len(text) * amounts["letter_share"]:  # More than a quoted word or two.
            return script
        has_few_words = len(set(words)) < amounts["few_words"] and "".join(words).isascii()
        return self._english if counts[self._english] > least or has_few_words else ""

    def follow(self, current: str, message: str) -> str:
        """Give a conversation's language after one more message. It takes clear signs to change."""
        text, english = message[:_READ_CHARS], self._english
        if current in ("", english) and not _has_other_scripts(text):
            signs = self._users.keys() & words_of(text)
            if signs <= self._in_english:  # The usual case, and a quick one.
                return english if signs else current
        text, needed = _QUOTED.sub(" ", text), self._amounts["telling_signs"] - 1
        own, *rest = _BEFORE_PASTED.split(text, maxsplit=1)
        if rest and len(self._users.keys() & words_of(own)) >= needed:
            if "?" not in rest[0]:
                text = own
            elif current:  # Either part may be the one that was pasted.
                return current
        words = set(filter(str.isalpha, words_of(_NAME.sub("", text))))
        counts = self._count_words(word for word in words if len(word) > 1 or not word.isascii())
        script, letters = self._count_letters(text)
        if counts[""] <= counts[script]:
            counts[script] += letters // 3 if counts[english] else letters
        standing = current or english * bool(counts[english])
        best = max((standing or english, *filter(None, counts), ""), key=counts.__getitem__)
        if not (best and counts[best] > len(words) * self._amounts["prompt_share"]):
            return standing
        if sum(counts[name] == counts[best] for name in filter(None, counts)) > 1:
            return standing  # Several languages have "de" and "un".
        is_pasted = best == english and counts[standing] >= needed  # As a log is, under a question.
        is_clear = len(words) > needed and counts[best] >= needed and not is_pasted
        return best if is_clear or not standing else standing

    def _count_words(self, words: Iterable[str]) -> Counter[str]:
        """Count the common words of each language. Those of the unknown ones are under ""."""
        return Counter(chain.from_iterable(filter(None, map(self._users.get, words))))

    def _count_letters(self, text: str) -> tuple[str, int]:
        if not _has_other_scripts(text):
            return "", 0
        counts = {name: sum(map(text.count, own)) for name, own in self._letters.items()}
        if counts[""] > len(text) * self._amounts["letter_share"]:  # Its neighbours lack these.
            return "", counts[""]
        return max(counts.items(), key=lambda count: count[1])


def _has_other_scripts(text: str) -> bool:
    return not text.isascii() and bool(_OTHER_SCRIPT.search(text))
