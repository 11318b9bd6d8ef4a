"""Changes that need the solver. It runs between two transactions, never inside one."""

from typing import Any

from mastermind_api.errors import Cause, Unavailable
from mastermind_api.service.access import Caller
from mastermind_api.service.service import NotYet, Service
from mastermind_api.service.solver_pool import Function

_MAX_QUESTIONS = 3

Answers = dict[tuple[object, ...], dict[str, Any]]


class Questions:
    """One request's. Its job asks them, so a replay or a refusal costs the solver nothing."""

    def __init__(self) -> None:
        self._answers: Answers = {}

    def ask(self, function: Function, *arguments: object) -> dict[str, Any]:
        """The solver's answer. If there is none yet, the job is undone, and run again with it."""
        if (function, *arguments) not in self._answers:  # Not asked yet, or the game has changed.
            raise _Unanswered(self._answers, function, *arguments)
        return self._answers[(function, *arguments)]


class _Unanswered(NotYet):
    async def prepare(self, service: Service, caller: Caller) -> None:
        answers, *question = self.args
        if len(answers) == _MAX_QUESTIONS:
            detail = "The game kept changing while the solver worked on it. Ask again."
            raise Unavailable(detail, Cause.CONTENTION)
        answers[tuple(question)] = await service.solver.run(caller.address, *question)
