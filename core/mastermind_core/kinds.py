"""A game is played alone, in a challenge or in a duel. Its kind says what is allowed and shown."""

import hashlib
from dataclasses import dataclass

from mastermind_core.game import Game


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


def commitment(game: Game, salt: str) -> str:
    """A hash that is shown from the start. The salt stops anyone from trying every code on it."""
    return hashlib.sha256(f"{salt}:{game.code}".encode()).hexdigest()


def shows_code(game: Game, kind: Kind, *, to_spectator: bool) -> bool:
    """Whether the code and its salt may be seen."""
    return game.is_over and shows_guesses(kind, to_spectator=to_spectator)


def shows_guesses(kind: Kind, *, to_spectator: bool) -> bool:
    """Whether the letters that were played may be seen. Their scores always may."""
    return not to_spectator or kind.spectators_see_letters
