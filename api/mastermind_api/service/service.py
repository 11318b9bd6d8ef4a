"""The parts that a worker runs, and the ways in which use cases reach the database."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from mastermind_api.metrics import Metrics
from mastermind_api.model.clock import Clock
from mastermind_api.model.records import Player, StoredGame, new_id
from mastermind_api.runtime.arrivals import Arrivals
from mastermind_api.runtime.hub import Hub
from mastermind_api.runtime.quotas import Quotas
from mastermind_api.runtime.solver_pool import Solver
from mastermind_api.runtime.windows import Windows
from mastermind_api.service.sweeps import Sweeps
from mastermind_api.settings import Settings
from mastermind_api.steps import access, games, idempotency
from mastermind_api.steps.access import Caller
from mastermind_api.steps.idempotency import Reply, RequestKey
from mastermind_api.storage.engine.revision import RevisionGuard
from mastermind_api.storage.engine.urls import parse_url
from mastermind_api.storage.maintenance.migration import newest_revision
from mastermind_api.storage.queries import players
from mastermind_api.storage.transactions.batch import Expected, UnitOfWork
from mastermind_api.storage.transactions.finder import GameFinder
from mastermind_api.storage.transactions.reader import Reader, Snapshot
from mastermind_api.storage.transactions.writer import Writer

T = TypeVar("T")


class Service:
    """Create and close it inside the event loop. Each of its methods refuses a wrong token."""

    def __init__(self, settings: Settings, clock: Clock, solver: Solver, metrics: Metrics) -> None:
        url = parse_url(settings.database_url)
        self.admin_token_hash = access.hash_of_admin_token(settings)
        self.clock, self.solver = clock, solver
        guard = RevisionGuard(newest_revision())
        self._reader, self._writer = Reader(url, guard), Writer(url, guard, clock, metrics)
        self._finder = GameFinder(self._reader, clock)
        self.quotas, self.arrivals = Quotas(), Arrivals()
        self.wrong_join_codes = Windows(most=60, seconds=60)  # By address.
        self.being_marked: set[str] = set()  # Contests for whose report the solver is at work.
        self._trial: asyncio.Future[Any] | None = None
        self.hub = Hub(self._reader, self.quotas, clock, settings.max_streams, metrics.open_streams)
        sweeps = Sweeps(self._reader, self._writer, clock, self.arrivals, metrics.overdue_games)
        chores = sweeps.run(), self.hub.poll(), self.hub.reread()
        self._chores = list(map(asyncio.create_task, chores))

    async def answer(
        self,
        caller: Caller,
        key: RequestKey | None,
        work: Callable[[UnitOfWork, Player | None], Reply],
        game_id: str | None = None,
        challenge_id: str | None = None,
    ) -> Reply:
        """Check the caller, replay or else work, and keep the reply: all in the next commit.

        With a `game_id`, the caller must be one who may change that game. A `challenge_id`
        only lets the batch load the caller's place in it with the others'.
        """

        def job(unit: UnitOfWork) -> Reply:
            player = _identify(unit, caller)
            if game_id is not None:
                access.require_own(unit.games.get(game_id), caller, player)
            if key and (earlier := idempotency.replay(unit, key)):
                return earlier
            reply = work(unit, player)
            owner_id = player.id if player and not game_id else None  # It is deleted with them.
            return idempotency.keep(unit, key, reply, owner_id) if key else reply

        expected = Expected(game_id, caller.token_hash, key.digest if key else None, challenge_id)
        while True:
            try:
                return await self._writer.submit(
                    job, expected, self.quotas.of(caller.address).charge
                )
            except games.Overdue as overdue:
                await self._end(caller, overdue)

    def write(self, caller: Caller, work: Callable[[UnitOfWork, Player | None], T]) -> Awaitable[T]:
        """For a change that is safe to repeat, and so keeps no reply."""
        expected, quota = Expected(token_hash=caller.token_hash), self.quotas.of(caller.address)
        return self._writer.submit(
            lambda unit: work(unit, _identify(unit, caller)), expected, quota.charge
        )

    def read(self, caller: Caller, query: Callable[[Snapshot, Player | None], T]) -> Awaitable[T]:
        token_hash = caller.token_hash

        def identified(snapshot: Snapshot) -> T:
            hashes = [token_hash] if token_hash else []
            holders = players.find_by_tokens(snapshot, hashes, self.clock())
            return query(snapshot, access.identify(caller, holders.get(token_hash)))

        quota = self.quotas.of(caller.address)
        return self._reader.read(identified, quota.charge, quota.reads)

    async def read_game(self, caller: Caller, game_id: str) -> StoredGame:
        charge = self.quotas.of(caller.address).charge
        stored, holder = await self._finder.find(game_id, caller.token_hash, charge)
        access.identify(caller, holder)
        return await self.current(caller, access.require_game(stored))

    async def current(self, caller: Caller, stored: StoredGame) -> StoredGame:
        """The game that was just read or, if it has run out of time, the game once ended."""
        try:
            return games.require_current(stored, self.clock())
        except games.Overdue as overdue:
            await self._end(caller, overdue)
        return await self.read_game(caller, stored.id)

    async def check_database(self, caller: Caller) -> None:
        """Raises unless a read and a commit succeed. Callers that come together share one trial."""
        if self._trial is None or self._trial.done():
            charge, no_game = self.quotas.of(caller.address).charge, new_id()
            self._trial = asyncio.gather(
                self._finder.find(no_game, None, charge),
                self._writer.submit(
                    lambda unit: unit.replies.prove_writable(), Expected(no_game), charge
                ),
            )
        await asyncio.shield(self._trial)

    async def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(
            self._writer.close(), self._reader.close(), asyncio.to_thread(self.solver.close)
        )

    def _end(self, caller: Caller, overdue: games.Overdue) -> Awaitable[None]:
        return self._writer.submit(
            lambda unit: games.end_if_overdue(unit, overdue.game_id, overdue.now, self.arrivals),
            Expected(overdue.game_id),
            self.quotas.of(caller.address).charge,
        )


def _identify(unit: UnitOfWork, caller: Caller) -> Player | None:
    token = unit.tokens.get(caller.token_hash) if caller.token_hash else None
    holder = unit.players.get(token.player_id) if token and token.works_at(unit.now) else None
    return access.identify(caller, holder)
