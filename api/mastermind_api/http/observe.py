"""Counts and logs each request by its route's template, since a path holds a game's id."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Sequence
from http import HTTPMethod

from fastapi.routing import RouteContext
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mastermind_api.http.addresses import address_of
from mastermind_api.http.problems import REFUSAL
from mastermind_api.metrics import Metrics
from mastermind_api.model.errors import Cause, RateLimited, Unavailable
from mastermind_api.safe_logs import OccasionalWarnings, trace_of

_METHODS = frozenset(method.value for method in HTTPMethod)
_FLUSH_SECONDS = 0.1
_BEFORE_ROUTING = (429, 503)  # The limits answer these.

log = logging.getLogger("mastermind")
access_log = logging.getLogger("mastermind.access")


class Observe:
    def __init__(
        self, app: ASGIApp, metrics: Metrics, logs_access: bool, routes: Sequence[RouteContext]
    ) -> None:
        self._app, self._metrics, self._logs_access = app, metrics, logs_access
        self._routes, self._lines = routes, list[str]()
        self._warnings = OccasionalWarnings()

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
        if scope["route"] is None and status in _BEFORE_ROUTING:
            scope["route"] = self._route_of(scope)
        method, route = _labels(scope)
        self._metrics.record_request(method, route, status, seconds)
        if refusal := scope.get(REFUSAL):
            self._note_refusal(address_of(scope).name, status, refusal)
        if self._logs_access:
            # A log record for each request would cost about as much as storing its guess.
            if not self._lines:
                asyncio.get_running_loop().call_later(_FLUSH_SECONDS, self._flush)
            self._lines.append(f"{method} {route} {status} {seconds * 1000:.1f} ms")

    def _note_refusal(self, address: str, status: int, refusal: Exception) -> None:
        cause = refusal.cause if isinstance(refusal, Unavailable) else None
        if cause:
            self._metrics.record_unavailable(cause)
        if cause is Cause.ADDRESS or isinstance(refusal, RateLimited):
            self._warnings.warn(
                f"Refusing {address} with {status}, as it is past a limit for one address. "
                "If many players share it, add it to MASTERMIND_RATE_LIMIT_EXEMPT."
            )

    def _route_of(self, scope: Scope) -> RouteContext | None:
        path = scope["path"].removeprefix(scope["root_path"])
        taking = (route for route in self._routes if scope["method"] in (route.methods or ()))
        return next((route for route in taking if route.path_regex.match(path)), None)

    def _flush(self) -> None:
        lines, self._lines = self._lines, []
        if lines:
            prefix = time.strftime("%Y-%m-%d %H:%M:%S INFO ")
            access_log.info("%s", "\n".join(prefix + line for line in lines))


def _labels(scope: Scope) -> tuple[str, str]:
    method = "HEAD" if "is_head" in scope else scope["method"]
    return method if method in _METHODS else "OTHER", getattr(scope.get("route"), "path", "other")
