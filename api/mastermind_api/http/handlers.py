"""Makes every failure inside FastAPI a problem."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.routing import Match, Route

from mastermind_api.http.problems import respond
from mastermind_api.http.validation import invalid_parameters
from mastermind_api.model.errors import InternalError, MethodNotAllowed, NotFound
from mastermind_core import MastermindError


def add_handlers(app: FastAPI) -> None:
    @app.exception_handler(MastermindError)
    async def refusal(_: Request, error: MastermindError) -> Response:
        return respond(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        return respond(invalid_parameters(error.errors()))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if error.status_code == 204:  # How an event stream's dependency says "nothing more".
            return Response(status_code=204)
        if error.status_code == 405:
            return respond(MethodNotAllowed(_allowed_methods(app, request)))
        return respond(NotFound("There is nothing at this path. /docs lists the routes."))

    @app.exception_handler(Exception)
    async def bug(_: Request, __: Exception) -> Response:
        return respond(InternalError("The server failed, and has logged why. Try again."))


def _allowed_methods(app: FastAPI, request: Request) -> str:
    """Of every route on the path; Starlette would name only the first one's."""
    methods = {
        method
        for route in app.routes
        if isinstance(route, Route) and route.matches(request.scope)[0] is not Match.NONE
        for method in route.methods or ()
    }
    if "GET" in methods or not methods:  # No route: one of the static files.
        methods |= {"GET", "HEAD"}
    return ", ".join(sorted(methods))
