"""One request, tried until the server answers it or the retries run out."""

import copy
import json
import logging
import random
import time
import uuid
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from string import punctuation
from typing import Any, TypeVar
from urllib.parse import quote

import httpx
from pydantic import BaseModel, ValidationError
from socksio import SOCKSError

from mastermind_api.client.errors import ProblemError, Unreachable
from mastermind_api.client.steps import Pause, Send, Steps
from mastermind_api.wire.failures import Problem

Model = TypeVar("Model", bound=BaseModel)

LOST = (httpx.RequestError, SOCKSError)

_SILENCE_SECONDS = 45  # A stream that misses three keep-alives counts as lost.
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, SOCKSError)
_PASSING = {502, 503, 504}  # Statuses of trouble that may be over at the next try.
_FIRST_PAUSE = 0.25
_MAX_PAUSE = 60
_RATE_LIMIT_WAIT = 300
_NOTICEABLE_SECONDS = 3

log = logging.getLogger("mastermind.client")


def server_url(url: str) -> httpx.URL:
    try:
        base = httpx.URL(url.strip() if "://" in url else f"http://{url.strip()}")
    except httpx.InvalidURL as error:
        raise Unreachable(f"{url!r} is not a server's address: {error}") from None
    if base.scheme not in ("http", "https") or not base.host:
        raise Unreachable(f"{url!r} is not a server's address, such as http://localhost:8000")
    return base


def address_of(url: httpx.URL) -> str:
    """Without any login, and spelt the same way for the same server."""
    return str(url.copy_with(username=None, password=None)).rstrip("/")


class Exchange:
    """Sends nothing itself: it builds requests with `http`, and yields them as steps."""

    def __init__(
        self, http: httpx.Client | httpx.AsyncClient, retries: int, rate_limit_wait: float | None
    ) -> None:
        if rate_limit_wait is None:
            rate_limit_wait = _RATE_LIMIT_WAIT if retries else 0
        self._http, self.retries, self._rate_limit_wait = http, retries, rate_limit_wait
        self.address = address_of(http.base_url)
        self._last_date = "", 0.0  # The latest reply's Date header, and when it came.
        self.user: str | None = None

    def for_user(self, external_id: str) -> "Exchange":
        (exchange := copy.copy(self)).user = external_id
        return exchange

    def server_time(self) -> datetime:
        header, received = self._last_date
        if (then := _moment_in(header)) is None:
            return datetime.now(UTC)
        return then + timedelta(seconds=time.time() - received)

    def send(
        self,
        method: str,
        path: str,
        token: str | None,
        body: Mapping[str, Any] | None = None,
        *,
        query: Mapping[str, Any] | None = None,
        key: str | None = None,
        gone: str | None = None,
    ) -> Steps[httpx.Response]:
        """The successful response. Raises `ProblemError` or `Unreachable`.

        `gone` is the error that a deletion gets when it is repeated. It counts as a success if an
        earlier try may have done the deleting, and only its reply was lost.
        """
        headers = {"Content-Type": "application/json", **self._identity(token)}
        if method == "POST":  # One key for all the tries.
            headers["Idempotency-Key"] = str(uuid.uuid4() if key is None else key)
        content = None if body is None else json.dumps(_set_only(body))
        request = self._http.build_request(
            method, path, headers=headers, content=content, params=_set_only(query or {})
        )
        response, may_have_counted = yield from self._send_patiently(Send(request), self.retries)
        if may_have_counted and response.is_error and self.parse(Problem, response).error == gone:
            return response
        return self._successful(response)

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
        user = _set_only({"Mastermind-User": self.user})
        if token is None:
            return user
        # No header can hold a stray character that was pasted. Escaped, it makes a wrong token.
        token = quote(token.strip(), safe=punctuation + " ", errors="replace")
        if self._http.base_url.userinfo:  # The proxy's login needs the Authorization header.
            return {"Mastermind-Token": token, **user}
        return {"Authorization": f"Bearer {token}", **user}

    def _successful(self, response: httpx.Response) -> httpx.Response:
        if not response.is_success:
            raise ProblemError(self.parse(Problem, response), _retry_after(response))
        return response

    def _send_patiently(self, send: Send, retries: int) -> Steps[tuple[httpx.Response, bool]]:
        """The last response, and whether an earlier try may have taken effect."""
        failures, limit_wait, may_have_counted = 0, 0.0, False
        started = time.monotonic()
        while True:
            pause = min(_MAX_PAUSE, _FIRST_PAUSE * 2**failures) * random.uniform(0.75, 1.25)
            try:
                response = yield send
            except LOST as error:
                if failures >= retries:
                    cause = str(error) or type(error).__name__
                    raise Unreachable(f"Cannot reach {self.address}: {cause}") from error
                failures += 1
                may_have_counted |= not isinstance(error, _NEVER_SENT)
            else:
                self._last_date = response.headers.get("Date", ""), time.time()
                asked = _retry_after(response) or 0
                if response.status_code == 429:
                    # Clients that share an address must not all come back at the same moment.
                    pause = max(pause, asked) + random.random()
                    limit_wait += pause
                    if asked > _MAX_PAUSE or limit_wait > self._rate_limit_wait:
                        return response, may_have_counted
                elif (
                    response.status_code in _PASSING and asked <= _MAX_PAUSE and failures < retries
                ):
                    pause, failures, may_have_counted = max(pause, asked), failures + 1, True
                else:
                    return response, may_have_counted
            if time.monotonic() + pause - started > _NOTICEABLE_SECONDS:
                log.info("%s is busy or does not answer. Still trying.", self.address)
            yield Pause(pause)


def _set_only(fields: Mapping[str, Any]) -> dict[str, Any]:
    """An older server refuses a field that it does not know, even a null one."""
    return {name: value for name, value in fields.items() if value is not None}


def _retry_after(response: httpx.Response) -> float | None:
    """In seconds. A proxy may send a date instead."""
    value = response.headers.get("Retry-After", "")
    if value.isdecimal():
        return float(value)
    moment = _moment_in(value)
    return max(0, (moment - datetime.now(UTC)).total_seconds()) if moment else None


def _moment_in(header: str) -> datetime | None:
    try:
        return parsedate_to_datetime(header).replace(tzinfo=UTC)  # HTTP's dates are always in GMT.
    except ValueError:
        return None
