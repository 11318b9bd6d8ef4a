"""The solver always runs between transactions, never inside one."""

from mastermind_api.application import access
from mastermind_api.application.access import Caller
from mastermind_api.application.idempotency import Reply, answer, replay, request_key
from mastermind_api.application.service import Service
from mastermind_api.features.games import use_cases as games
from mastermind_api.model.errors import NotAllowedInChallenge, Unavailable
from mastermind_api.model.records import Player
from mastermind_api.storage.batch import Batch
from mastermind_api.wire import solving as schemas
from mastermind_core import Game
from mastermind_core.solver import Strategy, review, suggest

_MAX_SOLVES = 3


async def solve(
    service: Service, caller: Caller, address: str, request: schemas.SolveRequest
) -> schemas.Hint:
    if caller.token_hash is not None:
        await service.read(caller, lambda *_: None)  # A wrong token is refused here too.
    history = [(entry.guess, entry.exact, entry.misplaced) for entry in request.history or ()]
    found = await service.solver.run(address, suggest, request.rules(), history, request.strategy)
    return schemas.Hint.model_validate(found, from_attributes=True)


async def hint(
    service: Service,
    caller: Caller,
    address: str,
    game_id: str,
    strategy: Strategy | None,
    key: str | None,
) -> Reply:
    retry = request_key(key, "hints", game_id, strategy and strategy.value)
    solved: dict[Game, schemas.Hint] = {}

    def work(batch: Batch, player: Player | None) -> Reply | Game:
        """Count and give the hint for the game as it stands, or ask for one to be found."""
        stored = access.own_game(batch.game(game_id), caller, player)
        if earlier := replay(batch, retry):
            return earlier
        if stored.challenge_id is not None:
            raise NotAllowedInChallenge("A challenge is played without hints.")
        stored.game.require_in_progress()
        if stored.game not in solved:  # The first time, or a guess came in meanwhile.
            return stored.game
        batch.save(stored.after(stored.game, hints=1))
        return answer(batch, retry, solved[stored.game], created=False, game_id=game_id)

    while isinstance(outcome := await service.write(caller, work, game_id, retry), Game):
        if len(solved) == _MAX_SOLVES:
            raise Unavailable("The game kept changing while its hint was worked out. Ask again.")
        found = await service.solver.run(address, suggest, outcome.rules, outcome.turns, strategy)
        solved[outcome] = schemas.Hint.model_validate(found, from_attributes=True)
    return outcome


async def analyse(service: Service, caller: Caller, address: str, game_id: str) -> schemas.Analysis:
    game = (await games.load(service, caller, game_id)).game
    game.require_over()
    reviewed = await service.solver.run(address, review, game)
    return schemas.Analysis.model_validate(reviewed, from_attributes=True)
