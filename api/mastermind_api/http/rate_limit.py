"""A limit on requests from one address, counted by each worker for itself."""

import limits

from mastermind_api.http.addresses import Address
from mastermind_api.model.errors import RateLimited
from mastermind_api.runtime.quotas import EXEMPT
from mastermind_api.runtime.windows import Windows

DEFAULT_RATE = "100/second"


class RateLimit:
    """With no `rate`, the default applies and loopback is exempt."""

    def __init__(self, rate: str) -> None:
        self._is_off, self._exempt_loopback = rate == "off", not rate
        self._limit = limits.parse(DEFAULT_RATE if rate in ("", "off") else rate)
        self._windows = Windows(self._limit.amount, self._limit.get_expiry())

    def count(self, address: Address, path: str) -> None:
        """Raises `RateLimited` for a request that is past the limit."""
        is_exempt = address.name == EXEMPT or (address.is_loopback and self._exempt_loopback)
        if self._is_off or is_exempt:
            return
        # Scrapes are counted apart, so that metrics can be read while other requests are refused.
        key = (address.name, "metrics" if path == "/metrics" else "api")
        if wait := self._windows.seconds_to_wait(key):
            raise RateLimited(f"The limit for one address is {self._limit}. Wait {wait} s.", wait)
        self._windows.count(key)
