"""CORS for pages on other origins. No cookie is ever used, so any origin is safe by default."""

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mastermind_api.errors import InvalidRequest
from mastermind_api.http.problems import respond

_EXPOSED = [
    "Location",
    "Retry-After",
    "Idempotent-Replayed",
    "WWW-Authenticate",
    "Date",
    "Content-Disposition",
]


def with_cors(app: ASGIApp, origins: list[str]) -> ASGIApp:
    """Starlette's middleware, except that a preflight which it refuses gets a problem."""
    cors = CORSMiddleware(
        app,
        allow_origins=origins,
        allow_methods=["*"],
        allow_headers=["*"],
        expose_headers=_EXPOSED,
    )

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        is_refused = False

        async def sending(message: Message) -> None:
            nonlocal is_refused
            is_refused |= message.get("status") == 400
            if not is_refused:
                await send(message)
            elif "body" in message:
                detail = (
                    f"{message['body'].decode()}. MASTERMIND_CORS_ORIGINS lists allowed origins."
                )
                await respond(InvalidRequest(("#/Origin", detail)))(scope, receive, send)

        await cors(scope, receive, sending if scope["method"] == "OPTIONS" else send)

    return answer
