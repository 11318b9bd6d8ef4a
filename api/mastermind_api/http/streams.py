"""What all routes of server-sent events have in common."""

from contextlib import AbstractContextManager
from typing import Annotated, Any

from fastapi import Header, HTTPException, Response
from fastapi.sse import EventSourceResponse
from starlette.types import Receive, Scope, Send

from mastermind_api.http.routing import Call
from mastermind_api.service.hub import Opening, Stream

LastEventId = Annotated[
    str | None, Header(alias="Last-Event-ID", description="Browsers send it when they reconnect.")
]

ENDED: dict[int | str, Any] = {204: {"description": "The last event has been received."}}
_UNBUFFERED = {"X-Accel-Buffering": "no"}  # Tells nginx not to buffer the events.


class EventStream(Response):
    """A response that subscribes to the hub, and unsubscribes when sending ends."""

    def __init__(self, following: AbstractContextManager[Stream]) -> None:
        super().__init__()
        self._following = following

    @classmethod
    def of(cls, call: Call, opening: Opening, last_event_id: str | None) -> "EventStream":
        if opening.first.is_last and last_event_id == opening.first.id:
            raise HTTPException(204)  # Only a 204 stops a browser from reconnecting.
        return cls(call.service.hub.follow([opening], call.caller.address))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._following as stream:
            events = () if "is_head" in scope else stream
            await EventSourceResponse(events, headers=_UNBUFFERED)(scope, receive, send)
