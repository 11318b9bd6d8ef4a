"""Counts and logs each request by its route's template, since a path holds a game's id."""

import asyncio
import logging
import time
from collections.abc import Awaitable
from http import HTTPMethod

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mastermind_api.http.metrics import Metrics
from mastermind_api.model.causes import trace_of

_METHODS = frozenset(method.value for method in HTTPMethod)
_FLUSH_SECONDS = 0.1

log = logging.getLogger("mastermind")
access_log = logging.getLogger("mastermind.access")


class Observe:
    def __init__(self, app: ASGIApp, metrics: Metrics, logs_access: bool) -> None:
        self._app, self._metrics, self._logs_access = app, metrics, logs_access
        self._lines: list[str] = []

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return self._flush()  # The lifespan has ended.
        started = time.perf_counter()

        def observed(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                self._record(scope, message["status"], time.perf_counter() - started)
            return send(message)

        try:
            return await self._app(scope, receive, observed)
        except Exception as error:  # FastAPI has sent the 500, and raises again for the log.
            log.error("%s %s failed\n%s", *_labels(scope), trace_of(error))

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        method, route = _labels(scope)
        self._metrics.record(method, route, status, seconds)
        if self._logs_access:
            # A log record for each request would cost about as much as storing its guess.
            if not self._lines:
                asyncio.get_running_loop().call_later(_FLUSH_SECONDS, self._flush)
            self._lines.append(f"{method} {route} {status} {seconds * 1000:.1f} ms")

    def _flush(self) -> None:
        lines, self._lines = self._lines, []
        if lines:
            prefix = time.strftime("%Y-%m-%d %H:%M:%S INFO ")
            access_log.info("%s", "\n".join(prefix + line for line in lines))


def _labels(scope: Scope) -> tuple[str, str]:
    method = "HEAD" if "is_head" in scope else scope["method"]
    return method if method in _METHODS else "OTHER", getattr(scope.get("route"), "path", "other")
