from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import Connection, select

from mastermind_api.model.records import Player
from mastermind_api.storage.players import BY_TOKEN
from mastermind_api.storage.repositories.base import Journal, Locked, Repository
from mastermind_api.storage.tables import players

# Any number of servers may hold a player so, and none can then erase them.
_HOLD: dict[str, Any] = {"read": True, "key_share": True, "skip_locked": True}
_HOLD_BY_TOKEN = BY_TOKEN.with_for_update(**_HOLD)


class Players(Repository[Player]):
    """Deleting a player deletes what is theirs, at the end of the batch."""

    _KEY = players.c.id

    def __init__(self, connection: Connection, journal: Journal) -> None:
        super().__init__(connection, journal)
        self._holders: dict[str, str | None] = {}
        self._locked_tokens: set[str] = set()

    def holder(self, token_hash: str) -> Player | None:
        self._require_job()
        if token_hash not in self._holders:
            self.load_holders([token_hash])
        if token_hash in self._locked_tokens:
            raise Locked
        player_id = self._holders[token_hash]
        return None if player_id is None else self.get(player_id)

    def add(self, record: Player) -> None:
        super().add(record)
        self._holders[record.token_hash] = record.id

    def save(self, record: Player) -> None:
        super().save(record)
        self._lock(record, beside_holders=True)

    def delete(self, record: Player) -> None:
        super().delete(record)
        self._lock(record, beside_holders=False)

    def load_holders(self, hashes: Collection[str]) -> None:
        if hashes:
            rows = self._connection.execute(_HOLD_BY_TOKEN, {"hashes": list(hashes)}).all()
            self._remember(found := list(map(Player._make, rows)))
            self._holders |= dict.fromkeys(hashes) | {p.token_hash: p.id for p in found}
            missing = [token_hash for token_hash in hashes if not self._holders[token_hash]]
            self._locked_tokens |= self._skipped(players.c.token_hash, missing)

    def _lock(self, player: Player, *, beside_holders: bool) -> None:
        row = select(players.c.id).filter_by(id=player.id)
        locking = row.with_for_update(key_share=beside_holders, skip_locked=True)
        if self._stored[player.id] and not self._connection.scalar(locking):
            raise Locked

    def _select(self, ids: Collection[str]) -> Iterable[Player]:
        query = select(*players.c[Player._fields]).where(players.c.id.in_(ids))
        return map(Player._make, self._connection.execute(query.with_for_update(**_HOLD)))

    def _insert(self, records: list[Player]) -> None:
        self._connection.execute(players.insert(), [player._asdict() for player in records])

    def _update(self, changes: list[tuple[Player, Player]]) -> None:
        for _, player in changes:
            renaming = players.update().filter_by(id=player.id).values(name=player.name)
            self._connection.execute(renaming)

    def _delete(self, ids: list[str]) -> None:
        self._connection.execute(players.delete().where(players.c.id.in_(ids)))
