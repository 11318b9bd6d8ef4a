"""Routes are plain FastAPI, but for how they read input and word their refusals."""

import inspect
import json
import re
from collections.abc import Callable, Coroutine
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Path, Query, Request, Response, params
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.types import Message, Receive, Scope

from mastermind_api.http.bodies import METHODS_WITH_A_BODY, read_fields
from mastermind_api.http.call import Call
from mastermind_api.http.queries import QueryReader
from mastermind_api.steps import paging
from mastermind_api.wire.base import AS_WHOLE_NUMBER, RequestBody
from mastermind_api.wire.validation import invalid_request, validate

GameId = Annotated[str, Path(alias="id", description="The game's id.")]
PlayerId = Annotated[str, Path(alias="id", description="The player's id.")]
ChallengeId = Annotated[
    str,
    Path(alias="id", description="An id, `daily`, or `daily-YYYY-MM-DD`.", examples=["daily"]),
]
Limit = Annotated[
    int, Query(ge=1, le=paging.MAX_LIMIT, description="Items on a page."), AS_WHOLE_NUMBER
]
Cursor = Annotated[str | None, Query(description="The `next` of the page before.")]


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
