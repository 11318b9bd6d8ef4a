"""The table of a large group and of an old one, and guessing as a member of many."""

from collections.abc import Sequence
from contextlib import ExitStack
from datetime import timedelta
from itertools import count
from pathlib import Path
from statistics import median

import httpx
from sqlalchemy import text

from bench import seed
from bench.load import compare_times, databases, time_request, verdict
from mastermind_api.challenges.store import StoredChallenge
from mastermind_api.db.engine import connect
from mastermind_api.db.repository import new_id
from mastermind_api.db.urls import parse_url
from mastermind_api.groups.store import Member
from mastermind_api.service.unit import UnitOfWork
from mastermind_core import daily
from mastermind_core.challenges import Challenge
from mastermind_core.groups import MAX_DATES, MAX_GROUPS, MAX_MEMBERS, Group
from tests.harness.server import SERVE, Server

_YEAR = "from_date=2026-01-01&to_date=2027-01-01"
_WEEK = "from_date=2026-06-01&to_date=2026-06-07"
_DAILIES = """
    INSERT INTO games (
        id, watch_id, salt, code, code_size, nb_colors, max_attempts, allow_repeats, hard_mode,
        status, attempts, hints_used, version, created_at, updated_at, code_chosen, player_id,
        challenge_id, round
    ) SELECT
        challenges.id || players.id, challenges.id || players.id, '', code, 4, 6, 10, true, false,
        'won', 3 + (players.created_at + challenges.created_at * players.created_at / 7) % 5,
        0, 1, 0, 0, false, players.id, challenges.id, 1
    FROM challenges CROSS JOIN players ORDER BY challenges.id
"""
_ENTRANTS = """
    INSERT INTO entrants (
        id, challenge_id, player_id, chose_codes, removed, won_at, started, played, won, attempts,
        milliseconds, standing, points
    ) SELECT
        challenge_id || ':' || player_id, challenge_id, player_id, false, false, 1, 1, 1, 1,
        attempts, 0, attempts, 11 - attempts
    FROM games ORDER BY number
"""

Players = Sequence[tuple[str, str]]


def run(folder: Path) -> None:
    with ExitStack() as running:
        for name, new_database in databases(running, folder).items():
            print(name)
            _a_year_of_a_full_group(new_database())
            _a_week_after_ten_years(new_database(), new_database())
            _guesses(new_database())


def league(url: str, members: int, days: int) -> tuple[str, str]:
    """A group whose members have won every daily of so many days. Its id, and a member's token."""
    players = seed.new_players(url, members)
    group_id = _new_group(url, players)

    def add_dailies(unit: UnitOfWork) -> None:
        for number in range(days):
            daily_id = daily.id_of(daily.FIRST_DATE + timedelta(days=number))
            unit.challenges.add(
                StoredChallenge(Challenge(daily_id, daily.RULES, seed.CODE), number)
            )

    seed.commit(url, add_dailies)
    with connect(parse_url(url), writes=True) as connection:
        with connection.begin():
            if is_postgresql := connection.dialect.name == "postgresql":
                connection.execute(text("SET LOCAL statement_timeout = 0"))
            for statement in (_DAILIES, _ENTRANTS):
                connection.execute(text(statement))
        if is_postgresql:  # As autovacuum has long done for past days.
            connection.execution_options(isolation_level="AUTOCOMMIT")
            connection.execute(text("SET statement_timeout = 0"))
            connection.execute(text("VACUUM ANALYZE"))
        connection.rollback()
        connection.begin().rollback()  # SQLite's checkpoint, as in `seed.commit`.
    return group_id, players[0][1]


def _new_group(url: str, players: Players) -> str:
    group = Group(new_id(), "Bench", players[0][0], 0, member_count=len(players))

    def add(unit: UnitOfWork) -> None:
        unit.groups.add(group)
        for player_id, _ in players:
            unit.members.add(Member(group.id, player_id, 0))

    seed.commit(url, add)
    return group.id


def _a_year_of_a_full_group(url: str) -> None:
    with Server(url, command=SERVE) as server, httpx.Client(timeout=60) as http:
        group_id, token = league(url, MAX_MEMBERS, MAX_DATES)
        path = f"{server.url}/groups/{group_id}/standings?{_YEAR}&limit=200"
        cursor, medians = "", []
        while cursor is not None:
            page = f"{path}&cursor={cursor}"
            medians.append(median(time_request(http, page, token) for _ in range(9)))
            cursor = http.get(page).raise_for_status().json()["next"]
    verdict("the slowest page of a year of 1,000 members, s", max(medians) / 1000, most=0.3)


def _a_week_after_ten_years(young: str, old: str) -> None:
    with ExitStack() as running:
        weeks = []
        for url, years in ((young, 1), (old, 10)):
            server = running.enter_context(Server(url, command=SERVE))
            group_id, token = league(url, 100, 365 * years)
            weeks.append((f"{server.url}/groups/{group_id}/standings?{_WEEK}", token))
        compare_times("a week, after ten years / one", weeks[0], weeks[1], most=1.1)


def _guesses(url: str) -> None:
    days = count()

    def time_a_guess(http: httpx.Client, games: str, token: str) -> float:
        """Each daily is played by the loner, and then by the member."""
        day = daily.FIRST_DATE + timedelta(days=next(days) // 2)
        headers = {"Mastermind-Token": token}
        game = http.post(games, json={"challenge": daily.id_of(day)}, headers=headers).json()
        return time_request(http, f"{games}/{game['id']}/guesses", token, "POST", {"guess": "AABC"})

    with Server(url, command=SERVE) as server:
        loner, *friends = seed.new_players(url, 11)
        for _ in range(MAX_GROUPS):
            _new_group(url, friends)
        alone, member = ((f"{server.url}/games", token) for _, token in (loner, friends[0]))
        compare_times("a guess, in 100 groups / none", alone, member, most=1.1, timed=time_a_guess)
