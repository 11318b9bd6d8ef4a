"""Taking a hint."""

from mastermind_api import play
from mastermind_api.db.kept_replies import Reply
from mastermind_api.players.store import Player
from mastermind_api.service.access import Caller
from mastermind_api.service.idempotency import request_key
from mastermind_api.service.questions import Questions
from mastermind_api.service.service import Service
from mastermind_api.service.unit import UnitOfWork
from mastermind_api.wire.solving import Hint
from mastermind_core.strategies import Strategy


async def hint(
    service: Service, caller: Caller, game_id: str, strategy: Strategy | None, key: str | None
) -> Reply:
    questions = Questions()

    def work(unit: UnitOfWork, _: Player | None) -> Reply:
        stored = play.current(unit, game_id)
        stored.kind.require_hints()
        stored.game.require_in_progress()
        found = Hint(**questions.ask("suggest", stored.game.rules, stored.game.turns, strategy))
        play.advance(unit, stored, hints=1)
        return Reply(found.model_dump_json(), game_id=game_id)

    once = request_key(key, "hints", game_id, strategy and strategy.value)
    return await service.answer(caller, once, work, game_id)
