"""One code for many players: who may do what, and who ranks where."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mastermind_core.codes import Code
from mastermind_core.errors import NotAllowedInChallenge
from mastermind_core.game import Game, Status
from mastermind_core.kinds import Kind
from mastermind_core.rules import Rules


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry(Kind):
    """A player's one game in a challenge."""

    challenge: str

    @property
    def challenge_id(self) -> str:
        return self.challenge

    @property
    def is_ranked(self) -> bool:
        return self.is_fair

    @property
    def spectators_see_letters(self) -> bool:
        return False  # They may yet play the same code.

    def require_hints(self) -> None:
        raise NotAllowedInChallenge("A challenge is played without hints.")

    def require_deletable(self) -> None:
        raise NotAllowedInChallenge(
            "A challenge's game cannot be deleted, as that would give a second try. "
            "Resign it instead."
        )


@dataclass(frozen=True, slots=True)
class Challenge:
    id: str
    rules: Rules
    code: Code = field(repr=False)
    chosen_by: str | None = None  # The player who chose the code, unless it was drawn at random.

    @classmethod
    def set(cls, id: str, rules: Rules, host_id: str, code: Code | None) -> "Challenge":
        return cls(id, rules, rules.secret(code), None if code is None else host_id)

    def start_for(self, player_id: str) -> tuple[Game, Entry]:
        return Game(self.rules, self.code), Entry(self.chosen_by == player_id, challenge=self.id)


class Placing(NamedTuple):
    """A win on a leaderboard. Placings rank as tuples sort: by these fields, in this order."""

    attempts: int
    milliseconds: int
    won_at: int
    player_id: str


def placing(
    game: Game, kind: Kind, player_id: str, started_at: int, ended_at: int
) -> Placing | None:
    """The placing that a game has earned, if any. Times are in microseconds."""
    if game.status is not Status.WON or not kind.is_ranked:
        return None
    return Placing(len(game.turns), (ended_at - started_at) // 1000, ended_at, player_id)
