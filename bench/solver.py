"""The solver's speed: alone, and as a warm server gives hints and reviews."""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

import httpx

from bench import plain_knuth
from bench.load import peak_megabytes, verdict
from mastermind_api.client import Client
from mastermind_core import Rules, score_guess
from tests.harness.server import SERVE, Server

T = TypeVar("T")

_LARGEST = [Rules(8, 8), Rules(7, 10), Rules(6, 12), Rules(6, 16), Rules(5, 26), Rules(24, 2)]
_LARGEST += [Rules(15, 3), Rules(6, 18, allow_repeats=False), Rules(10, 10, allow_repeats=False)]
_SEARCHED = [Rules(5, 4), Rules(10, 2), Rules(3, 10)]  # Where the exact search has most to spend.
_TIME_KNUTH = """
import time
from mastermind_core import Rules
from mastermind_core.solver import evaluate
started = time.perf_counter()
assert evaluate(Rules(5, 8), "knuth").total == 183966
print(time.perf_counter() - started)
"""


def knuth(_: Path) -> None:
    command = [sys.executable, "-c", _TIME_KNUTH]  # A new process remembers nothing.
    ours = median(float(subprocess.check_output(command)) for _ in range(7))
    plain, plain_total = _timed(plain_knuth.total_guesses, 5, 8)
    print(f"solver {ours:.1f} s; plain NumPy {plain:.1f} s, total {plain_total}")
    verdict("plain / solver", plain / ours, least=4)


def hints(folder: Path) -> None:
    with (
        Server(f"sqlite:///{folder}/hints.db", command=SERVE) as server,
        Client(server.url, timeout=120) as client,
    ):
        client.solve()  # Starts the solver's process.
        for visit, most_ms in (("first", 1000), ("second", 10)):  # The second needs no search.
            led, _ = _play(client, [Rules()] * 200, own_moves=0)
            verdict(
                f"4×6 hint, following hints, {visit} time, p95 ms", _p95(led) * 1000, most=most_ms
            )
        for name, boards, most_ms in (
            ("4×6", [Rules()] * 100, 50),
            (
                "4×6 with a limit",
                [Rules(max_attempts=most) for most in (3, 4, 5, 6, 10)] * 40,
                50,
            ),
            ("5×8", [Rules(5, 8)] * 50, 300),
        ):
            hinted, reviewed = _play(client, boards, own_moves=0.5)
            verdict(
                f"{name} hint, half the moves random, p95 ms", _p95(hinted) * 1000, most=most_ms
            )
            print(f"{name} slowest hint {max(hinted) * 1000:.0f} ms")
            verdict(f"{name} review, p95 s", _p95(reviewed), most=2)
        for name, boards in (("most searched", _SEARCHED * 4), ("largest", _LARGEST * 2)):
            hinted, reviewed = _play(client, boards, own_moves=0.5)
            verdict(f"hint on the {name} boards, p95 s", _p95(hinted), most=3)
            print(f"slowest hint {max(hinted):.1f} s, slowest review {max(reviewed):.1f} s")
        for rules in (Rules(), Rules(5, 8), Rules(8, 8), Rules(5, 26)):
            _longest_game(client, rules, _slow_learner(rules))
        _longest_game(client, Rules(5, 26), ["AAAAA"] * 1000)
        (solver,) = server.children()
        print(f"peak MB of the worker {peak_megabytes(server.process.pid):.0f}")
        verdict("peak MB of the solver", peak_megabytes(solver), most=450)
        _beside_a_greedy_address(server, client)


def _beside_a_greedy_address(server: Server, modest: Client) -> None:
    def ask_on_the_largest_board(seed: int) -> None:
        first = _code(random.Random(seed), Rules(8, 8))
        body = {
            "code_size": 8,
            "nb_colors": 8,
            "history": [{"guess": first, "exact": 1, "misplaced": 3}],
        }
        greedy.post("/solve", json=body)

    def modest_p95() -> float:
        return _p95(_play(modest, [Rules()] * 100, own_moves=0)[0]) * 1000

    alone = modest_p95()
    elsewhere = httpx.HTTPTransport(local_address="127.0.0.2")
    with (
        httpx.Client(base_url=server.url, timeout=60, transport=elsewhere) as greedy,
        ThreadPoolExecutor(20) as threads,
    ):
        for seed in range(1000):
            threads.submit(ask_on_the_largest_board, seed)
        beside = modest_p95()
        threads.shutdown(cancel_futures=True)
    verdict(f"4×6 hint beside 20 on 8×8, p95 ms (alone {alone:.0f})", beside, most=100)


def _play(client: Client, boards: list[Rules], own_moves: float) -> tuple[list[float], list[float]]:
    """Seconds for each hint and each review."""
    chance, hinted, reviewed = random.Random(1), [], []
    for rules in boards:
        game = client.create_game(code=_code(chance, rules), **_board(rules))
        status = game.status
        while status == "in_progress":
            seconds, hint = _timed(client.hint, game.id)
            hinted.append(seconds)
            guess = _code(chance, rules) if chance.random() < own_moves else hint.guess
            status = client.guess(game.id, guess).status
        reviewed.append(_timed(client.analysis, game.id)[0])
    return hinted, reviewed


def _slow_learner(rules: Rules) -> list[str]:
    """A thousand guesses that bring in one colour after another, and never the last."""
    chance = random.Random(1)
    colors = (rules.colors[: 1 + turn * (rules.nb_colors - 1) // 1000] for turn in range(1000))
    return ["".join(chance.choices(allowed, k=rules.code_size)) for allowed in colors]


def _longest_game(client: Client, rules: Rules, played: list[str]) -> None:
    code = rules.colors[-1] * rules.code_size
    history = [(guess, *score_guess(code, guess)) for guess in played[:-1]]  # One attempt left.
    game = client.create_game(code=code, **_board(rules))
    for guess in played:
        client.guess(game.id, guess)
    name = f"{rules.code_size}×{rules.nb_colors}, {len(set(played))} different:"
    verdict(
        f"{name} history of 999, s",
        _timed(lambda: client.solve(history, **_board(rules)))[0],
        most=5,
    )
    verdict(f"{name} review of 1,000 attempts, s", _timed(client.analysis, game.id)[0], most=20)


def _board(rules: Rules) -> dict[str, Any]:
    names = "code_size", "nb_colors", "allow_repeats", "max_attempts"
    return {name: getattr(rules, name) for name in names}


def _code(chance: random.Random, rules: Rules) -> str:
    draw = chance.choices if rules.allow_repeats else chance.sample
    return "".join(draw(rules.colors, k=rules.code_size))


def _timed(action: Callable[..., T], *arguments: object) -> tuple[float, T]:
    started = time.perf_counter()
    result = action(*arguments)
    return time.perf_counter() - started, result


def _p95(values: list[float]) -> float:
    return sorted(values)[int(len(values) * 0.95)]
