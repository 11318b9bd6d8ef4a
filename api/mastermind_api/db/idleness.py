"""What has not been used since some moment, and so what `prune` removes.

`find` lists it all, and a job asks again before it removes each. Both use the conditions here.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    Connection,
    exists,
    func,
    literal,
    or_,
    select,
    true,
    union_all,
)

from mastermind_api import clock
from mastermind_api.clock import Micros
from mastermind_api.db.tables import (
    challenges,
    duels,
    entrants,
    games,
    groups,
    members,
    players,
    users,
)
from mastermind_core.duels import DuelStatus

_IS_IN = entrants.c.entered | (entrants.c.started > 0)


class Idle(NamedTuple):
    """The ids of all that `prune --players` would remove, from one snapshot."""

    players: list[str]
    challenges: list[str]
    duels: list[str]
    games: int  # How many those players have.


def idle_players(since: Micros, among: ColumnElement[bool]) -> CompoundSelect[Any]:
    """The ids of players who are not active, and whom no active player needs.

    A player needs their bot, the hosts of their challenges, the owners of their groups, and
    whomever those need.
    """
    inactive = select(players.c.id.label("needed"), players.c.id.label("by"))
    needs = inactive.where(among, ~_is_active(since)).cte(recursive=True)
    # PostgreSQL lets a recursive query name itself only once. So each row is tried in three roles.
    roles = union_all(*(select(literal(role).label("role")) for role in range(3))).subquery()
    as_host, as_owner, as_bot = (roles.c.role == role for role in range(3))
    needer = func.coalesce(entrants.c.player_id, members.c.player_id, users.c.player_id)
    needs = needs.union(
        select(needs.c.needed, needer)
        .join_from(needs, roles, true())
        .outerjoin(
            challenges, as_host & (challenges.c.host_id == needs.c.by) & ~challenges.c.deleted
        )
        .outerjoin(entrants, (entrants.c.challenge_id == challenges.c.id) & _IS_IN)
        .outerjoin(groups, as_owner & (groups.c.owner_id == needs.c.by))
        .outerjoin(members, members.c.group_id == groups.c.id)
        .outerjoin(users, as_bot & (users.c.bot_id == needs.c.by))
        .where(needer.is_not(None))
    )
    spared = select(needs.c.needed).where(players.c.id == needs.c.by, _is_active(since))
    return select(needs.c.needed).except_(spared)


def is_old_challenge(since: Micros) -> ColumnElement[bool]:
    """The condition on which a challenge is pruned, once nobody is in it."""
    return (challenges.c.created_at < since) & ~_closes_in_future()


def is_old_duel(since: Micros) -> ColumnElement[bool]:
    """The condition on which a duel is pruned, once it has no games."""
    return duels.c.created_at < since


def find(connection: Connection, since: Micros) -> Idle:
    def ids(query: Any) -> set[str]:
        return set(connection.scalars(query))

    idle, idle_games, in_use = ids(idle_players(since, true())), 0, set[str]()
    # Erasing a player also deletes their duels that are waiting, or against the computer.
    is_waiting = duels.c.status == DuelStatus.WAITING.value
    alone = select(*duels.c["id", "maker_id", "guest_id"]).where(
        is_waiting | duels.c.computer.is_not(None)
    )
    erased = {id for id, *seated in connection.execute(alone) if not idle.isdisjoint(seated)}
    owners = games.c["player_id", "challenge_id", "duel_id"]
    counts: Any = (
        select(*owners, func.count()).group_by(*owners).execution_options(yield_per=10_000)
    )
    for player_id, challenge_id, duel_id, count in connection.execute(counts):
        if player_id in idle or duel_id in erased:
            idle_games += count
        else:
            in_use.add(challenge_id or duel_id)
    entered = select(*entrants.c["challenge_id", "player_id"]).where(entrants.c.entered)
    in_use.update(id for id, player_id in connection.execute(entered) if player_id not in idle)
    old_challenges = ids(select(challenges.c.id).where(is_old_challenge(since)))
    old_duels = ids(select(duels.c.id).where(is_old_duel(since)))
    unused_duels = (old_duels - in_use) | erased
    return Idle(sorted(idle), sorted(old_challenges - in_use), sorted(unused_duels), idle_games)


def _is_active(since: Micros) -> ColumnElement[bool]:
    """For a row of `players`: they have done something lately, or their contest is yet to close."""
    their_entries = entrants.c.player_id == players.c.id, entrants.c.challenge_id == challenges.c.id
    return or_(
        players.c.active_at >= since,
        exists().where(games.c.player_id == players.c.id, games.c.updated_at >= since),
        exists().where(*their_entries, _IS_IN, _closes_in_future()),
        exists().where(challenges.c.host_id == players.c.id, ~is_old_challenge(since)),
    )


def _closes_in_future() -> ColumnElement[bool]:
    return func.coalesce(challenges.c.closes_at, 0) > clock.now()


def abandoned_games(connection: Connection, since: Micros, after: int) -> Sequence[int]:
    """The numbers of the next 500 games without a player that have not changed since then."""
    query = select(games.c.number).where(_is_abandoned(since), games.c.number > after)
    return connection.scalars(query.order_by(games.c.number).limit(500)).all()


def delete_abandoned_games(connection: Connection, since: Micros, numbers: Sequence[int]) -> int:
    """Spares a game that has been played since it was listed. Gives how many went."""
    removal = games.delete().where(games.c.number.in_(numbers), _is_abandoned(since))
    return connection.execute(removal).rowcount


def _is_abandoned(since: Micros) -> ColumnElement[bool]:
    # The computer's games have no player either, but they go with their duels.
    return games.c.player_id.is_(None) & games.c.duel_id.is_(None) & (games.c.updated_at < since)
