"""The request that every route gets."""

import re
from functools import cached_property
from typing import Any

from fastapi import Request, Response
from mimeparse import best_match
from pydantic_core import from_json
from starlette.datastructures import Headers

from mastermind_api.http.tokens import token_of
from mastermind_api.model.clock import Micros
from mastermind_api.model.errors import InvalidRequest
from mastermind_api.service import access
from mastermind_api.service.idempotency import Reply
from mastermind_api.service.service import Service
from mastermind_api.wire.validation import pointer

MAX_KEY_LENGTH = 255
# Keys of a request's scope.
SERVICE, ADDRESS, ARRIVAL = "mastermind.service", "mastermind.address", "mastermind.arrival"


class Call(Request):
    """A request, and what routes need from it. Properties cost far less than dependencies."""

    fields: dict[str, Any]  # Of the body, however it was sent.

    @property
    def service(self) -> Service:
        service: Service = self.scope[SERVICE]
        return service

    @property
    def arrived_at(self) -> Micros:
        moment: Micros = self.scope[ARRIVAL].at
        return moment

    @property
    def anonymous(self) -> access.Caller:
        """The caller, for routes that ignore any token."""
        return access.Caller(self.scope[ADDRESS].name)

    @property
    def caller(self) -> access.Caller:
        token = token_of(self.scope)
        if token is None:
            return self.anonymous
        return self.anonymous.with_token(token, self.service.admin_token_hash)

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
            raise InvalidRequest((pointer("Idempotency-Key"), detail))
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

    # FastAPI takes a body with no Content-Type for JSON, and so gets the fields that we have read.

    @cached_property
    def headers(self) -> Headers:
        return Headers(raw=[pair for pair in self.scope["headers"] if pair[0] != b"content-type"])

    async def body(self) -> bytes:
        return b"{...}"

    async def json(self) -> dict[str, Any]:
        return self.fields
