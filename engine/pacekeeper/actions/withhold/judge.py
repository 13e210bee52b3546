"""Deciding which units of a draft to withhold, so that what is left still reads as a reply.

- Blocks are judged in order, each by itself and by what came before it.
- What only served a withheld part goes with it: the sentence that announced it, a sentence that
  points back at it, a title with nothing left under it.
- A sentence may hold advice that no cue finds. So it loses only its command, which leaves a gap.
"""

import re
from functools import cached_property
from itertools import filterfalse

from pacekeeper.actions.withhold.runnable import STOPS, Kinds, Runnable
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.edit import emptied_titles
from pacekeeper.draft.inline import MARKS
from pacekeeper.draft.measure import count_words
from pacekeeper.draft.prose import Cut, Prose, list_between
from pacekeeper.draft.unit import LOWEST_HEADING, Unit, with_ancestors
from pacekeeper.text.sentences import COLONS

_GAP = "[…]"
_MARKED = re.compile(b"#+")
# Beside a gap, these may be more of the command, or another.
_SIGN_OF_CODE = re.compile(r"[/\\$=|&@{}]|\s(?:--?[a-z]|\*\s)|\w\(|`[^`\s]++ [^`]*[^`\s]`")
_COMMAND_AS_SUBJECT = re.compile(r"`[^`]++` ?[^\W\d_][^`]*[.!:。：]")


