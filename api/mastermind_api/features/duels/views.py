"""A duel as a reply. Its games show only as a spectator sees them."""

from collections.abc import Mapping
from typing import NamedTuple

from mastermind_api.model.clock import as_datetime
from mastermind_api.model.records import StoredDuel, StoredGame
from mastermind_api.service import views


class WholeDuel(NamedTuple):
    stored: StoredDuel
    names: Mapping[str, str]  # By player id.
    games: Mapping[str, StoredGame]


def duel(whole: WholeDuel, viewer_id: str | None) -> views.Fields:
    duel = whole.stored.duel
    index = duel.index_of(viewer_id) if viewer_id else None
    own = None if index is None else duel.seats[index]
    return {
        "id": duel.id,
        "status": duel.status.value,
        **views.board(duel.rules),
        "created_at": as_datetime(whole.stored.created_at),
        "players": [
            {
                "player_id": seat.player_id,
                "name": seat.player_id and whole.names[seat.player_id],
                "wins": duel.wins(index),
                "game": seat.game_id and views.spectated(whole.games[seat.game_id]),
            }
            for index, seat in enumerate(duel.seats)
            if seat.player_id or not duel.is_waiting
        ],
        "winner": duel.winner,
        "rematch_id": duel.rematch_id,
        "you": own and {"game_id": own.game_id, "code": own.code},
    }
