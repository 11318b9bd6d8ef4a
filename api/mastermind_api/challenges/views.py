"""A challenge as a reply, with what its caller may do there."""

from collections.abc import Iterable, Mapping, Sequence

from mastermind_api.challenges import store
from mastermind_api.challenges.rankings import StandingsRow
from mastermind_api.clock import Micros, as_datetime
from mastermind_api.games import views as game_views
from mastermind_api.players import store as players
from mastermind_api.players.store import Player
from mastermind_api.service import access
from mastermind_api.service.reader import Snapshot
from mastermind_api.service.unit import UnitOfWork
from mastermind_api.wire import challenges as wire
from mastermind_core.challenges import Challenge
from mastermind_core.errors import allows
from mastermind_core.standings import Entrant


def read(
    snapshot: Snapshot,
    challenges: Sequence[Challenge],
    caller: access.Caller,
    player: Player | None,
    now: Micros,
) -> list[wire.Challenge]:
    entered = (
        store.entrants_of(snapshot, player.id, [one.id for one in challenges]) if player else {}
    )
    hosts = host_names(snapshot, challenges)
    return [view(one, caller, player, entered.get(one.id), hosts, now) for one in challenges]


def host_names(snapshot: Snapshot, challenges: Iterable[Challenge]) -> dict[str, str]:
    """By player."""
    return players.names(snapshot, _hosts_to_name(challenges))


def _hosts_to_name(challenges: Iterable[Challenge]) -> set[str]:
    """A challenge with no name of its own goes by its host's."""
    return {one.host_id for one in challenges if one.host_id and not one.name}


def get(
    unit: UnitOfWork,
    challenge: Challenge,
    caller: access.Caller,
    player: Player | None,
    now: Micros,
) -> wire.Challenge:
    entrant = player and unit.entrants.get(Entrant.id_of(challenge.id, player.id))
    hosts = unit.players.get_all(list(_hosts_to_name([challenge])))
    return view(challenge, caller, player, entrant, {host.id: host.name for host in hosts}, now)


def view(
    challenge: Challenge,
    caller: access.Caller,
    player: Player | None,
    entrant: Entrant | None,
    host_names: Mapping[str, str],
    now: Micros,
) -> wire.Challenge:
    entrant = entrant or (player and challenge.newcomer(player.id, player.name))
    return wire.Challenge(
        id=challenge.id,
        **game_views.board(challenge.rules),
        name=challenge.name,
        rounds=challenge.rounds,
        same_codes=challenge.same_codes,
        closes_at=None if challenge.closes_at is None else as_datetime(challenge.closes_at),
        host_id=challenge.host_id,
        host_name=None if challenge.name else host_names.get(challenge.host_id or ""),
        joinable=challenge.joinable,
        closed=challenge.is_closed(now),
        hide_standings=challenge.hide_standings,
        waiting=challenge.waiting,
        entry=entrant and entrant.entry,
        entry_name=entrant.name if entrant and entrant.entry else None,
        can_start=entrant is not None and allows(challenge.require_start, entrant, now),
        can_guess=entrant is not None and allows(challenge.require_guess, entrant, None, now),
        can_enter=entrant is not None and allows(challenge.require_entry, entrant, now),
        can_manage=allows(access.require_host, challenge, caller, player),
    )


def standings_row(contest: Challenge, row: StandingsRow) -> wire.Entrant:
    return wire.Entrant.model_validate(row.up_to_date(contest), from_attributes=True)
