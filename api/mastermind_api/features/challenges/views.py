"""A challenge as a reply."""

from mastermind_api.model.clock import Micros, as_datetime
from mastermind_api.service import views
from mastermind_api.wire import challenges as wire
from mastermind_core.challenges import Challenge


def challenge_view(challenge: Challenge, now: Micros) -> wire.Challenge:
    return wire.Challenge(
        id=challenge.id,
        **views.board(challenge.rules),
        name=challenge.name,
        rounds=challenge.rounds,
        same_codes=challenge.same_codes,
        closes_at=None if challenge.closes_at is None else as_datetime(challenge.closes_at),
        host_id=challenge.host_id,
        joinable=challenge.joinable,
        closed=challenge.is_closed(now),
    )
