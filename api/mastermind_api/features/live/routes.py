from typing import Annotated

from fastapi import Path, Response

from mastermind_api.features.live.reads import load_watched, opening
from mastermind_api.http.call import Call
from mastermind_api.http.openapi import describe
from mastermind_api.http.routing import GameId, new_router
from mastermind_api.http.streams import ENDED, EventStream, LastEventId
from mastermind_api.model.errors import GameNotFound
from mastermind_api.steps import views
from mastermind_api.steps.idempotency import Reply
from mastermind_api.wire.games import Game, WatchedGame

router = new_router("live")

WatchId = Annotated[str, Path(description="A game's `watch_id`.")]


@router.get("/watch/{watch_id}", response_model=WatchedGame, openapi_extra=describe(GameNotFound))
async def watch_game(call: Call, watch_id: WatchId) -> Response:
    """Read a game as a spectator: without its id, and in a challenge without any letters."""
    return call.send(Reply(views.watched(await load_watched(call.service, call.caller, watch_id))))


@router.get(
    "/games/{id}/events",
    responses=ENDED,
    openapi_extra=describe(GameNotFound, event=("game", Game)),
)
async def stream_game(call: Call, game_id: GameId, last: LastEventId = None) -> Response:
    """Follow a game. Each `game` event is a whole `Game`: one at once, then one after a change."""
    stored = await call.service.read_game(call.caller, game_id)
    return EventStream(call, opening(stored, views.game), last)


@router.get(
    "/watch/{watch_id}/events",
    responses=ENDED,
    openapi_extra=describe(GameNotFound, event=("game", WatchedGame)),
)
async def stream_watched_game(call: Call, watch_id: WatchId, last: LastEventId = None) -> Response:
    """Follow a game as a spectator. Each `game` event is a whole `WatchedGame`."""
    stored = await load_watched(call.service, call.caller, watch_id)
    return EventStream(call, opening(stored, views.watched), last)
