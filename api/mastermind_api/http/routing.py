"""Routes are plain FastAPI, but for how they read input and word their refusals."""

import inspect
from collections.abc import Callable, Coroutine
from functools import cached_property
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.types import Receive, Scope

from mastermind_api.http.bodies import METHODS_WITH_A_BODY, read_fields
from mastermind_api.http.call import Call
from mastermind_api.http.queries import QueryReader
from mastermind_api.service import paging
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
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        dispatch = super().get_route_handler()

        async def handle(request: Request) -> Response:
            try:
                return await dispatch(await self._read(request.scope, request.receive))
            except RequestValidationError as error:
                raise invalid_request(error.errors(), self._field_names) from None

        return handle

    @cached_property
    def is_direct(self) -> bool:
        """Whether it takes only the call, ids from the path and a body, and makes its own response.

        Such a route needs nothing from FastAPI's dispatch, which costs more than storing a guess.
        """
        signature = inspect.signature(self.endpoint)
        simple = {"call", "body", *(parameter.name for parameter in self.dependant.path_params)}
        return signature.return_annotation is Response and simple >= signature.parameters.keys()

    async def call_directly(self, path: str, scope: Scope, receive: Receive) -> Response:
        call, ids = await self._read(scope, receive), self.path_regex.match(path)
        assert ids is not None
        arguments: dict[str, object] = {id.name: ids[id.alias] for id in self.dependant.path_params}
        if self._body_model is not None:
            arguments["body"] = validate(self._body_model, call.fields)
        response: Response = await self.endpoint(call=call, **arguments)
        return response

    async def _read(self, scope: Scope, receive: Receive) -> Call:
        call = Call(scope, receive)
        has_body = self.body_field is not None or scope["method"] in METHODS_WITH_A_BODY
        call.fields = await read_fields(scope, receive) if has_body else {}
        if scope["query_string"]:
            scope["query_string"] = self._queries.clean(scope["query_string"])
        if call.fields and self.body_field is None:
            validate(RequestBody, call.fields)  # FastAPI would ignore them.
        return call

    @cached_property
    def _body_model(self) -> Any:
        return self.body_field.field_info.annotation if self.body_field else None

    @cached_property
    def _field_names(self) -> list[str]:
        return list(getattr(self._body_model, "model_fields", ()))

    @cached_property
    def _queries(self) -> QueryReader:
        dependants, parameters = [self.dependant], []
        for dependant in dependants:
            parameters += [parameter.alias for parameter in dependant.query_params]
            dependants += dependant.dependencies
        return QueryReader(parameters, self._field_names)


class _Router(APIRouter):
    def delete(self, path: str, **options: Any) -> Any:
        """Every deletion answers 204, with no body."""
        return super().delete(path, status_code=204, response_class=Response, **options)

    def put(self, path: str, **options: Any) -> Any:
        """So does every PUT, which only makes something so."""
        return super().put(path, status_code=204, response_class=Response, **options)


def new_router(tag: str) -> APIRouter:
    return _Router(
        tags=[tag],
        route_class=LenientRoute,
        strict_content_type=False,
        generate_unique_id_function=lambda route: route.name,
    )
