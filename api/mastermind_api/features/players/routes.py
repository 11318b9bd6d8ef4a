from typing import Annotated

from fastapi import Path, Query, Response

from mastermind_api.application import paging
from mastermind_api.features.players import moderation, tokens, use_cases
from mastermind_api.http.call import Call
from mastermind_api.http.openapi import describe
from mastermind_api.http.routing import Cursor, Limit, new_router
from mastermind_api.model import errors
from mastermind_api.wire import players as wire

router = new_router("players")

PlayerId = Annotated[str, Path(alias="id", description="The player's id.")]


@router.post("/players", status_code=201, openapi_extra=describe(token="unread"))
async def create_player(call: Call, body: wire.PlayerName) -> wire.NewPlayer:
    """Register. Keep the token: it is stored hashed and cannot be shown again."""
    return await use_cases.register(call.service, call.stranger, body.name)


@router.get("/players/me", openapi_extra=describe(token="required"))
async def get_me(call: Call) -> wire.Profile:
    """Read your name, your daily streak and your statistics for each board."""
    return await use_cases.profile(call.service, call.caller)


@router.patch("/players/me", openapi_extra=describe(token="required"))
async def rename_me(call: Call, body: wire.PlayerName) -> wire.Profile:
    """Change your name, on every leaderboard too."""
    return await use_cases.rename(call.service, call.caller, body.name)


@router.delete(
    "/players/me",
    status_code=204,
    response_class=Response,
    openapi_extra=describe(token="required"),
)
async def delete_me(call: Call) -> None:
    """Erase yourself and your games. Challenges that you made stay open for the others."""
    await use_cases.erase(call.service, call.caller, None)


@router.post(
    "/players/me/tokens",
    status_code=201,
    openapi_extra=describe(errors.TooManyTokens, token="required"),
)
async def create_token(call: Call) -> wire.NewToken:
    """Get one more token, for another device."""
    return await tokens.add(call.service, call.caller)


@router.delete(
    "/players/me/tokens",
    status_code=204,
    response_class=Response,
    openapi_extra=describe(token="required"),
)
async def revoke_other_tokens(call: Call) -> None:
    """Sign out everywhere else: every token of yours but this one stops working."""
    await tokens.revoke_others(call.service, call.caller)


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
    return await moderation.list_page(call.service, call.caller, name, limit, cursor)


@router.patch(
    "/players/{id}", openapi_extra=describe(errors.NotYourGame, errors.NotFound, token="required")
)
async def rename_player(
    call: Call, player_id: PlayerId, body: wire.PlayerName
) -> wire.PlayerSummary:
    """Rename any player, with the admin token."""
    return await moderation.rename(call.service, call.caller, player_id, body.name)


@router.delete(
    "/players/{id}",
    status_code=204,
    response_class=Response,
    openapi_extra=describe(errors.NotYourGame, errors.NotFound, token="required"),
)
async def delete_player(call: Call, player_id: PlayerId) -> None:
    """Erase any player and their games, with the admin token."""
    await use_cases.erase(call.service, call.caller, player_id)
