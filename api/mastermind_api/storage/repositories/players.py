from collections.abc import Collection, Iterable

from sqlalchemy import Connection, select

from mastermind_api.model.records import Player
from mastermind_api.storage.players import find_by_tokens
from mastermind_api.storage.repositories.base import Journal, Repository
from mastermind_api.storage.tables import players


class Players(Repository[Player]):
    """Deleting a player deletes what is theirs, at the end of the batch."""

    def __init__(self, connection: Connection, journal: Journal) -> None:
        super().__init__(connection, journal)
        self._holders: dict[str, str | None] = {}

    def holder(self, token_hash: str) -> Player | None:
        self._require_job()
        if token_hash not in self._holders:
            self.load_holders([token_hash])
        player_id = self._holders[token_hash]
        return None if player_id is None else self.get(player_id)

    def add(self, record: Player) -> None:
        super().add(record)
        self._holders[record.token_hash] = record.id

    def load_holders(self, hashes: Collection[str]) -> None:
        found = find_by_tokens(self._connection, hashes)
        self._remember(found.values())
        self._holders |= {key: found[key].id if key in found else None for key in hashes}

    def _select(self, ids: Collection[str]) -> Iterable[Player]:
        query = select(*players.c[Player._fields]).where(players.c.id.in_(ids))
        return map(Player._make, self._connection.execute(query))

    def _insert(self, records: list[Player]) -> None:
        self._connection.execute(players.insert(), [player._asdict() for player in records])

    def _update(self, changes: list[tuple[Player, Player]]) -> None:
        for _, player in changes:
            renaming = players.update().filter_by(id=player.id).values(name=player.name)
            self._connection.execute(renaming)

    def _delete(self, ids: list[str]) -> None:
        self._connection.execute(players.delete().where(players.c.id.in_(ids)))
