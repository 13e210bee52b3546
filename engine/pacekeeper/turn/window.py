"""What a streamed reply's text is sure to start with, worked out block by block.

An action of block scope needs only a block and the one before it. So once a block has gone out as
it was written, the window moves up to it, and no action sees the text before it again.
"""

import re

from pacekeeper.actions.executor import Executor
from pacekeeper.actions.plan import Plan
from pacekeeper.actions.scrub.finished import find_news, parsed
from pacekeeper.decide.decider import Decision
from pacekeeper.draft import envelope
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.protected import may_be_data

_PLAIN_BLOCKS = ("paragraph", "title", "list")
_LONG_BLOCK = 400  # Characters. A longer list or piece of code flows by its lines.
_SHORT_VIEW = 1000  # Up to here, reading text again costs less than the parse that a move needs.
_OPENS_MATH = re.compile(r"\$\$|\\\[|\\begin")
_OPENS_ELEMENT = re.compile(r"(?m)^[ \t]*+<([A-Za-z][\w:.-]*)")


class Window:
    def __init__(self, executor: Executor, decision: Decision, plan: Plan) -> None:
        self._work = executor.begin(decision, plan, "")[0]
        self._all_steps = [(step.handler, step.arguments(decision)) for step in plan.rewrites]
        self._line_only = any(handler.line_only for handler, _ in self._all_steps)
        self._settled, self._looked_at, self._has_body, self._is_held = "", 0, False, False
        self._rewind()

    def _rewind(self) -> None:
        self._steps = self._all_steps
        self._by_block = any(handler.scope(args, "") == "block" for handler, args in self._steps)
        self._start = 0  # Where it starts in the draft.
        self._before = ""  # The text for all that is before it.
        self._waits_at = -1  # While text is held, only later news can free it.

    def settle(self, opening: str) -> str:
        """Give the start of the reply's text, from the opening of its draft."""
        if self._is_held or (self._by_block and self._has_body and not self._is_due(opening)):
            return self._settled
        reasoning, body, _ = envelope.certain(opening[self._start :])
        if reasoning and self._start:  # A closing tag has shown that all so far was reasoning.
            self._rewind()
            reasoning, body, _ = envelope.certain(opening)
        # If it is data, frames would wait and nothing would be reworded.
        is_data = not self._start and may_be_data(body)
        view, start = "" if is_data else body, self._start + len(reasoning)
        news = start + (find_news(view) if self._steps else len(view))
        self._looked_at, self._has_body = len(opening), bool(view)
        if news == self._waits_at:
            return self._settled
        work, earlier = self._work, len(self._settled)
        work.reasoning, work.text = reasoning, view
        for handler, args in self._steps:
            work.text = handler.settled(work, args) if handler.settled else ""
        # Closing white space waits, since a frame after it would take its place.
        text = "" if is_data else work.text.rstrip()
        self._waits_at = news if view and not (text and view.rstrip().endswith(text[-20:])) else -1
        before = self._before or work.reasoning
        before += "\n\n".join([*work.framing("prepend"), ""]) if text and not self._start else ""
        self._settled = before + text if text else before.rstrip()
        is_long = not self._start or (len(view) > _SHORT_VIEW and not _ends_in_code(text))
        if self._line_only:
            self._is_held = bool(text) or len(view) > _LONG_BLOCK
        elif is_long and "\n" in self._settled[earlier:] and (move := self._move_up(view, text)):
            self._start, self._before = start + move[0], before + text[: move[1]]
        return self._settled

    def _is_due(self, opening: str) -> bool:
        """Say whether a block may have ended. Until text is out, each line's end counts."""
        if opening.find("\n", self._looked_at) < 0:
            return False
        unread = opening[max(0, self._looked_at - 2) :]
        has_gap = "\n\n" in unread[1:] or "\n\r\n" in unread
        ends_block = has_gap and not _ends_in_code(opening[self._start :])
        return ends_block or len(unread) > _LONG_BLOCK or not self._settled

    def _move_up(self, view: str, text: str) -> tuple[int, int] | None:
        """Find the last plain block or item that stands unchanged, in the view and in the text.

        The actions that need nothing from there on are dropped.
        """
        start = _find_last_block(parsed(text)) if self._steps else text.rfind("\n") + 1
        block = text[start:]
        before, found, after = view.partition(f"\n{block}")
        if not (found and text[:start].endswith("\n")) or block in after or may_be_data(block):
            return None
        scopes = [handler.scope(args, block) for handler, args in self._steps]
        if "reply" in scopes:
            return None
        self._steps = [step for step, one in zip(self._steps, scopes, strict=True) if one != "over"]
        self._by_block = "block" in scopes
        return len(before) + 1, start


def _ends_in_code(text: str) -> bool:
    """Guess whether a fence is open. A wrong guess costs only time."""
    return text.count("```") % 2 == 1


def _find_last_block(draft: Draft) -> int:
    """Find the last plain block or item. Give 0 if later text could close what is open there."""
    last = next((block for block in reversed(draft.blocks) if block.kind in _PLAIN_BLOCKS), None)
    start = (last.children or [last])[-1].start if last else 0
    prose = (draft.slice(one) for one in draft.leaves if one.start < start and one.kind != "code")
    before = "\n".join(prose) if "<" in draft.source else ""
    tags = set(_OPENS_ELEMENT.findall(before))
    has_open_tag = any(before.count(f"<{tag}") > before.count(f"</{tag}>") for tag in tags)
    has_open_math = _OPENS_MATH.search(draft.source[:start].rpartition("\n\n")[2])
    return 0 if has_open_tag or has_open_math else start
