from typing import Annotated

from fastapi import Path, Query, Response

from mastermind_api import errors
from mastermind_api.challenges import changes, reads, report, standings
from mastermind_api.http import files
from mastermind_api.http.openapi import LOCATION, describe
from mastermind_api.http.routing import Call, ChallengeId, Cursor, Limit, new_router
from mastermind_api.http.streams import ENDED, EventStream, LastEventId
from mastermind_api.service import paging
from mastermind_api.wire import challenges as wire
from mastermind_api.wire.base import AS_OPTIONAL
from mastermind_api.wire.players import PlayerName
from mastermind_core.errors import (
    BoardTooLarge,
    ChallengeClosed,
    ChallengeNotJoinable,
    NotAllowedInChallenge,
    RemovedFromChallenge,
)

router = new_router("challenges")

_HOST_ERRORS = (errors.ChallengeNotFound, errors.NotYourChallenge, NotAllowedInChallenge)
_EntrantId = Annotated[str, Path(description="The player's id.")]
_JoinCode = Annotated[str, Path(description="Spaces and hyphens are ignored.")]
_Entered = Annotated[
    bool | None, Query(description="True lists the contests that you have entered."), AS_OPTIONAL
]


@router.post(
    "/challenges",
    status_code=201,
    response_model=wire.Challenge,
    responses={201: {"headers": LOCATION}},
    openapi_extra=describe(token="required", retries=True),
)
async def create_challenge(call: Call, body: wire.NewChallenge = wire.NewChallenge()) -> Response:
    """Host one round or many. Each player joins with `POST /games`, and gets one game a round."""
    reply = await changes.create(call.service, call.caller, body, call.idempotency_key)
    return call.send(reply, collection="/challenges")


@router.get("/challenges/{id}", openapi_extra=describe(errors.ChallengeNotFound))
async def get_challenge(call: Call, challenge_id: ChallengeId) -> wire.Challenge:
    """Read a challenge's rules. `daily` stands for today's, in UTC."""
    return await reads.load(call.service, call.caller, challenge_id)


@router.get("/challenges", openapi_extra=describe(errors.InvalidRequest, token="required"))
async def list_challenges(
    call: Call, entered: _Entered = None, limit: Limit = paging.DEFAULT_LIMIT, cursor: Cursor = None
) -> wire.ChallengePage:
    """List the challenges that you host, newest first. The admin token lists all."""
    return await reads.list_page(call.service, call.caller, limit, cursor, entered=bool(entered))


@router.post("/challenges/{id}/join-code", openapi_extra=describe(*_HOST_ERRORS, token="required"))
async def give_join_code(call: Call, challenge_id: ChallengeId) -> wire.JoinCode:
    """Get eight digits that lead to a challenge that you host. Asking again extends them."""
    return await changes.give_join_code(call.service, call.caller, challenge_id)


@router.get("/join-codes/{code}", openapi_extra=describe(errors.ChallengeNotFound))
async def find_challenge(call: Call, code: _JoinCode) -> wire.Challenge:
    """Read the open challenge that has this join code."""
    is_limited = call.has_rate_limit
    return await reads.find_by_join_code(call.service, call.caller, code, is_limited=is_limited)


