"""The records of players, their tokens and a bot's users, and their SQL."""

import hashlib
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from mastermind_api.clock import Micros
from mastermind_api.db.idleness import idle_players
from mastermind_api.db.queries import Newest, newest_rows
from mastermind_api.db.repository import Locked, Repository
from mastermind_api.db.tables import challenges, games, players, tokens, users
from mastermind_api.db.values import kind_of
from mastermind_core import Status
from mastermind_core.statistics import BoardShape, Tally

_IDS: Any = bindparam("ids", expanding=True)
_TOKENS = select(*tokens.c["hash", "player_id", "created_at", "expires_at"])
_BY_HASH = _TOKENS.where(tokens.c.hash.in_(_IDS))


class Player(NamedTuple):
    id: str
    name: str
    created_at: Micros
    active_at: Micros  # Latest activity that is recorded nowhere else. `prune` reads it.


class Token(NamedTuple):
    id: str  # The token's hash. The token itself is never stored.
    player_id: str
    created_at: Micros
    expires_at: Micros | None = None

    def works_at(self, now: Micros) -> bool:
        return self.expires_at is None or now < self.expires_at


class User(NamedTuple):
    """A player for whom a bot acts."""

    id: str
    bot_id: str
    external_id: str
    player_id: str
    created_at: Micros

    @staticmethod
    def id_of(bot_id: str, external_id: str) -> str:
        # A hash, since PostgreSQL logs a key for which two servers have raced.
        return hashlib.sha256(f"{bot_id} {external_id}".encode()).hexdigest()[:32]


Holders = dict[str | None, Player]
"""Players by the hash of their token. Looking up None, for no token, finds nobody."""

_ALL = select(*players.c[Player._fields])
_BY_TOKEN = (
    select(tokens.c.hash, *_ALL.selected_columns)
    .join_from(tokens, players)
    .where(tokens.c.hash.in_(bindparam("hashes", expanding=True)))
    .where(tokens.c.expires_at.is_(None) | (tokens.c.expires_at > bindparam("now")))
)
_BY_USER = _ALL.join(users, users.c.player_id == players.c.id).where(users.c.id == bindparam("id"))


def find_by_tokens(connection: Connection, hashes: Collection[str], now: Micros) -> Holders:
    rows = (
        connection.execute(_BY_TOKEN, {"hashes": list(hashes), "now": now}).all() if hashes else ()
    )
    return {token_hash: Player(*player) for token_hash, *player in rows}


def find_user(connection: Connection, user_id: str) -> Player | None:
    row = connection.execute(_BY_USER, {"id": user_id}).first()
    return Player._make(row) if row else None


def users_of(connection: Connection, bot_id: str, before: Newest | None, limit: int) -> list[User]:
    rows = connection.execute(newest_rows(select(users), {"bot_id": bot_id}, before, limit))
    return list(map(User._make, rows))


def count_lasting_tokens(connection: Connection, player_id: str) -> int:
    query = select(func.count()).select_from(tokens).filter_by(player_id=player_id, expires_at=None)
    return connection.execute(query).scalar_one()


def newest_first(
    connection: Connection, name: str | None, before: Newest | None, limit: int
) -> list[Player]:
    query = _ALL if name is None else _ALL.where(players.c.search_key.contains(search_key(name)))
    rows = connection.execute(newest_rows(query, {}, before, limit))
    return list(map(Player._make, rows))


def search_key(name: str) -> str:
    """The name without case, as hex bytes: no database's locale or encoding can misread those.

    Turkish has an i with a dot and one without, in both cases. All four count as one letter.
    """
    return name.upper().casefold().replace("i\u0307", "i").encode().hex(" ")


def names(connection: Connection, ids: Collection[str]) -> dict[str, str]:
    query = select(*players.c["id", "name"]).where(players.c.id.in_(ids))
    return {row.id: row.name for row in connection.execute(query)} if ids else {}


def tallies(connection: Connection, player_id: str) -> list[Tally]:
    alike = games.c[(*BoardShape._fields, "status", "attempts", "hints_used", "code_chosen")]
    # Games are grouped by whether they have these, and any one of a group stands for its kind.
    links = games.c["challenge_id", "round", "duel_id"]
    query = (
        select(*alike, *map(func.min, links), func.count())
        .where(games.c.player_id == player_id)
        .group_by(*alike, *(link.is_(None) for link in links))
    )
    return [_tally(*row) for row in connection.execute(query)]


def _tally(*row: Any) -> Tally:
    *board, status, attempts, hints_used, code_chosen, challenge_id, round, duel_id, count = row
    kind = kind_of(challenge_id, round, duel_id, code_chosen)
    return Tally(BoardShape(*board), kind, Status(status), attempts, hints_used, count)


# FOR KEY SHARE: allows the player's concurrent requests, and blocks their deletion.
_HOLD = _ALL.where(players.c.id.in_(_IDS)).with_for_update(
    read=True, key_share=True, skip_locked=True
)


class Players(Repository[Player]):
    """Deleting a player deletes what is theirs, at the end of the batch."""

    _KEY = players.c.id

    def save(self, record: Player) -> None:
        """Every save raises `active_at`, if only by a microsecond, so that `news/` sees it."""
        at_least = self._require_read(record).active_at + 1
        super().save(record._replace(active_at=max(record.active_at, at_least)))
        self._lock(record, allow_requests=True)

    def delete(self, record: Player) -> None:
        super().delete(record)
        self._lock(record, allow_requests=False)

    def note_activity(self, player_id: str, moment: Micros = 0) -> None:
        """Records activity that leaves no game or challenge behind, so that `prune` sees it too.

        Without a moment, it only tells their open pages that something of theirs has changed.
        """
        if player := self.get(player_id):
            self.save(player._replace(active_at=max(player.active_at, moment)))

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
        """The player's tokens, read afresh: another server may have revoked one meanwhile."""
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


class Users(Repository[User]):
    """A user is never changed, and goes with their player or their bot."""

    def _select(self, ids: Collection[str]) -> Iterable[User]:
        return map(User._make, self._connection.execute(select(users).where(users.c.id.in_(ids))))

    def _insert(self, records: list[User]) -> None:
        self._connection.execute(users.insert(), [user._asdict() for user in records])
