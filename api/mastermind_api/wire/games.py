"""What a client sends about games, and what it gets back."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from mastermind_api.wire.base import (
    AS_OPTIONAL,
    AS_WHOLE_NUMBER,
    ColorNames,
    Colors,
    Next,
    ReplyBody,
    RequestBody,
    Seed,
    TypedCode,
    open_enum,
)
from mastermind_core import Rules, Status
from mastermind_core.rules import MAX_ATTEMPTS, MAX_CODE_SIZE, MAX_SECONDS, rules_from, shown_rule
from mastermind_core.seeds import chosen_code

# These bounds are only for OpenAPI: `Rules` enforces them.
_CodeSize = Annotated[
    int, Field(json_schema_extra={"minimum": 1, "maximum": MAX_CODE_SIZE}), AS_WHOLE_NUMBER
]
_ColorCount = Annotated[int, Field(json_schema_extra={"minimum": 1}), AS_WHOLE_NUMBER]
_Attempts = Annotated[
    int, Field(json_schema_extra={"minimum": 1, "maximum": MAX_ATTEMPTS}), AS_WHOLE_NUMBER
]
_Seconds = Annotated[
    int, Field(json_schema_extra={"minimum": 1, "maximum": MAX_SECONDS}), AS_WHOLE_NUMBER
]
_Deadline = Annotated[
    datetime | None, Field(description="For the next guess. Null with no clock, or once over.")
]
GameStatus = Annotated[str, open_enum(Status)]
_Secret = Annotated[str | None, Field(description="Null until the game ends.")]
_AttemptsLeft = Annotated[int | None, Field(description="Null without `max_attempts`.")]


class ShapeFields(RequestBody):
    code_size: Annotated[_CodeSize | None, AS_OPTIONAL] = Field(
        None, description="Pegs in the code. By default 4, or the length of a chosen code."
    )
    nb_colors: Annotated[_ColorCount | None, AS_OPTIONAL] = Field(
        None, description="By default 6, or as many as `colors`; above 26 means 26."
    )
    colors: Colors | None = Field(
        None, description="One character each, such as `0123456789`. By default letters from A."
    )
    color_names: ColorNames | None = Field(
        None, description="A word for each color, as a list or with commas. Guesses may use them."
    )
    allow_repeats: Annotated[bool | None, AS_OPTIONAL] = Field(
        None, description="By default true. If false, no color repeats in the code."
    )
    repeats_in_guesses: Annotated[bool | None, AS_OPTIONAL] = Field(
        None, description="By default as `allow_repeats`. True lets guesses repeat in any case."
    )

    def rules(self, code: TypedCode | None = None) -> Rules:
        given = self.model_fields_set.intersection(TimedRuleFields.__pydantic_fields__)
        return rules_from(code, **{name: getattr(self, name) for name in given})


class RuleFields(ShapeFields):
    max_attempts: Annotated[_Attempts | None, AS_OPTIONAL] = Field(
        None, description="By default none, though a wrong 1,000th guess loses."
    )
    hard_mode: Annotated[bool | None, AS_OPTIONAL] = Field(
        None, description="By default false. If true, a guess must fit every earlier score."
    )


class TimedRuleFields(RuleFields):
    time_limit: Annotated[_Seconds | None, AS_OPTIONAL] = Field(
        None, description="Seconds for the whole game, from its start. By default no limit."
    )
    guess_time_limit: Annotated[_Seconds | None, AS_OPTIONAL] = Field(
        None, description="Seconds for each guess, from the one before. By default no limit."
    )


class SecretFields(TimedRuleFields):
    model_config = ConfigDict(json_schema_extra={"examples": [{"max_attempts": 10}]})

    code: TypedCode | None = Field(None, description="A chosen secret. By default a random one.")
    seed: Seed | None = Field(
        None, description="Derives the secret, alike on every server. A short one can be guessed."
    )

    def rules_and_code(self) -> tuple[Rules, str | None]:
        """The rules and any chosen code, each in its one spelling."""
        rules = self.rules(self.code)
        return rules, chosen_code(rules, self.code, self.seed)


class NewGame(SecretFields):
    challenge: str | None = Field(
        None,
        max_length=64,
        description="A challenge's id, or `daily`. Needs a token, and sets the rules.",
    )
    round: Annotated[Annotated[int, AS_WHOLE_NUMBER] | None, AS_OPTIONAL] = Field(
        None, description="Of the challenge, by default 1. Rounds can be played in any order."
    )


class NewGuess(RequestBody):
    model_config = ConfigDict(json_schema_extra={"examples": [{"guess": "ABCD"}]})

    guess: TypedCode = Field(
        description="Colors or their names, in any case, with or without separators or brackets.",
        examples=["ABCD"],
    )
    attempt: Annotated[Annotated[int, Field(ge=1), AS_WHOLE_NUMBER] | None, AS_OPTIONAL] = Field(
        None, description="The number that this guess is meant to have. Any other is refused."
    )


class Shape(ReplyBody):
    code_size: int = Field(examples=[4])
    nb_colors: int = Field(examples=[6])
    colors: str = Field(description="The colors that may be played.", examples=["ABCDEF"])
    color_names: list[str] | None = Field(None, description="In the order of `colors`.")
    allow_repeats: bool
    repeats_in_guesses: bool = Field(default_factory=lambda sent: sent["allow_repeats"])

    @classmethod
    def fields_of(cls, rules: Rules) -> dict[str, Any]:
        return {name: shown_rule(rules, name) for name in cls.__pydantic_fields__}


class Board(Shape):
    max_attempts: int | None = Field(examples=[10])
    hard_mode: bool = Field(examples=[False])


class TimedBoard(Board):
    time_limit: int | None = Field(None, description="Seconds for the whole game.")
    guess_time_limit: int | None = Field(None, description="Seconds for each guess.")


def rules_shown_in(board: Board) -> Rules:
    return rules_from(**{name: getattr(board, name) for name in Board.__pydantic_fields__})


class WatchedGuess(ReplyBody):
    attempt: int = Field(description="Counted from 1.", examples=[1])
    guess: str | None = Field(description="Null in a challenge's game.")
    exact: int = Field(description="Pegs right in color and place.", examples=[0])
    misplaced: int = Field(description="Further pegs right in color only.", examples=[1])
    created_at: datetime


class Guess(WatchedGuess):
    guess: str = Field(examples=["ABCD"])


class GuessResult(Guess):
    status: GameStatus
    attempts_left: _AttemptsLeft
    code: _Secret
    salt: _Secret
    deadline: _Deadline = None


class GuessList(ReplyBody):
    items: list[Guess]


class GameState(TimedBoard):
    status: GameStatus
    attempts: int
    attempts_left: _AttemptsLeft
    code: _Secret
    commitment: str = Field(description="The hex SHA-256 of `salt:code`, fixed from the start.")
    salt: _Secret
    created_at: datetime
    finished_at: datetime | None
    hints_used: int
    player_id: str | None
    challenge: str | None
    watch_id: str = Field(description="Lets others watch without letting them play.")
    share: str | None = Field(description="Once the game has ended: its scores as text to paste.")
    round: int | None = Field(None, description="Null outside a challenge.")
    duel: str | None = Field(None, description="The id of the duel that it is in.")
    deadline: _Deadline = None
    timed_out: bool = Field(False, description="Whether it was lost by running out of time.")
    can_hint: bool = Field(False, description="Whether its player can take a hint now.")
    can_review: bool = Field(False, description="Whether its analysis can be had, with its id.")


class _GameId(ReplyBody):
    id: str = Field(description="Keep it private: it is the key to a game without a player.")


# Pydantic lists the last base's fields first, so this order puts the id first in the JSON.
class GameSummary(GameState, _GameId):
    pass


class Game(GameSummary):
    guesses: list[Guess]


class GamePage(ReplyBody):
    items: list[GameSummary]
    next: Next
    challenge_names: dict[str, str] = Field(
        description="By id, for those challenges on this page that have one."
    )


class WatchedGame(GameState):
    """A game for a spectator. In a challenge's game, `code` and `salt` stay null."""

    id: None
    guesses: list[WatchedGuess]
