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
_WORK_PER_STEP = 1_500_000  # The interpreter's share, in the units of `Board.work`.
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
        self._floors: dict[bytes, int] = {}  # No plan for these candidates totals less.
        self._solved: set[bytes] = set()  # And for these, one totals exactly that.

    def best(self, position: Position) -> Plan:
        """A tie goes to a code that could win, then to the alphabetically first."""
        if plan := self._book(position):
            return plan
        total = self.total(position)
        # A probe cannot total less than two guesses a code, so up to there a candidate is best.
        few = total <= 2 * position.remaining
        pools = [position.candidates] if few else [position.distinct_guesses()]
        if total == 2 * position.remaining:
            pools.append(position.legal_guesses())
        for pool in pools:
            guesses, floors = self._rate(position, pool)
            hopeful = guesses[floors <= total].tolist()
            for guess in sorted(hopeful, key=lambda guess: not position.could_win(guess)):
                if self.total_with(position, guess, total + 1) == total:
                    return Plan(guess, total)
        raise AssertionError("The best total belongs to no guess.")

    def total(self, position: Position, cutoff: int = _UNBOUNDED) -> int:
        """The best total if that is below `cutoff`; otherwise a floor, at or above `cutoff`."""
        floor, key = self._floor(position), position.candidates.tobytes()
        if position.remaining <= 2 or key in self._solved or floor >= cutoff:
            return floor
        guesses, floors = self._rate(position, self._guesses(position))
        hopeful = (floors < cutoff).nonzero()[0]
        best = cutoff
        for option in hopeful[floors[hopeful].argsort(kind="stable")]:
            if floors[option] >= best or best == floor:
                break
            best = min(best, self.total_with(position, int(guesses[option]), best))
        self._floors[key] = best
        if best < cutoff:
            self._solved.add(key)
        return best

    def total_with(self, position: Position, guess: int, cutoff: int = _UNBOUNDED) -> int:
        """As `total`, for the plans that start with this guess."""
        self._spend(_WORK_PER_STEP)
        parts = sorted(position.parts(guess), key=lambda part: -part.remaining)
        floors = [self._floors.get(p.candidates.tobytes()) or _ideal_for(p) for p in parts]
        total = position.remaining + sum(floors)
        # Cheap floors for every part may end the matter before any part is searched.
        for deep in (False, True):
            for place, part in enumerate(parts):
                if total >= cutoff:
                    return total
                if part.remaining > 2:
                    others = total - floors[place]
                    found = self.total(part, cutoff - others) if deep else self._floor(part)
                    floors[place] = max(floors[place], found)
                    total = others + floors[place]
        return total

    def _floor(self, position: Position) -> int:
        count = position.remaining
        if count <= 2:
            return 2 * count - 1
        key = position.candidates.tobytes()
        if key not in self._floors:
            self._floors[key], exact = self._first_look(position)
            if exact:
                self._solved.add(key)
        return self._floors[key]

    def _first_look(self, position: Position) -> tuple[int, bool]:
        """A floor from one guess ahead, and whether it is known to be reached."""
        if plan := self._book(position):
            return plan.total, True
        count = position.remaining
        if count <= len(position.board.scores) + 1:
            self._spend(position.board.work(count, count))
        if total := total_by_candidates(position):
            return total, True
        floor = int(self._rate(position, self._guesses(position))[1].min())
        return floor, floor <= 2 * count  # That low, no part holds more than two codes.

    def _guesses(self, position: Position) -> Codes:
        sift = position.remaining > _SIFT_ABOVE or len(position.board.codes) > 2000
        return position.distinct_guesses() if sift else position.legal_guesses()

    def _rate(self, position: Position, guesses: Codes) -> tuple[Codes, Counts]:
        """The guesses that can teach or win, each with a floor on its total."""
        count = position.remaining
        self._spend(position.board.work(len(guesses), count))
        sizes = position.board.part_sizes(guesses, position.candidates)[:-1]
        # No guess splits a subset into more parts than the best one splits the whole.
        branches = max(1, int((sizes > 0).sum(axis=0, dtype=np.uint8).max()))
        ideal = _ideal_totals(count, branches)
        floors = np.full(len(guesses), count, np.int32)
        for row in sizes:
            floors += ideal.take(row)
        useful = sizes.max(axis=0) < count
        return guesses[useful], floors[useful]

    def _spend(self, work: int) -> None:
        self._budget -= work
        if self._budget < 0:
            raise OutOfBudget


def total_by_candidates(position: Position) -> int | None:
    """The best total, if a candidate tells all apart, or all but one pair. No probe does better."""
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
    """For each size, the total if one code fell at the first guess, `branches` at the second…"""
    depths: list[int] = [0]
    depth = 0
    while len(depths) <= count:
        depths += [depth + 1] * min(count, branches**depth)
        depth += 1
    return np.cumsum(depths[: count + 1], dtype=np.int32)
