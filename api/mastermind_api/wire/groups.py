"""What a client sends about groups, and what it gets back."""

from datetime import date, datetime
from typing import Annotated

from pydantic import ConfigDict, Field

from mastermind_api.wire.base import AS_OPTIONAL, Next, ReplyBody, RequestBody
from mastermind_api.wire.games import GameStatus, Guess
from mastermind_api.wire.players import ExternalId, InTime, Name


class NewGroup(RequestBody):
    name: Name = Field(description="Under the rules for a player's name.", examples=["The office"])
    external_id: ExternalId | None = Field(
        None, description="Your own id for it. Sending it again finds that group, and renames it."
    )


class GroupChange(RequestBody):
    """A field that is left out or null is not changed."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"joinable": False}]})

    name: Name | None = None
    joinable: Annotated[bool | None, AS_OPTIONAL] = Field(
        None, description="False admits no new members."
    )


class Group(ReplyBody):
    id: str = Field(description="Anyone who has it can read the group, and join it.")
    name: str
    owner_id: str
    joinable: bool
    member_count: int
    created_at: datetime
    is_member: bool = Field(description="Whether the caller is.")
    can_manage: bool


class GroupPage(ReplyBody):
    items: list[Group]
    next: Next


_ExternalId = Annotated[str | None, Field(description="Null unless the token is their bot's.")]


class GroupRow(ReplyBody):
    rank: int = Field(description="More points come first, and equals share a rank.")
    player_id: str
    name: str
    external_id: _ExternalId
    points: int = Field(description="A win in time gives 11, less its attempts.")
    played: int = Field(description="Dailies that ended in time.")
    won: int
    attempts: int = Field(description="Over the wins.")
    days: dict[str, int] | None = Field(
        description="The points of each date that was played. Null for more than 31 dates.",
        examples=[{"2027-01-31": 7}],
    )


class GroupStandings(ReplyBody):
    items: list[GroupRow]
    next: Next
    you: GroupRow | None
    from_date: date
    to_date: date


class MemberGame(ReplyBody):
    player_id: str
    name: str
    external_id: _ExternalId
    status: GameStatus
    attempts: int
    in_time: InTime
    guesses: list[Guess] | None = Field(
        description="Null unless the caller is a member whose own game of that date has ended."
    )


class MemberGamePage(ReplyBody):
    items: list[MemberGame]
    next: Next
