"""The service's own named errors. `http.problems` gives each its status."""

from enum import StrEnum

from mastermind_core import MastermindError


class SetupError(MastermindError):
    """The service cannot start or go on: a bad setting, a busy port, an unusable database."""


class MalformedBody(MastermindError):
    pass


class BodyTooLarge(MastermindError):
    pass


class InvalidRequest(MastermindError):
    """Each fault is a JSON pointer and what is wrong there."""

    def __init__(self, *faults: tuple[str, str]) -> None:
        super().__init__(" ".join(detail for _, detail in faults))
        self.faults = faults


class IdempotencyKeyReused(MastermindError):
    pass


class TokenRequired(MastermindError):
    pass


class InvalidToken(MastermindError):
    pass


class TooManyTokens(MastermindError):
    pass


class NotYourGame(MastermindError):
    pass


class NotYourChallenge(MastermindError):
    pass


class NotYourGroup(MastermindError):
    pass


class UnknownUser(MastermindError):
    def __init__(self) -> None:
        super().__init__(
            "This token has no user with the external id in Mastermind-User. "
            "POST /players/me/users makes one."
        )


class NotFound(MastermindError):
    pass


class PlayerNotFound(NotFound):
    def __init__(self) -> None:
        super().__init__("No player has this id.")


class GameNotFound(MastermindError):
    def __init__(self) -> None:
        super().__init__("No game has this id: it is mistyped, or the game was deleted.")


class ChallengeNotFound(MastermindError):
    pass


class JoinCodeOfClosed(ChallengeNotFound):
    def __init__(self) -> None:
        super().__init__(
            "This code's challenge has closed. It is now found only by its id or its link."
        )


class DuelNotFound(MastermindError):
    def __init__(self) -> None:
        super().__init__("No duel has this id: it is mistyped, or the duel was withdrawn.")


class GroupNotFound(MastermindError):
    def __init__(self) -> None:
        super().__init__("No group has this id: it is mistyped, or the group was deleted.")


class MethodNotAllowed(MastermindError):
    def __init__(self, allowed: str) -> None:
        super().__init__(f"This path takes only these methods: {allowed}.")
        self.allowed = allowed


class TryLater(MastermindError):
    def __init__(self, message: str, retry_after: int = 1) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class RateLimited(TryLater):
    pass


class Cause(StrEnum):
    """Why a request got 503, as the metrics name it."""

    DATABASE = "database"
    WRITE_QUEUE = "write_queue"
    READ_QUEUE = "read_queue"
    CONTENTION = "contention"
    SOLVER = "solver"
    STREAMS = "streams"
    ADDRESS = "address"


class Unavailable(TryLater):
    def __init__(self, message: str, cause: Cause, retry_after: int = 1) -> None:
        super().__init__(message, retry_after)
        self.cause = cause


class OtherRelease(Unavailable):
    def __init__(self) -> None:
        detail = "The database now belongs to another release. Try again once this one is replaced."
        super().__init__(detail, Cause.DATABASE)


class InternalError(MastermindError):
    def __init__(self, message: str = "The server failed, and has logged why. Try again.") -> None:
        super().__init__(message)
