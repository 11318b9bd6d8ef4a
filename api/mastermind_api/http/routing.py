"""The request and route classes that every feature's routes are built on."""

import re
from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.routing import APIRoute
from pydantic_core import from_json
from starlette.datastructures import Headers

from mastermind_api import access, paging
from mastermind_api.errors import InvalidRequest, InvalidToken
from mastermind_api.fields import AS_WHOLE_NUMBER
from mastermind_api.http.addresses import address_of
from mastermind_api.http.bodies import parse_body, receive_body
from mastermind_api.http.validation import pointer
from mastermind_api.idempotency import Reply
from mastermind_api.service import Service

MAX_KEY_LENGTH = 255

GameId = Annotated[str, Path(alias="id", description="The game's id.")]
Limit = Annotated[
    int, Query(ge=1, le=paging.MAX_LIMIT, description="Items on a page."), AS_WHOLE_NUMBER
]
Cursor = Annotated[str | None, Query(description="The `next` of the page before.")]


class Call(Request):
    """A request, and what routes need from it. Properties cost far less than dependencies."""

    fields: dict[str, Any]

    @property
    def service(self) -> Service:
        service: Service = self.scope["state"]["service"]
        return service

    @property
    def address(self) -> str:
        return address_of(self.scope).name

    @property
    def is_head(self) -> bool:
        return "is_head" in self.scope

    @property
    def caller(self) -> access.Caller:
        header = self.header(b"authorization")
        if header is None:
            return access.NOBODY
        scheme, _, token = header.partition(" ")
        if scheme.lower() != "bearer" or not token:
            raise InvalidToken("Send a token as `Authorization: Bearer TOKEN`, or no such header.")
        return access.caller_with(token.strip(), self.service.admin_token_hash)

    @property
    def idempotency_key(self) -> str | None:
        key = self.header(b"idempotency-key")
        if key is None:
            return None
        if len(key) >= 2 and key[0] == key[-1] == '"':
            key = re.sub(r'\\(["\\])', r"\1", key[1:-1])
        if not 1 <= len(key) <= MAX_KEY_LENGTH:
            detail = f"Idempotency-Key must be 1 to {MAX_KEY_LENGTH} characters long."
            raise InvalidRequest((pointer("Idempotency-Key"), detail))
        return key

    def header(self, name: bytes) -> str | None:
        for given, value in self.scope["headers"]:
            if given == name:
                return str(value, "latin-1")
        return None

    def send(self, reply: Reply, *, collection: str | None = None) -> Response:
        """With a `collection`, the reply is one of its members and gets a Location."""
        headers = {}
        if collection is not None:
            member = from_json(reply.body)["id"]
            headers["Location"] = f"{self.scope['root_path']}{collection}/{member}"
        if reply.replayed:
            headers["Idempotent-Replayed"] = "true"
        status = 201 if reply.created else 200
        return Response(reply.body, status, headers or None, "application/json")

    # FastAPI is shown a body that has no Content-Type and is already parsed.

    @property
    def headers(self) -> Headers:
        return Headers(raw=[pair for pair in self.scope["headers"] if pair[0] != b"content-type"])

    async def body(self) -> bytes:
        return b"{}"

    async def json(self) -> Any:
        return self.fields


class Route(APIRoute):
    @property
    def body_names(self) -> list[str]:
        model: Any = self.body_field.field_info.annotation if self.body_field else None
        return list(model.model_fields) if model else []

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        has_body = not {"POST", "PATCH"}.isdisjoint(self.methods or ())

        async def handler(request: Request) -> Response:
            call = Call(request.scope, request.receive)
            if has_body:
                body = await receive_body(call.receive, call.header(b"content-length"))
                call.fields = parse_body(body)
                if call.scope["query_string"] or self.body_field is None:
                    self._refuse_stray_fields(call)
            return await handle(call)

        return handler

    def _refuse_stray_fields(self, call: Call) -> None:
        """Ignoring them would silently do something other than what was asked."""
        if self.body_field is None and call.fields:
            name = next(iter(call.fields))
            raise InvalidRequest((pointer(name), f"Unknown field {name[:60]!r}. This takes none."))
        for name in self.body_names:
            if name in call.query_params:
                raise InvalidRequest((pointer(name), f"Send {name} in the body, not in the URL."))


def new_router(tag: str) -> APIRouter:
    return APIRouter(
        tags=[tag],
        route_class=Route,
        strict_content_type=False,
        generate_unique_id_function=lambda route: route.name,
    )
