from pydantic import Field

from mastermind_api.fields import View
from mastermind_api.games.schemas import Board


class Challenge(Board):
    id: str = Field(examples=["daily-2026-12-25"])


class Standing(View):
    rank: int = Field(examples=[1])
    player_id: str
    name: str
    attempts: int = Field(examples=[4])
    seconds: float = Field(description="From joining to winning.", examples=[51.204])


class Leaderboard(View):
    items: list[Standing]
    next: str | None = Field(description="The `cursor` of the next page, or null.")
    you: Standing | None = Field(description="The caller's row, on any page.")
