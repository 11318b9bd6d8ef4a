"""What a player knows: the codes that are still possible, and how a guess would split them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mastermind_core.game import Turn
from mastermind_core.rules import Rules
from mastermind_core.solver.bitsets import Counts
from mastermind_core.solver.board import Board, Codes, board_for
from mastermind_core.solver.symmetry import distinct_guesses


@dataclass(frozen=True, eq=False)
class Position:
    board: Board
    hard_mode: bool
    turns: tuple[Turn, ...]  # Only those that ruled something out: the rest change nothing.
    candidates: Codes

    @classmethod
    def start(cls, rules: Rules) -> "Position":
        board = board_for(rules)
        return cls(board, rules.hard_mode, (), board.codes)

    @property
    def remaining(self) -> int:
        return len(self.candidates)

    @cached_property
    def grades(self) -> Callable[[int], Counts]:
        """Kept, as a long history may put a thousand useless guesses to the same candidates."""
        return self.board.grader(self.candidates)

    def could_win(self, guess: int) -> bool:
        place = int(self.candidates.searchsorted(np.int32(guess)))
        return place < self.remaining and int(self.candidates[place]) == guess

    def after(self, turn: Turn) -> "Position":
        """Has no candidate left if the score is impossible."""
        board, score = self.board, (turn.exact, turn.misplaced)
        if score not in board.scores:
            return self._narrowed(turn, self.candidates[:0])
        fits = self.grades(board.index(turn.guess)) == board.grade(score)
        return self if fits.all() else self._narrowed(turn, self.candidates[fits])

    def parts(self, guess: int) -> Iterator["Position"]:
        """The position after each score that the guess can get, other than a win."""
        board = self.board
        spelt, grades = board.spell(guess), self.grades(guess)
        for grade in np.bincount(grades).nonzero()[0].tolist():
            exact, misplaced = divmod(grade, board.size + 1)
            if exact < board.size:
                part = self.candidates[grades == grade]
                turn = Turn(spelt, exact, misplaced)
                yield self if len(part) == self.remaining else self._narrowed(turn, part)

    def legal_guesses(self) -> Codes:
        return self.candidates if self.hard_mode else self.board.codes

    def distinct_guesses(self) -> Codes:
        """The legal guesses, less those that only mirror an earlier one."""
        if self.hard_mode and self.remaining < 50:
            return self.candidates  # Trying them all costs less than sifting them.
        played = tuple(turn.guess for turn in self.turns)
        distinct = distinct_guesses(self.board, played, self.candidates)
        return distinct[np.isin(distinct, self.candidates)] if self.hard_mode else distinct

    def _narrowed(self, turn: Turn, candidates: Codes) -> "Position":
        return Position(self.board, self.hard_mode, (*self.turns, turn), candidates)
