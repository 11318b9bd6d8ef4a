"""The request that every route gets."""

import re

from fastapi import Request, Response
from mimeparse import best_match
from pydantic_core import from_json
from starlette.types import Receive, Scope

from mastermind_api.model.clock import Micros
from mastermind_api.model.errors import InvalidRequest, InvalidToken
from mastermind_api.service import Caller, Reply, Service

MAX_KEY_LENGTH = 255
# Keys of a request's scope.
SERVICE, ADDRESS, ARRIVAL = "mastermind.service", "mastermind.address", "mastermind.arrival"
_PROXY_LOGINS = (b"basic", b"digest", b"negotiate", b"ntlm")


class Call(Request):
    """A request, and what routes need from it. Attributes cost far less than dependencies."""

    def __init__(self, scope: Scope, receive: Receive) -> None:
        super().__init__(scope, receive)
        self.service: Service = scope[SERVICE]
        self.arrived_at: Micros = scope[ARRIVAL].at
        self.anonymous = Caller(scope[ADDRESS].name)  # For routes that ignore any token.

    @property
    def caller(self) -> Caller:
        if (token := token_of(self.scope)) is None:
            return self.anonymous
        return self.anonymous.with_token(token, self.service.admin_token_hash)

    @property
    def has_rate_limit(self) -> bool:
        return bool(self.scope[ADDRESS].has_rate_limit)

    @property
    def idempotency_key(self) -> str | None:
        keys = [value for name, value in self.scope["headers"] if name == b"idempotency-key"]
        if not keys:
            return None
        key = str(keys[0], "latin-1")
        if len(key) >= 2 and key[0] == key[-1] == '"':
            key = re.sub(r'\\(["\\])', r"\1", key[1:-1])
        if not 1 <= len(key) <= MAX_KEY_LENGTH:
            detail = f"Idempotency-Key must be 1 to {MAX_KEY_LENGTH} characters long."
            raise InvalidRequest(("#/Idempotency-Key", detail))
        return key

    def prefers(self, media_type: str) -> bool:
        """Whether the `Accept` header prefers this type to JSON."""
        accepted = ",".join(self.headers.getlist("accept")).lower()
        try:
            return bool(best_match([media_type, "application/json"], accepted) == media_type)
        except ValueError:  # A header that cannot be read prefers nothing.
            return False

    def send(self, reply: Reply, *, collection: str | None = None) -> Response:
        """With a `collection`, the reply is one of its members and gets a Location."""
        headers = {}
        if collection is not None:
            member = reply.game_id or from_json(reply.body)["id"]
            headers["Location"] = f"{self.scope['root_path']}{collection}/{member}"
        if reply.replayed:
            headers["Idempotent-Replayed"] = "true"
        status = 201 if reply.created else 200
        return Response(reply.body, status, headers or None, "application/json")


def token_of(scope: Scope) -> str | None:
    """`Mastermind-Token` wins: it exists for proxies whose own login uses `Authorization`."""
    ours = None
    for name, value in scope["headers"]:
        if name == b"mastermind-token":
            return str(value, "latin-1").strip()
        if name == b"authorization" and value.partition(b" ")[0].lower() not in _PROXY_LOGINS:
            ours = value if ours is None else ours
    if ours is None:
        return None
    scheme, _, token = str(ours, "latin-1").partition(" ")
    if scheme.lower() != "bearer" or not token:
        raise InvalidToken("Send a token as `Authorization: Bearer TOKEN`, or no such header.")
    return token.strip()
