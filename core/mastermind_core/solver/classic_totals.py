"""The best totals of the classic board's larger positions after any two guesses.

Marking a second move needs the total after each score that it could have got, and searching for
those is most of what a review would cost. Up to symmetry there are only a few thousand.
"""

import json
from functools import cache, lru_cache
from itertools import permutations

from mastermind_core.codes import Code
from mastermind_core.solver.openings import FOLDER
from mastermind_core.solver.position import Position

FILE = FOLDER / "4x6-totals.json"
LEAST_CODES = 12  # With fewer, the search is quick.


def look_up(position: Position) -> tuple[int, int] | None:
    """The total, and the depth of a plan that reaches it."""
    if len(position.turns) != 2 or position.remaining < LEAST_CODES or position.hard_mode:
        return None
    guesses, scores = key_of(position)
    total, depth = _read()[guesses][scores]
    return total, depth


def key_of(position: Position) -> tuple[str, str]:
    """The same for positions that differ only in colours, places, or the order of the two turns."""
    return min(
        (_spelt_alike(one.guess, other.guess), "".join(map(str, (*one[1:], *other[1:]))))
        for one, other in permutations(position.turns)
    )


@lru_cache(maxsize=256)
def _spelt_alike(first: Code, second: Code) -> str:
    """Of all orders of places, with colours named as they first appear, the earliest spelling."""

    def spelt(places: tuple[int, ...]) -> str:
        pegs = "".join(guess[place] for guess in (first, second) for place in places)
        return pegs.translate(dict(zip(map(ord, dict.fromkeys(pegs)), "ABCDEF", strict=False)))

    return min(map(spelt, permutations(range(len(first)))))


@cache
def _read() -> dict[str, dict[str, list[int]]]:
    return dict(json.loads(FILE.read_text()))
