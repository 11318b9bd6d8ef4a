"""What a client sends about duels, and what it gets back."""

from datetime import datetime
from typing import Annotated

from pydantic import ConfigDict, Field

from mastermind_api.wire.base import AS_OPTIONAL, Next, ReplyBody, RequestBody, TypedCode, open_enum
from mastermind_api.wire.games import TimedBoard, TimedRuleFields, WatchedGame
from mastermind_core.duels import DuelStatus
from mastermind_core.strategies import Level


class DuelCode(RequestBody):
    model_config = ConfigDict(json_schema_extra={"examples": [{"code": "BFEB"}]})

    code: TypedCode | None = Field(
        None, description="What your opponent must break. By default a random code."
    )


class NewDuel(DuelCode, TimedRuleFields):
    computer: Annotated[Level | None, AS_OPTIONAL] = Field(
        None, description="Plays against the computer at this level, starting at once."
    )


class Duellist(ReplyBody):
    """`player_id`, `name` and `game` are null once the player is erased."""

    player_id: str | None
    name: str | None
    wins: int = Field(description="Over the chain of rematches, this duel included.")
    game: WatchedGame | None = Field(description="The one that they break. Null while waiting.")
    must_solve_in: int | None = Field(
        None, description="Once the opponent has solved theirs: these many attempts still draw."
    )
    computer: Annotated[str, open_enum(Level)] | None = Field(
        None, description="Its level, or null for a person. The computer has no `player_id`."
    )


class OwnSide(ReplyBody):
    game_id: str | None = Field(description="Where your guesses go. Null while waiting.")
    code: str | None = Field(description="What you chose for your opponent. Null if it was drawn.")


class _DuelState(ReplyBody):
    id: str = Field(description="The invitation.")
    status: Annotated[str, open_enum(DuelStatus)]


class Duel(TimedBoard, _DuelState):
    created_at: datetime
    players: list[Duellist] = Field(description="The maker first.")
    winner: int | None = Field(
        description="An index into `players`. Null for a draw, or until the end."
    )
    rematch_id: str | None
    you: OwnSide | None = Field(description="Null for anyone but the two.")
    previous_id: str | None = Field(
        None, description="For the two: the duel of which this is a rematch."
    )
    can_join: bool = Field(False, description="Whether the caller can take the second seat.")
    can_withdraw: bool = Field(False, description="Whether the caller can delete it.")
    can_rematch: bool = Field(False, description="Whether the caller can ask for a rematch.")


class DuelPage(ReplyBody):
    items: list[Duel]
    next: Next
