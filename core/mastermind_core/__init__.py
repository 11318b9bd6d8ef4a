"""The rules of Mastermind, on the standard library alone. The solver is in `.solver`."""

from mastermind_core.codes import check_guess, gen_code, gen_colors, score_guess
from mastermind_core.errors import (
    BoardTooLarge,
    ContradictoryHistory,
    GameInProgress,
    GameOver,
    IllegalGuess,
    InvalidGuess,
    InvalidRules,
    MalformedGuess,
    MastermindError,
    StaleAttempt,
)
from mastermind_core.game import Game, Status, Turn
from mastermind_core.replies import read_guess
from mastermind_core.rules import Rules
from mastermind_core.terminal import play_cli

__all__ = [
    "BoardTooLarge",
    "ContradictoryHistory",
    "Game",
    "GameInProgress",
    "GameOver",
    "IllegalGuess",
    "InvalidGuess",
    "InvalidRules",
    "MalformedGuess",
    "MastermindError",
    "Rules",
    "StaleAttempt",
    "Status",
    "Turn",
    "check_guess",
    "gen_code",
    "gen_colors",
    "play_cli",
    "read_guess",
    "score_guess",
]
