from collections.abc import Collection
from typing import Any

from sqlalchemy import bindparam, exists, select

from mastermind_api.model.clock import Micros
from mastermind_api.model.records import StoredDuel
from mastermind_api.storage.queries.duels import BY_ID, load, newest_first
from mastermind_api.storage.queries.idleness import is_old_duel
from mastermind_api.storage.repositories.base import Repository
from mastermind_api.storage.schema.tables import SEATS, duels, games
from mastermind_api.storage.schema.values import rules_to_row
from mastermind_core.duels import Duel

_LOCK = BY_ID.with_for_update(skip_locked=True)
_UPDATE = duels.update().where(duels.c.id == bindparam("row"))
_AT_ONCE = 50


class Duels(Repository[StoredDuel]):
    _KEY = duels.c.id

    def some_of_player(self, player_id: str) -> list[StoredDuel]:
        """Up to 50 of the player's duels, to keep the transaction short."""
        self._require_job()
        ids = [stored.id for stored in newest_first(self._connection, player_id, None, _AT_ONCE)]
        self.get_all(ids)
        return [stored for stored in self._known() if stored.duel.index_of(player_id) is not None]

    def is_unused(self, stored: StoredDuel, since: Micros) -> bool:
        """Old and without games, even of a player whose erasure has already emptied their seat."""
        self._require_read(stored)
        unused = is_old_duel(since) & ~exists().where(games.c.duel_id == stored.id)
        return bool(self._connection.scalar(select(unused).where(duels.c.id == stored.id)))

    def _select(self, ids: Collection[str]) -> list[StoredDuel]:
        return load(self._connection, _LOCK, ids=list(ids))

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
