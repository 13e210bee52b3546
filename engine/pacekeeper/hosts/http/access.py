"""Who may call, and who is calling.

With tokens, a request must carry one. Without, the server is on loopback, where any web page that
the user opens can aim a request at it; so whatever shows the marks of a page is refused.

A caller is its credentials: the token, and any key that it sends for the upstream.
"""

import hmac
import ipaddress
from collections.abc import Sequence

from aiohttp import web

from pacekeeper.hosts.http import wire

TOKEN_HEADER = "X-Pacekeeper-Token"
KEY_HEADERS = ("Authorization", "Api-Key", "X-Api-Key")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Access:
    def __init__(self, tokens: Sequence[str]) -> None:
        self._tokens = [token.encode(errors="surrogateescape") for token in tokens]
        # Callers may name the files of the server's key if they all hold one secret.
        self.shares_files = len(tokens) == 1

    def refuse_pages(self, request: web.Request) -> None:
        if self._tokens:
            return
        host = request.headers.get("Host", "")
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if not is_loopback(name):
            message = "without PACEKEEPER_TOKEN, the server answers only to a loopback name"
            raise wire.RefusalError(403, "forbidden", message)
        if "Origin" in request.headers or request.headers.get("Sec-Fetch-Site", "none") != "none":
            message = "without PACEKEEPER_TOKEN, the server does not answer web pages"
            raise wire.RefusalError(403, "forbidden", message)
        if request.method == "POST" and request.content_type != "application/json":
            message = "the request needs the header Content-Type: application/json"
            raise wire.RefusalError(415, "unsupported_media_type", message)

    def name_caller(self, request: web.Request) -> str:
        """Name the caller by its credentials, or raise RefusalError."""
        given = [request.headers.get(name, "") for name in (TOKEN_HEADER, *KEY_HEADERS)]
        if self._tokens and not any(map(self.is_token, given)):
            message = f"send the server's token as the API key, or in the header {TOKEN_HEADER}"
            raise wire.RefusalError(401, "unauthorized", message)
        return wire.digest(sorted(set(filter(None, map(_read_secret, given)))))

    def is_token(self, header: str) -> bool:
        given = _read_secret(header).encode(errors="surrogateescape")
        return any(hmac.compare_digest(given, token) for token in self._tokens)


def _read_secret(header: str) -> str:
    scheme, _, rest = header.partition(" ")
    return rest.strip() if scheme.lower() == "bearer" else header
