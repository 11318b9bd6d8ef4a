"""Games as JSON Lines, in which each line is a body for `POST /review`."""

import io
import json
from collections.abc import Iterator

from mastermind_api.http.validation import validate
from mastermind_api.model.errors import MalformedBody
from mastermind_api.wire.games import Board
from mastermind_api.wire.solving import ReviewRequest
from mastermind_core import Game


def position_of(game: Game) -> dict[str, object]:
    """All that the game's player may know."""
    fields = Board.fields_of(game.rules)
    if fields["color_names"] is None:
        del fields["color_names"]
    return {**fields, "history": [turn._asdict() for turn in game.turns]}


def line_of(game: Game) -> str:
    return json.dumps({**position_of(game), "code": game.code}) + "\n"


def numbered_lines(content: bytes) -> Iterator[tuple[int, str]]:
    """Those that are not blank."""
    text = content.decode(json.detect_encoding(content), errors="replace")
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        if line := line.removeprefix("\ufeff").strip():  # Files that were joined keep their BOMs.
            yield number, line


def read_line(line: str) -> ReviewRequest:
    try:
        fields = json.loads(line)
    except json.JSONDecodeError as error:
        raise MalformedBody(f"It is not JSON ({error.msg}: column {error.colno}).") from None
    except (ValueError, RecursionError):
        raise MalformedBody("It is nested too deeply, or holds too long a number.") from None
    return validate(ReviewRequest, fields)
