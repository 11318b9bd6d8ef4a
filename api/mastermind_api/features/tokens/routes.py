from fastapi import Response

from mastermind_api.features.tokens import changes
from mastermind_api.http.call import Call, token_of
from mastermind_api.http.openapi import describe
from mastermind_api.http.routing import PlayerId, new_router
from mastermind_api.model import errors
from mastermind_api.wire import players as wire

router = new_router("players")


@router.post(
    "/players/me/tokens",
    status_code=201,
    openapi_extra=describe(errors.TooManyTokens, token="required"),
)
async def create_token(call: Call, body: wire.TokenRequest = wire.TokenRequest()) -> wire.NewToken:
    """Get one more token, for another device. To send it in a link, let it expire."""
    return await changes.add(call.service, call.caller, body.expires_in)


@router.post(
    "/players/me/tokens/exchange",
    status_code=201,
    response_model=wire.NewToken,
    openapi_extra=describe(errors.TooManyTokens, token="required", retries=True),
)
async def exchange_token(call: Call) -> Response:
    """Swap this token for one that lasts. A key must be a random UUID, and serves ten minutes."""
    spent, key = token_of(call.scope) or "", call.idempotency_key
    return call.send(await changes.exchange(call.service, call.caller, spent, key))


@router.delete("/players/me/tokens", openapi_extra=describe(token="required"))
async def revoke_other_tokens(call: Call) -> None:
    """Sign out everywhere else: every token of yours but this one stops working."""
    await changes.revoke(call.service, call.caller, others=True)


@router.delete("/players/me/tokens/current", openapi_extra=describe(token="required"))
async def revoke_token(call: Call) -> None:
    """Sign out here: this token stops working, even if it is your last."""
    await changes.revoke(call.service, call.caller, others=False)


@router.post(
    "/players/{id}/tokens",
    status_code=201,
    openapi_extra=describe(errors.NotYourGame, errors.NotFound, token="required"),
)
async def create_token_for(call: Call, player_id: PlayerId) -> wire.NewToken:
    """Give any player a new token, with the admin token. At their limit, an older one goes."""
    return await changes.add_for(call.service, call.caller, player_id)
