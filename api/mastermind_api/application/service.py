"""The parts that a worker runs, and how use cases reach the database."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from sqlalchemy import Connection

from mastermind_api.application import access
from mastermind_api.application.access import Caller
from mastermind_api.application.hub import Hub
from mastermind_api.application.idempotency import KEPT_FOR, RequestKey
from mastermind_api.application.solver import SolverPool
from mastermind_api.model import clock
from mastermind_api.model.errors import Unavailable
from mastermind_api.model.records import Player
from mastermind_api.settings import Settings
from mastermind_api.storage import players, replies
from mastermind_api.storage.batch import Batch, Needs
from mastermind_api.storage.engines import parse_url
from mastermind_api.storage.finder import GameFinder
from mastermind_api.storage.reader import Reader
from mastermind_api.storage.writer import Writer

T = TypeVar("T")

_SWEEP_SECONDS = 60
_SWEEP_CHUNK = 500

log = logging.getLogger("mastermind")


class Service:
    """Made inside the event loop, and closed there."""

    def __init__(self, settings: Settings) -> None:
        url = parse_url(settings.database_url)
        admin_token = settings.admin_token.get_secret_value()
        self.admin_token_hash = access.hash_token(admin_token) if admin_token else None
        self.reader = Reader(url)
        self.finder = GameFinder(self.reader)
        self.solver = SolverPool()
        self.hub = Hub(self.reader, settings.max_streams)
        self._writer = Writer(url)
        self._chores = [asyncio.create_task(chore) for chore in (self._sweep(), self.hub.poll())]

    async def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await self._writer.close()
        self.reader.close()
        self.solver.close()

    def read(self, caller: Caller, query: Callable[[Connection, Player | None], T]) -> Awaitable[T]:
        """Run a query on one snapshot, for the caller's player. A wrong token raises."""
        token_hash = caller.token_hash

        def identified(connection: Connection) -> T:
            holders = players.find_by_tokens(connection, [token_hash] if token_hash else [])
            return query(connection, access.identify(caller, holders.get(token_hash)))

        return self.reader.read(identified)

    def write(
        self,
        caller: Caller,
        work: Callable[[Batch, Player | None], T],
        game_id: str | None = None,
        retry: RequestKey | None = None,
    ) -> Awaitable[T]:
        """As `read`, in the next commit. `work` may ask its batch for this game and this retry."""
        token_hash = caller.token_hash

        def identified(batch: Batch) -> T:
            return work(batch, access.identify(caller, batch.player(token_hash)))

        needs = Needs(game_id, token_hash, retry.digest if retry else None)
        return self._writer.submit(identified, needs)

    async def _sweep(self) -> None:
        """Remove expired idempotency keys, a few at a time so that guesses hardly wait."""

        def remove_some(batch: Batch) -> int:
            return replies.delete_older(batch.flush(), clock.now() - KEPT_FOR, _SWEEP_CHUNK)

        while True:
            try:
                while await self._writer.submit(remove_some, Needs()) == _SWEEP_CHUNK:
                    await asyncio.sleep(0.02)
            except Unavailable:
                pass  # Already logged, and the next round will catch up.
            except Exception:
                log.exception("Expired idempotency keys could not be removed")
            await asyncio.sleep(_SWEEP_SECONDS)
