"""The one place that turns a stored game into a reply. The core says what may be shown."""

from typing import Any

from mastermind_api.model.clock import as_datetime
from mastermind_api.model.records import StoredGame
from mastermind_api.wire import games as wire
from mastermind_core import Rules, daily, secrecy
from mastermind_core.share import share_text

Fields = dict[str, Any]


def game(stored: StoredGame) -> wire.Game:
    return wire.Game(id=stored.id, guesses=_guesses(stored), **_state(stored))


def summary(stored: StoredGame) -> wire.GameSummary:
    return wire.GameSummary(id=stored.id, **_state(stored))


def guesses(stored: StoredGame) -> wire.GuessList:
    return wire.GuessList(items=_guesses(stored))


def last_guess(stored: StoredGame) -> wire.GuessResult:
    return wire.GuessResult(**_guess(stored, len(stored.guessed_at) - 1), **_outcome(stored))


def watched(stored: StoredGame) -> wire.WatchedGame:
    """Without the id, which would let a spectator play."""
    played = _guesses(stored)
    if not secrecy.shows_guesses(stored.kind, to_spectator=True):
        played = [guess | {"guess": None} for guess in played]
    return wire.WatchedGame(id=None, guesses=played, **_state(stored, to_spectator=True))


def board(rules: Rules) -> Fields:
    return {name: getattr(rules, name) for name in wire.Board.__pydantic_fields__}


def _outcome(stored: StoredGame, to_spectator: bool = False) -> Fields:
    shown = secrecy.shows_code(stored.game, stored.kind, to_spectator=to_spectator)
    return {
        "status": stored.game.status.value,
        "attempts_left": stored.game.attempts_left,
        "code": stored.game.code if shown else None,
        "salt": stored.salt if shown else None,
    }


def _guesses(stored: StoredGame) -> list[Fields]:
    return [_guess(stored, index) for index in range(len(stored.guessed_at))]


def _guess(stored: StoredGame, index: int) -> Fields:
    guess, exact, misplaced = stored.game.turns[index]
    return {
        "attempt": index + 1,
        "guess": guess,
        "exact": exact,
        "misplaced": misplaced,
        "created_at": as_datetime(stored.guessed_at[index]),
    }


def _state(stored: StoredGame, to_spectator: bool = False) -> Fields:
    finished_at = share = None
    if stored.game.is_over:
        finished_at = as_datetime(stored.updated_at)  # An ended game never changes.
        share = share_text(stored.game, stored.hints_used, daily.date_of(stored.kind.challenge_id))
    return {
        **board(stored.game.rules),
        **_outcome(stored, to_spectator),
        "attempts": len(stored.game.turns),
        "commitment": secrecy.commitment(stored.game, stored.salt),
        "created_at": as_datetime(stored.created_at),
        "finished_at": finished_at,
        "hints_used": stored.hints_used,
        "player_id": stored.player_id,
        "challenge": stored.kind.challenge_id,
        "watch_id": stored.watch_id,
        "share": share,
    }
