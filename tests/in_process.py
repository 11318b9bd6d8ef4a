"""The service in the tests' own process, with a clock and a solver that they control."""

import asyncio
import dataclasses
from datetime import datetime

from starlette.testclient import TestClient

from mastermind_api import clock
from mastermind_api.app import Settings
from mastermind_api.app.assembly import App
from mastermind_api.db.migration import newest_revision
from mastermind_api.db.transactions import RevisionGuard
from mastermind_core import solver
from tests.helpers import ADMIN_TOKEN, Shortcuts

GUARD = RevisionGuard(newest_revision())


class Clock:
    """The real time, until it is set: then it stands still."""

    moment = None

    def set(self, text):
        self.moment = round(datetime.fromisoformat(text).timestamp() * clock.SECOND)

    def __call__(self):
        return self.moment or clock.now()


class Solver:
    """The real solver, on a thread. Each question first runs the next action of `meanwhile`."""

    def __init__(self):
        self.meanwhile = []

    async def run(self, _address, function, *arguments):
        if self.meanwhile:
            await asyncio.to_thread(self.meanwhile.pop(0))
        return dataclasses.asdict(await asyncio.to_thread(getattr(solver, function), *arguments))

    def close(self):
        pass


class LocalApi(Shortcuts, TestClient):
    """It reads a reply to its end, so event streams need a real server."""

    def __init__(self, database_url, **settings):
        self.database_url, self.clock, self.solver = database_url, Clock(), Solver()
        settings = Settings(database_url=database_url, admin_token=ADMIN_TOKEN, **settings)
        app = App(settings, clock=self.clock, solver=lambda _: self.solver)
        super().__init__(app, client=("127.0.0.1", 0))
