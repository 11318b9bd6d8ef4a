"""The one table that turns named errors into RFC 9457 problems."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import NamedTuple

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from mastermind_api import errors
from mastermind_api.wire.base import pointer
from mastermind_api.wire.failures import Fault, Problem
from mastermind_core import errors as core
from mastermind_core.errors import Reason

MEDIA_TYPE = "application/problem+json"
CAUSE = "mastermind.cause"  # The key in a request's scope that says why it got 503.


class ProblemType(NamedTuple):
    status: int
    error: str
    title: str

    def problem(self, detail: str) -> Problem:
        return Problem(type=f"urn:mastermind:problem:{self.error}", detail=detail, **self._asdict())


PROBLEM_TYPES: dict[type[Exception], ProblemType] = {
    errors.MalformedBody: ProblemType(400, "malformed-body", "The body cannot be read"),
    errors.TokenRequired: ProblemType(401, "token-required", "A token is required"),
    errors.InvalidToken: ProblemType(401, "invalid-token", "The token is not valid"),
    errors.NotYourGame: ProblemType(403, "not-your-game", "This belongs to another player"),
    errors.NotYourChallenge: ProblemType(403, "not-your-challenge", "Only the host can do this"),
    core.RemovedFromChallenge: ProblemType(
        403, "removed-from-challenge", "The host has removed you"
    ),
    errors.NotYourGroup: ProblemType(403, "not-your-group", "Only the owner can do this"),
    errors.UnknownUser: ProblemType(403, "unknown-user", "This token has no such user"),
    errors.GameNotFound: ProblemType(404, "game-not-found", "No such game"),
    errors.ChallengeNotFound: ProblemType(404, "challenge-not-found", "No such challenge"),
    errors.DuelNotFound: ProblemType(404, "duel-not-found", "No such duel"),
    errors.GroupNotFound: ProblemType(404, "group-not-found", "No such group"),
    errors.NotFound: ProblemType(404, "not-found", "Not found"),
    errors.MethodNotAllowed: ProblemType(405, "method-not-allowed", "Method not allowed"),
    core.GameOver: ProblemType(409, "game-over", "The game is over"),
    core.GameInProgress: ProblemType(409, "game-in-progress", "The game is still in progress"),
    core.StaleAttempt: ProblemType(409, "stale-attempt", "The guess is not for the next attempt"),
    core.NotAllowedInChallenge: ProblemType(
        409, "not-allowed-in-challenge", "A challenge forbids this"
    ),
    core.ChallengeClosed: ProblemType(409, "challenge-closed", "The challenge has closed"),
    core.ChallengeNotJoinable: ProblemType(
        409, "challenge-not-joinable", "The challenge admits no new players"
    ),
    core.ChallengeNotStarted: ProblemType(
        409, "challenge-not-started", "The challenge waits for its host"
    ),
    core.NotAllowedInDuel: ProblemType(409, "not-allowed-in-duel", "A duel forbids this"),
    core.DuelFull: ProblemType(409, "duel-full", "The duel is full"),
    core.GroupNotJoinable: ProblemType(
        409, "group-not-joinable", "The group admits no new members"
    ),
    core.GroupFull: ProblemType(409, "group-full", "The group is full"),
    core.TooManyGroups: ProblemType(409, "too-many-groups", "The player is in too many groups"),
    errors.TooManyTokens: ProblemType(409, "too-many-tokens", "The player has too many tokens"),
    errors.BodyTooLarge: ProblemType(413, "body-too-large", "The body is too large"),
    errors.InvalidRequest: ProblemType(422, "invalid-request", "The request is not valid"),
    core.InvalidGuess: ProblemType(422, "invalid-guess", "The guess is not valid"),
    core.ContradictoryHistory: ProblemType(
        422, "contradictory-history", "No code fits the history"
    ),
    core.BoardTooLarge: ProblemType(422, "board-too-large", "The board is too large to solve"),
    errors.IdempotencyKeyReused: ProblemType(
        422, "idempotency-key-reused", "The key was used for another request"
    ),
    errors.RateLimited: ProblemType(429, "rate-limited", "Too many requests"),
    errors.InternalError: ProblemType(500, "internal-error", "Something went wrong on the server"),
    errors.Unavailable: ProblemType(503, "unavailable", "The service is unavailable"),
}


class _Refusal(Response):
    cause: errors.Cause | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope[CAUSE] = self.cause
        await super().__call__(scope, receive, send)


def respond(error: core.MastermindError) -> Response:
    if isinstance(error, core.InvalidRules):
        error = errors.InvalidRequest((pointer(error.field), str(error)))
    problem_type = next(PROBLEM_TYPES[cls] for cls in type(error).__mro__ if cls in PROBLEM_TYPES)
    problem, headers = problem_type.problem(str(error)), {}
    match error:
        case errors.InvalidRequest():
            problem.errors = [Fault(pointer=at, detail=detail) for at, detail in error.faults]
        case core.InvalidGuess():
            problem.reason, problem.attempt = error.reason, error.attempt
        case errors.JoinCodeOfClosed():
            problem.reason = Reason.CLOSED
        case core.ContradictoryHistory() | core.StaleAttempt():
            problem.attempt = error.attempt
        case errors.TryLater():
            headers["Retry-After"] = str(error.retry_after)
        case errors.MethodNotAllowed():
            headers["Allow"] = error.allowed
        case errors.TokenRequired() | errors.InvalidToken():
            headers["WWW-Authenticate"] = "Bearer"
    response = _response(problem, headers)
    if isinstance(error, errors.Unavailable):
        response.cause = error.cause
    return response


def respond_to_status(status: int, detail: str, headers: Mapping[str, str] | None) -> Response:
    """For an `HTTPException`. Its `error` is made from the name of its status."""
    title = HTTPStatus(status).phrase
    return _response(
        ProblemType(status, title.lower().replace(" ", "-"), title).problem(detail), headers
    )


def _response(problem: Problem, headers: Mapping[str, str] | None) -> _Refusal:
    body = problem.model_dump_json(exclude_none=True) + "\n"
    return _Refusal(body, problem.status, headers, MEDIA_TYPE)
