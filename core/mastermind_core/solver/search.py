"""Exact search for the least total over all candidates, by branch and bound.

`left` is the number of attempts left. `plans` says how a total counts the codes that are lost.
"""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from mastermind_core.solver import endgame
from mastermind_core.solver.bitsets import Counts
from mastermind_core.solver.board import Board, Codes
from mastermind_core.solver.plans import NO_LIMIT, Plan, ideal_totals
from mastermind_core.solver.position import Part, Position, parts_of

Book = Callable[[Position, float], Plan | None]
Totals = Callable[[Position], tuple[int, int] | None]  # With no limit: a total, and its depth.
_Key = tuple[bytes, float]  # The candidates, and the attempts left.

_UNBOUNDED = 2**62
_WORK_PER_STEP = 1_500_000  # Python's own overhead, in the units of `Board.work`.
_FEW_GUESSES = 400
_SIFT_ABOVE = 24
_MANY_UNPLAYED = 3  # Colours that no guess has had are interchangeable.


class OutOfBudget(Exception):
    pass


class Search:
    """For one board and mode, with three or more attempts left. It trusts `book` and `totals`."""

    def __init__(
        self,
        budget: float = math.inf,
        book: Book = lambda *_: None,
        totals: Totals = lambda _: None,
    ) -> None:
        self._budget, self._book, self._totals = budget, book, totals
        self._bounds: dict[_Key, int] = {}  # Lower bounds on totals.
        self._solved: dict[_Key, tuple[int, int]] = {}  # The exact total, and its plan's depth.

    @property
    def size(self) -> int:
        return len(self._bounds)

    def best(self, position: Position, left: float = NO_LIMIT) -> Plan:
        """A tie goes to a code that could win, then to the alphabetically first."""
        if plan := self._book(position, left):
            return plan
        if left == 3 and (plan := self._in_three(position, _UNBOUNDED)):
            return plan
        total = self.total(position, left)
        # A guess that cannot win costs at least two guesses a code, so below that a candidate wins.
        few = total <= 2 * position.remaining
        pools = [position.candidates] if few else [position.distinct_guesses()]
        if total == 2 * position.remaining:
            pools.append(position.legal_guesses())
        for pool in pools:
            guesses, bounds = self._rate(position, pool, left)
            hopeful = guesses[bounds <= total].tolist()
            for guess in sorted(hopeful, key=lambda guess: not position.could_win(guess)):
                if self.total_with(position, guess, left, total + 1) == total:
                    return Plan(guess, total, self._depth_with(position, guess, left))
        raise AssertionError("The best total belongs to no guess.")

    def plan_with(self, position: Position, guess: int, left: float = NO_LIMIT) -> Plan:
        """The best plan that starts with this guess."""
        total = self.total_with(position, guess, left)
        return Plan(guess, total, self._depth_with(position, guess, left))

    def total(self, position: Position, left: float = NO_LIMIT, cutoff: int = _UNBOUNDED) -> int:
        """The best total if that is below `cutoff`; otherwise a bound, at or above `cutoff`."""
        bound, key = self._lower_bound(position, left), (position.key, left)
        if solved := self._solved.get(key):
            return solved[0]
        if position.remaining <= 2 or bound >= cutoff:
            return bound
        if left == 3 and endgame.serves(position.board):
            plan = self._in_three(position, cutoff)
        else:
            plan = self._branch(position, left, bound, cutoff)
        if plan:
            self._solved[key] = plan.total, plan.depth
        self._bounds[key] = total = plan.total if plan else cutoff
        return total

    def total_with(
        self, position: Position, guess: int, left: float = NO_LIMIT, cutoff: int = _UNBOUNDED
    ) -> int:
        """As `total`, for the plans that start with this guess."""
        self._spend(_WORK_PER_STEP)
        parts, left = _largest_first(position.board, position.key, guess), left - 1
        known = self._bounds.get
        bounds = [known((key, left)) or 2 * count - 1 for count, key, _ in parts]
        total = position.remaining + sum(bounds)
        # Cheap lower bounds for all the parts may reach the cutoff before any part is searched.
        for deep in (False, True):
            for place, (count, key, turn) in enumerate(parts):
                if total >= cutoff:
                    return total
                if count > 2:
                    others = total - bounds[place]
                    if solved := self._solved.get((key, left)):
                        found = solved[0]
                    elif deep:
                        found = self.total(position.part(turn, key), left, cutoff - others)
                    else:
                        found = known((key, left)) or self._lower_bound(
                            position.part(turn, key), left
                        )
                    bounds[place] = max(bounds[place], found)
                    total = others + bounds[place]
        return total

    def _branch(self, position: Position, left: float, least: int, cutoff: int) -> Plan | None:
        """A best plan, if its total is below `cutoff`. No total is below `least`."""
        guesses, bounds = self._rate(position, self._guesses(position), left)
        order, best = bounds.argsort(kind="stable")[: np.count_nonzero(bounds < cutoff)], None
        for guess, bound in zip(guesses[order].tolist(), bounds[order].tolist(), strict=True):
            if bound >= cutoff or cutoff == least:
                break
            if (total := self.total_with(position, guess, left, cutoff)) < cutoff:
                best, cutoff = guess, total
        return None if best is None else Plan(best, cutoff, self._depth_with(position, best, left))

    def _in_three(self, position: Position, cutoff: int) -> Plan | None:
        if not endgame.serves(position.board):
            return None
        guesses, bounds = self._rate(position, self._guesses(position), 3)
        self._spend(int((bounds < cutoff).sum()) * position.board.work(0, 0))
        return endgame.best_in_three(position, guesses, bounds, cutoff)

    def _depth_with(self, position: Position, guess: int, left: float) -> int:
        """The longest game that starts with this guess. Its parts must be solved already."""
        depths = (
            self._solved[key, left - 1][1] if count > 2 else count
            for count, key, _ in _largest_first(position.board, position.key, guess)
        )
        return 1 + max(depths, default=0)

    def _lower_bound(self, position: Position, left: float) -> int:
        count = position.remaining
        if count <= 2:
            return 2 * count - 1
        key = position.key, left
        if solved := self._solved.get(key):
            return solved[0]
        if key not in self._bounds:
            bound, depth = self._first_look(position, left)
            if depth:
                self._solved[key] = bound, depth
            self._bounds[key] = bound
        return self._bounds[key]

    def _first_look(self, position: Position, left: float) -> tuple[int, int | None]:
        """A lower bound from looking one guess ahead. If it is exact, also its plan's depth."""
        if plan := self._book(position, left):
            return plan.total, plan.depth
        count, unlimited = position.remaining, (position.key, NO_LIMIT)
        if (solved := self._solved.get(unlimited) or self._totals(position)) and solved[1] <= left:
            return solved
        if count <= len(position.board.scores) + 1:
            self._spend(position.board.work(count, count))
        if left > 2 and (total := total_by_candidates(position)):
            return total, 2 if total < 2 * count else 3
        bound = int(self._rate(position, self._guesses(position), left)[1].min())
        if left == 2:
            return bound, 2
        # Such a bound means that no part has over two codes, so it is exact.
        if bound <= 2 * count:
            return bound, 3
        return max(bound, self._bounds.get(unlimited, 0)), None  # A limit can only raise the total.

    def _guesses(self, position: Position) -> Codes:
        """The guesses to try. Symmetric ones are left out only where finding them saves time."""
        board = position.board
        if position.remaining <= _SIFT_ABOVE and len(board.codes) <= 2000:
            played = {color for turn in position.turns for color in turn.guess}
            if board.colors - len(played) < _MANY_UNPLAYED:
                return position.legal_guesses()
        return position.distinct_guesses()

    def _rate(self, position: Position, guesses: Codes, left: float) -> tuple[Codes, Counts]:
        """The guesses that can win or rule out a code, each with a lower bound on its total."""
        self._spend(position.board.work(len(guesses), position.remaining))
        rate = (
            _remembered_rating
            if position.board.is_tabulated and len(guesses) <= _FEW_GUESSES
            else _rating
        )
        return rate(position.board, position.key, guesses.tobytes(), left)

    def _spend(self, work: int) -> None:
        self._budget -= work
        if self._budget < 0:
            raise OutOfBudget


