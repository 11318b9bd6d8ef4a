"""What a way of playing costs. One number holds both aims: win the most, then guess the least."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind_core.solver.bitsets import Counts

LOSS = 10**6
"""Added to a total for each code not found in time. It is more than any search's guesses."""

NO_LIMIT = math.inf


class Plan(NamedTuple):
    guess: int
    total: int  # Guesses over all the candidates, plus `LOSS` for each that is lost.
    depth: int  # No game of the plan needs more guesses than this.


@lru_cache(maxsize=1024)
def ideal_totals(count: int, branches: int, left: float) -> Counts:
    """For each size, the total if guess 1 found one code, guess 2 `branches` codes, and so on."""
    costs, depth = [0], 0
    while len(costs) <= count and depth < left:
        costs += [depth + 1] * min(count, branches**depth)
        depth += 1
    costs += [depth + LOSS] * count
    return np.cumsum(costs[: count + 1], dtype=np.int32)


def usual_totals(counts: Counts, scores: int) -> NDArray[np.float64]:
    """An estimate of the best total for so many codes: a curve fitted to solved positions."""
    further = np.log1p(np.maximum(counts - 2, 0) / 12) / np.log(scores / 2)
    return np.asarray(np.maximum(counts * (2 + further) - 1, 0))


def total_in_two(split: Counts) -> int:
    """With two attempts left, a guess wins one code for each score that it can get."""
    count = int(split.sum())
    return 2 * count - int(split[-1]) + LOSS * (count - int(np.count_nonzero(split)))


def lost_in(total: int, left: float) -> int:
    """How many codes a total loses. Each of them has also used every attempt."""
    return int(total // (LOSS + left))
