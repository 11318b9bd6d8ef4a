"""One request, tried until the server answers it or the retries run out."""

import ipaddress
import json
import random
import uuid
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from time import sleep
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ValidationError
from socksio import SOCKSError

from mastermind_api.client.errors import ProblemError, Unreachable
from mastermind_api.wire.failures import Problem

Model = TypeVar("Model", bound=BaseModel)

_PASSING_STATUSES = {429, 502, 503, 504}
_FIRST_PAUSE = 0.25
_MAX_PAUSE = 60


class Transport:
    def __init__(self, url: str, timeout: float, retries: int) -> None:
        try:
            base = httpx.URL(url.strip() if "://" in url else f"http://{url.strip()}")
        except httpx.InvalidURL as error:
            raise Unreachable(f"{url!r} is not a server's address: {error}") from None
        if base.scheme not in ("http", "https") or not base.host:
            raise Unreachable(f"{url!r} is not a server's address, such as http://localhost:8000")
        self._address = str(base.copy_with(username=None, password=None))
        self._has_login = bool(base.userinfo)
        try:
            self._http = httpx.Client(
                base_url=base,
                timeout=httpx.Timeout(timeout, connect=min(timeout, 3)),
                # Given a transport, httpx ignores the environment's proxies.
                transport=httpx.HTTPTransport() if _is_this_machine(base.host) else None,
            )
        except (ValueError, httpx.InvalidURL):  # Its text may hold the proxy's password.
            raise Unreachable(
                f"Cannot reach {self._address}: http_proxy, https_proxy, all_proxy or no_proxy "
                "cannot be used. A proxy's URL starts with http://, https:// or socks5://."
            ) from None
        self._retries = retries

    def close(self) -> None:
        self._http.close()

    def send(
        self,
        method: str,
        path: str,
        token: str | None,
        body: Mapping[str, Any] | None = None,
        query: Mapping[str, Any] | None = None,
    ) -> httpx.Response:
        """The successful response. Raises `ProblemError` or `Unreachable`."""
        headers = {"Content-Type": "application/json"}
        if token is not None and self._has_login:  # The login takes Authorization.
            headers["Mastermind-Token"] = token.strip()
        elif token is not None:
            headers["Authorization"] = f"Bearer {token.strip()}"
        if method == "POST":
            headers["Idempotency-Key"] = str(uuid.uuid4())  # One key for all the tries.
        request = self._http.build_request(
            method,
            path,
            headers=headers,
            content=None if body is None else json.dumps(body),
            params={name: value for name, value in (query or {}).items() if value is not None},
        )
        response, was_retried = self._send_patiently(request)
        # An earlier try may have deleted it, and only the reply been lost.
        deleted = method == "DELETE" and was_retried and self._is_gone(path, response)
        if response.is_success or deleted:
            return response
        raise ProblemError(self.parse(Problem, response), _retry_after(response))

    def parse(self, model: type[Model], response: httpx.Response) -> Model:
        try:
            return model.model_validate_json(response.content)
        except ValidationError:
            raise Unreachable(
                f"{self._address} answered {response.status_code}, but not as a Mastermind server."
            ) from None

    def _send_patiently(self, request: httpx.Request) -> tuple[httpx.Response, bool]:
        tries = 0
        while True:
            pause = min(_MAX_PAUSE, _FIRST_PAUSE * 2**tries) * random.uniform(0.75, 1.25)
            try:
                response = self._http.send(request)
            except (httpx.RequestError, SOCKSError) as error:
                if tries >= self._retries:
                    cause = str(error) or type(error).__name__
                    raise Unreachable(f"Cannot reach {self._address}: {cause}") from error
            else:
                asked = _retry_after(response) or 0
                hopeful = response.status_code in _PASSING_STATUSES and asked <= _MAX_PAUSE
                if not hopeful or tries >= self._retries:
                    return response, tries > 0
                pause = max(pause, asked)
            sleep(pause)
            tries += 1

    @staticmethod
    def _is_gone(path: str, response: httpx.Response) -> bool:
        return response.status_code == (401 if path == "players/me" else 404)


def _is_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return f".{host}".rstrip(".").endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _retry_after(response: httpx.Response) -> float | None:
    """In seconds. A proxy may send a date instead."""
    value = response.headers.get("Retry-After", "")
    if value.isdecimal():
        return float(value)
    try:
        return max(0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    except (ValueError, TypeError):
        return None
