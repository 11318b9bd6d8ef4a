"""The service's one middleware: everything that happens to a request before and after its route.

It stands outside FastAPI, so that even FastAPI's own 500 is counted and gets CORS headers.
"""

import time
from collections.abc import Awaitable, Iterable

from fastapi import FastAPI
from fastapi.routing import iter_route_contexts
from starlette.types import Message, Receive, Scope, Send

from mastermind_api.http.addresses import Addresses
from mastermind_api.http.admission import Admission
from mastermind_api.http.call import ADDRESS, ARRIVAL, SERVICE
from mastermind_api.http.cors import Cors
from mastermind_api.http.observe import Observer
from mastermind_api.http.paths import Paths
from mastermind_api.http.problems import respond
from mastermind_api.http.rate_limit import RateLimit
from mastermind_api.http.routing import LenientRoute
from mastermind_api.metrics import Metrics
from mastermind_api.model.errors import InternalError
from mastermind_api.settings import Settings
from mastermind_core import MastermindError

_ADMISSION = "mastermind.admission"
_HEADERS_OF_FILES = {b"etag", b"content-security-policy"}  # Only the page and static files.


class Gate:
    def __init__(
        self, api: FastAPI, routes: Iterable[object], settings: Settings, metrics: Metrics
    ) -> None:
        self._api, self._routes = api, [r for r in routes if isinstance(r, LenientRoute)]
        templates = [route.path or "" for route in iter_route_contexts(api.routes)]
        self._paths = Paths(settings.root_path, templates)
        admin_token = settings.admin_token.get_secret_value()
        self._addresses = Addresses(settings.rate_limit_exempt, admin_token)
        self._rate_limit = RateLimit(settings.rate_limit)
        self._observer = Observer(metrics, settings.access_log)
        self._answer_with_cors = Cors(self._answer, settings.cors_origins)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._api(scope, receive, send)
            return self._observer.flush()  # The lifespan has ended.
        address = scope[ADDRESS] = self._addresses.of(scope)
        service = scope[SERVICE]
        quota = service.quotas.note_request(address.name)
        arrival = scope[ARRIVAL] = service.arrivals.begin(scope["method"], scope["path"])
        admission = scope[_ADMISSION] = Admission(quota, arrival, receive)
        try:
            await admission.wait_for_quota()
            return await admission.metered(self._answer_with_cors(scope, receive, send))
        finally:
            service.arrivals.end(arrival)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        admission: Admission = scope[_ADMISSION]
        started, has_replied = time.perf_counter(), False

        def sending(message: Message) -> Awaitable[None]:
            nonlocal has_replied
            if message["type"] == "http.response.start":
                has_replied = True
                admission.release()  # Now, since a stream may go on for hours.
                _forbid_caching(message)
                self._observer.record_reply(scope, message["status"], time.perf_counter() - started)
            elif message.get("more_body"):
                admission.charge_for_piece(message["body"])
            return send(message)

        try:
            path = self._paths.normalise(scope)
            route = scope["route"] = self._find_route(scope["method"], path)
            if not _is_never_refused(path):
                self._rate_limit.count(scope[ADDRESS], path)
                receive = await admission.admit(scope["method"])
            if route and route.is_direct:
                await (await route.call_directly(path, scope, receive))(scope, receive, sending)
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

    def _find_route(self, method: str, path: str) -> LenientRoute | None:
        for route in self._routes:
            if method in (route.methods or ()) and route.path_regex.match(path):
                return route
        return None


def _is_never_refused(path: str) -> bool:
    """A refused probe would get a sound server restarted, and the page loads many files at once."""
    return path in ("/health", "/ready", "/") or path.startswith("/static/")


def _forbid_caching(start: Message) -> None:
    """A shared cache would give one player's reply to the next."""
    headers = dict(start["headers"])
    if _HEADERS_OF_FILES.isdisjoint(headers):
        start["headers"] = [*(headers | {b"cache-control": b"no-store"}).items()]
