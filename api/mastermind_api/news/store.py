"""Numbers that change whenever something of a player's does, for many players in one query."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, ColumnElement, Connection, bindparam, case, func, select

from mastermind_api.clock import Micros
from mastermind_api.db.queries import by_id
from mastermind_api.db.tables import SEATS, challenges, duels, entrants, games, players, tokens
from mastermind_api.players.store import Player
from mastermind_core import Status


class State(NamedTuple):
    player: Player  # Every change to them raises their `active_at`.
    games: Sequence[object]
    duels: Sequence[object]
    challenges: Sequence[object]


_A_ROW = 1_000_003  # Added for each row, so that one row more never looks like one change less.
_NOW = bindparam("now", type_=BigInteger)
_CHALLENGE_STATE = challenges.c.version + case((challenges.c.closes_at <= _NOW, 1009), else_=0)
_IS_IN_A_CONTEST = entrants.c.name.is_not(None) & (entrants.c.challenge_id == challenges.c.id)


def _sum_of(value: ColumnElement[Any], *conditions: ColumnElement[bool]) -> ColumnElement[Any]:
    return select(func.sum(value + _A_ROW)).where(*conditions).correlate(players).scalar_subquery()


def _duels_as(seat: str, other: str) -> ColumnElement[Any]:
    """A duel shows the opponent's name, so a change to them counts too."""
    opponent = players.alias()
    changed = select(opponent.c.active_at % _A_ROW).where(opponent.c.id == duels.c[f"{other}_id"])
    state = duels.c.version + func.coalesce(changed.correlate(duels).scalar_subquery(), 0)
    return _sum_of(state, duels.c[f"{seat}_id"] == players.c.id)


_OWN_GAME = games.c.player_id == players.c.id
_STATES = (
    select(
        tokens.c.hash,
        *players.c[Player._fields],
        select(func.max(games.c.created_at)).where(_OWN_GAME).scalar_subquery(),
        _sum_of(games.c.version, _OWN_GAME, games.c.status == Status.IN_PROGRESS.value),
        _duels_as(*SEATS),
        _duels_as(*reversed(SEATS)),
        _sum_of(_CHALLENGE_STATE, _IS_IN_A_CONTEST, entrants.c.player_id == players.c.id),
        _sum_of(_CHALLENGE_STATE, challenges.c.host_id == players.c.id),
    )
    .join_from(tokens, players)
    .where(tokens.c.hash.in_(bindparam("hashes", expanding=True)))
    .where(tokens.c.expires_at.is_(None) | (tokens.c.expires_at > _NOW))
)
_AGE = func.row_number().over(
    partition_by=entrants.c.player_id, order_by=challenges.c.created_at.desc()
)
_ENTRIES = (
    select(*entrants.c["player_id", "challenge_id"], _AGE.label("age"))
    .where(_IS_IN_A_CONTEST, ~challenges.c.deleted)
    .where(entrants.c.player_id.in_(bindparam("players", expanding=True)))
    .subquery()
)


def states(connection: Connection, hashes: Collection[str], now: Micros) -> dict[str | None, State]:
    """By the hash of a token. Those that no longer work are left out."""
    rows: Sequence[Any] = connection.execute(_STATES, {"hashes": list(hashes), "now": now}).all()
    return {row[0]: State(Player(*row[1:5]), row[5:7], row[7:9], row[9:]) for row in rows}


def challenge_states(connection: Connection, ids: Sequence[str], now: Micros) -> dict[str, int]:
    return dict(by_id(connection, select(challenges.c.id, _CHALLENGE_STATE).params(now=now), ids))


def newest_contests(
    connection: Connection, player_ids: Collection[str], most: int
) -> dict[str, list[str]]:
    """By player: the ids of the newest contests that have a row for them."""
    query = select(_ENTRIES).where(_ENTRIES.c.age <= most).order_by(_ENTRIES.c.age)
    found = defaultdict(list)
    for player_id, challenge_id, _ in connection.execute(query, {"players": list(player_ids)}):
        found[player_id].append(challenge_id)
    return found
