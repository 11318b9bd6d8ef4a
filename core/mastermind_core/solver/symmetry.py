"""Fewer guesses to try: of guesses that must split the candidates alike, one is enough.

A guess is dropped only if an equivalent one comes earlier in the alphabet, so ties between
guesses end as they would with all of them.
"""

from functools import lru_cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind_core.codes import Code
from mastermind_core.solver.bitsets import Pegs
from mastermind_core.solver.board import Board, Codes

_MAX_CACHED_BOARD = 2**15
_FEW = 24  # Against so few candidates, scoring a guess costs less than relabelling it.


class _Relabelling(NamedTuple):
    places: tuple[int, ...]
    colors: tuple[int, ...]


class _Symmetries(NamedTuple):
    ruled_out: tuple[int, ...]
    unplayed: tuple[int, ...]
    twin_places: tuple[tuple[int, int], ...]
    relabellings: tuple[_Relabelling, ...]


def distinct_guesses(board: Board, played: tuple[Code, ...], candidates: Codes) -> Codes:
    """One legal guess of each kind, in order, given the guesses that left these candidates."""
    alive = np.zeros(board.colors, bool)
    for row in board.pegs:
        alive[row.take(candidates)] = True
    letters = set("".join(played))
    symmetries = _Symmetries(
        tuple(color for color in range(board.colors) if not alive[color]),
        tuple(c for c in range(board.colors) if alive[c] and chr(ord("A") + c) not in letters),
        _twin_places(played, board.size),
        _relabellings(played, board.size, board.colors) if len(candidates) > _FEW else (),
    )
    reduce = _cached_reduce if len(board.codes) <= _MAX_CACHED_BOARD else _reduce
    return reduce(board, symmetries)


def _reduce(board: Board, symmetries: _Symmetries) -> Codes:
    pegs = board.pegs
    keep = _appear_in_order(pegs, symmetries.unplayed)
    if board.repeats:
        for color in symmetries.ruled_out[1:]:  # One colour that scores nothing serves for all.
            keep &= (pegs != color).all(axis=0)
    else:
        keep &= _appear_in_order(pegs, symmetries.ruled_out)
    for left, right in symmetries.twin_places:
        keep &= pegs[left] <= pegs[right]
    guesses = board.codes[keep]
    for places, colors in symmetries.relabellings:
        pegs = board.pegs.take(guesses, axis=1)
        image = np.array(colors, np.uint8).take(pegs[list(places)])
        guesses = guesses[_as_numbers(pegs, board.colors) <= _as_numbers(image, board.colors)]
    return guesses


_cached_reduce = lru_cache(maxsize=256)(_reduce)


def _appear_in_order(pegs: Pegs, colors: tuple[int, ...]) -> NDArray[np.bool_]:
    """Which codes bring in these interchangeable colours alphabetically, skipping none."""
    keep = np.ones(pegs.shape[1], bool)
    if len(colors) > 1:
        ranks = np.zeros(256, np.uint8)
        ranks[list(colors)] = range(1, len(colors) + 1)
        highest = np.zeros(pegs.shape[1], np.uint8)
        for row in pegs:
            rank = ranks.take(row)
            keep &= rank <= highest + 1
            np.maximum(highest, rank, out=highest)
    return keep


def _as_numbers(pegs: Pegs, base: int) -> NDArray[np.int32]:
    numbers = np.zeros(pegs.shape[1], np.int32)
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


@lru_cache(maxsize=256)
def _relabellings(played: tuple[Code, ...], size: int, colors: int) -> tuple[_Relabelling, ...]:
    """Moves of places that, with a renaming of colours, leave every guess as it was."""
    found = []
    for places in _place_orders(size):
        renames = {(guess[old], guess[new]) for guess in played for new, old in enumerate(places)}
        renaming = dict(renames)
        if len(renaming) == len(renames) and any(old != new for old, new in renames):
            letters = (chr(ord("A") + color) for color in range(colors))
            renamed = tuple(ord(renaming.get(letter, letter)) - ord("A") for letter in letters)
            found.append(_Relabelling(places, renamed))
    return tuple(found)


def _place_orders(size: int) -> list[tuple[int, ...]]:
    """Every order on a short board; on a longer one only swaps, which find most of the gain."""
    if size <= 4:
        return list(permutations(range(size)))
    return [
        tuple({left: right, right: left}.get(place, place) for place in range(size))
        for left, right in combinations(range(size), 2)
    ]
