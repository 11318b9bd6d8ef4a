"""Every legal code of a board, scored in bulk.

A code is its index in alphabetical order. A score is one small number, its grade.
A guess that repeats a colour, on a board whose codes never do, has a negative index.
"""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from mastermind_core.codes import Code, Score
from mastermind_core.rules import Rules
from mastermind_core.solver import bitsets
from mastermind_core.solver.bitsets import Counts, Pegs, count_true
from mastermind_core.strategies import require_solvable

Codes = NDArray[np.int32]
_Item = TypeVar("_Item", bound=np.generic)
_OfCodes = Callable[[Codes], NDArray[_Item]]

SMALL_BOARD = 2**15  # Boards of up to this many codes keep lookup tables.
_MAX_TABULATED = 1296
_FEW_PAIRS = 1000
_FEW_CODES = 256
_CHUNK = 2**15


def board_for(rules: Rules) -> "Board":
    require_solvable(rules)
    cached = _small_board if rules.code_count <= SMALL_BOARD else _large_board
    return cached(rules.code_size, rules.nb_colors, rules.allow_repeats)


def chunks(codes: Codes) -> list[Codes]:
    """Splits codes into pieces that fit the processor's cache. All pegs at once could be 400 MB."""
    return np.split(codes, range(_CHUNK, len(codes), _CHUNK)) if len(codes) > _CHUNK else [codes]


class Board:
    def __init__(self, size: int, colors: int, repeats: bool) -> None:
        self.size, self.colors, self.repeats = size, colors, repeats
        self.is_classic = (size, colors, repeats) == (4, 6, True)
        self.choices = tuple(colors if repeats else colors - place for place in range(size))
        self.codes: Codes = np.arange(math.prod(self.choices), dtype=np.int32)
        # In sorted order, so the winning score comes last.
        self.scores: list[Score] = [
            (exact, misplaced) for exact in range(size + 1) for misplaced in range(size + 1 - exact)
        ]
        self._dtype = np.min_scalar_type(self.grade((size, 0)))
        self.score_grades = np.array([self.grade(score) for score in self.scores], self._dtype)
        self.pegs = pegs = self._tabulate(partial(_decode, self.choices, repeats))
        self._picks = self._tabulate(lambda codes: bitsets.picks_of(pegs(codes), colors))
        self._members = self._tabulate(lambda codes: bitsets.members_of(pegs(codes), colors))
        self._table: Counts | None = None
        self.is_tabulated = len(self.codes) <= _MAX_TABULATED
        if self.is_tabulated:
            self._table = self._grade_pairs(self.codes, self.codes)

    def grade(self, score: Score) -> int:
        return score[0] * (self.size + 1) + score[1]

    def spell(self, code: int | Codes) -> Code:
        """The code in letters. Several codes are joined into one string."""
        pegs = self.pegs(code) if isinstance(code, np.ndarray) else self.pegs_of(code)
        return (pegs + ord("A")).T.tobytes().decode()

    def pegs_of(self, guess: int) -> Pegs:
        if guess < 0:
            return np.frombuffer((-guess).to_bytes(self.size), np.uint8)[:, None] - ord("A")
        return self.pegs(self.codes[guess : guess + 1])

    def index(self, code: Code) -> int:
        """The index of a legal guess."""
        if not self.repeats and len(set(code)) < len(code):
            return -int.from_bytes(code.encode())
        index = 0
        for place, letter in enumerate(code):
            taken = 0 if self.repeats else sum(earlier < letter for earlier in code[:place])
            index = index * self.choices[place] + ord(letter) - ord("A") - taken
        return index

    def grades(self, guess: int, codes: Codes) -> Counts:
        """The guess's grade against each of these codes."""
        if guess >= 0 and self._table is not None:
            return self._table[guess : guess + 1].take(codes)
        if guess >= 0 and len(codes) < _FEW_CODES:
            return self._grade_pairs(self.codes[guess : guess + 1], codes).ravel()
        pegs = self.pegs_of(guess)
        return np.concatenate([self._grade_many(pegs, self.pegs(some)) for some in chunks(codes)])

    def grade_table(self, candidates: Codes) -> Counts:
        """A row for each candidate, with its grade against every code. Only if `is_tabulated`."""
        assert self._table is not None
        return self._table.take(candidates, axis=0)

    def part_sizes(self, guesses: Codes, candidates: Codes) -> Counts:
        """How many candidates give each score (a row) to each guess (a column)."""
        if len(candidates) < 256 and self._table is not None:
            grades = self._table.take(candidates, axis=0)
            if guesses is not self.codes:
                grades = grades.take(guesses, axis=1)
        elif len(candidates) < 256 and len(candidates) * len(guesses) < _FEW_PAIRS:
            grades = self._grade_pairs(guesses, candidates).T
        else:
            sizes = np.zeros((len(self.scores), len(guesses)), np.min_scalar_type(len(candidates)))
            picks = self._picks(guesses)
            for some in chunks(candidates):
                bitsets.add_part_sizes(sizes, picks, self._members(some))
            return sizes
        return count_true(grades == self.score_grades[:, None, None], axis=1)

    def work(self, guesses: int, candidates: int) -> int:
        """What `part_sizes` costs, in units of very roughly a twentieth of a nanosecond."""
        scores = len(self.scores)
        if self._table is not None:
            return 1_000_000 + guesses * scores * (90 + 2 * candidates)
        per_word = 10 * self.size**2 + 100 * self.size + 25 * scores
        return 4_000_000 + guesses * (100 * scores + per_word * -(-candidates // 64))

    def _tabulate(self, of_codes: _OfCodes[_Item]) -> _OfCodes[_Item]:
        """On a small board, replaces this function of codes with a lookup table."""
        if len(self.codes) > SMALL_BOARD:
            return of_codes
        every, table = self.codes, of_codes(self.codes)
        return lambda codes: table if codes is every else table.take(codes, axis=-1)

    def _grade_many(self, played: Pegs, pegs: Pegs) -> Counts:
        grades: Counts = count_true(pegs == played).astype(self._dtype) * self.size
        for color, times in enumerate(np.bincount(played.ravel()).tolist()):
            if times:
                present = count_true(pegs == color)
                for nth in range(times):
                    grades += (present > nth).view(np.uint8)
        return grades

    def _grade_pairs(self, rows: Codes, columns: Codes) -> Counts:
        hits = self._members(columns).take(self._picks(rows), axis=0)
        exact, shared = count_true(hits).astype(self._dtype, copy=False)
        grades: Counts = exact * self.size + shared
        return grades


def _decode(choices: tuple[int, ...], repeats: bool, codes: Codes) -> Pegs:
    """The digits of a code's index are its choices among the colours that it may still use."""
    pegs = np.empty((len(choices), len(codes)), np.uint8)
    for place in reversed(range(len(choices))):
        earlier = codes // choices[place]
        pegs[place], codes = codes - earlier * choices[place], earlier
        if not repeats:
            pegs[place + 1 :] += pegs[place + 1 :] >= pegs[place]
    return pegs


_small_board = lru_cache(maxsize=8)(Board)
_large_board = lru_cache(maxsize=1)(Board)  # Its codes take up to 64 MB.
