"""A contest's ranking with the luck taken out. A won game's mark is stored, for good."""

import asyncio
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from mastermind_api.challenges import rankings, store
from mastermind_api.clock import Micros
from mastermind_api.errors import Cause, NotYourChallenge, Unavailable
from mastermind_api.games import store as games
from mastermind_api.players.store import Player
from mastermind_api.service import access, paging
from mastermind_api.service.access import Caller
from mastermind_api.service.reader import Snapshot
from mastermind_api.service.service import Service
from mastermind_api.wire.challenges import ContestReport, ReportRow
from mastermind_api.wire.spreadsheet import as_csv, as_text
from mastermind_core.challenges import Challenge
from mastermind_core.errors import NotAllowedInChallenge, allows
from mastermind_core.fair_ranking import FairScore, Win
from mastermind_core.standings import Entry, shared_ranks
from mastermind_core.strategies import require_solvable

MARKING_SECONDS = 2
_GAMES_AT_ONCE = 200
# The solver marks positions that it remembers at once. Storing them so fast would slow play.
_LEAST_SECONDS_A_TURN = 0.3


class Results(NamedTuple):
    contest: Challenge
    caller_id: str | None
    is_for_host: bool
    names: dict[str, str]  # By player.
    wins: dict[str, dict[int, Win]]  # By player, then by round.
    unmarked: dict[str, tuple[str, int]]  # By game: its player and round.


async def mark(service: Service, caller: Caller, asked: str, *, wants_file: bool) -> Results:
    access.require_token_or_admin(caller)

    def query(snapshot: Snapshot, player: Player | None) -> Results:
        contest = store.named(snapshot, asked, now := service.clock())
        contest.require_contest()
        if is_host := allows(access.require_host, contest, caller, player):
            _require_sight_of_play(contest, now)
        elif wants_file or not _is_entrant_after_closing(snapshot, contest, player, now):
            raise NotYourChallenge(
                "Only the player who made this challenge can have its report. "
                "Once it has closed, an entrant can have their own row."
            )
        require_solvable(contest.rules)
        return _results(snapshot, contest, player, is_for_host=is_host)

    results = await service.read(caller, query)
    if (contest_id := results.contest.id) not in (being_marked := service.part(_being_marked)):
        being_marked.add(contest_id)
        try:
            deadline = time.monotonic() + MARKING_SECONDS
            while results.unmarked and time.monotonic() < deadline:
                next_turn = time.monotonic() + _LEAST_SECONDS_A_TURN
                await _mark_some(service, caller, results, deadline)
                if results.unmarked:
                    await asyncio.sleep(next_turn - time.monotonic())
        finally:
            being_marked.remove(contest_id)
    return results


def _being_marked(_: Service) -> set[str]:
    """The contests for whose report the solver is at work."""
    return set()


def _require_sight_of_play(contest: Challenge, now: Micros) -> None:
    if not contest.host_sees_play(now):
        raise NotAllowedInChallenge(
            "There is no report until the contest has closed: everybody has the same codes, "
            "and as the host you could still play them. Close it, and ask again."
        )


def _is_entrant_after_closing(
    snapshot: Snapshot, contest: Challenge, player: Player | None, now: Micros
) -> bool:
    entrant = store.entrants_of(snapshot, access.require_known(player).id, [contest.id]).get(
        contest.id
    )
    return contest.is_closed(now) and entrant is not None and entrant.entry is Entry.ENTERED


def _results(
    snapshot: Snapshot, contest: Challenge, player: Player | None, *, is_for_host: bool
) -> Results:
    names = {row.player_id: row.name for row in rankings.everyone(snapshot, contest.id)}
    wins: dict[str, dict[int, Win]] = {player_id: {} for player_id in names}
    unmarked = {}
    for game_id, player_id, round, attempts, expected in games.won_in(snapshot, contest.id):
        if player_id in wins:
            wins[player_id][round] = Win(attempts, expected)
            if expected is None:
                unmarked[game_id] = player_id, round
    return Results(contest, player.id if player else None, is_for_host, names, wins, unmarked)


async def _mark_some(service: Service, caller: Caller, results: Results, deadline: float) -> None:
    some = dict(islice(results.unmarked.items(), _GAMES_AT_ONCE))
    lengths = (results.wins[player_id][round].attempts for player_id, round in some.values())
    ids = list(some)[: paging.limit_by_guesses(lengths, _GAMES_AT_ONCE)]
    found = await service.read(caller, lambda snapshot, _: games.turns_in_letters(snapshot, ids))
    for deleted in set(ids) - found.keys():
        player_id, round = results.unmarked.pop(deleted)
        del results.wins[player_id][round]
    in_letters = replace(results.contest.rules, palette=None)
    question = in_letters, list(found.values()), deadline - time.monotonic()
    answer = await service.solver.run(caller.address, "mark_games", *question)
    if marks := dict(zip(found, answer["expected_attempts"], strict=False)):
        await service.write(caller, lambda unit, _: unit.games.keep_marks(marks))
    for game_id, expected in marks.items():
        player_id, round = results.unmarked.pop(game_id)
        won = results.wins[player_id]
        won[round] = Win(won[round].attempts, expected)


def as_reply(results: Results) -> ContestReport:
    rows = _rows(results)
    return ContestReport(
        items=rows if results.is_for_host else [],
        you=next((row for row in rows if row.player_id == results.caller_id), None),
        pending=len(results.unmarked),
    )


def _rows(results: Results) -> list[ReportRow]:
    scores = {player_id: FairScore.of(won.values()) for player_id, won in results.wins.items()}
    ranked = sorted(scores, key=lambda player_id: scores[player_id].rank_key)
    ranks = shared_ranks(scores[player_id].rank_key for player_id in ranked)
    return [
        ReportRow(rank=rank, player_id=id, name=results.names[id], **scores[id]._asdict())
        for rank, id in zip(ranks, ranked, strict=True)
    ]


def as_file(results: Results, delimiter: str) -> bytes:
    """A round's column holds its `expected_attempts`, and is empty unless it was won."""
    if results.unmarked:
        detail = f"Games still to be marked: {len(results.unmarked)}. Ask again."
        raise Unavailable(detail, Cause.SOLVER)
    rounds = range(1, results.contest.rounds + 1)
    # Where spreadsheets split at semicolons, it is because numbers have a decimal comma.
    point = "," if delimiter == "semicolon" else "."

    def means(row: ReportRow) -> Iterator[float | None]:
        yield row.expected_attempts
        yield from row.expected_attempts_interval or (None, None)
        won = results.wins[row.player_id]
        yield from (won[round].expected_attempts if round in won else None for round in rounds)

    def cells(row: ReportRow) -> list[int | str]:
        name = as_text(row.name, delimiter)
        texts = ("" if mean is None else f"{mean:.3f}".replace(".", point) for mean in means(row))
        return [row.rank, row.player_id, name, row.won, row.attempts, *texts]

    header = ["rank", "player_id", "name", "won", "attempts", "expected_attempts"]
    header += ["interval_low", "interval_high", *(f"round_{round}" for round in rounds)]
    return as_csv(header, map(cells, _rows(results)), delimiter)
