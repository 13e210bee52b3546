"""The one server that requests go on to.

Redirects are not followed, since they would carry the key elsewhere. Cookies are neither kept nor
passed on, since every caller shares this client. The server's own token never leaves it.
"""

import os
import re
import urllib.request
from collections.abc import AsyncIterator, Callable

import aiohttp
from aiohttp import web
from yarl import URL

from pacekeeper.errors import InputError
from pacekeeper.hosts.http import wire
from pacekeeper.hosts.http.access import KEY_HEADERS, is_loopback
from pacekeeper.hosts.http.waiting import Grace

GRACE_SECONDS = 5  # Docker kills a process ten seconds after SIGTERM.
_AZURE, _ANTHROPIC = "/openai/", "Anthropic-Version"
_TIMEOUT = aiohttp.ClientTimeout(total=None, sock_connect=10, sock_read=600)
# Under the five seconds after which many servers close an idle connection.
_IDLE_SECONDS = 4
# These describe one connection, or a body that is encoded anew.
_OWN_HEADERS = (
    *("accept-encoding", "alt-svc", "connection", "content-encoding", "content-length", "cookie"),
    *("date", "expect", "host", "keep-alive", "server", "set-cookie", "te", "trailer"),
    *("transfer-encoding", "upgrade"),
)
_OWN_PREFIXES = ("access-control-", "proxy-", "x-pacekeeper-")


class Upstream:
    def __init__(self, url: str, key: str = "") -> None:
        try:
            self._url = URL(url)
        except ValueError:
            self._url = URL()
        if self._url.scheme not in ("http", "https") or not self._url.host:
            raise InputError("--upstream must be a base URL, such as http://localhost:11434/v1")
        if self._url.user or self._url.password:
            raise InputError("--upstream cannot hold a password; set PACEKEEPER_UPSTREAM_KEY")
        if not (key.isascii() and key.isprintable()):
            raise InputError("PACEKEEPER_UPSTREAM_KEY holds a character that no key has")
        self.key, self.grace = key, Grace(GRACE_SECONDS)
        self._path = re.sub(
            r"/(chat/completions|messages|responses)$", "", self._url.raw_path.rstrip("/")
        )
        self.name = f"{self._url.origin()}{self._path}"  # A query may hold a key.
        direct = is_loopback(self._url.host) or urllib.request.proxy_bypass(self._url.host)
        self._proxy = None if direct else urllib.request.getproxies().get(self._url.scheme)

    async def connect(self, _: web.Application) -> AsyncIterator[None]:
        """Hold the pool of connections open while the application runs."""
        async with aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=_IDLE_SECONDS),
            timeout=_TIMEOUT,
            cookie_jar=aiohttp.DummyCookieJar(),
            proxy=self._proxy,
        ) as self._client:
            yield

    async def send(
        self,
        request: web.Request,
        body: bytes | None,
        is_token: Callable[[str], bool],
        *,
        again: bool = False,
    ) -> aiohttp.ClientResponse:
        """Pass a request on. `again` marks a second one to the same place, with another body."""
        left_out = (*(KEY_HEADERS if self.key else ()), *(["Idempotency-Key"] if again else ()))
        headers = [
            (name, value)
            for name, value in list_passing(request)
            if not is_token(value) and name.title() not in left_out
        ]
        headers += [self._make_key_header(request)] if self.key else []
        target = self._make_url(request)
        try:
            async with self.grace.limit():
                return await self._client.request(
                    request.method, target, data=body, headers=headers, allow_redirects=False
                )
        except (aiohttp.ClientError, TimeoutError) as error:
            message = f"the upstream did not answer: {_describe(error)}"
            status = 504 if isinstance(error, TimeoutError) else 502
            raise wire.RefusalError(status, "upstream_unreachable", message) from None

    async def read(self, answer: aiohttp.ClientResponse) -> AsyncIterator[bytes]:
        """Give every byte that arrived, and then raise RefusalError if those were not all."""
        try:
            while not answer.content.at_eof():
                async with self.grace.limit():
                    data = await answer.content.readany()
                yield data
        except (aiohttp.ClientError, TimeoutError) as error:
            # Once the connection is lost, aiohttp's public readers raise and leave its buffer full.
            while data := answer.content._read_nowait(-1):
                yield data
            message = f"the upstream's answer broke off: {_describe(error)}"
            raise make_dropped_error(message) from None

    def _make_url(self, request: web.Request) -> URL:
        """Send /v1/PATH to PATH under the base URL, and Azure's /openai/PATH to the same path."""
        if ".." in request.path.replace("\\", "/").split("/"):
            raise web.HTTPNotFound
        base, path = self._path, request.rel_url.raw_path
        if path.startswith(_AZURE):
            base = f"{base}/".partition(_AZURE)[0].rstrip("/").removesuffix("/v1")
        elif base or _ANTHROPIC not in request.headers:  # Anthropic's base URLs have no /v1.
            path = path.removeprefix("/v1")
        given = request.rel_url.raw_query_string.split("&")
        others = [pair for pair in given if pair.partition("=")[0] not in self._url.query]
        query = "&".join(filter(None, [self._url.raw_query_string, *others]))
        return URL(f"{self._url.origin()}{base}{path}{query and '?'}{query}", encoded=True)

    def _make_key_header(self, request: web.Request) -> tuple[str, str]:
        """Give the API's own header for a key, unless the app itself sends a bearer token."""
        is_azure = request.path.startswith(_AZURE)
        own = "X-Api-Key" if _ANTHROPIC in request.headers else "Api-Key" if is_azure else ""
        if own and (own in request.headers or "Authorization" not in request.headers):
            return own, self.key
        return "Authorization", f"Bearer {self.key}"


def make_dropped_error(message: str) -> wire.RefusalError:
    return wire.RefusalError(502, "upstream_dropped", message)


def list_passing(message: web.Request | aiohttp.ClientResponse) -> list[tuple[str, str]]:
    """Give the headers that are meant for the far end."""
    return [
        (name, value)
        for name, value in message.headers.items()
        if name.lower() not in _OWN_HEADERS and not name.lower().startswith(_OWN_PREFIXES)
    ]


def _describe(error: Exception) -> str:
    """Give words of our own, since aiohttp's may quote the URL or the answer."""
    if isinstance(error, TimeoutError):
        return "it timed out"
    if isinstance(error, aiohttp.ClientSSLError):
        return "its TLS handshake or certificate failed"
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return "its name was not found"
    if isinstance(error, OSError) and error.errno:
        return os.strerror(error.errno).lower()
    if isinstance(error, aiohttp.ClientResponseError):
        return "it does not speak HTTP"
    return "the connection was closed"
