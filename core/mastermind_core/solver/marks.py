"""Skill and luck of one move, each from 0 to 100. docs/solver.md explains both."""

import math
from contextlib import suppress

import numpy as np

from mastermind_core.codes import Score
from mastermind_core.solver.bitsets import Counts
from mastermind_core.solver.choice import choose, total_with
from mastermind_core.solver.heuristics import bits_left
from mastermind_core.solver.plans import NO_LIMIT, lost_in
from mastermind_core.solver.position import Position
from mastermind_core.solver.search import OutOfBudget
from mastermind_core.strategies import Strategy

_MOST_FOR_FEWER_WINS = 84.9  # Just below `good`.


def skill(position: Position, guess: int, split: Counts, left: int) -> float:
    """What the guess is worth, as a percentage of the hint's worth. It ignores the code."""
    hint, could_win = choose(position, Strategy.OPTIMAL, left), bool(split[-1])
    if guess == hint.guess or (left == 1 and could_win):
        return 100
    if not could_win and (left == 1 or split.max() == position.remaining):
        return 0
    for limit in (left, NO_LIMIT):
        with suppress(OutOfBudget):
            return _searched_skill(position, guess, limit)
    return _percent(_information(split) / _information(position.split(hint.guess)))


def luck(position: Position, split: Counts, score: Score) -> float:
    """The percentage of possible codes that would have left more codes. Ties count half."""
    left = np.append(split[:-1], 0)  # After a win, no codes are left.
    got = left[position.board.scores.index(score)]
    worse, equal = int(split[left > got].sum()), int(split[left == got].sum())
    return round(100 * (worse + equal / 2) / position.remaining, 2)


def _searched_skill(position: Position, guess: int, left: float) -> float:
    count, best = position.remaining, choose(position, Strategy.OPTIMAL, left).total
    if best is None:
        raise OutOfBudget
    total = total_with(position, guess, left)
    wins, most_wins = count - lost_in(total, left), count - lost_in(best, left)
    if wins < most_wins:
        return min(_MOST_FOR_FEWER_WINS, _percent(wins / most_wins))
    wasted = best + count  # The total after a useless guess: one more for each code.
    return _percent((wasted - total) / count)


def _percent(fraction: float) -> float:
    # Rounding must not make a lesser guess look best, nor a useful one worthless.
    return 100 if fraction >= 1 - 1e-9 else min(99.9, max(0.1, round(100 * fraction, 1)))


def _information(split: Counts) -> float:
    """Bits learnt, plus a credit for the chance to win: a whole bit when it is one in two."""
    count = int(split.sum())
    return math.log2(count) - float(bits_left(split[:, None])[0]) + 2 * int(split[-1]) / count
