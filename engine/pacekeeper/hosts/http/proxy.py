"""The routes of the model APIs. An answer that is not a shaped reply passes byte for byte."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import TypeVar

from aiohttp import ClientResponse, web

from pacekeeper import limits
from pacekeeper.errors import LimitError
from pacekeeper.hosts.http import references, wire
from pacekeeper.hosts.http.access import Access
from pacekeeper.hosts.http.headers import Sender
from pacekeeper.hosts.http.reply import Revision, Steps
from pacekeeper.hosts.http.service import Service
from pacekeeper.hosts.http.shaper import Shaper
from pacekeeper.hosts.http.turn import ProxiedTurn
from pacekeeper.hosts.http.upstream import Upstream, list_passing, make_dropped_error
from pacekeeper.turn.fields import change_texts

Result = TypeVar("Result")

_EVENTS, _JSON = "text/event-stream", "application/json"


@dataclass
class Exchange:
    """One request, from the app to the upstream and back."""

    service: Service
    access: Access
    upstream: Upstream
    request: web.Request
    sender: Sender
    _turn: ProxiedTurn | None = None
    _seconds: float = 0  # Spent in the policy and the store.

    async def relay(self, content: bytes) -> web.StreamResponse:
        """Pass on a call that holds no conversation."""
        body = await self._run(lambda: self._mask(content)) if content else None
        async with await self._send(body) as answer:
            return await self._pipe(answer, self.upstream.read(answer))

    async def chat(
        self, content: bytes, dialect: type[Shaper], *, errand: bool
    ) -> web.StreamResponse:
        turn = self._turn = await self._run(lambda: self._begin(content, dialect, errand))
        try:
            if turn.answer is not None:
                kind = _EVENTS if turn.chat.streams else _JSON
                body, headers = turn.chat.write_answer(turn.answer), self._list_headers()
                return web.Response(body=body, content_type=kind, headers=headers)
            async with await self._send(turn.body) as answer:
                if not (turn.reads_answer if answer.status == 200 else turn.redact):
                    return await self._pipe(answer, self.upstream.read(answer))
                # Some servers mislabel a stream, and some answer whole when asked for one.
                kind = answer.content_type
                streams = kind == _EVENTS or (turn.chat.streams and kind != _JSON)
                shape = self._shape_stream if streams and answer.status == 200 else self._shape
                return await shape(answer, turn, dialect(turn))
        finally:
            self.service.reporter.added.labels(turn.chat.api).observe(self._seconds)

    def _mask(self, content: bytes) -> bytes:
        """Mask a body that holds no conversation, as if its input were a prompt."""
        evaluator = self.service.policy.current()
        session = evaluator.session()
        if self.service.options.shadow or not session.guards.masks:
            return content
        body = wire.parse_request(content)
        session.recall_masks([str(body.get("input"))], **self.sender.read_inputs(evaluator))
        mask = session.make_masker(self.sender.caller)
        masked = change_texts(body, mask) if mask else body
        return content if masked == body else wire.dump(masked)

    def _begin(self, content: bytes, dialect: type[Shaper], errand: bool) -> ProxiedTurn:
        chat = dialect.request(content, self.sender)
        if self.upstream.key:
            references.check(self.service.store, chat, files=self.access.shares_files)
        return ProxiedTurn(self.service, chat, errand=errand)

    async def _shape(
        self, answer: ClientResponse, turn: ProxiedTurn, shaper: Shaper
    ) -> web.StreamResponse:
        content = await _gather(pieces := self.upstream.read(answer))
        if len(content) > limits.BODY_BYTES:
            turn.fail(LimitError(f"the answer is larger than {limits.BODY_BYTES:,} bytes"))
            if turn.holds_calls:
                raise wire.RefusalError(502, "too_large", f"{turn.failure}, and cannot be guarded")
            return await self._pipe(answer, pieces, content)
        if is_error := answer.status != 200:
            self.service.reporter.errors.labels("upstream_error").inc()
        shaped = await self._drive(shaper.take_whole(content, is_error=is_error))
        body = content if turn.watches else shaped
        return web.Response(status=answer.status, body=body, headers=self._list_headers(answer))

    async def _shape_stream(
        self, answer: ClientResponse, turn: ProxiedTurn, shaper: Shaper
    ) -> web.StreamResponse:
        response = web.StreamResponse(headers=self._list_headers(answer))
        await response.prepare(self.request)
        passes, failure = turn.watches or not (turn.shapes or turn.holds_calls), None
        try:
            async for data in self.upstream.read(answer):
                shaped = await self._drive(shaper.feed(data))
                await response.write(data if passes else shaped)
                if len(shaper.reader.rest) > limits.BODY_BYTES:
                    message = f"the upstream sent an event over {limits.BODY_BYTES:,} bytes"
                    raise make_dropped_error(message)
        except wire.RefusalError as error:
            failure = error
        closing = shaper.close(failure or make_dropped_error("the upstream's answer ended early"))
        last = b"" if shaper.is_done else await self._drive(closing)
        if not passes:
            await response.write_eof(last)
        elif failure:
            self._hang_up()
        return response

    async def _pipe(
        self, answer: ClientResponse, pieces: AsyncIterator[bytes], first: bytes = b""
    ) -> web.StreamResponse:
        if answer.status >= 400:
            self.service.reporter.errors.labels("upstream_error").inc()
        response = web.StreamResponse(status=answer.status, headers=self._list_headers(answer))
        await response.prepare(self.request)
        await response.write(first)
        try:
            async for data in pieces:
                await response.write(data)
        except wire.RefusalError as error:
            self.service.reporter.log(error.code, str(error))
            self._hang_up()
        return response

    async def _drive(self, steps: Steps[None]) -> bytes:
        """Run a shaper's steps in a thread, and ask the model for what they need of it."""
        out: list[bytes] = []

        def advance() -> Revision | None:
            for step in steps:
                if isinstance(step, Revision):
                    return step
                out.append(step)
            return None

        while revision := await self._run(advance):
            await self._revise(revision)
        return b"".join(out)

    async def _revise(self, revision: Revision) -> None:
        try:
            async with (
                asyncio.timeout(self.service.options.revision_seconds),
                await self._send(revision.body, again=True) as answer,
            ):
                revision.answer = wire.parse_answer(await _gather(self.upstream.read(answer))) or {}
            if answer.status != 200:
                revision.failure = f"the upstream answered {answer.status}"
        except TimeoutError:
            revision.failure = "timed out"
        except wire.RefusalError as error:
            revision.failure = str(error)

    async def _run(self, work: Callable[[], Result]) -> Result:
        began = time.perf_counter()
        result = await self.service.run(work)
        self._seconds += time.perf_counter() - began
        return result

    async def _send(self, body: bytes | None, *, again: bool = False) -> ClientResponse:
        return await self.upstream.send(self.request, body, self.access.is_token, again=again)

    def _hang_up(self) -> None:
        """Give the app the same break that we had."""
        if self.request.transport:
            self.request.transport.close()

    def _list_headers(self, answer: ClientResponse | None = None) -> list[tuple[str, str]]:
        passed, failure = list_passing(answer) if answer else [], self._turn and self._turn.failure
        return [*passed, ("X-Pacekeeper-Error", failure)] if failure else passed


async def _gather(pieces: AsyncIterator[bytes]) -> bytes:
    """Join all the pieces, or those up to the first that passes the limit."""
    content = bytearray()
    async for data in pieces:
        content += data
        if len(content) > limits.BODY_BYTES:
            break
    return bytes(content)
