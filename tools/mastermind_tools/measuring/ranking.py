"""A contest's entrants, by wins and then by attempts with the luck taken out."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from mastermind_api.client import Client, Entrant, HostedGame
from mastermind_api.wire.spreadsheet import as_csv, as_text
from mastermind_core import Rules, Status, Turn
from mastermind_core.intervals import Interval, interval_of_mean, mean_of
from mastermind_core.solver.expectation import expected_attempts
from mastermind_tools.errors import CommandError
from mastermind_tools.measuring.figures import Win

_WITHHELD = (
    "The server withholds the guesses until the contest has closed: everybody has the same codes, "
    "and as the host you could still play them. Close it, and run this again."
)


@dataclass(frozen=True)
class Row:
    rank: int
    player_id: str
    name: str
    won: int
    attempts: int  # Summed over won rounds, as in the standings.
    expected_attempts: float | None
    expected_attempts_interval: Interval | None


Wins = dict[str, dict[int, Win]]  # By player, then by round.


def entrants_of(client: Client, contest_id: str) -> list[Entrant]:
    entrants, cursor = dict[str, Entrant](), None
    while True:
        page = client.standings(contest_id, cursor=cursor, limit=200)
        entrants |= {row.player_id: row for row in page.items}  # Play may move one between pages.
        if (cursor := page.next) is None:
            return list(entrants.values())


def won_games(client: Client, contest_id: str) -> Iterator[HostedGame]:
    for game in client.hosted_games(contest_id):
        if game.guesses is None:
            raise CommandError(_WITHHELD)
        if game.status == Status.WON:
            yield game


def marked(rules: Rules, won: Iterable[HostedGame]) -> Wins:
    wins: Wins = defaultdict(dict)
    for game in won:
        turns = [Turn(guess.guess, guess.exact, guess.misplaced) for guess in game.guesses or ()]
        wins[game.player_id][game.round] = Win(len(turns), expected_attempts(rules, turns))
    return wins


def ranked(entrants: Iterable[Entrant], wins: Wins) -> list[Row]:
    """Equals share a rank."""
    rows = sorted((_row(entrant, wins[entrant.player_id]) for entrant in entrants), key=_merit)
    ranks = {_merit(row): place for place, row in reversed(list(enumerate(rows, start=1)))}
    return [replace(row, rank=ranks[_merit(row)]) for row in rows]


def spreadsheet_of(rows: Sequence[Row], wins: Wins, rounds: int, delimiter: str) -> bytes:
    """A round's column holds its `expected_attempts`, and is empty unless it was won."""
    numbers = range(1, rounds + 1)

    def cells(row: Row) -> list[int | str]:
        won = {number: win.expected_attempts for number, win in wins[row.player_id].items()}
        low, high = row.expected_attempts_interval or (None, None)
        means = (row.expected_attempts, low, high, *map(won.get, numbers))
        texts = ("" if mean is None else f"{mean:.3f}" for mean in means)
        # Where spreadsheets split at semicolons, it is because numbers have a decimal comma.
        point = "," if delimiter == "semicolon" else "."
        who = row.player_id, as_text(row.name, delimiter)
        return [row.rank, *who, row.won, row.attempts, *(t.replace(".", point) for t in texts)]

    header = ["rank", "player_id", "name", "won", "attempts", "expected_attempts"]
    header += ["interval_low", "interval_high", *(f"round_{number}" for number in numbers)]
    return as_csv(header, map(cells, rows), delimiter)


def _row(entrant: Entrant, wins: dict[int, Win]) -> Row:
    expected = [win.expected_attempts for win in wins.values() if win.expected_attempts is not None]
    attempts = sum(win.attempts for win in wins.values())
    mean, interval = mean_of(expected), interval_of_mean(expected)
    return Row(0, entrant.player_id, entrant.name, len(wins), attempts, mean, interval)


def _merit(row: Row) -> tuple[int, float]:
    return -row.won, math.inf if row.expected_attempts is None else row.expected_attempts
