from fastapi import Response

from mastermind_api.features.reports import changes, views
from mastermind_api.http import files
from mastermind_api.http.call import Call
from mastermind_api.http.openapi import describe
from mastermind_api.http.routing import ChallengeId, new_router
from mastermind_api.model.errors import ChallengeNotFound, InvalidRequest, NotYourChallenge
from mastermind_api.wire.challenges import ContestReport
from mastermind_core.errors import BoardTooLarge, NotAllowedInChallenge

router = new_router("challenges")


@router.get(
    "/challenges/{id}/report",
    response_model=ContestReport,
    responses=files.OR_CSV,
    openapi_extra=describe(
        *(ChallengeNotFound, NotYourChallenge, NotAllowedInChallenge),
        *(BoardTooLarge, InvalidRequest),
        token="required",
    ),
)
async def get_report(
    call: Call,
    challenge_id: ChallengeId,
    format: files.Format = None,
    delimiter: files.Delimiter = None,
) -> ContestReport | Response:
    """Rank a contest with the luck taken out. Each call marks games for about 2 s."""
    as_file = files.is_wanted(call, format)
    results = await changes.mark(call.service, call.caller, challenge_id, as_file=as_file)
    if as_file:
        file = views.spreadsheet(results, delimiter or "comma")
        return files.download(results.contest.name, "report", file)
    return views.report(results)
