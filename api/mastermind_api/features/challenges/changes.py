"""Making a challenge, and what its host can do to it."""

from datetime import datetime

from mastermind_api.model.clock import Micros, as_micros
from mastermind_api.model.errors import PlayerNotFound
from mastermind_api.model.records import StoredChallenge, new_id
from mastermind_api.service import (
    Caller,
    Player,
    Reply,
    Service,
    UnitOfWork,
    access,
    challenge_views,
    challenges,
    idempotency,
)
from mastermind_api.service.idempotency import request_key, spell_rules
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
        host_id = access.require_known(player).id
        challenge = Challenge.create(
            new_id(), rules, host_id, code, seed=new.seed, rounds=rounds, same_codes=same_codes
        ).change(unit.now, new.name, None, closes_at)
        unit.challenges.add(StoredChallenge(challenge, unit.now))
        shown = challenge_views.get(unit, challenge, player, unit.now)
        return Reply(shown.model_dump_json(), True, subject_id=challenge.id)

    asked: list[object] = [spell_rules(rules), code]
    if (contest := [new.name, rounds, same_codes, closes_at]) != [None, 1, True, None]:
        # Two seeds may agree on round 1, and on no other.
        asked += [*contest, str(new.seed) if code and rounds > 1 else None]
    return await service.answer(
        caller, request_key(key, "challenges", caller.token_hash, asked), work
    )


async def change(
    service: Service, caller: Caller, asked: str, new: wire.ChallengeChange
) -> wire.Challenge:
    access.require_token(caller)

    def work(unit: UnitOfWork, player: Player | None) -> wire.Challenge:
        challenge = challenges.get(unit, asked)
        access.require_host(challenge, player)
        unit.challenges.lock(challenge.id)
        now = service.clock()  # Read after the lock, so it is later than every guess that counted.
        changed = challenge.change(now, new.name, new.joinable, _micros(new.closes_at))
        unit.challenges.replace(changed)
        return challenge_views.get(unit, changed, player, now)

    return await service.write(caller, work)


async def remove_player(service: Service, caller: Caller, asked: str, player_id: str) -> None:
    """It also works for a player who has not joined yet, and keeps them out."""
    access.require_token(caller)

    def work(unit: UnitOfWork, player: Player | None) -> None:
        challenge = challenges.get(unit, asked)
        access.require_host(challenge, player)
        if unit.players.get(player_id) is None:
            raise PlayerNotFound
        unit.entrants.save(challenges.entrant(unit, challenge, player_id).remove())

    await service.write(caller, work)


async def delete(service: Service, caller: Caller, asked: str) -> None:
    access.require_token_or_admin(caller)

    def work(unit: UnitOfWork, player: Player | None) -> None:
        challenge = challenges.get(unit, asked)
        challenge.require_contest()
        if not caller.is_admin:
            access.require_host(challenge, player)
        unit.challenges.lock(challenge.id)
        unit.challenges.replace(challenge.delete(service.clock()))
        idempotency.forget(unit, challenge.id)

    await service.write(caller, work)


def _micros(moment: datetime | None) -> Micros | None:
    return None if moment is None else as_micros(moment)
