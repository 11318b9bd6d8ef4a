"""Puzzles: scored guesses that exactly one code fits."""

import random
import secrets
from dataclasses import dataclass
from functools import reduce

from mastermind_core.codes import Code, score_guess
from mastermind_core.game import Turn
from mastermind_core.rules import Rules
from mastermind_core.seeds import code_from, key_from
from mastermind_core.solver.board import Codes
from mastermind_core.solver.position import Position


@dataclass(frozen=True)
class Puzzle:
    history: tuple[Turn, ...]  # No guess is the code, and none can be left out.
    code: Code


def make_puzzle(rules: Rules, seed: int | str | None = None) -> Puzzle:
    """The same seed and board give the same puzzle."""
    seed = secrets.token_hex() if seed is None else seed
    code, start = code_from(seed, rules), Position.start(rules)
    clues = _enough_clues(start, rules.to_letters(code), random.Random(key_from(seed)))
    position, history = start, []
    for place, clue in enumerate(clues):
        if reduce(Position.after, clues[place + 1 :], position).remaining > 1:
            history.append(clue._replace(guess=rules.from_letters(clue.guess)))
            position = position.after(clue)
    return Puzzle(tuple(history), code)


def _enough_clues(position: Position, code: Code, chance: random.Random) -> list[Turn]:
    def clue_from(codes: Codes) -> Turn:
        guess = code
        while guess == code:
            guess = position.board.spell(int(codes[int(chance.random() * len(codes))]))
        return Turn(guess, *score_guess(code, guess))

    while position.remaining > 1:
        following = position.after(clue_from(position.board.codes))
        if following is position:  # Useless. Guessing a wrong candidate always rules one out.
            following = position.after(clue_from(position.candidates))
        position = following
    return list(position.turns)
