"""A game's record, and its SQL: functions that read many at once, and `Games`, for jobs."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache, reduce
from itertools import accumulate
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    BindParameter,
    Connection,
    Integer,
    Row,
    Select,
    String,
    bindparam,
    case,
    cast,
    func,
    select,
)

from mastermind_api.clock import Micros
from mastermind_api.db.queries import LATEST, Newest, along_index, by_id, newest_rows
from mastermind_api.db.repository import Locked, Misuse, Repository
from mastermind_api.db.tables import RULE_NAMES, challenges, games, guesses
from mastermind_api.db.values import kind_of, rules_of, rules_to_row
from mastermind_core import Game, Status, Turn
from mastermind_core.duels import Duel
from mastermind_core.game import deadline_of
from mastermind_core.kinds import Kind
from mastermind_core.share import MAX_ROWS

_COLUMNS = (
    *games.c["number", "id", "watch_id", "salt", "player_id"],
    *games.c["challenge_id", "round", "duel_id", "code_chosen"],
    *games.c["code", "status", "timed_out", "created_at", "updated_at", "hints_used", "version"],
    games.c.attempts,
    *games.c[RULE_NAMES],
)
_ALL = select(*_COLUMNS)
_BY_ID = _ALL.where(games.c.id.in_(bindparam("ids", expanding=True)))
_NUMBERS: BindParameter[Any] = bindparam("numbers", expanding=True)
_EVERY_GUESS = select(guesses).where(guesses.c.game_number.in_(_NUMBERS))
_FIRST_GUESSES = _EVERY_GUESS.where(guesses.c.attempt <= MAX_ROWS)
_LAST_GUESSES = (
    select(guesses)
    .join(
        games, (games.c.number == guesses.c.game_number) & (games.c.attempts == guesses.c.attempt)
    )
    .where(games.c.number.in_(_NUMBERS), games.c.attempts > MAX_ROWS)
)
# Stands for each turn that a list does not read, so that the game still knows its length. Reading
# them all made a page of very long games take 13 times as long, and doubled the worker's memory.
_UNREAD = Turn("", 0, 0)
_OVERDUE = select(games.c.id).where(games.c.deadline < bindparam("now"))
_LONGEST_OVERDUE = _OVERDUE.order_by(games.c.deadline).limit(bindparam("limit"))
_STATUSES = {status.value: status for status in Status}
_LOCK = _BY_ID.with_for_update(skip_locked=True)
_NEXT_ROUND = along_index(
    select(*games.c["id", "challenge_id", "player_id", "round"]),
    {"challenge_id": bindparam("challenge"), "player_id": bindparam("player")},
    {"round": bindparam("after")},
    limit=1,
)
_UPDATE = games.update().where(games.c.number == bindparam("row"))
_INSERT_GAME, _INSERT_GUESS = games.insert(), guesses.insert()
_GAMES_AT_ONCE, GUESSES_AT_ONCE = 200, 2000


class StoredGame(NamedTuple):
    id: str
    watch_id: str
    salt: str
    player_id: str | None
    kind: Kind
    created_at: Micros
    game: Game
    updated_at: Micros
    guessed_at: tuple[Micros, ...] = ()
    hints_used: int = 0
    version: int = 1
    number: int | None = None  # The primary key of its row, once it is stored.

    @classmethod
    def new(cls, game: Game, kind: Kind, player_id: str | None, now: Micros) -> "StoredGame":
        ids = secrets.token_hex(48)  # Three ids from one system call, for speed.
        return cls(ids[:32], ids[32:64], ids[64:], player_id, kind, now, game, now)

    @property
    def deadline(self) -> Micros | None:
        return deadline_of(self.game, self.created_at, self.guessed_at)

    def is_overdue(self, now: Micros) -> bool:
        return (deadline := self.deadline) is not None and now > deadline

    @property
    def is_the_computers(self) -> bool:
        return self.player_id is None and self.kind.duel_id is not None

    def after(self, game: Game, now: Micros, *, hints: int = 0) -> "StoredGame":
        """The next version. Its times never run backwards, though servers' clocks may differ."""
        now = max(now, self.updated_at)
        new_turns = len(game.turns) - len(self.guessed_at)
        return self._replace(
            game=game,
            updated_at=now,
            guessed_at=self.guessed_at + (now,) * new_turns,
            hints_used=self.hints_used + hints,
            version=self.version + 1,
        )


class WonRound(NamedTuple):
    game_id: str
    round: int
    attempts: int
    expected_attempts: float | None  # None until a report has marked it.


class Brief(NamedTuple):
    """How a game stands, without its guesses."""

    id: str
    player_id: str
    challenge_id: str
    status: str
    attempts: int
    created_at: Micros
    updated_at: Micros


_BRIEFS = select(*games.c[Brief._fields])


