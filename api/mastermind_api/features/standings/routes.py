from fastapi import Response

from mastermind_api.features.standings import reads
from mastermind_api.http import files
from mastermind_api.http.call import Call
from mastermind_api.http.openapi import describe
from mastermind_api.http.routing import ChallengeId, Cursor, Limit, new_router
from mastermind_api.http.streams import ENDED, EventStream, LastEventId
from mastermind_api.model.errors import ChallengeNotFound, InvalidRequest
from mastermind_api.steps import paging
from mastermind_api.wire.challenges import Standings
from mastermind_core.errors import NotAllowedInChallenge

router = new_router("challenges")


@router.get(
    "/challenges/{id}/standings",
    response_model=Standings,
    responses=files.OR_CSV,
    openapi_extra=describe(ChallengeNotFound, NotAllowedInChallenge, InvalidRequest),
)
async def get_standings(
    call: Call,
    challenge_id: ChallengeId,
    format: files.Format = None,
    delimiter: files.Delimiter = None,
    limit: Limit = paging.DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> Standings | Response:
    """List everyone who joined, by wins and then attempts. Equals share a rank."""
    if files.is_wanted(call, format):
        name, file = await reads.export(
            call.service, call.caller, challenge_id, delimiter or "comma"
        )
        return files.download(name, "standings", file)
    return await reads.load(call.service, call.caller, challenge_id, limit, cursor)


@router.get(
    "/challenges/{id}/events",
    responses=ENDED,
    openapi_extra=describe(
        ChallengeNotFound, NotAllowedInChallenge, event=("standings", Standings)
    ),
)
async def stream_standings(
    call: Call, challenge_id: ChallengeId, last: LastEventId = None
) -> Response:
    """Follow the first page of the standings, at most once a second, until the challenge closes."""
    return EventStream(call, await reads.opening(call.service, call.caller, challenge_id), last)
