"""The solver always runs between transactions, never inside one."""

from mastermind_api.application import games
from mastermind_api.application.access import Caller
from mastermind_api.application.idempotency import Reply, request_key
from mastermind_api.application.service import Service
from mastermind_api.model.errors import Cause, Unavailable
from mastermind_api.model.records import Player
from mastermind_api.storage.batch import UnitOfWork
from mastermind_api.wire.solving import Analysis, Hint, SolveRequest
from mastermind_core import Game
from mastermind_core.strategies import Strategy

_MAX_SOLVES = 3


class _Unsolved(Exception):
    def __init__(self, game: Game) -> None:
        self.game = game


async def solve(service: Service, caller: Caller, request: SolveRequest) -> Hint:
    if caller.token_hash is not None:
        await service.read(caller, lambda *_: None)  # A wrong token is refused here too.
    history = [(entry.guess, entry.exact, entry.misplaced) for entry in request.history or ()]
    asked = request.rules(), history, request.strategy
    return Hint(**await service.solver.run(caller.address, "suggest", *asked))


async def hint(
    service: Service, caller: Caller, game_id: str, strategy: Strategy | None, key: str | None
) -> Reply:
    solved: dict[Game, Hint] = {}

    def work(unit: UnitOfWork, _: Player | None) -> Reply:
        stored = games.get(unit, game_id)
        stored.kind.require_hints()
        stored.game.require_in_progress()
        if stored.game not in solved:  # The first time, or a guess came in meanwhile.
            raise _Unsolved(stored.game)
        games.advance(unit, stored, stored.game, hints=1)
        return Reply(solved[stored.game].model_dump_json(), game_id=game_id)

    once = request_key(key, "hints", game_id, strategy and strategy.value)
    while True:
        try:
            return await service.answer(caller, once, work, game_id)
        except _Unsolved as unsolved:
            game = unsolved.game
        if len(solved) == _MAX_SOLVES:
            detail = "The game kept changing while its hint was worked out. Ask again."
            raise Unavailable(detail, Cause.CONTENTION)
        asked = game.rules, game.turns, strategy
        solved[game] = Hint(**await service.solver.run(caller.address, "suggest", *asked))


async def analyse(service: Service, caller: Caller, game_id: str) -> Analysis:
    game = (await service.read_game(caller, game_id)).game
    game.require_over()
    return Analysis(**await service.solver.run(caller.address, "review", game))
