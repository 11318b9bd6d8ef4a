"""The one place that decides what of a game may be shown, and to whom."""

import hashlib
from typing import Any

from mastermind_api.model.clock import as_datetime
from mastermind_api.model.records import StoredGame
from mastermind_api.wire import games as schemas
from mastermind_core import Rules, daily
from mastermind_core.share import share_text

Fields = dict[str, Any]


def game(stored: StoredGame) -> schemas.Game:
    return schemas.Game(id=stored.id, guesses=guesses(stored), **_state(stored))


def summary(stored: StoredGame) -> schemas.GameSummary:
    return schemas.GameSummary(id=stored.id, **_state(stored))


def guesses(stored: StoredGame) -> list[schemas.Guess]:
    return [schemas.Guess(**_guess(stored, index)) for index in range(len(stored.guessed_at))]


def last_guess(stored: StoredGame) -> schemas.GuessResult:
    return schemas.GuessResult(**_guess(stored, len(stored.guessed_at) - 1), **_outcome(stored))


def watched(stored: StoredGame) -> schemas.WatchedGame:
    """Without the id, which would let a spectator play, or anything that spoils a challenge."""
    state = _state(stored)
    played = [_guess(stored, index) for index in range(len(stored.guessed_at))]
    if stored.challenge_id is not None:
        state |= {"code": None, "salt": None}
        played = [guess | {"guess": None} for guess in played]
    return schemas.WatchedGame(
        id=None, guesses=[schemas.WatchedGuess(**g) for g in played], **state
    )


def board(rules: Rules) -> Fields:
    return {name: getattr(rules, name) for name in schemas.Board.model_fields}


def _outcome(stored: StoredGame) -> Fields:
    ended = stored.game.is_over
    return {
        "status": stored.game.status.value,
        "attempts_left": stored.game.attempts_left,
        "code": stored.game.code if ended else None,
        "salt": stored.salt if ended else None,
    }


def _guess(stored: StoredGame, index: int) -> Fields:
    guess, exact, misplaced = stored.game.turns[index]
    return {
        "attempt": index + 1,
        "guess": guess,
        "exact": exact,
        "misplaced": misplaced,
        "created_at": as_datetime(stored.guessed_at[index]),
    }


def _state(stored: StoredGame) -> Fields:
    finished_at = share = None
    if stored.game.is_over:
        finished_at = as_datetime(stored.updated_at)  # An ended game never changes.
        share = share_text(stored.game, stored.hints_used, daily.date_of(stored.challenge_id))
    return {
        **board(stored.game.rules),
        **_outcome(stored),
        "attempts": len(stored.game.turns),
        "commitment": hashlib.sha256(f"{stored.salt}:{stored.game.code}".encode()).hexdigest(),
        "created_at": as_datetime(stored.created_at),
        "finished_at": finished_at,
        "hints_used": stored.hints_used,
        "player_id": stored.player_id,
        "challenge": stored.challenge_id,
        "watch_id": stored.watch_id,
        "share": share,
    }
