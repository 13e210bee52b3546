"""Waits that have to end: for a client that stalls, and for anything once the server stops."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from pacekeeper.hosts.http.wire import RefusalError

_STALL_SECONDS = 30.0
_LEAST_BYTES = 1024  # In that time, so that a trickle does not hold the connection either.


class Grace:
    """After `stop`, each wait under `limit` has these seconds left."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._waits: set[asyncio.Timeout] = set()
        self._deadline: float | None = None

    async def stop(self, _: web.Application) -> None:
        self._deadline = asyncio.get_running_loop().time() + self._seconds
        for wait in self._waits:
            wait.reschedule(self._deadline)

    @asynccontextmanager
    async def limit(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout_at(self._deadline) as wait:
                self._waits.add(wait)
                yield
        except TimeoutError:
            if wait.expired():
                raise RefusalError(503, "stopping", "the server is stopping") from None
            raise
        finally:
            self._waits.discard(wait)


async def read_body(request: web.Request, grace: Grace) -> bytes:
    """Give the whole body, or raise RefusalError once it has stalled."""
    if request.content.is_eof():
        return await request.read()
    reading, had = asyncio.ensure_future(request.read()), -_LEAST_BYTES
    try:
        async with grace.limit():
            while request.content.total_bytes >= had + _LEAST_BYTES:
                had = request.content.total_bytes
                if (await asyncio.wait([reading], timeout=_STALL_SECONDS))[0]:
                    return reading.result()
    finally:
        reading.cancel()
    raise RefusalError(408, "upload_stalled", "the request's body did not arrive in time")
