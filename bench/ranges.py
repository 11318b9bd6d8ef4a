"""How often the ranges hold a player's true figure, by simulation."""

import random
from collections.abc import Mapping, Sequence
from statistics import fmean

from bench.load import verdict
from mastermind_core import Rules
from mastermind_core.fair_ranking import FairScore, Win, rank_ranges
from mastermind_tools.measuring.comparison import compare
from mastermind_tools.measuring.figures import Column, Figures, Result

Marks = Sequence[tuple[float, float]]  # For each secret: the attempts, and the expected attempts.

_SIZES, _TRIALS = (3, 5, 10, 20, 50, 200), 4000
_LIMIT = 5  # Attempts. It makes every player but one lose some games.


def check(players: Mapping[str, Sequence[Marks]]) -> None:
    """Each player has one or more runs over every secret, which differ if it plays by chance."""
    least_held, most_told_apart = 1.0, 0.0
    for name, runs in players.items():
        for limit in (None, _LIMIT):
            games = [_results(run, limit) for run in runs]
            rows = [_simulate(games, size) for size in _SIZES]
            print(
                f"{name}, limit {limit}:", *(f"{held:.1%}/{apart:.1%}" for held, apart, _ in rows)
            )
            least_held = min(least_held, *(row[0] for row in rows))
            most_told_apart = max(most_told_apart, *(row[1] for row in rows))
            if (name, limit) == ("random", None):
                verdict("random at 20 games, mean width", rows[_SIZES.index(20)][2], most=0.3)
    verdict("ranges that hold, at least, in 100", 100 * least_held, least=94)
    verdict("one player told from itself, at most, in 100", 100 * most_told_apart, most=6)
    _check_places(players)


def _check_places(players: Mapping[str, Sequence[Marks]]) -> None:
    """In a contest, where each player has codes of their own."""
    marks = {name: [mark for run in runs for _, mark in run] for name, runs in players.items()}
    worst = max(_share_told_apart(one, size, 0) for one in marks.values() for size in _SIZES)
    verdict("one player's two places called clear, at most, in 100", 100 * worst, most=6)
    for size in _SIZES:
        gap = 1.5 / (size - 1.8) ** 0.5  # As the page tells a host who chooses the rounds.
        share = _share_told_apart(marks["wasteful"], size, gap)
        verdict(f"{size} rounds, a gap of {gap:.2f} is clear, in 100", 100 * share, least=40)


def _share_told_apart(marks: Sequence[float], rounds: int, gap: float) -> float:
    chance = random.Random(rounds)

    def score(extra: float) -> FairScore:
        return FairScore.of([Win(0, mark + extra) for mark in chance.choices(marks, k=rounds)])

    places = (next(rank_ranges([score(0), score(gap)])) for _ in range(_TRIALS))
    return fmean(best == worst for best, worst in places)


def with_wasted_moves(marks: Marks, chance: random.Random) -> Marks:
    """The same player, if one move in twenty repeated an earlier guess."""
    wasteful = []
    for attempts, expected in marks:
        wasted = needed = 0
        while needed < attempts:
            is_wasted = chance.random() < 1 / 20
            wasted, needed = wasted + is_wasted, needed + (not is_wasted)
        wasteful.append((attempts + wasted, expected + wasted))
    return wasteful


def _results(marks: Marks, limit: int | None) -> list[Result]:
    rules = Rules(max_attempts=limit)
    return [
        Result(
            rules, (code,), Win(int(attempts), mark) if attempts <= (limit or attempts) else None
        )
        for code, (attempts, mark) in enumerate(marks)
    ]


def _simulate(runs: list[list[Result]], size: int) -> tuple[float, float, float]:
    """The share held by the worse of the two ranges, the share of false verdicts, and the width."""
    chance, every = random.Random(size), [result for run in runs for result in run]
    true_rate = fmean(result.win is not None for result in every)
    true_mark = round(fmean(one.win.expected_attempts or 0 for one in every if one.win), 3)
    rates, marks, widths, told_apart = [], [], [], 0
    for _ in range(_TRIALS):
        codes = chance.choices(range(len(runs[0])), k=size)
        first, second = ([chance.choice(runs)[code] for code in codes] for _ in range(2))
        figures = Figures.of(first)
        rates.append(figures.win_rate_interval[0] <= true_rate <= figures.win_rate_interval[1])
        if interval := figures.expected_attempts_interval:
            marks.append(interval[0] <= true_mark <= interval[1])
            widths.append(interval[1] - interval[0])
        told_apart += "is clear" in " ".join(compare(Column("a", first), Column("b", second)))
    return min(fmean(rates), fmean(marks)), told_apart / _TRIALS, fmean(widths)
