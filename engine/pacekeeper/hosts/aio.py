"""A session for asyncio programs. Its events run in a thread, one at a time, in the order given.

So a slow writer or a huge reply does not hold up the event loop. An event that has begun is carried
through even if its caller is cancelled, and the next one waits for it.
"""

import asyncio
import inspect
from collections.abc import (
    AsyncGenerator,
    AsyncIterable,
    AsyncIterator,
    Awaitable,
    Callable,
    Iterable,
)
from contextvars import copy_context
from dataclasses import replace
from typing import Any, TypeVar, TypeVarTuple

from pacekeeper.hosts.stores import StoredSession
from pacekeeper.outcome import Outcome
from pacekeeper.session import At, Session
from pacekeeper.turn.drivers import ABILITIES, UNSTREAMED, Asking, read_chunks
from pacekeeper.turn.effects import Abilities
from pacekeeper.turn.machine import Turn, TurnState

__all__ = ["AsyncSession", "AsyncStream"]

_Result = TypeVar("_Result")
_Args = TypeVarTuple("_Args")


_Text = str | Iterable[str] | AsyncIterable[str]
AsyncModel = Callable[[str, list[str]], Awaitable[_Text] | _Text]


class AsyncStream(AsyncGenerator[str, None]):
    """The text to show, piece by piece. Once it has ended, `outcome` is that of the whole."""

    def __init__(self, pieces: "Callable[[AsyncStream], AsyncGenerator[str, None]]") -> None:
        self.outcome: Outcome | None = None
        self._pieces = pieces(self)

    async def asend(self, value: None) -> str:
        return await self._pieces.asend(value)

    async def athrow(self, *error: Any) -> str:
        return await self._pieces.athrow(*error)


class AsyncSession:
    """A session's events as coroutines. The tasks of one event loop may share it.

    Args:
        revise: Asks the model. With it, `reply` and `stream` see to a revision by themselves.
    """

    def __init__(
        self,
        session: Session | StoredSession,
        *,
        revise: Callable[[str], Awaitable[str | None]] | None = None,
    ) -> None:
        self._session, self._revise = session, revise
        self._lock = asyncio.Lock()

    @property
    def state(self) -> dict[str, Any]:
        """As `Session.state`, after the last event that has finished."""
        return self._session.state

    @property
    def on_break(self) -> bool:
        return self._session.on_break

    async def ask(
        self, prompt: str, model: AsyncModel, *, at: At = None, **inputs: object
    ) -> Outcome:
        """As `Session.ask`. The model may be a coroutine function or an async generator."""
        answer = AsyncStream(lambda it: self._ask(it, prompt, model, at, inputs, UNSTREAMED))
        async for _ in answer:
            pass
        assert answer.outcome
        return answer.outcome

    def ask_stream(
        self, prompt: str, model: AsyncModel, *, at: At = None, **inputs: object
    ) -> AsyncStream:
        """As `Session.ask_stream`."""
        return AsyncStream(lambda it: self._ask(it, prompt, model, at, inputs, ABILITIES))

    async def prompt(self, text: str, *, at: At = None, **inputs: object) -> Outcome:
        return await self._run(lambda: self._session.prompt(text, at=at, **inputs))

    async def reply(self, text: str, *, at: At = None, **inputs: object) -> Outcome:
        outcome = await self._run(lambda: self._session.reply(text, at=at, **inputs))
        if not (outcome.revision and self._revise):
            return outcome
        asked: TurnState = {
            "phase": "revising",
            "instead": outcome.text,
            "epoch": outcome.decision.event.epoch,
        }
        turn = Turn(self._session, ABILITIES, saved=asked)
        async for _ in self._relay(Asking(turn, None), self._call_reviser(outcome.revision)):
            pass
        return turn.outcomes[-1] if turn.outcomes else outcome

    async def revise(self, answer: str | None, *, failure: str = "") -> Outcome:
        return await self._run(lambda: self._session.revise(answer, failure=failure))

    async def event(self, name: str, text: str = "", *, at: At = None, **inputs: object) -> Outcome:
        return await self._run(lambda: self._session.event(name, text, at=at, **inputs))

    async def masked(self, text: str) -> str:
        return await self._run(self._session.masked, text)

    def stream(self, chunks: AsyncIterable[str], *, at: At = None, **inputs: object) -> AsyncStream:
        """The text to show for a draft that arrives as `chunks`.

        If `chunks` raises or the store fails, the held text comes first, and then the error.
        """
        return AsyncStream(lambda result: self._pieces(result, chunks, at, inputs))

    async def _pieces(
        self, result: AsyncStream, chunks: AsyncIterable[str], at: At, inputs: dict[str, object]
    ) -> AsyncGenerator[str, None]:
        failures: list[Exception] = []
        turn = Turn(self._session, replace(ABILITIES, revises=bool(self._revise)), inputs)
        asking = Asking(turn, at, failures.append)
        try:
            async for text in self._relay(asking, chunks):
                yield text
            if asking.call:
                async for text in self._relay(asking, self._call_reviser(asking.call[0])):
                    yield text
        finally:
            result.outcome = turn.outcomes[-1] if turn.outcomes else None
        if asking.error or failures:
            raise asking.error or failures[0]

    async def _ask(
        self,
        result: AsyncStream,
        prompt: str,
        model: AsyncModel,
        at: At,
        inputs: dict[str, object],
        can: Abilities,
    ) -> AsyncGenerator[str, None]:
        asking = Asking(Turn(self._session, can), at)
        if text := await self._run(asking.prompt, prompt, inputs):
            yield text
        while asking.call:
            async for text in self._relay(asking, _call(model, *asking.call)):
                yield text
        text, result.outcome = asking.close()
        if text:
            yield text

    async def _relay(self, asking: Asking, chunks: AsyncIterable[str]) -> AsyncIterator[str]:
        """Give the text to show for one call of the model."""
        failure = None
        try:
            async for chunk in chunks:
                if text := await self._run(asking.feed, chunk):
                    yield text
        except Exception as error:
            failure = error
        if text := await self._run(asking.end, failure):
            yield text

    async def _call_reviser(self, request: str) -> AsyncIterator[str]:
        if self._revise and (answer := await self._revise(request)) is not None:
            yield answer

    async def _run(self, call: Callable[[*_Args], _Result], *args: *_Args) -> _Result:
        await self._lock.acquire()
        # A thread cannot be cancelled, so the lock is the thread's until it ends.
        work = asyncio.ensure_future(asyncio.to_thread(call, *args))
        work.add_done_callback(lambda _: self._lock.release())
        return await asyncio.shield(work)


async def _call(model: AsyncModel, prompt: str, instructions: list[str]) -> AsyncIterator[str]:
    # A plain function may block. A generator keeps one context, as it may set a variable there.
    run: Callable[..., Any] = copy_context().run
    given = await asyncio.to_thread(run, model, prompt, instructions)
    given = await given if inspect.isawaitable(given) else given
    if isinstance(given, AsyncIterable):
        async for piece in given:
            yield "".join(read_chunks([piece] if piece is None else piece))
    else:
        chunks = read_chunks(given)
        while (chunk := await asyncio.to_thread(run, next, chunks, None)) is not None:
            yield chunk
