"""Makes every failure inside FastAPI a problem."""

from collections.abc import Sequence

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from mastermind_api.errors import InternalError, MethodNotAllowed, NotFound
from mastermind_api.http.problems import respond, respond_to_status
from mastermind_api.http.routing import LenientRoute
from mastermind_core import MastermindError


def add_handlers(app: FastAPI, routes: Sequence[LenientRoute] = ()) -> None:
    @app.exception_handler(MastermindError)
    async def refusal(_: Request, error: MastermindError) -> Response:
        return respond(error)

    @app.exception_handler(HTTPException)
    async def status(request: Request, error: HTTPException) -> Response:
        if error.status_code < 400:  # Such as the 204 with which a stream says "nothing more".
            return Response(status_code=error.status_code, headers=error.headers)
        if error.status_code == 405:
            return respond(MethodNotAllowed(_allowed_methods(routes, request)))
        if error.status_code == 404 and error.detail == "Not Found":
            return respond(NotFound("There is nothing at this path. /docs lists the routes."))
        return respond_to_status(error.status_code, str(error.detail), error.headers)

    @app.exception_handler(Exception)
    async def bug(_: Request, __: Exception) -> Response:
        return respond(InternalError())


def _allowed_methods(routes: Sequence[LenientRoute], request: Request) -> str:
    """The methods of every route with this path. Starlette would name only the first route's."""
    path = request.scope["path"].removeprefix(request.scope["root_path"])
    matching = (route for route in routes if route.pattern.fullmatch(path))
    methods = {method for route in matching for method in route.methods or ()}
    if "GET" in methods or not methods:  # With no route of ours, it is a page or a file.
        methods |= {"GET", "HEAD"}
    return ", ".join(sorted(methods))
