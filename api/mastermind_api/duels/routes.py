from typing import Annotated

from fastapi import Path, Response

from mastermind_api.duels import changes, reads
from mastermind_api.errors import DuelNotFound, InvalidRequest, NotYourGame
from mastermind_api.http.openapi import LOCATION, describe
from mastermind_api.http.routing import Call, Cursor, Limit, new_router
from mastermind_api.http.streams import ENDED, EventStream, LastEventId
from mastermind_api.service import paging
from mastermind_api.wire.duels import Duel, DuelCode, DuelPage, NewDuel
from mastermind_core.errors import BoardTooLarge, DuelFull, GameInProgress, NotAllowedInDuel

router = new_router("duels")

DuelId = Annotated[str, Path(alias="id", description="The duel's id.")]


@router.post(
    "/duels",
    status_code=201,
    response_model=Duel,
    responses={201: {"headers": LOCATION}},
    openapi_extra=describe(BoardTooLarge, token="required", retries=True),
)
async def create_duel(call: Call, body: NewDuel = NewDuel()) -> Response:
    """Set a code for an opponent, who sets one for you: a friend, given the id, or `computer`."""
    reply = await changes.create(call.service, call.caller, body, call.idempotency_key)
    return call.send(reply, collection="/duels")


@router.post(
    "/duels/{id}/join",
    response_model=Duel,
    openapi_extra=describe(DuelNotFound, DuelFull, token="required", retries=True),
)
async def join_duel(call: Call, duel_id: DuelId, body: DuelCode = DuelCode()) -> Response:
    """Take the second seat, which starts both games. For either player it can be repeated."""
    key = call.idempotency_key
    return call.send(await changes.join(call.service, call.caller, duel_id, body.code, key))


@router.post(
    "/duels/{id}/rematch",
    response_model=Duel,
    openapi_extra=describe(
        DuelNotFound, NotYourGame, GameInProgress, NotAllowedInDuel, token="required", retries=True
    ),
)
async def ask_for_rematch(call: Call, duel_id: DuelId, body: DuelCode = DuelCode()) -> Response:
    """Get the next duel of these two. The first to ask makes it, and the other joins it."""
    key = call.idempotency_key
    return call.send(await changes.rematch(call.service, call.caller, duel_id, body.code, key))


@router.get("/duels/{id}", response_model=Duel, openapi_extra=describe(DuelNotFound))
async def get_duel(call: Call, duel_id: DuelId) -> Response:
    """Read a duel. With the token of one of its players, `you` has their game's id."""
    return call.send(await reads.load(call.service, call.caller, duel_id))


@router.get(
    "/duels/{id}/events",
    responses=ENDED,
    openapi_extra=describe(DuelNotFound, event=Duel),
)
async def stream_duel(call: Call, duel_id: DuelId, last: LastEventId = None) -> Response:
    """Follow a duel until a rematch is offered. Each `duel` event is a `Duel` with `you` null."""
    return EventStream.of(call, await reads.opening(call.service, call.caller, duel_id), last)


@router.get(
    "/duels", response_model=DuelPage, openapi_extra=describe(InvalidRequest, token="required")
)
async def list_duels(
    call: Call, limit: Limit = paging.DEFAULT_LIMIT, cursor: Cursor = None
) -> Response:
    """List your duels, newest first."""
    return call.send(await reads.list_page(call.service, call.caller, limit, cursor))


@router.delete(
    "/duels/{id}",
    openapi_extra=describe(DuelNotFound, NotYourGame, NotAllowedInDuel, token="required"),
)
async def delete_duel(call: Call, duel_id: DuelId) -> None:
    """Withdraw a duel that you made, while it waits."""
    await changes.delete(call.service, call.caller, duel_id)
