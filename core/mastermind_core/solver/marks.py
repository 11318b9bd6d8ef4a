"""Skill and luck of one move, each from 0 to 100. docs/solver.md explains both."""

import math

import numpy as np

from mastermind_core.codes import Score
from mastermind_core.solver.bitsets import Counts
from mastermind_core.solver.choice import Choice, choose, search_for
from mastermind_core.solver.heuristics import bits_left
from mastermind_core.solver.position import Position
from mastermind_core.solver.search import OutOfBudget
from mastermind_core.strategies import Strategy


def skill(position: Position, guess: int, split: Counts, hint: Choice, last_attempt: bool) -> float:
    """What the guess is worth, as a percentage of the hint's worth. It ignores the code."""
    could_win = bool(split[-1])
    if guess == hint.guess or (last_attempt and could_win):
        return 100
    if not could_win and (last_attempt or split.max() == position.remaining):
        return 0
    try:
        fraction = _fraction_of_guesses_saved(position, guess, hint)
    except OutOfBudget:
        fraction = _information(split) / _information(position.split(hint.guess))
    # Rounding must not make a lesser guess look best, nor a useful one worthless.
    return 100 if fraction >= 1 - 1e-9 else min(99.9, max(0.1, round(100 * fraction, 1)))


def luck(position: Position, split: Counts, score: Score) -> float:
    """The percentage of possible codes that would have left more codes. Ties count half."""
    left = np.append(split[:-1], 0)  # A win leaves nothing.
    got = left[position.board.scores.index(score)]
    worse, equal = int(split[left > got].sum()), int(split[left == got].sum())
    return round(100 * (worse + equal / 2) / position.remaining, 2)


def _fraction_of_guesses_saved(position: Position, guess: int, hint: Choice) -> float:
    best = choose(position, Strategy.OPTIMAL)
    if best.total is None:
        raise OutOfBudget
    search = search_for(position)
    wasted = best.total + position.remaining  # A useless guess costs each code one more.
    with_hint = best.total if hint.guess == best.guess else search.total_with(position, hint.guess)
    return (wasted - search.total_with(position, guess)) / max(1, wasted - with_hint)


def _information(split: Counts) -> float:
    """Bits learnt, plus a credit for the chance to win: a whole bit when it is one in two."""
    count = int(split.sum())
    return math.log2(count) - float(bits_left(split[:, None])[0]) + 2 * int(split[-1]) / count
