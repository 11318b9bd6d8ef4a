"""CORS for pages on other origins. No cookie is ever used, so any origin is safe by default."""

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from mastermind_api.http.problems import respond
from mastermind_api.model.errors import InvalidRequest

_EXPOSED = ["Location", "Retry-After", "Idempotent-Replayed", "WWW-Authenticate", "Date"]


class Cors(CORSMiddleware):
    def __init__(self, app: ASGIApp, origins: list[str]) -> None:
        super().__init__(
            app,
            allow_origins=origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=_EXPOSED,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Without an Origin no CORS header is needed, not even Vary, as no API reply is cached.
        if b"origin" not in dict(scope.get("headers", ())):
            return await self.app(scope, receive, send)
        return await super().__call__(scope, receive, send)

    def preflight_response(self, request_headers: Headers) -> Response:
        response = super().preflight_response(request_headers)
        if response.status_code == 200:
            return response
        detail = f"{bytes(response.body).decode()}. MASTERMIND_CORS_ORIGINS lists allowed origins."
        return respond(InvalidRequest(("#/Origin", detail)))
