"""Routes are plain FastAPI, but for the `Call` that they get, and how they read input."""

import inspect
import json
import re
from collections.abc import Callable, Coroutine
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Path, Query, Request, Response, params
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from mimeparse import best_match
from pydantic_core import from_json
from starlette.types import Message, Receive, Scope

from mastermind_api.clock import Micros
from mastermind_api.db.kept_replies import Reply
from mastermind_api.errors import InvalidRequest, InvalidToken
from mastermind_api.http.bodies import METHODS_WITH_A_BODY, read_fields
from mastermind_api.http.queries import QueryReader
from mastermind_api.service import paging
from mastermind_api.service.access import Caller
from mastermind_api.service.service import Service
from mastermind_api.wire.base import (
    AS_OPTIONAL,
    AS_WHOLE_NUMBER,
    RequestBody,
    invalid_request,
    validate,
)
from mastermind_api.wire.times import Day

MAX_KEY_LENGTH = 255
# Keys of a request's scope.
SERVICE, ADDRESS, ARRIVAL = "mastermind.service", "mastermind.address", "mastermind.arrival"
_USER = b"mastermind-user"
_PROXY_LOGINS = (b"basic", b"digest", b"negotiate", b"ntlm")
GameId = Annotated[str, Path(alias="id", description="The game's id.")]
PlayerId = Annotated[str, Path(alias="id", description="The player's id.")]
ChallengeId = Annotated[
    str,
    Path(alias="id", description="An id, `daily`, or `daily-YYYY-MM-DD`.", examples=["daily"]),
]
Limit = Annotated[
    int, Query(ge=1, le=paging.MAX_LIMIT, description="Items on a page."), AS_WHOLE_NUMBER
]
FromDate = Annotated[
    Day | None, Query(description="By default `to_date`. There are at most 366 dates."), AS_OPTIONAL
]
ToDate = Annotated[Day | None, Query(description="By default today, in UTC."), AS_OPTIONAL]
Cursor = Annotated[str | None, Query(description="The `next` of the page before.")]


class Call(Request):
    """A request, and what routes need from it. Attributes cost far less than dependencies."""

    def __init__(self, scope: Scope, receive: Receive) -> None:
        super().__init__(scope, receive)
        self.service: Service = scope[SERVICE]
        self.arrived_at: Micros = scope[ARRIVAL].at
        self.anonymous = Caller(scope[ADDRESS].name)  # For routes that ignore any token.

    @property
    def caller(self) -> Caller:
        caller = self.anonymous
        if (token := token_of(self.scope)) is not None:
            caller = caller.with_token(token, self.service.admin_token_hash)
        # Two headers, or an empty one, name an unknown user. They never stand for the bot itself.
        users = [value.strip() for name, value in self.scope["headers"] if name == _USER]
        return caller.as_user(str(b", ".join(users), "latin-1")) if users else caller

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
        if not reply.body:
            return Response(None, 204, headers)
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


class LenientRoute(APIRoute):
    """It learns what its function takes from the function's own signature."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        super().__init__(path, endpoint, **options)
        signature, queries = inspect.signature(endpoint), []
        self._body: type[RequestBody] | None = None
        self._ids: dict[str, str] = {}  # Each argument's name in the path.
        for name, parameter in signature.parameters.items():
            kind = parameter.annotation
            if inspect.isclass(kind) and issubclass(kind, RequestBody):
                self._body = kind
            for marker in get_args(kind):
                if isinstance(marker, params.Path):
                    self._ids[name] = marker.alias or name
                elif isinstance(marker, params.Query):
                    queries.append(name)
        self._field_names = list(self._body.model_fields) if self._body else []
        self._queries = QueryReader(queries, self._field_names)
        self.pattern = re.compile(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", path))
        # Such a route needs nothing from FastAPI's dispatch, which costs more than storing a guess.
        is_simple = signature.parameters.keys() <= {"call", "body", *self._ids}
        self.is_direct = is_simple and signature.return_annotation is Response

    async def call_directly(self, ids: re.Match[str], scope: Scope, receive: Receive) -> Response:
        fields = await self._read(scope, receive)
        arguments: dict[str, object] = {name: ids[alias] for name, alias in self._ids.items()}
        if self._body:
            arguments["body"] = validate(self._body, fields)
        response: Response = await self.endpoint(call=Call(scope, receive), **arguments)
        return response

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        dispatch = super().get_route_handler()

        async def handle(request: Request) -> Response:
            fields = await self._read(request.scope, request.receive)

            async def as_json() -> Message:
                return {"type": "http.request", "body": json.dumps(fields).encode()}

            # Whatever form the body came in, FastAPI gets it as JSON.
            others = (pair for pair in request.scope["headers"] if pair[0] != b"content-type")
            headers = [(b"content-type", b"application/json"), *others]
            try:
                return await dispatch(Call({**request.scope, "headers": headers}, as_json))
            except RequestValidationError as error:
                raise invalid_request(error.errors(), self._field_names) from None

        return handle

    async def _read(self, scope: Scope, receive: Receive) -> dict[str, Any]:
        fields = await read_fields(scope, receive) if scope["method"] in METHODS_WITH_A_BODY else {}
        if scope["query_string"]:
            scope["query_string"] = self._queries.clean(scope["query_string"])
        if fields and not self._body:
            validate(RequestBody, fields)  # Refuses them by name. FastAPI would ignore them.
        return fields


class _Router(APIRouter):
    def delete(self, path: str, **options: Any) -> Any:
        """Every deletion answers 204, with no body."""
        return super().delete(path, status_code=204, response_class=Response, **options)

    def put(self, path: str, **options: Any) -> Any:
        """So does every PUT."""
        return super().put(path, status_code=204, response_class=Response, **options)


def new_router(tag: str) -> APIRouter:
    return _Router(
        tags=[tag], route_class=LenientRoute, generate_unique_id_function=lambda route: route.name
    )
