from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import bindparam, select

from mastermind_api.model.clock import Micros
from mastermind_api.model.records import Player, Token
from mastermind_api.storage.queries.idleness import idle_players
from mastermind_api.storage.queries.players import ALL, search_key
from mastermind_api.storage.repositories.base import Locked, Repository
from mastermind_api.storage.schema.tables import challenges, players, tokens

_IDS: Any = bindparam("ids", expanding=True)
# FOR KEY SHARE: allows the player's concurrent requests, and blocks their deletion.
_HOLD = ALL.where(players.c.id.in_(_IDS)).with_for_update(
    read=True, key_share=True, skip_locked=True
)
_TOKENS = select(*tokens.c["hash", "player_id", "created_at", "expires_at"])
_BY_HASH = _TOKENS.where(tokens.c.hash.in_(_IDS))


class Players(Repository[Player]):
    """Deleting a player deletes what is theirs, at the end of the batch."""

    _KEY = players.c.id

    def save(self, record: Player) -> None:
        super().save(record)
        self._lock(record, allow_requests=True)

    def delete(self, record: Player) -> None:
        super().delete(record)
        self._lock(record, allow_requests=False)

    def is_idle(self, player: Player, since: Micros) -> bool:
        """Locks the player first, so that the answer stays true until the batch ends."""
        self._require_read(player)
        self._lock(player, allow_requests=False)
        return bool(self._connection.scalar(idle_players(since, players.c.id == player.id)))

    def _lock(self, player: Player, *, allow_requests: bool) -> None:
        row = select(players.c.id).filter_by(id=player.id)
        locking = row.with_for_update(key_share=allow_requests, skip_locked=True)
        if self._stored[player.id] and not self._connection.scalar(locking):
            raise Locked

    def _select(self, ids: Collection[str]) -> Iterable[Player]:
        return map(Player._make, self._connection.execute(_HOLD, {"ids": list(ids)}))

    def _insert(self, records: list[Player]) -> None:
        rows = [player._asdict() | {"search_key": search_key(player.name)} for player in records]
        self._connection.execute(players.insert(), rows)

    def _update(self, changes: list[tuple[Player, Player]]) -> None:
        for before, now in changes:
            # Only the column that changed is set: another server may have changed the other one.
            row = players.update().filter_by(id=now.id)
            if now.name != before.name:
                self._connection.execute(row.values(name=now.name, search_key=search_key(now.name)))
            if now.active_at != before.active_at:
                earlier = row.where(players.c.active_at < now.active_at)
                self._connection.execute(earlier.values(active_at=now.active_at))

    def _delete(self, ids: list[str]) -> None:
        hosted = challenges.update().where(challenges.c.host_id.in_(ids))
        self._connection.execute(hosted.values(name=None))  # The host wrote it, so it goes too.
        self._connection.execute(players.delete().where(players.c.id.in_(ids)))


class Tokens(Repository[Token]):
    """Tokens are not locked. To add or delete one, first save its player, to lock that row."""

    def of_player(self, player_id: str) -> list[Token]:
        """As they are now, even if another server has revoked one that this batch had read."""
        self._require_job()
        rows = self._connection.execute(_TOKENS.filter_by(player_id=player_id))
        self._remember(stored := set(map(Token._make, rows)))
        owned = (token for token in self._known() if token.player_id == player_id)
        return [token for token in owned if token in stored or self._stored[token.id] is None]

    def _select(self, ids: Collection[str]) -> Iterable[Token]:
        return map(Token._make, self._connection.execute(_BY_HASH, {"ids": list(ids)}))

    def _insert(self, records: list[Token]) -> None:
        rows = [dict(zip(_TOKENS.selected_columns.keys(), token, strict=True)) for token in records]
        self._connection.execute(tokens.insert(), rows)

    def _delete(self, ids: list[str]) -> None:
        self._connection.execute(tokens.delete().where(tokens.c.hash.in_(ids)))