def briefs(connection: Connection, ids: Sequence[str]) -> list[Brief]:
    return list(map(Brief._make, by_id(connection, _BRIEFS, ids)))


def briefs_of_player(
    connection: Connection, player_id: str, challenge_ids: Collection[str]
) -> dict[str, Brief]:
    """By challenge, for challenges of one round."""
    query = _BRIEFS.filter_by(player_id=player_id).where(games.c.challenge_id.in_(challenge_ids))
    return {row.challenge_id: Brief._make(row) for row in connection.execute(query)}


def find_all(connection: Connection, ids: Collection[str]) -> dict[str, StoredGame]:
    return {stored.id: stored for stored in load(connection, _BY_ID, ids=list(ids))} if ids else {}


def find_watched(connection: Connection, watch_id: str) -> StoredGame | None:
    return next(iter(load(connection, _ALL.where(games.c.watch_id == watch_id))), None)


def newest_first(
    connection: Connection,
    *,
    player_id: str | None,
    status: str | None,
    challenge_id: str | None,
    before: Newest | None,
    limit: int,
) -> list[StoredGame]:
    """Games for a list. Of a long game, only the turns that its `share` text shows are read."""
    wanted = {"challenge_id": challenge_id, "player_id": player_id, "status": status}
    filters = {name: value for name, value in wanted.items() if value}
    created_at, id = before or LATEST
    asked = {**filters, "created_at": created_at, "id": id, "limit": limit}
    rows = connection.execute(_list_query(*filters), asked).all()
    return _complete(connection, rows, _FIRST_GUESSES, _LAST_GUESSES)


@cache  # Building one takes ten times as long as running it, and a whole class asks at once.
def _list_query(*filtered: str) -> Select[Any]:
    query, filters = _ALL, {name: bindparam(name, type_=games.c[name].type) for name in filtered}
    if "challenge_id" in filters and "player_id" in filters:
        # No index sorts these by age, so sort them: 1,000 at most.
        entrant = {name: filters.pop(name) for name in ("challenge_id", "player_id")}
        rounds = select(func.coalesce(func.max(challenges.c.rounds), 0))
        most = rounds.where(challenges.c.id == entrant["challenge_id"]).scalar_subquery()
        query = select(along_index(_ALL, entrant, {"round": 0}, most).subquery())
        query, filters = query.filter_by(**filters), {}
    before = bindparam("created_at", type_=BigInteger), bindparam("id", type_=games.c.id.type)
    return newest_rows(query, filters, before, bindparam("limit", type_=Integer))


def overdue(connection: Connection, now: Micros, limit: int) -> tuple[Sequence[str], int]:
    """The ids of the open games that are longest past their deadline, and how many there are."""
    ids = connection.scalars(_LONGEST_OVERDUE, {"now": now, "limit": limit}).all()
    if len(ids) < limit:
        return ids, len(ids)
    count = _OVERDUE.with_only_columns(func.count(games.c.deadline))
    return ids, connection.execute(count, {"now": now}).scalar_one()


def wins_in(
    connection: Connection, challenge_id: str, player_ids: Collection[str] | None = None
) -> dict[str, list[WonRound]]:
    """By player, for these players or for all.

    The database joins each player's games into one text. Under load, fetching a row for each game
    would cost far more than splitting that text, as every row gives up the GIL.
    """
    columns = games.c["status", "id", "round", "attempts", "expected_attempts"]
    cells: list[Any] = [func.coalesce(cast(column, String), "") for column in columns]
    game = reduce(lambda left, right: left + "," + right, cells)
    # The status is tested below. In the query, it could make the planner read the whole contest.
    query = select(games.c.player_id, func.aggregate_strings(game, " ")).group_by(games.c.player_id)
    query = query.where(games.c.challenge_id == challenge_id)
    if player_ids is not None:
        query = query.where(games.c.player_id.in_(player_ids))
    wins = defaultdict(list)
    for player_id, text in connection.execute(query):
        for status, game_id, round, attempts, mark in (one.split(",") for one in text.split()):
            if status == "won":
                won = WonRound(game_id, int(round), int(attempts), float(mark) if mark else None)
                wins[player_id].append(won)
    return wins


def turns_in_letters(connection: Connection, ids: Sequence[str]) -> dict[str, list[Turn]]:
    """The turns of these games, by id. Reading only these costs far less than whole games."""
    played = select(games.c.id, *guesses.c[Turn._fields]).join_from(games, guesses)
    turns = defaultdict(list)
    for game_id, *turn in by_id(connection, played.order_by(guesses.c.attempt), ids):
        turns[game_id].append(Turn(*turn))
    return turns


def versions(connection: Connection, ids: Sequence[str]) -> dict[str, int]:
    return dict(by_id(connection, select(games.c.id, games.c.version), ids))


