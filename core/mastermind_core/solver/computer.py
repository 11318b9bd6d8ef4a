"""The computer as a player in a duel."""

import random
from collections.abc import Generator
from dataclasses import dataclass
from string import ascii_uppercase

from mastermind_core.codes import Code, Score
from mastermind_core.game import Game, Turn
from mastermind_core.rules import Rules
from mastermind_core.solver.choice import choose
from mastermind_core.solver.position import Position
from mastermind_core.strategies import Level, Strategy

_CHANCE_TO_FORGET = 0.7

_Player = Generator[Code, Score, None]
"""Gives a guess in letters, and is sent its score. That is all that it learns of the code."""


@dataclass(frozen=True)
class PlannedGame:
    code: Code
    guesses: tuple[Code, ...]


def plan_game(
    rules: Rules, level: Level, code: Code | None, seed: int | None = None
) -> PlannedGame:
    """The computer's whole game against this code, or else against a random one."""
    chance, game = random.Random(seed), Game.start(rules, code)
    # Shuffled for each game, or an opponent could learn which code takes the hints longest.
    places = chance.sample(range(rules.code_size), rules.code_size)
    colors = dict(zip(ascii_uppercase, chance.sample(rules.colors, rules.nb_colors), strict=False))
    player = _play(rules, level, chance)
    letters = next(player)
    while not (game := game.play([colors[letters[place]] for place in places])).is_over:
        letters = player.send(game.turns[-1][1:])
    return PlannedGame(game.code, tuple(turn.guess for turn in game.turns))


def _play(rules: Rules, level: Level, chance: random.Random) -> _Player:
    position, played, has_forgotten = Position.start(rules), set[int](), False
    for left in range(rules.attempt_limit, 0, -1):
        if level is Level.HARD:
            guess = choose(position, Strategy.OPTIMAL, left).guess
        elif level is Level.EASY and rules.hard_mode:  # It may not forget scores here.
            guess = int(position.candidates[0])
        else:
            while (
                guess := int(position.candidates[chance.randrange(position.remaining)])
            ) in played:
                pass
        played.add(guess)
        letters = position.board.spell(guess)
        score = yield letters
        # It never forgets a score twice in a row, so that it finishes on any board.
        may_forget = level is Level.EASY and not rules.hard_mode and not has_forgotten
        has_forgotten = may_forget and chance.random() < _CHANCE_TO_FORGET
        if not has_forgotten:
            position = position.after(Turn(letters, *score))
