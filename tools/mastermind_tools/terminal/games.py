"""A game as its player sees it, whether it is kept here or on a server."""

from abc import ABC, abstractmethod

from mastermind_core import Game, MastermindError, Rules, Status, Turn
from mastermind_core.codes import Code


class ShownGame(ABC):
    def __init__(self, rules: Rules) -> None:
        self.rules, self.turns = rules, list[Turn]()
        self.status: str = Status.IN_PROGRESS
        self.code: Code | None = None  # Once the game has ended.
        self.revealed: Code | None = None  # From the start, with --reveal.
        self.timed_out = False

    @property
    def is_over(self) -> bool:
        return self.status != Status.IN_PROGRESS

    @abstractmethod
    def guess(self, typed: str) -> None:
        """Raises `InvalidGuess`, or `Missed`."""

    @abstractmethod
    def give_up(self) -> None: ...

    @abstractmethod
    def hint(self) -> tuple[Code, int]:
        """The guess to play, and how many codes still fit."""

    def seconds_left(self) -> float | None:
        return None


class Missed(MastermindError):
    """A move may not have been made, and the game can go on."""


class LocalGame(ShownGame):
    def __init__(self, rules: Rules, code: Code | None, *, reveal: bool) -> None:
        super().__init__(rules)
        self._secret = rules.secret(code)
        self.revealed = self._secret if reveal else None

    def guess(self, typed: str) -> None:
        # Without these two rules the history plays no part, and so attempts never run out.
        needs_history = self.rules.max_attempts or self.rules.hard_mode
        after = Game(self.rules, self._secret, tuple(self.turns if needs_history else ())).play(
            typed
        )
        self.turns.append(after.turns[-1])
        self.status, self.code = after.status, self._secret if after.is_over else None

    def give_up(self) -> None:
        self.status, self.code = Status.RESIGNED, self._secret

    def hint(self) -> tuple[Code, int]:
        from mastermind_core.solver import suggest

        # With no limit the game never runs out, so its repeated guesses must not count.
        hint = suggest(
            self.rules, self.turns if self.rules.max_attempts else dict.fromkeys(self.turns)
        )
        return hint.guess, hint.remaining
