from collections.abc import Collection
from typing import Any

from sqlalchemy import bindparam, exists, select
from sqlalchemy.exc import OperationalError

from mastermind_api.model.clock import Micros
from mastermind_api.model.records import StoredChallenge
from mastermind_api.storage.engine import faults
from mastermind_api.storage.engine.connections import LOCK_WAIT_SECONDS
from mastermind_api.storage.queries.challenges import (
    ALL,
    CHANGING,
    ENTRANT_FIELDS,
    ENTRANTS,
    FIXED,
    load,
    load_entrants,
)
from mastermind_api.storage.queries.idleness import is_old_challenge
from mastermind_api.storage.repositories.base import Locked, Repository
from mastermind_api.storage.schema.tables import challenges, entrants, games
from mastermind_api.storage.schema.values import rules_to_row
from mastermind_core.challenges import Challenge
from mastermind_core.standings import Entrant

# FOR KEY SHARE: allows concurrent guesses, and blocks a host's change until they have committed.
_HOLD = ALL.where(challenges.c.id.in_(bindparam("ids", expanding=True))).with_for_update(
    read=True, key_share=True, skip_locked=True
)
_PATIENCE = "50ms"

_IDENTITY = ("challenge_id", "player_id")
_LOCK_ENTRANTS = ENTRANTS.with_for_update(skip_locked=True)
_INSERT_ENTRANT = entrants.insert()
_UPDATE_ENTRANT = entrants.update().where(entrants.c.id == bindparam("row"))


class Challenges(Repository[StoredChallenge]):
    _KEY = challenges.c.id

    def lock(self, challenge_id: str) -> None:
        """Before a change: once this returns, no guess in the challenge is under way elsewhere.

        Unlike other locks it waits, briefly: a busy challenge is almost never free at once.
        """
        self._require_job()
        if self._connection.dialect.name == "sqlite":
            return
        run = self._connection.exec_driver_sql
        row = select(challenges.c.id).filter_by(id=challenge_id)
        try:
            with self._connection.begin_nested():
                run(f"SET LOCAL lock_timeout = '{_PATIENCE}'")
                self._connection.execute(row.with_for_update())
                run(f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'")
        except OperationalError as error:
            if faults.is_lock_timeout(error):
                raise Locked from None
            raise

    def is_unused(self, stored: StoredChallenge, since: Micros) -> bool:
        """Old, and with nobody in it. The answer holds until the batch ends."""
        self.lock(stored.id)
        unused = is_old_challenge(since) & ~exists().where(games.c.challenge_id == stored.id)
        unused &= ~exists().where(entrants.c.challenge_id == stored.id, entrants.c.entered)
        return bool(self._connection.scalar(select(unused).where(challenges.c.id == stored.id)))

    def replace(self, challenge: Challenge) -> None:
        self.save(StoredChallenge(challenge, self._require_read(challenge).created_at))

    def _select(self, ids: Collection[str]) -> list[StoredChallenge]:
        return load(self._connection, _HOLD, ids=list(ids))

    def _insert(self, records: list[StoredChallenge]) -> None:
        rows = [
            {
                **rules_to_row(challenge.rules),
                **_fields(challenge, "id", *FIXED, *CHANGING),
                "code": challenge.code and challenge.rules.to_letters(challenge.code),
                "created_at": created_at,
            }
            for challenge, created_at in records
        ]
        self._connection.execute(challenges.insert(), rows)

    def _update(self, changes: list[tuple[StoredChallenge, StoredChallenge]]) -> None:
        for (before, _), (now, _) in changes:
            # Only what changed is set: the host's erasure may have cleared the name meanwhile.
            if changed := _fields(now, *CHANGING).items() - _fields(before, *CHANGING).items():
                row = challenges.update().filter_by(id=now.id)
                self._connection.execute(row.values(dict(changed)))

    def _delete(self, ids: list[str]) -> None:
        self._connection.execute(challenges.delete().where(challenges.c.id.in_(ids)))


class Entrants(Repository[Entrant]):
    _KEY = entrants.c.id

    def _select(self, ids: Collection[str]) -> list[Entrant]:
        return load_entrants(self._connection, _LOCK_ENTRANTS, ids=list(ids))

    def _insert(self, records: list[Entrant]) -> None:
        rows = [_fields(entrant, "id", *_IDENTITY) | _progress(entrant) for entrant in records]
        self._connection.execute(_INSERT_ENTRANT, rows)

    def _update(self, changes: list[tuple[Entrant, Entrant]]) -> None:
        rows = [{"row": entrant.id, **_progress(entrant)} for _, entrant in changes]
        self._connection.execute(_UPDATE_ENTRANT, rows)


def _progress(entrant: Entrant) -> dict[str, Any]:
    state = _fields(entrant, *(name for name in ENTRANT_FIELDS if name not in _IDENTITY))
    return {**state, **entrant.totals._asdict(), "standing": entrant.rank_key}


def _fields(record: object, *names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}
