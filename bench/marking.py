"""How fast games are marked, and what a contest's report costs."""

import random
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

from bench import seed
from bench.load import Result, compare, verdict, wrk
from mastermind_api.client import Client
from mastermind_api.db.engine import connect
from mastermind_api.db.urls import parse_url
from mastermind_core import Game, Rules, Turn
from mastermind_core.solver import candidates, review_history
from mastermind_core.solver.expectation import expected_attempts
from mastermind_core.standings import UNMARKED
from tests.harness.server import SERVE, Server

_ENTRANTS, _ROUNDS = 300, 100


def run(folder: Path) -> None:
    chance = random.Random(1)
    games = [_played_like_a_student(chance) for _ in range(1000)]
    wide = Game(Rules(2, 26, 12), "YZ")
    for guess in ("AB", "CD", "EF", "GH", "IJ", "KL", "MN", "OP", "QR", "ST", "UV", "YZ"):
        wide = wide.play(guess)
    _time("marking 300 classic games", expected_attempts, games[:300])
    _time("reviewing 200 classic games", review_history, games[300:500])
    _time("reviewing 12 moves on 2×26", review_history, [wide])
    with Server(f"sqlite:///{folder}/games.db", command=SERVE) as server:
        _reports(server, games)


def _played_like_a_student(chance: random.Random) -> Game:
    """One guess in three is any code at all, so few positions come up twice."""
    game = Game(Rules(), chance.choice(candidates(Rules(), ())))
    while not game.is_over:
        known = game.turns if chance.random() > 1 / 3 else ()
        game = game.play(chance.choice(candidates(game.rules, known)))
    return game


def _time(name: str, mark: Callable[[Rules, Sequence[Turn]], object], games: list[Game]) -> None:
    started = time.thread_time()
    for game in games:
        mark(game.rules, game.turns)
    print(f"{name}: {time.thread_time() - started:.2f} s")


def _reports(server: Server, games: list[Game]) -> None:
    url, players = server.database_url, seed.new_players(server.database_url, _ENTRANTS)
    contest_id = seed.contest(url, players, _ROUNDS, games)

    def guesses() -> Result:
        return wrk(server.url, "guess", seed.fresh_games(url))

    def guesses_while_marking() -> Result:
        with connect(parse_url(url), writes=True) as connection, connection.begin():
            connection.exec_driver_sql("UPDATE games SET expected_attempts = NULL WHERE round > 0")
            connection.exec_driver_sql(
                f"UPDATE entrants SET mark = NULL, fair_standing = {UNMARKED}"
            )
        fresh, is_done = seed.fresh_games(url), threading.Event()

        def mark() -> None:
            while not is_done.is_set():
                host.report(contest_id)

        (marking := threading.Thread(target=mark)).start()
        result = wrk(server.url, "guess", fresh)
        is_done.set()
        marking.join()
        return result

    with Client(server.url, token=players[0][1]) as host:
        alone, beside = compare(
            {"guesses": guesses, "while marking": guesses_while_marking}
        ).values()
        verdict("guesses while a report is marked / alone", beside.rate / alone.rate, least=0.8)
        while host.report(contest_id).pending:
            pass
        times = []
        for _ in range(9):
            started = time.perf_counter()
            host.report(contest_id)
            times.append(time.perf_counter() - started)
    verdict(f"a whole report of {_ENTRANTS} × {_ROUNDS}, s", median(times), most=0.3)
