"""A strategy's choice in a position, within a fixed budget of work.

Budgets count work, not time, so that the answer is the same on every machine and every run.
"""

import math
from collections.abc import Hashable
from typing import NamedTuple

from mastermind_core.solver import openings
from mastermind_core.solver.heuristics import COSTS, cheapest_guess
from mastermind_core.solver.position import Position
from mastermind_core.solver.search import OutOfBudget, Plan, Search
from mastermind_core.strategies import Strategy

_LOOKAHEAD_WORK = 2e9
_SMALL_BOARD_SEARCH_WORK = 1.3e10
_LARGE_BOARD_SEARCH_WORK = 1.5e9
_SMALL_BOARD = 1296
_MAX_SEARCHED_ON_LARGE_BOARD = 60
_TURNS_AT_FULL_BUDGET = 6
_LEAST_FRACTION = 0.005
_MAX_REMEMBERED = 4096


class Choice(NamedTuple):
    guess: int
    strategy: Strategy
    exhaustive: bool = True
    total: int | None = None  # Guesses over all the candidates, where the search or a book has it.


_remembered: dict[Hashable, Choice] = {}


def choose(position: Position, strategy: Strategy, *, last_attempt: bool = False) -> Choice:
    if last_attempt:  # Every candidate is as likely to win, and nothing learnt can be used.
        return Choice(int(position.candidates[0]), strategy)
    board = position.board
    key = (board.size, board.colors, board.repeats, position.hard_mode, position.turns, strategy)
    choice = _remembered.pop(key, None) or decide(position, strategy, _LOOKAHEAD_WORK)
    _remembered[key] = choice  # Put last, so that the first is the least recently used.
    if len(_remembered) > _MAX_REMEMBERED:
        _remembered.pop(next(iter(_remembered)), None)
    return choice


def decide(position: Position, strategy: Strategy, lookahead_work: float) -> Choice:
    if strategy is Strategy.SIMPLE:
        return Choice(int(position.candidates[0]), strategy)
    if strategy is Strategy.OPTIMAL:
        if move := openings.look_up(position):
            return Choice(position.board.index(move.guess), strategy, move.is_proven, move.total)
        try:
            guess, total = search_for(position).best(position)
            return Choice(guess, strategy, total=total)
        except OutOfBudget:
            strategy = Strategy.ENTROPY
    guess, exhaustive = cheapest_guess(
        position, COSTS[strategy], lookahead_work * _budget_fraction(position)
    )
    return Choice(guess, strategy, exhaustive)


def search_for(position: Position) -> Search:
    """Always a new search: one with results cached would get further on the same budget."""
    if position.board.is_classic:
        return Search(math.inf, _from_the_classic_book)
    if len(position.board.codes) <= _SMALL_BOARD:
        return Search(_SMALL_BOARD_SEARCH_WORK * _budget_fraction(position))
    if position.remaining <= _MAX_SEARCHED_ON_LARGE_BOARD:
        return Search(_LARGE_BOARD_SEARCH_WORK * _budget_fraction(position))
    raise OutOfBudget


def _from_the_classic_book(position: Position) -> Plan | None:
    move = openings.look_up(position) if len(position.turns) <= 1 else None
    return Plan(position.board.index(move.guess), move.total) if move else None


def _budget_fraction(position: Position) -> float:
    """Budgets shrink late in a game, so that reviewing even the longest has a bounded cost."""
    return max(_LEAST_FRACTION, min(1, _TURNS_AT_FULL_BUDGET / (len(position.turns) + 1)) ** 3)
