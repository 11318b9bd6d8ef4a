"""How fast games are marked, beside the last release, and what a contest's report costs."""

import json
import random
import subprocess
import sys
import threading
import time
from itertools import cycle, product
from pathlib import Path
from statistics import median

from bench import release, seed
from bench.load import Result, compare, verdict, wrk
from mastermind_api.client import Client
from mastermind_api.model.records import StoredChallenge, StoredGame, new_id
from mastermind_api.steps import challenges
from mastermind_api.storage.engine.connections import connect
from mastermind_api.storage.engine.urls import parse_url
from mastermind_api.storage.transactions.batch import UnitOfWork
from mastermind_core import Game, Rules
from mastermind_core.challenges import Challenge
from mastermind_core.solver import candidates
from tests.harness.server import SERVE, Server

_ENTRANTS, _ROUNDS = 300, 100
_TIMED = """
import json, sys, time
from mastermind_core import Rules, Turn
from mastermind_core.solver import review_history
from mastermind_core.solver.expectation import expected_attempts
function, rules, games = json.load(sys.stdin)
mark, started = globals()[function], time.process_time()
marks = [mark(Rules(*rules), [Turn(*turn) for turn in turns]) for turns in games]
json.dump([time.process_time() - started, repr(marks)], sys.stdout)
"""


def run(folder: Path) -> None:
    chance = random.Random(1)
    games = [_played_like_a_student(chance) for _ in range(1000)]
    wide = Game(Rules(2, 26, 12), "YZ")
    for guess in ("AB", "CD", "EF", "GH", "IJ", "KL", "MN", "OP", "QR", "ST", "UV", "YZ"):
        wide = wide.play(guess)
    release.check_out(release.RELEASE, folder)
    _compare_speeds(folder, "marking 300 classic games", "expected_attempts", games[:300])
    _compare_speeds(folder, "reviewing 200 classic games", "review_history", games[:200])
    _compare_speeds(folder, "reviewing 12 moves on 2×26", "review_history", [wide])
    with Server(f"sqlite:///{folder}/games.db", command=SERVE) as server:
        _reports(server, games)


def _played_like_a_student(chance: random.Random) -> Game:
    """One guess in three is any code at all, so few positions come up twice."""
    game = Game(Rules(), chance.choice(candidates(Rules(), ())))
    while not game.is_over:
        known = game.turns if chance.random() > 1 / 3 else ()
        game = game.play(chance.choice(candidates(game.rules, known)))
    return game


def _compare_speeds(released: Path, name: str, function: str, games: list[Game]) -> None:
    """Each run is a new process on one thread, so nothing is remembered."""
    rules = games[0].rules
    asked = [
        function,
        (rules.code_size, rules.nb_colors, rules.max_attempts),
        [g.turns for g in games],
    ]

    def timed(source: Path) -> tuple[float, str]:
        command = [*release.using(source), "OPENBLAS_NUM_THREADS=1", sys.executable, "-c", _TIMED]
        seconds, marks = json.loads(
            subprocess.check_output(command, input=json.dumps(asked), text=True)
        )
        return seconds, marks

    runs = [(timed(released), timed(Path.cwd())) for _ in range(3)]
    if any(old[1] != new[1] for old, new in runs):
        raise RuntimeError(f"In {name}, the figures differ from the release's.")
    before, now = (median(pair[side][0] for pair in runs) for side in (0, 1))
    verdict(f"{name}: released {before:.2f} s / today's {now:.2f} s", before / now, least=3)


def _reports(server: Server, games: list[Game]) -> None:
    url, players = server.database_url, seed.new_players(server.database_url, _ENTRANTS)
    contest = Challenge.create(
        new_id(), Rules(), players[0][0], None, rounds=_ROUNDS, same_codes=False
    )

    def play(unit: UnitOfWork) -> None:
        unit.challenges.add(StoredChallenge(contest, unit.now))
        for ((player_id, _), round), won in zip(
            product(players, range(1, _ROUNDS + 1)), cycle(games)
        ):
            entrant = challenges.entrant(unit, contest, player_id)
            kind = contest.start(entrant, round, unit.now)[1]
            stored = StoredGame.new(Game(won.rules, won.code), kind, player_id, unit.now)
            unit.games.add(stored := stored.after(won, 0))
            challenges.recount(unit, contest, entrant, None, stored)

    def guesses() -> Result:
        return wrk(server.url, "guess", seed.fresh_games(url))

    def guesses_while_marking() -> Result:
        with connect(parse_url(url), writes=True) as connection, connection.begin():
            connection.exec_driver_sql("UPDATE games SET expected_attempts = NULL WHERE round > 0")
        fresh, is_done = seed.fresh_games(url), threading.Event()

        def mark() -> None:
            while not is_done.is_set():
                host.report(contest.id)

        (marking := threading.Thread(target=mark)).start()
        result = wrk(server.url, "guess", fresh)
        is_done.set()
        marking.join()
        return result

    seed.commit(url, play)
    with Client(server.url, token=players[0][1]) as host:
        alone, beside = compare(
            {"guesses": guesses, "while marking": guesses_while_marking}
        ).values()
        verdict("guesses while a report is marked / alone", beside.rate / alone.rate, least=0.8)
        while host.report(contest.id).pending:
            pass
        times = []
        for _ in range(9):
            started = time.perf_counter()
            host.report(contest.id)
            times.append(time.perf_counter() - started)
    verdict(f"a whole report of {_ENTRANTS} × {_ROUNDS}, s", median(times), most=0.3)
