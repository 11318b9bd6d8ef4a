"""Prometheus metrics. With several workers, each writes to files that a scrape sums."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Literal

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from mastermind_api.errors import Cause
from mastermind_core import Status

METRICS = "mastermind.metrics"  # Their key in a request's scope.

_SECONDS = (0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 10)
_NEVER_FAILING = suppress(OSError)  # Trouble with a metrics file must not fail a request.


class SafeGauge:
    """A gauge that never raises. Workers' values are summed, or if `is_shared` the highest wins."""

    def __init__(
        self, name: str, meaning: str, registry: CollectorRegistry, *, is_shared: bool = False
    ) -> None:
        mode: Literal["livemax", "livesum"] = "livemax" if is_shared else "livesum"
        self._gauge = Gauge(name, meaning, registry=registry, multiprocess_mode=mode)

    def set(self, count: int) -> None:
        with _NEVER_FAILING:
            self._gauge.set(count)


class Metrics:
    """The metrics of one app. The workers of `mastermind serve` combine theirs in `folder`."""

    def __init__(self, folder: str | None = None) -> None:
        self._folder, self._registry = folder, (registry := CollectorRegistry())

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"mastermind_{name}", meaning, labels, registry=registry)

        def histogram(name: str, meaning: str, *labels: str) -> Histogram:
            name = f"mastermind_{name}_seconds"
            return Histogram(name, meaning, labels, buckets=_SECONDS, registry=registry)

        self._requests = counter("http_requests", "Requests answered.", "method", "route", "status")
        self._seconds = histogram(
            "http_request_duration", "Until a reply starts.", "method", "route"
        )
        self._series = cache(self._new_series)  # It stays small, as labels come from fixed sets.
        self._commits = histogram("commit_duration", "From a transaction's start to its sync.")
        self._started = counter("games_started", "Games started.")
        # Every series starts at 0, or Prometheus would miss its first rise.
        ended = counter("games_ended", "Games ended.", "outcome")
        outcomes = (Status.WON, Status.LOST, Status.RESIGNED)
        self._ended = {outcome: ended.labels(outcome) for outcome in outcomes}
        refusals = counter("unavailable", "Replies with status 503.", "cause")
        self._refusals = {cause: refusals.labels(cause) for cause in Cause}
        self.write_queue = SafeGauge(
            "mastermind_write_queue", "Writes not yet committed.", registry
        )
        self.solver_queue = SafeGauge(
            "mastermind_solver_queue", "Questions not answered.", registry
        )
        self.open_streams = SafeGauge("mastermind_open_streams", "Event streams open.", registry)
        self.overdue_games = SafeGauge(
            "mastermind_overdue_games", "Out of time, but not yet ended.", registry, is_shared=True
        )

    def record_request(self, method: str, route: str, status: int, seconds: float) -> None:
        with _NEVER_FAILING:
            requests, durations = self._series(method, route, status)
            requests.inc()
            durations.observe(seconds)

    def record_commit(self, seconds: float, started: int, ended: Iterable[Status]) -> None:
        with _NEVER_FAILING:
            self._commits.observe(seconds)
            self._started.inc(started)
            for outcome in ended:
                self._ended[outcome].inc()

    def record_unavailable(self, cause: Cause) -> None:
        with _NEVER_FAILING:
            self._refusals[cause].inc()

    def exposition(self) -> bytes:
        if self._folder is None:
            return generate_latest(self._registry)
        registry = CollectorRegistry()
        MultiProcessCollector(registry, self._folder)  # type: ignore[no-untyped-call]
        return generate_latest(registry)

    def _new_series(self, method: str, route: str, status: int) -> tuple[Counter, Histogram]:
        return self._requests.labels(method, route, status), self._seconds.labels(method, route)
