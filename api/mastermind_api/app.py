"""Puts the routes and the middleware together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from starlette.types import ASGIApp

from mastermind_api.application.service import Service
from mastermind_api.features.challenges import routes as challenges
from mastermind_api.features.games import routes as games
from mastermind_api.features.live import routes as live
from mastermind_api.features.operations import routes as operations
from mastermind_api.features.players import routes as players
from mastermind_api.features.solving import routes as solving
from mastermind_api.http import openapi
from mastermind_api.http.caching import NoStore
from mastermind_api.http.cors import Cors
from mastermind_api.http.handlers import add_handlers
from mastermind_api.http.observe import Observe
from mastermind_api.http.paths import NormalPaths
from mastermind_api.http.rate_limit import RateLimit
from mastermind_api.page import add_page
from mastermind_api.server.worker import on_stop_signal, tune_worker
from mastermind_api.settings import Settings, load_settings

_DESCRIPTION = """\
Break a secret code of letters. `POST /games` starts a game, and `POST /games/{id}/guesses` scores
a guess as `exact` and `misplaced` pegs. Neither needs a token.

A body is JSON or a form, whatever its `Content-Type`. Every failure is an RFC 9457 problem with a
stable `error`. Ignore fields and enum values that you do not know: later releases add some.
"""
_FEATURES = (games, solving, players, challenges, live, operations)


def create_app() -> ASGIApp:
    """Called by uvicorn in each worker, on a database that `mastermind serve` has migrated."""
    settings = load_settings()
    api = _create_api(settings)
    # These wrap FastAPI whole, so that even its 500 is counted and gets CORS headers.
    app: ASGIApp = api if settings.rate_limit == "off" else RateLimit(api, settings.rate_limit)
    app = Observe(NoStore(app), settings.access_log)
    app = NormalPaths(app, settings.root_path, [getattr(r, "path", "") for r in api.routes])
    return Cors(app, settings.cors_origins)


def _create_api(settings: Settings) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Service]]:
        service = Service(settings)
        # Uvicorn waits for open replies before it ends the lifespan, so streams must go first.
        on_stop_signal(service.hub.close)
        tune_worker()
        try:
            yield {"service": service}
        finally:
            await service.close()

    api = FastAPIOffline(
        title="Mastermind",
        version=version("mastermind-api"),
        description=_DESCRIPTION,
        redoc_url=None,
        redirect_slashes=False,
        swagger_ui_parameters={"validatorUrl": None},
        telemetry={"tracing": False, "metrics": False, "logs": False},  # Spans would hold game ids.
        lifespan=lifespan,
    )
    # `include_router` would match every request twice, and put these behind the docs' routes.
    api.router.routes[:0] = [route for feature in _FEATURES for route in feature.router.routes]
    add_page(api, settings.root_path)
    add_handlers(api)
    openapi.complete(api.openapi())
    return api
