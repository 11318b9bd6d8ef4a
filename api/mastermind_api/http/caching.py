"""Keeps replies out of caches: a shared one would give one player's reply to the next."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send


class NoStore:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = message["headers"]
                if b"etag" not in dict(headers):  # Only static files have one.
                    others = [header for header in headers if header[0] != b"cache-control"]
                    message["headers"] = [*others, (b"cache-control", b"no-store")]
            await send(message)

        await self._app(scope, receive, marked)
