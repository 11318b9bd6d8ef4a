from mastermind_api.features.leaderboards import reads
from mastermind_api.http.call import Call
from mastermind_api.http.openapi import describe
from mastermind_api.http.routing import ChallengeId, Cursor, Limit, new_router
from mastermind_api.model.errors import ChallengeNotFound, InvalidRequest
from mastermind_api.steps import paging
from mastermind_api.wire.challenges import Leaderboard

router = new_router("challenges")


@router.get(
    "/challenges/{id}/leaderboard", openapi_extra=describe(ChallengeNotFound, InvalidRequest)
)
async def get_leaderboard(
    call: Call,
    challenge_id: ChallengeId,
    limit: Limit = paging.DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> Leaderboard:
    """List those who won every round, by attempts and then seconds. It rests on trust."""
    return await reads.load(call.service, call.caller, challenge_id, limit, cursor)
