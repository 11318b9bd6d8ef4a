"""What a player knows: the codes that are still possible, and how a guess would split them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind_core.codes import Score
from mastermind_core.game import Turn
from mastermind_core.rules import Rules
from mastermind_core.solver.bitsets import Counts
from mastermind_core.solver.board import Board, Codes, board_for, chunks
from mastermind_core.solver.symmetry import distinct_guesses


class Part(NamedTuple):
    """The candidates that give a guess one score."""

    size: int
    key: bytes  # As a position's.
    turn: Turn


def parts_of(board: Board, candidates: Codes, guess: int) -> Iterator[Part]:
    """For each score that the guess can get, other than a win."""
    spelt, grades = board.spell(guess), board.grades(guess, candidates)
    in_order, start = candidates.take(grades.argsort(kind="stable")), 0
    for grade, count in enumerate(np.bincount(grades).tolist()):
        if count and grade < board.grade((board.size, 0)):
            turn = Turn(spelt, *divmod(grade, board.size + 1))
            yield Part(count, in_order[start : start + count].tobytes(), turn)
            start += count


def _colors_in(board: Board, codes: Codes) -> frozenset[int]:
    found = 0
    for some in chunks(codes):
        found |= int(np.bitwise_or.reduce(np.uint32(1) << board.pegs(some), axis=None))
    return frozenset(color for color in range(board.colors) if found >> color & 1)


@lru_cache(maxsize=4096)
def _remembered_colors(board: Board, key: bytes) -> frozenset[int]:
    return _colors_in(board, np.frombuffer(key, np.int32))


@dataclass(frozen=True, eq=False)
class Position:
    board: Board
    hard_mode: bool
    turns: tuple[Turn, ...]  # Only the turns that ruled out a code.
    candidates: Codes
    # Guesses that ruled nothing out, with their scores, so that repeating one costs no work.
    _useless: dict[tuple[int | None, ...], Score] = field(default_factory=dict, init=False)

    @classmethod
    def start(cls, rules: Rules) -> "Position":
        board = board_for(rules)
        return cls(board, rules.hard_mode, (), board.codes)

    @property
    def remaining(self) -> int:
        return len(self.candidates)

    @property
    def key(self) -> bytes:
        """The candidates, in a form that can be looked up."""
        return self.candidates.tobytes()

    @property
    def live_colors(self) -> frozenset[int]:
        """The colours that at least one candidate has."""
        return _remembered_colors(self.board, self.key) if self.board.is_tabulated else self._colors

    @cached_property
    def _colors(self) -> frozenset[int]:
        return _colors_in(self.board, self.candidates)

    def could_win(self, guess: int) -> bool:
        return guess >= 0 and bool(self.could_each_win(np.int32(guess)))

    def could_each_win(self, guesses: Codes | np.int32) -> NDArray[np.bool_]:
        nearest = self.candidates.take(self.candidates.searchsorted(guesses), mode="clip")
        return np.equal(nearest, guesses)

    def split(self, guess: int) -> Counts:
        """How many candidates give each of the board's scores to the guess."""
        board = self.board
        if foregone := self._foregone_score(guess):
            return np.array([self.remaining * (score == foregone) for score in board.scores])
        bins = int(board.score_grades[-1]) + 1
        graded = (board.grades(guess, some) for some in chunks(self.candidates))
        sizes: Counts = np.sum([np.bincount(grades, minlength=bins) for grades in graded], axis=0)
        return sizes.take(board.score_grades)

    def after(self, turn: Turn) -> "Position":
        """Has no candidate left if the score is impossible."""
        board, score = self.board, (turn.exact, turn.misplaced)
        guess = board.index(turn.guess)
        if score not in board.scores:
            return self._narrowed(turn, self.candidates[:0])
        if self.remaining and score != self._foregone_score(guess):
            fits = board.grades(guess, self.candidates) == board.grade(score)
            if not fits.all():
                return self._narrowed(turn, self.candidates[fits])
            self._useless[self._shape(guess)] = score
        return self

    def parts(self, guess: int) -> Iterator["Position"]:
        """The position after each score that the guess can get, other than a win."""
        return (
            self.part(turn, key) for _, key, turn in parts_of(self.board, self.candidates, guess)
        )

    def part(self, turn: Turn, key: bytes) -> "Position":
        """The position of one of `parts_of`."""
        candidates = np.frombuffer(key, np.int32)
        return self if len(candidates) == self.remaining else self._narrowed(turn, candidates)

    def legal_guesses(self) -> Codes:
        return self.candidates if self.hard_mode else self.board.codes

    def distinct_guesses(self) -> Codes:
        """The legal guesses, without those that are equivalent to an earlier one by symmetry."""
        if self.hard_mode and self.remaining < 50:
            return self.candidates  # Trying them all costs less than finding the symmetries.
        played = [turn.guess for turn in self.turns]
        distinct = distinct_guesses(self.board, played, self.live_colors, self.remaining)
        if distinct is None:
            return self.legal_guesses()
        return distinct[self.could_each_win(distinct)] if self.hard_mode else distinct

    def _foregone_score(self, guess: int) -> Score | None:
        return self._useless.get(self._shape(guess)) if self._useless else None

    def _shape(self, guess: int) -> tuple[int | None, ...]:
        """Guesses that differ only in colours that are ruled out score alike."""
        pegs = self.board.pegs_of(guess).ravel().tolist()
        return tuple(color if color in self.live_colors else None for color in pegs)

    def _narrowed(self, turn: Turn, candidates: Codes) -> "Position":
        return Position(self.board, self.hard_mode, (*self.turns, turn), candidates)
