"""A contest's ranking with the luck taken out. A won game's mark is stored, for good."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import accumulate, chain
from typing import NamedTuple

from mastermind_api.challenges import rankings, store
from mastermind_api.clock import Micros
from mastermind_api.db.repository import Locked
from mastermind_api.errors import Cause, NotYourChallenge, Unavailable
from mastermind_api.games import store as games
from mastermind_api.games.store import WonRound
from mastermind_api.players.store import Player
from mastermind_api.service import access, paging
from mastermind_api.service.access import Caller
from mastermind_api.service.reader import Snapshot
from mastermind_api.service.service import Service
from mastermind_api.service.unit import UnitOfWork
from mastermind_api.wire.challenges import ContestReport, ReportRow
from mastermind_api.wire.spreadsheet import as_csv, as_text
from mastermind_core import Turn
from mastermind_core.challenges import Challenge
from mastermind_core.errors import NotAllowedInChallenge, allows
from mastermind_core.fair_ranking import FairScore, Win, rank_ranges
from mastermind_core.names import told_apart
from mastermind_core.standings import Entrant, Entry, shared_ranks
from mastermind_core.strategies import require_solvable

MARKING_SECONDS = 2
_GAMES_AT_ONCE = 200
# The solver marks positions that it remembers at once. Storing them so fast would slow play.
_LEAST_SECONDS_A_TURN = 0.3
_MOST_COUNTED = 1000  # Entrants, for the `pending` that one of them is told.


class Report(NamedTuple):
    contest: Challenge
    reply: ContestReport
    wins: Mapping[str, Sequence[WonRound]]  # By player.


async def mark(service: Service, caller: Caller, asked: str, *, wants_file: bool) -> Report:
    """The report, after marking for a while if any win is unmarked."""
    access.require_token_or_admin(caller)
    being_marked = service.part(_being_marked)

    def query(snapshot: Snapshot, player: Player | None, may_mark: bool) -> Report | Challenge:
        """Gives only the contest if there is marking to do first."""
        contest = store.named(snapshot, asked, now := service.clock())
        contest.require_contest()
        own = player and store.entrants_of(snapshot, player.id, [contest.id]).get(contest.id)
        if is_host := allows(access.require_host, contest, caller, player):
            _require_sight_of_play(contest, now)
        elif wants_file or not (own and own.entry is Entry.ENTERED and contest.is_closed(now)):
            raise NotYourChallenge(
                "Only the player who made this challenge can have its report. "
                "Once it has closed, an entrant can have their own row."
            )
        require_solvable(contest.rules)
        unmarked = rankings.unmarked(snapshot, contest.id, _MOST_COUNTED)
        if unmarked and may_mark and contest.id not in being_marked:
            return contest
        if own and not is_host:
            return _own_row(snapshot, contest, own, pending=sum(unmarked.values()))
        return _whole(snapshot, contest, player)

    found = await service.read(caller, partial(query, may_mark=True))
    while not isinstance(found, Report):
        if found.id not in being_marked:
            being_marked.add(found.id)
            try:
                await _mark_for_a_while(service, caller, found)
            finally:
                being_marked.remove(found.id)
        found = await service.read(caller, partial(query, may_mark=False))
    return found


def as_file(report: Report, delimiter: str) -> bytes:
    """A round's column holds its `expected_attempts`, and is empty unless it was won."""
    if pending := report.reply.pending:
        raise Unavailable(f"Games still to be marked: {pending}. Ask again.", Cause.SOLVER)
    rounds, names = range(1, report.contest.rounds + 1), told_apart(report.reply.items)
    # Where spreadsheets split at semicolons, it is because numbers have a decimal comma.
    point = "," if delimiter == "semicolon" else "."

    def cells(row: ReportRow) -> list[int | str]:
        marks = {won.round: won.expected_attempts for won in report.wins.get(row.player_id, ())}
        low, high = row.expected_attempts_interval or (None, None)
        means = (row.expected_attempts, low, high, *map(marks.get, rounds))
        texts = ("" if mean is None else f"{mean:.3f}".replace(".", point) for mean in means)
        name = as_text(names[row.player_id], delimiter)
        return [row.rank, row.player_id, name, row.won, row.attempts, *texts]

    header = ["rank", "player_id", "name", "won", "attempts", "expected_attempts"]
    header += ["interval_low", "interval_high", *(f"round_{round}" for round in rounds)]
    return as_csv(header, map(cells, report.reply.items), delimiter)


def _being_marked(_: Service) -> set[str]:
    """The contests for whose report the solver is at work."""
    return set()


def _require_sight_of_play(contest: Challenge, now: Micros) -> None:
    if not contest.host_sees_play(now):
        raise NotAllowedInChallenge(
            "There is no report until the contest has closed: everybody has the same codes, "
            "and as the host you could still play them. Close it, and ask again."
        )


