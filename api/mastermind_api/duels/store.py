"""A duel's record, and its SQL."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, bindparam, exists, select

from mastermind_api.clock import Micros
from mastermind_api.db.idleness import is_old_duel
from mastermind_api.db.queries import Newest, by_id, newest_rows
from mastermind_api.db.repository import Repository
from mastermind_api.db.tables import SEATS, duels, games, players
from mastermind_api.db.values import rules_from_row, rules_to_row
from mastermind_core import Rules
from mastermind_core.duels import Computer, Duel, DuelStatus, Seat
from mastermind_core.strategies import Level

_ALL: Select[Any] = select(duels)
_BY_ID = _ALL.where(duels.c.id.in_(bindparam("ids", expanding=True)))
_LOCK = _BY_ID.with_for_update(skip_locked=True)
_UPDATE = duels.update().where(duels.c.id == bindparam("row"))
_AT_ONCE = 50


class StoredDuel(NamedTuple):
    duel: Duel
    created_at: Micros
    version: int = 1  # Counts the changes to its games too.

    @property
    def id(self) -> str:
        return self.duel.id

    def after(self, duel: Duel) -> "StoredDuel":
        return self._replace(duel=duel, version=self.version + 1)


def _load(connection: Connection, query: Select[Any], **parameters: object) -> list[StoredDuel]:
    return list(map(_assemble, connection.execute(query, parameters)))


def find_all(connection: Connection, ids: Collection[str]) -> list[StoredDuel]:
    return _load(connection, _BY_ID, ids=list(ids)) if ids else []


def newest_first(
    connection: Connection, player_id: str, before: Newest | None, limit: int
) -> list[StoredDuel]:
    """The player's duels. Each seat's column has its own index, and so its own query."""
    found = []
    for seat in SEATS:
        seated = {f"{seat}_id": player_id}
        found += _load(connection, newest_rows(_ALL, seated, before, limit))
    return sorted(found, key=lambda stored: (stored.created_at, stored.id), reverse=True)[:limit]


def versions_and_names(connection: Connection, ids: Sequence[str]) -> Iterator[Any]:
    """Each duel's id and version, then its maker's and its guest's name, or None."""
    names = (select(players.c.name).where(players.c.id == duels.c[f"{s}_id"]) for s in SEATS)
    query = select(duels.c.id, duels.c.version, *(name.scalar_subquery() for name in names))
    return by_id(connection, query, ids)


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


class Duels(Repository[StoredDuel]):
    _KEY = duels.c.id

    def some_of_player(self, player_id: str) -> list[StoredDuel]:
        """Up to 50 of the player's duels, to keep the transaction short."""
        self._require_job()
        ids = [stored.id for stored in newest_first(self._connection, player_id, None, _AT_ONCE)]
        self.get_all(ids)
        return [stored for stored in self._known() if stored.duel.index_of(player_id) is not None]

    def is_unused(self, stored: StoredDuel, since: Micros) -> bool:
        """Whether it is old and has no games, not even those of a player who is being erased."""
        self._require_read(stored)
        unused = is_old_duel(since) & ~exists().where(games.c.duel_id == stored.id)
        return bool(self._connection.scalar(select(unused).where(duels.c.id == stored.id)))

    def _select(self, ids: Collection[str]) -> list[StoredDuel]:
        return _load(self._connection, _LOCK, ids=list(ids))

    def _insert(self, records: list[StoredDuel]) -> None:
        rows = [
            {
                **rules_to_row(stored.duel.rules),
                **_progress(stored),
                **_computer(stored.duel),
                "id": stored.id,
                "previous_id": stored.duel.previous_id,
                "created_at": stored.created_at,
            }
            for stored in records
        ]
        self._connection.execute(duels.insert(), rows)

    def _update(self, changes: list[tuple[StoredDuel, StoredDuel]]) -> None:
        self._connection.execute(_UPDATE, [{"row": now.id, **_progress(now)} for _, now in changes])

    def _delete(self, ids: list[str]) -> None:
        self._connection.execute(duels.delete().where(duels.c.id.in_(ids)))


def _computer(duel: Duel) -> dict[str, Any]:
    computer = duel.computer
    plan = computer and " ".join(map(duel.rules.to_letters, computer.plan))
    return {"computer": computer and computer.level.value, "computer_plan": plan}


def _progress(stored: StoredDuel) -> dict[str, Any]:
    duel = stored.duel
    row = {
        "status": duel.status.value,
        "winner": duel.winner,
        "rematch_id": duel.rematch_id,
        "version": stored.version,
    }
    for name, seat in zip(SEATS, duel.seats, strict=True):
        row |= {
            f"{name}_id": seat.player_id,
            f"{name}_code": seat.code and duel.rules.to_letters(seat.code),
            f"{name}_game_id": seat.game_id,
            f"{name}_wins": seat.earlier_wins,
        }
    return row
