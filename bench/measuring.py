"""How much taking luck out helps to tell players apart, and how fast puzzles are made."""

import random
import subprocess
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from statistics import fmean, pstdev

from bench import ranges
from bench.load import verdict
from bench.ranges import Marks
from mastermind_core import Game, Rules
from mastermind_core.solver import Strategy, candidates
from mastermind_core.solver.expectation import expected_attempts
from mastermind_tools.measuring.samples import every_secret, played_by_hints, some_secrets
from tests.harness.server import MASTERMIND

_TRUE_ORDER = ("optimal", "most_parts", "entropy", "knuth", "random", "simple")
_GAMES, _TRIALS = 20, 5000


def run(_: Path) -> None:
    _time_puzzles()
    classic = {name: _marks(name, list(every_secret(Rules()))) for name in _TRUE_ORDER}
    for name, marks in classic.items():
        _spread(f"4×6 {name}", marks)
    by_attempts, without_luck = (_trials_in_true_order(classic, figure) for figure in (0, 1))
    print(f"In the true order by attempts: {by_attempts} of {_TRIALS} trials")
    verdict("trials in the true order, with luck taken out", without_luck, least=0.99 * _TRIALS)
    secrets, chance = list(every_secret(Rules())), random.Random(1)
    ranges.check(
        {name: [marks] for name, marks in classic.items()}
        | {"expected_size": [_marks("expected_size", secrets)]}
        | {"random": [_marks("random", secrets, seed) for seed in range(8)]}
        | {"wasteful": [ranges.with_wasted_moves(classic["optimal"], chance) for _ in range(50)]}
    )
    sample = list(some_secrets(Rules(5, 8), "bench", 500))
    for name in ("optimal", "random"):
        verdict(f"5×8 {name}, spread", _spread(f"5×8 {name}", _marks(name, sample)), most=0.5)


def _marks(player: str, starts: list[Game], seed: int = 1) -> Marks:
    chance = random.Random(seed)
    games = (
        _played_at_random(game, chance.choice)
        if player == "random"
        else played_by_hints(game, Strategy(player))
        for game in starts
    )
    return [(len(g.turns), expected_attempts(g.rules, g.turns) or 0) for g in games]


def _played_at_random(game: Game, pick: Callable[[tuple[str, ...]], str]) -> Game:
    while not game.is_over:
        game = game.play(pick(candidates(game.rules, game.turns)))
    return game


def _spread(name: str, marks: Marks) -> float:
    attempts, expected = zip(*marks, strict=True)
    print(
        f"{name}: attempts {fmean(attempts):.3f}, deviation {pstdev(attempts):.2f}; "
        f"with luck taken out {fmean(expected):.3f}, deviation {pstdev(expected):.2f}"
    )
    return float(pstdev(expected) / pstdev(attempts))


def _trials_in_true_order(players: dict[str, Marks], figure: int) -> int:
    """Each player draws their own codes."""
    chance, right = random.Random(1), 0
    for _ in range(_TRIALS):
        totals = (
            sum(game[figure] for game in chance.choices(marks, k=_GAMES))
            for marks in players.values()
        )
        right += all(better < worse for better, worse in pairwise(totals))
    return right


def _time_puzzles() -> None:
    started = time.perf_counter()
    subprocess.check_output([*MASTERMIND, "puzzles", "--count", "100"])
    verdict("100 classic puzzles, s", time.perf_counter() - started, most=5)
