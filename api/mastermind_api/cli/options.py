"""Options that several commands share."""

from typing import Annotated

from typer import Option

CodeSize = Annotated[int, Option(help="Pegs in the code.")]
NbColors = Annotated[int, Option(help="Colors, as letters from A.")]
NoRepeats = Annotated[bool, Option("--no-repeats", help="No color twice in a code or guess.")]
HardMode = Annotated[bool, Option("--hard-mode", help="Each guess must fit every earlier score.")]
