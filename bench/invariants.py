"""What must be true of a database after any play and any faults."""

from collections import defaultdict
from collections.abc import Iterator

from sqlalchemy import Connection

from bench.table import Ledger, Told
from mastermind_api.clock import as_datetime
from mastermind_api.db.engine import connect
from mastermind_api.db.urls import parse_url
from mastermind_api.games import store as games
from mastermind_core import Turn, daily, score_guess
from mastermind_core.solver.expectation import expected_attempts

_RECOUNT = """
    SELECT challenge_id, player_id, count(*),
        sum(CASE status WHEN 'in_progress' THEN 0 ELSE 1 END),
        sum(CASE WHEN status = 'in_progress' OR updated_at > closes_at THEN 0 ELSE 1 END),
        sum(CASE status WHEN 'won' THEN 1 ELSE 0 END),
        sum(CASE status WHEN 'won' THEN attempts ELSE 0 END),
        sum(CASE status WHEN 'won' THEN (updated_at - games.created_at) / 1000 ELSE 0 END)
    FROM games JOIN challenges ON challenges.id = challenge_id
    GROUP BY challenge_id, player_id
"""
_KEPT = """
    SELECT challenge_id, player_id, started, played + late,
        played + CASE WHEN coalesce(entrants.reopened_at, 0) < challenges.reopened_at
            THEN late ELSE 0 END,
        won, attempts, milliseconds
    FROM entrants JOIN challenges ON challenges.id = challenge_id WHERE started != 0
"""
_BOTH_GAMES = """
    FROM duels JOIN games AS maker ON maker.id = maker_game_id
    JOIN games AS guest ON guest.id = guest_game_id
"""
_IS_THE_COMPUTERS = "player_id IS NULL AND duel_id IS NOT NULL"
_MARKED = "FROM games WHERE expected_attempts IS NOT NULL"
_NEVER = 2**62
_WHOLE, _EACH = (
    f"coalesce({start} + CAST({limit} AS BIGINT) * 1000000, {_NEVER})"
    for start, limit in [
        ("games.created_at", "time_limit"),
        ("coalesce(guesses.created_at, games.created_at)", "guess_time_limit"),
    ]
)
# For the guess after the one in `guesses`, or else for the first.
_DEADLINE = f"CASE WHEN {_WHOLE} < {_EACH} THEN {_WHOLE} ELSE {_EACH} END"


def _beats(one: str, other: str) -> str:
    return f"""{one}.status = 'won' AND CASE {other}.status
        WHEN 'won' THEN {other}.attempts > {one}.attempts
        WHEN 'in_progress' THEN {other}.attempts >= {one}.attempts
        ELSE true
    END"""


