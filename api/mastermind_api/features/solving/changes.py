"""Taking a hint. The solver runs between two transactions, never inside one."""

from mastermind_api.model.errors import Cause, Unavailable
from mastermind_api.service import Caller, Player, Reply, Service, UnitOfWork, games
from mastermind_api.service.idempotency import request_key
from mastermind_api.wire.solving import Hint
from mastermind_core import Game
from mastermind_core.strategies import Strategy

_MAX_SOLVES = 3


class _Unsolved(Exception):
    def __init__(self, game: Game) -> None:
        self.game = game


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
        games.advance(unit, stored, hints=1)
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
