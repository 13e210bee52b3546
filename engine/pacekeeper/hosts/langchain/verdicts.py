"""Tool calls are judged once each and in their order, although an agent runs them side by side."""

from collections.abc import Callable, Sequence
from threading import Lock
from typing import NamedTuple
from weakref import WeakValueDictionary

from langchain_core.messages import AIMessage, BaseMessage, ToolCall, ToolMessage

from pacekeeper.session import Session
from pacekeeper.turn.drivers import OneText
from pacekeeper.turn.placement import digest

_KEPT = 1_000


class Verdict(NamedTuple):
    denial: str  # The words that stand in the call's place, or "" if it may run.
    screen: OneText
    session: Session  # As the call left it.


class Verdicts:
    """The latest verdicts of this process. A call that is retried or resumed gets its own again."""

    def __init__(self) -> None:
        self._kept: dict[str, Verdict] = {}
        self._lock = Lock()
        self._locks: WeakValueDictionary[str, Lock] = WeakValueDictionary()  # By conversation.

    def find(
        self,
        conversation: str,
        messages: Sequence[BaseMessage],
        call: ToolCall,
        judge: Callable[[ToolCall], Verdict],
    ) -> Verdict:
        """Judge a call of the last message, after those ahead of it that have no result yet."""
        at = max((at for at, one in enumerate(messages) if isinstance(one, AIMessage)), default=0)
        if not (messages and isinstance(message := messages[at], AIMessage) and message.id):
            return judge(call)
        done = {one.tool_call_id for one in messages[at:] if isinstance(one, ToolMessage)}
        place = next((n for n, one in enumerate(message.tool_calls) if one["id"] == call["id"]), 0)
        ahead = [one for one in message.tool_calls[:place] if one["id"] not in done]
        with self._lock:
            lock = self._locks.setdefault(conversation, Lock())
        with lock:
            for one in (*ahead, call):
                key = digest(repr((conversation, message.id, one["id"], one["name"], one["args"])))
                verdict = self._kept.get(key) or judge(one)
                with self._lock:
                    self._kept[key] = verdict
                    if len(self._kept) > _KEPT:
                        del self._kept[next(iter(self._kept))]
        return verdict
