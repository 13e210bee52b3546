"""The writer that a profile names: an endpoint that speaks OpenAI's or Anthropic's chat API.

It makes one request, to that host alone. Redirects are not followed, since they would carry the
key elsewhere. The time-out covers the whole exchange, so a slow trickle cannot outlast it.
"""

import json
import logging
import os
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Mapping

from pacekeeper.hosts import background

_AGENT = "pacekeeper"
_MOST_BYTES = 1024 * 1024
_MOST_TOKENS = 4096  # Only Anthropic's API needs a cap. Reasoning models refuse one of this name.
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_CUT = (
    *("length", "model_length", "max_tokens", "model_context_window_exceeded", "incomplete"),
    *("refusal", "content_filter", "content_filtered", "safety", "recitation"),
    *("error", "failed", "abort", "insufficient_system_resource"),
)
_ENDINGS = ("finish_reason", "stop_reason", "status", "done_reason", "stopReason")
FAILURE = "the writer failed, so replies are shaped without it: %s"


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *args: object, **kwargs: object) -> None:
        return None


class Endpoint:
    def __init__(
        self,
        url: str,
        model: str,
        key_env: str = "",
        timeout_seconds: float = 10,
        environ: Mapping[str, str] = os.environ,
    ):
        self._model, self._timeout = model, timeout_seconds
        self._key_env, self._environ = key_env, environ
        parts = urllib.parse.urlsplit(url)
        path, host = parts.path.rstrip("/"), parts.hostname or ""
        self._is_anthropic = path.endswith("/messages") or host == "api.anthropic.com"
        is_azure = "api-version=" in parts.query  # Azure's other URLs take a bearer key.
        self._key_header = "x-api-key" if self._is_anthropic else "api-key" if is_azure else ""
        route = "/messages" if self._is_anthropic else "/chat/completions"
        base = path.removesuffix(route) or "/v1" * self._is_anthropic
        self._url = parts._replace(path=base + route).geturl()
        self._is_local = host in _LOOPBACK
        self._has_failed = False

    def __call__(self, request: str) -> str:
        try:
            answer = self._ask_in_time(request)
        except Exception as error:
            if not self._has_failed:
                logging.getLogger("pacekeeper").warning(f"Pacekeeper: {FAILURE}", error)
            self._has_failed = True
            raise
        self._has_failed = False
        return answer

    def _ask_in_time(self, request: str) -> str:
        try:
            return background.start(lambda: self._post(request)).result(self._timeout)
        except TimeoutError:
            raise TimeoutError(f"no answer within {self._timeout:g} seconds") from None

    def _post(self, request: str) -> str:
        cap = {"max_tokens": _MOST_TOKENS} if self._is_anthropic else {}
        body = {"model": self._model, "messages": [{"role": "user", "content": request}], **cap}
        post = urllib.request.Request(self._url, json.dumps(body).encode(), self._make_headers())
        proxies = urllib.request.ProxyHandler({} if self._is_local else None)
        opener = urllib.request.build_opener(proxies, _NoRedirects)
        try:
            with opener.open(post, timeout=self._timeout) as response:
                return _read_text(response.read(_MOST_BYTES), self._is_anthropic)
        except urllib.error.HTTPError as error:
            error.close()
            raise ConnectionError(f"the endpoint answered {error.code}") from None
        except urllib.error.URLError as error:
            raise ConnectionError(f"the endpoint cannot be reached: {error.reason}") from None

    def _make_headers(self) -> dict[str, str]:
        headers = {"Content-Type": "application/json", "User-Agent": _AGENT}
        if self._is_anthropic:
            headers["anthropic-version"] = "2023-06-01"
        if self._key_env:
            key = self._environ.get(self._key_env, "").strip()
            # Checked here because http.client would quote a bad key in its error.
            if not key or not (key.isascii() and key.isprintable()):
                raise ConnectionError(f"the environment variable {self._key_env} holds no key")
            own = self._key_header
            headers |= {own: key} if own else {"Authorization": f"Bearer {key}"}
        return headers


def _read_text(answer: bytes, is_anthropic: bool) -> str:
    try:
        whole = json.loads(answer)
        choice = whole if is_anthropic else whole["choices"][0]
        content = choice["content"] if is_anthropic else choice["message"]["content"] or ""
        if not isinstance(content, str):  # Parts, among which there may be reasoning.
            content = "".join(part["text"] for part in content if part["type"] == "text")
    except (ValueError, LookupError, TypeError):
        raise ValueError("the endpoint's answer is not a chat completion") from None
    if is_cut_short(choice) or (not is_anthropic and choice["message"].get("refusal")):
        raise ValueError("the endpoint's answer was cut short or refused")
    return content


def is_cut_short(answer: Mapping[str, object]) -> bool:
    """Say whether the model ran out of tokens or was stopped, in the words of any API."""
    return any(str(answer.get(key)).lower() in _CUT for key in _ENDINGS)
