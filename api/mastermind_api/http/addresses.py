"""Which client a request counts against. Trusted proxies' headers have been applied."""

import ipaddress
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from starlette.types import Scope

from mastermind_api.http.tokens import token_of
from mastermind_api.model.errors import InvalidToken
from mastermind_api.runtime.quotas import EXEMPT
from mastermind_api.service import access


class Address(NamedTuple):
    name: str
    is_loopback: bool = False


class Addresses:
    """The exempt networks and the admin all have the address `EXEMPT`."""

    def __init__(self, exempt: Iterable[str], admin_token: str) -> None:
        self._exempt = list(map(ipaddress.ip_network, exempt))
        self._admin_token_hash = access.hash_token(admin_token) if admin_token else None
        self._of_host = lru_cache(maxsize=4096)(self._read)

    def of(self, scope: Scope) -> Address:
        host = (scope.get("client") or [""])[0][:64]
        return Address(EXEMPT) if self._is_admin(scope) else self._of_host(host)

    def _is_admin(self, scope: Scope) -> bool:
        if self._admin_token_hash:
            with suppress(InvalidToken):  # The route will say so, if it reads tokens.
                token = token_of(scope) or ""
                return access.Caller("").with_token(token, self._admin_token_hash).is_admin
        return False

    def _read(self, host: str) -> Address:
        try:
            ip = ipaddress.ip_address(host)
        except ValueError:
            # With no address at all it is a Unix socket or Starlette's TestClient, on this machine.
            return Address("unknown", is_loopback=host in ("", "testclient"))
        ip = getattr(ip, "ipv4_mapped", None) or ip
        if any(ip in network for network in self._exempt):
            return Address(EXEMPT)
        # One household or machine commonly holds a whole /64.
        counted = ipaddress.ip_network((ip.packed, 64), strict=False) if ip.version == 6 else ip
        return Address(str(counted), ip.is_loopback)
