"""Marking a contest's won games. Each mark is stored, so a game is marked only once."""

import asyncio
import time
from dataclasses import replace
from itertools import islice

from mastermind_api.features.reports.views import Results
from mastermind_api.model.clock import Micros
from mastermind_api.model.errors import NotYourChallenge
from mastermind_api.service import Caller, Player, Service, Snapshot
from mastermind_api.steps import access, challenges, paging
from mastermind_api.storage.queries import games, standings
from mastermind_api.storage.queries.challenges import entrants_of
from mastermind_core.challenges import Challenge
from mastermind_core.errors import NotAllowedInChallenge, allows
from mastermind_core.fair_ranking import Win
from mastermind_core.standings import Entry
from mastermind_core.strategies import require_solvable

MARKING_SECONDS = 2
_GAMES_AT_ONCE = 200
# Games that the solver has met before take it no time, and storing them would then crowd out play.
_LEAST_SECONDS_FOR_THOSE = 0.3


async def mark(service: Service, caller: Caller, asked: str, *, as_file: bool) -> Results:
    access.require_token_or_admin(caller)

    def query(snapshot: Snapshot, player: Player | None) -> Results:
        contest = challenges.read(snapshot, asked, now := service.clock())
        contest.require_contest()
        if is_host := allows(access.require_host, contest, caller, player):
            _require_sight_of_play(contest, now)
        elif as_file or not _is_entrant_after_closing(snapshot, contest, player, now):
            raise NotYourChallenge(
                "Only the player who made this challenge can have its report. "
                "Once it has closed, an entrant can have their own row."
            )
        require_solvable(contest.rules)
        return _results(snapshot, contest, player, is_for_host=is_host)

    results = await service.read(caller, query)
    if (contest_id := results.contest.id) not in service.being_marked:
        service.being_marked.add(contest_id)
        try:
            deadline = time.monotonic() + MARKING_SECONDS
            while results.unmarked and time.monotonic() < deadline:
                next_turn = time.monotonic() + _LEAST_SECONDS_FOR_THOSE
                await _mark_some(service, caller, results, deadline)
                if results.unmarked:
                    await asyncio.sleep(next_turn - time.monotonic())
        finally:
            service.being_marked.remove(contest_id)
    return results


def _require_sight_of_play(contest: Challenge, now: Micros) -> None:
    if not contest.host_sees_play(now):
        raise NotAllowedInChallenge(
            "There is no report until the contest has closed: everybody has the same codes, "
            "and as the host you could still play them. Close it, and ask again."
        )


def _is_entrant_after_closing(
    snapshot: Snapshot, contest: Challenge, player: Player | None, now: Micros
) -> bool:
    entrant = entrants_of(snapshot, access.require_known(player).id, [contest.id]).get(contest.id)
    return contest.is_closed(now) and entrant is not None and entrant.entry is Entry.ENTERED


def _results(
    snapshot: Snapshot, contest: Challenge, player: Player | None, *, is_for_host: bool
) -> Results:
    names = {row.player_id: row.name for row in standings.everyone(snapshot, contest.id)}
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
