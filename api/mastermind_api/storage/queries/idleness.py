"""What has not been used since some moment, and so what `prune --players` removes."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, or_, select

from mastermind_api.model import clock
from mastermind_api.model.clock import Micros
from mastermind_api.storage.schema.tables import SEATS, challenges, duels, games, players


class Idle(NamedTuple):
    """Ids, from one snapshot. Each must be asked about again when its turn comes."""

    players: list[str]
    challenges: list[str]
    duels: list[str]
    games: int  # Of those players.


def is_idle(since: Micros) -> ColumnElement[bool]:
    """Of a row of players: they have done nothing, and nothing under way needs them."""
    theirs, changed = games.c.player_id == players.c.id, games.c.updated_at >= since
    in_challenge = games.c.challenge_id == challenges.c.id
    in_use = ~is_old_challenge(since) | (
        ~challenges.c.deleted & exists().where(in_challenge, changed)
    )
    return (players.c.active_at < since) & ~or_(
        exists().where(theirs, changed),
        exists().where(theirs, in_challenge, _closes_ahead()),
        exists().where(challenges.c.host_id == players.c.id, in_use),
    )


def is_old_challenge(since: Micros) -> ColumnElement[bool]:
    return (challenges.c.created_at < since) & ~_closes_ahead()


def find(connection: Connection, since: Micros) -> Idle:
    idle = set(connection.scalars(select(players.c.id).where(is_idle(since))))
    old = select(*challenges.c["id", "host_id", "deleted"]).where(is_old_challenge(since))
    hosts = {id: None if deleted else host_id for id, host_id, deleted in connection.execute(old)}
    kept = _spare_hosts(connection, since, idle, hosts)
    counts = select(games.c.player_id, func.count()).group_by(games.c.player_id)
    return Idle(
        players=sorted(idle),
        challenges=sorted(hosts.keys() - kept),
        duels=_duels(connection, since, idle),
        games=sum(count for player_id, count in connection.execute(counts) if player_id in idle),
    )


def _closes_ahead() -> ColumnElement[bool]:
    return func.coalesce(challenges.c.closes_at, 0) > clock.now()


def _spare_hosts(
    connection: Connection, since: Micros, idle: set[str], hosts: dict[str, str | None]
) -> set[str]:
    """Gives the old challenges that stay, and takes their hosts out of `idle`.

    A challenge stays for a player who stays, and keeps its host, whose games keep more challenges.
    """
    entered: dict[str, list[str]] = defaultdict(list)
    kept, staying = set[str](), set[str]()
    entries = select(*games.c["challenge_id", "player_id"]).join(challenges).distinct()
    old_entries = entries.where(is_old_challenge(since)).execution_options(yield_per=10_000)
    for challenge_id, player_id in connection.execute(old_entries):
        if player_id in idle:
            entered[player_id].append(challenge_id)
        else:
            staying.add(challenge_id)
    while staying:
        kept.add(challenge_id := staying.pop())
        if (host_id := hosts.get(challenge_id)) and host_id in idle:
            idle.remove(host_id)
            staying.update(entered[host_id])
    return kept


def _duels(connection: Connection, since: Micros, idle: set[str]) -> list[str]:
    """The old that will have no game left, and those that wait for an idle player."""
    seats = (duels.c[f"{seat}_{name}"] for seat in SEATS for name in ("id", "game_id"))
    is_old, waits = duels.c.created_at < since, duels.c.status == "waiting"
    query = select(duels.c.id, is_old, waits, *seats).where(is_old | waits)
    return [
        id
        for id, old, waiting, maker, makers_game, guest, guests_game in connection.execute(query)
        if (waiting and (maker in idle or guest in idle))
        or (old and (maker in idle or not makers_game) and (guest in idle or not guests_game))
    ]
