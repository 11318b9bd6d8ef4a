"""Exact search for the fewest guesses in total over all candidates, by branch and bound."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mastermind_core.solver.bitsets import Counts
from mastermind_core.solver.board import Codes
from mastermind_core.solver.position import Position

_UNBOUNDED = 2**62
_WORK_PER_STEP = 1_500_000  # Python's own overhead, in the units of `Board.work`.
_SIFT_ABOVE = 24


class Plan(NamedTuple):
    guess: int
    total: int


class OutOfBudget(Exception):
    pass


class Search:
    """Serves one board and mode. `book` may know the best plan for some positions."""

    def __init__(
        self, budget: float = math.inf, book: Callable[[Position], Plan | None] = lambda _: None
    ) -> None:
        self._budget, self._book = budget, book
        self._bounds: dict[bytes, int] = {}  # Lower bounds on the total, by set of candidates.
        self._solved: set[bytes] = set()  # The sets whose bound is their exact total.

    def best(self, position: Position) -> Plan:
        """A tie goes to a code that could win, then to the alphabetically first."""
        if plan := self._book(position):
            return plan
        total = self.total(position)
        # A guess that cannot win costs at least two guesses a code, so below that a candidate wins.
        few = total <= 2 * position.remaining
        pools = [position.candidates] if few else [position.distinct_guesses()]
        if total == 2 * position.remaining:
            pools.append(position.legal_guesses())
        for pool in pools:
            guesses, bounds = self._rate(position, pool)
            hopeful = guesses[bounds <= total].tolist()
            for guess in sorted(hopeful, key=lambda guess: not position.could_win(guess)):
                if self.total_with(position, guess, total + 1) == total:
                    return Plan(guess, total)
        raise AssertionError("The best total belongs to no guess.")

    def total(self, position: Position, cutoff: int = _UNBOUNDED) -> int:
        """The best total if that is below `cutoff`; otherwise a bound, at or above `cutoff`."""
        bound, key = self._lower_bound(position), position.candidates.tobytes()
        if position.remaining <= 2 or key in self._solved or bound >= cutoff:
            return bound
        guesses, bounds = self._rate(position, self._guesses(position))
        hopeful = (bounds < cutoff).nonzero()[0]
        best = cutoff
        for option in hopeful[bounds[hopeful].argsort(kind="stable")]:
            if bounds[option] >= best or best == bound:
                break
            best = min(best, self.total_with(position, int(guesses[option]), best))
        self._bounds[key] = best
        if best < cutoff:
            self._solved.add(key)
        return best

    def total_with(self, position: Position, guess: int, cutoff: int = _UNBOUNDED) -> int:
        """As `total`, for the plans that start with this guess."""
        self._spend(_WORK_PER_STEP)
        parts = sorted(position.parts(guess), key=lambda part: -part.remaining)
        bounds = [self._bounds.get(p.candidates.tobytes()) or _ideal_for(p) for p in parts]
        total = position.remaining + sum(bounds)
        # Cheap lower bounds for all the parts may reach the cutoff before any part is searched.
        for deep in (False, True):
            for place, part in enumerate(parts):
                if total >= cutoff:
                    return total
                if part.remaining > 2:
                    others = total - bounds[place]
                    found = self.total(part, cutoff - others) if deep else self._lower_bound(part)
                    bounds[place] = max(bounds[place], found)
                    total = others + bounds[place]
        return total

    def _lower_bound(self, position: Position) -> int:
        count = position.remaining
        if count <= 2:
            return 2 * count - 1
        key = position.candidates.tobytes()
        if key not in self._bounds:
            self._bounds[key], exact = self._first_look(position)
            if exact:
                self._solved.add(key)
        return self._bounds[key]

    def _first_look(self, position: Position) -> tuple[int, bool]:
        """A lower bound from looking one guess ahead, and whether it is known to be exact."""
        if plan := self._book(position):
            return plan.total, True
        count = position.remaining
        if count <= len(position.board.scores) + 1:
            self._spend(position.board.work(count, count))
        if total := total_by_candidates(position):
            return total, True
        bound = int(self._rate(position, self._guesses(position))[1].min())
        return bound, bound <= 2 * count  # That low, no part holds more than two codes.

    def _guesses(self, position: Position) -> Codes:
        sift = position.remaining > _SIFT_ABOVE or len(position.board.codes) > 2000
        return position.distinct_guesses() if sift else position.legal_guesses()

    def _rate(self, position: Position, guesses: Codes) -> tuple[Codes, Counts]:
        """The guesses that can win or rule out a code, each with a lower bound on its total."""
        count = position.remaining
        self._spend(position.board.work(len(guesses), count))
        sizes = position.board.part_sizes(guesses, position.candidates)[:-1]
        # No guess splits a subset into more parts than the best one splits the whole.
        branches = max(1, int((sizes > 0).sum(axis=0, dtype=np.uint8).max()))
        ideal = _ideal_totals(count, branches)
        bounds = np.full(len(guesses), count, np.int32)
        for row in sizes:
            bounds += ideal.take(row)
        useful = sizes.max(axis=0) < count
        return guesses[useful], bounds[useful]

    def _spend(self, work: int) -> None:
        self._budget -= work
        if self._budget < 0:
            raise OutOfBudget


def total_by_candidates(position: Position) -> int | None:
    """The best total, if a candidate gives all the others their own score, or all but one pair."""
    count, board = position.remaining, position.board
    if count > len(board.scores) + 1:
        return None
    sizes = board.part_sizes(position.candidates, position.candidates)
    parts = int((sizes > 0).sum(axis=0).max())
    return 3 * count - 1 - parts if parts >= count - 1 else None


def _ideal_for(position: Position) -> int:
    return 2 * position.remaining - 1


@lru_cache(maxsize=1024)
def _ideal_totals(count: int, branches: int) -> Counts:
    """For each size, the total if guess 1 found one code, guess 2 `branches` codes, and so on."""
    depths: list[int] = [0]
    depth = 0
    while len(depths) <= count:
        depths += [depth + 1] * min(count, branches**depth)
        depth += 1
    return np.cumsum(depths[: count + 1], dtype=np.int32)
