"""The application. Its routes are those of openapi.yaml, and every error of ours is JSON."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from pacekeeper import limits
from pacekeeper.errors import InputError, LimitError
from pacekeeper.hosts.http import api, wire
from pacekeeper.hosts.http.access import Access
from pacekeeper.hosts.http.dialects.completions import Completions
from pacekeeper.hosts.http.dialects.messages import Messages
from pacekeeper.hosts.http.dialects.responses import Responses
from pacekeeper.hosts.http.headers import Sender
from pacekeeper.hosts.http.proxy import Exchange
from pacekeeper.hosts.http.service import Service
from pacekeeper.hosts.http.upstream import Upstream
from pacekeeper.hosts.http.waiting import Grace, read_body
from pacekeeper.hosts.http.wire import RefusalError
from pacekeeper.hosts.stores import StoreError

_UPLOAD_SECONDS = 1  # For a request that is still arriving when the server stops.
_SWEEP_SECONDS = 60
_DIALECTS = {dialect.request.api: dialect for dialect in (Completions, Messages, Responses)}


def make_app(service: Service, access: Access, upstream: Upstream | None) -> web.Application:
    async def handle(operation: wire.Json, request: web.Request) -> web.StreamResponse:
        caller = "" if operation.get("security") == [] else access.name_caller(request)
        sender = Sender(caller, request.headers)
        content = await read_body(request, uploads) if request.method == "POST" else b""
        if serve := api.OPERATIONS.get(operation.get("operationId", "")):
            return await service.run(serve, api.Call(service, sender, request.match_info, content))
        if not upstream:
            raise RefusalError(404, "no_upstream", "the server was started without --upstream URL")
        exchange = Exchange(service, access, upstream, request, sender)
        if dialect := _DIALECTS.get(operation.get("x-api", "")):
            return await exchange.chat(content, dialect, errand="x-errand" in operation)
        return await exchange.relay(content)

    guard, uploads = web.middleware(partial(_guard, service, access)), Grace(_UPLOAD_SECONDS)
    app = web.Application(middlewares=[guard], client_max_size=limits.BODY_BYTES)
    for path, operations in api.read_description()["paths"].items():
        # A model's name may hold slashes, and any name may hold braces.
        route = path.replace("}", ":[^/]+}").replace("{model:[^/]+}", "{model:.+}")
        for method in operations.keys() - {"parameters"}:
            app.add_routes([web.route(method.upper(), route, partial(handle, operations[method]))])
    app.cleanup_ctx.append(partial(_keep_sweeping, service))
    app.on_shutdown.append(uploads.stop)
    if upstream:
        app.cleanup_ctx.append(upstream.connect)
        app.on_shutdown.append(upstream.grace.stop)
    return app


async def _keep_sweeping(service: Service, _: web.Application) -> AsyncIterator[None]:
    """Take expired text off the disk even while nobody calls."""

    async def sweep() -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            await service.run(service.try_store, service.store.sweep)

    task = asyncio.create_task(sweep())
    yield
    task.cancel()
    await asyncio.wait([task])


async def _guard(
    service: Service, access: Access, request: web.Request, handler: Handler
) -> web.StreamResponse:
    try:
        access.refuse_pages(request)
        if (request.content_length or 0) > limits.BODY_BYTES:
            raise web.HTTPRequestEntityTooLarge(limits.BODY_BYTES, request.content_length or 0)
        return await handler(request)
    except ConnectionError:
        raise  # The app has hung up.
    except Exception as error:
        refusal = _make_refusal(service, request, error)
        if refusal.status < 500:  # The others were counted as they were logged.
            service.reporter.errors.labels(refusal.code).inc()
        if request.writer.output_size:
            raise
    challenge = {"WWW-Authenticate": "Bearer"} if refusal.status == 401 else {}
    response = web.json_response(refusal.data, status=refusal.status, headers=challenge)
    if refusal.status in (408, 503) and not request.content.is_eof():
        response.force_close()  # Else the server would wait for the rest of the upload.
        await response.prepare(request)
        await response.write_eof()
        request.protocol.force_close()
    return response


def _make_refusal(service: Service, request: web.Request, error: Exception) -> RefusalError:
    match error:
        case RefusalError():
            if error.status >= 500:
                service.reporter.log(error.code, str(error))
            return error
        case web.HTTPRequestEntityTooLarge():
            message = f"the body is larger than the limit of {limits.BODY_BYTES:,} bytes"
            return RefusalError(413, "too_large", message)
        case web.HTTPException():
            message = (
                f"there is no route {request.method} {request.path[:200]}. The base URL ends in "
                "/v1 for OpenAI's clients, but not Anthropic's or Azure's; /openapi.json lists the "
                "routes"
            )
            return RefusalError(error.status, "no_route", message)
        case web.RequestPayloadError():
            return RefusalError(400, "bad_request", "the body cannot be decoded")
        case LimitError():
            return RefusalError(413, "too_large", str(error))
        case InputError():
            return RefusalError(400, "bad_request", str(error))
        case StoreError():
            return RefusalError(503, "store_failed", service.reporter.log_error(error))
    return RefusalError(500, "internal_error", service.reporter.log_error(error))
