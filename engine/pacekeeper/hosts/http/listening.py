"""Running the application on a port, until Ctrl-C or SIGTERM."""

import asyncio
import gc
import logging
import os
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from pacekeeper.errors import InputError

try:
    from uvloop import new_event_loop
except ImportError:  # There is none for Windows.
    from asyncio import new_event_loop  # type: ignore[assignment]

_BACKLOG = 1024
_SHUTDOWN_SECONDS = 10  # For replies that are under way.
_IDLE_SECONDS = 75  # For a request's headers. Load balancers keep an idle connection for 60.


def serve(app: web.Application, host: str, port: int, role: str) -> None:
    name = f"[{host}]" if ":" in host else host

    async def run() -> None:
        stop = asyncio.Event()
        with suppress(NotImplementedError):  # On Windows.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
        async with listen(app, host, port) as bound:
            logging.getLogger("pacekeeper").info("serving http://%s:%d/v1 %s", name, bound, role)
            await stop.wait()

    gc.freeze()  # Else each full collection walks all that is loaded, while every request waits.
    try:
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(run())
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise InputError(f"cannot listen on {name}:{port}: {str(cause or error).lower()}") from None


@asynccontextmanager
async def listen(app: web.Application, host: str, port: int) -> AsyncIterator[int]:
    """Serve until the block ends. Gives the port, which the system chooses if `port` is 0."""
    runner = web.AppRunner(
        app,
        access_log=None,
        # aiohttp's account of a malformed request quotes it, key and all.
        logger=logging.Logger("aiohttp", logging.CRITICAL),
        handler_cancellation=True,  # When the app hangs up, so do we, and the model stops.
        keepalive_timeout=_IDLE_SECONDS,
        shutdown_timeout=_SHUTDOWN_SECONDS,
    )
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port, backlog=_BACKLOG).start()
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()
