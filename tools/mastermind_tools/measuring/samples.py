"""The games that a player is measured on. The same seed and board give the same ones."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations, product

from mastermind_core import Game, Rules
from mastermind_core.seeds import code_of_round, key_from
from mastermind_core.solver import Strategy, make_puzzle, suggest
from mastermind_core.solver.puzzles import Puzzle


def every_secret(rules: Rules) -> Iterator[Game]:
    colors, size = rules.colors, rules.code_size
    codes = product(colors, repeat=size) if rules.allow_repeats else permutations(colors, size)
    return (Game(rules, "".join(code)) for code in codes)


def some_secrets(rules: Rules, seed: str, count: int) -> Iterator[Game]:
    """Each is drawn afresh from all the codes, as the intervals assume."""
    key = key_from(seed)
    return (Game(rules, code_of_round(key, number, rules)) for number in range(1, count + 1))


def some_puzzles(rules: Rules, seed: str | None, count: int) -> Iterator[Puzzle]:
    """The first is the one that `POST /puzzles` gives for the seed."""
    for number in range(count):
        yield make_puzzle(rules, f"{key_from(seed)}:{number}" if seed and number else seed)


def with_one_attempt_left(rules: Rules, puzzle: Puzzle) -> Game:
    return Game(replace(rules, max_attempts=len(puzzle.history) + 1), puzzle.code, puzzle.history)


def played_by_hints(game: Game, strategy: Strategy = Strategy.OPTIMAL) -> Game:
    while not game.is_over:
        game = game.play(suggest(game.rules, game.turns, strategy).guess)
    return game
