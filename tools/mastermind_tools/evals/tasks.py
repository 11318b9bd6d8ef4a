"""`inspect eval mastermind_tools/play` and `inspect eval mastermind_tools/puzzles`."""

from collections.abc import Iterable
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import Sample

from mastermind_api.wire.games import RuleFields, ShapeFields
from mastermind_core import Game
from mastermind_tools.evals import parameters, prompts
from mastermind_tools.evals.conversation import play_the_game, won
from mastermind_tools.measuring import samples, transcripts
from mastermind_tools.measuring.outcomes import Outcome

# Inspect puts the package before a task's name, except in an editable install such as a clone's.
_PREFIX = "" if "site-packages" in __file__ or "dist-packages" in __file__ else "mastermind_tools/"


@task(name=f"{_PREFIX}play")
def play(games: int = 20, seed: int | str = "0", **rules: Any) -> Task:
    """Whole games. The other parameters are the rules, by their names in the API."""
    board, seed = (
        parameters.rules_of(RuleFields, {"max_attempts": 12, **rules}),
        parameters.seed_of(seed),
    )
    return _task(samples.some_secrets(board, seed, parameters.count_of(games)), seed)


@task(name=f"{_PREFIX}puzzles")
def puzzles(games: int = 100, seed: int | str = "0", **rules: Any) -> Task:
    """Scored guesses that exactly one code fits, and one attempt to name it."""
    board, seed = parameters.rules_of(ShapeFields, rules), parameters.seed_of(seed)
    made = samples.some_puzzles(board, seed, parameters.count_of(games))
    return _task((samples.with_one_attempt_left(board, puzzle) for puzzle in made), seed)


def _task(games: Iterable[Game], seed: str) -> Task:
    dataset = [
        Sample(
            id=number,
            input=prompts.opening(game.rules, game.turns),
            target=game.code,
            metadata={"start": transcripts.fields_of(Outcome.at_start(number, game), seed, "")},
        )
        for number, game in enumerate(games, start=1)
    ]
    # The scorer also sees the games that ended in an error, so that it can count them.
    return Task(dataset, solver=play_the_game(), scorer=won(), score_on_error=True)
