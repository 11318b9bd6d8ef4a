from mastermind_api.features.tokens import changes
from mastermind_api.http.call import Call
from mastermind_api.http.openapi import describe
from mastermind_api.http.routing import new_router
from mastermind_api.model import errors
from mastermind_api.wire import players as wire

router = new_router("players")


@router.post(
    "/players/me/tokens",
    status_code=201,
    openapi_extra=describe(errors.TooManyTokens, token="required"),
)
async def create_token(call: Call) -> wire.NewToken:
    """Get one more token, for another device."""
    return await changes.add(call.service, call.caller)


@router.delete("/players/me/tokens", openapi_extra=describe(token="required"))
async def revoke_other_tokens(call: Call) -> None:
    """Sign out everywhere else: every token of yours but this one stops working."""
    await changes.revoke_others(call.service, call.caller)
