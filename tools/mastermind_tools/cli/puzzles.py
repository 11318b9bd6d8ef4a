"""`mastermind puzzles`: a worksheet."""

from typing import Annotated

from typer import Context, Option

from mastermind_core.notation import choice_of
from mastermind_tools.cli import options
from mastermind_tools.cli.output import print_columns


@options.with_board(without=("max_attempts", "hard_mode"))
def puzzles(
    context: Context,
    count: Annotated[int, Option(min=1, max=100_000, help="How many puzzles.")] = 10,
    seed: Annotated[str | None, Option(help="The same seed gives the same puzzles.")] = None,
    as_json: options.Json = False,
) -> None:
    """Print puzzles: scored guesses that exactly one code fits."""
    from mastermind_api.wire.solving import Puzzle
    from mastermind_tools.measuring.samples import some_puzzles

    rules = options.rules_of(context)
    made = list(some_puzzles(rules, seed, count))
    if as_json:
        replies = (Puzzle.of(rules, puzzle.history, puzzle.code) for puzzle in made)
        return print(*(reply.model_dump_json() for reply in replies), sep="\n")
    choice = choice_of(rules.code_size, rules.colors, rules.palette)
    repeats = "Colors may repeat" if rules.allow_repeats else "No color repeats"
    print(f"Find the one code of {rules.code_size} {choice} that fits the scores. {repeats} in it.")
    print("Exact pegs are right in color and place. Misplaced pegs are right in color only.")
    for number, puzzle in enumerate(made, start=1):
        print(f"\nPuzzle {number}")
        print_columns([("Guess", "Exact", "Misplaced"), *puzzle.history])
    print("\nAnswers")
    return print_columns([(f"{n}.", puzzle.code) for n, puzzle in enumerate(made, start=1)])
