"""Which client a request counts against. Trusted proxies' headers have been applied."""

import ipaddress
from functools import lru_cache
from typing import NamedTuple

from starlette.types import Scope


class Address(NamedTuple):
    name: str
    is_loopback: bool = False


def address_of(scope: Scope) -> Address:
    client = scope.get("client")
    return _address(client[0][:64] if client else "")


@lru_cache(maxsize=4096)
def _address(host: str) -> Address:
    try:
        ip = ipaddress.ip_address(host)
    except ValueError:
        # With no address at all it is a Unix socket or Starlette's TestClient, on this machine.
        return Address("unknown", is_loopback=host in ("", "testclient"))
    if isinstance(ip, ipaddress.IPv6Address):
        if ip.ipv4_mapped is None:
            # One household or machine commonly holds a whole /64.
            return Address(f"{int(ip) >> 64:x}/64", ip.is_loopback)
        ip = ip.ipv4_mapped
    return Address(str(ip), ip.is_loopback)
