"""Finding the games in a file: JSON Lines, one JSON document, or a log of Inspect's."""

import io
import json
import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from mastermind_api.wire.base import validate
from mastermind_api.wire.games import Board, Game
from mastermind_api.wire.solving import HistoryEntry, ReviewRequest
from mastermind_tools.errors import CommandError

_ZIP = b"PK\x03\x04"  # How Inspect's own format, .eval, begins.
_DATED = "????-??-??T??-??-??*"


class Entry(NamedTuple):
    label: str
    fields: object  # A `CommandError` if it is not JSON.


class GameFile(NamedTuple):
    entries: list[Entry]
    unscored: int = 0  # Games of a log that a provider's error or a limit cut short.
    model: str | None = None
    is_finished: bool = True  # False for the log of a run that failed, was stopped, or goes on.


def newest_log_in(folder: Path) -> Path:
    """By the time with which Inspect begins a log's name, as a copied file has a new one."""
    logs = [*folder.glob("*.eval"), *folder.glob(f"{_DATED}.json")]
    if not logs:
        raise CommandError(f"The folder {folder} holds no log of Inspect's. Name a file in it.")
    return max(logs, key=lambda log: (log.match(_DATED) * log.name[:19], log.stat().st_mtime))


def read(content: bytes) -> GameFile:
    if content.startswith(_ZIP):
        return _of_a_log(_unpacked(content))
    text = content.decode(json.detect_encoding(content), errors="replace")
    document = _parsed(text)
    if isinstance(document, dict) and {"eval", "plan", "status"} <= document.keys():
        return _of_a_log(document)
    if isinstance(document, list):
        return GameFile([Entry(f"Game {n}", game) for n, game in enumerate(document, start=1)])
    if isinstance(document, dict) and "\n" in text.strip():
        return GameFile([Entry("Game 1", document)])
    return GameFile(list(json_lines(text)))


def request_in(entry: Entry, ignoring: Callable[[str], None]) -> ReviewRequest:
    """`ignoring` is told of each field that is left out. Raises `MastermindError`."""
    fields: Any = entry.fields
    if isinstance(fields, CommandError):
        raise fields
    if isinstance(fields, dict) and "guesses" in fields and "history" not in fields:
        fields = _as_a_history(fields)
    if isinstance(fields, dict) and "history" in fields:
        fields = _only(ReviewRequest.model_fields, fields, ignoring)
        if isinstance(history := fields["history"], list):
            fields["history"] = [_only(HistoryEntry.model_fields, e, ignoring) for e in history]
    return validate(ReviewRequest, fields)


def _as_a_history(game: dict[str, Any]) -> dict[str, Any]:
    """From a game as `GET /games/{id}` gives it."""
    unneeded = Game.model_fields.keys() - {*Board.model_fields, "code"}
    return {name: game[name] for name in game if name not in unneeded} | {
        "history": game["guesses"]
    }


def _only(known: Collection[str], fields: Any, ignoring: Callable[[str], None]) -> Any:
    """A misspelt field such as `codeSize` stays, to be refused: without it the game is another."""
    if not isinstance(fields, dict):
        return fields
    spellings = set(map(_letters, known))
    for name in fields:
        if _letters(name) not in spellings:
            ignoring(name)
    return {name: value for name, value in fields.items() if _letters(name) in spellings}


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def json_lines(text: str) -> Iterator[Entry]:
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        if line := line.removeprefix("\ufeff").strip():  # Files that were joined keep their BOMs.
            yield Entry(f"Line {number}", _parsed(line))


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        return CommandError(f"It is not JSON ({error.msg}: column {error.colno}).")
    except (ValueError, RecursionError):
        return CommandError("It is nested too deeply, or holds too long a number.")


def _unpacked(content: bytes) -> dict[str, Any]:
    try:
        from inspect_ai.log import read_eval_log
    except ImportError:
        advice = "Install the extra: pip install '.[inspect]'"
        raise CommandError(f"Only Inspect can open a .eval log. {advice}") from None
    try:
        log = read_eval_log(io.BytesIO(content), exclude_fields={"events", "messages"})
    except Exception as error:  # Its documents name no error for a file that is damaged.
        raise CommandError(f"It is no log that Inspect can read: {error}") from None
    return log.model_dump(mode="json", include={"eval", "samples", "status"})


def _of_a_log(log: dict[str, Any]) -> GameFile:
    """Our scorer keeps each game's transcript with its score."""
    try:
        samples = log.get("samples") or []
        entries = [
            Entry(f"Game {sample['id']}", score["metadata"]["transcript"])
            for sample in samples
            for score in (sample.get("scores") or {}).values()
            if "transcript" in (score.get("metadata") or {}) and not sample.get("error")
        ]
        run = log["eval"]
        planned = len(run["dataset"].get("sample_ids") or ()) * (run["config"].get("epochs") or 1)
        unscored = max(planned, len(samples)) - len(entries)
        return GameFile(entries, unscored, run["model"], log["status"] == "success")
    except (AttributeError, KeyError, TypeError):
        raise CommandError("It looks like a log of Inspect's, but is not one.") from None
