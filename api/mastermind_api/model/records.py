"""What the service keeps: the core's values, with their ids, owners and times."""

import secrets
from typing import NamedTuple

from mastermind_api.model.clock import Micros
from mastermind_core import Game
from mastermind_core.challenges import Challenge
from mastermind_core.deadlines import deadline_of
from mastermind_core.duels import Duel
from mastermind_core.kinds import Kind


def new_id() -> str:
    """128 random bits, in hex so that they are safe in a URL and on a command line."""
    return secrets.token_hex(16)


class StoredGame(NamedTuple):
    id: str
    watch_id: str
    salt: str
    player_id: str | None
    kind: Kind
    created_at: Micros
    game: Game
    updated_at: Micros
    guessed_at: tuple[Micros, ...] = ()
    hints_used: int = 0
    version: int = 1
    number: int | None = None  # The primary key of its row, once it is stored.

    @classmethod
    def new(cls, game: Game, kind: Kind, player_id: str | None, now: Micros) -> "StoredGame":
        ids = secrets.token_hex(48)  # Three ids from one system call, for speed.
        return cls(ids[:32], ids[32:64], ids[64:], player_id, kind, now, game, now)

    @property
    def deadline(self) -> Micros | None:
        return deadline_of(self.game, self.created_at, self.guessed_at)

    @property
    def is_the_computers(self) -> bool:
        return self.player_id is None and self.kind.duel_id is not None

    def after(self, game: Game, now: Micros, *, hints: int = 0) -> "StoredGame":
        """The next version. Its times never run backwards, though servers' clocks may differ."""
        now = max(now, self.updated_at)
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
    created_at: Micros
    active_at: Micros  # Latest activity that is recorded nowhere else. `prune` reads it.


class Token(NamedTuple):
    id: str  # The token's hash. The token itself is never stored.
    player_id: str
    created_at: Micros
    expires_at: Micros | None = None

    def works_at(self, now: Micros) -> bool:
        return self.expires_at is None or now < self.expires_at


class StoredChallenge(NamedTuple):
    challenge: Challenge
    created_at: Micros

    @property
    def id(self) -> str:
        return self.challenge.id


class StoredDuel(NamedTuple):
    duel: Duel
    created_at: Micros
    version: int = 1  # Counts the changes to its games too.

    @property
    def id(self) -> str:
        return self.duel.id

    def after(self, duel: Duel) -> "StoredDuel":
        return self._replace(duel=duel, version=self.version + 1)


class KeptReply(NamedTuple):
    """The first reply to a request with an idempotency key. It is deleted with its subject."""

    digest: str
    request_digest: str
    body: str
    created: bool
    game_id: str | None
    player_id: str | None
    created_at: Micros
    subject_id: str | None = None  # The challenge or the duel that it shows.

    @property
    def id(self) -> str:
        return self.digest
