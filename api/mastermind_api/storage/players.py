"""Reading players, and the figures behind their statistics."""

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, func, select

from mastermind_api.model.records import Player
from mastermind_api.storage.tables import games, players
from mastermind_core import Status
from mastermind_core.kinds import Kind
from mastermind_core.statistics import Board, Tally

Holders = dict[str | None, Player]
"""Players by the hash of their token. No token, None, finds nobody."""

BY_TOKEN = select(*players.c[Player._fields]).where(
    players.c.token_hash.in_(bindparam("hashes", expanding=True))
)


def find_by_tokens(connection: Connection, hashes: Collection[str]) -> Holders:
    if not hashes:
        return {}
    found = map(Player._make, connection.execute(BY_TOKEN, {"hashes": list(hashes)}).all())
    return {player.token_hash: player for player in found}


def names(connection: Connection, ids: Collection[str]) -> dict[str, str]:
    query = select(*players.c["id", "name"]).where(players.c.id.in_(ids))
    return {row.id: row.name for row in connection.execute(query)} if ids else {}


def tallies(connection: Connection, player_id: str) -> list[Tally]:
    alike = games.c[(*Board._fields, "code_chosen", "status", "attempts", "hints_used")]
    query = select(*alike, func.count()).where(games.c.player_id == player_id).group_by(*alike)
    return [
        Tally(Board(*board), Kind(chosen), Status(status), attempts, hints_used, count)
        for *board, chosen, status, attempts, hints_used, count in connection.execute(query)
    ]
