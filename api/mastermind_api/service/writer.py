"""Group commit: the requests that wait together share one transaction and one sync to disk.

No timer waits for a batch to fill: a batch is the requests that have reached the server by then.
No request learns its outcome, not even a refusal, before the commit.
"""

import asyncio
import random
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import URL, Connection

from mastermind_api.clock import Clock
from mastermind_api.db import faults
from mastermind_api.db.repository import Locked
from mastermind_api.db.transactions import (
    Charge,
    DatabaseThread,
    RevisionGuard,
    charge_nobody,
    settle,
    split_among,
)
from mastermind_api.errors import Cause, OtherRelease, Unavailable
from mastermind_api.metrics import Metrics
from mastermind_api.service.unit import Batch, Expected, UnitOfWork

T = TypeVar("T")

MAX_WAITING = 2048
MAX_BATCH = 256
# Together these bound the time to an answer, whatever the database does.
QUEUE_SECONDS = 2
BATCH_SECONDS = 3
_LOOP_STEPS_OF_A_REQUEST = 3  # Loop turns from a reply until that client's next job.
_MAX_JOINING_SECONDS = 0.02
_TRIES_ALONE = 3
_FIRST_PAUSE_SECONDS, _MAX_PAUSE_SECONDS = 0.002, 0.1


class _Job(NamedTuple):
    work: Callable[[UnitOfWork], Any]
    expected: Expected
    charge: Charge
    queued_at: float
    outcome: asyncio.Future[Any]


class Writer:
    def __init__(self, url: URL, guard: RevisionGuard, clock: Clock, metrics: Metrics) -> None:
        self._thread, self._clock = DatabaseThread(url, guard, writes=True), clock
        self._waiting: deque[_Job] = deque()
        self._draining: asyncio.Task[None] | None = None
        self._metrics, self._writing = metrics, 0

    async def submit(
        self, work: Callable[[UnitOfWork], T], expected: Expected, charge: Charge = charge_nobody
    ) -> T:
        """The result of `work`, once committed. It may run again, so it changes only its unit."""
        if len(self._waiting) >= MAX_WAITING:
            raise await faults.overloaded_after_a_pause(Cause.WRITE_QUEUE)
        queued_at, pause = time.monotonic(), _FIRST_PAUSE_SECONDS
        while True:
            outcome: asyncio.Future[T] = asyncio.Future()
            self._waiting.append(_Job(work, expected, charge, queued_at, outcome))
            self._metrics.write_queue.set(len(self._waiting) + self._writing)
            if self._draining is None:
                self._draining = asyncio.create_task(self._drain())
            try:
                return await outcome
            except Locked:  # Retry in a later batch, so that no other job waits for the row.
                if time.monotonic() + pause > queued_at + QUEUE_SECONDS:
                    detail = "Another change to the same data is under way. Try again shortly."
                    raise Unavailable(detail, Cause.CONTENTION) from None
            # A random pause, or two jobs that each need the other's row would collide again.
            await asyncio.sleep(pause * random.random())
            pause = min(2 * pause, _MAX_PAUSE_SECONDS)

    async def close(self) -> None:
        if self._draining is not None:
            await self._draining
        await self._thread.close()

    async def _drain(self) -> None:
        try:
            while self._waiting:
                await self._let_requests_at_hand_join()
                if jobs := self._take():
                    self._writing = len(jobs)
                    await self._write(jobs, time.monotonic() + BATCH_SECONDS)
                self._writing = 0
                self._metrics.write_queue.set(len(self._waiting))
        finally:
            self._draining = None

    async def _let_requests_at_hand_join(self) -> None:
        """Yields to the event loop for as long as more jobs keep coming, to make a larger batch.

        The loop and the writer's thread share the GIL. Running in turns, they store a quarter more
        guesses than side by side.
        """
        joined, until = 0, time.monotonic() + _MAX_JOINING_SECONDS
        while joined < len(self._waiting) < MAX_BATCH and time.monotonic() < until:
            joined = len(self._waiting)
            for _ in range(_LOOP_STEPS_OF_A_REQUEST):
                await asyncio.sleep(0)

    def _take(self) -> list[_Job]:
        stale, jobs = time.monotonic() - QUEUE_SECONDS, list[_Job]()
        while self._waiting and len(jobs) < MAX_BATCH:
            job = self._waiting.popleft()
            if job.queued_at < stale:
                settle(job.outcome, faults.overloaded(Cause.WRITE_QUEUE))
            elif not job.outcome.cancelled():
                jobs.append(job)
        return jobs

    async def _write(self, jobs: list[_Job], deadline: float, tries: int = _TRIES_ALONE) -> None:
        transact = partial(self._transact, jobs, deadline)
        charge = split_among([job.charge for job in jobs])
        try:
            outcomes = await self._thread.run(transact, deadline, charge)
        except Exception as error:
            await self._recover(jobs, error, deadline, tries)
        else:
            for job, outcome in zip(jobs, outcomes, strict=True):
                settle(job.outcome, outcome)

    async def _recover(
        self, jobs: list[_Job], error: Exception, deadline: float, tries: int
    ) -> None:
        lost_race = faults.is_lost_race(error)
        if faults.is_outage(error) and not lost_race:
            faults.log_outage(error)
            for job in jobs:
                settle(job.outcome, faults.outage())
        elif len(jobs) > 1 and not isinstance(error, OtherRelease):
            # It was all rolled back. Halving finds the job at fault and spares the others.
            await self._write(jobs[: len(jobs) // 2], deadline)
            await self._write(jobs[len(jobs) // 2 :], deadline)
        elif lost_race and tries > 1:
            await self._write(jobs, deadline, tries - 1)
        else:
            for job in jobs:
                settle(job.outcome, faults.as_refusal(error) or error)

    def _transact(self, jobs: list[_Job], deadline: float, connection: Connection) -> list[Any]:
        started = time.monotonic()
        batch = Batch(connection, self._clock, [job.expected for job in jobs])
        outcomes = [batch.run(job.work) for job in jobs]
        batch.write()
        if time.monotonic() > deadline:
            raise TimeoutError  # The callers already got 503, so roll back.
        connection.commit()
        self._metrics.record_commit(time.monotonic() - started, *batch.games_started_and_ended())
        return outcomes
