"""The plain terminal game, which `mastermind play` also gives in a pipe."""

import io
import sys
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mastermind_core.codes import Code, Score
from mastermind_core.errors import InvalidGuess, Reason
from mastermind_core.game import Game, Turn
from mastermind_core.notation import parse_code
from mastermind_core.rules import Rules


class Ruling(NamedTuple):
    score: Score
    code: Code | None  # Once the game has ended.


Referee = Callable[[str], Ruling]
"""Scores a typed guess, or raises `InvalidGuess`."""


def ask(prompt: str) -> str | None:
    """A typed line, or None once the player leaves by end of input or Ctrl-C."""
    try:
        return input(prompt)
    except (EOFError, KeyboardInterrupt):
        print()
        return None


def play_cli(code_size: int, nb_colors: int) -> None:
    """Play one game on standard input and output, with no limit on attempts."""
    game = Game.start(Rules(code_size, nb_colors))

    def referee(typed: str) -> Ruling:
        after = game.play(typed)  # Each guess is scored in the new game, which never runs out.
        return Ruling(after.turns[-1][1:], after.code if after.is_over else None)

    play_against(referee, game.rules)


def play_against(
    referee: Referee,
    rules: Rules,
    revealed: Code | None = None,
    earlier: Sequence[Turn] = (),
    ask: Callable[[str], str | None] = ask,
) -> None:
    """Scripts read these lines, so their wording and their grammar stay as they are."""
    print(f"Possible colors are {rules.colors}")
    print(f"Code is size {rules.code_size}.")
    if revealed is not None:
        print(f"CODE = {revealed}")
    for attempts, turn in enumerate(earlier):
        print(f"{attempts} --> {turn.guess}\n{turn[1:]}")
    attempts = len(earlier)
    while (typed := ask(f"{attempts} --> ")) is not None:
        try:
            parse_code(typed, rules.code_size, rules.colors, rules.palette, brackets=False)
            (exact, misplaced), code = referee(typed)
        except InvalidGuess as refusal:
            breaks_a_rule = refusal.reason in (Reason.REPEATED_COLOR, Reason.CONTRADICTS_ATTEMPT)
            print(refusal if breaks_a_rule else "Wrong size or color !")
            continue
        attempts += 1
        if exact == rules.code_size:
            print(f"Congrats, you won after {attempts} attempts !")
            return
        print((exact, misplaced))
        if code is not None:
            print(f"You lost after {attempts} attempts: the code was {code} !")
            return


def tolerate_any_encoding() -> None:
    """Unreadable input becomes a wrong line, and unwritable output an escape, not a crash."""
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
