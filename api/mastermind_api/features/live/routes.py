from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from fastapi import Depends, Header, HTTPException, Path, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent

from mastermind_api.application import views
from mastermind_api.application.idempotency import Reply
from mastermind_api.features.live import use_cases
from mastermind_api.http.call import Call
from mastermind_api.http.openapi import describe
from mastermind_api.http.routing import GameId, new_router
from mastermind_api.model.errors import GameNotFound
from mastermind_api.model.records import StoredGame
from mastermind_api.wire import games as wire

router = new_router("live")

WatchId = Annotated[str, Path(description="A game's `watch_id`.")]
LastEventId = Annotated[
    str | None, Header(alias="Last-Event-ID", description="Browsers send it when they reconnect.")
]
Versions = AsyncIterator[StoredGame]

_STREAM: dict[str, Any] = {
    "response_class": EventSourceResponse,
    "responses": {204: {"description": "The game has ended, and its last event was received."}},
}


@contextmanager
def _follow(call: Call, stored: StoredGame, last_event_id: str | None) -> Iterator[Versions]:
    if stored.game.is_over and last_event_id == str(stored.version):
        raise HTTPException(204)  # The one answer that stops a browser from reconnecting.
    with call.service.hub.follow(stored, call.caller.address) as versions:
        yield versions


# Dependencies run before the stream starts, while a refusal can still set the status.


async def _own(call: Call, game_id: GameId, last: LastEventId = None) -> AsyncIterator[Versions]:
    with _follow(call, await call.service.read_game(call.caller, game_id), last) as versions:
        yield versions


async def _watched(
    call: Call, watch_id: WatchId, last: LastEventId = None
) -> AsyncIterator[Versions]:
    stored = await use_cases.load_watched(call.service, call.caller, watch_id)
    with _follow(call, stored, last) as versions:
        yield versions


@router.get(
    "/watch/{watch_id}", response_model=wire.WatchedGame, openapi_extra=describe(GameNotFound)
)
async def watch_game(call: Call, watch_id: WatchId) -> Response:
    """Read a game as a spectator: without its id, and in a challenge without any letters."""
    return call.send(
        Reply(views.watched(await use_cases.load_watched(call.service, call.caller, watch_id)))
    )


@router.get(
    "/games/{id}/events",
    openapi_extra=describe(GameNotFound, event=("game", wire.Game)),
    **_STREAM,
)
async def stream_game(
    call: Call, versions: Annotated[Versions, Depends(_own)]
) -> AsyncIterator[ServerSentEvent]:
    """Follow a game. Each `game` event is a whole `Game`: one at once, then one after a change."""
    while not call.is_head and (stored := await anext(versions, None)):
        yield ServerSentEvent(event="game", id=str(stored.version), raw_data=views.game(stored))


@router.get(
    "/watch/{watch_id}/events",
    openapi_extra=describe(GameNotFound, event=("game", wire.WatchedGame)),
    **_STREAM,
)
async def stream_watched_game(
    call: Call, versions: Annotated[Versions, Depends(_watched)]
) -> AsyncIterator[ServerSentEvent]:
    """Follow a game as a spectator. Each `game` event is a whole `WatchedGame`."""
    while not call.is_head and (stored := await anext(versions, None)):
        yield ServerSentEvent(event="game", id=str(stored.version), raw_data=views.watched(stored))
