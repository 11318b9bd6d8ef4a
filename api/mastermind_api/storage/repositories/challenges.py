from collections.abc import Collection

from mastermind_api.model.records import StoredChallenge, Winner
from mastermind_api.storage.challenges import ALL, load
from mastermind_api.storage.repositories.base import Repository
from mastermind_api.storage.tables import challenges, rules_to_row, winners


class Challenges(Repository[StoredChallenge]):
    _KEY = challenges.c.id

    def _select(self, ids: Collection[str]) -> list[StoredChallenge]:
        held = ALL.where(challenges.c.id.in_(ids))
        return load(
            self._connection, held.with_for_update(read=True, key_share=True, skip_locked=True)
        )

    def _insert(self, records: list[StoredChallenge]) -> None:
        rows = [
            {
                **rules_to_row(challenge.rules),
                "id": challenge.id,
                "code": challenge.rules.to_letters(challenge.code),
                "chosen_by": challenge.chosen_by,
                "created_at": created_at,
            }
            for challenge, created_at in records
        ]
        self._connection.execute(challenges.insert(), rows)


class Winners(Repository[Winner]):
    def _insert(self, records: list[Winner]) -> None:
        rows = [
            {"game_id": game_id, "challenge_id": challenge_id, **placing._asdict()}
            for game_id, challenge_id, placing in records
        ]
        self._connection.execute(winners.insert(), rows)
