"""What can be done about a phrase in one sentence without harming its grammar or its substance.

- A remark is a clause that holds a phrase and nothing else but filler.
- A clause is cut only if what remains can stand as a sentence.
- A rewrite is made only where the result is a plain order that means the same.
- Every word of the language comes from a table in the `rewrites` format.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from pacekeeper.draft.inline import MARKS, capitalised
from pacekeeper.draft.prose import Cut, list_between, words
from pacekeeper.draft.spans import Range
from pacekeeper.model.policy import Table
from pacekeeper.text.phrases import Phrases
from pacekeeper.text.sentences import STOP_CHARS

_PICTURE = r"[•·→⇒\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff][\ufe0f\u200d]*+"
_BREAK = re.compile(
    rf"""\s?(?:(?:{_PICTURE}|[:;]-?[)D](?=\s)|(?<!\w):[\w+]{{2,30}}:)[*_~]{{0,6}}\s*)+
    |(?:[,;:!…]|(?<![A-Z][a-z])(?<![A-Z][a-z][a-z])\.)[*_~]{{0,6}}\s+  # But not in "St. Ives".
    |\s(?:--?|[|~]|->)\s+|[—–、，；]\s*|\([^()]*\)|\[[^\[\]]*\]""",
    re.VERBOSE,
)
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_GOES_ON = re.compile(r"[*_\s]*[\w'’]")
_COMMAS = (",", "、", "，")
_LONGEST_SENTENCE = 2000  # Past this it is not a sentence, and no clause of it is safe to cut.


class _Clause(NamedTuple):
    start: int
    end: int
    after: str  # The punctuation that ends it.
    words: list[str]
    phrases: list[Range]


class Language:
    """A `rewrites` table, ready for use. Each method takes a mask and a sentence's range."""

    def __init__(self, table: Table) -> None:
        lists = {name: frozenset(table[name]) for name in table if name != "rewrites"}
        self._lists = defaultdict(frozenset[str], lists)
        self.reporting = Phrases(table.get("reporting", ()))
        rewrites = [(words(entry["from"]), entry["to"]) for entry in table["rewrites"]]
        self._rewrites = sorted(rewrites, key=lambda rewrite: -len(rewrite[0]))

    def is_remark(self, mask: str, sentence: Range, found: list[Range]) -> bool:
        """Say whether the range holds nothing but the phrases at `found` and filler."""
        for piece in list_between(mask, sentence, found):
            previous = ""
            for word in words(piece):
                counted = word.isdigit() and previous in self._lists["before_numbers"]
                if not counted and word not in self._lists["filler"]:
                    return False
                previous = word
        return True

    def cut_clause(self, mask: str, sentence: Range, found: list[Range], strict: bool) -> list[Cut]:
        """Give cuts that take out every phrase and leave a sentence, or none.

        Unless `strict`, a clause that opens with a phrase may take other words with it.
        """
        if sentence[1] - sentence[0] > _LONGEST_SENTENCE:
            return []
        if any(self._is_topic(mask, sentence, place) for place in found):
            return []
        if asides := self._cut_brackets(mask, sentence, found):
            return asides
        clauses = self._split_clauses(mask, sentence, found)
        cuts: list[Cut] = []
        if opening := self._count_remarks(mask, clauses, strict):
            mark, clauses = clauses[opening - 1].after, clauses[opening:]
            if not clauses or not clauses[0].words:
                return []
            start = self._skip_joiner(mask, clauses[0], mark)
            # After a dash or an emoji, a capital shows that a sentence starts.
            anew = mark not in _COMMAS and mask[start:].lstrip(MARKS)[:1].isupper()
            if not anew and not self._stands_alone(mask, start, clauses):
                return []
            cuts.append(Cut(sentence[0], start, opens=self.takes_capital(mask[start : start + 40])))
        for index, clause in enumerate(clauses):
            if not clause.phrases:
                continue
            if index == 0 or not self._is_aside(mask, clauses, index, strict):
                return []
            start = clauses[index - 1].end
            if index + 1 < len(clauses):
                subject = self._opens(clauses[index + 1].words, "predicates")
                cuts.append(Cut(start, clauses[index + 1].start if subject else clause.end))
            else:
                end = start + len(mask[start : clause.end].rstrip(STOP_CHARS + MARKS))
                cuts.append(Cut(start, end))
        return cuts

    def rewrite(self, mask: str, sentence: Range, phrase: Range) -> list[Cut]:
        """Give the declared rewrite of the phrase, if one is safe here."""
        before, rest = mask[sentence[0] : phrase[0]], mask[phrase[0] : sentence[1]]
        if len(before + rest) > _LONGEST_SENTENCE or "?" in rest or not self._may_order(before):
            return []
        tokens = list(_WORD.finditer(rest))
        said = [token[0].lower().replace("’", "'") for token in tokens]
        if any(f" {unsafe} " in f" {' '.join(said)} " for unsafe in self._lists["unsafe_after"]):
            return []
        for source, target in self._rewrites:
            if said[: len(source)] != source:
                continue
            verb = len(source)
            while not target and verb < len(said) and said[verb] in self._lists["adverbs"]:
                verb += 1
            end = phrase[0] + tokens[len(source) - 1].end()
            if verb == len(said) or said[verb] not in self._lists["verbs"] or end < phrase[1]:
                return []
            if mask[end : phrase[0] + tokens[len(source)].start()].strip(MARKS + " \t\r\n"):
                return []
            opens = rest[0].isupper()
            text = capitalised(target) if opens else target
            return [Cut(phrase[0], end, text, opens and not target)]
        return []

    def runs_on(self, before: str, after: str) -> bool:
        """Say whether two commas only set off what was between them, and can go with it."""
        nearest = {*words(before)[-1:], *words(after)[:1]}
        follows_joiner = self._opens(words(before)[-1:], "joiners")
        return follows_joiner or bool(nearest & self._lists["predicates"])

    def takes_capital(self, text: str) -> bool:
        """Say whether a text gets a capital when it comes to open a sentence."""
        return not self._opens(words(text), "lower_case_names")

    def _is_topic(self, mask: str, sentence: Range, place: Range) -> bool:
        """Say whether a phrase names what its clause is about. The rest may then hang on that."""
        phrase = mask[slice(*place)]
        if self._opens(words(phrase), "speakers") or self._lists["filler"] >= {*words(phrase)}:
            return False
        before = mask[sentence[0] : place[0]]
        clause = words(_BREAK.split(before)[-1])
        if self._opens(clause[-1:], "subordinators") or self._opens(clause[-2:], "subordinators"):
            return True
        if self._opens(words(mask[place[1] : min(place[1] + 40, sentence[1])]), "limiters"):
            return True
        # Only inside a sentence does a capital show a name.
        is_name = words(before) and all(word[0].isupper() for word in _WORD.findall(phrase))
        return bool(is_name and (clause or _GOES_ON.match(mask, place[1])))

    def _opens(self, said: list[str], name: str) -> bool:
        return bool(said) and said[0] in self._lists[name]

    def _may_order(self, before: str) -> bool:
        """Say whether an order may follow these opening words of a sentence."""
        opening = words(before.rpartition(":")[2])
        comma = before.rstrip(MARKS + " \t\r\n").endswith(",")
        return not opening or (comma and self._opens(opening, "openers"))

    def _cut_brackets(self, mask: str, sentence: Range, found: list[Range]) -> list[Cut]:
        cuts: list[Cut] = []
        for place in found:
            start = mask.rfind("(", sentence[0], place[0])
            end = mask.find(")", place[1], sentence[1]) + 1
            if start < 0 or not end or not self.is_remark(mask, (start, end), [place]):
                return []
            cuts.append(Cut(start, end))
        return cuts

    def _split_clauses(self, mask: str, sentence: Range, found: list[Range]) -> list[_Clause]:
        breaks = [
            (match.start(), match.end(), match[0].strip()[0])
            for match in _BREAK.finditer(mask, *sentence)
            if match[0][0] not in "(["
            and not any(start <= match.start() < end for start, end in found)
        ]
        joiners = self._lists["joiners"]
        for start, end in found:
            if not self._opens(words(mask[start:end]), "speakers"):
                continue
            following = _WORD.search(mask, end, sentence[1])
            if following and following[0] in joiners:
                gap = mask[end : following.start()]
                if not gap.strip(MARKS + " \r\n") and len(words(mask[end : sentence[1]])) > 2:
                    breaks.append((end, following.start(), ""))
            head, _, last = mask[sentence[0] : start].rstrip(MARKS + " ").rpartition(" ")
            if last in joiners and head[-1:] not in ",;—–-":
                at = sentence[0] + len(head)
                breaks.append((at, at + 1, ""))
        clauses, position = [], sentence[0]
        for start, end, mark in [*sorted(breaks), (sentence[1], sentence[1], "")]:
            if start > position or start == end == sentence[1]:
                phrases = [place for place in found if position <= place[0] < start]
                clauses.append(_Clause(position, start, mark, words(mask[position:start]), phrases))
            position = max(position, end)
        return clauses

    def _count_remarks(self, mask: str, clauses: list[_Clause], strict: bool) -> int:
        """Count how many clauses at the start of the sentence can go."""
        count = 0
        for index, clause in enumerate(clauses):
            if strict and clause.after == ":":
                break  # A label says what the rest is about.
            if not self.is_remark(mask, (clause.start, clause.end), clause.phrases):
                if strict or count or not clause.phrases:
                    return count
                opens = self.is_remark(mask, (clause.start, clause.phrases[0][0]), [])
                goes_on = self._runs_past_comma(clause, clauses[index + 1 :])
                reports = self.reporting.open(mask[clause.phrases[-1][1] : clause.end])
                return index + 1 if opens and not (goes_on or reports) else 0
            # One word before a comma may be the first item of a series.
            if clause.phrases and not (strict and len(clause.words) < 2):
                count = index + 1
        return count

    def _runs_past_comma(self, clause: _Clause, later: list[_Clause]) -> bool:
        """Say whether a question, or a condition such as "if you want", runs on past its comma."""
        if not later or clause.after not in _COMMAS:
            return False
        is_condition = any(word in self._lists["conditions"] for word in clause.words)
        goes_on = is_condition and not self._lists["promises"].isdisjoint(later[0].words[:2])
        return goes_on or self._opens(clause.words, "askers")

    def _skip_joiner(self, mask: str, clause: _Clause, mark: str) -> int:
        first = _WORD.search(mask, clause.start, clause.end)
        # In "right, that is a bug", the word is the subject and joins nothing.
        is_subject = mark and self._opens(clause.words, "pronouns")
        joins = self._opens(clause.words, "joiners") and len(clause.words) > 2 and not is_subject
        return first.end() if first and joins else clause.start

    def _stands_alone(self, mask: str, start: int, clauses: list[_Clause]) -> bool:
        rest = words(mask[start : clauses[-1].end])
        if not rest or rest[0] in self._lists["dependents"]:
            return False
        if len(rest) < 2 and rest[0].isascii() and rest[0].isalpha():
            return False
        if mask[start : clauses[-1].end].rstrip(MARKS).endswith("?"):
            return True
        openings = {rest[0], *(clauses[1].words[:1] if len(clauses) > 1 else ())}
        return not openings & self._lists["predicates"]

    def _is_aside(self, mask: str, clauses: list[_Clause], index: int, strict: bool) -> bool:
        clause, previous = clauses[index], clauses[index - 1]
        end = clause.end if strict else clause.phrases[0][1]
        if previous.phrases or not self.is_remark(mask, (clause.start, end), clause.phrases[:1]):
            return False
        last = index + 1 == len(clauses)
        if last and index == 1 and self._opens(previous.words, "subordinators"):
            return False
        spoken = set(clause.words[:2]) & self._lists["speakers"]
        # After a comma it may be one of a series, but less is lost than with the sentence.
        alone = bool(spoken) or (last and not strict) or previous.after not in _COMMAS
        return previous.after != ":" and alone
