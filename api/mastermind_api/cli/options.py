"""Options that several commands share."""

from typing import Annotated

from typer import Context, Option

from mastermind_core.rules import Rules, rules_from

CodeSize = Annotated[int, Option(help="Pegs in the code.")]
NbColors = Annotated[int, Option(help="Colors, as letters from A.")]
NoRepeats = Annotated[bool, Option("--no-repeats", help="No color twice in a code or guess.")]
HardMode = Annotated[bool, Option("--hard-mode", help="Each guess must fit every earlier score.")]
Colors = Annotated[str | None, Option(help="Other colors, such as 0123456789 or RGBYOP.")]


def rules_of(context: Context) -> Rules:
    """From whichever of the options above the command has."""
    options, source = context.params, context.get_parameter_source("nb_colors")
    return rules_from(
        code_size=options["code_size"],
        nb_colors=options["nb_colors"] if source and source.name == "COMMANDLINE" else None,
        colors=options.get("colors"),
        max_attempts=options.get("max_attempts"),
        allow_repeats=not options["no_repeats"],
        hard_mode=options["hard_mode"],
    )
