"""Puts the service, its routes and its middleware together."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from starlette.types import Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from mastermind_api.challenges import routes as challenges
from mastermind_api.clock import Clock, now
from mastermind_api.db.migration import migrate
from mastermind_api.db.urls import parse_url
from mastermind_api.duels import routes as duels
from mastermind_api.errors import InternalError
from mastermind_api.games import routes as games
from mastermind_api.games.sweep import OverdueGames
from mastermind_api.groups import routes as groups
from mastermind_api.http import container, openapi
from mastermind_api.http.gate import Gate
from mastermind_api.http.handlers import add_handlers
from mastermind_api.http.problems import respond
from mastermind_api.http.routing import SERVICE
from mastermind_api.metrics import METRICS, Metrics, SafeGauge
from mastermind_api.news import routes as news
from mastermind_api.operations import routes as operations
from mastermind_api.page import add_page
from mastermind_api.players import routes as players
from mastermind_api.qr_codes import routes as qr_codes
from mastermind_api.service.service import Service
from mastermind_api.service.solver_pool import Solver, SolverPool
from mastermind_api.settings import Settings
from mastermind_api.solving import routes as solving

_DESCRIPTION = """\
Break a secret code of letters. `POST /games` starts a game, and `POST /games/{id}/guesses` scores
a guess as `exact` and `misplaced` pegs. Neither needs a token.

A body is JSON or a form, whatever its `Content-Type`. Every failure is an RFC 9457 problem with a
stable `error`. Ignore fields and enum values that you do not know: later releases add some.
"""
_NOT_STARTED = (
    "Mastermind's lifespan is not running. Give it to the app that mounts it, as in "
    "`FastAPI(lifespan=game.lifespan)`; in a test, use `with TestClient(...)`."
)
_ROUTERS = (
    *(games.router, solving.router, players.router, challenges.router, duels.router),
    *(games.live, news.router, groups.router, qr_codes.router, operations.router),
)
# They are tried in this order, so the busiest come first.
_ROUTES: list[Any] = [route for router in _ROUTERS for route in router.routes]

log = logging.getLogger("mastermind")


class App:
    """The service as an ASGI app. It changes nothing in its process, so several can share one."""

    def __init__(
        self,
        settings: Settings,
        *,
        clock: Clock = now,
        solver: Callable[[SafeGauge], Solver] = SolverPool,
        metrics_folder: str | None = None,
    ) -> None:
        self._url = parse_url(settings.database_url)
        self._metrics = metrics = Metrics(metrics_folder)
        self._new_service: Callable[[], Service] = lambda: Service(
            settings, clock, solver(metrics.solver_queue), metrics
        )
        self._service: Service | None = None
        gate: Any = Gate(create_api(self.lifespan), _ROUTES, settings, metrics)
        self._app: Any = ProxyHeadersMiddleware(gate, container.trusted_proxies(settings))

    @asynccontextmanager
    async def lifespan(self, _: object = None) -> AsyncIterator[None]:
        """Migrates the database, and runs the service until the block ends."""
        await asyncio.to_thread(migrate, self._url)
        async with self._running():
            yield

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._service is None and scope["type"] == "http":
            log.error(_NOT_STARTED)
            await respond(InternalError(_NOT_STARTED))(scope, receive, send)
            return
        # Copy the scope: we change it, and the server or a host app may still read the original.
        scope = {**scope, SERVICE: self._service, METRICS: self._metrics, "route": None}
        await self._app(scope, receive, send)

    @asynccontextmanager
    async def _running(self) -> AsyncIterator[Service]:
        self._service = service = self._new_service()
        service.repeat(OverdueGames(service).end_some, seconds=0.5)
        try:
            yield service
        finally:
            self._service = None
            await service.close()


def create_api(lifespan: object = None) -> FastAPI:
    api = FastAPIOffline(
        title="Mastermind",
        version=version("mastermind-api"),
        description=_DESCRIPTION,
        redoc_url=None,
        redirect_slashes=False,
        swagger_ui_parameters={"validatorUrl": None},
        # Traces would leak game ids.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        lifespan=lifespan,
    )
    add_page(api)  # First, as a visit asks for many files, and routes are tried in order.
    for router in _ROUTERS:
        api.include_router(router)
    add_handlers(api, _ROUTES)
    openapi.install(api)
    return api
