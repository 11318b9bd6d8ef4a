from typing import Annotated

from typer import Context, Option

from mastermind_api.cli.options import (
    CodeSize,
    Colors,
    HardMode,
    NbColors,
    NoRepeats,
    RepeatsInGuesses,
    rules_of,
)
from mastermind_core import InvalidGuess, Rules
from mastermind_core.codes import Code
from mastermind_core.seeds import code_from
from mastermind_core.terminal import Ruling, play_against, play_alone


def play(
    context: Context,
    code_size: CodeSize = 4,
    nb_colors: NbColors = 6,
    colors: Colors = None,
    max_attempts: Annotated[int | None, Option(help="Lose after this many.")] = None,
    no_repeats: NoRepeats = False,
    repeats_in_guesses: RepeatsInGuesses = False,
    hard_mode: HardMode = False,
    seed: Annotated[str | None, Option(help="The same seed gives the same code.")] = None,
    reveal: Annotated[bool, Option("--reveal", help="Print the code first.")] = False,
    server: Annotated[str | None, Option(metavar="URL", help="Play on this server.")] = None,
) -> None:
    """Play in the terminal, alone or on a server."""
    rules = rules_of(context)
    code = None if seed is None else code_from(seed, rules)
    if server is None:
        play_alone(rules, code, reveal=reveal)
    else:
        # A server never reveals a code, so for --reveal the client chooses it.
        _play_on(server, rules, rules.secret(code) if reveal else code, reveal)


def _play_on(server: str, rules: Rules, code: Code | None, reveal: bool) -> None:
    from mastermind_api.client import Client, ProblemError
    from mastermind_api.client.calls import RuleOptions

    own_colors: RuleOptions = {"colors": list(rules.colors)} if rules.palette else {}
    with Client(server) as client:
        game = client.create_game(
            code=code,
            **own_colors
            | RuleOptions(
                code_size=rules.code_size,
                nb_colors=rules.nb_colors,
                max_attempts=rules.max_attempts,
                allow_repeats=rules.allow_repeats,
                repeats_in_guesses=rules.repeats_in_guesses,
                hard_mode=rules.hard_mode,
            ),
        )

        def referee(typed: str) -> Ruling:
            try:
                result = client.guess(game.id, typed)
            except ProblemError as problem:
                if problem.error in ("invalid-guess", "body-too-large"):
                    raise InvalidGuess(problem.detail, reason=problem.reason) from None
                raise
            return Ruling((result.exact, result.misplaced), result.code)

        play_against(referee, rules, code if reveal else None)
