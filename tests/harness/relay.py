"""A TCP relay on loopback, whose open connections can be made to go silent."""

import asyncio
import contextlib
import threading
from typing import Self

from sqlalchemy import make_url


class Relay:
    """A relay in front of a database. `url` reaches that database through it."""

    def __init__(self, database_url: str) -> None:
        self._target = make_url(database_url)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._generation, self._never = 0, asyncio.Event()
        self.hangs = False  # While true, new connections are silent too.

    def __enter__(self) -> Self:
        listening = asyncio.start_server(self._relay, "127.0.0.1", 0)
        self._server = self._loop.run_until_complete(listening)
        port = self._server.sockets[0].getsockname()[1]
        self.url = self._target.set(port=port).render_as_string(hide_password=False)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def silence(self) -> None:
        """The open connections stay open, but never pass anything on again."""
        self._generation += 1

    async def _relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        generation = -1 if self.hangs else self._generation

        async def pump(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
            with contextlib.suppress(OSError):
                while data := await source.read(65536):
                    if generation == self._generation:
                        sink.write(data)
            if generation == self._generation:
                sink.close()
            else:
                await self._never.wait()

        with contextlib.suppress(OSError, asyncio.CancelledError), contextlib.closing(writer):
            answers, questions = await asyncio.open_connection("127.0.0.1", self._target.port)
            with contextlib.closing(questions):
                await asyncio.gather(pump(reader, questions), pump(answers, writer))

    async def _close(self) -> None:
        self._server.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        await asyncio.sleep(0)  # For the sockets to close.
