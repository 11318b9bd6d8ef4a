"""What must be true of a database after any play and any faults."""

from collections import defaultdict
from collections.abc import Iterator

from sqlalchemy import Connection

from bench.mixed_play import Ledger
from mastermind_api.storage.engines import connect, parse_url
from mastermind_core import score_guess

# Each finds the rows that break it.
_QUERIES = {
    "A game's attempts are its guesses, numbered from 1": """
        SELECT id FROM games LEFT JOIN guesses ON game_number = number GROUP BY id, attempts
        HAVING count(attempt) != attempts OR coalesce(max(attempt), 0) != attempts
    """,
    "A game is won exactly if its last guess is its code, and has no guess after that": """
        SELECT id FROM games JOIN guesses ON game_number = number
        WHERE (guess = code) != (status = 'won' AND attempt = attempts)
    """,
    "A game is lost exactly if it has used its attempts without a win": """
        SELECT id FROM games
        WHERE (status = 'lost') != (attempts = coalesce(max_attempts, 1000) AND status != 'won')
    """,
    "A game's version counts its changes": """
        SELECT id FROM games
        WHERE version != 1 + attempts + hints_used + CASE status WHEN 'resigned' THEN 1 ELSE 0 END
    """,
    "Times never run backwards": """
        SELECT id FROM games JOIN guesses ON game_number = number
        WHERE guesses.created_at NOT BETWEEN games.created_at AND updated_at
    """,
    "Every game of a challenge has its code": """
        SELECT games.id FROM games JOIN challenges ON challenges.id = challenge_id
        WHERE games.code != challenges.code
    """,
    "A player has one game in a challenge": """
        SELECT player_id FROM games WHERE challenge_id IS NOT NULL
        GROUP BY player_id, challenge_id HAVING count(*) > 1
    """,
    "The leaderboards hold exactly the fair wins": """
        SELECT id FROM games LEFT JOIN winners ON game_id = id
        WHERE (game_id IS NOT NULL AND winners.attempts = games.attempts)
            != (status = 'won' AND games.challenge_id IS NOT NULL AND NOT code_chosen)
    """,
}


def broken(database_url: str, ledger: Ledger) -> list[str]:
    with connect(parse_url(database_url), writes=False) as connection:
        found = [
            rule for rule, query in _QUERIES.items() if connection.exec_driver_sql(query).all()
        ]
        if connection.dialect.name == "sqlite":
            checks = (f"PRAGMA {name}_check" for name in ("integrity", "foreign_key"))
            if [connection.exec_driver_sql(check).all() for check in checks] != [[("ok",)], []]:
                found.append("The file is sound")
        return [f"Broken: {rule}." for rule in (*found, *_against(ledger, connection))]


def _against(ledger: Ledger, connection: Connection) -> Iterator[str]:
    """Every request had a key and was tried until answered, so the two must agree exactly."""
    run = connection.exec_driver_sql
    guesses: dict[str, dict[int, tuple[str, int, int]]] = defaultdict(dict)
    played = "SELECT id, code, attempt, guess, exact, misplaced FROM games JOIN guesses"
    for game_id, code, attempt, guess, *score in run(f"{played} ON game_number = number"):
        guesses[game_id][attempt] = (guess, *score)
        if score_guess(code, guess) != tuple(score):
            yield "Every score is right"
    stored = {
        game_id: (player_id, guesses[game_id], hints, status)
        for game_id, player_id, hints, status in run(
            "SELECT id, player_id, hints_used, status FROM games"
        )
    }
    promised = {
        game_id: (told.player_id, told.guesses, told.hints, told.status)
        for game_id, told in ledger.games.items()
        if game_id not in ledger.deleted and told.player_id not in ledger.erased
    }
    for game_id in stored.keys() | promised.keys():
        if stored.get(game_id) != promised.get(game_id):
            yield f"A game is as acknowledged: {stored.get(game_id)}, not {promised.get(game_id)}"
    if set(run("SELECT id FROM challenges WHERE length(id) = 32").scalars()) != set(
        ledger.challenges
    ):
        yield "The challenges are those acknowledged"
    if ledger.erased.intersection(run("SELECT id FROM players").scalars()):
        yield "An erased player is gone"
