"""Keeps replies out of caches: a shared one would give one player's reply to the next."""

from collections.abc import Awaitable

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_OF_FILES = {b"etag", b"content-security-policy"}  # Only the page and static files have these.


class NoStore:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        def marked(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                headers = message["headers"]
                if _OF_FILES.isdisjoint(dict(headers)):
                    others = [header for header in headers if header[0] != b"cache-control"]
                    message["headers"] = [*others, (b"cache-control", b"no-store")]
            return send(message)

        await self._app(scope, receive, marked)