def _rating(board: Board, key: bytes, tried: bytes, left: float) -> tuple[Codes, Counts]:
    candidates, guesses = np.frombuffer(key, np.int32), np.frombuffer(tried, np.int32)
    count, is_every_code = len(candidates), len(guesses) == len(board.codes)
    sizes = board.part_sizes(board.codes if is_every_code else guesses, candidates)[:-1]
    # Later guesses cannot make more parts than the best guess does now, which gives a bound.
    branches = max(1, int((sizes > 0).sum(axis=0, dtype=np.uint8).max()))
    ideal, bounds = ideal_totals(count, branches, left - 1), np.full(len(guesses), count, np.int32)
    for row in sizes:
        bounds += ideal.take(row)
    useful = sizes.max(axis=0) < count
    return guesses[useful], bounds[useful]


# A review's searches meet the same positions again and again. These caches save them the time,
# but not the work that they are charged, so no answer depends on what was asked before.
_remembered_rating = lru_cache(maxsize=4096)(_rating)


def _largest_first(board: Board, key: bytes, guess: int) -> list[Part]:
    return (_remembered_parts if board.is_tabulated else _sorted_parts)(board, key, guess)


def _sorted_parts(board: Board, key: bytes, guess: int) -> list[Part]:
    return sorted(parts_of(board, np.frombuffer(key, np.int32), guess), key=lambda part: -part.size)


_remembered_parts = lru_cache(maxsize=8192)(_sorted_parts)


def total_by_candidates(position: Position) -> int | None:
    """The best total, if a candidate gives all the others their own score, or all but one pair."""
    count, board = position.remaining, position.board
    if count > len(board.scores) + 1:
        return None
    sizes = board.part_sizes(position.candidates, position.candidates)
    parts = int((sizes > 0).sum(axis=0).max())
    return 3 * count - 1 - parts if parts >= count - 1 else None
