"""`mastermind report`: a fair ranking of a contest."""

import json
import os
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from mastermind_core.names import told_apart
from mastermind_tools.cli import options
from mastermind_tools.cli.output import print_columns, progress_bars, warn
from mastermind_tools.cli.spreadsheets import (
    Delimiter,
    DelimiterName,
    require_place_for,
    save_spreadsheet,
)
from mastermind_tools.errors import CommandError
from mastermind_tools.links import challenge_in
from mastermind_tools.measuring.figures import ABOUT_RANGES, with_interval

if TYPE_CHECKING:
    from mastermind_api.client import Client, ContestReport


def report(
    contest: Annotated[str, Argument(help="Its id, link or join code.")],
    server: Annotated[str, Option(metavar="URL")] = "http://localhost:8000",
    csv: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a spreadsheet with each round.")
    ] = None,
    delimiter: Delimiter = DelimiterName.COMMA,
    as_json: options.Json = False,
) -> None:
    """Rank a contest with the luck taken out. Put the host's token in MASTERMIND_TOKEN."""
    from mastermind_tools.cli.servers import connect

    if not (token := os.environ.get("MASTERMIND_TOKEN", "").strip()):
        raise CommandError("Set MASTERMIND_TOKEN to the token of the contest's host.")
    require_place_for(csv)
    with connect(server, token, timeout=30) as client:
        challenge = challenge_in(client, contest)
        if not challenge.can_manage:
            raise CommandError("Only the player who made this challenge can have its report.")
        whole = _whole_report(client, challenge.id)
        if not challenge.closed:
            warn("The contest is still open, so this may change.")
        if as_json:
            print(json.dumps([row.model_dump() for row in whole.items]))
        else:
            _print_table(whole)
        if csv:
            save_spreadsheet(csv, client.report_csv(challenge.id, delimiter=delimiter))


def _whole_report(client: "Client", contest_id: str) -> "ContestReport":
    with progress_bars() as bars:
        bar, pending = bars.add_task("games", total=None), None
        while (report := client.report(contest_id)).pending:
            won = sum(row.won for row in report.items)
            bars.update(bar, total=won, completed=won - report.pending)
            if report.pending == pending:  # Another caller is marking them.
                time.sleep(1)
            pending = report.pending
        bars.remove_task(bar)
    return report


def _print_table(report: "ContestReport") -> None:
    rows, names = report.items, told_apart(report.items)
    table: list[tuple[object, ...]] = [
        ("Rank", "Could be", "Won", "Attempts", "Without luck", "Name")
    ]
    for row in rows:
        best, worst = report.rank_ranges[row.player_id]
        place = (row.rank, "clear" if best == worst else f"{best} to {worst}")
        fair = with_interval(row.expected_attempts, row.expected_attempts_interval)
        table.append(
            (*(place if row.won else "--"), row.won, row.attempts, fair, names[row.player_id])
        )
    print_columns(table)
    print("Could be: the ranks that are too close to call. With no win, there is no rank.")
    print("Without luck: the attempts that a win would take with average luck.")
    if any(row.expected_attempts_interval for row in rows):
        print(ABOUT_RANGES)
