from typing import Annotated

from fastapi import Query, Response

from mastermind_api.errors import InvalidRequest
from mastermind_api.http.openapi import describe
from mastermind_api.http.routing import Call, new_router
from mastermind_api.http.streams import EventStream
from mastermind_api.news import reads
from mastermind_api.wire.news import News, Ranking

router = new_router("live")

_Challenge = Annotated[str | None, Query(max_length=64, description="A challenge's id, to follow.")]
_Duel = Annotated[str | None, Query(max_length=64, description="A duel's id, to follow.")]
_Group = Annotated[str | None, Query(max_length=64, description="A group's id, to follow.")]
_Watch = Annotated[str | None, Query(max_length=64, description="A `watch_id`, to follow.")]


@router.get("/news", openapi_extra=describe(InvalidRequest))
async def get_news(
    call: Call,
    challenge: _Challenge = None,
    duel: _Duel = None,
    watch: _Watch = None,
    group: _Group = None,
) -> News:
    """Learn in one request whether your games, duels, contests or groups have changed."""
    followed = reads.Followed(challenge, duel, watch, group)
    return await reads.load(call.service, call.caller, followed)


@router.get(
    "/news/events",
    # This puts `Ranking` among the schemas. The stream's own description then replaces it here.
    responses={200: {"model": Ranking}},
    openapi_extra=describe(InvalidRequest, event=News),
)
async def stream_news(
    call: Call,
    challenge: _Challenge = None,
    duel: _Duel = None,
    watch: _Watch = None,
    group: _Group = None,
) -> Response:
    """Follow your news. Each `news` event is a `News`, and each `ranking` event a `Ranking`."""
    followed = reads.Followed(challenge, duel, watch, group)
    return EventStream(await reads.follow(call.service, call.caller, followed))
