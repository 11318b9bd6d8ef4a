"""A good guess where the exact search would take too long. It is slow, so only books use it.

Guesses run in heats. All are rated by the sizes of their parts alone. The best of them are rated
again by a look into each part, the best of those by a deeper look, and so on.
"""

from typing import NamedTuple

import numpy as np

from mastermind_core.solver.plans import usual_totals
from mastermind_core.solver.position import Position
from mastermind_core.solver.search import total_by_candidates

Heats = tuple[int, ...]
"""How many guesses run in each heat after the first."""

_LOOKS: tuple[Heats, ...] = ((), (8,), (24, 6))  # For each heat, the heats used to rate a part.
_UNIT = 100  # Estimates are whole hundredths of a guess, so ties end alike on every machine.


class _Rated(NamedTuple):
    guess: int
    total: int


class Shortlist:
    """Rates guesses in one position and in those that follow from it."""

    def __init__(self, first: Position) -> None:
        usual = usual_totals(np.arange(first.remaining + 1), len(first.board.scores))
        self._usual = np.rint(_UNIT * usual).astype(np.int32)
        self._estimates: dict[tuple[bytes, Heats], int] = {}

    def best(self, position: Position, heats: Heats) -> int:
        return self._race(position, heats).guess

    def _race(self, position: Position, heats: Heats) -> _Rated:
        count, guesses = position.remaining, position.distinct_guesses()
        sizes = position.board.part_sizes(guesses, position.candidates)[:-1]
        totals = np.full(len(guesses), _UNIT * count, np.int32)
        for row in sizes:
            totals += self._usual.take(row)
        first = totals.argmin()
        if not heats or totals[first] <= 2 * _UNIT * count:  # Nothing can beat such a total.
            return _Rated(int(guesses[first]), int(totals[first]))
        useful = np.flatnonzero(sizes.max(axis=0) < count)
        runners = guesses[useful[totals[useful].argsort(kind="stable")[: heats[0]]]].tolist()
        for width, look in zip(heats, _LOOKS, strict=False):
            results = {guess: self._with(position, guess, look) for guess in runners[:width]}
            runners = sorted(results, key=results.__getitem__)
        return _Rated(runners[0], results[runners[0]])

    def _with(self, position: Position, guess: int, look: Heats) -> int:
        estimates = (self._estimate(part, look) for part in position.parts(guess))
        return _UNIT * position.remaining + sum(estimates)

    def _estimate(self, position: Position, look: Heats) -> int:
        if position.remaining <= 2:
            return int(self._usual[position.remaining])
        key = position.candidates.tobytes(), look
        if key not in self._estimates:
            exact = total_by_candidates(position)
            self._estimates[key] = _UNIT * exact if exact else self._race(position, look).total
        return self._estimates[key]
