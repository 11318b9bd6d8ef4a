"""The `mastermind` command. Each command imports what it needs, so that the others start fast."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from mastermind_core import MastermindError
from mastermind_core.terminal import tolerate_any_encoding
from mastermind_core.text import printable
from mastermind_tools.cli import (
    check,
    database,
    evaluate,
    play,
    puzzles,
    report,
    review,
    serve,
    solve,
)
from mastermind_tools.cli.options import Command

_app = typer.Typer(
    help="Mastermind: serve it, play it, solve it. Settings are variables named MASTERMIND_…",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Rich's help shows a type after each flag, as if it took a value.
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command in (
    serve.serve,
    play.play,
    solve.solve,
    review.review,
    evaluate.evaluate,
    report.report,
    puzzles.puzzles,
    check.check,
    database.migrate,
    database.backup,
    database.copy,
    database.prune,
):
    _app.command(cls=Command, short_help=_command.__doc__)(_command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"mastermind {version('mastermind-api')}")
        raise typer.Exit


@_app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version)
    ] = False,
) -> None:
    pass


def main() -> None:
    tolerate_any_encoding()
    try:
        _app(prog_name="mastermind")
    except MastermindError as error:
        sys.exit("\n".join(map(printable, f"mastermind: {error}".split("\n"))))
