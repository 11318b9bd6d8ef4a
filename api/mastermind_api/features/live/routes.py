from collections.abc import AsyncIterator
from contextlib import AbstractContextManager
from typing import Annotated, Any

from fastapi import Depends, Header, HTTPException, Path, Response
from fastapi.sse import EventSourceResponse

from mastermind_api.application import views
from mastermind_api.application.hub import Stream, View
from mastermind_api.application.idempotency import Reply
from mastermind_api.features.live.use_cases import load_watched
from mastermind_api.http.call import Call
from mastermind_api.http.openapi import describe
from mastermind_api.http.routing import GameId, new_router
from mastermind_api.model.errors import GameNotFound
from mastermind_api.model.records import StoredGame
from mastermind_api.wire.games import Game, WatchedGame

router = new_router("live")

WatchId = Annotated[str, Path(description="A game's `watch_id`.")]
LastEventId = Annotated[
    str | None, Header(alias="Last-Event-ID", description="Browsers send it when they reconnect.")
]

_ENDED: dict[int | str, Any] = {
    204: {"description": "The game has ended, and its last event was received."}
}


def _follow(
    call: Call, stored: StoredGame, view: View, last_event_id: str | None
) -> AbstractContextManager[Stream]:
    if stored.game.is_over and last_event_id == str(stored.version):
        raise HTTPException(204)  # The one answer that stops a browser from reconnecting.
    return call.service.hub.follow(stored, view, call.caller.address)


def _respond(call: Call, stream: Stream) -> Response:
    unbuffered = {"X-Accel-Buffering": "no"}  # Or nginx would hold events back.
    return EventSourceResponse(() if call.is_head else stream, headers=unbuffered)


# Dependencies start while a refusal can still set the status, and end when the stream has.


async def _own(call: Call, game_id: GameId, last: LastEventId = None) -> AsyncIterator[Stream]:
    with _follow(call, await call.service.read_game(call.caller, game_id), views.game, last) as own:
        yield own


async def _watched(
    call: Call, watch_id: WatchId, last: LastEventId = None
) -> AsyncIterator[Stream]:
    loading = load_watched(call.service, call.caller, watch_id)
    with _follow(call, await loading, views.watched, last) as watched:
        yield watched


@router.get("/watch/{watch_id}", response_model=WatchedGame, openapi_extra=describe(GameNotFound))
async def watch_game(call: Call, watch_id: WatchId) -> Response:
    """Read a game as a spectator: without its id, and in a challenge without any letters."""
    return call.send(Reply(views.watched(await load_watched(call.service, call.caller, watch_id))))


@router.get(
    "/games/{id}/events",
    responses=_ENDED,
    openapi_extra=describe(GameNotFound, event=("game", Game)),
)
async def stream_game(call: Call, stream: Annotated[Stream, Depends(_own)]) -> Response:
    """Follow a game. Each `game` event is a whole `Game`: one at once, then one after a change."""
    return _respond(call, stream)


@router.get(
    "/watch/{watch_id}/events",
    responses=_ENDED,
    openapi_extra=describe(GameNotFound, event=("game", WatchedGame)),
)
async def stream_watched_game(call: Call, stream: Annotated[Stream, Depends(_watched)]) -> Response:
    """Follow a game as a spectator. Each `game` event is a whole `WatchedGame`."""
    return _respond(call, stream)
