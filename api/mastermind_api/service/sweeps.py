"""What each worker does with no request: it ends overdue games, and forgets old keys."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable
from contextlib import suppress

from mastermind_api.metrics import SafeGauge
from mastermind_api.model.clock import SECOND, Clock, Micros
from mastermind_api.model.errors import Unavailable
from mastermind_api.runtime.arrivals import Arrivals
from mastermind_api.safe_logs import trace_of
from mastermind_api.service import games, idempotency
from mastermind_api.storage.queries.games import overdue
from mastermind_api.storage.repositories.base import Locked
from mastermind_api.storage.transactions.batch import Expected, UnitOfWork
from mastermind_api.storage.transactions.reader import Reader
from mastermind_api.storage.transactions.writer import Writer

_KEYS_AT_ONCE = 500
_GAMES_IN_A_ROUND = 1024
_GAMES_IN_A_BATCH = 64  # About as costly as the guesses that share the batch, and no more.
_GRACE: Micros = SECOND // 2  # For a guess that came in time, and is waiting in another worker.

log = logging.getLogger("mastermind")


class _LeftForLater(Exception):
    pass


class Sweeps:
    """Row locks make it harmless for any number of workers to sweep at once."""

    def __init__(
        self, reader: Reader, writer: Writer, clock: Clock, arrivals: Arrivals, gauge: SafeGauge
    ) -> None:
        self._reader, self._writer, self._clock = reader, writer, clock
        self._arrivals, self._gauge = arrivals, gauge

    async def run(self) -> None:
        await asyncio.gather(
            _repeat(self.end_overdue_games, seconds=0.5), _repeat(self._forget_old_keys, seconds=60)
        )

    async def end_overdue_games(self) -> bool:
        now = self._clock() - _GRACE
        ids, count = await self._reader.read(
            lambda snapshot: overdue(snapshot, now, _GAMES_IN_A_ROUND), _charge_nobody
        )
        self._gauge.set(count)
        shuffled, ended = random.sample(ids, len(ids)), 0  # So that workers share the work.
        for start in range(0, len(ids), _GAMES_IN_A_BATCH):
            some = shuffled[start : start + _GAMES_IN_A_BATCH]
            ended += sum(await asyncio.gather(*(self._end(game_id, now) for game_id in some)))
        return ended > 0

    async def _end(self, game_id: str, now: Micros) -> bool:
        def job(unit: UnitOfWork) -> None:
            try:
                games.end_if_overdue(unit, game_id, now, self._arrivals)
            except Locked:  # The writer would keep trying, and so hold up the other games.
                raise _LeftForLater from None

        with suppress(_LeftForLater):
            await self._writer.submit(job, Expected(game_id), _charge_nobody)
            return True
        return False

    async def _forget_old_keys(self) -> bool:
        removed = await self._writer.submit(
            lambda unit: idempotency.forget_expired(unit, _KEYS_AT_ONCE), Expected(), _charge_nobody
        )
        return removed >= _KEYS_AT_ONCE


async def _repeat(sweep: Callable[[], Awaitable[bool]], seconds: float) -> None:
    """A sweep does a little, so that guesses hardly wait. It gives True if more may be left."""
    while True:
        try:
            while await sweep():
                await asyncio.sleep(0.02)
        except Unavailable:
            pass  # The next round will catch up.
        except Exception as error:
            log.error("A sweep failed\n%s", trace_of(error))
        await asyncio.sleep(seconds)


def _charge_nobody(_seconds: float) -> None:
    pass
