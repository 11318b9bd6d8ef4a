"""Standard output holds a command's result, and standard error all else."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from mastermind_core.text import printable

_Item = TypeVar("_Item")


def progress_bars() -> Progress:
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    return Progress(*columns, console=Console(stderr=True), disable=not sys.stderr.isatty())


def with_a_bar(items: Iterable[_Item], count: int, description: str) -> Iterator[_Item]:
    with progress_bars() as bars:
        yield from bars.track(items, count, description=description)


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr)


def print_columns(rows: Sequence[Sequence[object]]) -> None:
    """The last column is not padded, so it may hold text of any width, such as names."""
    texts = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    for row in texts:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
