"""Numbers that change whenever something of a player's does, for many players in one query."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, ColumnElement, Connection, bindparam, case, func, select

from mastermind_api.clock import Micros
from mastermind_api.db.queries import by_id
from mastermind_api.db.tables import (
    SEATS,
    challenges,
    duels,
    entrants,
    games,
    groups,
    members,
    players,
)
from mastermind_api.players.store import Player
from mastermind_core import Status


class State(NamedTuple):
    player: Player  # Every change to them raises their `active_at`.
    games: Sequence[object]
    duels: Sequence[object]
    challenges: Sequence[object]
    groups: Sequence[object]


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


_IS_MEMBER = members.c.group_id == groups.c.id
_OWN_GAME = games.c.player_id == players.c.id
_STATES = select(
    *players.c[Player._fields],
    select(func.max(games.c.created_at)).where(_OWN_GAME).scalar_subquery(),
    _sum_of(games.c.version, _OWN_GAME, games.c.status == Status.IN_PROGRESS.value),
    _duels_as(*SEATS),
    _duels_as(*reversed(SEATS)),
    _sum_of(_CHALLENGE_STATE, _IS_IN_A_CONTEST, entrants.c.player_id == players.c.id),
    _sum_of(_CHALLENGE_STATE, challenges.c.host_id == players.c.id),
    _sum_of(groups.c.version, _IS_MEMBER, members.c.player_id == players.c.id),
    _sum_of(groups.c.version, groups.c.owner_id == players.c.id),
).where(players.c.id.in_(bindparam("players", expanding=True)))
_AGE = func.row_number().over(
    partition_by=entrants.c.player_id, order_by=challenges.c.created_at.desc()
)
_ENTRIES = (
    select(*entrants.c["player_id", "challenge_id"], _AGE.label("age"))
    .where(_IS_IN_A_CONTEST, ~challenges.c.deleted)
    .where(entrants.c.player_id.in_(bindparam("players", expanding=True)))
    .subquery()
)


def states(connection: Connection, ids: Collection[str], now: Micros) -> dict[str | None, State]:
    """By player. Those who have been erased are left out."""
    rows: Sequence[Any] = connection.execute(_STATES, {"players": list(ids), "now": now}).all()
    return {
        row[0]: State(Player(*row[:4]), row[4:6], row[6:8], row[8:10], row[10:]) for row in rows
    }


def group_states(
    connection: Connection, ids: Sequence[str], daily_ids: Sequence[str]
) -> dict[str, object]:
    """By group: numbers that change with it, its members and their games in these dailies."""
    named = select(players.c.active_at % _A_ROW).where(players.c.id == members.c.player_id)
    played = select(func.sum(games.c.version)).where(
        games.c.player_id == members.c.player_id, games.c.challenge_id.in_(daily_ids)
    )
    sums = (
        select(func.sum(value.correlate(members).scalar_subquery())).where(_IS_MEMBER)
        for value in (named, played)
    )
    query = select(groups.c.id, groups.c.version, *(one.scalar_subquery() for one in sums))
    return {id: state for id, *state in by_id(connection, query, ids)} if ids else {}


def newest_groups(
    connection: Connection, player_ids: Collection[str], most: int
) -> dict[str | None, list[str]]:
    """By player: the ids of the newest groups that they are in."""
    query = select(*members.c["player_id", "group_id"]).where(_IS_MEMBER)
    query = query.where(members.c.player_id.in_(player_ids)).order_by(groups.c.created_at.desc())
    found = defaultdict[str | None, list[str]](list)
    for player_id, group_id in connection.execute(query) if player_ids else ():
        found[player_id].append(group_id)
    return {player_id: group_ids[:most] for player_id, group_ids in found.items()}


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
