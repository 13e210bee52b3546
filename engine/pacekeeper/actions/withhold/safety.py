"""What is never withheld: a warning, help in an emergency, and a tool call written as text."""

import re
from bisect import bisect
from collections.abc import Iterator

from pacekeeper.draft.draft import Draft
from pacekeeper.draft.inline import MARKS
from pacekeeper.draft.prose import words
from pacekeeper.draft.protected import NAMES
from pacekeeper.draft.spans import BLOT
from pacekeeper.draft.unit import Unit
from pacekeeper.model.policy import Table
from pacekeeper.text.phrases import Phrases
from pacekeeper.text.sentences import COLONS

_CLAUSE_END = re.compile(r"[,;:—–(]| - ")
_CALL_END = re.compile(rf"</[\w:.-]*(?:{'|'.join(NAMES['call_words'])})[\w:.-]*+>(?!`)", re.I)
_LABEL = re.compile(r"[^`\n]*(?:[:：]|\*\*)")


class Safety:
    def __init__(self, table: Table) -> None:
        self._labels = Phrases(table["warning_labels"])
        self._warnings = Phrases(table["warnings"])
        self._prohibitions = Phrases(table["prohibitions"])
        self._any_cue = Phrases(table["warning_labels"] + table["warnings"] + table["prohibitions"])
        self._softeners = frozenset(table["softeners"])
        self._deeds = frozenset(table["verbs"] + table["run_words"] + table["risky_verbs"])
        self._help = Phrases(table["emergency_help"])
        self.emergencies = Phrases(table["emergencies"])

    def gives_help(self, draft: Draft) -> bool:
        """Say whether the reply's own prose gives help in an emergency."""
        passages = (prose for leaf in draft.leaves for prose in draft.passages(leaf))
        return self._help.occur_in(draft.source) and any(
            self._help.occur_in(prose.mask) for prose in passages
        )

    def find_exempt(self, draft: Draft) -> set[Unit]:
        """Give the leaves, sentences and rows that stay, whatever they hold."""
        found: set[Unit] = set()
        cued = [start for start, _, _ in self._any_cue.find(draft.source)]
        for leaf in draft.leaves:
            if leaf in found and leaf.within("quote"):
                continue  # The whole quotation stays already.
            if leaf.what in ("call", "directive") or (
                leaf.kind == "paragraph" and _CALL_END.search(draft.source, leaf.start, leaf.end)
            ):
                found.add(leaf)
            elif bisect(cued, leaf.start - 1) < bisect(cued, leaf.end) and draft.passages(leaf):
                warnings = self._find_warnings(draft, leaf)
                found.update(warnings, _find_labels(draft, leaf) if warnings else ())
        return found

    def _is_warning(self, sentence: str) -> bool:
        clauses = _CLAUSE_END.split(sentence)
        return self._warnings.occur_in(sentence) or any(map(self._forbids, clauses))

    def _forbids(self, clause: str) -> bool:
        """Say whether it is an order not to act: "never run it", but not "the tests never run"."""
        for start, end, _ in self._prohibitions.find(clause)[:1]:
            if self._softeners.issuperset(words(clause[:start])):
                after = [word for word in words(clause[end:]) if word not in self._softeners]
                return bool(after) and (after[0] in self._deeds or after[0].startswith(BLOT))
        return False

    def _find_warnings(self, draft: Draft, leaf: Unit) -> list[Unit]:
        """Give each warning, with what it heads. A label heads the rest of its paragraph."""
        found: list[Unit] = []
        parts = draft.parts(leaf)
        for at, part in enumerate(parts):
            text = draft.mask(part).strip(MARKS + " ")
            label, _, rest = text.replace("：", ":").replace("\n", ":").partition(":")
            labelled = self._labels.equal(label)
            if not labelled and not self._is_warning(text):
                continue
            if quote := leaf.within("quote"):
                return quote.leaves()
            heads = text.endswith(COLONS) or (labelled and not rest)
            if heads and part is parts[-1] and leaf.next:
                found += leaf.next.leaves()
            if labelled or heads:
                return found + parts[at:]
            found.append(part)
        return found


def _find_labels(draft: Draft, leaf: Unit) -> Iterator[Unit]:
    """Give the labels of the items around a warning, which say what it is about."""
    item = leaf.within("item")
    while item:
        head = item.children[0]
        if head.kind == "paragraph" and _LABEL.fullmatch(draft.source, head.start, head.end):
            yield head
        item = item.within("item")