@router.get(
    "/challenges/{id}/games",
    response_model=wire.HostedGamePage,
    openapi_extra=describe(*_HOST_ERRORS, errors.InvalidRequest, token="required"),
)
async def list_hosted_games(
    call: Call,
    challenge_id: ChallengeId,
    player_id: Annotated[str | None, Query(description="Only this player's games.")] = None,
    limit: Limit = paging.DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> Response:
    """List the games of a challenge that you host, by player and round."""
    return call.send(
        await reads.list_games(call.service, call.caller, challenge_id, player_id, limit, cursor)
    )


@router.patch(
    "/challenges/{id}", openapi_extra=describe(*_HOST_ERRORS, ChallengeClosed, token="required")
)
async def update_challenge(
    call: Call, challenge_id: ChallengeId, body: wire.ChallengeChange = wire.ChallengeChange()
) -> wire.Challenge:
    """Change a challenge that you host: its name, who may join, what shows, and when it closes."""
    return await changes.change(call.service, call.caller, challenge_id, body)


@router.delete(
    "/challenges/{id}/players/{player_id}",
    openapi_extra=describe(*_HOST_ERRORS, errors.NotFound, token="required"),
)
async def remove_entrant(call: Call, challenge_id: ChallengeId, player_id: _EntrantId) -> None:
    """Take a player out of a challenge that you host, and out of its rankings."""
    await changes.remove_player(call.service, call.caller, challenge_id, player_id)


@router.put(
    "/challenges/{id}/players/me",
    openapi_extra=describe(
        errors.ChallengeNotFound,
        *(ChallengeClosed, ChallengeNotJoinable, RemovedFromChallenge, NotAllowedInChallenge),
        token="required",
    ),
)
async def enter_challenge(
    call: Call, challenge_id: ChallengeId, body: wire.Entering = wire.Entering()
) -> None:
    """Enter without starting a round, so that you can still play once nobody new may join."""
    await changes.enter(call.service, call.caller, challenge_id, body.name)


@router.patch(
    "/challenges/{id}/players/{player_id}",
    status_code=204,
    response_class=Response,
    openapi_extra=describe(*_HOST_ERRORS, errors.NotFound, token="required"),
)
async def rename_entrant(
    call: Call, challenge_id: ChallengeId, player_id: _EntrantId, body: PlayerName
) -> None:
    """Set the name that a player has in a challenge that you host."""
    await changes.rename_player(call.service, call.caller, challenge_id, player_id, body.name)


@router.post(
    "/challenges/{id}/players/{player_id}/hand-over",
    status_code=204,
    response_class=Response,
    openapi_extra=describe(*_HOST_ERRORS, errors.NotFound, token="required", retries=True),
)
async def hand_over(
    call: Call, challenge_id: ChallengeId, player_id: _EntrantId, body: wire.HandOver
) -> Response:
    """Give a player's name and rounds to another entrant: the same student, who joined again."""
    asked = challenge_id, player_id, body.to, call.idempotency_key
    return call.send(await changes.hand_over(call.service, call.caller, *asked))


@router.put(
    "/challenges/{id}/players/{player_id}",
    openapi_extra=describe(*_HOST_ERRORS, errors.NotFound, token="required"),
)
async def restore_entrant(call: Call, challenge_id: ChallengeId, player_id: _EntrantId) -> None:
    """Take back a removal. The player is entered again, with their results."""
    await changes.restore_player(call.service, call.caller, challenge_id, player_id)


@router.get(
    "/challenges/{id}/removed",
    openapi_extra=describe(*_HOST_ERRORS, errors.InvalidRequest, token="required"),
)
async def list_removed_entrants(
    call: Call,
    challenge_id: ChallengeId,
    limit: Limit = paging.DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> wire.RemovedPlayerPage:
    """List the players who were removed from a challenge that you host."""
    return await reads.list_removed(call.service, call.caller, challenge_id, limit, cursor)


@router.delete(
    "/challenges/{id}",
    openapi_extra=describe(*_HOST_ERRORS, token="required"),
)
async def delete_challenge(call: Call, challenge_id: ChallengeId) -> None:
    """Delete a challenge, as its host or the admin. Its games stay with their players."""
    await changes.delete(call.service, call.caller, challenge_id)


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
    """List those who won every round, by attempts and then seconds. It rests on trust."""
    return await standings.leaderboard(call.service, call.caller, challenge_id, limit, cursor)


@router.get(
    "/challenges/{id}/standings",
    response_model=wire.Standings,
    responses=files.OR_CSV,
    openapi_extra=describe(errors.ChallengeNotFound, NotAllowedInChallenge, errors.InvalidRequest),
)
async def get_standings(
    call: Call,
    challenge_id: ChallengeId,
    format: files.Format = None,
    delimiter: files.Delimiter = None,
    limit: Limit = paging.DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> wire.Standings | Response:
    """List everyone who joined, by wins and then attempts. Equals share a rank."""
    if files.is_wanted(call, format):
        name, file = await standings.export(
            call.service, call.caller, challenge_id, delimiter or "comma"
        )
        return files.download(name, "standings", file)
    return await standings.load(call.service, call.caller, challenge_id, limit, cursor)


@router.get(
    "/challenges/{id}/events",
    responses=ENDED,
    openapi_extra=describe(errors.ChallengeNotFound, NotAllowedInChallenge, event=wire.Standings),
)
async def stream_standings(
    call: Call, challenge_id: ChallengeId, last: LastEventId = None
) -> Response:
    """Follow the first page of the standings, at most once a second, until the challenge closes."""
    return EventStream.of(
        call, await standings.opening(call.service, call.caller, challenge_id), last
    )


@router.get(
    "/challenges/{id}/report",
    response_model=wire.ContestReport,
    responses=files.OR_CSV,
    openapi_extra=describe(
        *(errors.ChallengeNotFound, errors.NotYourChallenge, NotAllowedInChallenge),
        *(BoardTooLarge, errors.InvalidRequest),
        token="required",
    ),
)
async def get_report(
    call: Call,
    challenge_id: ChallengeId,
    format: files.Format = None,
    delimiter: files.Delimiter = None,
) -> wire.ContestReport | Response:
    """Rank a contest with the luck taken out. Each call marks games for about 2 s."""
    wants_file = files.is_wanted(call, format)
    results = await report.mark(call.service, call.caller, challenge_id, wants_file=wants_file)
    if wants_file:
        file = report.as_file(results, delimiter or "comma")
        return files.download(results.contest.name, "report", file)
    return results.reply
