from mastermind_api.wire.failures import Problem
from mastermind_core import MastermindError


class ClientError(MastermindError):
    """The base of everything that the client raises."""


class Unreachable(ClientError):
    """No Mastermind server answered, even after the retries."""


class ProblemError(ClientError):
    """The server refused. `error` is the stable name to test, such as `game-over`."""

    def __init__(self, problem: Problem, retry_after: float | None = None) -> None:
        super().__init__(problem, retry_after)
        self.status, self.error, self.detail = problem.status, problem.error, problem.detail
        self.errors, self.attempt = problem.errors or [], problem.attempt
        self.reason, self.retry_after = problem.reason, retry_after

    def __str__(self) -> str:
        return self.detail
