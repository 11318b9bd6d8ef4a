from typing import Annotated

from fastapi import Path, Response

from mastermind_api.application import paging
from mastermind_api.features.challenges import use_cases
from mastermind_api.http.call import Call
from mastermind_api.http.openapi import LOCATION, describe
from mastermind_api.http.routing import Cursor, Limit, new_router
from mastermind_api.model import errors
from mastermind_api.wire import challenges as wire
from mastermind_api.wire.games import NewChallenge

router = new_router("challenges")

ChallengeId = Annotated[
    str,
    Path(alias="id", description="An id, `daily`, or `daily-YYYY-MM-DD`.", examples=["daily"]),
]


@router.post(
    "/challenges",
    status_code=201,
    response_model=wire.Challenge,
    responses={201: {"headers": LOCATION}},
    openapi_extra=describe(token="required", retries=True),
)
async def create_challenge(call: Call, body: NewChallenge = NewChallenge()) -> Response:
    """Set one code for many players. Each joins with `POST /games` and gets one game."""
    reply = await use_cases.create(call.service, call.caller, body, call.idempotency_key)
    return call.send(reply, collection="/challenges")


@router.get("/challenges/{id}", openapi_extra=describe(errors.ChallengeNotFound))
async def get_challenge(call: Call, challenge_id: ChallengeId) -> wire.Challenge:
    """Read a challenge's rules. `daily` stands for today's, in UTC."""
    return await use_cases.load(call.service, call.caller, challenge_id)


@router.get(
    "/challenges/{id}/leaderboard",
    openapi_extra=describe(errors.ChallengeNotFound, errors.InvalidRequest),
)
async def get_leaderboard(
    call: Call,
    challenge_id: ChallengeId,
    limit: Limit = paging.DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> wire.Leaderboard:
    """List winners by attempts, then seconds. It rests on trust: anyone can register twice."""
    return await use_cases.leaderboard(call.service, call.caller, challenge_id, limit, cursor)
