import re
import unicodedata
from datetime import date as Date
from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, Field, PlainValidator

from mastermind_api.wire.base import AS_OPTIONAL, AS_WHOLE_NUMBER, Next, ReplyBody, RequestBody
from mastermind_api.wire.games import GameStatus
from mastermind_core.text import shows

_MAX_NAME = 40
_Lifetime = Annotated[int, Field(ge=1, le=30 * 24 * 3600), AS_WHOLE_NUMBER]
# Refused, as they reorder the text around a name. Some scripts need other format characters.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def _name(given: str) -> str:
    # Cut first, as normalising takes quadratic time. It joins at most four characters into one.
    name = unicodedata.normalize("NFC", given.strip()[: 4 * _MAX_NAME + 1])
    if len(name) > _MAX_NAME or not any(map(shows, name)):
        raise ValueError(f"must be 1 to {_MAX_NAME} characters, and not blank")
    for character in name:
        if (
            unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
            or unicodedata.bidirectional(character) in _DIRECTION_CONTROLS
        ):
            raise ValueError(f"must hold no control characters, such as U+{ord(character):04X}")
    return name


Name = Annotated[
    str, AfterValidator(_name), Field(json_schema_extra={"minLength": 1, "maxLength": _MAX_NAME})
]


def read_external_id(given: object) -> str:
    if isinstance(given, float) and given.is_integer() and abs(given) < 2**53:
        given = int(given)  # A larger one has lost digits, and could be another user's.
    if type(given) not in (str, int) or not re.fullmatch("[!-~]{1,100}", str(given).strip()):
        raise ValueError("must be 1 to 100 visible ASCII characters, such as T01:U02")
    return str(given).strip()


ExternalId = Annotated[str, PlainValidator(read_external_id, str | int)]
InTime = Annotated[
    bool, Field(description="False if it ended, or is still open, after its date ended everywhere.")
]


class PlayerName(RequestBody):
    name: Name = Field(
        description="In any script. Names need not be unique.", examples=["Codebreaker"]
    )


class NewPlayer(ReplyBody):
    id: str
    name: str
    token: str = Field(description="Shown only this once.")


class TokenRequest(RequestBody):
    expires_in: Annotated[_Lifetime | None, AS_OPTIONAL] = Field(
        None, description="Seconds until it stops working. By default it lasts."
    )


class NewToken(ReplyBody):
    token: str = Field(description="For another device. Shown only this once.")
    expires_at: datetime | None = Field(description="Null if it lasts.")


class PlayerSummary(ReplyBody):
    id: str
    name: str
    created_at: datetime


class PlayerPage(ReplyBody):
    items: list[PlayerSummary]
    next: Next


class NewUser(PlayerName):
    external_id: ExternalId = Field(description="Your own id for them.", examples=["T01:U02"])


class User(ReplyBody):
    id: str = Field(description="Their id as a player.")
    name: str
    external_id: str


class UserPage(ReplyBody):
    items: list[User]
    next: Next


class Daily(ReplyBody):
    date: Date
    game_id: str
    status: GameStatus
    attempts: int
    in_time: InTime


class DailyList(ReplyBody):
    items: list[Daily]


class BoardStats(ReplyBody):
    """Over ended games whose code the player did not choose."""

    code_size: int
    nb_colors: int
    allow_repeats: bool
    played: int
    won: int
    hinted: int = Field(description="Games in which a hint was taken.")
    average_attempts: float | None = Field(description="Over wins without hints.")
    distribution: dict[str, int] = Field(
        description="Attempts to the number of wins without hints.", examples=[{"4": 2, "5": 7}]
    )


class Profile(ReplyBody):
    id: str
    name: str
    daily_streak: int = Field(
        description="Dailies won in a row and in time. 0 once the next is lost, resigned or missed."
    )
    stats: list[BoardStats]
    streak_daily: str | None = Field(
        description="The earliest daily that can be played now, and would extend a streak."
    )
    token_count: int = Field(description="The player's tokens that do not expire.")
    best_daily_streak: int = Field(description="The longest that `daily_streak` has been.")
