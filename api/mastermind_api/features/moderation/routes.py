from typing import Annotated

from fastapi import Query

from mastermind_api.features.moderation import changes, reads
from mastermind_api.http.call import Call
from mastermind_api.http.openapi import describe
from mastermind_api.http.routing import Cursor, Limit, PlayerId, new_router
from mastermind_api.model import errors
from mastermind_api.service import paging
from mastermind_api.wire import players as wire

router = new_router("players")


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
