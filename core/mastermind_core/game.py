"""A game as an immutable value: each move returns a new one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from mastermind_core.codes import Code, score_guess
from mastermind_core.errors import GameInProgress, GameOver, IllegalGuess, Reason, StaleAttempt
from mastermind_core.notation import TypedCode
from mastermind_core.rules import Rules
from mastermind_core.seeds import chosen_code

_SECOND = 1_000_000  # Times are in microseconds.


class Status(StrEnum):
    IN_PROGRESS = "in_progress"
    WON = "won"
    LOST = "lost"
    RESIGNED = "resigned"


class Turn(NamedTuple):
    guess: Code
    exact: int
    misplaced: int


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    code: Code = field(repr=False)
    turns: tuple[Turn, ...] = ()
    status: Status = Status.IN_PROGRESS
    timed_out: bool = False  # Whether it was lost by running out of time.

    @classmethod
    def start(
        cls, rules: Rules, code: TypedCode | None = None, *, seed: int | str | None = None
    ) -> "Game":
        """A new game, with a random code unless one is chosen, or derived from a seed."""
        return cls(rules, chosen_code(rules, code, seed) or rules.secret())

    @property
    def is_over(self) -> bool:
        return self.status is not Status.IN_PROGRESS

    @property
    def attempts_left(self) -> int | None:
        limit = self.rules.max_attempts
        return None if limit is None else limit - len(self.turns)

    def play(self, typed: TypedCode, *, attempt: int | None = None) -> "Game":
        """The game after this guess. Raises `GameOver` or `InvalidGuess`.

        With `attempt`, raises `StaleAttempt` unless the guess would have that number.
        """
        self.require_in_progress()
        if attempt not in (None, len(self.turns) + 1):
            raise StaleAttempt(len(self.turns) + 1)
        guess = self.rules.read(typed)
        if self.rules.hard_mode:
            require_fit(guess, self.turns)
        turns = (*self.turns, Turn(guess, *score_guess(self.code, guess)))
        if guess == self.code:
            status = Status.WON
        elif len(turns) >= self.rules.attempt_limit:
            status = Status.LOST
        else:
            status = Status.IN_PROGRESS
        return replace(self, turns=turns, status=status)

    def resign(self) -> "Game":
        """The game given up. Resigning again changes nothing; a won or lost game raises."""
        if self.status is Status.RESIGNED:
            return self
        self.require_in_progress()
        return replace(self, status=Status.RESIGNED)

    def require_in_progress(self) -> None:
        if self.is_over:
            how = "ran out of time" if self.timed_out else f"was {self.status}"
            raise GameOver(f"This game is over: it {how}. Start a new one.")

    def require_over(self) -> None:
        if not self.is_over:
            raise GameInProgress("This game is still in progress. Finish it or resign first.")


def require_fit(guess: Code, turns: Iterable[Turn]) -> None:
    """The rule of hard mode."""
    for attempt, turn in enumerate(turns, start=1):
        scored = (turn.exact, turn.misplaced)
        would_score = score_guess(guess, turn.guess)
        if would_score != scored:
            raise IllegalGuess(
                f"In hard mode a guess must fit every earlier score, and this one contradicts "
                f"attempt {attempt}: {turn.guess} scored {scored}, "
                f"but would score {would_score} if your guess were the code.",
                reason=Reason.CONTRADICTS_ATTEMPT,
                attempt=attempt,
            )


def deadline_of(game: Game, started_at: int, guessed_at: Sequence[int]) -> int | None:
    """The last moment at which a guess counts. None if the game has no clock, or is over."""
    whole, each = game.rules.time_limit, game.rules.guess_time_limit
    if not (whole or each) or game.is_over:
        return None
    clocks = ((started_at, whole), (guessed_at[-1] if guessed_at else started_at, each))
    return min(start + seconds * _SECOND for start, seconds in clocks if seconds)


def out_of_time(game: Game) -> Game:
    return replace(game, status=Status.LOST, timed_out=True)
