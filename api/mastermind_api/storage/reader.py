"""Reads, each from one snapshot, on a few threads beside the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import URL, Connection, select

from mastermind_api.storage import faults
from mastermind_api.storage.engines import open_engine
from mastermind_api.storage.tables import games
from mastermind_api.storage.threads import run_on

T = TypeVar("T")
Snapshot = Connection  # To hand to the queries of this package. It cannot write.

THREADS = 4
MAX_WAITING = 1024
READ_SECONDS = 4


class Reader:
    def __init__(self, url: URL) -> None:
        self._engine = open_engine(url, writes=False, serving=True, pool_size=THREADS)
        self._threads = ThreadPoolExecutor(THREADS, "reader")
        # Waiting here, not in the executor, lets a read that times out leave the queue.
        self._free_threads = asyncio.Semaphore(THREADS)
        self._waiting = 0

    async def read(self, query: Callable[[Snapshot], T]) -> T:
        if self._waiting >= MAX_WAITING:
            raise faults.overloaded()
        self._waiting += 1
        try:
            async with asyncio.timeout(READ_SECONDS), self._free_threads:
                return await run_on(self._threads, lambda: self._run(query))
        except Exception as error:
            if faults.is_outage(error):
                raise faults.report_outage(error) from None
            raise
        finally:
            self._waiting -= 1

    async def ping(self) -> None:
        await self.read(lambda connection: connection.scalar(select(games.c.number).limit(1)))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._engine.dispose()

    def _run(self, query: Callable[[Snapshot], T]) -> T:
        with self._engine.connect() as connection:
            return query(connection)
