"""Players and the figures behind their statistics."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from mastermind_api.model import clock
from mastermind_api.model.records import Player
from mastermind_api.storage.tables import games, players
from mastermind_core import Status


class Tally(NamedTuple):
    """How many of a player's ended games are alike in all the other fields."""

    code_size: int
    nb_colors: int
    allow_repeats: bool
    status: str
    attempts: int
    hints_used: int
    games: int


Holders = dict[str | None, Player]
"""Players by the hash of their token. No token, None, finds nobody."""

_BY_TOKEN = select(players.c.token_hash, players.c.id, players.c.name).where(
    players.c.token_hash.in_(bindparam("hashes", expanding=True))
)


def find_by_tokens(connection: Connection, hashes: Collection[str]) -> Holders:
    if not hashes:
        return {}
    rows = connection.execute(_BY_TOKEN, {"hashes": list(hashes)}).all()
    return {token_hash: Player(player_id, name) for token_hash, player_id, name in rows}


def insert(connection: Connection, player: Player, token_hash: str) -> None:
    row = {**player._asdict(), "token_hash": token_hash, "created_at": clock.now()}
    connection.execute(players.insert(), row)


def rename(connection: Connection, player_id: str, name: str) -> None:
    connection.execute(players.update().where(players.c.id == player_id).values(name=name))


def delete(connection: Connection, player_id: str) -> bool:
    return connection.execute(players.delete().where(players.c.id == player_id)).rowcount > 0


def tallies(connection: Connection, player_id: str) -> list[Tally]:
    """Over the player's ended games whose code they did not choose."""
    alike = games.c[Tally._fields[:-1]]
    query = (
        select(*alike, func.count())
        .where(games.c.player_id == player_id)
        .where(games.c.status != Status.IN_PROGRESS.value, ~games.c.code_chosen)
        .group_by(*alike)
        .order_by(*alike)
    )
    return [Tally._make(row) for row in connection.execute(query)]
