"""Games as JSON Lines, in which each line is a body for `POST /review`."""

import json
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from pydantic import BaseModel, NonNegativeInt, PositiveInt, ValidationError

from mastermind_api.wire.base import validate
from mastermind_api.wire.games import Board
from mastermind_api.wire.solving import ReviewRequest
from mastermind_core import ContradictoryHistory, Game, MastermindError
from mastermind_tools.errors import CommandError
from mastermind_tools.files import set_aside
from mastermind_tools.measuring.game_files import json_lines
from mastermind_tools.measuring.outcomes import Fault, Outcome, Refusal

_OPENING = b'{"code_size"'  # How each line begins.


def position_of(game: Game) -> dict[str, object]:
    """All that the game's player may know."""
    fields = Board.fields_of(game.rules)
    if fields["color_names"] is None:
        del fields["color_names"]
    return {**fields, "history": [turn._asdict() for turn in game.turns]}


def fields_of(outcome: Outcome, seed: str, player: str) -> dict[str, Any]:
    metadata = {"game": outcome.number, "seed": seed, "player": player, "fault": outcome.fault}
    refusals = [refusal._asdict() for refusal in outcome.refusals]
    more = {"refusals": refusals, "clues": outcome.clues}
    return {**position_of(outcome.game), "code": outcome.game.code, "metadata": metadata | more}


class Metadata(BaseModel):
    """What `fields_of` writes there. Other programs may write anything."""

    game: PositiveInt
    seed: str
    player: str
    fault: Fault | None
    refusals: tuple[Refusal, ...]
    clues: NonNegativeInt

    @classmethod
    def of(cls, request: ReviewRequest) -> "Metadata | None":
        try:
            return cls.model_validate(request.metadata)
        except ValidationError:
            return None


def replayed(request: ReviewRequest, metadata: Metadata) -> Outcome:
    """Raises `MastermindError` if its guesses cannot be played, or did not score as it says."""
    game = Game.start(request.rules(request.code), request.code)
    for attempt, (guess, *score) in enumerate(request.turns(), start=1):
        game = game.play(guess)
        if list(game.turns[-1][1:]) != score:
            raise ContradictoryHistory(attempt, by_code=True)
    return Outcome(metadata.game, game, metadata.clues, metadata.refusals, metadata.fault)


class TranscriptFile:
    """It leaves an earlier run's file alone until there is a game to write.

    It then sets that file aside or, to resume it, goes on after its first `kept` bytes.
    """

    def __init__(self, path: Path, warn: Callable[[str], None], kept: int | None = None) -> None:
        self._path, self._warn, self._kept = path, warn, kept
        self._file: BinaryIO | None = None
        # Such as /dev/stdout, which may lead to a regular file.
        is_descriptor = path.is_symlink() and path.absolute().parts[1] in ("dev", "proc")
        if is_descriptor or (path.exists() and not self._holds_data()):
            self._file = path.open("ab", buffering=0)
        elif kept is not None:  # These two fail now, and not after a game that may be costly.
            path.open("ab").close()
        else:
            tempfile.TemporaryFile(dir=path.parent).close()

    def write(self, fields: dict[str, Any]) -> None:
        if self._file is None:
            if self._kept is None and self._holds_data():
                self._warn(f"The earlier {self._path} is now {set_aside(self._path)}.")
            self._file = self._path.open("ab", buffering=0)
            if self._kept is not None:
                self._file.truncate(self._kept)
                self._file.write(b"\n" if self._kept else b"")
        self._file.write(json.dumps(fields).encode() + b"\n")

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _holds_data(self) -> bool:
        return self._path.is_file() and self._path.stat().st_size > 0


def read_to_resume(content: bytes, seed: str, player: str) -> tuple[list[Outcome], int]:
    """Its games, and where the last whole one ends. Raises unless it is this run's file."""
    whole, _, last = content.rpartition(b"\n")
    try:
        json.loads(last)
        whole = content
    except ValueError:
        if not _OPENING.startswith(last[: len(_OPENING)]):  # Then it is no line that was cut short.
            whole = content
    outcomes = []
    for label, fields in json_lines(whole.decode(errors="replace")):
        request = ReviewRequest()
        if isinstance(fields, dict):
            with suppress(MastermindError):
                request = validate(ReviewRequest, fields)
        if (metadata := Metadata.of(request)) is None:
            raise CommandError(f"{label.lower()} is not a game that this release's evaluate wrote")
        for what, ours, its in (("seed", seed, metadata.seed), ("player", player, metadata.player)):
            if ours != its:
                raise CommandError(f"its {what} is {its!r}, and not {ours!r}")
        outcomes.append(replayed(request, metadata))
    return outcomes, len(whole.rstrip())
