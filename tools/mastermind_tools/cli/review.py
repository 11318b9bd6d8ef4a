"""`mastermind review`: marks for one game, or for a file of games."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Exit, Option

from mastermind_core import MastermindError
from mastermind_core.fair_ranking import Win
from mastermind_tools.cli import options
from mastermind_tools.cli.output import print_columns, warn
from mastermind_tools.errors import CommandError
from mastermind_tools.measuring.figures import Figures, summary_of

if TYPE_CHECKING:
    from mastermind_core.solver import HistoryReview, Move


@options.with_board()
def review(
    context: Context,
    history: options.History = None,
    code: Annotated[str | None, Option(help="The secret, if you know it.")] = None,
    file: Annotated[
        Path | None, Option(help="A game on each line, as a body for POST /review. - is the input.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Mark the skill and luck of a game played anywhere, or of a file of games."""
    from mastermind_core.solver import review_history

    if bool(history) == bool(file):
        raise CommandError("Give either a game, such as AABC=1,2 ABDD=4,0, or --file.")
    options.refuse_beside(context, "file", ("code", *options.RULE_OPTIONS), "whose lines say that")
    if file:
        return _review_file(file, as_json)
    turns = map(options.read_turn, history or ())
    analysis = review_history(options.rules_of(context, code), turns, code)
    if as_json:
        return print(_as_json(analysis))
    header = ("", "Guess", "Codes left", "Skill", "Luck", "Verdict", "Better")
    print_columns([header, *map(_row_of, analysis.moves)])
    return print(*summary_of(analysis), sep="\n")


def _as_json(review: "HistoryReview") -> str:
    """What `POST /review` would answer."""
    from mastermind_api.wire.solving import HistoryAnalysis

    return HistoryAnalysis(**asdict(review)).model_dump_json()


def _row_of(move: "Move") -> tuple[object, ...]:
    marks = int(move.skill), round(move.luck), move.verdict
    better = move.best_guess if move.skill < 100 else ""
    return move.attempt, move.guess, move.remaining_after, *marks, better


def _review_file(file: Path, as_json: bool) -> None:
    from mastermind_core.solver import review_history
    from mastermind_tools.measuring import transcripts

    with options.using_file(file) as path:
        content = sys.stdin.buffer.read() if str(file) == "-" else path.read_bytes()
    games, bad_lines, wins = 0, 0, []
    for number, line in transcripts.numbered_lines(content):
        try:
            request = transcripts.read_line(line)
            analysis = review_history(request.rules(request.code), request.turns(), request.code)
        except MastermindError as error:
            warn(f"Line {number}: {error}")
            bad_lines += 1
            continue
        games += 1
        if analysis.expected_attempts is not None:
            wins.append(Win(len(analysis.moves), analysis.expected_attempts))
        said = " ".join(summary_of(analysis)) or "No moves."
        print(_as_json(analysis) if as_json else f"Line {number}: {said}", flush=True)
    if games and not as_json:
        print()
        print_columns(list(Figures.of(games, wins).in_words().items()))
    if bad_lines:
        raise Exit(1)
    if not games:
        raise CommandError(f"{file} holds no games.")
