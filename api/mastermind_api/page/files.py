"""The page's files, served from memory.

A class opens the page together, and each browser asks for every module. Starlette's `StaticFiles`
reads a file on threads for each request, which costs several times as much.
"""

import gzip
import hashlib
from typing import NamedTuple

from multipart import parse_options_header
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Receive, Scope, Send


class _File(NamedTuple):
    plain: bytes
    compressed: bytes
    digest: str


class Files:
    """An ASGI app to mount. It serves each path's content, and adds `headers`."""

    def __init__(self, contents: dict[str, bytes], headers: dict[str, str]) -> None:
        self._headers = headers | {"Vary": "Accept-Encoding"}
        self._files = {f"/{path}": _prepare(content) for path, content in contents.items()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET":  # The gate has turned HEAD into GET.
            raise HTTPException(405)
        if not (file := self._files.get(scope["path"].removeprefix(scope["root_path"]))):
            raise HTTPException(404)
        await self._reply(file, Headers(scope=scope))(scope, receive, send)

    def _reply(self, file: _File, asked: Headers) -> Response:
        headers = self._headers | {"ETag": f'W/"{file.digest}"'}  # Weak: both encodings share it.
        if file.digest in asked.get("If-None-Match", ""):
            return Response(None, 304, headers)
        if not _accepts_gzip(asked.get("Accept-Encoding", "")):
            return Response(file.plain, 200, headers)
        headers["Content-Encoding"] = "gzip"
        return Response(file.compressed, 200, headers)


def _accepts_gzip(header: str) -> bool:
    """`gzip;q=0` refuses it, and `*` stands for whatever is not named."""
    codings = dict(map(parse_options_header, header.split(",")))
    options = codings.get("gzip", codings.get("*"))
    return options is not None and bool(options.get("q", "1").strip("0."))


def _prepare(plain: bytes) -> _File:
    digest = hashlib.sha256(plain).hexdigest()[:32]
    return _File(plain, gzip.compress(plain, mtime=0), digest)
