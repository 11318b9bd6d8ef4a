"""Games as JSON Lines, in which each line is a body for `POST /review`."""

import io
import json
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from mastermind_api.wire.games import Board
from mastermind_api.wire.solving import ReviewRequest
from mastermind_api.wire.validation import validate
from mastermind_core import Game
from mastermind_tools.errors import CommandError
from mastermind_tools.files import set_aside


def position_of(game: Game) -> dict[str, object]:
    """All that the game's player may know."""
    fields = Board.fields_of(game.rules)
    if fields["color_names"] is None:
        del fields["color_names"]
    return {**fields, "history": [turn._asdict() for turn in game.turns]}


def line_of(game: Game) -> str:
    return json.dumps({**position_of(game), "code": game.code}) + "\n"


class TranscriptFile:
    """It leaves an earlier run's file alone until there is a game to write, then sets it aside."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._path, self._warn = path, warn
        self._file: BinaryIO | None = None
        # Such as /dev/stdout, which may lead to a regular file.
        is_descriptor = path.is_symlink() and path.absolute().parts[1] in ("dev", "proc")
        if is_descriptor or (path.exists() and not self._holds_data()):
            self._file = path.open("ab", buffering=0)
        else:  # Fails now, and not after a game that may have been costly.
            tempfile.TemporaryFile(dir=path.parent).close()

    def write(self, line: str) -> None:
        if self._file is None:
            if self._holds_data():
                self._warn(f"The earlier {self._path} is now {set_aside(self._path)}.")
            self._file = self._path.open("ab", buffering=0)
        self._file.write(line.encode())

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _holds_data(self) -> bool:
        return self._path.is_file() and self._path.stat().st_size > 0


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
        raise CommandError(f"It is not JSON ({error.msg}: column {error.colno}).") from None
    except (ValueError, RecursionError):
        raise CommandError("It is nested too deeply, or holds too long a number.") from None
    return validate(ReviewRequest, fields)
