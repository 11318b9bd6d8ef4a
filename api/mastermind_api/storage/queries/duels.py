"""Reading duels."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, Row, Select, bindparam, select

from mastermind_api.model.records import StoredDuel
from mastermind_api.storage.queries import common
from mastermind_api.storage.schema.tables import SEATS, duels, games, players
from mastermind_api.storage.schema.values import rules_from_row
from mastermind_core import Rules, Status
from mastermind_core.duels import Computer, Duel, DuelStatus, Seat
from mastermind_core.strategies import Level

_ALL: Select[Any] = select(duels)
BY_ID = _ALL.where(duels.c.id.in_(bindparam("ids", expanding=True)))


def load(connection: Connection, query: Select[Any], **parameters: object) -> list[StoredDuel]:
    return list(map(_assemble, connection.execute(query, parameters)))


def find_all(connection: Connection, ids: Collection[str]) -> list[StoredDuel]:
    return load(connection, BY_ID, ids=list(ids)) if ids else []


def newest_first(
    connection: Connection, player_id: str, before: common.Newest | None, limit: int
) -> list[StoredDuel]:
    """One query for each seat, since each seat's column has its own index."""
    found = []
    for seat in SEATS:
        seated = {f"{seat}_id": player_id}
        found += load(connection, common.newest_first(_ALL, seated, before, limit))
    return sorted(found, key=lambda stored: (stored.created_at, stored.id), reverse=True)[:limit]


def versions_and_names(connection: Connection, ids: Sequence[str]) -> Iterator[Any]:
    """Each duel's id and version, then its maker's and its guest's name, or None."""
    names = (select(players.c.name).where(players.c.id == duels.c[f"{s}_id"]) for s in SEATS)
    query = select(duels.c.id, duels.c.version, *(name.scalar_subquery() for name in names))
    return common.by_id(connection, query, ids)


def unanswered_by_the_computer(connection: Connection) -> Sequence[str]:
    """The ids of games that have ended, while their duels against the computer have not."""
    is_open = duels.c.computer.is_not(None) & (duels.c.status == DuelStatus.IN_PROGRESS.value)
    status = select(games.c.status).where(games.c.id == duels.c.maker_game_id).scalar_subquery()
    query = select(duels.c.maker_game_id).where(is_open, status != Status.IN_PROGRESS.value)
    return connection.scalars(query).all()


def _assemble(row: Row[Any]) -> StoredDuel:
    rules = rules_from_row(row)
    maker, guest = (_seat(row, seat, rules) for seat in SEATS)
    if row.computer:
        plan = tuple(map(rules.from_letters, row.computer_plan.split()))
        guest = replace(guest, computer=Computer(Level(row.computer), plan))
    seats, status = (maker, guest), DuelStatus(row.status)
    duel = Duel(row.id, rules, seats, status, row.winner, row.previous_id, row.rematch_id)
    return StoredDuel(duel, row.created_at, row.version)


def _seat(row: Row[Any], seat: str, rules: Rules) -> Seat:
    player_id, code, game_id, wins = (
        getattr(row, f"{seat}_{name}") for name in ("id", "code", "game_id", "wins")
    )
    return Seat(player_id, code and rules.from_letters(code), game_id, wins)
