"""The page at `/`: plain files that use only the public API."""

import json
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


def _content(path: Path) -> bytes:
    """A catalogue gets English for the messages that it lacks, so a browser needs only that one."""
    if path.parent.name != "languages":
        return path.read_bytes()
    whole = json.loads(path.with_stem("en").read_bytes())
    for section, messages in json.loads(path.read_bytes()).items():
        translated = {name: message for name, message in messages.items() if message}
        whole[section] = whole.get(section, {}) | translated
    return json.dumps(whole, ensure_ascii=False).encode()


def add_page(app: FastAPI) -> None:
    html = (_FOLDER / "index.html").read_text(encoding="utf-8")
    catalogues = sorted(path.stem for path in _FOLDER.glob("static/languages/*.json"))
    html = html.replace("{languages}", " ".join(catalogues))

    @app.get("/", include_in_schema=False)
    async def page(request: Request) -> HTMLResponse:
        # Relative links would break at /prefix, which is served like /prefix/ with no redirect.
        return HTMLResponse(html.replace("{root}", request.scope["root_path"]), headers=_HEADERS)

    static = _FOLDER / "static"
    paths = (path for path in static.rglob("*") if path.suffix in _MEDIA_TYPES)
    contents = {path.relative_to(static).as_posix(): _content(path) for path in paths}
    app.mount("/static", Files(contents, _HEADERS))
    app.add_middleware(_with_file_headers)
