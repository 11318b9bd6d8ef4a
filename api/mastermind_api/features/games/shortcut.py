"""The guess route without FastAPI's routing and its search for arguments, for speed.

It calls the same function, and a test shows that it answers exactly as the plain route does.
"""

from starlette.types import ASGIApp, Receive, Scope, Send

from mastermind_api.features.games.routes import make_guess, router
from mastermind_api.http.problems import respond
from mastermind_api.http.routing import LenientRoute
from mastermind_api.http.validation import validate
from mastermind_api.model.errors import InternalError
from mastermind_api.wire.games import NewGuess
from mastermind_core import MastermindError

(_PLAIN,) = [r for r in router.routes if isinstance(r, LenientRoute) and r.endpoint is make_guess]


class GuessShortcut:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = (
            scope["path"].removeprefix(scope["root_path"]) if scope.get("method") == "POST" else ""
        )
        if not (match := _PLAIN.path_regex.match(path)):
            return await self._app(scope, receive, send)
        scope["route"] = _PLAIN
        try:
            call = await _PLAIN.read(scope, receive)
            response = await make_guess(call, match["id"], validate(NewGuess, call.fields))
        except MastermindError as refusal:
            response = respond(refusal)
        except Exception:
            await respond(InternalError())(scope, receive, send)
            raise  # For the log, as FastAPI does.
        return await response(scope, receive, send)
