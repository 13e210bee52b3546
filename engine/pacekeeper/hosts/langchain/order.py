"""A message's tool calls are judged in their order, although an agent runs them side by side."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Condition

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage

_KEPT_CALLS = 1_000
_PATIENCE_SECONDS = 0.2  # Other middleware may answer a call itself, which then never comes here.


class CallOrder:
    def __init__(self) -> None:
        self._judged: deque[tuple[str | None, str | None]] = deque(maxlen=_KEPT_CALLS)
        self._changed = Condition()

    @contextmanager
    def take_turn(self, messages: Sequence[BaseMessage], call_id: str | None) -> Iterator[None]:
        """Wait for the calls that stand ahead of this one, and have no result yet."""
        at = max((at for at, one in enumerate(messages) if isinstance(one, AIMessage)), default=0)
        message = messages[at]
        ids = [call["id"] for call in getattr(message, "tool_calls", ())]
        done = {one.tool_call_id for one in messages[at:] if isinstance(one, ToolMessage)}
        ahead = ids[: ids.index(call_id)] if call_id in ids else []
        awaited = {(message.id, one) for one in ahead if one not in done}
        with self._changed:
            self._changed.wait_for(lambda: awaited.issubset(self._judged), _PATIENCE_SECONDS)
            self._judged.extend(awaited.difference(self._judged))  # No other call waits for them.
        try:
            yield
        finally:
            with self._changed:
                self._judged.append((message.id, call_id))
                self._changed.notify_all()
