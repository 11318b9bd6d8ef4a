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
Picks = NDArray[np.uint16]
Flags = NDArray[np.bool_]
_Words = NDArray[np.unsignedinteger[Any]]

_BLOCK_BYTES = 2**15  # The size of one working array. A few dozen fit the processor's cache.


def members_of(candidates: Pegs, colors: int) -> Flags:
    """A row for each set, by (place, colour) and then by (nth, colour). A column for each code."""
    size, count = candidates.shape
    placed = candidates[:, None, :] == np.arange(colors, dtype=np.uint8)[:, None]
    paired = count_true(placed) > np.arange(size, dtype=np.uint8)[:, None, None]
    return np.concatenate([placed, paired]).reshape(-1, count)


def picks_of(guesses: Pegs, colors: int) -> Picks:
    """For each peg of each guess, its two sets."""
    size, count = guesses.shape
    picks = np.empty((size, 2, count), np.uint16)
    for place, pegs in enumerate(guesses):
        nth = count_true(guesses[:place] == pegs)
        picks[place] = pegs + place * colors, pegs + (nth + size) * np.uint16(colors)
    return picks


def add_part_sizes(sizes: Counts, picks: Picks, members: Flags) -> None:
    """`sizes` has a column for each guess, and a row for each score in sorted order."""
    count, guess_count = members.shape[1], picks.shape[-1]
    word = np.min_scalar_type(2 ** min(count, 64) - 1)  # Smaller words, for few candidates.
    width = min(guess_count, _BLOCK_BYTES // word.itemsize)
    depth = _BLOCK_BYTES // word.itemsize // width
    sets = _packed(members, word)
    for left in range(0, guess_count, width):
        block, picked = sizes[:, left : left + width], picks[..., left : left + width]
        picked_sets = picked.astype(np.intp)
        for top in range(0, len(sets), depth):
            _add_block(block, _by_membership(sets[top : top + depth], picked_sets))


def count_true(matches: Flags, axis: int = 0) -> NDArray[np.uint8]:
    """Counts in 8-bit integers, which NumPy adds much faster than its default 64-bit ones."""
    counts: NDArray[np.uint8] = np.add.reduce(matches.view(np.uint8), axis, np.uint8)
    return counts


def _packed(members: Flags, word: np.dtype[Any]) -> _Words:
    """A row for each word. A column for each set, and a last one for all the candidates."""
    (set_count, count), bits = members.shape, 8 * word.itemsize
    padded = np.zeros((set_count + 1, -(-count // bits) * bits), bool)
    padded[:-1, :count], padded[-1, :count] = members, True
    return np.ascontiguousarray(np.packbits(padded, axis=1).view(word).T)


def _by_membership(sets: _Words, picks: NDArray[np.intp]) -> _Words:
    """For each k from 0, the candidates that are in exactly k of a guess's sets of one kind."""
    at_least = np.empty((len(picks) + 1, len(sets), *picks.shape[1:]), sets.dtype)
    at_least[0], at_least[1] = sets[:, -1:, None], sets.take(picks[0], axis=1)
    for seen, picked in enumerate(picks[1:], start=1):
        members = sets.take(picked, axis=1)
        np.bitwise_and(at_least[seen], members, out=at_least[seen + 1])
        at_least[2 : seen + 1] |= at_least[1:seen] & members
        at_least[1] |= members
    for k in range(len(picks)):
        at_least[k] ^= at_least[k + 1]
    return at_least


def _add_block(sizes: Counts, by_membership: _Words) -> None:
    by_exact, by_shared = by_membership[:, :, 0], by_membership[:, :, 1]
    counts, row = np.empty((len(sizes), *by_exact.shape[1:]), np.uint8), 0
    for exact, having in enumerate(by_exact):
        both = having & by_shared[exact:]
        np.bitwise_count(both, out=counts[row : row + len(both)])
        row += len(both)
    sizes += counts[:, 0] if counts.shape[1] == 1 else np.add.reduce(counts, 1, sizes.dtype)
