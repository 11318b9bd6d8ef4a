"""A game is played alone, in a challenge or in a duel. Its kind says what that changes."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Kind:
    """The kind of a game that is played alone. Other kinds override the answers that differ."""

    code_chosen: bool = False  # By the game's own player.

    @property
    def challenge_id(self) -> str | None:
        return None

    @property
    def round(self) -> int | None:
        return None

    @property
    def duel_id(self) -> str | None:
        return None

    @property
    def is_fair(self) -> bool:
        """Whether the result says anything about the player, and so counts in statistics."""
        return not self.code_chosen

    @property
    def spectators_see_letters(self) -> bool:
        return True

    def require_hints(self) -> None:
        """Raises if the player may not take a hint."""

    def require_deletable(self) -> None:
        """Raises if the player may not delete the game."""
