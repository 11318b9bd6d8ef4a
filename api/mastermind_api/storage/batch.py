"""One transaction shared by many requests: read together, change in memory, write together."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import Connection

from mastermind_api.model.records import KeptReply, Player, StoredGame
from mastermind_api.storage import games, players, replies


class Needs(NamedTuple):
    """What a job will ask its batch for."""

    game_id: str | None = None
    token_hash: str | None = None
    reply_digest: str | None = None


class Batch:
    """Each job sees the changes of the jobs before it. Games stay locked until the commit."""

    def __init__(self, connection: Connection, needs: Iterable[Needs]) -> None:
        ids, hashes, digests = (set(filter(None, column)) for column in zip(*needs, strict=True))
        self._connection = connection
        # Games come first: once they are locked, every reply kept for them is visible.
        locked = games.lock(connection, ids) if ids else []
        self._written = {loaded.stored.id: loaded for loaded in locked}
        self._players = players.find_by_tokens(connection, hashes)
        self._replies = replies.find_all(connection, digests) if digests else {}
        self._added: list[StoredGame] = []
        self._changed: dict[str, StoredGame] = {}
        self._kept: list[KeptReply] = []

    def game(self, game_id: str) -> StoredGame | None:
        loaded = self._written.get(game_id)
        return self._changed.get(game_id, loaded.stored) if loaded else None

    def player(self, token_hash: str | None) -> Player | None:
        return self._players.get(token_hash)

    def reply(self, digest: str) -> KeptReply | None:
        return self._replies.get(digest)

    def add(self, stored: StoredGame) -> None:
        self._added.append(stored)

    def save(self, stored: StoredGame) -> None:
        self._changed[stored.id] = stored

    def keep(self, reply: KeptReply) -> None:
        self._replies[reply.digest] = reply
        self._kept.append(reply)

    def delete_games(self, ids: Collection[str]) -> None:
        games.delete(self.flush(), ids)
        for game_id in ids:
            self._written.pop(game_id, None)

    def delete_player(self, player_id: str) -> bool:
        """Deletes the player's games too."""
        existed = players.delete(self.flush(), player_id)
        self._players = {key: p for key, p in self._players.items() if p.id != player_id}
        self._written = {
            game_id: loaded
            for game_id, loaded in self._written.items()
            if loaded.stored.player_id != player_id
        }
        return existed

    def flush(self) -> Connection:
        """Write what is pending. The connection then serves a job's rarer queries."""
        if self._added:
            games.insert(self._connection, self._added)
        if self._changed:
            changes = [(self._written[stored.id], stored) for stored in self._changed.values()]
            games.update(self._connection, changes)
            for loaded, stored in changes:
                self._written[stored.id] = games.Loaded(loaded.number, stored)
        if self._kept:
            replies.insert(self._connection, self._kept)
        self._added, self._changed, self._kept = [], {}, []
        return self._connection
