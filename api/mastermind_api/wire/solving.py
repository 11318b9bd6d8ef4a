from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from mastermind_api.wire.base import (
    AS_OPTIONAL,
    AS_WHOLE_NUMBER,
    ReplyBody,
    RequestBody,
    Seed,
    TypedCode,
    open_enum,
)
from mastermind_api.wire.games import RuleFields, Shape, ShapeFields
from mastermind_core import Rules, Turn
from mastermind_core.rules import MAX_ATTEMPTS
from mastermind_core.strategies import Strategy
from mastermind_core.verdicts import Verdict

_Count = Annotated[int, Field(ge=0), AS_WHOLE_NUMBER]
_Ignored = Annotated[
    Any, Field(description="Ignored, so a game's guesses can be sent as they are.")
]


class HintRequest(RequestBody):
    strategy: Annotated[Strategy | None, AS_OPTIONAL] = Field(
        None, description="By default `optimal`, which plays to win within `max_attempts`."
    )


class HistoryEntry(RequestBody):
    guess: TypedCode
    exact: _Count
    misplaced: _Count
    attempt: _Ignored = None
    created_at: _Ignored = None


class _HistoryFields(RuleFields):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"history": [{"guess": "AABC", "exact": 1, "misplaced": 1}]}]
        }
    )

    history: (
        Annotated[list[HistoryEntry], Field(max_length=MAX_ATTEMPTS, fail_fast=True)] | None
    ) = None

    def turns(self) -> list[tuple[TypedCode, int, int]]:
        return [(entry.guess, entry.exact, entry.misplaced) for entry in self.history or ()]


class SolveRequest(_HistoryFields, HintRequest):
    pass


class ReviewRequest(_HistoryFields):
    code: TypedCode | None = Field(None, description="The secret, if it is known.")
    metadata: dict[str, Any] | None = Field(
        None, description="Ignored, so a transcript's line fits."
    )


class PuzzleRequest(ShapeFields):
    model_config = ConfigDict(json_schema_extra={"examples": [{"seed": "worksheet 1"}]})

    seed: Seed | None = Field(None, description="Within a release, a seed gives the same puzzle.")


class Hint(ReplyBody):
    guess: str = Field(examples=["AABC"])
    could_win: bool = Field(description="False for a probe that cannot be the code.")
    remaining: int = Field(description="How many codes fit the scores.", examples=[1296])
    candidates: list[str] = Field(description="The first 20 of them.", examples=[["AAAA", "AAAB"]])
    strategy: Annotated[str, open_enum(Strategy)] = Field(description="The one that was used.")
    exhaustive: bool = Field(
        description="False for a guess from a sample, or one of `optimal` not proven best."
    )


class Move(ReplyBody):
    attempt: int
    guess: str = Field(examples=["AABB"])
    remaining_before: int = Field(examples=[1296])
    remaining_after: int = Field(description="1 on a win.", examples=[208])
    could_win: bool
    best_guess: str = Field(description="The default hint.", examples=["AABC"])
    skill: float = Field(description="0 to 100, from what the player knew.", examples=[94.1])
    luck: float = Field(description="0 to 100; 50 on average.", examples=[67.28])
    verdict: Annotated[str, open_enum(Verdict)]


class HistoryAnalysis(ReplyBody):
    skill: float | None = Field(description="The mean over the moves; null with none.")
    luck: float | None = Field(description="The mean over the moves; null with none.")
    solver_attempts: int | None = Field(description="Null while the code is unknown.")
    expected_attempts: float | None = Field(
        description="The attempts with their luck taken out. Null unless the game was won."
    )
    moves: list[Move]


class Analysis(HistoryAnalysis):
    solver_attempts: int = Field(description="What the default strategy needs for this code.")


class Clue(ReplyBody):
    guess: str = Field(examples=["AABC"])
    exact: int
    misplaced: int


class Puzzle(Shape):
    history: list[Clue] = Field(description="None is the code, and none can be left out.")
    code: str = Field(description="The only code that fits.", examples=["BFEB"])

    @classmethod
    def of(cls, rules: Rules, history: Iterable[Turn], code: str) -> "Puzzle":
        clues = [Clue(**turn._asdict()) for turn in history]
        return cls(**Shape.fields_of(rules), history=clues, code=code)
