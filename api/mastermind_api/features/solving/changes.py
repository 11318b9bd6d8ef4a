"""Taking a hint."""

from mastermind_api.service import Caller, Player, Reply, Service, UnitOfWork, solving
from mastermind_api.steps import games
from mastermind_api.steps.idempotency import request_key
from mastermind_api.wire.solving import Hint
from mastermind_core.strategies import Strategy


async def hint(
    service: Service, caller: Caller, game_id: str, strategy: Strategy | None, key: str | None
) -> Reply:
    def work(unit: UnitOfWork, _: Player | None, ask: solving.Ask) -> Reply:
        stored = games.get(unit, game_id)
        stored.kind.require_hints()
        stored.game.require_in_progress()
        found = Hint(**ask("suggest", stored.game.rules, stored.game.turns, strategy))
        games.advance(unit, stored, hints=1)
        return Reply(found.model_dump_json(), game_id=game_id)

    once = request_key(key, "hints", game_id, strategy and strategy.value)
    return await solving.answer(service, caller, once, work, game_id)
