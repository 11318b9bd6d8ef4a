"""Searching for the opening books."""

import dataclasses
import math
from collections.abc import Iterator
from typing import NamedTuple

from mastermind_core.codes import Code
from mastermind_core.rules import Rules
from mastermind_core.solver.heuristics import separating_candidate
from mastermind_core.solver.openings import BookMove
from mastermind_core.solver.position import Position
from mastermind_core.solver.search import OutOfBudget, Search
from mastermind_core.solver.shortlist import Heats, Shortlist

CLASSIC = "4x6"
# Every other opener is one of these with its colours or places swapped.
_CLASSIC_OPENERS = ("AAAA", "AAAB", "AABB", "AABC", "ABCD")
_PROOF_WORK = 2e10
_MAX_PROVEN = 300


class Recipe(NamedTuple):
    rules: Rules
    opener: Code
    heats: tuple[Heats, ...]  # For the second move, the third… The last serves all the rest.


RECIPES = {
    "4x7": Recipe(Rules(4, 7), "AABC", ((60, 20, 5),)),
    "4x10-no-repeats": Recipe(Rules(4, 10, allow_repeats=False), "ABCD", ((150, 50, 15),)),
    "5x8": Recipe(Rules(5, 8), "AABBC", ((20, 5), (50, 12), (50, 12, 4))),
}


def search_book(name: str) -> Iterator[BookMove]:
    for hard_mode in (False, True):
        if name == CLASSIC:
            yield from _first_two_moves(Position.start(Rules(hard_mode=hard_mode)))
        else:
            yield from whole_games(RECIPES[name], hard_mode)


def whole_games(recipe: Recipe, hard_mode: bool) -> list[BookMove]:
    """Every position that follows from the opener, except those that one candidate splits up."""
    start = Position.start(dataclasses.replace(recipe.rules, hard_mode=hard_mode))
    moves = []

    def record(position: Position, guess: int, is_proven: bool, totals: Iterator[int]) -> int:
        total = position.remaining + sum(totals)
        moves.append(
            BookMove(hard_mode, position.turns, start.board.spell(guess), total, is_proven)
        )
        return total

    def solve(position: Position, shortlist: Shortlist, must_prove: bool = False) -> int:
        if separating_candidate(position) is not None:
            return 2 * position.remaining - 1
        budget = math.inf if must_prove else _PROOF_WORK * (position.remaining <= _MAX_PROVEN)
        try:
            guess, is_proven = Search(budget).best(position).guess, True
        except OutOfBudget:
            heats = recipe.heats[: len(position.turns)][-1]
            guess, is_proven = shortlist.best(position, heats), False
        totals = (solve(part, shortlist, is_proven) for part in position.parts(guess))
        return record(position, guess, is_proven, totals)

    opener = start.board.index(recipe.opener)
    record(start, opener, False, (solve(part, Shortlist(part)) for part in start.parts(opener)))
    return moves


def _first_two_moves(start: Position) -> Iterator[BookMove]:
    """The best second move after any opener. Later, the exact search is quick enough."""
    board, search = start.board, Search()
    parts = (part for opener in _CLASSIC_OPENERS for part in start.parts(board.index(opener)))
    for position in (*parts, start):
        guess, total = search.best(position)
        yield BookMove(start.hard_mode, position.turns, board.spell(guess), total, True)
