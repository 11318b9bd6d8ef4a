"""A strategy's choice in a position, within a fixed budget of work.

Budgets count work, not time, so that the answer is the same on every machine and every run.
"""

import math
from collections.abc import Hashable
from contextlib import suppress
from typing import NamedTuple

from mastermind_core.solver import classic_totals, openings
from mastermind_core.solver.heuristics import COSTS, cheapest_guess
from mastermind_core.solver.plans import NO_LIMIT, Plan, total_in_two
from mastermind_core.solver.position import Position
from mastermind_core.solver.search import OutOfBudget, Search
from mastermind_core.strategies import Strategy

_LOOKAHEAD_WORK = 2e9
SMALL_BOARD_SEARCH_WORK = 1.3e10
# A small board's book holds the positions that were past that budget. The same position can cost
# more in other colours, or with a limit on attempts.
_SPARE_BESIDE_A_BOOK = 5
_LARGE_BOARD_SEARCH_WORK = 1.5e9
_SMALL_BOARD = 1296
_MAX_SEARCHED_ON_LARGE_BOARD = 60
_TURNS_AT_FULL_BUDGET = 6
_LEAST_FRACTION = 0.005
_MAX_REMEMBERED = 8192
_MAX_SHARED_SEARCH = 100_000  # Positions that the classic board's search remembers: about 40 MB.
_TIGHT_LIMIT = 4  # With this few attempts left, a search that was too costly may be cheap enough.


class Choice(NamedTuple):
    guess: int
    strategy: Strategy
    exhaustive: bool = True
    total: int | None = None  # `total` and `depth` are a `Plan`'s, if the guess came from one.
    depth: float = math.inf


_remembered: dict[Hashable, Choice] = {}
_classic_searches: dict[bool, Search] = {}  # By `hard_mode`.


def choose(position: Position, strategy: Strategy, left: float = NO_LIMIT) -> Choice:
    """Only `optimal` plans for the attempts `left`. Others just play a candidate on the last."""
    if left == 1:  # Every candidate is as likely to win, and nothing learnt can be used.
        return Choice(int(position.candidates[0]), strategy)
    board, left = position.board, left if strategy is Strategy.OPTIMAL else NO_LIMIT
    key = (openings.name_of(board), position.hard_mode, position.turns, strategy, left)
    choice = _remembered.pop(key, None) or (
        decide(position, strategy, _LOOKAHEAD_WORK) if left == NO_LIMIT else _within(position, left)
    )
    _remembered[key] = choice  # Put last, so that the first is the least recently used.
    if len(_remembered) > _MAX_REMEMBERED:
        _remembered.pop(next(iter(_remembered)), None)
    return choice


def decide(position: Position, strategy: Strategy, lookahead_work: float) -> Choice:
    """The choice with no limit on attempts."""
    if strategy is Strategy.SIMPLE:
        return Choice(int(position.candidates[0]), strategy)
    if strategy is Strategy.OPTIMAL:
        with suppress(OutOfBudget):
            return _from_a_book(position, NO_LIMIT) or _searched(position, NO_LIMIT)
        strategy = Strategy.ENTROPY
    guess, exhaustive = cheapest_guess(
        position, COSTS[strategy], lookahead_work * _budget_fraction(position)
    )
    return Choice(guess, strategy, exhaustive)


def total_with(position: Position, guess: int, left: float) -> int:
    """The total of the best plan that starts with this guess. Raises `OutOfBudget`."""
    if left == 2:
        return total_in_two(position.split(guess))
    search = search_for(position)
    plan = search.plan_with(position, guess)
    return plan.total if plan.depth <= left else search.total_with(position, guess, left)


def search_for(position: Position) -> Search:
    """Only the classic board shares a search. Within a budget, its cache would change answers."""
    if position.board.is_classic:
        search = _classic_searches.get(position.hard_mode)
        if search is None or search.size > _MAX_SHARED_SEARCH:
            search = _classic_searches[position.hard_mode] = Search(
                math.inf, _proven_plan, classic_totals.look_up
            )
        return search
    if len(position.board.codes) <= _SMALL_BOARD:
        if openings.has_book(position.board):
            spare = SMALL_BOARD_SEARCH_WORK * _SPARE_BESIDE_A_BOOK
            return Search(spare * _budget_fraction(position), _proven_plan)
        return Search(SMALL_BOARD_SEARCH_WORK * _budget_fraction(position))
    if position.remaining <= _MAX_SEARCHED_ON_LARGE_BOARD:
        return Search(_LARGE_BOARD_SEARCH_WORK * _budget_fraction(position))
    raise OutOfBudget


def _within(position: Position, left: float) -> Choice:
    if choice := _from_a_book(position, left):
        return choice
    if left == 2:  # The last attempt can win one code per score, so maximise the distinct scores.
        guess, _, exhaustive, *_ = choose(position, Strategy.MOST_PARTS)
        return Choice(guess, Strategy.OPTIMAL, exhaustive, total_with(position, guess, left))
    unlimited = choose(position, Strategy.OPTIMAL)
    if unlimited.depth <= left:
        return unlimited
    if unlimited.total or left <= _TIGHT_LIMIT:
        with suppress(OutOfBudget):
            return _searched(position, left)
    return unlimited._replace(exhaustive=False, total=None) if unlimited.total else unlimited


def _searched(position: Position, left: float) -> Choice:
    guess, total, depth = search_for(position).best(position, left)
    return Choice(guess, Strategy.OPTIMAL, True, total, depth)


def _from_a_book(position: Position, left: float) -> Choice | None:
    if move := openings.look_up(position, left):
        guess = position.board.index(move.guess)
        return Choice(guess, Strategy.OPTIMAL, move.is_proven, move.total, move.depth)
    return None


def _proven_plan(position: Position, left: float) -> Plan | None:
    """The books of small boards hold only proven moves, so the search can build on them."""
    move = openings.look_up(position, left)
    return move and Plan(position.board.index(move.guess), move.total, move.depth)


def _budget_fraction(position: Position) -> float:
    """Budgets shrink late in a game, so that reviewing even the longest has a bounded cost."""
    return max(_LEAST_FRACTION, min(1, _TURNS_AT_FULL_BUDGET / (len(position.turns) + 1)) ** 3)
