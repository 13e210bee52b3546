"""An answer on its way back, from the upstream's bytes to the app's. Each dialect has a subclass.

Every read from the upstream gives the app an event, with whatever text may be shown by then. So the
connection stays busy while text is held back, and other fields keep their order.

Under a rule that redacts, all that goes to the app passes through `_guard`, which spares only the
text that is marked as `Guarded`. Other text that comes in pieces is held until it is whole.
"""

from abc import ABC, abstractmethod
from typing import ClassVar

from pacekeeper.hosts.http import sse, wire
from pacekeeper.hosts.http.chat import Chat
from pacekeeper.hosts.http.reply import Reply, Steps
from pacekeeper.hosts.http.turn import ProxiedTurn
from pacekeeper.turn.fields import change_texts


class Shaper(ABC):
    request: ClassVar[type[Chat]]

    def __init__(self, turn: ProxiedTurn) -> None:
        self.reader = sse.Reader()
        self._turn, self._reply = turn, Reply(turn)
        self._ended = False  # The upstream has said that it is done, or why it is not.
        self._told = turn.failure

    @property
    def is_done(self) -> bool:
        """Whether the stream has ended as it should, so that `close` has nothing to give."""
        return self._ended and not self.reader.rest

    def take_whole(self, content: bytes, *, is_error: bool) -> Steps[None]:
        """Give the same bytes if nothing changes. An error, too, may quote what the model wrote."""
        answer = wire.parse_answer(content)
        if answer is None:
            yield self._guard_bytes(content)
            return
        if not is_error:
            yield from self._shape_whole(answer)
            self._add_usage(answer)
        answer = self._guard(answer)
        yield content if answer == wire.parse_answer(content) else wire.dump(answer)

    def feed(self, content: bytes) -> Steps[None]:
        """Take a read. Once text is held, one look does for all the pieces that came together."""
        emptied = None
        for event in self.reader.feed(content):
            data = wire.parse_answer(sse.read_data(event))
            if data and self._reply.holds_text and (piece := self._pop_piece(data)):
                self._reply.unread.append(piece)
                emptied = data
            else:
                yield from self._take(event, data)
        if emptied and self._reply.unread:
            yield from self._take(sse.write(emptied), emptied)

    def close(self, failure: wire.RefusalError) -> Steps[None]:
        """Give the last bytes. They end with the `failure` if the stream was cut."""
        for event in self.reader.feed(b"\n\n\n"):  # The last one may lack its blank line.
            text = sse.read_data(event)
            if (data := wire.parse_answer(text)) or text.strip() == sse.DONE:
                yield from self._take(event, data)
        was_cut = not self._is_complete()
        yield from self._flush()
        yield self._tell_failure()
        if was_cut:
            self._turn.service.reporter.log(failure.code, str(failure))
            yield self._write_error(failure.data)

    def _take(self, event: bytes, data: wire.Json | None) -> Steps[None]:
        if data is not None:
            yield from self._take_event(data, event)
        else:
            if sse.read_data(event).strip() == sse.DONE:
                self._ended = True
                yield from self._flush()
            yield self._guard_bytes(event)
        yield self._tell_failure()

    def _guard(self, data: wire.Json) -> wire.Json:
        return change_texts(data, self._turn.redact) if self._turn.redact else data

    def _guard_bytes(self, content: bytes) -> bytes:
        redact = self._turn.redact or str
        return redact(content.decode(errors="surrogateescape")).encode(errors="surrogateescape")

    def _is_complete(self) -> bool:
        return self._ended

    def _add_usage(self, holder: wire.Json) -> bool:
        """Count the revision's tokens too, and say whether there were any."""
        if counts := bool(self._turn.usage and holder.get("usage")):
            holder["usage"] = wire.add_usage(holder["usage"], self._turn.usage)
        return counts

    def _tell_failure(self) -> bytes:
        """Name a new failure of ours in a comment, which apps skip. The headers have gone."""
        told, self._told = self._told, self._turn.failure
        return b"" if told == self._told else f": pacekeeper: {self._told}\n\n".encode()

    @abstractmethod
    def _shape_whole(self, answer: wire.Json) -> Steps[None]:
        """Shape a whole answer in place."""

    @abstractmethod
    def _pop_piece(self, data: wire.Json) -> str:
        """Take the text out of an event that brings only a piece of `_reply`. Else give ""."""

    @abstractmethod
    def _take_event(self, data: wire.Json, raw: bytes) -> Steps[None]: ...

    @abstractmethod
    def _flush(self) -> Steps[None]:
        """Give the text that is held, since no more will come."""

    @abstractmethod
    def _write_error(self, error: wire.Json) -> bytes: ...
