from typing import Annotated

from typer import Option

from mastermind_api.cli.options import CodeSize, NbColors
from mastermind_core import InvalidGuess, Rules
from mastermind_core.codes import Score
from mastermind_core.terminal import play_against, play_alone


def play(
    code_size: CodeSize = 4,
    nb_colors: NbColors = 6,
    reveal: Annotated[bool, Option("--reveal", help="Print the code first.")] = False,
    server: Annotated[str | None, Option(metavar="URL", help="Play on this server.")] = None,
) -> None:
    """Play in the terminal, alone or on a server."""
    rules = Rules(code_size, nb_colors)
    if server is None:
        play_alone(rules, reveal=reveal)
    else:
        _play_on(server, rules, reveal)


def _play_on(server: str, rules: Rules, reveal: bool) -> None:
    from mastermind_api.client import Client, ProblemError

    code = rules.secret() if reveal else None  # A server never tells, so the client chooses.
    with Client(server) as client:
        game = client.create_game(code_size=rules.code_size, nb_colors=rules.nb_colors, code=code)

        def referee(typed: str) -> Score:
            try:
                result = client.guess(game.id, typed)
            except ProblemError as problem:
                if problem.error in ("invalid-guess", "body-too-large"):
                    raise InvalidGuess(problem.detail) from None
                raise
            return result.exact, result.misplaced

        play_against(referee, rules, code)
