"""`mastermind report`: a fair ranking of a contest."""

import json
import os
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from mastermind_core.strategies import require_solvable
from mastermind_tools.cli import options
from mastermind_tools.cli.output import print_columns, warn, with_a_bar
from mastermind_tools.errors import CommandError
from mastermind_tools.measuring.figures import with_interval


class _Delimiter(StrEnum):
    COMMA = "comma"
    SEMICOLON = "semicolon"
    TAB = "tab"


def report(
    contest: Annotated[str, Argument(help="Its id, or its link.")],
    server: Annotated[str, Option(metavar="URL")] = "http://localhost:8000",
    csv: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a spreadsheet with each round.")
    ] = None,
    delimiter: Annotated[_Delimiter, Option(help="Of the spreadsheet.")] = _Delimiter.COMMA,
    as_json: options.Json = False,
) -> None:
    """Rank a contest with the luck taken out. Put the host's token in MASTERMIND_TOKEN."""
    from mastermind_api.wire.games import rules_shown_in
    from mastermind_tools.cli.servers import connect
    from mastermind_tools.measuring import ranking

    if not (token := os.environ.get("MASTERMIND_TOKEN", "").strip()):
        raise CommandError("Set MASTERMIND_TOKEN to the token of the contest's host.")
    if csv and not csv.expanduser().parent.is_dir():
        raise CommandError(f"Cannot write {csv}: there is no such folder.")
    with connect(server, token) as client:
        challenge = client.challenge(options.id_in(contest))
        rules = rules_shown_in(challenge)
        require_solvable(rules)  # Refuses a board that is too large, before any game is fetched.
        won = list(ranking.won_games(client, challenge.id))
        entrants = ranking.entrants_of(client, challenge.id)
    wins = ranking.marked(rules, with_a_bar(won, len(won), "games"))
    rows = ranking.ranked(entrants, wins)
    if not challenge.closed:
        warn("The contest is still open, so this may change.")
    if as_json:
        print(json.dumps(list(map(asdict, rows))))
    else:
        table: list[tuple[object, ...]] = [("Rank", "Won", "Attempts", "Without luck", "Name")]
        for row in rows:
            fair = with_interval(row.expected_attempts, row.expected_attempts_interval)
            table.append((row.rank, row.won, row.attempts, fair, row.name))
        print_columns(table)
        print("Without luck: the attempts per win, and a range that holds it 95 times in 100.")
    if csv:
        with options.using_file(csv) as path:
            path.write_bytes(ranking.spreadsheet_of(rows, wins, challenge.rounds, delimiter))
