"""When guesses reached this worker, so that waiting inside it never costs a player their game."""

from collections.abc import Awaitable
from typing import TypeVar

from mastermind_api.model.clock import Clock, Micros

T = TypeVar("T")


class Arrival:
    """One request. It counts as having arrived once its client has sent all of it."""

    def __init__(self, path: str, clock: Clock) -> None:
        self._clock, self.path, self.at, self.waits_for_client = clock, path, clock(), False

    async def receiving(self, piece: Awaitable[T]) -> T:
        """Otherwise a client could send the head in time, and think on before sending the body."""
        started, self.waits_for_client = self._clock(), True
        try:
            return await piece
        finally:
            self.at += self._clock() - started
            self.waits_for_client = False


class Arrivals:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._guesses = clock, set[Arrival]()

    def begin(self, method: str, path: str) -> Arrival:
        arrival = Arrival(path, self._clock)
        if method == "POST" and "/guesses" in path:
            self._guesses.add(arrival)
        return arrival

    def end(self, arrival: Arrival) -> None:
        self._guesses.discard(arrival)

    def holds_guess(self, game_id: str, deadline: Micros) -> bool:
        """Whether a guess for this game came in time, and has not been answered yet."""
        return any(
            guess.at <= deadline and not guess.waits_for_client and game_id in guess.path
            for guess in self._guesses.copy()  # A copy, as the writer's thread asks.
        )
