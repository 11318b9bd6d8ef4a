"""The solver's strategies and its limit. They live outside it so that they need no NumPy."""

from enum import StrEnum

from mastermind_core.errors import BoardTooLarge
from mastermind_core.rules import Rules

MAX_CODES = 2**24


class Strategy(StrEnum):
    OPTIMAL = "optimal"
    ENTROPY = "entropy"
    KNUTH = "knuth"
    MOST_PARTS = "most_parts"
    EXPECTED_SIZE = "expected_size"
    SIMPLE = "simple"


class Level(StrEnum):
    """How well the computer plays in a duel."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def require_solvable(rules: Rules) -> None:
    if rules.code_count > MAX_CODES:
        raise BoardTooLarge(
            f"This board has {rules.code_count:,} codes, and the solver takes up to "
            f"{MAX_CODES:,}. Use fewer pegs or colors."
        )
