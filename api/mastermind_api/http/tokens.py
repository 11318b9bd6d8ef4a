"""Where a request carries its token."""

from starlette.types import Scope

from mastermind_api.model.errors import InvalidToken

_PROXY_LOGINS = (b"basic", b"digest", b"negotiate", b"ntlm")


def token_of(scope: Scope) -> str | None:
    """`Mastermind-Token` wins: it exists for proxies whose own login uses `Authorization`."""
    ours = None
    for name, value in scope["headers"]:
        if name == b"mastermind-token":
            return str(value, "latin-1").strip()
        if name == b"authorization" and value.partition(b" ")[0].lower() not in _PROXY_LOGINS:
            ours = value if ours is None else ours
    if ours is None:
        return None
    scheme, _, token = str(ours, "latin-1").partition(" ")
    if scheme.lower() != "bearer" or not token:
        raise InvalidToken("Send a token as `Authorization: Bearer TOKEN`, or no such header.")
    return token.strip()
