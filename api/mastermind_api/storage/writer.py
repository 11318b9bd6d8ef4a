"""Group commit: the requests that wait together share one transaction and one sync to disk.

Nothing waits for a batch to fill: a batch is whatever arrived while the last was being written.
No request learns its outcome, not even a refusal, before the commit.
"""

import asyncio
import copy
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import URL

from mastermind_api.model.clock import Clock
from mastermind_api.storage import faults
from mastermind_api.storage.batch import Batch, Expected, UnitOfWork
from mastermind_api.storage.engines import open_engine
from mastermind_api.storage.threads import run_on

T = TypeVar("T")

MAX_WAITING = 2048
MAX_BATCH = 256
# Together these bound the time to an answer, whatever the database does.
QUEUE_SECONDS = 2
BATCH_SECONDS = 3
_TRIES_ALONE = 3


class _Job(NamedTuple):
    work: Callable[[UnitOfWork], Any]
    expected: Expected
    queued_at: float
    outcome: asyncio.Future[Any]


class Writer:
    def __init__(self, url: URL, clock: Clock) -> None:
        self._clock = clock
        self._engine = open_engine(url, writes=True, serving=True)
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: deque[_Job] = deque()
        self._draining: asyncio.Task[None] | None = None

    def submit(self, work: Callable[[UnitOfWork], T], expected: Expected) -> asyncio.Future[T]:
        """The result of `work`, once committed. It may run again, so it changes only its unit."""
        if len(self._waiting) >= MAX_WAITING:
            raise faults.overloaded()
        outcome: asyncio.Future[T] = asyncio.Future()
        self._waiting.append(_Job(work, expected, time.monotonic(), outcome))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        return outcome

    async def close(self) -> None:
        if self._draining is not None:
            await self._draining
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._engine.dispose()

    async def _drain(self) -> None:
        try:
            while self._waiting:
                if jobs := self._take():
                    await self._write(jobs, time.monotonic() + BATCH_SECONDS)
        finally:
            self._draining = None

    def _take(self) -> list[_Job]:
        stale = time.monotonic() - QUEUE_SECONDS
        while self._waiting and self._waiting[0].queued_at < stale:
            _settle(self._waiting.popleft(), faults.overloaded())
        return [self._waiting.popleft() for _ in range(min(len(self._waiting), MAX_BATCH))]

    async def _write(self, jobs: list[_Job], deadline: float, tries: int = _TRIES_ALONE) -> None:
        try:
            async with asyncio.timeout(deadline - time.monotonic()):
                outcomes = await run_on(self._thread, lambda: self._transact(jobs, deadline))
        except Exception as error:
            await self._recover(jobs, error, deadline, tries)
        else:
            for job, outcome in zip(jobs, outcomes, strict=True):
                _settle(job, outcome)

    async def _recover(
        self, jobs: list[_Job], error: Exception, deadline: float, tries: int
    ) -> None:
        lost_race = faults.is_lost_race(error)
        if faults.is_outage(error) and not lost_race:
            refusal = faults.report_outage(error)
            for job in jobs:
                _settle(job, copy.copy(refusal))
        elif len(jobs) > 1:
            # It was all rolled back. Halving finds the job at fault and spares the others.
            await self._write(jobs[: len(jobs) // 2], deadline)
            await self._write(jobs[len(jobs) // 2 :], deadline)
        elif lost_race and tries > 1:
            await self._write(jobs, deadline, tries - 1)
        else:
            _settle(jobs[0], error)

    def _transact(self, jobs: list[_Job], deadline: float) -> list[Any]:
        with self._engine.begin() as connection:
            batch = Batch(connection, self._clock, (job.expected for job in jobs))
            outcomes = [batch.run(job.work) for job in jobs]
            batch.write()
            if time.monotonic() > deadline:
                raise TimeoutError  # The callers have been told 503, so this must not count.
        return outcomes


def _settle(job: _Job, outcome: object) -> None:
    if job.outcome.cancelled():
        return
    if isinstance(outcome, Exception):
        job.outcome.set_exception(outcome)
    else:
        job.outcome.set_result(outcome)
