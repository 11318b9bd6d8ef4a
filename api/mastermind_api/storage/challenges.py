"""Reading challenges, and the games that their hosts see."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, select, tuple_

from mastermind_api.model.records import StoredChallenge
from mastermind_api.storage import queries
from mastermind_api.storage.tables import challenges, games, players
from mastermind_api.storage.values import rules_from_row
from mastermind_core.challenges import Challenge
from mastermind_core.standings import MAX_ROUNDS

ALL: Select[Any] = select(challenges)
FIXED = ("rounds_key", "rounds", "host_id", "chosen_by")
CHANGING = ("name", "joinable", "closes_at", "closed_by_hand", "deleted")


class EntrySummary(NamedTuple):
    game_id: str
    player_id: str
    name: str
    round: int
    status: str
    attempts: int


def load(connection: Connection, query: Select[Any], **parameters: object) -> list[StoredChallenge]:
    return list(map(_assemble, connection.execute(query, parameters)))


def find(connection: Connection, challenge_id: str) -> StoredChallenge | None:
    return next(iter(load(connection, ALL.filter_by(id=challenge_id))), None)


def newest_first(
    connection: Connection, host_id: str | None, before: queries.Newest | None, limit: int
) -> list[StoredChallenge]:
    """One host's, or with None everybody's."""
    query = ALL.filter_by(deleted=False, **({"host_id": host_id} if host_id else {}))
    return load(connection, queries.newest_first(query, challenges, before, limit))


def entries(
    connection: Connection,
    challenge_id: str,
    player_id: str | None,
    after: tuple[int, str] | None,
    limit: int,
) -> list[EntrySummary]:
    """By player and then round. `after` is a round and its player."""
    order = games.c["player_id", "round"]
    query = (
        select(*games.c["id", "player_id"], players.c.name, *games.c["round", "status", "attempts"])
        .join_from(games, players)
        .where(games.c.challenge_id == challenge_id)
    )
    if player_id is not None:
        query = query.where(games.c.player_id == player_id)
    if after is not None:  # PostgreSQL raises on a round that its column cannot hold.
        query = query.where(tuple_(*order) > (after[1], min(after[0], MAX_ROUNDS)))
    return list(map(EntrySummary._make, connection.execute(query.order_by(*order).limit(limit))))


def _assemble(row: Row[Any]) -> StoredChallenge:
    rules, plain = rules_from_row(row), {name: getattr(row, name) for name in FIXED + CHANGING}
    challenge = Challenge(row.id, rules, row.code and rules.from_letters(row.code), **plain)
    return StoredChallenge(challenge, row.created_at)
