"""Which client a request counts against, and that client's rate limit on this worker."""

import ipaddress
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import limits
from starlette.types import Scope

from mastermind_api import container
from mastermind_api.http.call import token_of
from mastermind_api.model.errors import InvalidToken, RateLimited
from mastermind_api.runtime.quotas import EXEMPT
from mastermind_api.runtime.windows import Windows
from mastermind_api.settings import Settings
from mastermind_api.steps import access

DEFAULT_RATE = "100/second"


class Address(NamedTuple):
    name: str  # `EXEMPT` for the exempt networks and the admin.
    has_rate_limit: bool = False


class Addresses:
    def __init__(self, settings: Settings) -> None:
        self._exempt = list(map(ipaddress.ip_network, settings.rate_limit_exempt))
        self._hosts_loopback = container.hosts_loopback(settings)
        self._admin_token_hash = access.hash_of_admin_token(settings)
        self._rate = rate = settings.rate_limit
        self._limit = limits.parse(DEFAULT_RATE if rate in ("", "off") else rate)
        self._windows = Windows(self._limit.amount, self._limit.get_expiry())
        self._of_host = lru_cache(maxsize=4096)(self._read)

    def of(self, scope: Scope) -> Address:
        """The scope's client has been set from a trusted proxy's header, if there was one."""
        if self._admin_token_hash:
            with suppress(InvalidToken):  # A bad header is for the route to report.
                caller = access.Caller("").with_token(token_of(scope) or "", self._admin_token_hash)
                if caller.is_admin:
                    return Address(EXEMPT)
        return self._of_host((scope.get("client") or [""])[0][:64])

    def count(self, address: Address, path: str) -> None:
        """Raises `RateLimited` for a request that is past the limit."""
        # Scrapes are counted apart, so that metrics can be read while other requests are refused.
        key = (address.name, path == "/metrics")
        if wait := self._windows.seconds_to_wait(key):
            raise RateLimited(f"The limit for one address is {self._limit}. Wait {wait} s.", wait)
        self._windows.count(key)

    def _limited(self, name: str, *, is_loopback: bool) -> Address:
        """Loopback is exempt from the default limit, but not from one that was set."""
        return Address(name, self._rate != "off" and bool(self._rate or not is_loopback))

    def _read(self, host: str) -> Address:
        try:
            ip = ipaddress.ip_address(host)
        except ValueError:
            # With no address at all it is a Unix socket or Starlette's TestClient, on this machine.
            return self._limited("unknown", is_loopback=host in ("", "testclient"))
        ip = getattr(ip, "ipv4_mapped", None) or ip
        if any(ip in network for network in self._exempt):
            return Address(EXEMPT)
        # Count an IPv6 /64 as one address, as a household usually has a whole one.
        counted = ipaddress.ip_network((ip.packed, 64), strict=False) if ip.version == 6 else ip
        return self._limited(
            str(counted), is_loopback=ip.is_loopback or str(ip) == self._hosts_loopback
        )
