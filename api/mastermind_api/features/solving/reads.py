"""Questions for the solver that change nothing."""

from mastermind_api.service import Caller, Service
from mastermind_api.wire.solving import Analysis, Hint, SolveRequest


async def solve(service: Service, caller: Caller, request: SolveRequest) -> Hint:
    if caller.token_hash is not None:
        await service.read(caller, lambda *_: None)  # A wrong token is refused here too.
    history = [(entry.guess, entry.exact, entry.misplaced) for entry in request.history or ()]
    asked = request.rules(), history, request.strategy
    return Hint(**await service.solver.run(caller.address, "suggest", *asked))


async def analyse(service: Service, caller: Caller, game_id: str) -> Analysis:
    game = (await service.read_game(caller, game_id)).game
    game.require_over()
    return Analysis(**await service.solver.run(caller.address, "review", game))
