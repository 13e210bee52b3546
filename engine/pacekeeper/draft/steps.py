"""Telling the steps of a procedure from other items, by the cues of a `runnable` table."""

from pacekeeper.draft.draft import Draft
from pacekeeper.draft.prose import words
from pacekeeper.draft.unit import Unit
from pacekeeper.model.policy import Table
from pacekeeper.text.phrases import Phrases

_OPENING_CHARS = 200  # A sentence shows this soon whether it is an order.
_JUDGED_ITEMS = 40
_ORNAMENTS = "*#_ ─━═【\r\n"


class Steps:
    def __init__(self, table: Table) -> None:
        self.step_intros = Phrases(table["step_intros"])
        self.choice_intros = Phrases(table["choice_intros"])
        self._labels = tuple(table["step_labels"])
        self._verbs = frozenset(table["verbs"])
        self._softeners = frozenset(table["softeners"])
        self._sequence_words = frozenset(table["sequence_words"])
        self._word_endings = tuple(table["order_word_endings"])
        self._sentence_endings = tuple(table["order_sentence_endings"])

    def are_steps(self, draft: Draft, units: list[Unit], intro: str) -> bool:
        """Whether these list items or titles, under these words, are the steps of a procedure."""
        if self.choice_intros.occur_in(intro):
            return False
        if units[0].kind == "item" and self.step_intros.occur_in(intro):
            return True
        texts = [draft.slice(unit.first_leaf) for unit in units[:_JUDGED_ITEMS]]
        numbered = units[0].number is not None or texts[0].lstrip("*# ")[:1].isdigit()
        marked = sum(
            self.is_label(text)
            or self.is_sequenced(text)
            or (numbered and (self.is_order(text) or self._heads_an_order(draft, unit)))
            for unit, text in zip(units, texts, strict=False)
        )
        return marked * 2 >= len(texts)

    def is_order(self, sentence: str) -> bool:
        """Whether a sentence tells its reader to act, at once or after an opening clause."""
        if sentence.rstrip("。:：").endswith(self._sentence_endings):
            return True
        label, _, rest = sentence[:_OPENING_CHARS].partition(":")
        return any(map(self._opens_with_verb, (label, rest, label.partition(",")[2])))

    def is_sequenced(self, sentence: str) -> bool:
        """Whether a sentence is an order with its place in a sequence: "Then, save it"."""
        first = words(sentence[:20])[:1]
        return not self._sequence_words.isdisjoint(first) and self._opens_with_verb(sentence)

    def is_sequel(self, sentence: str) -> bool:
        """Whether a sentence opens with its place in a sequence, and a comma."""
        return sentence[:40].partition(",")[0].lower() in self._sequence_words

    def may_hold_step(self, text: str) -> bool:
        """A quick test. If it fails, no sentence of the text is sequenced or a step's label."""
        labelled = any(map(text.lower().__contains__, self._labels))
        return labelled or not self._sequence_words.isdisjoint(words(text))

    def is_label(self, text: str) -> bool:
        """Whether the text opens like "Step 2"."""
        opening = text[:_OPENING_CHARS].lstrip(_ORNAMENTS)[:40].lower()
        if "\u20e3" in opening[:3]:  # A digit drawn as a key.
            return self.is_order(text)
        return opening.startswith(self._labels) and any(
            opening.startswith(label) and opening[len(label) :].lstrip()[:1].isdigit()
            for label in self._labels
        )

    def _heads_an_order(self, draft: Draft, item: Unit) -> bool:
        """Whether an order stands under an item, as "- Install it" does under "1. Setup"."""
        lists = [block for block in item.children[:2] if block.kind == "list"]
        under = [sub for block in lists for sub in block.children[:_JUDGED_ITEMS]]
        return any(self.is_order(draft.slice(sub.first_leaf)) for sub in under)

    def _opens_with_verb(self, text: str) -> bool:
        for word in words(text[:_OPENING_CHARS]):
            if not (word.isdigit() or word in self._softeners or word in self._sequence_words):
                return word in self._verbs or word.endswith(self._word_endings)
        return False
