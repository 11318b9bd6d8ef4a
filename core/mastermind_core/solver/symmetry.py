"""Fewer guesses to try: of guesses that must split the candidates alike, one is enough.

A guess is dropped only if an equivalent one comes earlier in the alphabet, so ties between
guesses end as they would with all of them.
"""

import math
from functools import lru_cache
from itertools import combinations, pairwise, permutations
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind_core.codes import Code
from mastermind_core.solver.bitsets import Flags, Pegs
from mastermind_core.solver.board import SMALL_BOARD, Board, Codes

_MAX_SIFTED_PEGS = 5_000_000
_FEW = 24  # Up to this many candidates, it is faster to score guesses than to find mirror images.


class Relabelling(NamedTuple):
    places: tuple[int, ...]  # Where each peg comes from.
    renames: dict[str, str]  # Only of the colours that were played.


class _Mirror(NamedTuple):
    places: tuple[int, ...]
    colors: tuple[int, ...]


class _Symmetries(NamedTuple):
    """What makes guesses equivalent. As a cache key, it must not hold the large `Board` itself."""

    choices: tuple[int, ...]
    repeats: bool
    ruled_out: tuple[int, ...]
    unplayed: tuple[int, ...]
    twin_places: tuple[tuple[int, int], ...]
    mirrors: tuple[_Mirror, ...]


def distinct_guesses(
    board: Board, played: list[Code], live_colors: frozenset[int], remaining: int
) -> Codes | None:
    """One of each set of equivalent guesses. None if there is no symmetry, or too many to list."""
    find = _remembered if board.is_tabulated else _distinct
    return find(board, tuple(sorted(played)), live_colors, remaining > _FEW)


def _distinct(
    board: Board, played: tuple[Code, ...], live_colors: frozenset[int], with_mirrors: bool
) -> Codes | None:
    letters = set("".join(played))
    symmetries = _Symmetries(
        board.choices,
        board.repeats,
        tuple(color for color in range(board.colors) if color not in live_colors),
        tuple(color for color in sorted(live_colors) if ascii_uppercase[color] not in letters),
        _twin_places(played, board.size),
        _mirrors(played, board.size, board.colors) if with_mirrors else (),
    )
    return (_cached_sift if len(board.codes) <= SMALL_BOARD else _sift)(symmetries)


_remembered = lru_cache(maxsize=4096)(_distinct)


@lru_cache(maxsize=256)
def relabellings(olds: tuple[Code, ...], news: tuple[Code, ...], size: int) -> list[Relabelling]:
    """The ways to turn each of the old guesses into the new one beside it."""
    if not olds:
        return [Relabelling(places, {}) for places in _place_orders(size)]
    ways = []
    for places, earlier in relabellings(olds[:-1], news[:-1], size):
        moved = (olds[-1][place] for place in places)
        pairs = {*earlier.items(), *zip(moved, news[-1], strict=True)}
        if len(pairs) == len(renames := dict(pairs)) == len(set(renames.values())):
            ways.append(Relabelling(places, renames))
    return ways


def _sift(symmetries: _Symmetries) -> Codes | None:
    """Builds the guesses peg by peg, so the cost depends on those kept, not on the board's size."""
    size, color_count = len(symmetries.choices), symmetries.choices[0]
    guesses, pegs = np.zeros(1, np.int32), np.empty((0, 1), np.uint8)
    for choices in symmetries.choices:
        used = np.zeros((len(guesses), color_count), bool)
        used[np.arange(len(guesses)), pegs] = True
        fits = _may_follow(symmetries, pegs, used)
        if np.count_nonzero(fits) * size > _MAX_SIFTED_PEGS:
            return None
        rows, colors = fits.nonzero()
        choice = colors if symmetries.repeats else (~used).cumsum(axis=1, dtype=np.int8)[fits] - 1
        guesses = guesses[rows] * choices + choice.astype(np.int32)
        pegs = np.vstack([pegs.take(rows, axis=1), colors.astype(np.uint8)])
    for places, renamed in symmetries.mirrors:
        image = np.array(renamed, np.uint8).take(pegs[list(places)])
        is_first = _as_numbers(pegs, color_count) <= _as_numbers(image, color_count)
        guesses, pegs = guesses[is_first], pegs.compress(is_first, axis=1)
    return guesses if len(guesses) < math.prod(symmetries.choices) else None


_cached_sift = lru_cache(maxsize=256)(_sift)


def _may_follow(symmetries: _Symmetries, pegs: Pegs, used: Flags) -> Flags:
    """For each beginning of a guess (a row), the colours that may come next."""
    fits = np.ones_like(used) if symmetries.repeats else ~used
    # Of interchangeable colours, allow one only once the one before it has been used.
    for earlier, later in [*pairwise(symmetries.unplayed), *pairwise(symmetries.ruled_out)]:
        fits[:, later] &= used[:, earlier]
    if symmetries.repeats:  # Ruled-out colours all score alike, so try only the first.
        fits[:, symmetries.ruled_out[1:]] = False
    for left, right in symmetries.twin_places:
        if right == len(pegs):
            fits &= pegs[left, :, None] <= np.arange(used.shape[1], dtype=np.uint8)
    return fits


def _as_numbers(pegs: Pegs, base: int) -> NDArray[np.int64]:
    numbers = np.zeros(pegs.shape[1], np.int64)
    for row in pegs:
        numbers *= base
        numbers += row
    return numbers


def _twin_places(played: tuple[Code, ...], size: int) -> tuple[tuple[int, int], ...]:
    """Pairs of places that every guess has filled alike."""
    last_seen: dict[str, int] = {}
    pairs = []
    for place in range(size):
        column = "".join(guess[place] for guess in played)
        if column in last_seen:
            pairs.append((last_seen[column], place))
        last_seen[column] = place
    return tuple(pairs)


def _mirrors(played: tuple[Code, ...], size: int, colors: int) -> tuple[_Mirror, ...]:
    """Moves of places that, with a renaming of colours, leave every guess as it was."""
    letters = ascii_uppercase[:colors]
    return tuple(
        _Mirror(places, tuple(letters.index(renames.get(old, old)) for old in letters))
        for places, renames in relabellings(played, played, size)
        if any(old != new for old, new in renames.items())
    )


def _place_orders(size: int) -> list[tuple[int, ...]]:
    """Every order on a short board; on a longer one only swaps, which find most of the gain."""
    if size <= 5:
        return list(permutations(range(size)))
    return [
        tuple({left: right, right: left}.get(place, place) for place in range(size))
        for left, right in combinations(range(size), 2)
    ]
