from collections.abc import Collection, Mapping
from itertools import accumulate
from typing import Any, cast

from sqlalchemy import Select, bindparam, case, func, select

from mastermind_api.model.clock import Micros
from mastermind_api.model.records import StoredGame
from mastermind_api.storage.queries.common import along_index
from mastermind_api.storage.queries.games import BY_ID, find_all, load
from mastermind_api.storage.repositories.base import Misuse, Repository
from mastermind_api.storage.schema.tables import games, guesses
from mastermind_api.storage.schema.values import rules_to_row
from mastermind_core.duels import Duel

_LOCK = BY_ID.with_for_update(skip_locked=True)
_NEXT_ROUND = along_index(
    select(*games.c["id", "challenge_id", "player_id", "round"]),
    {"challenge_id": bindparam("challenge"), "player_id": bindparam("player")},
    {"round": bindparam("after")},
    limit=1,
)
_UPDATE = games.update().where(games.c.number == bindparam("row"))
_DUE: Any = bindparam("due")
_CORRECT_DEADLINE = _UPDATE.where(games.c.deadline.is_distinct_from(_DUE)).values(deadline=_DUE)
_INSERT_GAME, _INSERT_GUESS = games.insert(), guesses.insert()
_GAMES_AT_ONCE, GUESSES_AT_ONCE = 200, 2000


class Games(Repository[StoredGame]):
    _KEY = games.c.id

    def save(self, record: StoredGame) -> None:
        if record.version != self._require_read(record).version + 1:
            raise Misuse("A game was saved that does not follow its latest version.")
        super().save(record)

    def correct_deadline(self, stored: StoredGame) -> None:
        """A release from before clocks changes a game without updating this column."""
        self._require_read(stored)
        self._connection.execute(_CORRECT_DEADLINE, {"row": stored.number, "due": stored.deadline})

    def keep_marks(self, marks: Mapping[str, float]) -> None:
        """By game. It is no change to a game, so it waits for no lock, and skips a held row."""
        self._require_job()
        free = select(games.c.number).where(games.c.id.in_(marks)).with_for_update(skip_locked=True)
        # In one statement, as the writer would wait for the GIL after each of many.
        mark = case(marks, value=games.c.id)
        self._connection.execute(
            games.update().where(games.c.number.in_(free)).values(expected_attempts=mark)
        )

    def of_round(self, player_id: str, challenge_id: str, round: int) -> StoredGame | None:
        """The player's game in that round of the challenge."""
        self._require_job()
        asked = {"challenge": challenge_id, "player": player_id, "after": round - 1}
        row = self._connection.execute(_NEXT_ROUND, asked).first()
        if row and row.round == round:
            self.get(row.id)
        owned = (stored for stored in self._known() if stored.player_id == player_id)
        wanted = (challenge_id, round)
        return next((s for s in owned if (s.kind.challenge_id, s.kind.round) == wanted), None)

    def last_played_at(self, player_id: str, challenge_id: str) -> Micros | None:
        self._require_job()
        theirs = {"challenge_id": challenge_id, "player_id": player_id}
        latest: Select[Any] = select(func.max(games.c.updated_at)).filter_by(**theirs)
        return cast(Micros | None, self._connection.scalar(latest))

    def of_duel(self, duel: Duel) -> list[StoredGame | None]:
        """Each seat's game, only for reading. They need no lock, as the duel's protects them.

        Two opponents who guess at once would otherwise each hold the game that the other needs.
        """
        self._require_job()
        ids = [seat.game_id for seat in duel.seats]
        held = {
            id: self._current[id] for id in ids if id in self._current and id not in self._locked
        }
        found = find_all(self._connection, {id for id in ids if id and id not in held}) | held
        return [found.get(id) if id else None for id in ids]

    def some_of_player(self, player_id: str) -> tuple[list[StoredGame], bool]:
        """Up to 200 games or 2,000 guesses, for a short transaction, and whether that is all."""
        self._require_job()
        owned = select(games.c.id, games.c.attempts).filter_by(player_id=player_id)
        rows = self._connection.execute(owned.limit(_GAMES_AT_ONCE)).all()
        totals = accumulate(attempts for _, attempts in rows)
        ids = [row.id for row, total in zip(rows, totals, strict=True) if total <= GUESSES_AT_ONCE]
        return self.get_all(ids), len(ids) == len(rows) < _GAMES_AT_ONCE

    def _select(self, ids: Collection[str]) -> list[StoredGame]:
        return load(self._connection, _LOCK, ids=list(ids))

    def _insert(self, records: list[StoredGame]) -> None:
        self._connection.execute(_INSERT_GAME, list(map(_row, records)))
        for played in (stored for stored in records if stored.guessed_at):
            number = self._connection.scalar(select(games.c.number).filter_by(id=played.id))
            self._connection.execute(_INSERT_GUESS, _guess_rows(number, played, 0))

    def _update(self, changes: list[tuple[StoredGame, StoredGame]]) -> None:
        played, untimed, timed, ended = [], [], [], []
        for before, now in changes:
            played += _guess_rows(now.number, now, len(before.guessed_at))
            # SQLite rewrites the indexes of every column that is set, even to the same value.
            row = {"row": now.number, **_progress(now)}
            if now.game.is_over:
                ended.append(row | _state(now))
            elif deadline := now.deadline:
                timed.append(row | {"deadline": deadline})
            else:
                untimed.append(row)
        if played:
            self._connection.execute(_INSERT_GUESS, played)
        for rows in filter(None, (untimed, timed, ended)):
            self._connection.execute(_UPDATE, rows)

    def _delete(self, ids: list[str]) -> None:
        self._connection.execute(games.delete().where(games.c.id.in_(ids)))


def _row(stored: StoredGame) -> dict[str, Any]:
    return {
        **rules_to_row(stored.game.rules),
        **_progress(stored),
        **_state(stored),
        "id": stored.id,
        "watch_id": stored.watch_id,
        "code": stored.game.rules.to_letters(stored.game.code),
        "salt": stored.salt,
        "created_at": stored.created_at,
        "player_id": stored.player_id,
        "challenge_id": stored.kind.challenge_id,
        "round": stored.kind.round,
        "duel_id": stored.kind.duel_id,
        "code_chosen": stored.kind.code_chosen,
    }


def _progress(stored: StoredGame) -> dict[str, Any]:
    return {
        "attempts": len(stored.guessed_at),
        "hints_used": stored.hints_used,
        "version": stored.version,
        "updated_at": stored.updated_at,
    }


def _state(stored: StoredGame) -> dict[str, Any]:
    game = stored.game
    return {"status": game.status.value, "timed_out": game.timed_out, "deadline": stored.deadline}


def _guess_rows(number: int | None, stored: StoredGame, first: int) -> list[dict[str, Any]]:
    return [
        {
            "game_number": number,
            "attempt": index + 1,
            "guess": stored.game.rules.to_letters(guess),
            "exact": exact,
            "misplaced": misplaced,
            "created_at": stored.guessed_at[index],
        }
        for index, (guess, exact, misplaced) in enumerate(stored.game.turns[first:], first)
    ]
