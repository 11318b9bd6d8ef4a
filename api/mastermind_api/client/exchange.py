"""One request, tried until the server answers it or the retries run out."""

import json
import random
import uuid
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ValidationError
from socksio import SOCKSError

from mastermind_api.client.errors import ProblemError, Unreachable
from mastermind_api.client.steps import Pause, Send, Steps
from mastermind_api.wire.failures import Problem

Model = TypeVar("Model", bound=BaseModel)

LOST = (httpx.RequestError, SOCKSError)

_SILENCE_SECONDS = 45  # Three of a stream's keep-alives.
_PASSING_STATUSES = {429, 502, 503, 504}
_FIRST_PAUSE = 0.25
_MAX_PAUSE = 60


def server_url(url: str) -> httpx.URL:
    try:
        base = httpx.URL(url.strip() if "://" in url else f"http://{url.strip()}")
    except httpx.InvalidURL as error:
        raise Unreachable(f"{url!r} is not a server's address: {error}") from None
    if base.scheme not in ("http", "https") or not base.host:
        raise Unreachable(f"{url!r} is not a server's address, such as http://localhost:8000")
    return base


class Exchange:
    """Uses `http` only to build requests."""

    def __init__(self, http: httpx.Client | httpx.AsyncClient, retries: int) -> None:
        self._http, self.retries = http, retries
        self.address = str(http.base_url.copy_with(username=None, password=None)).rstrip("/")

    def send(
        self,
        method: str,
        path: str,
        token: str | None,
        body: Mapping[str, Any] | None = None,
        *,
        query: Mapping[str, Any] | None = None,
        key: str | None = None,
    ) -> Steps[httpx.Response]:
        """The successful response. Raises `ProblemError` or `Unreachable`."""
        headers = {"Content-Type": "application/json", **self._identity(token)}
        if method == "POST":  # One key for all the tries.
            headers["Idempotency-Key"] = str(uuid.uuid4() if key is None else key)
        content = None if body is None else json.dumps(_set_only(body))
        request = self._http.build_request(
            method, path, headers=headers, content=content, params=_set_only(query or {})
        )
        response, was_retried = yield from self._send_patiently(Send(request), self.retries)
        # An earlier try may have deleted it, and only the reply been lost.
        deleted = method == "DELETE" and was_retried and self._is_gone(path, response)
        return response if deleted else self._successful(response)

    def open_stream(
        self, path: str, token: str | None, last_id: str | None, more_retries: int
    ) -> Steps[httpx.Response]:
        headers = self._identity(token) | _set_only({"Last-Event-ID": last_id})
        timeout = httpx.Timeout(**self._http.timeout.as_dict() | {"read": _SILENCE_SECONDS})
        request = self._http.build_request("GET", path, headers=headers, timeout=timeout)
        sending = self._send_patiently(Send(request, stream=True), self.retries + more_retries)
        return self._successful((yield from sending)[0])

    def parse(self, model: type[Model], response: httpx.Response, text: str | None = None) -> Model:
        try:
            return model.model_validate_json(response.content if text is None else text)
        except ValidationError:
            raise Unreachable(
                f"{self.address} answered {response.status_code}, but not as a Mastermind server."
            ) from None

    def _identity(self, token: str | None) -> dict[str, str]:
        if token is None:
            return {}
        if self._http.base_url.userinfo:  # The login takes Authorization.
            return {"Mastermind-Token": token.strip()}
        return {"Authorization": f"Bearer {token.strip()}"}

    def _successful(self, response: httpx.Response) -> httpx.Response:
        if not response.is_success:
            raise ProblemError(self.parse(Problem, response), _retry_after(response))
        return response

    def _send_patiently(self, send: Send, retries: int) -> Steps[tuple[httpx.Response, bool]]:
        tries = 0
        while True:
            pause = min(_MAX_PAUSE, _FIRST_PAUSE * 2**tries) * random.uniform(0.75, 1.25)
            try:
                response = yield send
            except LOST as error:
                if tries >= retries:
                    cause = str(error) or type(error).__name__
                    raise Unreachable(f"Cannot reach {self.address}: {cause}") from error
            else:
                asked = _retry_after(response) or 0
                hopeful = response.status_code in _PASSING_STATUSES and asked <= _MAX_PAUSE
                if not hopeful or tries >= retries:
                    return response, tries > 0
                pause = max(pause, asked)
            yield Pause(pause)
            tries += 1

    @staticmethod
    def _is_gone(path: str, response: httpx.Response) -> bool:
        return response.status_code == (401 if path == "players/me" else 404)


def _set_only(fields: Mapping[str, Any]) -> dict[str, Any]:
    """An older server refuses a field that it does not know, even a null one."""
    return {name: value for name, value in fields.items() if value is not None}


def _retry_after(response: httpx.Response) -> float | None:
    """In seconds. A proxy may send a date instead."""
    value = response.headers.get("Retry-After", "")
    if value.isdecimal():
        return float(value)
    try:
        return max(0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    except (ValueError, TypeError):
        return None
