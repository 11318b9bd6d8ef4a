"""The service's one middleware: everything that happens to a request before and after its route.

It stands outside FastAPI, so that even FastAPI's own 500 is counted and gets CORS headers.
"""

import asyncio
import logging
import re
import time
from collections.abc import Awaitable, Sequence
from http import HTTPMethod
from urllib.parse import quote

from fastapi import FastAPI
from starlette.types import Message, Receive, Scope, Send

from mastermind_api.errors import Cause, InternalError
from mastermind_api.http.admission import Addresses, Admission
from mastermind_api.http.cors import with_cors
from mastermind_api.http.problems import CAUSE, respond
from mastermind_api.http.routing import ADDRESS, ARRIVAL, SERVICE, LenientRoute
from mastermind_api.metrics import Metrics
from mastermind_api.safe_logs import OccasionalWarnings, trace_of
from mastermind_api.service.arrivals import Arrival
from mastermind_api.settings import Settings
from mastermind_core import MastermindError

_ADMISSION, _PLACE = "mastermind.admission", "mastermind.place"
_HEADERS_OF_FILES = {b"etag", b"content-security-policy"}  # Only the page and static files.
# A refused probe would get a sound server restarted. The page's files, which a browser asks for
# all at once, are never refused either.
_NEVER_REFUSED = ("/health", "/ready", "/")
_METHODS = frozenset(method.value for method in HTTPMethod)
_FLUSH_SECONDS = 0.1

log = logging.getLogger("mastermind")
access_log = logging.getLogger("mastermind.access")


class Gate:
    def __init__(
        self, api: FastAPI, routes: Sequence[LenientRoute], settings: Settings, metrics: Metrics
    ) -> None:
        self._api, self._routes, self._root = api, routes, settings.root_path
        # A proxy may or may not strip the prefix. Where the prefix is also how a route starts,
        # as /games is, the two cannot be told apart, and the proxy must strip it.
        starts = (f"{getattr(route, 'path', '')}/" for route in (*routes, *api.routes))
        self._is_root_optional = not any(start.startswith(f"{self._root}/") for start in starts)
        self._addresses = Addresses(settings)
        self._observer = _Observer(metrics, settings.access_log)
        self._answer_with_cors = with_cors(self._answer, settings.cors_origins)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._api(scope, receive, send)
            return self._observer.flush()  # The lifespan has ended.
        service, address = scope[SERVICE], self._addresses.of(scope)
        arrival = Arrival(scope["path"], service.clock())
        quota = service.quotas.note_request(address.name)
        path, _ = scope[_PLACE] = self._route(scope)
        is_the_page = path == "/" or path.startswith("/static/")
        admission = Admission(
            quota.files if is_the_page else quota, arrival, service.clock, receive
        )
        scope[ADDRESS], scope[ARRIVAL], scope[_ADMISSION] = address, arrival, admission
        if scope["method"] == "POST" and "/guesses" in scope["path"]:
            service.arrivals.add(arrival)
        # Without an Origin no CORS header is needed, not even Vary, as no API reply is cached.
        answer = self._answer_with_cors if b"origin" in dict(scope["headers"]) else self._answer
        try:
            await admission.wait_for_quota()
            return await admission.metered(answer(scope, receive, send))
        finally:
            service.arrivals.discard(arrival)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        admission: Admission = scope[_ADMISSION]
        started, has_replied, is_json = time.perf_counter(), False, False

        def sending(message: Message) -> Awaitable[None]:
            nonlocal has_replied, is_json
            if message["type"] == "http.response.start":
                has_replied = True
                admission.release()  # Not at the reply's end: a stream may last hours.
                # Forbid caching, or a proxy could give one player's reply to another.
                if _HEADERS_OF_FILES.isdisjoint(headers := dict(message["headers"])):
                    headers[b"cache-control"] = b"no-store"
                    if is_json := headers.get(b"content-type") == b"application/json":
                        headers[b"content-length"] = b"%d" % (int(headers[b"content-length"]) + 1)
                    message["headers"] = [*headers.items()]
                self._observer.record_reply(scope, message["status"], time.perf_counter() - started)
            elif is_json:
                message["body"] += b"\n"  # So that curl leaves the prompt on a line of its own.
            elif message.get("more_body"):
                admission.charge_for_piece(message["body"])
            return send(message)

        try:
            (path, ids), address = scope[_PLACE], scope[ADDRESS]
            if path not in _NEVER_REFUSED and not path.startswith("/static/"):
                if address.has_rate_limit:
                    quota = scope[SERVICE].quotas.of(address.name)
                    admission.is_refunded = not self._addresses.count(address, path, scope, quota)
                receive = await admission.admit(scope["method"])
            if ids and scope["route"].is_direct:
                response = await scope["route"].call_directly(ids, scope, receive)
                await response(scope, receive, sending)
            else:
                await self._api(scope, receive, sending)
        except MastermindError as refusal:
            await respond(refusal)(scope, receive, sending)
        except Exception as bug:
            self._observer.record_bug(scope, bug)
            if not has_replied:  # FastAPI sends its 500 before it raises.
                await respond(InternalError())(scope, receive, sending)
        finally:
            admission.release()

    def _route(self, scope: Scope) -> tuple[str, re.Match[str] | None]:
        """Sets the scope's route, and spells its path one way. Gives that path, and the ids in it.

        Links start with `root_path` if it is set, and otherwise with where the app is mounted.
        """
        path, root = scope["path"], self._root
        if mount := scope.get("root_path", "").rstrip("/"):
            path, root = path.removeprefix(mount), root or quote(mount)
        elif self._is_root_optional and f"{path}/".startswith(f"{root}/"):
            path = path.removeprefix(root)
        path = path.rstrip("/") or "/"
        scope["root_path"], scope["path"] = root, root + path
        if scope["method"] == "HEAD":
            scope.update(method="GET", is_head=True)
        for route in self._routes:
            if scope["method"] in (route.methods or ()) and (ids := route.pattern.fullmatch(path)):
                scope["route"] = route
                return path, ids
        return path, None


