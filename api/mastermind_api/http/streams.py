"""What all routes of server-sent events share.

A route gets its stream from a dependency, which starts while a refusal can still set the status,
and ends when the stream has.
"""

from contextlib import AbstractContextManager
from typing import Annotated, Any

from fastapi import Header, HTTPException, Response
from fastapi.sse import EventSourceResponse

from mastermind_api.http.call import Call
from mastermind_api.runtime.hub import Event, Source, Stream

LastEventId = Annotated[
    str | None, Header(alias="Last-Event-ID", description="Browsers send it when they reconnect.")
]

ENDED: dict[int | str, Any] = {204: {"description": "The last event has been received."}}


def follow(
    call: Call, source: Source, subject: str, first: Event, last_event_id: str | None
) -> AbstractContextManager[Stream]:
    if first.is_last and last_event_id == first.id:
        raise HTTPException(204)  # The one answer that stops a browser from reconnecting.
    return call.service.hub.follow(source, subject, first, call.caller.address)


def respond(call: Call, stream: Stream) -> Response:
    unbuffered = {"X-Accel-Buffering": "no"}  # Or nginx would hold events back.
    return EventSourceResponse(() if call.is_head else stream, headers=unbuffered)
