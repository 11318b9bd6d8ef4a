"""Every legal code of a board, scored in bulk.

A code is its index in alphabetical order. A score is one small number, its grade.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mastermind_core.codes import Code, Score
from mastermind_core.errors import BoardTooLarge
from mastermind_core.rules import Rules
from mastermind_core.solver import bitsets
from mastermind_core.solver.bitsets import Counts, Pegs, count_true
from mastermind_core.strategies import is_classic

Codes = NDArray[np.int32]

MAX_CODES = 2**21
_MAX_TABULATED = 1296
_FEW_PAIRS = 1000


def board_for(rules: Rules) -> "Board":
    if rules.code_count > MAX_CODES:
        raise BoardTooLarge(
            f"This board has {rules.code_count:,} codes, and the solver takes up to "
            f"{MAX_CODES:,}. Use fewer pegs or colors."
        )
    return _board(rules.code_size, rules.nb_colors, rules.allow_repeats)


@lru_cache(maxsize=3)  # A board takes up to 52 MB.
def _board(size: int, colors: int, repeats: bool) -> "Board":
    return Board(size, colors, repeats)


class Board:
    def __init__(self, size: int, colors: int, repeats: bool) -> None:
        self.size, self.colors, self.repeats = size, colors, repeats
        self.is_classic = is_classic(size, colors, repeats)
        self.pegs = _all_pegs(size, colors, repeats)
        self.codes: Codes = np.arange(self.pegs.shape[1], dtype=np.int32)
        # In sorted order, so the winning score comes last.
        self.scores: list[Score] = [
            (exact, misplaced) for exact in range(size + 1) for misplaced in range(size + 1 - exact)
        ]
        self._dtype = np.min_scalar_type(self.grade((size, 0)))
        self.score_grades = np.array([self.grade(score) for score in self.scores], self._dtype)
        self._table: Counts | None = None
        if len(self.codes) <= _MAX_TABULATED:
            self._table = self._grade_pairs(self.codes, self.codes)

    def grade(self, score: Score) -> int:
        return score[0] * (self.size + 1) + score[1]

    def spell(self, code: int | Codes) -> Code:
        """Several codes are run together."""
        return (self.pegs[:, code] + ord("A")).T.tobytes().decode()

    def index(self, code: Code) -> int:
        """The index of a legal code."""
        index = 0
        for place, letter in enumerate(code):
            color = ord(letter) - ord("A")
            if self.repeats:
                index = index * self.colors + color
            else:
                used_below = sum(earlier < letter for earlier in code[:place])
                index = index * (self.colors - place) + color - used_below
        return index

    def grader(self, codes: Codes) -> Callable[[int], Counts]:
        """A function from a guess to its grade against each of these codes."""
        if (table := self._table) is not None:
            return lambda guess: table[guess].take(codes)
        pegs = self.pegs.take(codes, axis=1)

        def grade(guess: int) -> Counts:
            played = self.pegs[:, guess]
            grades: Counts = count_true(pegs == played[:, None]).astype(self._dtype) * self.size
            for color in set(played.tolist()):
                present = count_true(pegs == color)
                for nth in range(played.tolist().count(color)):
                    grades += (present > nth).view(np.uint8)
            return grades

        return grade

    def part_sizes(self, guesses: Codes, candidates: Codes) -> Counts:
        """How many candidates give each score (a row) to each guess (a column)."""
        if len(candidates) < 256 and self._table is not None:
            grades = self._table.take(candidates, axis=0)
            if guesses is not self.codes:
                grades = grades.take(guesses, axis=1)
        elif len(candidates) < 256 and len(candidates) * len(guesses) < _FEW_PAIRS:
            grades = self._grade_pairs(candidates, guesses)
        else:
            guess_pegs, candidate_pegs = (self.pegs.take(c, axis=1) for c in (guesses, candidates))
            return bitsets.part_sizes(guess_pegs, candidate_pegs, self.colors)
        return count_true(grades == self.score_grades[:, None, None], axis=1)

    def work(self, guesses: int, candidates: int) -> int:
        """What `part_sizes` costs, in units of very roughly a twentieth of a nanosecond."""
        scores = len(self.scores)
        if self._table is not None:
            return 1_000_000 + guesses * scores * (90 + 2 * candidates)
        per_word = 10 * self.size**2 + 100 * self.size + 25 * scores
        return 4_000_000 + guesses * (100 * scores + per_word * -(-candidates // 64))

    def _grade_pairs(self, rows: Codes, columns: Codes) -> Counts:
        palette = np.arange(self.colors, dtype=np.uint8)[:, None, None]
        down, across = self.pegs[:, rows, None], self.pegs[:, None, columns]
        of_each_color = (count_true(pegs[:, None] == palette) for pegs in (down, across))
        shared = np.add.reduce(np.minimum(*of_each_color), 0, self._dtype)
        grades: Counts = count_true(down == across).astype(self._dtype) * self.size + shared
        return grades


def _all_pegs(size: int, colors: int, repeats: bool) -> Pegs:
    palette = np.arange(colors, dtype=np.uint8)
    if repeats:
        pegs = np.empty((size, colors**size), np.uint8)
        for place, row in enumerate(pegs):
            row.reshape(colors**place, colors, -1)[:] = palette[:, None]
        return pegs
    pegs = palette[None, :]
    for place in range(1, size):
        unused = (pegs[:, None, :] != palette[:, None]).all(axis=0).T
        last = np.broadcast_to(palette, unused.shape)[unused]
        pegs = np.vstack([pegs.repeat(colors - place, axis=1), last])
    return pegs
