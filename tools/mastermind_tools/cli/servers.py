"""How commands reach a server."""

import logging

from mastermind_api.client import Client

_TIMEOUT_SECONDS = 5  # A person is waiting, and a request is safe to send again.


def connect(server: str, token: str | None = None, timeout: float = _TIMEOUT_SECONDS) -> Client:
    """Its long waits are reported on standard error."""
    log = logging.getLogger("mastermind.client")
    log.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler())
    return Client(server, token=token, timeout=timeout)
