"""Whether this worker can use the database."""

import asyncio
from typing import Any

from mastermind_api.db.repository import new_id
from mastermind_api.games import store as games
from mastermind_api.service.access import Caller
from mastermind_api.service.service import Service
from mastermind_api.service.unit import Expected


class Readiness:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._trial: asyncio.Future[Any] | None = None

    async def check(self, caller: Caller) -> None:
        """Raises unless a read and a commit succeed. Callers that come together share one trial."""
        if self._trial is None or self._trial.done():
            service, no_game = self._service, new_id()
            charge = service.quotas.of(caller.address).charge
            self._trial = asyncio.gather(
                service.reader.read(lambda snapshot: games.find_all(snapshot, [no_game]), charge),
                service.writer.submit(
                    lambda unit: unit.replies.prove_writable(), Expected(no_game), charge
                ),
            )
        await asyncio.shield(self._trial)
