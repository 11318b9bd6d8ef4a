"""What an open page is told, so that it need not keep asking."""

from typing import Annotated

from pydantic import Field

from mastermind_api.wire.base import Next, ReplyBody
from mastermind_api.wire.challenges import Challenge, Entrant

_Stamp = Annotated[str, Field(description="It changes when these do, and means nothing else.")]


class News(ReplyBody):
    """A stamp for each kind of thing that is the caller's. Read that kind again when it changes."""

    player: _Stamp = Field(description="When this changes, read everything again.")
    games: _Stamp
    duels: _Stamp | None = Field(description="Null while the caller has no duel.")
    challenges: _Stamp
    groups: _Stamp
    followed: _Stamp = Field(
        description="For what the query names, and with a daily the caller's five newest groups."
    )
    contests: list[Challenge] = Field(
        description="The five newest that the caller is in or was removed from, and any followed."
    )


class Ranking(ReplyBody):
    """The first page of a contest's standings, as anybody but its host sees it."""

    stamp: _Stamp = Field(description="It changes with any row, even one that is not shown.")
    items: list[Entrant]
    next: Next
    hidden: bool
    entrant_count: int
    you: Entrant | None
    has_namesake: bool = Field(description="Whether another entrant has the caller's name.")
