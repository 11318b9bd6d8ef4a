"""`mastermind evaluate`: how well a strategy or a program plays."""

import json
import math
import random
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Context, Option

from mastermind_core import Rules
from mastermind_core.strategies import Strategy, require_solvable
from mastermind_tools.cli import options
from mastermind_tools.cli.output import progress_bars, warn
from mastermind_tools.errors import CommandError
from mastermind_tools.measuring import MAX_GAMES
from mastermind_tools.measuring.strategies import load_strategy

_USUAL_PUZZLES = 100
_BAR_WIDTH = 40
# With any of these, games are played one by one. Otherwise equal positions share one decision.
_GAME_BY_GAME = ("games", "max_attempts", "command", "timeout", "jobs", "transcripts", "puzzles")


@options.with_board()
def evaluate(
    context: Context,
    strategy: Annotated[
        str, Option(help=f"{', '.join(Strategy)}, or your FILE.py:FUNCTION or MODULE:FUNCTION.")
    ] = "optimal",
    command: Annotated[
        str | None, Option(help="A program that reads a line of JSON and writes its guess.")
    ] = None,
    games: Annotated[
        int | None, Option(min=1, max=MAX_GAMES, help="Play a sample, not every secret.")
    ] = None,
    seed: Annotated[
        str | None, Option(help="Picks the sample, and seeds a strategy's `random`.")
    ] = None,
    puzzles: Annotated[
        bool, Option("--puzzles", help="Each game is a puzzle, with one attempt left.")
    ] = False,
    timeout: Annotated[float, Option(help="Seconds for each answer, and to finish.")] = 60,
    jobs: Annotated[int, Option(min=1, max=256, help="Games to play at once.")] = 1,
    transcripts: Annotated[
        Path | None, Option(metavar="FILE", help="Write each game there as it ends.")
    ] = None,
    resume: Annotated[
        bool, Option("--resume", help="Keep the games in the transcripts, and play the rest.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Measure a strategy or a program, on every secret of a board or on a sample."""
    rules = options.rules_of(context)
    options.refuse_beside(context, "command", ("strategy",), "as only one of them can play")
    options.refuse_beside(context, "puzzles", ("max_attempts", "hard_mode"), "which set their own")
    if resume and not transcripts:
        raise CommandError("--resume needs --transcripts FILE.")
    if not options.given(context, *_GAME_BY_GAME):
        return _play_every_secret(rules, strategy, seed, as_json)
    from mastermind_tools.cli import trial

    if not 0 < timeout < math.inf:
        raise CommandError("--timeout must be a number of seconds, more than 0.")
    if command is not None and not command.strip():
        raise CommandError("--command is empty.")
    games = games or (_USUAL_PUZZLES if puzzles else None)
    if not games and rules.code_count > MAX_GAMES:
        raise CommandError(
            f"This board has over {MAX_GAMES:,} secrets. Play a sample with --games."
        )
    seed = seed or "0"
    program = command or trial.program_for(strategy, rules, seed)
    run = trial.Run(rules, games, seed, puzzles, command or strategy, transcripts)
    outcomes = run.play(program, timeout, jobs, resume=resume)
    return run.show({"command": command} if command else {"strategy": strategy}, outcomes, as_json)


def _play_every_secret(rules: Rules, strategy: str, seed: str | None, as_json: bool) -> None:
    from mastermind_core import solver

    random.seed(seed)
    with redirect_stdout(sys.stderr):  # What a strategy prints is no part of the result.
        player = load_strategy(strategy)
        require_solvable(rules)  # Refuses a board before a bar is drawn.
        with progress_bars() as bars:
            task = bars.add_task("secrets", total=rules.code_count)
            result = solver.evaluate(rules, player, lambda: bars.advance(task))
    if len(result.strategies) > 1:
        warn("Where the search was too large, entropy chose the guess.")
    figures = {"total": result.total, "average": result.average, "worst": result.worst}
    if as_json:
        used = {
            "strategy": strategy if callable(player) else player,
            "strategies_used": sorted(result.strategies),
        }
        return print(json.dumps({**used, **figures, "distribution": result.distribution}))
    for name, figure in figures.items():
        print(f"{name:8}{round(figure, 4)}")
    print("guesses secrets")
    tallest = max(result.distribution.values())
    for guesses, secrets in result.distribution.items():
        print(f"{guesses:7} {secrets:7} {'#' * max(1, _BAR_WIDTH * secrets // tallest)}")
    return None
