"""Making a challenge, and what its host can see and do."""

from datetime import datetime
from functools import partial

from mastermind_api.application import access, challenges, idempotency, paging, views
from mastermind_api.application.access import Caller
from mastermind_api.application.idempotency import Reply, request_key, spell_rules
from mastermind_api.application.service import Service
from mastermind_api.model.clock import Micros, as_datetime, as_micros
from mastermind_api.model.errors import NotYourChallenge, PlayerNotFound
from mastermind_api.model.records import Player, StoredChallenge, new_id
from mastermind_api.storage import games
from mastermind_api.storage.batch import UnitOfWork
from mastermind_api.storage.challenges import entries, find, newest_first
from mastermind_api.storage.reader import Snapshot
from mastermind_api.wire import challenges as wire
from mastermind_core.challenges import Challenge


async def create(
    service: Service, caller: Caller, new: wire.NewChallenge, key: str | None
) -> Reply:
    access.require_token(caller)
    rules, code = new.rules_and_code()
    rounds, same_codes = 1 if new.rounds is None else new.rounds, new.same_codes is not False
    closes_at = _micros(new.closes_at)

    def work(unit: UnitOfWork, player: Player | None) -> Reply:
        host_id = access.require_holder(player).id
        challenge = Challenge.set(
            new_id(), rules, host_id, code, seed=new.seed, rounds=rounds, same_codes=same_codes
        ).change(unit.now, new.name, None, closes_at)
        unit.challenges.add(StoredChallenge(challenge, unit.now))
        return Reply(_view(challenge, unit.now).model_dump_json(), True, subject_id=challenge.id)

    asked: list[object] = [spell_rules(rules), code]
    if (contest := [new.name, rounds, same_codes, closes_at]) != [None, 1, True, None]:
        # Two seeds may agree on round 1, and on no other.
        asked += [*contest, str(new.seed) if code and rounds > 1 else None]
    return await service.answer(
        caller, request_key(key, "challenges", caller.token_hash, asked), work
    )


async def load(service: Service, caller: Caller, asked: str) -> wire.Challenge:
    def query(snapshot: Snapshot, _: Player | None) -> wire.Challenge:
        now = service.clock()
        return _view(challenges.find(asked, now, partial(find, snapshot)), now)

    return await service.read(caller, query)


async def list_page(
    service: Service, caller: Caller, limit: int, cursor: str | None
) -> wire.ChallengePage:
    access.require_token_or_admin(caller)
    before = paging.read_cursor(cursor)

    def query(snapshot: Snapshot, player: Player | None) -> wire.ChallengePage:
        found = newest_first(snapshot, player.id if player else None, before, limit + 1)
        shown, following = paging.page(found, limit, paging.newest)
        items = [_view(stored.challenge, service.clock()) for stored in shown]
        return wire.ChallengePage(items=items, next=following)

    return await service.read(caller, query)


async def list_games(
    service: Service,
    caller: Caller,
    asked: str,
    player_id: str | None,
    limit: int,
    cursor: str | None,
) -> Reply:
    access.require_token(caller)
    after = paging.read_cursor(cursor)

    def query(snapshot: Snapshot, player: Player | None) -> Reply:
        now = service.clock()
        challenge = challenges.find(asked, now, partial(find, snapshot))
        _require_host(challenge, player)
        found = entries(snapshot, challenge.id, player_id, after, limit + 1)
        size = paging.affordable((entry.attempts for entry in found), limit)
        shown, following = paging.page(found, size, lambda entry: (entry.round, entry.player_id))
        open_to_host = [entry.game_id for entry in shown if challenge.host_sees_play(now)]
        whole = games.find_all(snapshot, open_to_host)
        items = [views.hosted(entry, whole.get(entry.game_id)) for entry in shown]
        return Reply(views.as_json({"items": items, "next": following}))

    return await service.read(caller, query)


async def change(
    service: Service, caller: Caller, asked: str, new: wire.ChallengeChange
) -> wire.Challenge:
    access.require_token(caller)

    def work(unit: UnitOfWork, player: Player | None) -> wire.Challenge:
        challenge = challenges.find(asked, unit.now, unit.challenges.get)
        _require_host(challenge, player)
        unit.challenges.lock(challenge.id)
        now = service.clock()  # After the lock, and so later than every guess that has counted.
        changed = challenge.change(now, new.name, new.joinable, _micros(new.closes_at))
        unit.challenges.replace(changed)
        return _view(changed, now)

    return await service.write(caller, work)


async def remove_player(service: Service, caller: Caller, asked: str, player_id: str) -> None:
    """One who has not joined yet is kept out too."""
    access.require_token(caller)

    def work(unit: UnitOfWork, player: Player | None) -> None:
        challenge = challenges.find(asked, unit.now, unit.challenges.get)
        _require_host(challenge, player)
        if unit.players.get(player_id) is None:
            raise PlayerNotFound
        unit.entrants.save(challenges.entrant(unit, challenge, player_id).remove())

    await service.write(caller, work)


async def delete(service: Service, caller: Caller, asked: str) -> None:
    access.require_token_or_admin(caller)

    def work(unit: UnitOfWork, player: Player | None) -> None:
        challenge = challenges.find(asked, unit.now, unit.challenges.get)
        challenge.require_contest()
        if not caller.is_admin:
            _require_host(challenge, player)
        unit.challenges.lock(challenge.id)
        unit.challenges.replace(challenge.delete(service.clock()))
        idempotency.forget(unit, challenge.id)

    await service.write(caller, work)


def _require_host(challenge: Challenge, player: Player | None) -> None:
    if challenge.host_id != access.require_holder(player).id:
        raise NotYourChallenge("Only the player who made this challenge can do that.")


def _micros(moment: datetime | None) -> Micros | None:
    return None if moment is None else as_micros(moment)


def _view(challenge: Challenge, now: Micros) -> wire.Challenge:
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
