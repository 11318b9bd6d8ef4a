"""Part sizes for many guesses at once, with 64 candidates in each machine word.

Each peg of a guess has two sets of candidates: those with its colour in its place, and those with
its colour often enough to pair up with it. A candidate's `exact` is the number of sets of the
first kind that hold it, and its `exact + misplaced` the number of the second kind. So counting
takes only AND, OR and popcount, and no single score is ever worked out.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Pegs = NDArray[np.uint8]  # A row for each place, a column for each code.
Counts = NDArray[np.integer[Any]]
_Words = NDArray[np.unsignedinteger[Any]]

_BLOCK_BYTES = 2**15  # Of one set for each guess: a few dozen of these fit the processor's cache.
_CANDIDATES_AT_ONCE = 2**14

# glibc hands every large block back to the system until a larger one has been freed. Freeing
# this one, never touched, spares the loops below a page fault for each 4 KB that they write.
np.empty(16 * 2**20, np.uint8)


def part_sizes(guesses: Pegs, candidates: Pegs, colors: int) -> Counts:
    """A column for each guess, and a row for each `(exact, misplaced)` in sorted order."""
    (size, guess_count), count = guesses.shape, candidates.shape[1]
    word = np.min_scalar_type(2 ** min(count, 64) - 1)  # Narrow words make few candidates cheap.
    width = min(guess_count, _BLOCK_BYTES // word.itemsize)
    depth = _BLOCK_BYTES // word.itemsize // width
    sizes = np.zeros(((size + 1) * (size + 2) // 2, guess_count), np.min_scalar_type(count))
    for first in range(0, count, _CANDIDATES_AT_ONCE):
        sets = _sets(candidates[:, first : first + _CANDIDATES_AT_ONCE], colors, word)
        for left in range(0, guess_count, width):
            picks = _picks(guesses[:, left : left + width], colors)
            for top in range(0, len(sets), depth):
                _add_sizes(sizes[:, left : left + width], sets[top : top + depth], picks)
    return sizes


def count_true(matches: NDArray[np.bool_], axis: int = 0) -> NDArray[np.uint8]:
    """In bytes, which runs on the processor's vector units."""
    counts: NDArray[np.uint8] = np.add.reduce(matches.view(np.uint8), axis, np.uint8)
    return counts


def _sets(candidates: Pegs, colors: int, word: np.dtype[Any]) -> _Words:
    """A row for each word. Columns: (place, colour), then (nth, colour), then all candidates."""
    size, count = candidates.shape
    bits = 8 * word.itemsize
    members = np.zeros((2 * size * colors + 1, -(-count // bits) * bits), bool)
    placed = candidates[:, None, :] == np.arange(colors, dtype=np.uint8)[:, None]
    paired = count_true(placed) > np.arange(size, dtype=np.uint8)[:, None, None]
    members[:-1, :count] = np.concatenate([placed, paired]).reshape(-1, count)
    members[-1, :count] = True
    return np.ascontiguousarray(np.packbits(members, axis=1).view(word).T)


def _picks(guesses: Pegs, colors: int) -> NDArray[np.intp]:
    """For each peg of each guess, the columns of its two sets."""
    size = len(guesses)
    picks = np.empty((2, *guesses.shape), np.uint8)  # No board has 256 sets.
    for place, pegs in enumerate(guesses):
        nth = count_true(guesses[:place] == pegs)
        picks[0, place] = pegs + place * colors
        picks[1, place] = pegs + (nth + size) * colors
    return picks.astype(np.intp)


def _add_sizes(sizes: Counts, sets: _Words, picks: NDArray[np.intp]) -> None:
    by_exact, by_shared = (_by_membership(sets, kind) for kind in picks)
    row = 0
    for exact, having in enumerate(by_exact):
        counts = np.bitwise_count(having & by_shared[exact:])
        sizes[row : row + len(counts)] += np.add.reduce(counts, 1, sizes.dtype)
        row += len(counts)


def _by_membership(sets: _Words, picks: NDArray[np.intp]) -> _Words:
    """For each k from 0, the candidates that are in exactly k of a guess's picked sets."""
    at_least = np.zeros((len(picks) + 2, len(sets), picks.shape[1]), sets.dtype)
    at_least[0] = sets[:, -1:]
    for seen, columns in enumerate(picks, start=1):
        at_least[1 : seen + 1] |= at_least[:seen] & sets.take(columns, axis=1)
    return at_least[:-1] ^ at_least[1:]
