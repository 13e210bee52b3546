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
from pacekeeper.draft.protected import may_be_data

_PLAIN_BLOCKS = ("paragraph", "title", "list")
_BLANK_LINE = re.compile(r"\n\r?\n")
_LONG_BLOCK = 400  # Characters. A longer list or piece of code flows by its lines.
_SPANS_BLOCKS = re.compile(r"<[A-Za-z!]|\$\$|\\\[|\\begin")  # What may close in a later block.


class Window:
    def __init__(self, executor: Executor, decision: Decision, plan: Plan) -> None:
        self._executor, self._decision, self._plan = executor, decision, plan
        self._steps = plan.rewrites
        self._start, self._before = 0, ""  # Where it starts in the body, and the text for the rest.
        self._settled, self._waits_at = "", -1  # While text is held, only later news can free it.
        self._looked_at, self._by_block, self._is_held = 0, False, False

    def settle(self, opening: str) -> str:
        """Give the start of the reply's text, from the opening of its draft."""
        unread = opening[max(0, self._looked_at - 1) :]
        is_due = _BLANK_LINE.search(unread) or (len(unread) > _LONG_BLOCK and "\n" in unread)
        if self._is_held or (self._by_block and not is_due):
            return self._settled
        self._looked_at = len(opening)
        reasoning, body, _ = envelope.certain(opening)
        # If it is data, frames would wait and nothing would be reworded.
        is_data = not self._start and may_be_data(body)
        view = "" if is_data else body[self._start :]
        news = self._start + find_news(view)
        if news == self._waits_at:
            return self._settled
        work, _ = self._executor.begin(self._decision, self._plan, view)
        work.reasoning = reasoning
        for step in self._steps:
            work.text = step.settled(work, self._decision)
        # Closing white space waits, since a frame after it would take its place.
        text, earlier = "" if is_data else work.text.rstrip(), len(self._settled)
        self._waits_at = news if view and not (text and view.rstrip().endswith(text[-20:])) else -1
        if text or self._before:
            body = (self._before + text).rstrip()
            self._settled = work.reasoning + "\n\n".join([*work.framing("prepend"), body])
        else:
            self._settled = work.reasoning.rstrip()
        if any(step.handler.line_only for step in self._steps):
            self._is_held = bool(text) or len(view) > _LONG_BLOCK
        elif self._steps and "\n" in self._settled[earlier:]:
            self._move_up(view, text)
        return self._settled

    def _move_up(self, view: str, text: str) -> None:
        """Start at the settled text's last block or item, if it stands in the draft unchanged."""
        blocks = parsed(text).blocks
        if not blocks or blocks[-1].kind not in _PLAIN_BLOCKS:
            return
        start = (blocks[-1].children[-1] if blocks[-1].kind == "list" else blocks[-1]).start
        block = text[start:]
        before, found, after = view.partition(f"\n{block}")
        if not (found and text[:start].endswith("\n")) or block in after:
            return
        if may_be_data(block) or _SPANS_BLOCKS.search(before):
            return
        scopes = [step.scope(self._decision, block) for step in self._steps]
        if "reply" not in scopes:
            self._steps = [s for s, one in zip(self._steps, scopes, strict=True) if one != "over"]
            self._by_block = "block" in scopes
            self._start += len(before) + 1
            self._before += text[:start]
