"""A limit on requests from one address, counted by each worker for itself."""

import math
import time

import limits
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from mastermind_api.http.addresses import Address
from mastermind_api.model.errors import RateLimited
from mastermind_api.runtime.quotas import EXEMPT

DEFAULT_RATE = "100/second"


class RateLimit:
    """With no `rate`, the default applies and loopback is exempt."""

    def __init__(self, rate: str) -> None:
        self._limit = None if rate == "off" else limits.parse(rate or DEFAULT_RATE)
        self._exempt_loopback = not rate
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def count(self, address: Address, path: str) -> None:
        """Raises `RateLimited` for a request that is past the limit."""
        is_exempt = address.name == EXEMPT or (address.is_loopback and self._exempt_loopback)
        if self._limit is None or is_exempt:
            return
        # Scrapes are counted apart, so that metrics can be read while other requests are refused.
        key = (address.name, "metrics" if path == "/metrics" else "api")
        if not self._limiter.hit(self._limit, *key):
            reset = self._limiter.get_window_stats(self._limit, *key).reset_time
            wait = max(1, math.ceil(reset - time.time()))
            raise RateLimited(f"The limit for one address is {self._limit}. Wait {wait} s.", wait)
