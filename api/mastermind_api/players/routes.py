from typing import Annotated

from fastapi import Query, Response

from mastermind_api import errors
from mastermind_api.http.openapi import describe
from mastermind_api.http.routing import (
    Call,
    Cursor,
    FromDate,
    Limit,
    PlayerId,
    ToDate,
    new_router,
    token_of,
)
from mastermind_api.players import changes, reads, tokens, users
from mastermind_api.service import paging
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
    """Change your name. A contest keeps the one with which you entered."""
    await changes.rename_me(call.service, call.caller, body.name)
    return await reads.profile(call.service, call.caller)


@router.delete("/players/me", openapi_extra=describe(token="required"))
async def delete_me(call: Call) -> None:
    """Erase yourself and your games. Challenges that you made stay open for the others."""
    await changes.delete(call.service, call.caller, None)


@router.get("/players/me/dailies", openapi_extra=describe(errors.InvalidRequest, token="required"))
async def list_dailies(
    call: Call, from_date: FromDate = None, to_date: ToDate = None
) -> wire.DailyList:
    """List the dailies that you began, by their dates, oldest first."""
    return await reads.list_dailies(call.service, call.caller, from_date, to_date)


@router.post(
    "/players/me/users",
    status_code=201,
    response_model=wire.User,
    responses={200: {"model": wire.User, "description": "The user that has this id, renamed."}},
    openapi_extra=describe(token="required"),
)
async def create_user(call: Call, body: wire.NewUser) -> Response:
    """Make a player for whom you act, as a chat bot does, by sending `Mastermind-User`."""
    return call.send(await users.make_or_rename(call.service, call.caller, body))


@router.get("/players/me/users", openapi_extra=describe(errors.InvalidRequest, token="required"))
async def list_users(
    call: Call, limit: Limit = paging.DEFAULT_LIMIT, cursor: Cursor = None
) -> wire.UserPage:
    """List the players for whom you act, newest first."""
    return await users.list_page(call.service, call.caller, limit, cursor)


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
    """Rename any player, in their contests too, with the admin token."""
    return await changes.rename(call.service, call.caller, player_id, body.name)


@router.delete(
    "/players/{id}", openapi_extra=describe(errors.NotYourGame, errors.NotFound, token="required")
)
async def delete_player(call: Call, player_id: PlayerId) -> None:
    """Erase any player and their games, with the admin token."""
    await changes.delete(call.service, call.caller, player_id)


@router.post(
    "/players/me/tokens",
    status_code=201,
    openapi_extra=describe(errors.TooManyTokens, token="required"),
)
async def create_token(call: Call, body: wire.TokenRequest = wire.TokenRequest()) -> wire.NewToken:
    """Get one more token, for another device. To send it in a link, let it expire."""
    return await tokens.add(call.service, call.caller, body.expires_in)


@router.post(
    "/players/me/tokens/exchange",
    status_code=201,
    response_model=wire.NewToken,
    openapi_extra=describe(errors.TooManyTokens, token="required", retries=True),
)
async def exchange_token(call: Call) -> Response:
    """Swap this token for one that lasts. A key must be a random UUID, and serves ten minutes."""
    spent, key = token_of(call.scope) or "", call.idempotency_key
    return call.send(await tokens.exchange(call.service, call.caller, spent, key))


@router.delete("/players/me/tokens", openapi_extra=describe(token="required"))
async def revoke_other_tokens(call: Call) -> None:
    """Sign out everywhere else: every token of yours but this one stops working."""
    await tokens.revoke(call.service, call.caller, others=True)


@router.delete(
    "/players/me/tokens/current", openapi_extra=describe(errors.InvalidRequest, token="required")
)
async def revoke_token(call: Call) -> None:
    """Sign out here: this token stops working, even if it is your last."""
    await tokens.revoke(call.service, call.caller, others=False)


@router.post(
    "/players/{id}/tokens",
    status_code=201,
    openapi_extra=describe(errors.NotYourGame, errors.NotFound, token="required"),
)
async def create_token_for(call: Call, player_id: PlayerId) -> wire.NewToken:
    """Give any player a new token, with the admin token. At their limit, an older one goes."""
    return await tokens.add_for(call.service, call.caller, player_id)
