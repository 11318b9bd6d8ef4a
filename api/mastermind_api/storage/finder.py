"""The commonest read, a game by its id: requests that arrive together share their queries."""

import asyncio

from sqlalchemy import Connection

from mastermind_api.model.records import Player, StoredGame
from mastermind_api.storage import games, players
from mastermind_api.storage.reader import Reader

_MAX_TOGETHER = 64
_PATIENCE_SECONDS = 0.05

_Wanted = list[tuple[str, str | None]]
_Found = tuple[dict[str, StoredGame], players.Holders]


class GameFinder:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._wanted: _Wanted = []
        self._next_read: asyncio.Task[_Found] | None = None
        self._last_read: asyncio.Task[_Found] | None = None

    async def find(
        self, game_id: str, token_hash: str | None
    ) -> tuple[StoredGame | None, Player | None]:
        """The game and the token's player, from a snapshot taken after this call."""
        if self._next_read is None or len(self._wanted) == _MAX_TOGETHER:
            self._wanted = []
            self._next_read = asyncio.create_task(self._read(self._wanted, self._last_read))
            self._last_read = self._next_read
        self._wanted.append((game_id, token_hash))
        found_games, found_players = await asyncio.shield(self._next_read)
        return found_games.get(game_id), found_players.get(token_hash)

    async def _read(self, wanted: _Wanted, before: asyncio.Task[_Found] | None) -> _Found:
        # Requests join meanwhile. Threads that read side by side would only fight for the GIL.
        if before is not None and not before.done():
            await asyncio.wait([before], timeout=_PATIENCE_SECONDS)
        if wanted is self._wanted:
            self._next_read = None
        ids = {game_id for game_id, _ in wanted}
        hashes = {token_hash for _, token_hash in wanted if token_hash}

        def query(connection: Connection) -> _Found:
            by_id = {stored.id: stored for stored in games.find_all(connection, ids)}
            return by_id, players.find_by_tokens(connection, hashes)

        return await self._reader.read(query)
