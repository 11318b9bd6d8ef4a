"""The request and route classes that every feature's routes are built on."""

import re
from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.routing import APIRoute
from pydantic_core import from_json

from mastermind_api.application import access, paging
from mastermind_api.application.idempotency import Reply
from mastermind_api.application.service import Service
from mastermind_api.http.addresses import address_of
from mastermind_api.http.bodies import read_fields
from mastermind_api.http.queries import QueryReader
from mastermind_api.http.tokens import token_of
from mastermind_api.http.validation import pointer, validate
from mastermind_api.model.errors import InvalidRequest
from mastermind_api.wire.base import AS_WHOLE_NUMBER, RequestBody

MAX_KEY_LENGTH = 255
_JSON = "application/json"

GameId = Annotated[str, Path(alias="id", description="The game's id.")]
Limit = Annotated[
    int, Query(ge=1, le=paging.MAX_LIMIT, description="Items on a page."), AS_WHOLE_NUMBER
]
Cursor = Annotated[str | None, Query(description="The `next` of the page before.")]


class Call(Request):
    """A request, and what routes need from it. Properties cost far less than dependencies."""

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
        token = token_of(self.scope)
        if token is None:
            return access.NOBODY
        return access.caller_with(token, self.service.admin_token_hash)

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
        return Response(reply.body, status, headers or None, _JSON)


Handler = Callable[[Request], Coroutine[Any, Any, Response]]


class Route(APIRoute):
    """FastAPI documents every route, and calls those without a body.

    One with a body is called from here: FastAPI would go by its Content-Type, and its general
    search for arguments would be the dearest part of a guess.
    """

    def get_route_handler(self) -> Handler:
        if not {"POST", "PATCH"}.isdisjoint(self.methods or ()):
            return self._handler_with_body()
        handle = super().get_route_handler()
        queries = QueryReader([parameter.alias for parameter in self.dependant.query_params], ())

        async def handler(request: Request) -> Response:
            if request.scope["query_string"]:
                request.scope["query_string"] = queries.clean(request.scope["query_string"])
            return await handle(Call(request.scope, request.receive))

        return handler

    def _handler_with_body(self) -> Handler:
        wants = self.dependant
        if wants.dependencies or wants.query_params or wants.header_params:
            raise TypeError(f"{self.name} may take only a call, its path's ids and a body.")
        model: Any = self.body_field.field_info.annotation if self.body_field else RequestBody
        ids = {parameter.name: parameter.alias for parameter in wants.path_params}
        queries = QueryReader((), model.model_fields)

        async def handler(request: Request) -> Response:
            call = Call(request.scope, request.receive)
            fields = await read_fields(call.scope, call.receive)
            if call.scope["query_string"]:
                queries.clean(call.scope["query_string"])
            body = validate(model, fields)
            arguments = {name: call.path_params[alias] for name, alias in ids.items()}
            if self.body_field:
                arguments["body"] = body
            result = await self.endpoint(call, **arguments)
            if isinstance(result, Response):
                return result
            return Response(result.model_dump_json(), self.status_code or 200, None, _JSON)

        return handler


def new_router(tag: str) -> APIRouter:
    return APIRouter(tags=[tag], route_class=Route, generate_unique_id_function=lambda r: r.name)
