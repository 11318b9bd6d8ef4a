"""The commonest read, a game by its id: requests that arrive together share their queries.

With a transaction and two queries of its own for each read, a worker answers a fifth as many.
"""

import asyncio
from typing import NamedTuple

from mastermind_api.db.transactions import Charge, settle, split_among
from mastermind_api.games import store
from mastermind_api.games.store import StoredGame
from mastermind_api.players.store import Player, find_by_tokens
from mastermind_api.service.reader import Snapshot
from mastermind_api.service.service import Service

_MAX_TOGETHER = 64
_PATIENCE_SECONDS = 0.05

Found = tuple[StoredGame | None, Player | None]


class _Wanted(NamedTuple):
    game_id: str
    token_hash: str | None
    charge: Charge
    outcome: asyncio.Future[Found]


class GameFinder:
    def __init__(self, service: Service) -> None:
        self._reader, self._clock = service.reader, service.clock
        self._wanted: list[_Wanted] = []  # The requests that the next read will answer.
        self._last_read: asyncio.Task[None] | None = None

    def find(self, game_id: str, token_hash: str | None, charge: Charge) -> asyncio.Future[Found]:
        """The game and the token's player, from a snapshot taken after this call."""
        if len(self._wanted) in (0, _MAX_TOGETHER):
            self._wanted = []
            self._last_read = asyncio.create_task(self._read(self._wanted, self._last_read))
        outcome: asyncio.Future[Found] = asyncio.Future()
        self._wanted.append(_Wanted(game_id, token_hash, charge, outcome))
        return outcome

    async def _read(self, wanted: list[_Wanted], before: asyncio.Task[None] | None) -> None:
        # Wait for the previous read, and gather requests meanwhile. Two would only share the GIL.
        if before is not None and not before.done():
            await asyncio.wait([before], timeout=_PATIENCE_SECONDS)
        if wanted is self._wanted:
            self._wanted = []
        ids, hashes, charges, outcomes = zip(*wanted, strict=True)

        def query(snapshot: Snapshot) -> list[Found]:
            holders = find_by_tokens(snapshot, set(hashes) - {None}, self._clock())
            found = store.find_all(snapshot, set(ids))
            return [(found.get(one.game_id), holders.get(one.token_hash)) for one in wanted]

        results: list[Found] | list[Exception]
        try:
            results = await self._reader.read(query, split_among(charges))
        except Exception as error:
            results = [error] * len(wanted)
        for outcome, result in zip(outcomes, results, strict=True):
            settle(outcome, result)
