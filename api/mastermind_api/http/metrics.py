"""Prometheus metrics. With several workers, each writes to files that a scrape sums."""

from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

METRICS = "mastermind.metrics"  # Their key in a request's scope.


class Metrics:
    """One app's own. `folder` is where the workers of `mastermind serve` share theirs."""

    def __init__(self, folder: str | None = None) -> None:
        self._folder, self._registry = folder, CollectorRegistry()
        self._requests = Counter(
            "mastermind_http_requests",
            "Requests answered.",
            ["method", "route", "status"],
            registry=self._registry,
        )
        self._seconds = Histogram(
            "mastermind_http_request_duration_seconds",
            "Time until a reply starts.",
            ["method", "route"],
            buckets=(0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 10),
            registry=self._registry,
        )
        self._series = cache(self._new_series)  # Bounded, as no label holds a caller's text.

    def record(self, method: str, route: str, status: int, seconds: float) -> None:
        try:
            requests, durations = self._series(method, route, status)
            requests.inc()
            durations.observe(seconds)
        except OSError:
            pass  # Their files are missing or full, which must not fail a request.

    def exposition(self) -> bytes:
        if self._folder is None:
            return generate_latest(self._registry)
        registry = CollectorRegistry()
        MultiProcessCollector(registry, self._folder)  # type: ignore[no-untyped-call]
        return generate_latest(registry)

    def _new_series(self, method: str, route: str, status: int) -> tuple[Counter, Histogram]:
        return self._requests.labels(method, route, status), self._seconds.labels(method, route)