def _whole(snapshot: Snapshot, contest: Challenge, player: Player | None) -> Report:
    names = {row.player_id: row.name for row in rankings.everyone(snapshot, contest.id)}
    wins = games.wins_in(snapshot, contest.id)
    scores = {player_id: _score(wins[player_id]) for player_id in names}
    ranked = sorted(scores, key=lambda player_id: scores[player_id].rank_key)
    ranks = shared_ranks(scores[player_id].rank_key for player_id in ranked)
    rows = {
        id: ReportRow(rank=rank, player_id=id, name=names[id], **scores[id]._asdict())
        for rank, id in zip(ranks, ranked, strict=True)
    }
    pending = sum(won.expected_attempts is None for id in names for won in wins[id])
    you = rows.get(player.id) if player else None
    ranges = dict(zip(ranked, map(list, rank_ranges([scores[id] for id in ranked])), strict=True))
    reply = ContestReport(items=[*rows.values()], you=you, pending=pending, rank_ranges=ranges)
    return Report(contest, reply, wins)


def _own_row(snapshot: Snapshot, contest: Challenge, own: Entrant, pending: int) -> Report:
    """It reads no other entrant's games, since a whole class asks for it at the closing."""
    wins = games.wins_in(snapshot, contest.id, [own.player_id])
    score = _score(wins[own.player_id])
    rank = rankings.fair_rank(snapshot, contest.id, score.rank_key)
    you = ReportRow(rank=rank, player_id=own.player_id, name=own.name or "", **score._asdict())
    return Report(contest, ContestReport(items=[], you=you, pending=pending, rank_ranges={}), wins)


def _score(wins: Sequence[WonRound]) -> FairScore:
    return FairScore.of([Win(won.attempts, won.expected_attempts) for won in wins])


async def _mark_for_a_while(service: Service, caller: Caller, contest: Challenge) -> None:
    deadline = time.monotonic() + MARKING_SECONDS
    while time.monotonic() < deadline:
        next_turn = time.monotonic() + _LEAST_SECONDS_A_TURN
        player_ids, turns, is_all = await service.read(
            caller, lambda snapshot, _: _next_to_mark(snapshot, contest)
        )
        marks = {}
        if turns:
            in_letters = replace(contest.rules, palette=None)
            question = in_letters, list(turns.values()), deadline - time.monotonic()
            answer = await service.solver.run(caller.address, "mark_games", *question)
            marks = dict(zip(turns, answer["expected_attempts"], strict=False))
        await service.write(caller, partial(_keep, contest, player_ids, marks))
        if is_all and len(marks) == len(turns):
            return
        await asyncio.sleep(next_turn - time.monotonic())


def _next_to_mark(
    snapshot: Snapshot, contest: Challenge
) -> tuple[list[str], dict[str, list[Turn]], bool]:
    """Some unmarked entrants, the turns of their unmarked games, and whether no more are left."""
    unmarked = rankings.unmarked(snapshot, contest.id, _GAMES_AT_ONCE + 1)
    # Most of an entrant's wins may be marked already, so take twice what a turn marks.
    before = accumulate(unmarked.values(), initial=0)
    player_ids = [
        id for id, wins in zip(unmarked, before, strict=False) if wins < 2 * _GAMES_AT_ONCE
    ]
    wins = chain(*games.wins_in(snapshot, contest.id, player_ids).values())
    waiting = [won for won in wins if won.expected_attempts is None]
    some = waiting[: paging.limit_by_guesses((won.attempts for won in waiting), _GAMES_AT_ONCE)]
    is_all = len(some) == len(waiting) and len(player_ids) == len(unmarked) <= _GAMES_AT_ONCE
    return player_ids, games.turns_in_letters(snapshot, [won.game_id for won in some]), is_all


def _keep(
    contest: Challenge,
    player_ids: Sequence[str],
    marks: Mapping[str, float],
    unit: UnitOfWork,
    _: Player | None,
) -> None:
    """Stores the marks, and the fair standing of each entrant whose wins now all have one."""
    if marks:
        unit.games.keep_marks(marks)
    unit.entrants.load(Entrant.id_of(contest.id, player_id) for player_id in player_ids)
    for player_id, wins in unit.games.wins_in(contest.id, player_ids).items():
        with suppress(Locked):  # They are playing. A later report comes back to them.
            entrant = unit.entrants.get(Entrant.id_of(contest.id, player_id))
            marked = [won for won in wins if won.expected_attempts is not None]
            if entrant and entrant.totals.won == len(marked):
                unit.entrants.save(replace(entrant, mark=_score(wins).expected_attempts))
