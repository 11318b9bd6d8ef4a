"""What each worker does with no request: it ends overdue games and duels, and forgets old keys."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable
from functools import partial

from mastermind_api.metrics import SafeGauge
from mastermind_api.model.clock import SECOND, Clock, Micros
from mastermind_api.model.errors import Unavailable
from mastermind_api.runtime.arrivals import Arrivals
from mastermind_api.safe_logs import OccasionalWarnings, trace_of
from mastermind_api.steps import duels, games, idempotency
from mastermind_api.storage.queries.duels import unanswered_by_the_computer
from mastermind_api.storage.queries.games import overdue
from mastermind_api.storage.repositories.base import Locked
from mastermind_api.storage.transactions.batch import Expected, UnitOfWork
from mastermind_api.storage.transactions.reader import Reader
from mastermind_api.storage.transactions.writer import Writer

_KEYS_AT_ONCE = 500
_GAMES_IN_A_ROUND = 1024
_GAMES_IN_A_BATCH = 64  # Few enough not to delay the guesses that share the batch.
_GRACE: Micros = SECOND // 2  # Lets another worker finish a guess that came in time.
_SET_ASIDE_FOR: Micros = 60 * SECOND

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
        self._set_aside: dict[str, Micros] = {}  # Games that could not be ended, and until when.
        self._warnings = OccasionalWarnings()

    async def run(self) -> None:
        await asyncio.gather(
            _repeat(self._end_overdue_games, seconds=0.5),
            _repeat(self._forget_old_keys, seconds=60),
            _repeat(self._end_forgotten_duels, seconds=3600),
        )

    async def _end_overdue_games(self) -> bool:
        now = self._clock() - _GRACE
        self._set_aside = {id: until for id, until in self._set_aside.items() if until > now}
        limit = _GAMES_IN_A_ROUND + len(self._set_aside)
        found, count = await self._reader.read(
            lambda snapshot: overdue(snapshot, now, limit), _charge_nobody
        )
        self._gauge.set(count)
        ids, ended = [game_id for game_id in found if game_id not in self._set_aside], 0
        random.shuffle(ids)  # So that workers share the work.
        for start in range(0, len(ids), _GAMES_IN_A_BATCH):
            some = ids[start : start + _GAMES_IN_A_BATCH]
            ended += sum(await asyncio.gather(*(self._end(game_id, now) for game_id in some)))
        return ended > 0 and count > limit

    async def _end(self, game_id: str, now: Micros) -> bool:
        def job(unit: UnitOfWork) -> None:
            try:
                games.end_if_overdue(unit, game_id, now, self._arrivals)
            except Locked:  # Skip it: the writer's retries would delay the other games.
                raise _LeftForLater from None

        try:
            await self._writer.submit(job, Expected(game_id), _charge_nobody)
            return True
        except _LeftForLater:
            return False
        except Unavailable:
            raise
        except Exception as error:
            self._set_aside[game_id] = now + _SET_ASIDE_FOR
            self._warnings.warn(f"An overdue game could not be ended\n{trace_of(error)}")
            return False

    async def _end_forgotten_duels(self) -> bool:
        for game_id in await self._reader.read(unanswered_by_the_computer, _charge_nobody):
            job = partial(duels.catch_up, game_id=game_id)
            await self._writer.submit(job, Expected(game_id), _charge_nobody)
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
