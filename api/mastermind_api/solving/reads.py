"""Questions for the solver that change nothing."""

from typing import Any

from mastermind_api import play
from mastermind_api.games import store as games
from mastermind_api.games.store import StoredGame
from mastermind_api.players.store import Player
from mastermind_api.service.access import Caller
from mastermind_api.service.reader import Snapshot
from mastermind_api.service.service import Service
from mastermind_api.service.solver_pool import Function
from mastermind_api.wire import solving as wire


async def solve(service: Service, caller: Caller, request: wire.SolveRequest) -> wire.Hint:
    asked = request.rules(), request.turns(), request.strategy
    return wire.Hint(**await _ask(service, caller, "suggest", *asked))


async def review(
    service: Service, caller: Caller, request: wire.ReviewRequest
) -> wire.HistoryAnalysis:
    asked = request.rules(request.code), request.turns(), request.code
    return wire.HistoryAnalysis(**await _ask(service, caller, "review_history", *asked))


async def puzzle(service: Service, caller: Caller, request: wire.PuzzleRequest) -> wire.Puzzle:
    rules = request.rules()
    return wire.Puzzle.of(rules, **await _ask(service, caller, "make_puzzle", rules, request.seed))


async def analyse(service: Service, caller: Caller, game_id: str) -> wire.Analysis:
    def query(snapshot: Snapshot, _: Player | None) -> StoredGame:
        stored = games.find_all(snapshot, [game_id]).get(game_id)
        return play.require_current(stored, service.clock())

    game = (await service.read(caller, query)).game
    game.require_over()
    return wire.Analysis(**await service.solver.run(caller.address, "review", game))


async def _ask(
    service: Service, caller: Caller, function: Function, *arguments: object
) -> dict[str, Any]:
    if caller.token_hash is not None:
        await service.read(caller, lambda *_: None)  # A wrong token is refused here too.
    return await service.solver.run(caller.address, function, *arguments)
