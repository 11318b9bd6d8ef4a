"""Where a server in a container is reached from, given how Docker publishes its port."""

import ipaddress
import sys
from contextlib import suppress
from pathlib import Path

from mastermind_api.settings import Settings

_ROUTES = Path("/proc/net/route")


def published_at(settings: Settings) -> tuple[str, str] | None:
    """The address and the port on the container's host. The address is empty for all of them."""
    if not settings.published_port:
        return None
    host, _, port = settings.published_port.rpartition(":")[0].rpartition(":")
    return "" if host in ("0.0.0.0", "[::]") else host, port


def hosts_loopback(settings: Settings) -> str | None:
    """The address from which the host's own programs arrive, if only they can reach the port.

    That is the container's gateway. Were the port open to others, Docker could bring them in from
    there too, and they must not be taken for this machine.
    """
    host, _ = published_at(settings) or ("", "")
    with suppress(ValueError, OSError):  # Not an address, or not Linux.
        if ipaddress.ip_address(host.strip("[]")).is_loopback:
            for route in _ROUTES.read_text().splitlines():
                destination, gateway = route.split()[1:3]
                if destination == "00000000":  # The default route.
                    return str(ipaddress.ip_address(int(gateway, 16).to_bytes(4, sys.byteorder)))
    return None


def trusted_proxies(settings: Settings) -> list[str]:
    """Trusting loopback includes the host's."""
    named, gateway = settings.trusted_proxies, hosts_loopback(settings)
    networks = [ipaddress.ip_network(network) for network in named if network != "*"]
    return [*named, gateway] if gateway and any(one.is_loopback for one in networks) else named
