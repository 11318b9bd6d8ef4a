"""A contest's results, as a report or as a spreadsheet."""

from collections.abc import Iterator
from typing import NamedTuple

from mastermind_api.model.errors import Cause, Unavailable
from mastermind_api.wire.challenges import ContestReport, ReportRow
from mastermind_api.wire.spreadsheet import as_csv, as_text
from mastermind_core.challenges import Challenge
from mastermind_core.fair_ranking import Place, Win, places


class Results(NamedTuple):
    contest: Challenge
    caller_id: str | None
    is_for_host: bool
    names: dict[str, str]  # By player.
    wins: dict[str, dict[int, Win]]  # By player, then by round.
    unmarked: dict[str, tuple[str, int]]  # By game: its player and round.

    def places(self) -> list[Place]:
        return places({player_id: won.values() for player_id, won in self.wins.items()})


def report(results: Results) -> ContestReport:
    rows = {
        place.player_id: ReportRow(**place._asdict(), name=results.names[place.player_id])
        for place in results.places()
        if results.is_for_host or place.player_id == results.caller_id
    }
    return ContestReport(
        items=list(rows.values()) if results.is_for_host else [],
        you=rows.get(results.caller_id or ""),
        pending=len(results.unmarked),
    )


def spreadsheet(results: Results, delimiter: str) -> bytes:
    """A round's column holds its `expected_attempts`, and is empty unless it was won."""
    if results.unmarked:
        detail = f"Games still to be marked: {len(results.unmarked)}. Ask again."
        raise Unavailable(detail, Cause.SOLVER)
    rounds = range(1, results.contest.rounds + 1)
    # Where spreadsheets split at semicolons, it is because numbers have a decimal comma.
    point = "," if delimiter == "semicolon" else "."

    def means(place: Place) -> Iterator[float | None]:
        yield place.expected_attempts
        yield from place.expected_attempts_interval or (None, None)
        won = results.wins[place.player_id]
        yield from (won[round].expected_attempts if round in won else None for round in rounds)

    def cells(place: Place) -> list[int | str]:
        name = as_text(results.names[place.player_id], delimiter)
        texts = ("" if mean is None else f"{mean:.3f}".replace(".", point) for mean in means(place))
        return [place.rank, place.player_id, name, place.won, place.attempts, *texts]

    header = ["rank", "player_id", "name", "won", "attempts", "expected_attempts"]
    header += ["interval_low", "interval_high", *(f"round_{round}" for round in rounds)]
    return as_csv(header, map(cells, results.places()), delimiter)
