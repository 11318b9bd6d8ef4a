from pydantic import Field

from mastermind_api.wire.base import ReplyBody
from mastermind_api.wire.games import Board


class Challenge(Board):
    id: str = Field(examples=["daily-2026-12-25"])


class Standing(ReplyBody):
    rank: int = Field(examples=[1])
    player_id: str
    name: str
    attempts: int = Field(examples=[4])
    seconds: float = Field(description="From joining to winning.", examples=[51.204])


class Leaderboard(ReplyBody):
    items: list[Standing]
    next: str | None = Field(description="The `cursor` of the next page, or null.")
    you: Standing | None = Field(description="The caller's row, on any page.")
