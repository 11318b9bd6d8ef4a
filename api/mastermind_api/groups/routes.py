from typing import Annotated

from fastapi import Path, Response

from mastermind_api.errors import GroupNotFound, InvalidRequest, NotYourGroup
from mastermind_api.groups import changes, reads, standings
from mastermind_api.http import files
from mastermind_api.http.openapi import LOCATION, describe
from mastermind_api.http.routing import Call, Cursor, FromDate, Limit, ToDate, new_router
from mastermind_api.service import paging
from mastermind_api.wire import groups as wire
from mastermind_core.errors import GroupFull, GroupNotJoinable, TooManyGroups

router = new_router("groups")

_GroupId = Annotated[str, Path(alias="id", description="The group's id.")]
_MemberId = Annotated[str, Path(description="The player's id, or `me`.")]
_OWNER_ERRORS = (GroupNotFound, NotYourGroup)
_FOUND = "The group that has this `external_id`, renamed."


@router.post(
    "/groups",
    status_code=201,
    response_model=wire.Group,
    responses={
        201: {"headers": LOCATION},
        200: {"model": wire.Group, "description": _FOUND, "headers": LOCATION},
    },
    openapi_extra=describe(token="required", retries=True),
)
async def create_group(call: Call, body: wire.NewGroup) -> Response:
    """Make a group with a table of the daily. You own it, and are not yet a member."""
    reply = await changes.create(call.service, call.caller, body, call.idempotency_key)
    return call.send(reply, collection="/groups")


@router.get("/groups/{id}", openapi_extra=describe(GroupNotFound))
async def get_group(call: Call, group_id: _GroupId) -> wire.Group:
    """Read a group."""
    return await reads.load(call.service, call.caller, group_id)


@router.get("/groups", openapi_extra=describe(InvalidRequest, token="required"))
async def list_groups(
    call: Call, limit: Limit = paging.DEFAULT_LIMIT, cursor: Cursor = None
) -> wire.GroupPage:
    """List the groups that you own or are in, newest first. The admin token lists all."""
    return await reads.list_page(call.service, call.caller, limit, cursor)


@router.patch("/groups/{id}", openapi_extra=describe(*_OWNER_ERRORS, token="required"))
async def update_group(
    call: Call, group_id: _GroupId, body: wire.GroupChange = wire.GroupChange()
) -> wire.Group:
    """Rename a group that you own, or shut its door."""
    return await changes.change(call.service, call.caller, group_id, body)


@router.delete("/groups/{id}", openapi_extra=describe(*_OWNER_ERRORS, token="required"))
async def delete_group(call: Call, group_id: _GroupId) -> None:
    """Delete a group that you own. Its members keep their games."""
    await changes.delete(call.service, call.caller, group_id)


@router.put(
    "/groups/{id}/members/me",
    openapi_extra=describe(
        GroupNotFound, GroupNotJoinable, GroupFull, TooManyGroups, token="required"
    ),
)
async def join_group(call: Call, group_id: _GroupId) -> None:
    """Join a group. Your dailies count there, also those from before."""
    await changes.join(call.service, call.caller, group_id)


@router.delete(
    "/groups/{id}/members/{player_id}", openapi_extra=describe(*_OWNER_ERRORS, token="required")
)
async def remove_member(call: Call, group_id: _GroupId, player_id: _MemberId) -> None:
    """Leave a group, or take a player out of one that you own."""
    await changes.remove(call.service, call.caller, group_id, player_id)


@router.get(
    "/groups/{id}/standings",
    response_model=wire.GroupStandings,
    responses=files.OR_CSV,
    openapi_extra=describe(GroupNotFound, InvalidRequest),
)
async def get_group_standings(
    call: Call,
    group_id: _GroupId,
    from_date: FromDate = None,
    to_date: ToDate = None,
    format: files.Format = None,
    delimiter: files.Delimiter = None,
    limit: Limit = paging.DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> wire.GroupStandings | Response:
    """List every member by their points in the dailies of these dates, both included."""
    asked = call.service, call.caller, group_id, (from_date, to_date)
    if files.is_wanted(call, format):
        title, file = await standings.export(*asked, delimiter or "comma")
        return files.download(title, "standings", file)
    return await standings.load(*asked, limit, cursor)


@router.get("/groups/{id}/games", openapi_extra=describe(GroupNotFound, InvalidRequest))
async def list_group_games(
    call: Call,
    group_id: _GroupId,
    date: ToDate = None,
    limit: Limit = paging.DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> wire.MemberGamePage:
    """List the members' games in one daily, the latest begun first."""
    return await reads.list_games(call.service, call.caller, group_id, date, limit, cursor)
