"""The guess route without FastAPI's search for arguments, which costs a quarter of its rate.

It calls the same function, and a test shows that it answers exactly as the plain route does.
"""

from fastapi import Request
from starlette.routing import Match, Route
from starlette.types import Receive, Scope, Send

from mastermind_api.features.games.routes import make_guess, router
from mastermind_api.http.routing import LenientRoute
from mastermind_api.http.validation import validate
from mastermind_api.wire.games import NewGuess

(_PLAIN,) = [r for r in router.routes if isinstance(r, LenientRoute) and r.endpoint is make_guess]


class _Shortcut(Route):
    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        if scope.get("method") == "POST":
            path = scope["path"].removeprefix(scope["root_path"])
            if match := self.path_regex.match(path):
                return Match.FULL, {"route": _PLAIN, "path_params": match.groupdict()}
        return Match.NONE, {}

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        call = await _PLAIN.read(Request(scope, receive))
        response = await make_guess(call, call.path_params["id"], validate(NewGuess, call.fields))
        await response(scope, receive, send)


ROUTE = _Shortcut(_PLAIN.path, make_guess, methods=["POST"], include_in_schema=False)
