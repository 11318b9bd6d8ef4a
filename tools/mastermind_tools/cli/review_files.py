"""The steps of `mastermind review --file`."""

import sys
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from typer import Exit

from mastermind_core import MastermindError
from mastermind_core.solver import HistoryReview
from mastermind_core.strategies import require_solvable
from mastermind_core.text import printable
from mastermind_tools.cli.options import using_file
from mastermind_tools.cli.output import print_columns, warn
from mastermind_tools.errors import CommandError
from mastermind_tools.measuring import game_files, marking
from mastermind_tools.measuring.comparison import compare
from mastermind_tools.measuring.figures import BEST_PLAY, Column, notes_on, summary_of, table_of
from mastermind_tools.measuring.game_files import GameFile
from mastermind_tools.measuring.marking import Reviewed
from mastermind_tools.measuring.outcomes import Fault

AsJson = Callable[[HistoryReview], str] | None

_FAULTS = {
    Fault.REFUSED: "Lost by three refused guesses.",
    Fault.TIMED_OUT: "Lost, as no answer came in time.",
    Fault.EXITED: "Lost, as the program exited.",
}
_UNFINISHED = "The run did not finish. To go on: inspect eval-retry {} --log-dir {}"


def review_files(paths: list[Path], as_json: AsJson) -> None:
    paths = list(map(_file_meant_by, paths))
    files, columns, is_flawed, remarks = list(map(_read, paths)), [], False, list[str]()
    ignoring = cache(lambda name: warn(f"The unknown field {name[:60]!r} is ignored."))
    models = [file.model for file in files]
    for path, file in zip(paths, files, strict=True):
        title = file.model if file.model and models.count(file.model) == 1 else str(path)
        where, games = f"{title}: " if len(paths) > 1 else "", []
        for label, game in _good_games(path, file, where, ignoring, needs_marks=bool(as_json)):
            games.append(game)
            line = as_json(game.review) if as_json and game.review else f"{label}: {_story(game)}"
            print(printable(line) if not as_json else line, flush=True)
        is_flawed |= len(games) < len(file.entries)
        columns.append(Column(title, [game.result for game in games], file.unscored))
        if seeds := sorted({game.seed for game in games if game.seed}):
            remarks.append(f"{where}The seed was {' or '.join(seeds[:5])}.")
        if not file.is_finished:
            (warn if as_json else remarks.append)(f"{where}{_UNFINISHED.format(path, path.parent)}")
    if not as_json:
        _summarise(columns, games, remarks)
    if is_flawed:
        raise Exit(1)


def _file_meant_by(path: Path) -> Path:
    with using_file(path) as expanded:
        return game_files.newest_log_in(expanded) if expanded.is_dir() else path


def _read(path: Path) -> GameFile:
    with using_file(path) as expanded:
        content = sys.stdin.buffer.read() if str(path) == "-" else expanded.read_bytes()
    try:
        return game_files.read(content)
    except CommandError as error:
        raise CommandError(f"Cannot use {path}. {error}") from None


def _good_games(
    path: Path, file: GameFile, where: str, ignoring: Callable[[str], None], *, needs_marks: bool
) -> Iterator[tuple[str, Reviewed]]:
    """Complaints wait for the first good game, so that a file which has none gets one message."""
    complaints, unknown, has_games = list[str](), list[str](), False
    for entry in file.entries:
        try:
            game = marking.reviewed(game_files.request_in(entry, unknown.append))
            if needs_marks:
                require_solvable(game.result.rules)
        except MastermindError as error:
            complaints.append(f"{where}{entry.label}: {error}")
        else:
            has_games = True
            yield where + entry.label, game
        while has_games and complaints:
            warn(complaints.pop(0))
        while has_games and unknown:
            ignoring(unknown.pop(0))
    if not has_games:
        unscored = f" {file.unscored} were left unscored." if file.unscored else ""
        raise CommandError(
            f"{path} holds no games.{unscored} {''.join(complaints[:1])[:300]}".strip()
        )


def _story(game: Reviewed) -> str:
    outcome, win = game.outcome, game.result.win
    if outcome and outcome.clues:
        said = [f"The puzzle was {'solved' if win else 'not solved'}."]
    elif game.review:
        said = list(summary_of(game.review))
    else:
        said = [f"Won in {win.attempts}." if win else "Not won.", "It is too large to mark."]
    fault = [_FAULTS[outcome.fault]] if outcome and outcome.fault else []
    return " ".join(said + fault) or "No moves."


def _summarise(columns: list[Column], last_games: list[Reviewed], remarks: list[str]) -> None:
    """One file of transcripts stands beside the best play, as it did in `evaluate`."""
    shown, outcomes = columns, [g.outcome for g in last_games if g.outcome and g.review]
    if len(columns) == 1 and len(outcomes) == len(last_games):
        shown = [*columns, Column(BEST_PLAY, list(map(marking.best_result_of, outcomes)))]
    print()
    print_columns(table_of(shown))
    lines = [*notes_on(shown), *remarks, *(("", *compare(*columns)) if len(columns) == 2 else ())]
    for line in lines:
        print(printable(line))
