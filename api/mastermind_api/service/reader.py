"""Reads, each from one snapshot, on a few threads beside the event loop."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import TypeVar

from sqlalchemy import URL, Connection

from mastermind_api.db import faults
from mastermind_api.db.transactions import Charge, DatabaseThread, RevisionGuard, charge_nobody
from mastermind_api.errors import Cause

T = TypeVar("T")
Snapshot = Connection  # A read-only connection, to pass to a store's functions.

THREADS = 4
MAX_WAITING = 1024
QUEUE_SECONDS = 2
READ_SECONDS = 3


class Reader:
    def __init__(self, url: URL, guard: RevisionGuard) -> None:
        self._threads = [DatabaseThread(url, guard, writes=False) for _ in range(THREADS)]
        self._idle, self._free = list(self._threads), asyncio.Semaphore(THREADS)
        self._waiting = 0

    async def read(
        self,
        query: Callable[[Snapshot], T],
        charge: Charge = charge_nobody,
        quota: asyncio.Semaphore | None = None,
    ) -> T:
        """`quota` limits how many threads the reads of one address use at once."""
        if self._waiting >= MAX_WAITING:
            raise await faults.overloaded_after_a_pause(Cause.READ_QUEUE)
        async with AsyncExitStack() as held:
            self._waiting += 1
            try:
                async with asyncio.timeout(QUEUE_SECONDS):
                    for turns in filter(None, (quota, self._free)):
                        await held.enter_async_context(turns)
            except TimeoutError:
                raise faults.overloaded(Cause.READ_QUEUE) from None
            finally:
                self._waiting -= 1
            return await self._run(query, charge)

    async def close(self) -> None:
        await asyncio.gather(*(thread.close() for thread in self._threads))

    async def _run(self, query: Callable[[Snapshot], T], charge: Charge) -> T:
        thread = self._idle.pop()
        try:
            return await thread.run(query, time.monotonic() + READ_SECONDS, charge)
        except Exception as error:
            if isinstance(error, TimeoutError):  # The idle connections have probably hung too.
                for other in self._idle:
                    other.cut()
            if faults.is_outage(error):
                faults.log_outage(error)
                raise faults.outage() from None
            raise
        finally:
            self._idle.append(thread)
