"""Knuth's strategy in plain NumPy: at each decision, every guess against every candidate."""

from itertools import product

import numpy as np

_BLOCK = 2**16  # Scores at a time, to stay in the processor's cache.


def total_guesses(size: int, colors: int) -> int:
    pegs = np.array(list(product(range(colors), repeat=size)), np.uint64)
    one = np.uint64(1)
    places = sum(one << (pegs[:, place] + place * colors) for place in range(size))
    counts = sum(
        ((one << (pegs == color).sum(axis=1, dtype=np.uint64)) - one) << np.uint64(color * size)
        for color in range(colors)
    )
    place_bits, color_bits = np.asarray(places), np.asarray(counts)
    win = size * size + size

    def grades(guesses: slice, candidates: np.ndarray) -> np.ndarray:
        exact = np.bitwise_count(place_bits[guesses, None] & place_bits[candidates])
        shared = np.bitwise_count(color_bits[guesses, None] & color_bits[candidates])
        return np.asarray(exact * size + shared)

    def total(candidates: np.ndarray) -> int:
        if len(candidates) <= 2:
            return 2 * len(candidates) - 1
        step, largest = max(1, _BLOCK // len(candidates)), []
        for start in range(0, len(pegs), step):
            block = grades(slice(start, start + step), candidates)
            bins = block + np.arange(len(block))[:, None] * (win + 1)
            sizes = np.bincount(bins.ravel(), minlength=len(block) * (win + 1))
            largest.append(sizes.reshape(len(block), -1).max(axis=1))
        cost = 2 * np.concatenate(largest)
        cost[candidates] -= 1  # A tie goes to a code that could win.
        guess = int(cost.argmin())
        (split,) = grades(slice(guess, guess + 1), candidates)
        parts = (candidates[split == grade] for grade in np.unique(split) if grade != win)
        return len(candidates) + sum(map(total, parts))

    return total(np.arange(len(pegs)))
