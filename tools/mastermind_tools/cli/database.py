"""Commands that care for the database named by MASTERMIND_DATABASE_URL."""

import math
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rich.progress import TaskID
from typer import Argument, Option

from mastermind_api import clock
from mastermind_api.signals import STOP_SIGNALS
from mastermind_core.text import counted
from mastermind_tools.cli.output import progress_bars
from mastermind_tools.errors import CommandError

if TYPE_CHECKING:
    from mastermind_api.db.urls import URL


def migrate() -> None:
    """Create the schema, or bring it up to date."""
    from mastermind_api.db import migration, urls

    url = _database()
    print(f"{migration.migrate(url)} {urls.label(url)} is up to date.")


def backup(file: Annotated[Path, Argument(help="A file that does not exist yet.")]) -> None:
    """Write the whole database to a new SQLite file, even while serving."""
    from mastermind_api.db import transfer

    _clean_up_when_stopped()
    with _table_progress() as progress:
        transfer.backup(_database(), file.expanduser(), progress)
    print(f"Backed up to {file}.")


def copy(target_url: Annotated[str, Argument(help="The URL of an empty database.")]) -> None:
    """Copy every table into an empty database, and check the counts."""
    from mastermind_api.db import transfer, urls

    _clean_up_when_stopped()
    source, target = _database(), urls.parse_url(target_url)
    with _table_progress() as progress:
        counts = transfer.copy(source, target, progress)
    rows = ", ".join(f"{count} {table}" for table, count in counts.items())
    print(f"Copied to {urls.label(target)} and counted again: {rows}.")


def prune(
    older_than: Annotated[float, Option(metavar="DAYS", help="Days since the last change.")],
    dry_run: Annotated[bool, Option("--dry-run", help="Only count them.")] = False,
    players: Annotated[
        bool, Option("--players", help="Also idle players with their games, challenges and duels.")
    ] = False,
) -> None:
    """Delete old games that have no player. It can run while serving."""
    from mastermind_api.erase import prune_players
    from mastermind_api.service.pruning import pruning

    if not 0 <= older_than < math.inf:
        raise CommandError("--older-than must be a number of days, 0 or more.")
    cutoff = int(max(0, clock.now() - older_than * clock.DAY))
    with pruning(_database(), cutoff) as database, _table_progress() as progress:
        counts = {"game": database.delete_games_without_a_player(dry_run=dry_run)}
        if players:
            more = prune_players(database, progress, dry_run=dry_run)
            kinds = ("game", "player", "challenge", "duel")
            counts = {kind: counts.get(kind, 0) + more[f"{kind}s"] for kind in kinds}
    listed = ", ".join(counted(count, kind) for kind, count in counts.items())
    print(f"{'Would delete' if dry_run else 'Deleted'} {listed}.")


def _clean_up_when_stopped() -> None:
    for number in {*STOP_SIGNALS} - {signal.SIGINT}:
        signal.signal(number, signal.default_int_handler)  # Raises, as Ctrl-C does.


def _database() -> "URL":
    from mastermind_api.db.urls import parse_url
    from mastermind_api.settings import load_settings

    return parse_url(load_settings().database_url)


@contextmanager
def _table_progress() -> Iterator[Callable[[str, int, int], None]]:
    bars = progress_bars()
    tasks: dict[str, TaskID] = {}
    with ExitStack() as shown:

        def report(table: str, done: int, total: int) -> None:
            if not tasks:  # Bars appear only now, so that an early error is printed without them.
                shown.enter_context(bars)
            if table not in tasks:
                tasks[table] = bars.add_task(table, total=total)
            bars.update(tasks[table], completed=done)

        yield report
