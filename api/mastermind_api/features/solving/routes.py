from fastapi import Response

from mastermind_api.features.games.routes import CHANGE_ERRORS
from mastermind_api.features.solving import use_cases
from mastermind_api.http.openapi import describe
from mastermind_api.http.routing import Call, GameId, new_router
from mastermind_api.model import errors
from mastermind_api.wire import solving as schemas
from mastermind_core import (
    BoardTooLarge,
    ContradictoryHistory,
    GameInProgress,
    GameOver,
    InvalidGuess,
)

router = new_router("solver")


@router.post(
    "/solve", openapi_extra=describe(InvalidGuess, ContradictoryHistory, BoardTooLarge, GameOver)
)
async def solve(call: Call, body: schemas.SolveRequest = schemas.SolveRequest()) -> schemas.Hint:
    """Find the next guess for a game played anywhere. Nothing is stored."""
    return await use_cases.solve(call.service, call.caller, call.address, body)


@router.post(
    "/games/{id}/hints",
    response_model=schemas.Hint,
    openapi_extra=describe(
        *CHANGE_ERRORS, GameOver, errors.NotAllowedInChallenge, BoardTooLarge, retries=True
    ),
)
async def take_hint(
    call: Call, game_id: GameId, body: schemas.HintRequest = schemas.HintRequest()
) -> Response:
    """Find the next guess from the game's scores, never its code. Adds one to `hints_used`."""
    reply = await use_cases.hint(
        call.service, call.caller, call.address, game_id, body.strategy, call.idempotency_key
    )
    return call.send(reply)


@router.get(
    "/games/{id}/analysis",
    openapi_extra=describe(errors.GameNotFound, GameInProgress, BoardTooLarge),
)
async def get_analysis(call: Call, game_id: GameId) -> schemas.Analysis:
    """Review an ended game: the skill and the luck of every move."""
    return await use_cases.analyse(call.service, call.caller, call.address, game_id)
