"""How `prune` runs its jobs: in short transactions, so that a running server hardly waits."""

import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from sqlalchemy import URL, Connection
from sqlalchemy.exc import DBAPIError

from mastermind_api import clock
from mastermind_api.clock import Micros
from mastermind_api.db import faults, idleness, migration
from mastermind_api.db.engine import connect
from mastermind_api.db.repository import Locked
from mastermind_api.db.transactions import RevisionGuard
from mastermind_api.service.unit import Batch, Expected, UnitOfWork

_BATCH_SECONDS = 0.02
_TRIES = 100

Job = Callable[[UnitOfWork], bool]
"""A job returns True when it is done, and False to be run again."""


@contextmanager
def pruning(url: URL, since: Micros) -> Iterator["Pruning"]:
    migration.require_current(url)
    with connect(url, writes=False) as reading, connect(url, writes=True) as writing:
        yield Pruning(reading, writing, since)


class Pruning:
    def __init__(self, reading: Connection, writing: Connection, since: Micros) -> None:
        self._reading, self._writing, self.since = reading, writing, since
        self._guard = RevisionGuard(migration.newest_revision())
        self.deleted: Counter[str] = Counter()  # How many rows the jobs have deleted, by table.

    def delete_games_without_a_player(self, *, dry_run: bool) -> int:
        count = last = 0
        while numbers := idleness.abandoned_games(self._reading, self.since, after=last):
            self._reading.rollback()
            last = numbers[-1]
            if dry_run:
                count += len(numbers)
                continue
            with self._transaction():
                count += idleness.delete_abandoned_games(self._writing, self.since, numbers)
        self._reading.rollback()
        return count

    def find_idle(self) -> idleness.Idle:
        with self._reading.begin():
            return idleness.find(self._reading, self.since)

    def run(self, jobs: Iterable[Job]) -> Iterator[int]:
        """Gives the number done after each commit. What stays locked is left for next time."""
        waiting, done = deque((job, _TRIES) for job in jobs), 0
        yield done
        while waiting:
            taken: list[tuple[Job, int]] = []
            try:
                outcomes = self._commit_some(waiting, taken)
            except DBAPIError as error:
                if not faults.is_lost_race(error):
                    raise
                outcomes = [Locked()] * len(taken)
            for (job, tries), outcome in zip(taken, outcomes, strict=True):
                if outcome is False:
                    waiting.appendleft((job, tries))
                elif isinstance(outcome, Locked) and tries:
                    waiting.append((job, tries - 1))
                elif isinstance(outcome, Exception) and not isinstance(outcome, Locked):
                    raise outcome
                else:
                    done += 1
            yield done

    def _commit_some(
        self, waiting: deque[tuple[Job, int]], taken: list[tuple[Job, int]]
    ) -> list[object]:
        with self._transaction():
            batch, outcomes = Batch(self._writing, clock.now, [Expected()]), list[object]()
            deadline = time.monotonic() + _BATCH_SECONDS
            while waiting and (not taken or time.monotonic() < deadline):
                taken.append(waiting.popleft())
                outcomes.append(batch.run(taken[-1][0]))
            batch.write()
        self.deleted += batch.deleted()
        return outcomes

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._writing.begin():
            self._guard.check(self._writing)
            started = time.monotonic()
            yield
        time.sleep(time.monotonic() - started)  # Pause, so that servers get their turn to write.
