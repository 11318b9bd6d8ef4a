"""Named errors. Each message alone is enough to put the input right."""

from collections.abc import Callable
from enum import StrEnum


class Reason(StrEnum):
    """Why a guess was refused, or a join code."""

    WRONG_SIZE = "wrong_size"
    UNKNOWN_COLOR = "unknown_color"
    REPEATED_COLOR = "repeated_color"
    CONTRADICTS_ATTEMPT = "contradicts_attempt"
    CLOSED = "closed"


class MastermindError(Exception):
    """A refusal whose message is safe to show: it never holds a secret."""


def allows(check: Callable[..., object], *arguments: object) -> bool:
    """Whether a `require_…` check passes. Fields such as `can_hint` use it, to match the rules."""
    try:
        check(*arguments)
    except MastermindError:
        return False
    return True


class InvalidRules(MastermindError, ValueError):
    """No game can start with this value of `field`."""

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message, field)  # Pickling rebuilds an error from these arguments.
        self.field = field

    def __str__(self) -> str:
        return str(self.args[0])


class InvalidGuess(MastermindError, ValueError):
    """A guess was refused, at no cost in attempts. `attempt` is the one that it contradicts."""

    def __init__(
        self, *args: object, reason: str | None = None, attempt: int | None = None
    ) -> None:
        super().__init__(*args)
        self.reason, self.attempt = reason, attempt


class MalformedGuess(InvalidGuess):
    """The text is no code of this board: wrong size or colour."""


class IllegalGuess(InvalidGuess):
    """The code is well formed, but no-repeats or hard mode forbids it."""


class GameOver(MastermindError):
    """The game has ended."""


class StaleAttempt(MastermindError):
    """The player has not seen the board as it is. `attempt` is the number of the next guess."""

    def __init__(self, attempt: int) -> None:
        super().__init__(attempt)
        self.attempt = attempt

    def __str__(self) -> str:
        return f"The game's next attempt is {self.attempt}. Read it again before you guess."


class BadStrategy(MastermindError):
    """A strategy of one's own guessed illegally, or never finished."""


class GameInProgress(MastermindError):
    """The game has not ended yet."""


class NotAllowedInChallenge(MastermindError):
    """The action would give one player in a challenge an advantage over the others."""


class ChallengeClosed(MastermindError):
    """The challenge has closed."""


class ChallengeNotJoinable(MastermindError):
    """The challenge's host admits no new players."""


class ChallengeNotStarted(MastermindError):
    """The challenge waits for its host to start it."""


class RemovedFromChallenge(MastermindError):
    """The challenge's host has removed the player."""


class NotAllowedInDuel(MastermindError):
    """The action would be unfair to the opponent, or the opponent has been erased."""


class DuelFull(MastermindError):
    """Both seats are taken, or reserved for the players of a rematch."""


class GroupNotJoinable(MastermindError):
    """The group's owner admits no new members."""


class GroupFull(MastermindError):
    """The group has all the members that it can have."""


class TooManyGroups(MastermindError):
    """The player is in all the groups that they can be in."""


class BoardTooLarge(MastermindError):
    """The board can be played, but has too many codes to solve."""


class ContradictoryHistory(MastermindError, ValueError):
    """No code, or not the given one, fits the history up to `attempt`, counted from 1."""

    def __init__(self, attempt: int, *, by_code: bool = False) -> None:
        super().__init__(attempt)
        self.attempt, self._by_code = attempt, by_code

    def __str__(self) -> str:
        if self._by_code:
            return f"The code does not give the score of attempt {self.attempt}: one is wrong."
        return (
            f"No code fits the scores up to attempt {self.attempt}: "
            "that score or an earlier one is wrong."
        )
