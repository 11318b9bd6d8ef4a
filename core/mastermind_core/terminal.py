"""The terminal game."""

import io
import sys
from collections.abc import Callable

from mastermind_core.codes import Code, Score
from mastermind_core.errors import InvalidGuess
from mastermind_core.game import Game
from mastermind_core.rules import Rules

Referee = Callable[[str], Score]
"""Scores a typed guess, or raises `InvalidGuess`."""


def play_cli(code_size: int, nb_colors: int) -> None:
    """Play one game on standard input and output, with no limit on attempts."""
    play_alone(Rules(code_size, nb_colors), reveal=False)


def play_alone(rules: Rules, *, reveal: bool) -> None:
    game = Game.start(rules)

    def referee(typed: str) -> Score:
        # Each guess meets the fresh game, so the ceiling on attempts is never reached.
        turn = game.play(typed).turns[-1]
        return turn.exact, turn.misplaced

    play_against(referee, rules, game.code if reveal else None)


def play_against(referee: Referee, rules: Rules, revealed: Code | None) -> None:
    print(f"Possible colors are {rules.colors}")
    print(f"Code is size {rules.code_size}.")
    if revealed is not None:
        print(f"CODE = {revealed}")
    attempts = 0
    while (typed := ask(f"{attempts} --> ")) is not None:
        try:
            exact, misplaced = referee(typed)
        except InvalidGuess:
            print("Wrong size or color !")
            continue
        attempts += 1
        if exact == rules.code_size:
            print(f"Congrats, you won after {attempts} attempts !")
            return
        print((exact, misplaced))


def ask(prompt: str) -> str | None:
    """A typed line, or None once the player leaves by end of input or Ctrl-C."""
    try:
        return input(prompt)
    except (EOFError, KeyboardInterrupt):
        print()
        return None


def tolerate_stray_bytes() -> None:
    """Make input in another encoding a wrong line, not a crash. For programs, before reading."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
