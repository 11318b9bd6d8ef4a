"""When guesses reached this worker, so that waiting inside it never costs a player their game."""

from dataclasses import dataclass

from mastermind_api.clock import Micros


@dataclass(eq=False, slots=True)
class Arrival:
    """One request. It counts as having arrived once its client has sent all of it."""

    path: str
    at: Micros
    waits_for_client: bool = False


class Arrivals(set[Arrival]):
    """The guesses that have not been answered yet."""

    def holds_guess(self, game_id: str, deadline: Micros) -> bool:
        """Whether one of them is for this game, and came in time."""
        return any(
            guess.at <= deadline and not guess.waits_for_client and game_id in guess.path
            for guess in self.copy()  # This runs on the writer's thread, while the set may change.
        )
