from typing import Annotated

from fastapi import Query

from mastermind_api.features.players import changes, reads
from mastermind_api.http.call import Call
from mastermind_api.http.openapi import describe
from mastermind_api.http.routing import Cursor, Limit, PlayerId, new_router
from mastermind_api.model import errors
from mastermind_api.steps import paging
from mastermind_api.wire import players as wire

router = new_router("players")


@router.post("/players", status_code=201, openapi_extra=describe(token="unread"))
async def create_player(call: Call, body: wire.PlayerName) -> wire.NewPlayer:
    """Register. Keep the token: it is stored hashed and cannot be shown again."""
    return await changes.register(call.service, call.anonymous, body.name)


@router.get("/players/me", openapi_extra=describe(token="required"))
async def get_me(call: Call) -> wire.Profile:
    """Read your name, your daily streak and your statistics for each board."""
    return await reads.profile(call.service, call.caller)


@router.patch("/players/me", openapi_extra=describe(token="required"))
async def rename_me(call: Call, body: wire.PlayerName) -> wire.Profile:
    """Change your name, on every leaderboard too."""
    await changes.rename_me(call.service, call.caller, body.name)
    return await reads.profile(call.service, call.caller)


@router.delete("/players/me", openapi_extra=describe(token="required"))
async def delete_me(call: Call) -> None:
    """Erase yourself and your games. Challenges that you made stay open for the others."""
    await changes.erase(call.service, call.caller, None)


@router.get(
    "/players",
    openapi_extra=describe(errors.NotYourGame, errors.InvalidRequest, token="required"),
)
async def list_players(
    call: Call,
    name: Annotated[wire.Name | None, Query(description="A part of it, in any case.")] = None,
    limit: Limit = paging.DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> wire.PlayerPage:
    """List the players, newest first, with the admin token."""
    return await reads.list_page(call.service, call.caller, name, limit, cursor)


@router.patch(
    "/players/{id}", openapi_extra=describe(errors.NotYourGame, errors.NotFound, token="required")
)
async def rename_player(
    call: Call, player_id: PlayerId, body: wire.PlayerName
) -> wire.PlayerSummary:
    """Rename any player, with the admin token."""
    return await changes.rename(call.service, call.caller, player_id, body.name)


@router.delete(
    "/players/{id}", openapi_extra=describe(errors.NotYourGame, errors.NotFound, token="required")
)
async def delete_player(call: Call, player_id: PlayerId) -> None:
    """Erase any player and their games, with the admin token."""
    await changes.erase(call.service, call.caller, player_id)
