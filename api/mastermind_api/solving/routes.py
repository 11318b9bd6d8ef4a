from fastapi import Response

from mastermind_api import errors
from mastermind_api.http.openapi import CHANGE_ERRORS, describe
from mastermind_api.http.routing import Call, GameId, new_router
from mastermind_api.solving import changes, reads
from mastermind_api.wire import solving as wire
from mastermind_core import (
    BoardTooLarge,
    ContradictoryHistory,
    GameInProgress,
    GameOver,
    InvalidGuess,
)
from mastermind_core.errors import NotAllowedInChallenge, NotAllowedInDuel

router = new_router("solver")


@router.post(
    "/solve", openapi_extra=describe(InvalidGuess, ContradictoryHistory, BoardTooLarge, GameOver)
)
async def solve(call: Call, body: wire.SolveRequest = wire.SolveRequest()) -> wire.Hint:
    """Find the next guess for a game played anywhere. Nothing is stored."""
    return await reads.solve(call.service, call.caller, body)


@router.post(
    "/review", openapi_extra=describe(InvalidGuess, ContradictoryHistory, BoardTooLarge, GameOver)
)
async def review(
    call: Call, body: wire.ReviewRequest = wire.ReviewRequest()
) -> wire.HistoryAnalysis:
    """Review a game played anywhere, whether or not it has ended. Nothing is stored."""
    return await reads.review(call.service, call.caller, body)


@router.post("/puzzles", openapi_extra=describe(BoardTooLarge))
async def make_puzzle(call: Call, body: wire.PuzzleRequest = wire.PuzzleRequest()) -> wire.Puzzle:
    """Make scored guesses that exactly one code fits. Nothing is stored."""
    return await reads.puzzle(call.service, call.caller, body)


@router.post(
    "/games/{id}/hints",
    response_model=wire.Hint,
    openapi_extra=describe(
        *CHANGE_ERRORS,
        GameOver,
        NotAllowedInChallenge,
        NotAllowedInDuel,
        BoardTooLarge,
        retries=True,
    ),
)
async def take_hint(
    call: Call, game_id: GameId, body: wire.HintRequest = wire.HintRequest()
) -> Response:
    """Find the next guess from the game's scores, never its code. Adds one to `hints_used`."""
    reply = await changes.hint(
        call.service, call.caller, game_id, body.strategy, call.idempotency_key
    )
    return call.send(reply)


@router.get(
    "/games/{id}/analysis",
    openapi_extra=describe(errors.GameNotFound, GameInProgress, BoardTooLarge),
)
async def get_analysis(call: Call, game_id: GameId) -> wire.Analysis:
    """Review an ended game: the skill and the luck of every move."""
    return await reads.analyse(call.service, call.caller, game_id)
