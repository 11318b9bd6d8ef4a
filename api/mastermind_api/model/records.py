"""What the service keeps: the core's values, with their ids, owners and times."""

import secrets
from typing import NamedTuple

from mastermind_api.model import clock
from mastermind_api.model.clock import Micros
from mastermind_core import Game, Rules


def new_id() -> str:
    """128 random bits, in hex so that they are safe in a URL and on a command line."""
    return secrets.token_hex(16)


class StoredGame(NamedTuple):
    id: str
    watch_id: str
    salt: str
    player_id: str | None
    challenge_id: str | None
    code_chosen: bool  # By this game's own player, who then earns no rank or statistic.
    created_at: Micros
    game: Game
    updated_at: Micros
    guessed_at: tuple[Micros, ...] = ()
    hints_used: int = 0
    version: int = 1

    @classmethod
    def new(
        cls, game: Game, player_id: str | None, code_chosen: bool, challenge_id: str | None = None
    ) -> "StoredGame":
        now = clock.now()
        return cls(
            new_id(), new_id(), new_id(), player_id, challenge_id, code_chosen, now, game, now
        )

    def after(self, game: Game, *, hints: int = 0) -> "StoredGame":
        """The next version. Its times never run backwards, though servers' clocks may differ."""
        now = max(clock.now(), self.updated_at)
        new_turns = len(game.turns) - len(self.guessed_at)
        return self._replace(
            game=game,
            updated_at=now,
            guessed_at=self.guessed_at + (now,) * new_turns,
            hints_used=self.hints_used + hints,
            version=self.version + 1,
        )


class Player(NamedTuple):
    id: str
    name: str


class Challenge(NamedTuple):
    id: str
    rules: Rules
    code: str
    chosen_by: str | None  # The player who chose the code, unless it was drawn at random.


class KeptReply(NamedTuple):
    """The first reply to a request with an idempotency key."""

    digest: str
    request_digest: str
    body: str
    created: bool
    game_id: str | None
    player_id: str | None
    created_at: Micros
