from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import bindparam, select

from mastermind_api.model.clock import Micros
from mastermind_api.model.records import Player, Token
from mastermind_api.storage.queries.idleness import idle_players
from mastermind_api.storage.queries.players import ALL, BY_TOKEN, search_key
from mastermind_api.storage.repositories.base import Locked, Repository
from mastermind_api.storage.schema.tables import players, tokens

_IDS: Any = bindparam("ids", expanding=True)
# Any number of servers may hold a player so, and none can then erase them.
_HOLD, _HOLD_BY_TOKEN = (
    query.with_for_update(of=players, read=True, key_share=True, skip_locked=True)
    for query in (ALL.where(players.c.id.in_(_IDS)), BY_TOKEN)
)
_TOKENS = select(*tokens.c["hash", "player_id"])
_BY_HASH = _TOKENS.where(tokens.c.hash.in_(_IDS))


class Players(Repository[Player]):
    """Deleting a player deletes what is theirs, at the end of the batch."""

    _KEY = players.c.id

    def save(self, record: Player) -> None:
        super().save(record)
        self._lock(record, beside_holders=True)

    def delete(self, record: Player) -> None:
        super().delete(record)
        self._lock(record, beside_holders=False)

    def is_idle(self, player: Player, since: Micros) -> bool:
        """Asked once none of their requests is under way, and true until the batch ends."""
        self._require_read(player)
        self._lock(player, beside_holders=False)
        return bool(self._connection.scalar(idle_players(since, players.c.id == player.id)))

    def load_holders(self, hashes: Collection[str]) -> list[Token]:
        """For the batch: in one query, the players of these tokens. Gives the tokens found."""
        rows = self._connection.execute(_HOLD_BY_TOKEN, {"hashes": list(hashes)}).all()
        self._remember(Player(*row) for _, *row in rows)
        return [Token(token_hash, player_id) for token_hash, player_id, *_ in rows]

    def _lock(self, player: Player, *, beside_holders: bool) -> None:
        row = select(players.c.id).filter_by(id=player.id)
        locking = row.with_for_update(key_share=beside_holders, skip_locked=True)
        if self._stored[player.id] and not self._connection.scalar(locking):
            raise Locked

    def _select(self, ids: Collection[str]) -> Iterable[Player]:
        return map(Player._make, self._connection.execute(_HOLD, {"ids": list(ids)}))

    def _insert(self, records: list[Player]) -> None:
        rows = [player._asdict() | {"search_key": search_key(player.name)} for player in records]
        self._connection.execute(players.insert(), rows)

    def _update(self, changes: list[tuple[Player, Player]]) -> None:
        for before, now in changes:
            # Each alone, as another server may have changed the other since the row was read.
            row = players.update().filter_by(id=now.id)
            if now.name != before.name:
                self._connection.execute(row.values(name=now.name, search_key=search_key(now.name)))
            if now.active_at != before.active_at:
                earlier = row.where(players.c.active_at < now.active_at)
                self._connection.execute(earlier.values(active_at=now.active_at))

    def _delete(self, ids: list[str]) -> None:
        self._connection.execute(players.delete().where(players.c.id.in_(ids)))


class Tokens(Repository[Token]):
    """They have no locks. To add or delete one, first save its player, which takes theirs."""

    def load_with(self, holders: Players, hashes: Collection[str]) -> None:
        """For the batch: these tokens, and their players too."""
        if hashes:
            self._remember(holders.load_holders(hashes))
            self.load(hashes)  # Those that are wrong, or whose player is locked.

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
        rows = [{"hash": token.id, "player_id": token.player_id} for token in records]
        self._connection.execute(tokens.insert(), rows)

    def _delete(self, ids: list[str]) -> None:
        self._connection.execute(tokens.delete().where(tokens.c.hash.in_(ids)))
