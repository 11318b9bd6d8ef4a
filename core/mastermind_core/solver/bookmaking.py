"""Searching for the opening books."""

import dataclasses
import json
import math
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import NamedTuple

from mastermind_core.codes import Code
from mastermind_core.game import Turn
from mastermind_core.rules import Rules
from mastermind_core.solver import classic_totals
from mastermind_core.solver.choice import SMALL_BOARD_SEARCH_WORK
from mastermind_core.solver.heuristics import separating_candidate
from mastermind_core.solver.openings import BookMove
from mastermind_core.solver.plans import NO_LIMIT, Plan
from mastermind_core.solver.position import Position
from mastermind_core.solver.search import OutOfBudget, Search
from mastermind_core.solver.shortlist import Heats, Shortlist
from mastermind_core.solver.symmetry import relabellings


class Effort(NamedTuple):
    heats: tuple[Heats, ...]  # For the second move, the third… The last serves all the rest.
    max_proven: int = 300  # The exact search is tried with up to this many codes left.
    proof_work: float = 2e10


class Recipe(NamedTuple):
    rules: Rules
    opener: Code
    effort: Effort
    hard_mode_effort: Effort | None = None


# Boards that the exact search can solve from the start, given minutes.
SOLVED = {
    "4x6": Rules(),
    **{f"3x{colors}": Rules(3, colors) for colors in (8, 9, 10)},
    **{f"3x{colors}-no-repeats": Rules(3, colors, allow_repeats=False) for colors in (9, 10)},
}
RECIPES = {
    "4x7": Recipe(Rules(4, 7), "AABC", Effort(((60, 20, 5),))),
    "4x10-no-repeats": Recipe(Rules(4, 10, allow_repeats=False), "ABCD", Effort(((150, 50, 15),))),
    "5x8": Recipe(
        Rules(5, 8),
        "AABBC",
        Effort(((20, 5), (50, 12), (50, 12, 4))),
        Effort(((30, 10, 3), (80, 24, 8)), 450, 4e10),
    ),
}


def search_book(name: str) -> Iterator[BookMove]:
    for hard_mode in (False, True):
        if name in SOLVED:
            yield from first_moves(dataclasses.replace(SOLVED[name], hard_mode=hard_mode))
        else:
            yield from whole_games(RECIPES[name], hard_mode)


def whole_games(recipe: Recipe, hard_mode: bool) -> list[BookMove]:
    """Moves for the positions after the opener, except those that a hint solves at a glance."""
    start = Position.start(dataclasses.replace(recipe.rules, hard_mode=hard_mode))
    effort, moves = (hard_mode and recipe.hard_mode_effort) or recipe.effort, []

    def record(position: Position, guess: int, is_proven: bool, rest: list[Plan]) -> Plan:
        total = position.remaining + sum(plan.total for plan in rest)
        plan = Plan(guess, total, 1 + max(plan.depth for plan in rest))
        moves.append(_move(position, NO_LIMIT, plan, is_proven))
        return plan

    def solve(position: Position, shortlist: Shortlist, must_prove: bool = False) -> Plan:
        if (guess := separating_candidate(position)) is not None:
            return Plan(guess, 2 * position.remaining - 1, min(2, position.remaining))
        budget = effort.proof_work * (position.remaining <= effort.max_proven)
        try:
            guess, is_proven = Search(math.inf if must_prove else budget).best(position).guess, True
        except OutOfBudget:
            heats = effort.heats[: len(position.turns)][-1]
            guess, is_proven = shortlist.best(position, heats), False
        rest = [solve(part, shortlist, is_proven) for part in position.parts(guess)]
        return record(position, guess, is_proven, rest)

    opener = start.board.index(recipe.opener)
    record(start, opener, False, [solve(part, Shortlist(part)) for part in start.parts(opener)])
    return moves


def first_moves(rules: Rules) -> Iterator[BookMove]:
    """Proven moves, for every limit, wherever a hint's own search would take too long."""
    start, search = Position.start(rules), Search()
    for position in _slow_positions(start):
        unlimited = search.best(position)
        for left in count(3):
            if (plan := search.best(position, left))[:2] == unlimited[:2]:
                break
            yield _move(position, left, plan, True)
        yield _move(position, NO_LIMIT, plan._replace(depth=min(left, unlimited.depth)), True)


def classic_totals_text() -> str:
    """A line for each pair of guesses: `"AABCBDDE": {SCORES: [total, depth], …}`."""
    search, found = Search(), defaultdict[str, dict[str, object]](dict)
    for position in _after_two_guesses(Position.start(Rules())):
        if len(position.turns) == 2 and position.remaining >= classic_totals.LEAST_CODES:
            guesses, scores = classic_totals.key_of(position)
            if scores not in found[guesses]:
                found[guesses][scores] = search.best(position)[1:]
    compact = partial(json.dumps, sort_keys=True, separators=(",", ":"))
    lines = (f'"{guesses}":{compact(found[guesses])}' for guesses in sorted(found))
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _after_two_guesses(start: Position) -> Iterator[Position]:
    for first in start.distinct_guesses().tolist():
        for position in start.parts(first):
            # Every code, as two guesses that split a position alike can have different keys.
            for second in start.board.codes.tolist():
                yield from position.parts(second)


def _slow_positions(start: Position) -> Iterator[Position]:
    """Positions that differ only by renaming colours or moving places count as one."""
    found, is_slow = [start], dict[bytes, bool]()
    for position in found:
        yield position
        if position.turns and start.board.is_classic:
            continue  # The classic search has no budget, and needs no book after two moves.
        for guess in position.distinct_guesses().tolist():
            for part in position.parts(guess):
                key = part.candidates.tobytes()
                if key not in is_slow:
                    is_slow[key] = start.board.is_classic or _is_beyond_budget(part)
                if is_slow[key] and not any(_are_alike(part.turns, old.turns) for old in found):
                    found.append(part)


def _is_beyond_budget(position: Position) -> bool:
    try:
        Search(SMALL_BOARD_SEARCH_WORK).best(position)
    except OutOfBudget:
        return True
    return False


def _are_alike(ones: tuple[Turn, ...], others: tuple[Turn, ...]) -> bool:
    if [turn[1:] for turn in ones] != [turn[1:] for turn in others]:
        return False
    olds, news = (tuple(turn.guess for turn in turns) for turns in (ones, others))
    return not olds or bool(relabellings(olds, news, len(olds[0])))


def _move(position: Position, left: float, plan: Plan, is_proven: bool) -> BookMove:
    guess = position.board.spell(plan.guess)
    return BookMove(position.hard_mode, position.turns, left, guess, *plan[1:], is_proven)
