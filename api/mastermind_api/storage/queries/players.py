"""Reading players, and the figures behind their statistics."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Select, bindparam, func, select

from mastermind_api.model.clock import Micros
from mastermind_api.model.records import Player
from mastermind_api.storage.queries import common
from mastermind_api.storage.schema.tables import games, players, tokens
from mastermind_api.storage.schema.values import kind_of
from mastermind_core import Status
from mastermind_core.statistics import BoardShape, Tally

Holders = dict[str | None, Player]
"""Players by the hash of their token. Looking up None, for no token, finds nobody."""

ALL = select(*players.c[Player._fields])
_BY_TOKEN = (
    select(tokens.c.hash, *ALL.selected_columns)
    .join_from(tokens, players)
    .where(tokens.c.hash.in_(bindparam("hashes", expanding=True)))
    .where(tokens.c.expires_at.is_(None) | (tokens.c.expires_at > bindparam("now")))
)


def find_by_tokens(connection: Connection, hashes: Collection[str], now: Micros) -> Holders:
    rows = (
        connection.execute(_BY_TOKEN, {"hashes": list(hashes), "now": now}).all() if hashes else ()
    )
    return {token_hash: Player(*player) for token_hash, *player in rows}


def count_lasting_tokens(connection: Connection, player_id: str) -> int:
    query = select(func.count()).select_from(tokens).filter_by(player_id=player_id, expires_at=None)
    return connection.execute(query).scalar_one()


def newest_first(
    connection: Connection, name: str | None, before: common.Newest | None, limit: int
) -> list[Player]:
    query = ALL if name is None else ALL.where(players.c.search_key.contains(search_key(name)))
    rows = connection.execute(common.newest_first(query, {}, before, limit))
    return list(map(Player._make, rows))


def search_key(name: str) -> str:
    """The name without case, as hex bytes: no database's locale or encoding can misread those.

    Turkish has an i with a dot and one without, in both cases. All four count as one letter.
    """
    return name.upper().casefold().replace("i\u0307", "i").encode().hex(" ")


def names(connection: Connection, ids: Collection[str]) -> dict[str, str]:
    query = select(*players.c["id", "name"]).where(players.c.id.in_(ids))
    return {row.id: row.name for row in connection.execute(query)} if ids else {}


def with_names(query: Select[Any]) -> Select[Any]:
    """Adds the `name` of each row's player. A join might make PostgreSQL read every player."""
    name = select(players.c.name).where(players.c.id == query.selected_columns.player_id)
    return query.add_columns(name.label("name"))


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
