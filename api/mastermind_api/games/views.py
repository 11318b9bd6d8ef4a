"""The one place that turns a stored game into a reply. The core says what may be shown.

Each view is the JSON of its model in `wire`, as a test checks. Building the model only to
serialise it would take longer than reading the game.
"""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from functools import lru_cache
from typing import Any

from pydantic_core import to_json

from mastermind_api.challenges.store import HostedGameRow
from mastermind_api.clock import Micros, as_datetime
from mastermind_api.games.store import Brief, StoredGame
from mastermind_api.wire import games as wire
from mastermind_core import Rules, Status, daily, kinds
from mastermind_core.errors import allows
from mastermind_core.share import share_text
from mastermind_core.strategies import require_solvable

Fields = dict[str, Any]


def game(stored: StoredGame) -> str:
    return as_json({"id": stored.id, **_state(stored), "guesses": _guesses(stored)})


def page(games: Iterable[StoredGame], cursor: str | None, names: Mapping[str, str]) -> str:
    items = [{"id": stored.id, **_state(stored)} for stored in games]
    return as_json({"items": items, "next": cursor, "challenge_names": names})


def guesses(stored: StoredGame) -> str:
    return as_json({"items": _guesses(stored)})


def last_guess(stored: StoredGame) -> str:
    (guess,) = _guesses(stored, first=len(stored.guessed_at) - 1)
    shown = kinds.shows_code(stored.game, stored.kind, to_spectator=False)
    return as_json(
        {
            **guess,
            "status": stored.game.status.value,
            "attempts_left": stored.game.attempts_left,
            "code": stored.game.code if shown else None,
            "salt": stored.salt if shown else None,
            "deadline": _deadline(stored),
        }
    )


def watched(stored: StoredGame) -> str:
    return as_json(spectated(stored))


def spectated(stored: StoredGame) -> Fields:
    """A game as a spectator sees it: without its id, which would let them play."""
    played = _guesses(stored)
    if not kinds.shows_guesses(stored.kind, to_spectator=True):
        played = [guess | {"guess": None} for guess in played]
    return {**_state(stored, to_spectator=True), "id": None, "guesses": played}


def hosted(row: HostedGameRow, stored: StoredGame | None) -> Fields:
    """A game as its challenge's host sees it. Without `stored`, guesses and code are hidden."""
    shown = stored and kinds.shows_code(stored.game, stored.kind, to_spectator=False)
    return {
        "player_id": row.player_id,
        "name": row.name,
        "round": row.round,
        "status": row.status,
        "timed_out": row.timed_out,
        "attempts": row.attempts,
        "guesses": stored and _guesses(stored),
        "code": stored.game.code if stored and shown else None,
    }


def daily_progress(game: Brief, day: date, now: Micros) -> Fields:
    moment = as_datetime(now if game.status == Status.IN_PROGRESS else game.updated_at)
    return {
        "status": game.status,
        "attempts": game.attempts,
        "in_time": daily.is_in_time(day, moment),
    }


def of_member(game: Brief, whole: StoredGame | None, day: date, now: Micros) -> Fields:
    """A daily as a group sees it. Without `whole`, its guesses are hidden."""
    return {**daily_progress(game, day, now), "guesses": whole and _guesses(whole)}


@lru_cache(maxsize=256)
def board(rules: Rules) -> Mapping[str, Any]:
    return wire.TimedBoard.fields_of(rules)


def as_json(fields: Fields) -> str:
    return to_json(fields).decode()


def _guesses(stored: StoredGame, first: int = 0) -> list[Fields]:
    return [
        {
            "attempt": index + 1,
            "guess": guess,
            "exact": exact,
            "misplaced": misplaced,
            "created_at": as_datetime(stored.guessed_at[index]),
        }
        for index, (guess, exact, misplaced) in enumerate(stored.game.turns[first:], first)
    ]


def _deadline(stored: StoredGame) -> datetime | None:
    return as_datetime(deadline) if (deadline := stored.deadline) else None


def _state(stored: StoredGame, to_spectator: bool = False) -> Fields:
    shown = kinds.shows_code(stored.game, stored.kind, to_spectator=to_spectator)
    finished_at = share = None
    is_over = stored.game.is_over
    has_solver = allows(require_solvable, stored.game.rules)
    if is_over:
        finished_at = as_datetime(stored.updated_at)  # An ended game never changes.
        share = share_text(stored.game, stored.hints_used, daily.date_of(stored.kind.challenge_id))
    return {
        **board(stored.game.rules),
        "status": stored.game.status.value,
        "attempts": len(stored.game.turns),
        "attempts_left": stored.game.attempts_left,
        "code": stored.game.code if shown else None,
        "commitment": kinds.commitment(stored.game, stored.salt),
        "salt": stored.salt if shown else None,
        "created_at": as_datetime(stored.created_at),
        "finished_at": finished_at,
        "hints_used": stored.hints_used,
        "player_id": stored.player_id,
        "challenge": stored.kind.challenge_id,
        "watch_id": stored.watch_id,
        "share": share,
        "round": stored.kind.round,
        "duel": stored.kind.duel_id,
        "deadline": _deadline(stored),
        "timed_out": stored.game.timed_out,
        "can_hint": has_solver and not is_over and allows(stored.kind.require_hints),
        "can_review": has_solver and is_over,
    }
