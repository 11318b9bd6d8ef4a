"""Changes that need the solver. It runs between two transactions, never inside one."""

from collections.abc import Callable
from typing import Any, Protocol

from mastermind_api.model.errors import Cause, Unavailable
from mastermind_api.model.records import Player
from mastermind_api.runtime.solver_pool import Function
from mastermind_api.service.service import Service
from mastermind_api.steps.access import Caller
from mastermind_api.steps.idempotency import Reply, RequestKey
from mastermind_api.storage.transactions.batch import UnitOfWork

_MAX_QUESTIONS = 3


class Ask(Protocol):
    def __call__(self, function: Function, *arguments: object) -> dict[str, Any]:
        """The solver's answer. If there is none yet, the job is undone, and run again with it."""


class _Unanswered(Exception):
    pass


async def answer(
    service: Service,
    caller: Caller,
    key: RequestKey | None,
    work: Callable[[UnitOfWork, Player | None, Ask], Reply],
    game_id: str | None = None,
) -> Reply:
    """As `Service.answer`. A replay or a refusal costs the solver nothing."""
    answers: dict[tuple[object, ...], dict[str, Any]] = {}

    def ask(function: Function, *arguments: object) -> dict[str, Any]:
        if (function, *arguments) not in answers:  # Not asked yet, or the game has changed.
            raise _Unanswered(function, *arguments)
        return answers[(function, *arguments)]

    while True:
        try:
            return await service.answer(
                caller, key, lambda unit, player: work(unit, player, ask), game_id
            )
        except _Unanswered as unanswered:
            question = unanswered.args
        if len(answers) == _MAX_QUESTIONS:
            detail = "The game kept changing while the solver worked on it. Ask again."
            raise Unavailable(detail, Cause.CONTENTION)
        answers[question] = await service.solver.run(caller.address, *question)
