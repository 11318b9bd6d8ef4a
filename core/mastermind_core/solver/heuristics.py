"""Strategies that look one guess ahead. Each is a cost on the sizes of a guess's parts."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mastermind_core.solver.bitsets import Counts
from mastermind_core.solver.board import Codes, chunks
from mastermind_core.solver.position import Position
from mastermind_core.strategies import Strategy

Cost = Callable[[Counts], NDArray[Any]]

_TIE = 1e-9
_FIRST_LOOK = 2**11


def largest_part(sizes: Counts) -> NDArray[Any]:
    return np.asarray(sizes.max(axis=0))


def empty_parts(sizes: Counts) -> NDArray[Any]:
    return np.asarray((sizes == 0).sum(axis=0, dtype=np.uint16))


def squared_sizes(sizes: Counts) -> NDArray[Any]:
    return np.asarray(sum(np.square(row, dtype=np.int64) for row in sizes))


def bits_left(sizes: Counts) -> NDArray[Any]:
    """The uncertainty expected after the guess: least where its entropy is greatest."""
    largest = int(sizes.max())
    # Use a lookup table, unless building it would cost more than computing each weight.
    weigh = _weights(np.arange(largest + 1)).take if largest < sizes.size else _weights
    return np.asarray(sum(weigh(row) for row in sizes) / int(sizes[:, 0].sum()))


def _weights(counts: Counts) -> NDArray[np.float64]:
    return np.asarray(counts * np.log2(np.maximum(counts, 1), dtype=np.float64))


COSTS: dict[Strategy, Cost] = {
    Strategy.KNUTH: largest_part,
    Strategy.MOST_PARTS: empty_parts,
    Strategy.EXPECTED_SIZE: squared_sizes,
    Strategy.ENTROPY: bits_left,
}


def cheapest_guess(position: Position, cost: Cost, budget: float) -> tuple[int, bool]:
    """The guess of least cost, and whether it was found without sampling.

    A tie goes to a code that could win, then to the alphabetically first.
    """
    if (guess := separating_candidate(position)) is not None:
        return guess, True
    board, candidates = position.board, position.candidates
    guesses = position.distinct_guesses()
    exhaustive = board.work(len(guesses), len(candidates)) <= budget
    if not exhaustive:
        guesses, candidates = _sample(position, guesses, budget)
    if position.remaining <= len(board.scores) and len(guesses) > 2 * _FIRST_LOOK:
        # A guess that tells all candidates apart is best. Look among the first few before all.
        largest = largest_part(board.part_sizes(guesses[:_FIRST_LOOK], candidates))
        if largest.min() == 1:
            return int(guesses[largest.argmin()]), exhaustive
    costs = np.concatenate([cost(board.part_sizes(some, candidates)) for some in chunks(guesses)])
    best = guesses[costs <= costs.min() + _TIE]
    winning = best[position.could_each_win(best)]
    return int(winning[0] if len(winning) else best[0]), exhaustive


def separating_candidate(position: Position) -> int | None:
    """The first candidate that gives every other its own score. No strategy can do better."""
    candidates = position.candidates
    if len(candidates) <= 2:
        return int(candidates[0])
    if len(candidates) > len(position.board.scores):
        return None
    largest = largest_part(position.board.part_sizes(candidates, candidates))
    return int(candidates[largest.argmin()]) if largest.min() == 1 else None


def _sample(position: Position, guesses: Codes, budget: float) -> tuple[Codes, Codes]:
    """As many guesses and candidates as the budget pays for, the same ones every time."""
    random = np.random.default_rng(0)

    def some(codes: Codes, count: int) -> Codes:
        return codes if len(codes) <= count else np.sort(random.choice(codes, count, replace=False))

    board = position.board
    count = position.remaining
    while count > 64 and board.work(min(count, len(guesses)), count) > budget:
        count = count * 3 // 4
    affordable = max(2, int(budget // (board.work(1, count) - board.work(0, count))))
    if len(guesses) > affordable:
        winners = some(position.candidates, affordable // 2)
        guesses = np.union1d(winners, some(guesses, affordable - len(winners)))
    return guesses, some(position.candidates, count)
