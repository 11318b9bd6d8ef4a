"""When a code may be shown, and the proof that it never changed."""

import hashlib

from mastermind_core.game import Game
from mastermind_core.kinds import Kind


def commitment(game: Game, salt: str) -> str:
    """A hash that is shown from the start. The salt stops anyone from trying every code on it."""
    return hashlib.sha256(f"{salt}:{game.code}".encode()).hexdigest()


def shows_code(game: Game, kind: Kind, *, to_spectator: bool) -> bool:
    """Whether the code and its salt may be seen."""
    return game.is_over and shows_guesses(kind, to_spectator=to_spectator)


def shows_guesses(kind: Kind, *, to_spectator: bool) -> bool:
    """Whether the letters that were played may be seen. Their scores always may."""
    return not to_spectator or kind.spectators_see_letters
