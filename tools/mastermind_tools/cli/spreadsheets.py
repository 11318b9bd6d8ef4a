"""For commands that take `--csv FILE`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from mastermind_tools.cli.options import using_file
from mastermind_tools.cli.output import warn
from mastermind_tools.errors import CommandError
from mastermind_tools.files import set_aside


class DelimiterName(StrEnum):
    COMMA = "comma"
    SEMICOLON = "semicolon"
    TAB = "tab"


Delimiter = Annotated[DelimiterName, Option(help="Of the spreadsheet.")]


def require_place_for(csv: Path | None) -> None:
    """Call it before the work, which a mistyped folder would otherwise waste."""
    if csv and not csv.expanduser().parent.is_dir():
        raise CommandError(f"Cannot write {csv}: there is no such folder.")
    if csv and csv.expanduser().is_dir():
        raise CommandError(f"Cannot write {csv}: it is a folder.")


def save_spreadsheet(csv: Path, content: bytes) -> None:
    with using_file(csv) as path:
        if path.is_file() and path.read_bytes() not in (content, b""):
            warn(f"The earlier {csv} is now {set_aside(path)}.")
        path.write_bytes(content)
