"""A program that plays a `--strategy`, so that one which hangs can be stopped like any other.

Its arguments are the strategy and the seed for `random`.
"""

import json
import random
import sys
from collections.abc import Sequence

from mastermind_core import Turn
from mastermind_core.rules import rules_from
from mastermind_core.solver import candidates, suggest
from mastermind_tools.measuring.strategies import load_strategy


def answer_questions(name: str, seed: str) -> None:
    answers, sys.stdout = sys.stdout, sys.stderr  # What the strategy prints is no answer.
    random.seed(seed)
    strategy, current_game = load_strategy(name), None
    for question in map(json.loads, sys.stdin):
        game, history, _ = (question.pop(field) for field in ("game", "history", "refusal"))
        if game != current_game:  # So a game is the same whichever job plays it.
            random.seed(f"{seed}:{game}")
            current_game = game
        rules, turns = rules_from(**question), tuple(Turn(**turn) for turn in history)
        if callable(strategy):
            guess = strategy(turns, candidates(rules, turns))
        else:
            guess = suggest(rules, turns, strategy).guess
        answers.buffer.write(_as_a_line(guess).encode(errors="replace") + b"\n")
        answers.flush()


def _as_a_line(guess: object) -> str:
    """Never blank, as a blank line is no answer at all."""
    if isinstance(guess, Sequence) and not isinstance(guess, str):
        guess = " ".join(map(str, guess))
    return " ".join(str(guess).split()) or "[]"


if __name__ == "__main__":
    answer_questions(*sys.argv[1:])
