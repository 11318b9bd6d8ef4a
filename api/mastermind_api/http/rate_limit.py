"""A limit on requests from one address, counted by each worker for itself."""

import math
import time

import limits
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.types import ASGIApp, Receive, Scope, Send

from mastermind_api.http.addresses import address_of
from mastermind_api.http.problems import respond
from mastermind_api.model.errors import RateLimited
from mastermind_api.runtime.quotas import EXEMPT

DEFAULT_RATE = "100/second"


def is_never_refused(scope: Scope) -> bool:
    """A refused probe would get a sound server restarted, and the page loads many files at once."""
    path = _path(scope)
    return path in ("/health", "/ready", "/") or path.startswith("/static/")


def _path(scope: Scope) -> str:
    return str(scope["path"].removeprefix(scope["root_path"]))


class RateLimit:
    """With no `rate`, the default applies and loopback is exempt."""

    def __init__(self, app: ASGIApp, rate: str) -> None:
        self._app = app
        self._limit = limits.parse(rate or DEFAULT_RATE)
        self._exempt_loopback = not rate
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        wait = self._seconds_to_wait(scope) if scope["type"] == "http" else 0
        if not wait:
            return await self._app(scope, receive, send)
        refusal = RateLimited(f"The limit for one address is {self._limit}. Wait {wait} s.", wait)
        return await respond(refusal)(scope, receive, send)

    def _seconds_to_wait(self, scope: Scope) -> int:
        address = address_of(scope)
        if address.name == EXEMPT or (address.is_loopback and self._exempt_loopback):
            return 0
        if is_never_refused(scope):
            return 0
        # Scrapes are counted apart, so that metrics can be read while the limit bites.
        key = (address.name, "metrics" if _path(scope) == "/metrics" else "api")
        if self._limiter.hit(self._limit, *key):
            return 0
        reset = self._limiter.get_window_stats(self._limit, *key).reset_time
        return max(1, math.ceil(reset - time.time()))
