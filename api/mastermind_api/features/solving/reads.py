"""Questions for the solver that change nothing."""

from typing import Any

from mastermind_api.runtime.solver_pool import Function
from mastermind_api.service import Caller, Service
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
    game = (await service.read_game(caller, game_id)).game
    game.require_over()
    return wire.Analysis(**await service.solver.run(caller.address, "review", game))


async def _ask(
    service: Service, caller: Caller, function: Function, *arguments: object
) -> dict[str, Any]:
    if caller.token_hash is not None:
        await service.read(caller, lambda *_: None)  # A wrong token is refused here too.
    return await service.solver.run(caller.address, function, *arguments)
