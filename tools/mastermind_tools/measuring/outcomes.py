"""How one game of a measured player went."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from mastermind_core import Game, Status
from mastermind_core.errors import allows
from mastermind_core.fair_ranking import Win
from mastermind_core.solver.expectation import expected_attempts
from mastermind_core.strategies import require_solvable

MAX_REFUSALS = 3
_MAX_KEPT = 1000  # Characters of a refused answer: its last, where the guess should have been.


class Fault(StrEnum):
    """How a player lost a game that still had attempts left."""

    REFUSED = "refused"
    TIMED_OUT = "timed_out"
    EXITED = "exited"


class Refusal(NamedTuple):
    answer: str
    reason: str


@dataclass(frozen=True)
class Outcome:
    """Also a game that is under way."""

    number: int
    game: Game
    clues: int = 0  # The first turns, which a puzzle gave.
    refusals: tuple[Refusal, ...] = ()
    fault: Fault | None = None

    @classmethod
    def at_start(cls, number: int, game: Game) -> "Outcome":
        return cls(number, game, clues=len(game.turns))

    @property
    def start(self) -> Game:
        return Game(self.game.rules, self.game.code, self.game.turns[: self.clues])

    @property
    def is_over(self) -> bool:
        return self.game.is_over or self.fault is not None

    def after(self, guess: str) -> "Outcome":
        """Raises `InvalidGuess`."""
        return replace(self, game=self.game.play(guess))

    def refused(self, answer: str, reason: str) -> "Outcome":
        refusals = (*self.refusals, Refusal(answer[-_MAX_KEPT:], reason))
        fault = Fault.REFUSED if len(refusals) == MAX_REFUSALS else None
        return replace(self, refusals=refusals, fault=fault)

    def win(self) -> Win | None:
        """A puzzle has no luck to take out, as only one code can be right."""
        game = self.game
        if game.status is not Status.WON:
            return None
        has_luck = not self.clues and allows(require_solvable, game.rules)
        fair = expected_attempts(game.rules, game.turns) if has_luck else None
        return Win(len(game.turns) - self.clues, fair)
