"""A duel as a reply. Its games show only as a spectator sees them."""

from collections.abc import Mapping
from typing import NamedTuple

from mastermind_api.clock import as_datetime
from mastermind_api.duels.store import StoredDuel
from mastermind_api.games import views as game_views
from mastermind_api.games.store import StoredGame
from mastermind_core.errors import allows


class WholeDuel(NamedTuple):
    stored: StoredDuel
    names: Mapping[str, str]  # By player id.
    games: Mapping[str, StoredGame]


def duel(whole: WholeDuel, viewer_id: str | None) -> game_views.Fields:
    duel = whole.stored.duel
    own_index = duel.index_of(viewer_id) if viewer_id else None
    own = None if own_index is None else duel.seats[own_index]
    games = [whole.games[seat.game_id] if seat.game_id else None for seat in duel.seats]
    return {
        "id": duel.id,
        "status": duel.status.value,
        **game_views.board(duel.rules),
        "created_at": as_datetime(whole.stored.created_at),
        "players": [
            {
                "player_id": seat.player_id,
                "name": "Computer" if seat.computer else whole.names.get(seat.player_id or ""),
                "wins": duel.wins(index),
                "game": game and game_views.spectated(game),
                "must_solve_in": duel.must_solve_in(opponents and opponents.game),
                "computer": seat.computer and seat.computer.level.value,
            }
            for index, (seat, game, opponents) in enumerate(
                zip(duel.seats, games, games[::-1], strict=True)
            )
            if seat.player_id or not duel.is_waiting
        ],
        "winner": duel.winner,
        "rematch_id": duel.rematch_id,
        "you": own and {"game_id": own.game_id, "code": own.code},
        "previous_id": own and duel.previous_id,
        "can_join": viewer_id is not None and duel.has_seat_for(viewer_id),
        "can_withdraw": own_index == 0 and allows(duel.require_deletable),
        "can_rematch": own is not None and allows(duel.require_rematch),
    }
