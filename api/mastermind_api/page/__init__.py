"""The page at `/`: plain files that use only the public API."""

from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mastermind_api.page.files import Files

_FOLDER = Path(__file__).parent
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",  # So that an upgrade never mixes old and new files.
}
# Python would ask Windows' registry, where `.js` is often `text/plain`, which browsers refuse.
_MEDIA_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def _with_file_headers(app: ASGIApp) -> ASGIApp:
    """For the page's files, and those of /docs. Only a file's reply has an ETag."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            if "headers" in message and "etag" in (headers := MutableHeaders(scope=message)):
                headers["Cache-Control"] = _HEADERS["Cache-Control"]
                suffix = Path(scope["path"]).suffix
                if suffix in _MEDIA_TYPES:
                    headers["Content-Type"] = _MEDIA_TYPES[suffix]
            await send(message)

        await app(scope, receive, sending)

    return answer


def add_page(app: FastAPI) -> None:
    html = (_FOLDER / "index.html").read_text(encoding="utf-8")
    catalogues = sorted(path.stem for path in _FOLDER.glob("static/languages/*.json"))
    html = html.replace("{languages}", " ".join(catalogues))

    @app.get("/", include_in_schema=False)
    async def page(request: Request) -> HTMLResponse:
        # Relative links would break at /prefix, which is served like /prefix/ with no redirect.
        return HTMLResponse(html.replace("{root}", request.scope["root_path"]), headers=_HEADERS)

    app.mount("/static", Files(_FOLDER / "static", _MEDIA_TYPES, _HEADERS))
    app.add_middleware(_with_file_headers)