class Judge:
    def __init__(
        self, draft: Draft, kinds: Kinds, cues: Runnable, spared: set[Unit], bare_words: float
    ) -> None:
        """A sentence with no more than `bare_words` beside its command goes whole."""
        self._draft, self._kinds, self._cues, self._steps = draft, kinds, cues, cues.steps
        self._spared, self._has_mentions = spared, cues.mentions.may_occur_in(draft.source)
        self._gone: set[Unit] = set()  # Blocks, sentences and rows, before any is exempted.
        self._bare_words = bare_words
        self.gaps: dict[Unit, list[Cut]] = {}  # By sentence, as places in its paragraph.

    @cached_property
    def _exempt(self) -> set[Unit]:
        return self._cues.safety.find_exempt(self._draft).union(self._spared)

    def choose(self) -> set[Unit]:
        """Give the leaves, sentences and rows to withhold."""
        blocks = self._draft.blocks
        self._judge_all(blocks)
        if not self._gone:
            return set()
        # The reply must not end by announcing what is gone.
        for block in reversed(blocks) if blocks[-1] in self._gone else ():
            self._drop_announcement(block)
            if block not in self._gone and not block.level:
                break
        leaves = {leaf for unit in self._gone for leaf in unit.leaves()}
        divided = {unit.parent for unit in self._exempt}
        units = {
            part
            for leaf in leaves - self._exempt
            for part in (self._draft.parts(leaf) if leaf in divided else [leaf])
            if part not in self._exempt and part.parent not in self._exempt
        }
        self._mark_holes(units)
        touched = with_ancestors(units)
        empty = {block for block in blocks if block in touched and units >= set(block.leaves())}
        empty |= self._find_emptied_folds(empty)
        self._mark_labels(units | empty)
        return units | empty | emptied_titles(blocks, empty)

    def _mark_holes(self, gone: set[Unit]) -> None:
        """Leave a command's gap where the next sentence or item stays, or a step would vanish."""
        holes = []
        for sentence in self.gaps:
            block, item = sentence.block, sentence.within("item")
            following = sentence.next
            if not (following or block.next) and item and item.next:
                following = next(iter(self._draft.parts(item.next.first_leaf)), None)
            if following and gone.isdisjoint((following, following.block)):
                holes.append(sentence)
        for sentence in holes:
            if sentence.block in gone:
                gone.update(self._draft.parts(sentence.block))
            gone -= {sentence, sentence.block}

    def _mark_labels(self, gone: set[Unit]) -> None:
        """Put a gap after each label whose block is gone, or it would seem to announce the next."""
        for before in {one.previous.leaves()[-1] for one in gone if one.previous} - gone:
            if before.kind == "paragraph" and self._read(before).endswith(COLONS):
                length = before.end - before.start
                gap = Cut(length, length, f" {_GAP}")
                self.gaps.setdefault(self._draft.parts(before)[-1], []).append(gap)

    def _judge_all(self, blocks: list[Unit]) -> None:
        gone = self._gone
        section = 0  # The level of the title whose whole section is being withheld.
        numbered = None
        for block in blocks:
            if block.kind == "rule" or 0 < block.level <= section:
                section = 0
            if not section and self._opens_procedure(block):
                section = block.level or LOWEST_HEADING
            # Text at the margin between two steps makes two lists of one procedure.
            resumed = block.kind == "list" and (block.number or 0) > 1 and numbered in gone
            if section or resumed or self._lost_its_opening(block):
                gone.add(block)
            elif block not in gone:
                self._judge(block)
            if block in gone and block.kind != "item":
                self._drop_announcement(block.previous)
            numbered = numbered if block.number is None else block

    def _judge(self, block: Unit) -> None:
        draft, cues = self._draft, self._cues
        if block.children:
            goes = self._judge_container(block)
        elif block.kind == "paragraph":
            goes = self._judge_paragraph(block)
        elif block.kind == "table":
            rows = draft.parts(block)[1:]
            runnable = [row for row in rows if self._is_runnable(row)]
            self._gone.update(runnable)
            goes = 0 < len(runnable) == len(rows)
        elif block.kind == "code" or block.what == "data":
            goes = "code" in self._kinds or not self._kinds.isdisjoint(
                cues.classify_block(block.info or "", draft.code(block))
            )
        elif block.what == "html":
            is_code = "code" in self._kinds and not cues.is_layout(draft.slice(block))
            goes = is_code or self._is_runnable(block)
        else:
            goes = block.kind == "title" and bool(cues.find_places(draft.prose(block), self._kinds))
        if goes and not (block.kind == "code" and block in self._spared):
            self._gone.add(block)

    def _judge_container(self, block: Unit) -> bool:
        """Judge what is inside, and say whether the rest goes too. The parser bounds the depth."""
        if block.kind == "list" and self._is_procedure(block.children):
            return True
        losses = len(self._gone)
        self._judge_all(block.children)
        if losses == len(self._gone):
            return False
        kept = [child for child in block.children if child not in self._gone]
        if block.kind == "quote" or not kept:  # A quotation is shown or withheld whole.
            return True
        if block.kind == "item":
            is_label = self._is_label(kept[0]) and not self._gives_reason(kept[0])
            return kept[0].index > 0 or (len(kept) == 1 and is_label)
        gutted = block.number is not None and len(kept) * 2 <= len(block.children)
        return gutted or self._is_procedure(kept)

    def _judge_paragraph(self, block: Unit) -> bool:
        cues, gone, source = self._cues, self._gone, self._draft.slice(block)
        follows = block.previous in gone
        is_plain = cues.is_plain(source, self._kinds)
        places = [] if is_plain else cues.find_places(self._draft.prose(block), self._kinds)
        may_order = "steps" in self._kinds and self._steps.may_hold_step(source)
        may_mention = bool(gone) and self._has_mentions and cues.mentions.occur_in(source)
        if not (places or follows or may_order or may_mention):
            return False  # Sentences are costly to find, and none of these would go.
        sentences = self._draft.parts(block)
        cut = self._find_orders(sentences) if may_order else set()
        marked = bytearray(block.end - block.start)
        for start, end in places:
            marked[start:end] = b"#" * (end - start)
        for sentence in sentences:
            span = sentence.start - block.start, sentence.end - block.start
            text = self._read(sentence)
            gaps = [Cut(*gap.span(), _GAP) for gap in _MARKED.finditer(marked, *span)]
            if sentence in self._exempt or block in self._exempt:
                follows = False
            elif gaps and sentence not in cut:
                rest = " ".join(list_between(source, span, gaps))
                has_code = bool(_SIGN_OF_CODE.search(rest))
                self.gaps[sentence] = [Cut(*span, _GAP)] if has_code else gaps
                is_bare = count_words(rest) <= self._bare_words
                follows = has_code or (is_bare and not self._tells_of_command(sentence))
            else:
                follows = (
                    sentence in cut
                    or (follows and cues.points_back(text))
                    or (may_mention and cues.mentions.occur_in(text))
                )
            (cut.add if follows else cut.discard)(sentence)
        for sentence in reversed(sentences):
            announces = sentence.next in cut and self._read(sentence).endswith(COLONS)
            if announces and not self._gives_reason(sentence):
                cut.add(sentence)
        gone.update(cut)
        return gone.issuperset(sentences)

    def _tells_of_command(self, sentence: Unit) -> bool:
        """Say whether a command is the sentence's subject. It may be bad news: "`make` hangs."."""
        return bool(_COMMAND_AS_SUBJECT.fullmatch(self._draft.slice(sentence)))

    def _find_orders(self, sentences: list[Unit]) -> set[Unit]:
        """Give the steps of a procedure that is written as prose."""
        steps = self._steps
        texts = {sentence: self._read(sentence) for sentence in sentences}
        for sentence, text in texts.items():
            if steps.is_label(text):
                return set(sentences[sentence.index :])
        if not any(map(steps.is_sequenced, texts.values())):
            return set()
        orders = {sentence for sentence, text in texts.items() if steps.is_order(text)}
        if len(orders) < 2:
            return set()
        return orders | {sentence for sentence, text in texts.items() if steps.is_sequel(text)}

    def _is_runnable(self, unit: Unit) -> bool:
        return bool(self._cues.find_places(Prose(self._draft.slice(unit)), self._kinds))

    def _is_procedure(self, items: list[Unit]) -> bool:
        lines = (line for item in items for line in self._draft.slice(item).split("\n"))
        if "pseudocode" in self._kinds and self._cues.is_pseudocode(list(lines)):
            return True
        if "steps" not in self._kinds:
            return False
        before = items[0].parent.previous if items[0].parent else None
        has_intro = before is not None and before.kind in ("paragraph", "title")
        intro = self._read(self._draft.parts(before)[-1]) if before and has_intro else ""
        if not self._steps.are_steps(self._draft, items, intro):
            return False
        # Bullets that are announced as steps, yet tell no one to act, only describe.
        openings = map(self._draft.text, items)
        return items[0].number is not None or any(map(self._steps.is_order, openings))

    def _opens_procedure(self, block: Unit) -> bool:
        if block.kind == "paragraph":
            return "steps" in self._kinds and self._steps.is_label(self._draft.slice(block))
        if block.kind != "title":
            return False
        text = self._read(block)
        if "pseudocode" in self._kinds and self._cues.pseudocode_titles.occur_in(text):
            return True
        return "steps" in self._kinds and self._steps.are_steps(self._draft, [block], "")

    def _lost_its_opening(self, block: Unit) -> bool:
        """Say whether this is a list or table whose opening sentence, or numbered step, is gone."""
        before = block.previous
        if before is None or block.kind not in ("list", "table"):
            return False
        if before.kind == "list":
            return before in self._gone and before.number is not None and block.number is None
        last = before.parts[-1] if before.kind == "paragraph" and before.parts else None
        return last is not None and last in self._gone and self._read(last).endswith(COLONS)

    def _drop_announcement(self, block: Unit | None) -> None:
        """Withhold the end of this block if it only announces what comes next, which is gone."""
        while block and block not in self._gone and self._only_announces(block):
            self._gone.add(block)
            block = block.previous if block.kind == "rule" else None

    def _only_announces(self, block: Unit) -> bool:
        """Withhold a block's closing announcement, and say whether nothing else is left of it."""
        if block.kind in ("list", "item"):
            self._drop_announcement(block.children[-1] if block.children else None)
            return self._gone.issuperset(block.children)
        if block.kind == "title":
            return self._is_label(block) or self._steps.step_intros.occur_in(self._read(block))
        if block.kind != "paragraph":
            return block.kind == "rule"
        sentences = self._draft.parts(block)
        kept = [sentence for sentence in sentences if sentence not in self._gone]
        if kept and (self._gives_reason(kept[-1]) or self._tells_of_command(kept[-1])):
            return False
        if block.parent is self._draft.root:
            ahead = (self._cues.points_ahead.occur_in(self._read(sentence)) for sentence in kept)
            del kept[next((at for at, points in enumerate(ahead) if points), len(kept)) :]
            if kept and self._read(kept[-1])[-1:].isalpha():
                kept.pop()  # "It is defined as" runs on into the code.
        while kept and self._is_label(kept[-1]):
            kept.pop()
        self._gone.update(set(sentences).difference(kept))
        return not kept

    def _find_emptied_folds(self, empty: set[Unit]) -> set[Unit]:
        """Give the tags of each `<details>` that has lost all that was in it."""
        found = set()
        opener = None
        for block in filterfalse(empty.__contains__, self._draft.blocks):
            html = self._draft.slice(block).lower() if block.what == "html" else ""
            if opener and html == "</details>" and block.previous in empty:
                found |= {opener, block}
            opener = block if html.startswith("<details") and html.endswith("</summary>") else None
        return found

    def _is_label(self, unit: Unit) -> bool:
        """Say whether it ends in a colon, or is only words in bold or a drawn line."""
        source = self._draft.slice(unit)
        text = source.strip(MARKS + " ")
        bold = source.startswith("**") and source.endswith("**")
        drawn = not text.strip("-=─━═")
        return drawn or text.endswith(COLONS) or (bold and not text.endswith(STOPS))

    def _gives_reason(self, unit: Unit) -> bool:
        text = self._read(unit)
        return self._cues.reasons.occur_in(text) and not self._cues.points_ahead.open(text)

    def _read(self, unit: Unit) -> str:
        return self._draft.mask(unit).strip(MARKS + " ")
