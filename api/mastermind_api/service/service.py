"""The parts that a worker runs, and the ways in which use cases reach the database."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from mastermind_api.clock import Clock
from mastermind_api.db.kept_replies import Reply, RequestKey
from mastermind_api.db.migration import newest_revision
from mastermind_api.db.repository import Locked
from mastermind_api.db.transactions import RevisionGuard
from mastermind_api.db.urls import parse_url
from mastermind_api.errors import Unavailable
from mastermind_api.metrics import Metrics
from mastermind_api.players.store import Player, find_by_tokens, find_user
from mastermind_api.safe_logs import trace_of
from mastermind_api.service import access
from mastermind_api.service.access import Caller
from mastermind_api.service.arrivals import Arrivals
from mastermind_api.service.hub import Hub
from mastermind_api.service.quotas import Quotas
from mastermind_api.service.reader import Reader, Snapshot
from mastermind_api.service.solver_pool import Solver
from mastermind_api.service.unit import Expected, UnitOfWork
from mastermind_api.service.writer import Writer
from mastermind_api.settings import Settings
from mastermind_core import MastermindError

T = TypeVar("T")

log = logging.getLogger("mastermind")


class NotYet(Exception):
    """A job or a query needs something to be done first. It is undone, and then run again."""

    async def prepare(self, service: "Service", caller: Caller) -> None:
        raise NotImplementedError


class Service:
    """Create and close it inside the event loop. Each of its methods refuses a wrong token."""

    def __init__(self, settings: Settings, clock: Clock, solver: Solver, metrics: Metrics) -> None:
        url, guard = parse_url(settings.database_url), RevisionGuard(newest_revision())
        self.admin_token_hash = access.hash_of_admin_token(settings)
        self.clock, self.solver, self.metrics = clock, solver, metrics
        self.reader, self.writer = Reader(url, guard), Writer(url, guard, clock, metrics)
        self.quotas, self.arrivals = Quotas(), Arrivals()
        self.hub = Hub(self.reader, self.quotas, clock, settings.max_streams, metrics.open_streams)
        self._parts: dict[object, Any] = {}
        polls = self.hub.poll(), self.hub.poll_costly(), self.hub.reread()
        self._chores = list(map(asyncio.create_task, polls))
        self.repeat(self._forget_old_keys, seconds=60)

    def part(self, make: Callable[["Service"], T]) -> T:
        """What one concept keeps in this worker's memory. It is made when it is first needed."""
        if make not in self._parts:
            self._parts[make] = make(self)
        part: T = self._parts[make]
        return part

    def answer(
        self,
        caller: Caller,
        key: RequestKey | None,
        work: Callable[[UnitOfWork, Player | None], Reply],
        game_id: str | None = None,
        challenge_id: str | None = None,
    ) -> Awaitable[Reply]:
        """Check the caller, replay or else work, and keep the reply: all in the next commit.

        With a `game_id`, the caller must be one who may change that game. A `challenge_id`
        only lets the batch load the caller's place in it with the others'.
        """

        def job(unit: UnitOfWork) -> Reply:
            player = _identify(unit, caller)
            if game_id is not None:
                access.require_own(unit.games.get(game_id), caller, player)
            if key and (earlier := unit.replies.replay(key)):
                return earlier
            try:
                reply = work(unit, player)
            except MastermindError:
                # The cause may be the effect of this very key, which another server has just
                # answered. Then the job is undone, and its next run replays.
                if key and unit.replies.replay_afresh(key):
                    raise Locked from None
                raise
            # A kept reply is deleted with its game, or else with its player.
            owner_id = player.id if player and not game_id else None
            return unit.replies.keep(key, reply, owner_id, unit.now) if key else reply

        expected = Expected(game_id, caller.token_hash, key.digest if key else None, challenge_id)
        charge = self.quotas.of(caller.address).charge
        return self.retrying(caller, lambda: self.writer.submit(job, expected, charge))

    def write(self, caller: Caller, work: Callable[[UnitOfWork, Player | None], T]) -> Awaitable[T]:
        """For a change that is safe to repeat, and so keeps no reply."""
        expected, quota = Expected(token_hash=caller.token_hash), self.quotas.of(caller.address)
        return self.writer.submit(
            lambda unit: work(unit, _identify(unit, caller)), expected, quota.charge
        )

    def read(self, caller: Caller, query: Callable[[Snapshot, Player | None], T]) -> Awaitable[T]:
        token_hash, quota = caller.token_hash, self.quotas.of(caller.address)

        def job(snapshot: Snapshot) -> T:
            holders = find_by_tokens(snapshot, [token_hash] if token_hash else [], self.clock())
            player = access.identify(caller, holders.get(token_hash), partial(find_user, snapshot))
            return query(snapshot, player)

        return self.retrying(caller, lambda: self.reader.read(job, quota.charge, quota.reads))

    async def retrying(self, caller: Caller, attempt: Callable[[], Awaitable[T]]) -> T:
        while True:
            try:
                outcome = await attempt()
                break
            except NotYet as not_yet:
                await not_yet.prepare(self, caller)
        if caller.token_hash:  # It has just been found to be a player's.
            self.quotas.of(caller.address).note_player(caller.token_hash)
        return outcome

    def repeat(self, sweep: Callable[[], Awaitable[bool]], seconds: float) -> None:
        """A sweep does a little, so that guesses hardly wait. It gives True if more may be left."""

        async def for_ever() -> None:
            while True:
                try:
                    while await sweep():
                        await asyncio.sleep(0.02)
                except Unavailable:
                    pass  # The next round will catch up.
                except Exception as error:
                    log.error("A sweep failed\n%s", trace_of(error))
                await asyncio.sleep(seconds)

        self._chores.append(asyncio.create_task(for_ever()))

    async def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(
            self.writer.close(), self.reader.close(), asyncio.to_thread(self.solver.close)
        )

    def _forget_old_keys(self) -> Awaitable[bool]:
        return self.writer.submit(lambda unit: unit.replies.forget_expired(unit.now), Expected())


def _identify(unit: UnitOfWork, caller: Caller) -> Player | None:
    token = unit.tokens.get(caller.token_hash) if caller.token_hash else None
    holder = unit.players.get(token.player_id) if token and token.works_at(unit.now) else None
    return access.identify(caller, holder, unit.player_of_user)
