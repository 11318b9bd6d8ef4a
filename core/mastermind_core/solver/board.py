"""Every legal code of a board, scored in bulk.

A code is its index in alphabetical order. A score is one small number, its grade.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mastermind_core.codes import Code, Score
from mastermind_core.errors import BoardTooLarge
from mastermind_core.rules import Rules

Codes = NDArray[np.int32]
Pegs = NDArray[np.uint8]  # A row for each place, a column for each code.
Counts = NDArray[np.integer[Any]]

MAX_CODES = 2**21
_MAX_TABULATED = 1296
# A block of scores of this shape stays in the processor's cache, and a byte can count its rows.
_BLOCK_ROWS, _BLOCK_COLUMNS = 32, 8192
_FEW_GUESSES = 200

# glibc hands every large block back to the system until a larger one has been freed. Freeing
# this one, never touched, spares the loops below a page fault for each 4 KB that they write.
np.empty(16 * 2**20, np.uint8)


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
        self.pegs = _all_pegs(size, colors, repeats)
        self.codes: Codes = np.arange(self.pegs.shape[1], dtype=np.int32)
        # The winning score comes last. One peg alone cannot be misplaced.
        self.scores: list[Score] = [
            (exact, misplaced)
            for exact in range(size + 1)
            for misplaced in range(size + 1 - exact)
            if (exact, misplaced) != (size - 1, 1)
        ]
        self._dtype = np.min_scalar_type(self.grade((size, 0)))
        self._grades = np.array([self.grade(score) for score in self.scores], self._dtype)
        self._table: Counts | None = None
        if len(self.codes) <= _MAX_TABULATED:
            self._table = self._score(self._picks(self.pegs), self._terms(self.pegs))

    def grade(self, score: Score) -> int:
        return score[0] * (self.size + 1) + score[1]

    def spell(self, code: int) -> Code:
        return (self.pegs[:, code] + ord("A")).tobytes().decode()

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
            grades: Counts = _count(pegs == played[:, None]).astype(self._dtype) * self.size
            for color in set(played.tolist()):
                present = _count(pegs == color)
                for nth in range(played.tolist().count(color)):
                    grades += (present > nth).view(np.uint8)
            return grades

        return grade

    def part_sizes(self, guesses: Codes, candidates: Codes) -> Counts:
        """How many candidates give each score (a row) to each guess (a column)."""
        if self._table is not None and len(candidates) < 256:
            grades = self._table.take(candidates, axis=0)
            if guesses is not self.codes:
                grades = grades.take(guesses, axis=1)
            return _count(grades == self._grades[:, None, None], axis=1)
        if len(guesses) < _FEW_GUESSES:
            return self._part_sizes_of_few(guesses, candidates)
        sizes = np.zeros((len(self.scores), len(guesses)), np.min_scalar_type(len(candidates)))
        picks = self._picks(self.pegs.take(candidates, axis=1))
        for left in range(0, len(guesses), _BLOCK_COLUMNS):
            block = slice(left, left + _BLOCK_COLUMNS)
            terms = self._terms(self.pegs.take(guesses[block], axis=1))
            for top in range(0, len(candidates), _BLOCK_ROWS):
                grades = self._score(picks[:, top : top + _BLOCK_ROWS], terms)
                # Comparing and adding bytes runs on vector units, and so beats `bincount`.
                for row, grade in zip(sizes[:, block], self._grades, strict=True):
                    row += _count(grades == grade)
        return sizes

    def work(self, guesses: int, candidates: int) -> int:
        """What `part_sizes` costs, in units of very roughly a twentieth of a nanosecond."""
        per_score = (len(self.scores) + 2 * self.size) * self._dtype.itemsize
        per_guess = 8 * self.size * self.colors + 80 * len(self.scores)
        return 1_000_000 + guesses * (per_guess + candidates * per_score)

    def _part_sizes_of_few(self, guesses: Codes, candidates: Codes) -> Counts:
        bins = int(self._grades[-1]) + 1
        offsets = np.arange(len(guesses))[:, None] * bins
        sizes = np.zeros(len(guesses) * bins, np.intp)
        picks = self._picks(self.pegs.take(guesses, axis=1))
        for left in range(0, len(candidates), _BLOCK_COLUMNS):
            terms = self._terms(self.pegs.take(candidates[left : left + _BLOCK_COLUMNS], axis=1))
            sizes += np.bincount((self._score(picks, terms) + offsets).ravel(), None, sizes.size)
        return sizes.reshape(-1, bins).T.take(self._grades, axis=0)

    # A grade is a sum of terms, two for each peg of one code: `size` if the other code has that
    # colour in that place, and 1 if it has that colour often enough to pair up with this peg.
    # With the terms tabulated for a block of codes, scoring is only adding rows of bytes.

    def _terms(self, pegs: Pegs) -> Counts:
        placed = pegs[:, None, :] == np.arange(self.colors, dtype=np.uint8)[:, None]
        terms = np.empty((2, *placed.shape), self._dtype)
        np.multiply(placed.view(np.uint8), self._dtype.type(self.size), out=terms[0])
        terms[1] = _count(placed) > np.arange(self.size, dtype=np.uint8)[:, None, None]
        return terms.reshape(-1, pegs.shape[1])

    def _picks(self, pegs: Pegs) -> Counts:
        """For each code, the rows of `_terms` that its pegs call for."""
        earlier = np.tri(self.size, k=-1, dtype=bool)[:, :, None]
        nth = ((pegs[:, None] == pegs) & earlier).sum(axis=1)
        by_place = np.arange(self.size)[:, None] * self.colors + pegs
        return np.concatenate([by_place, (self.size + nth) * self.colors + pegs])

    def _score(self, picks: Counts, terms: Counts) -> Counts:
        grades: Counts = terms.take(picks[0], axis=0)
        for rows in picks[1:]:
            grades += terms.take(rows, axis=0)
        return grades


def _count(matches: NDArray[np.bool_], axis: int = 0) -> NDArray[np.uint8]:
    counts: NDArray[np.uint8] = np.add.reduce(matches.view(np.uint8), axis, np.uint8)
    return counts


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
