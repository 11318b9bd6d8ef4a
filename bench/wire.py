"""A bare HTTP/1.1 connection: httpx would take more of the machine than the server does."""

import asyncio
from collections.abc import AsyncIterator
from typing import NamedTuple, Self


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class Connection:
    """Its requests claim to come from `address`, as a proxy on loopback would say."""

    def __init__(self, url: str, address: str = "127.0.0.1") -> None:
        self._port, self._address = int(url.rpartition(":")[2]), address
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._streams is not None:
            self._streams[1].close()
            self._streams = None

    async def send(
        self, method: str, path: str, body: bytes = b"", token: str = "", more: str = ""
    ) -> Answer:
        """`more` is whole header lines. Raises `OSError` or `EOFError` if the server has gone."""
        status, headers, reader = await self._start(method, path, body, token, more)
        length = 0 if method == "HEAD" else int(headers.get("content-length", 0))
        answer = Answer(status, headers, await reader.readexactly(length))
        if "transfer-encoding" in headers or headers.get("connection") == "close":
            self.close()
        return answer

    async def open(self, path: str, token: str = "") -> int:
        """Reads a stream's status, and nothing more."""
        return (await self._start("GET", path, b"", token, ""))[0]

    async def events(self, name: str) -> AsyncIterator[bytes]:
        """The data of each event of this name, in an open stream."""
        while self._streams and (line := await self._streams[0].readline()):
            if line == f"event: {name}\n".encode():
                yield (await self._streams[0].readline()).removeprefix(b"data: ")

    async def count_events(self) -> int:
        """Reads an open stream until it is closed."""
        count = 0
        while self._streams and (piece := await self._streams[0].read(65536)):
            count += piece.count(b"\nid: ")
        return count

    async def _start(
        self, method: str, path: str, body: bytes, token: str, more: str
    ) -> tuple[int, dict[str, str], asyncio.StreamReader]:
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        more += f"Authorization: Bearer {token}\r\n" if token else ""
        more += f"X-Forwarded-For: {self._address}\r\nContent-Length: {len(body)}\r\n"
        writer.write(f"{method} {path} HTTP/1.1\r\nHost: bench\r\n{more}\r\n".encode() + body)
        start, *lines = (
            (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip().split("\r\n")
        )
        headers = dict(line.split(": ", 1) for line in lines)
        return int(start.split()[1]), headers, reader