def versions_of_watched(connection: Connection, watch_ids: Sequence[str]) -> dict[str, int]:
    return dict(by_id(connection, select(games.c.watch_id.label("id"), games.c.version), watch_ids))


def attempts(connection: Connection, ids: Sequence[str]) -> dict[str, int]:
    return dict(by_id(connection, select(games.c.id, games.c.attempts), ids))


def load(connection: Connection, query: Select[Any], **parameters: object) -> list[StoredGame]:
    return _complete(connection, connection.execute(query, parameters).all(), _EVERY_GUESS)


def _complete(
    connection: Connection, rows: Sequence[Row[Any]], *guess_queries: Select[Any]
) -> list[StoredGame]:
    turns = {row[0]: [_UNREAD] * row.attempts for row in rows}
    times = {number: [0] * len(played) for number, played in turns.items()}
    if numbers := [number for number, played in turns.items() if played]:
        for query in guess_queries:
            found: Sequence[Any] = connection.execute(query, {"numbers": numbers}).all()
            for number, attempt, guess, exact, misplaced, created_at in found:
                turns[number][attempt - 1] = Turn(guess, exact, misplaced)
                times[number][attempt - 1] = created_at
    return [_assemble(row, turns[row[0]], times[row[0]]) for row in rows]


def _assemble(row: Sequence[Any], turns: list[Turn], times: list[Micros]) -> StoredGame:
    # Unpack by position, which is far faster than reading a row by name.
    number, game_id, watch_id, salt, player_id, challenge_id, round, duel_id, chosen, *rest = row
    code, status, timed_out, created_at, updated_at, hints_used, version, _, *rule_columns = rest
    rules = rules_of(*rule_columns)
    if rules.palette:
        turns = [turn._replace(guess=rules.from_letters(turn.guess)) for turn in turns]
    return StoredGame(
        id=game_id,
        watch_id=watch_id,
        salt=salt,
        player_id=player_id,
        kind=kind_of(challenge_id, round, duel_id, chosen),
        created_at=created_at,
        game=Game(rules, rules.from_letters(code), tuple(turns), _STATUSES[status], timed_out),
        updated_at=updated_at,
        guessed_at=tuple(times),
        hints_used=hints_used,
        version=version,
        number=number,
    )


class Games(Repository[StoredGame]):
    _KEY = games.c.id

    def save(self, record: StoredGame) -> None:
        if record.version != self._require_read(record).version + 1:
            raise Misuse("A game was saved that does not follow its latest version.")
        super().save(record)

    def keep_marks(self, marks: Mapping[str, float]) -> None:
        """Stores `expected_attempts` by game id. A locked row is skipped, not waited for."""
        self._require_job()
        free = select(games.c.number).where(games.c.id.in_(marks)).with_for_update(skip_locked=True)
        # In one statement, as the writer would wait for the GIL after each of many.
        mark = case(marks, value=games.c.id)
        self._connection.execute(
            games.update().where(games.c.number.in_(free)).values(expected_attempts=mark)
        )

    def wins_in(self, challenge_id: str, player_ids: Collection[str]) -> dict[str, list[WonRound]]:
        """Without the wins of this batch, which are not written yet."""
        self._require_job()
        return wins_in(self._connection, challenge_id, player_ids)

    def exchange(self, challenge_id: str, one: str, other: str) -> None:
        """Gives each of two players the other's games in the challenge.

        It writes at once, as reading 2,000 games whole could stall the batch. That cannot be
        undone, so it must be a job's last step.
        """
        self._require_job()
        new_owner = {one: other, other: one}
        theirs = (games.c.challenge_id == challenge_id) & games.c.player_id.in_(new_owner)
        ids = select(games.c.id).where(theirs)
        held = self._connection.scalars(ids.with_for_update(skip_locked=True)).all()
        if len(held) < len(self._connection.scalars(ids).all()):
            raise Locked
        # A player has one game in a round, even for a moment, so the rounds first move aside.
        move = games.update().where(theirs).values(round=-games.c.round)
        self._connection.execute(move)
        owner = case(new_owner, value=games.c.player_id)
        self._connection.execute(move.values(player_id=owner, version=games.c.version + 1))
        for game_id, now in self._current.items():
            if now and now.kind.challenge_id == challenge_id and now.player_id in new_owner:
                before, owner_id = self._stored[game_id], new_owner[now.player_id]
                moved = now._replace(player_id=owner_id, version=now.version + bool(before))
                self._current[game_id] = moved
                if before is now:  # Then there is nothing more to write.
                    self._stored[game_id] = moved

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
        latest: Select[Micros | None] = select(func.max(games.c.updated_at)).filter_by(**theirs)
        return self._connection.scalar(latest)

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
        """As many of the player's games as suit a short transaction, and whether that is all."""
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
