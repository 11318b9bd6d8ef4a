"""Counts and logs each request by its route's template, since a path holds a game's id."""

import asyncio
import logging
import time
from http import HTTPMethod

from starlette.types import Scope

from mastermind_api.http.call import ADDRESS
from mastermind_api.http.problems import CAUSE
from mastermind_api.metrics import Metrics
from mastermind_api.model.errors import Cause
from mastermind_api.safe_logs import OccasionalWarnings, trace_of

_METHODS = frozenset(method.value for method in HTTPMethod)
_FLUSH_SECONDS = 0.1

log = logging.getLogger("mastermind")
access_log = logging.getLogger("mastermind.access")


class Observer:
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
