from typing import Annotated

from fastapi import Query, Response

from mastermind_api.application import paging, views
from mastermind_api.features.challenges import use_cases as challenges
from mastermind_api.features.games import use_cases
from mastermind_api.http.openapi import LOCATION, describe
from mastermind_api.http.routing import Call, Cursor, GameId, Limit, new_router
from mastermind_api.model import errors
from mastermind_api.wire import games as schemas
from mastermind_core import GameOver, InvalidGuess, Status

router = new_router("games")

CHANGE_ERRORS = (errors.GameNotFound, errors.TokenRequired, errors.NotYourGame)


@router.post(
    "/games",
    status_code=201,
    response_model=schemas.Game,
    responses={
        201: {"headers": LOCATION},
        200: {"model": schemas.Game, "description": "Your earlier game in this challenge."},
    },
    openapi_extra=describe(errors.TokenRequired, errors.ChallengeNotFound, retries=True),
)
async def create_game(call: Call, body: schemas.NewGame = schemas.NewGame()) -> Response:
    """Start a game, or join a challenge. With a token, only that player can change the game."""
    start = use_cases.create if body.challenge is None else challenges.join
    reply = await start(call.service, call.caller, body, call.idempotency_key)
    return call.send(reply, collection="/games")


@router.post(
    "/games/{id}/guesses",
    status_code=201,
    response_model=schemas.GuessResult,
    openapi_extra=describe(*CHANGE_ERRORS, GameOver, InvalidGuess, retries=True),
)
async def make_guess(call: Call, game_id: GameId, body: schemas.NewGuess) -> Response:
    """Score a guess. It is on disk before the reply leaves; a refused one costs no attempt."""
    key = call.idempotency_key
    return call.send(await use_cases.guess(call.service, call.caller, game_id, body.guess, key))


@router.get("/games/{id}", openapi_extra=describe(errors.GameNotFound))
async def get_game(call: Call, game_id: GameId) -> schemas.Game:
    """Read a game. Its code and salt are null until it ends."""
    return views.game(await use_cases.load(call.service, call.caller, game_id))


@router.get("/games/{id}/guesses", openapi_extra=describe(errors.GameNotFound))
async def list_guesses(call: Call, game_id: GameId) -> schemas.GuessList:
    """List a game's guesses, oldest first."""
    stored = await use_cases.load(call.service, call.caller, game_id)
    return schemas.GuessList(items=views.guesses(stored))


@router.post("/games/{id}/resign", openapi_extra=describe(*CHANGE_ERRORS, GameOver))
async def resign_game(call: Call, game_id: GameId) -> schemas.Game:
    """Give up and see the code. Resigning again gives the same reply."""
    return await use_cases.resign(call.service, call.caller, game_id)


@router.delete(
    "/games/{id}",
    status_code=204,
    response_class=Response,
    openapi_extra=describe(*CHANGE_ERRORS, errors.NotAllowedInChallenge),
)
async def delete_game(call: Call, game_id: GameId) -> None:
    """Delete a game. The admin token deletes any."""
    await use_cases.delete(call.service, call.caller, game_id)


@router.get("/games", openapi_extra=describe(errors.InvalidRequest, token="required"))
async def list_games(
    call: Call,
    status: Annotated[Status | None, Query(description="Only games with this status.")] = None,
    challenge: Annotated[str | None, Query(description="A challenge's id, or `daily`.")] = None,
    limit: Limit = paging.DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> schemas.GamePage:
    """List your games, newest first. The admin token lists everybody's."""
    return await use_cases.list_page(call.service, call.caller, status, challenge, limit, cursor)