# Each rule has a query that finds the rows that break it.
_QUERIES = {
    "A game's attempts are its guesses, numbered from 1": """
        SELECT id FROM games LEFT JOIN guesses ON game_number = number GROUP BY id, attempts
        HAVING count(attempt) != attempts OR coalesce(max(attempt), 0) != attempts
    """,
    "A game is won exactly if its last guess is its code, and has no guess after that": """
        SELECT id FROM games JOIN guesses ON game_number = number
        WHERE (guess = code) != (status = 'won' AND attempt = attempts)
    """,
    "A contest that waits has no game, and only a won round has a mark": """
        SELECT games.id FROM games LEFT JOIN challenges ON challenges.id = challenge_id
        WHERE waiting OR (expected_attempts IS NOT NULL AND (status != 'won' OR round IS NULL))
    """,
    "A game is lost exactly if it has used its attempts or its time, without a win": """
        SELECT id FROM games WHERE (status = 'lost') != (
            timed_out OR (attempts = coalesce(max_attempts, 1000) AND status != 'won')
        )
    """,
    "An open game's deadline follows from its clocks, and a game runs out just then": f"""
        SELECT id FROM games LEFT JOIN guesses ON game_number = number AND attempt = attempts
        WHERE CASE WHEN timed_out THEN updated_at ELSE coalesce(deadline, {_NEVER}) END
            != CASE WHEN timed_out OR status = 'in_progress' THEN {_DEADLINE} ELSE {_NEVER} END
    """,
    "No guess counts after its deadline": f"""
        SELECT id FROM games JOIN guesses AS late ON late.game_number = number
        LEFT JOIN guesses ON guesses.game_number = number AND guesses.attempt = late.attempt - 1
        WHERE late.created_at > {_DEADLINE}
    """,
    "A game's version counts its changes, and a hand-over, which removes an entrant": f"""
        SELECT id FROM games WHERE NOT ({_IS_THE_COMPUTERS}) AND version - 1 - attempts
            - hints_used - CASE WHEN status = 'resigned' OR timed_out THEN 1 ELSE 0 END
            NOT BETWEEN 0 AND CASE WHEN EXISTS (
                SELECT 1 FROM entrants WHERE challenge_id = games.challenge_id AND removed
            ) THEN 1 ELSE 0 END
    """,
    "Times never run backwards": """
        SELECT id FROM games JOIN guesses ON game_number = number
        WHERE guesses.created_at NOT BETWEEN games.created_at AND updated_at
    """,
    "All who play a round have one code, which in round 1 is the challenge's": """
        SELECT challenge_id FROM games JOIN challenges ON challenges.id = challenge_id
        WHERE challenges.code IS NOT NULL GROUP BY challenge_id, round, challenges.code
        HAVING count(DISTINCT games.code) > 1 OR (round = 1 AND min(games.code) != challenges.code)
    """,
    "A player has one game in a round": """
        SELECT player_id FROM games WHERE challenge_id IS NOT NULL
        GROUP BY player_id, challenge_id, round HAVING count(*) > 1 OR round IS NULL
    """,
    "No game starts and no guess counts after a closing": """
        SELECT games.id FROM games JOIN challenges ON challenges.id = challenge_id
        LEFT JOIN guesses ON game_number = number
        WHERE coalesce(guesses.created_at, games.created_at) > closes_at
    """,
    "The standings equal a recount of the games": f"""
        WITH counted AS ({_RECOUNT}), kept AS ({_KEPT})
        SELECT * FROM (SELECT * FROM counted EXCEPT SELECT * FROM kept) AS missing
        UNION ALL SELECT * FROM (SELECT * FROM kept EXCEPT SELECT * FROM counted) AS extra
    """,
    "The standings rank by wins and then attempts, all but hosts who chose and the removed": """
        SELECT id FROM entrants WHERE coalesce(standing, -1) != CASE
            WHEN chose_codes OR removed OR (started = 0 AND NOT entered) THEN -1
            ELSE (1000 - won) * 1000001 + attempts
        END
    """,
    "A host is unranked exactly if they chose the codes, or a closing has shown them": """
        SELECT entrants.id FROM entrants JOIN challenges ON challenges.id = challenge_id
        WHERE chose_codes != (player_id = coalesce(host_id, '') AND (
            chosen_by IS NOT NULL OR (code IS NOT NULL AND challenges.reopened_at IS NOT NULL)
        ))
    """,
    "A contest's leaderboard holds exactly the ranked who won every round": """
        SELECT entrants.id FROM entrants JOIN challenges ON challenges.id = challenge_id
        WHERE (won_at IS NOT NULL) != (won = rounds AND standing IS NOT NULL)
            AND substr(challenge_id, 1, 6) != 'daily-'
    """,
    "An entrant's mark is the mean of their wins' marks": """
        SELECT id FROM entrants WHERE mark IS NOT NULL AND 0.001 < abs(mark - (
            SELECT coalesce(sum(expected_attempts), 0) FROM games WHERE status = 'won'
                AND games.challenge_id = entrants.challenge_id
                AND games.player_id = entrants.player_id
        ) / won)
    """,
    "A duel's games are those of its seats": """
        SELECT duels.id FROM duels LEFT JOIN games ON duel_id = duels.id
            AND (player_id IN (maker_id, guest_id) OR games.id = guest_game_id)
        GROUP BY duels.id HAVING count(games.id) !=
            CASE WHEN maker_game_id IS NULL THEN 0 ELSE 1 END
            + CASE WHEN guest_game_id IS NULL THEN 0 ELSE 1 END
    """,
    "A duellist breaks the code that the other chose": f"""
        SELECT duels.id {_BOTH_GAMES} WHERE maker.code != guest_code OR guest.code != maker_code
    """,
    "A duel is finished exactly when its games have decided it, and as they have": f"""
        SELECT duels.id {_BOTH_GAMES}
        WHERE CASE duels.status WHEN 'finished' THEN coalesce(winner, 2) ELSE 3 END != CASE
            WHEN {_beats("maker", "guest")} THEN 0
            WHEN {_beats("guest", "maker")} THEN 1
            WHEN 'in_progress' IN (maker.status, guest.status) THEN 3
            ELSE 2
        END
    """,
    "The computer keeps pace with its opponent, and has finished when they have": f"""
        SELECT duels.id {_BOTH_GAMES} WHERE computer IS NOT NULL AND CASE
            WHEN guest.status = 'in_progress'
                THEN maker.status != 'in_progress' OR guest.attempts != maker.attempts
            ELSE maker.status = 'in_progress' AND guest.attempts > maker.attempts
        END
    """,
    "The computer's duel goes with its opponent": """
        SELECT id FROM duels WHERE computer IS NOT NULL AND maker_id IS NULL
    """,
    "A group counts its members": """
        SELECT id FROM player_groups
        WHERE member_count != (SELECT count(*) FROM members WHERE group_id = player_groups.id)
    """,
    "A rematch follows one duel, and carries its tally on": """
        SELECT duels.id FROM duels LEFT JOIN duels AS next ON next.previous_id = duels.id
        WHERE coalesce(duels.rematch_id, '') != coalesce(next.id, '')
            OR next.maker_wins + next.guest_wins != duels.maker_wins + duels.guest_wins
                + CASE WHEN duels.winner IS NULL THEN 0 ELSE 1 END
    """,
}
_DAILY_RESULTS = """
    SELECT challenge_id, status, games.attempts, updated_at, won_at, points
    FROM entrants LEFT JOIN games USING (challenge_id, player_id)
    WHERE substr(challenge_id, 1, 6) = 'daily-'
"""


