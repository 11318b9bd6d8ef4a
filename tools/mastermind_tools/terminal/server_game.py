"""A game on a server. Its text is cleaned here, so no reply can send a terminal escape codes."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from mastermind_api.client import Client, Game, ProblemError, Unreachable
from mastermind_api.wire.games import rules_shown_in
from mastermind_core import InvalidGuess, Turn
from mastermind_core.codes import Code
from mastermind_core.text import printable
from mastermind_tools.terminal.games import Missed, ShownGame

_TRY_AGAIN = "Try again: no guess will count twice."
_WORTH_A_COUNTDOWN = timedelta(hours=1)  # For a closing, in a round with no clock.


class ServerGame(ShownGame):
    def __init__(self, client: Client, game: Game, closes_at: datetime | None = None) -> None:
        """`closes_at` is its contest's."""
        super().__init__(rules_shown_in(game))
        self._client, self._id, self._closes_at = client, game.id, closes_at
        self._take(game)

    def guess(self, typed: str) -> None:
        with self._asking():
            # With its number, a guess that is typed again after a lost reply cannot count twice.
            result = self._client.guess(self._id, typed, attempt=len(self.turns) + 1)
        self.turns.append(Turn(printable(result.guess), result.exact, result.misplaced))
        self.status, self._deadline = result.status, result.deadline
        self._note_time(result.created_at)
        self.code = result.code and printable(result.code)

    def give_up(self) -> None:
        with self._asking():
            self._take(self._client.resign(self._id))

    def hint(self) -> tuple[Code, int]:
        with self._asking():
            hint = self._client.hint(self._id)
        return printable(hint.guess), hint.remaining

    def seconds_left(self) -> float | None:
        moment, noted_at = self._last_move
        # A Date header can be 2 s behind, so the exact time of the last move may be nearer.
        since_move = moment + timedelta(seconds=time.monotonic() - noted_at)
        now = max(self._client.server_time(), since_move)
        end = self._deadline
        if self._closes_at and self._closes_at < (end or now + _WORTH_A_COUNTDOWN):
            end = self._closes_at
        return (end - now).total_seconds() if end else None

    def _note_time(self, moment: datetime) -> None:
        self._last_move = moment, time.monotonic()

    def _take(self, game: Game) -> None:
        self.turns = [Turn(printable(one.guess), one.exact, one.misplaced) for one in game.guesses]
        self.status, self.timed_out, self._deadline = game.status, game.timed_out, game.deadline
        self._note_time(game.guesses[-1].created_at if game.guesses else game.created_at)
        self.code = game.code and printable(game.code)

    @contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            yield
        except Unreachable as error:
            raise Missed(f"{str(error).rstrip('.')}. {_TRY_AGAIN}") from None
        except ProblemError as problem:
            if problem.error in ("invalid-guess", "body-too-large"):
                raise InvalidGuess(printable(problem.detail), reason=problem.reason) from None
            if problem.error in ("rate-limited", "unavailable"):
                raise Missed(f"The server is busy. {_TRY_AGAIN}") from None
            if problem.error not in ("stale-attempt", "game-over"):
                raise
            with self._asking():
                self._take(self._client.game(self._id))
            why = "Time ran out" if self.timed_out else "The game had moved on"
            raise Missed(f"{why}, so that line was not played.") from None