class _Observer:
    """Counts and logs each request by its route's template, since a path holds a game's id."""

    def __init__(self, metrics: Metrics, logs_access: bool) -> None:
        self._metrics, self._logs_access = metrics, logs_access
        self._lines, self._warnings = list[str](), OccasionalWarnings()

    def record_reply(self, scope: Scope, status: int, seconds: float) -> None:
        method, route = _labels(scope)
        self._metrics.record_request(method, route, status, seconds)
        if cause := scope.get(CAUSE):
            self._metrics.record_unavailable(cause)
        if status == 429 or cause is Cause.ADDRESS:
            self._warnings.warn(
                f"Refusing {scope[ADDRESS].name} with {status}, as it is past a limit for one "
                "address. If many players share it, add it to MASTERMIND_RATE_LIMIT_EXEMPT."
            )
        if self._logs_access:
            # Lines are logged in bulk: a record for each would cost as much as storing a guess.
            if not self._lines:
                asyncio.get_running_loop().call_later(_FLUSH_SECONDS, self.flush)
            self._lines.append(f"{method} {route} {status} {seconds * 1000:.1f} ms")

    def record_bug(self, scope: Scope, error: Exception) -> None:
        log.error("%s %s failed\n%s", *_labels(scope), trace_of(error))

    def flush(self) -> None:
        lines, self._lines = self._lines, []
        if lines:
            prefix = time.strftime("%Y-%m-%d %H:%M:%S INFO ")
            access_log.info("%s", "\n".join(prefix + line for line in lines))


def _labels(scope: Scope) -> tuple[str, str]:
    method = "HEAD" if "is_head" in scope else scope["method"]
    return method if method in _METHODS else "OTHER", getattr(scope["route"], "path", "other")
