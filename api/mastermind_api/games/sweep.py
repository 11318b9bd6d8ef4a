"""Ends the games that have run out of time, and that no request has met."""

import asyncio
import random

from mastermind_api import play
from mastermind_api.clock import SECOND, Micros
from mastermind_api.db.repository import Locked
from mastermind_api.errors import Unavailable
from mastermind_api.games import store
from mastermind_api.safe_logs import OccasionalWarnings, trace_of
from mastermind_api.service.service import Service
from mastermind_api.service.unit import Expected, UnitOfWork

_GAMES_IN_A_ROUND = 1024
_GAMES_IN_A_BATCH = 64  # Few enough not to delay the guesses that share the batch.
_GRACE: Micros = SECOND // 2  # Lets another worker finish a guess that came in time.
_SET_ASIDE_FOR: Micros = 60 * SECOND


class _LeftForLater(Exception):
    pass


class OverdueGames:
    """Row locks make it harmless for any number of workers to sweep at once."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._set_aside: dict[str, Micros] = {}  # Games that could not be ended, and until when.
        self._warnings = OccasionalWarnings()

    async def end_some(self) -> bool:
        """Ends up to a round's worth of overdue games. True if more may be left."""
        now = self._service.clock() - _GRACE
        self._set_aside = {id: until for id, until in self._set_aside.items() if until > now}
        limit = _GAMES_IN_A_ROUND + len(self._set_aside)
        found, count = await self._service.reader.read(
            lambda snapshot: store.overdue(snapshot, now, limit)
        )
        self._service.metrics.overdue_games.set(count)
        ids, ended = [game_id for game_id in found if game_id not in self._set_aside], 0
        random.shuffle(ids)  # So that workers share the work.
        for start in range(0, len(ids), _GAMES_IN_A_BATCH):
            some = ids[start : start + _GAMES_IN_A_BATCH]
            ended += sum(await asyncio.gather(*(self._end(game_id, now) for game_id in some)))
        return ended > 0 and count > limit

    async def _end(self, game_id: str, now: Micros) -> bool:
        def job(unit: UnitOfWork) -> None:
            try:
                play.end_if_overdue(unit, game_id, now, self._service.arrivals)
            except Locked:  # Skip it: the writer's retries would delay the other games.
                raise _LeftForLater from None

        try:
            await self._service.writer.submit(job, Expected(game_id))
            return True
        except _LeftForLater:
            return False
        except Unavailable:
            raise
        except Exception as error:
            self._set_aside[game_id] = now + _SET_ASIDE_FOR
            self._warnings.warn(f"An overdue game could not be ended\n{trace_of(error)}")
            return False
