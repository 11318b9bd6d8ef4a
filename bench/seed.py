"""Fills databases directly, as a million games would take minutes over HTTP."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import cycle, product
from pathlib import Path

from mastermind_api import clock, play
from mastermind_api.challenges.store import StoredChallenge
from mastermind_api.db import migration
from mastermind_api.db.engine import connect
from mastermind_api.db.repository import new_id
from mastermind_api.db.urls import file_url, parse_url
from mastermind_api.games.store import StoredGame
from mastermind_api.players.store import Player, Token
from mastermind_api.service import access
from mastermind_api.service.unit import Batch, Expected, UnitOfWork
from mastermind_core import Game, Rules, Turn
from mastermind_core.challenges import Challenge
from mastermind_core.kinds import Kind
from mastermind_core.standings import Entrant, Totals

CODE = "FFEF"  # No guess of requests.lua, so each game ends on its sixth.
GAMES_FOR_A_RUN = 40 * 256  # Enough for 15,000 guesses a second; beyond that, raise it.
GAMES_FOR_A_CHALLENGE = 2000
_WON_IN_FIVE = Entrant("", "", totals=Totals(1, 1, 1, 5))


def fresh_games(database_url: str, tokens: Sequence[tuple[str, str]] = ()) -> list[str]:
    """Unplayed games for one run, as lines for requests.lua; shared among these ids and tokens."""
    game, lines, new = Game.start(Rules(max_attempts=6), CODE), [], []
    for number in range(GAMES_FOR_A_RUN):
        player_id, token = tokens[number % len(tokens)] if tokens else (None, "")
        new.append(StoredGame.new(game, Kind(), player_id, clock.now()))
        lines.append(f"{new[-1].id} {token}")
    commit(database_url, lambda unit: list(map(unit.games.add, new)))
    return lines


def games_due(database_url: str, count: int, deadline: clock.Micros) -> None:
    """Open games that all run out of time at that moment."""
    game = Game.start(Rules(time_limit=60), CODE)
    new = [StoredGame.new(game, Kind(), None, deadline - 60 * clock.SECOND) for _ in range(count)]
    commit(database_url, lambda unit: list(map(unit.games.add, new)))


def new_players(database_url: str, count: int) -> list[tuple[str, str]]:
    made = [(new_id(), access.new_token()) for _ in range(count)]

    def register(unit: UnitOfWork) -> None:
        for created_at, (player_id, token) in enumerate(made):
            unit.players.add(Player(player_id, "Bench", created_at, 0))
            unit.tokens.add(Token(access.hash_token(token), player_id, created_at))

    commit(database_url, register)
    return made


def long_games(database_url: str, player_id: str, count: int) -> list[str]:
    """The ids of games that have had 980 of their 1,000 guesses."""
    game, now = Game(Rules(), CODE, (Turn("AAAA", 0, 0),) * 980), clock.now()
    made = (StoredGame.new(game, Kind(), player_id, now) for _ in range(count))
    new = [stored._replace(guessed_at=(now,) * 980) for stored in made]
    commit(database_url, lambda unit: list(map(unit.games.add, new)))
    return [stored.id for stored in new]


def contest(
    database_url: str, players: Sequence[tuple[str, str]], rounds: int, won: Sequence[Game] = ()
) -> str:
    """The id of a contest whose rounds they have all won. The first player hosts it.

    Its games are those of `won`, in turn. Without any, the first player ranks last.
    """
    challenge = Challenge.create(
        new_id(), Rules(), players[0][0], None, rounds=rounds, same_codes=not won
    )
    games = cycle(won)

    def fill(unit: UnitOfWork) -> None:
        unit.challenges.add(StoredChallenge(challenge, unit.now))
        for (number, (player_id, _)), round in product(enumerate(players), range(1, rounds + 1)):
            entrant = unit.entrants.of(challenge, Player(player_id, "Bench", 0, 0))
            game, kind = challenge.start(entrant, round, unit.now)
            misses = (Turn("AAAA", 0, 0),) * (number % 5 if number else 5)
            ended = next(games, None) or Game(game.rules, game.code, misses).play(game.code)
            stored = StoredGame.new(game, kind, player_id, unit.now).after(ended, 0)
            unit.games.add(stored)
            play.recount(unit, challenge, entrant, None, stored)

    commit(database_url, fill)
    return challenge.id


def commit(database_url: str, job: Callable[[UnitOfWork], object]) -> None:
    with connect(parse_url(database_url), writes=True) as connection:
        with connection.begin():
            batch = Batch(connection, clock.now, [Expected()])
            if isinstance(failure := batch.run(job), Exception):
                raise failure
            batch.write()
        # SQLite's next write checkpoints this large one, and must not be one that is measured.
        connection.begin().rollback()


def history(path: Path, count: int, games_for_a_player: int = 100) -> tuple[str, str]:
    """A database of games won in five guesses. Gives a player's token and one of their challenges.

    Where there are enough players, half the games are in challenges, of 1,000 winners each.
    """
    migration.migrate(file_url(path))
    player_count = count // games_for_a_player
    token = access.new_token()
    start = clock.now() - count * clock.SECOND
    with closing(sqlite3.connect(path)) as file:
        file.executescript(f"""
            PRAGMA cache_size = -1000000;
            BEGIN;
            CREATE TEMP TABLE counter AS
                WITH RECURSIVE c(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM c LIMIT {count})
                SELECT n FROM c;
            INSERT INTO players (id, name, created_at, active_at)
                SELECT printf('%032x', n), 'Player ' || n, 0, 0
                FROM counter LIMIT {player_count};
            INSERT INTO tokens (hash, player_id) SELECT
                iif(name = 'Player 0', '{access.hash_token(token)}', hex(randomblob(32))), id
                FROM players;
            INSERT INTO challenges (
                id, code, code_size, nb_colors, allow_repeats, hard_mode, created_at
            )
                SELECT printf('%032x', n), '{CODE}', 4, 6, 1, 0, 0
                FROM counter LIMIT {count // GAMES_FOR_A_CHALLENGE};
            INSERT INTO games (
                id, watch_id, salt, code, code_size, nb_colors, allow_repeats, hard_mode, status,
                attempts, hints_used, version, created_at, updated_at, code_chosen, player_id,
                challenge_id
            ) SELECT
                lower(hex(randomblob(16))), lower(hex(randomblob(16))), lower(hex(randomblob(16))),
                '{CODE}', 4, 6, 1, 0, 'won', 5, 0, 6, {start} + n * 1000000,
                {start} + n * 1000000 + abs(random() % 300000000), 0,
                printf('%032x', n % {player_count}),
                iif(
                    n % {GAMES_FOR_A_CHALLENGE} < {min(1000, player_count)},
                    printf('%032x', n / {GAMES_FOR_A_CHALLENGE}),
                    NULL
                )
            FROM counter;
            INSERT INTO guesses (game_number, attempt, guess, exact, misplaced, created_at) SELECT
                number, n + 1, iif(n = 4, code, 'AABC'), iif(n = 4, 4, 0), 0, updated_at
            FROM games CROSS JOIN (SELECT n FROM counter LIMIT 5);
            UPDATE games SET round = 1 WHERE challenge_id IS NOT NULL;
            INSERT INTO entrants (
                id, challenge_id, player_id, chose_codes, removed, won_at,
                started, played, won, attempts, milliseconds, standing
            ) SELECT
                challenge_id || ':' || player_id, challenge_id, player_id, 0, 0, updated_at,
                1, 1, 1, attempts, (updated_at - created_at) / 1000, {_WON_IN_FIVE.rank_key}
            FROM games WHERE challenge_id IS NOT NULL;
            COMMIT;
        """)
    return token, "0" * 32
