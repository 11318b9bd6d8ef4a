"""The commonest read, a game by its id: requests that arrive together share their queries."""

import asyncio
from typing import NamedTuple

from mastermind_api.model.records import Player, StoredGame
from mastermind_api.storage import games, players
from mastermind_api.storage.reader import Reader, Snapshot
from mastermind_api.storage.threads import Charge, split_among

_MAX_TOGETHER = 64
_PATIENCE_SECONDS = 0.05

_Found = tuple[dict[str, StoredGame], players.Holders]


class _Wanted(NamedTuple):
    game_id: str
    token_hash: str | None
    charge: Charge


class GameFinder:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._wanted: list[_Wanted] = []
        self._next_read: asyncio.Task[_Found] | None = None
        self._last_read: asyncio.Task[_Found] | None = None

    async def find(
        self, game_id: str, token_hash: str | None, charge: Charge
    ) -> tuple[StoredGame | None, Player | None]:
        """The game and the token's player, from a snapshot taken after this call."""
        if self._next_read is None or len(self._wanted) == _MAX_TOGETHER:
            self._wanted = []
            self._next_read = asyncio.create_task(self._read(self._wanted, self._last_read))
            self._last_read = self._next_read
        self._wanted.append(_Wanted(game_id, token_hash, charge))
        found_games, found_players = await asyncio.shield(self._next_read)
        return found_games.get(game_id), found_players.get(token_hash)

    async def _read(self, wanted: list[_Wanted], before: asyncio.Task[_Found] | None) -> _Found:
        # Requests join meanwhile. Threads that read side by side would only fight for the GIL.
        if before is not None and not before.done():
            await asyncio.wait([before], timeout=_PATIENCE_SECONDS)
        if wanted is self._wanted:
            self._next_read = None
        ids, hashes, charges = zip(*wanted, strict=True)

        def query(snapshot: Snapshot) -> _Found:
            holders = players.find_by_tokens(snapshot, set(hashes) - {None})
            return games.find_all(snapshot, set(ids)), holders

        return await self._reader.read(query, split_among(charges))
