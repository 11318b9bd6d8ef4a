"""`mastermind review`: marks for one game, or for a file of games."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from mastermind_tools.cli import options
from mastermind_tools.cli.output import print_columns
from mastermind_tools.errors import CommandError
from mastermind_tools.measuring.figures import summary_of

if TYPE_CHECKING:
    from mastermind_core.solver import HistoryReview, Move


@options.with_board()
def review(
    context: Context,
    history: options.History = None,
    code: Annotated[str | None, Option(help="The secret, if you know it.")] = None,
    file: Annotated[
        list[Path] | None,
        Option(
            help="Games as JSON, or Inspect's log or its folder. - is the input. Two are compared."
        ),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Mark the skill and luck of a game played anywhere, or of a file of games."""
    from mastermind_core.solver import review_history

    if bool(history) == bool(file):
        raise CommandError("Give either a game, such as AABC=1,2 ABDD=4,0, or --file.")
    options.refuse_beside(context, "file", ("code", *options.RULE_OPTIONS), "whose lines say that")
    if file:
        from mastermind_tools.cli.review_files import review_files

        return review_files(file, _as_json if as_json else None)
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