def broken_rules(database_url: str) -> list[str]:
    with connect(parse_url(database_url), writes=False) as connection:
        found = [
            rule for rule, query in _QUERIES.items() if connection.exec_driver_sql(query).all()
        ]
        for id, status, attempts, ended_at, won_at, points in connection.exec_driver_sql(
            _DAILY_RESULTS
        ):
            day, has_ended = daily.date_of(id), status not in (None, "in_progress")
            counts = bool(day and has_ended and daily.is_in_time(day, as_datetime(ended_at)))
            if (counts and status == "won") != (won_at is not None):
                found.append("A daily's leaderboard holds exactly the wins in time")
            if points != ((11 - attempts) * (status == "won") if counts else None):
                found.append("A daily has points exactly if it ended in time")
        if connection.dialect.name == "sqlite":
            checks = (f"PRAGMA {name}_check" for name in ("integrity", "foreign_key"))
            if [connection.exec_driver_sql(check).all() for check in checks] != [[("ok",)], []]:
                found.append("The file is sound")
        return found


def broken(database_url: str, ledger: Ledger) -> list[str]:
    with connect(parse_url(database_url), writes=False) as connection:
        found = [*broken_rules(database_url), *_against(ledger, connection)]
    return [f"Broken: {rule}." for rule in found]


def _against(ledger: Ledger, connection: Connection) -> Iterator[str]:
    """Every request had a key and was tried until answered, so the two must agree exactly."""
    run = connection.exec_driver_sql
    guesses: dict[str, dict[int, tuple[str, int, int]]] = defaultdict(dict)
    played = "SELECT id, code, attempt, guess, exact, misplaced FROM games JOIN guesses"
    for game_id, code, attempt, guess, *score in run(f"{played} ON game_number = number"):
        guesses[game_id][attempt] = (guess, *score)
        if score_guess(code, guess) != tuple(score):
            yield "Every score is right"
    marked = games.find_all(connection, list(run(f"SELECT id {_MARKED}").scalars()))
    for game_id, mark in run(f"SELECT id, expected_attempts {_MARKED}"):
        # The stored guesses may be damaged, and the solver only takes ones that were played.
        told = ledger.games.get(game_id, Told(None)).guesses
        turns = [Turn(*told[attempt]) for attempt in sorted(told)]
        if mark != expected_attempts(marked[game_id].game.rules, turns):
            yield "Every mark is right"
    stored = {
        game_id: (player_id, guesses[game_id], hints, status)
        for game_id, player_id, hints, status in run(
            f"SELECT id, player_id, hints_used, status FROM games WHERE NOT ({_IS_THE_COMPUTERS})"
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
        ledger.challenges + ledger.private_challenges
    ):
        yield "The challenges are those acknowledged"
    results = run("SELECT id, status, winner FROM duels")
    if {duel_id: (status, winner) for duel_id, status, winner in results} != ledger.duels:
        yield "The duels and their results are those acknowledged"
    joined = {row for row in ledger.members if row[1] not in ledger.erased}
    if set(map(tuple, run("SELECT group_id, player_id FROM members"))) != joined:
        yield "The members of groups are those acknowledged"
    users = {
        (bot, name): id for bot, name, id in run("SELECT bot_id, external_id, player_id FROM users")
    }
    if users != {
        key: id for key, id in ledger.users.items() if ledger.erased.isdisjoint([key[0], id])
    }:
        yield "The users of bots are those acknowledged"
    if ledger.erased.intersection(run("SELECT id FROM players").scalars()):
        yield "An erased player is gone"
