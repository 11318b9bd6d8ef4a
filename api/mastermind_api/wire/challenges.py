"""What a client sends about challenges, and what it gets back."""

from datetime import datetime
from typing import Annotated

from pydantic import ConfigDict, Field

from mastermind_api.wire.base import (
    AS_OPTIONAL,
    AS_WHOLE_NUMBER,
    Next,
    ReplyBody,
    RequestBody,
    open_enum,
)
from mastermind_api.wire.games import GameStatus, Guess, SecretFields, TimedBoard
from mastermind_api.wire.players import Name
from mastermind_api.wire.times import Moment
from mastermind_core.standings import MAX_ROUNDS, Entry

# These bounds are only for OpenAPI: the core enforces them.
_Rounds = Annotated[
    int, Field(json_schema_extra={"minimum": 1, "maximum": MAX_ROUNDS}), AS_WHOLE_NUMBER
]
_ClosesAt = Annotated[
    Annotated[Moment | None, AS_OPTIONAL],
    Field(description="No game or guess is taken after it. A past time closes it now."),
]
_Name = Annotated[Name | None, Field(description="Under the rules for a player's name.")]
_HideStandings = Annotated[
    Annotated[bool | None, AS_OPTIONAL],
    Field(description="While it is open, only its host sees who ranks where."),
]
_Hidden = Annotated[bool, Field(description="Whether the rows are hidden from the caller.")]


class NewChallenge(SecretFields):
    name: _Name = None
    rounds: Annotated[_Rounds | None, AS_OPTIONAL] = Field(
        None, description="Games for each player, by default 1. More need a `seed`, or no code."
    )
    same_codes: Annotated[bool | None, AS_OPTIONAL] = Field(
        None,
        description="False draws each player's codes afresh. By default it is true only with "
        "`code` or `seed`, or for one round that does not wait.",
    )
    closes_at: _ClosesAt = None
    hide_standings: _HideStandings = None
    waiting: Annotated[bool | None, AS_OPTIONAL] = Field(
        None, description="True lets players enter, but start no round until it is set to false."
    )


class ChallengeChange(RequestBody):
    """A field that is left out or null is not changed."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"joinable": False}]})

    name: _Name = None
    joinable: Annotated[bool | None, AS_OPTIONAL] = Field(
        None, description="False admits no new players. Those who have joined can play on."
    )
    closes_at: _ClosesAt = None
    closed: Annotated[bool | None, AS_OPTIONAL] = Field(
        None,
        description="True closes it now. False opens it, even if it had closed: until a "
        "`closes_at` that is sent with it, or else with no closing time.",
    )
    hide_standings: _HideStandings = None
    waiting: Annotated[bool | None, AS_OPTIONAL] = Field(
        None, description="False starts a challenge that waits. It cannot be made to wait again."
    )


class Entering(RequestBody):
    name: Name | None = Field(
        None, description="Yours in this contest, by default your own. It is fixed at the start."
    )


class HandOver(RequestBody):
    to: str = Field(max_length=64, description="The id of the player who takes the entry over.")


class _ChallengeId(ReplyBody):
    id: str = Field(examples=["daily-2026-12-25"])


class Challenge(TimedBoard, _ChallengeId):
    name: str | None = None
    rounds: int = 1
    same_codes: bool = True
    closes_at: datetime | None = None
    host_id: str | None = Field(None, description="Null for a daily, or if the host is unknown.")
    joinable: bool = True
    closed: bool = False
    hide_standings: bool = False
    # The next four are about the caller. Without a player's token, and in a stream, they say no.
    entry: Annotated[str, open_enum(Entry)] | None = Field(
        None, description="Whether the caller has entered, or was removed."
    )
    can_start: bool = Field(False, description="Whether the caller can start a round now.")
    can_guess: bool = Field(False, description="Whether the caller's open rounds take guesses.")
    can_manage: bool = Field(False, description="Whether the caller can do what a host can.")
    waiting: bool = Field(False, description="Whether it waits for its host to start it.")
    can_enter: bool = Field(False, description="Whether the caller is in, or would be let in now.")
    entry_name: str | None = Field(None, description="The caller's name here, once entered.")
    host_name: str | None = Field(None, description="Only for a challenge that has no name.")


class JoinCode(ReplyBody):
    join_code: str = Field(description="Eight digits.", examples=["48291057"])
    expires_at: datetime


class ChallengePage(ReplyBody):
    items: list[Challenge]
    next: Next


class Standing(ReplyBody):
    """A row of a leaderboard: a player who has won every round."""

    rank: int = Field(examples=[1])
    player_id: str
    name: str
    attempts: int = Field(examples=[4])
    seconds: float = Field(description="From joining to winning.", examples=[51.204])


class Leaderboard(ReplyBody):
    items: list[Standing]
    next: Next
    you: Standing | None = Field(description="The caller's row, on any page.")
    hidden: _Hidden


class Entrant(ReplyBody):
    """A row of the standings."""

    rank: int = Field(description="Equals share one.", examples=[1])
    player_id: str
    name: str
    started: int = Field(description="Rounds begun.")
    played: int = Field(description="Rounds ended before any closing.")
    won: int
    attempts: int = Field(description="Summed over won rounds.")


class Standings(ReplyBody):
    items: list[Entrant]
    next: Next
    you: Entrant | None = Field(description="The caller's row, on any page.")
    challenge: Challenge
    hidden: _Hidden
    entrant_count: int = Field(description="The rows on all pages, even while they are hidden.")


class ReportRow(ReplyBody):
    rank: int = Field(description="By wins, then `expected_attempts`. Equals share one.")
    player_id: str
    name: str
    won: int
    attempts: int = Field(description="Summed over won rounds.")
    expected_attempts: float | None = Field(description="For each win, with the luck taken out.")
    expected_attempts_interval: list[float] | None = Field(
        description="The low and high ends of its 95% interval. It needs two wins."
    )


class ContestReport(ReplyBody):
    items: list[ReportRow] = Field(description="Every entrant. Empty but for the host.")
    you: ReportRow | None
    pending: int = Field(description="About how many won games are unmarked. Ask again until 0.")
    rank_ranges: dict[str, list[int]] = Field(
        description="For each of `items`, by `player_id`: the best and the worst rank that "
        "chance leaves open. A place is clear if they are the same."
    )


class RemovedPlayer(ReplyBody):
    player_id: str
    name: str


class RemovedPlayerPage(ReplyBody):
    items: list[RemovedPlayer]
    next: Next


class HostedGame(ReplyBody):
    """A game as its challenge's host sees it. Guesses and code are null while they could help."""

    player_id: str
    name: str
    round: int
    status: GameStatus
    timed_out: bool
    attempts: int
    guesses: list[Guess] | None
    code: str | None = Field(description="Null until the game ends.")


class HostedGamePage(ReplyBody):
    items: list[HostedGame]
    next: Next
