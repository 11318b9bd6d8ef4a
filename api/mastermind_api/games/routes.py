from typing import Annotated

from fastapi import Path, Query, Response

from mastermind_api import errors
from mastermind_api.games import changes, reads
from mastermind_api.http.openapi import CHANGE_ERRORS, LOCATION, describe
from mastermind_api.http.routing import Call, Cursor, GameId, Limit, new_router
from mastermind_api.http.streams import ENDED, EventStream, LastEventId
from mastermind_api.service import paging
from mastermind_api.wire import games as wire
from mastermind_core import GameOver, InvalidGuess, StaleAttempt, Status
from mastermind_core.errors import (
    ChallengeClosed,
    ChallengeNotJoinable,
    ChallengeNotStarted,
    NotAllowedInChallenge,
    NotAllowedInDuel,
    RemovedFromChallenge,
)

router = new_router("games")
live = new_router("live")

_SHUT_OUT = (RemovedFromChallenge, ChallengeClosed)
WatchId = Annotated[str, Path(description="A game's `watch_id`.")]


@router.post(
    "/games",
    status_code=201,
    response_model=wire.Game,
    responses={
        201: {"headers": LOCATION},
        200: {"model": wire.Game, "description": "Your earlier game in this round."},
    },
    openapi_extra=describe(
        errors.TokenRequired,
        errors.ChallengeNotFound,
        ChallengeNotJoinable,
        ChallengeNotStarted,
        *_SHUT_OUT,
        retries=True,
    ),
)
async def create_game(call: Call, body: wire.NewGame = wire.NewGame()) -> Response:
    """Start a game, or join a challenge. With a token, only that player can change the game."""
    start = changes.create if body.challenge is None else changes.join
    reply = await start(call.service, call.caller, body, call.idempotency_key)
    return call.send(reply, collection="/games")


@router.post(
    "/games/{id}/guesses",
    status_code=201,
    response_model=wire.GuessResult,
    openapi_extra=describe(
        *CHANGE_ERRORS, *_SHUT_OUT, GameOver, StaleAttempt, InvalidGuess, retries=True
    ),
)
async def make_guess(call: Call, game_id: GameId, body: wire.NewGuess) -> Response:
    """Score a guess. It is on disk before the reply leaves; a refused one costs no attempt."""
    key, arrived = call.idempotency_key, call.arrived_at
    return call.send(await changes.guess(call.service, call.caller, game_id, body, key, arrived))


@router.get("/games/{id}", response_model=wire.Game, openapi_extra=describe(errors.GameNotFound))
async def get_game(call: Call, game_id: GameId) -> Response:
    """Read a game. Its code and salt are null until it ends."""
    return call.send(await reads.load(call.service, call.caller, game_id))


@router.get(
    "/games/{id}/guesses",
    response_model=wire.GuessList,
    openapi_extra=describe(errors.GameNotFound),
)
async def list_guesses(call: Call, game_id: GameId) -> Response:
    """List a game's guesses, oldest first."""
    return call.send(await reads.list_guesses(call.service, call.caller, game_id))


@router.post(
    "/games/{id}/resign", response_model=wire.Game, openapi_extra=describe(*CHANGE_ERRORS, GameOver)
)
async def resign_game(call: Call, game_id: GameId) -> Response:
    """Give up and see the code. Resigning again gives the same reply."""
    return call.send(await changes.resign(call.service, call.caller, game_id))


@router.delete(
    "/games/{id}", openapi_extra=describe(*CHANGE_ERRORS, NotAllowedInChallenge, NotAllowedInDuel)
)
async def delete_game(call: Call, game_id: GameId) -> None:
    """Delete a game. The admin token deletes any."""
    await changes.delete(call.service, call.caller, game_id)


@router.get(
    "/games",
    response_model=wire.GamePage,
    openapi_extra=describe(errors.InvalidRequest, token="required"),
)
async def list_games(
    call: Call,
    status: Annotated[Status | None, Query(description="Only games with this status.")] = None,
    challenge: Annotated[str | None, Query(description="A challenge's id, or `daily`.")] = None,
    player_id: Annotated[
        str | None, Query(description="Only this player's, for the admin.")
    ] = None,
    limit: Limit = paging.DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> Response:
    """List your games, newest first. The admin token lists everybody's."""
    return call.send(
        await reads.list_page(
            call.service, call.caller, status, challenge, player_id, limit, cursor
        )
    )


@live.get(
    "/watch/{watch_id}",
    response_model=wire.WatchedGame,
    openapi_extra=describe(errors.GameNotFound),
)
async def watch_game(call: Call, watch_id: WatchId) -> Response:
    """Read a game as a spectator: without its id, and in a challenge without any letters."""
    return call.send(await reads.watch(call.service, call.caller, watch_id))


@live.get(
    "/games/{id}/events",
    responses=ENDED,
    openapi_extra=describe(errors.GameNotFound, event=wire.Game),
)
async def stream_game(call: Call, game_id: GameId, last: LastEventId = None) -> Response:
    """Follow a game. Each `game` event is a whole `Game`: one at once, then one after a change."""
    return EventStream.of(call, await reads.follow(call.service, call.caller, game_id), last)


@live.get(
    "/watch/{watch_id}/events",
    responses=ENDED,
    openapi_extra=describe(errors.GameNotFound, event=wire.WatchedGame),
)
async def stream_watched_game(call: Call, watch_id: WatchId, last: LastEventId = None) -> Response:
    """Follow a game as a spectator. Each `game` event is a whole `WatchedGame`."""
    return EventStream.of(
        call, await reads.follow_watched(call.service, call.caller, watch_id), last
    )
