"""Making a challenge, entering it, and what its host can do to it."""

from dataclasses import replace
from datetime import datetime

from mastermind_api.challenges import views
from mastermind_api.challenges.store import StoredChallenge
from mastermind_api.clock import Micros, as_datetime, as_micros
from mastermind_api.db.kept_replies import Reply
from mastermind_api.db.repository import new_id
from mastermind_api.errors import NotFound, PlayerNotFound
from mastermind_api.players.store import Player
from mastermind_api.service import access
from mastermind_api.service.access import Caller
from mastermind_api.service.idempotency import request_key, spell_rules
from mastermind_api.service.service import Service
from mastermind_api.service.unit import UnitOfWork
from mastermind_api.wire import challenges as wire
from mastermind_core.challenges import Challenge
from mastermind_core.standings import Entrant


async def create(
    service: Service, caller: Caller, new: wire.NewChallenge, key: str | None
) -> Reply:
    access.require_token(caller)
    rules, code = new.rules_and_code()
    rounds, closes_at = 1 if new.rounds is None else new.rounds, _micros(new.closes_at)

    def work(unit: UnitOfWork, player: Player | None) -> Reply:
        host_id = access.require_known(player).id
        challenge = Challenge.create(
            *(new_id(), rules, host_id, code),
            seed=new.seed,
            rounds=rounds,
            same_codes=new.same_codes,
            waiting=bool(new.waiting),
        )
        challenge = challenge.change(new.name, None, new.hide_standings).schedule(
            unit.now, closes_at
        )
        unit.challenges.add(StoredChallenge(challenge, unit.now))
        shown = views.get(unit, challenge, caller, player, unit.now)
        return Reply(shown.model_dump_json(), True, subject_id=challenge.id)

    asked: list[object] = [spell_rules(rules), code]
    if (contest := [new.name, rounds, new.same_codes is not False, closes_at]) != [
        None,
        1,
        True,
        None,
    ]:
        # Include the seed: two seeds may give the same first code, and differ after it.
        asked += [*contest, str(new.seed) if code and rounds > 1 else None]
    asked += [flag for flag in ("hide_standings", "waiting") if getattr(new, flag)]
    return await service.answer(
        caller, request_key(key, "challenges", caller.key_owner, asked), work
    )


async def enter(service: Service, caller: Caller, asked: str, name: str | None) -> None:
    access.require_token(caller)

    def work(unit: UnitOfWork, player: Player | None) -> None:
        challenge, player = unit.challenges.named(asked, unit.now), access.require_known(player)
        unit.entrants.save(challenge.admit(unit.entrants.of(challenge, player), unit.now, name))
        unit.players.note_activity(player.id, unit.now)

    await service.write(caller, work)


async def change(
    service: Service, caller: Caller, asked: str, new: wire.ChallengeChange
) -> wire.Challenge:
    access.require_token_or_admin(caller)

    def work(unit: UnitOfWork, player: Player | None) -> wire.Challenge:
        challenge = _hosted(unit, asked, caller, player)
        unit.challenges.lock(challenge.id)
        now = service.clock()  # Read after locking, so that no counted guess is later.
        changed = challenge.change(new.name, new.joinable, new.hide_standings)
        changed = changed.set_waiting(new.waiting).schedule(now, _micros(new.closes_at), new.closed)
        unit.challenges.replace(changed)
        # A reopening may unrank the host. For the other entrants, it changes no stored rank.
        if host := unit.entrants.get(Entrant.id_of(changed.id, changed.host_id or "")):
            unit.entrants.save(changed.bring_up_to_date(host))
        return views.get(unit, changed, caller, player, now)

    return await service.write(caller, work)


async def give_join_code(service: Service, caller: Caller, asked: str) -> wire.JoinCode:
    access.require_token_or_admin(caller)

    def work(unit: UnitOfWork, player: Player | None) -> wire.JoinCode:
        challenge = unit.challenges.named(asked, unit.now)
        challenge.require_contest()
        access.require_host(challenge, caller, player)
        challenge = challenge.with_join_code(unit.now)
        unit.challenges.lock(challenge.id)
        unit.challenges.replace(challenge)
        expires_at = as_datetime(challenge.join_code_expires_at or 0)
        return wire.JoinCode(join_code=challenge.join_code or "", expires_at=expires_at)

    return await service.write(caller, work)


async def remove_player(service: Service, caller: Caller, asked: str, player_id: str) -> None:
    """A player who has not joined yet can be removed too, which keeps them out."""
    access.require_token_or_admin(caller)

    def work(unit: UnitOfWork, player: Player | None) -> None:
        challenge = _hosted(unit, asked, caller, player)
        if (removed := unit.players.get(player_id)) is None:
            raise PlayerNotFound
        _save(unit, unit.entrants.of(challenge, removed).remove())

    await service.write(caller, work)


async def restore_player(service: Service, caller: Caller, asked: str, player_id: str) -> None:
    access.require_token_or_admin(caller)

    def work(unit: UnitOfWork, player: Player | None) -> None:
        challenge = _hosted(unit, asked, caller, player)
        entrant = _entrant(unit, challenge, player_id, or_removed=True)
        if entrant.removed:
            played_at = unit.games.last_played_at(player_id, challenge.id) or unit.now
            _save(unit, entrant.restore(challenge.rounds, played_at))

    await service.write(caller, work)


async def rename_player(
    service: Service, caller: Caller, asked: str, player_id: str, name: str
) -> None:
    access.require_token_or_admin(caller)

    def work(unit: UnitOfWork, player: Player | None) -> None:
        challenge = _hosted(unit, asked, caller, player)
        _save(unit, replace(_entrant(unit, challenge, player_id, or_removed=True), name=name))

    await service.write(caller, work)


async def hand_over(
    service: Service, caller: Caller, asked: str, player_id: str, to: str, key: str | None
) -> Reply:
    """A removed player is refused, so that sending it twice never hands the entry back."""
    access.require_token_or_admin(caller)

    def work(unit: UnitOfWork, player: Player | None) -> Reply:
        challenge = _hosted(unit, asked, caller, player)
        challenge.require_hand_over(player_id, to)
        lost, found = (_entrant(unit, challenge, id) for id in (player_id, to))
        for entrant in challenge.hand_over(lost, found):
            _save(unit, entrant)
        unit.games.exchange(challenge.id, player_id, to)
        return Reply("", subject_id=challenge.id)

    once = request_key(
        key, f"challenges/{asked}/hand-over", caller.key_owner or "", [player_id, to]
    )
    return await service.answer(caller, once, work)


async def delete(service: Service, caller: Caller, asked: str) -> None:
    access.require_token_or_admin(caller)

    def work(unit: UnitOfWork, player: Player | None) -> None:
        challenge = unit.challenges.named(asked, unit.now)
        challenge.require_contest()
        access.require_host(challenge, caller, player)
        unit.challenges.lock(challenge.id)
        unit.challenges.replace(challenge.delete(service.clock()))
        unit.replies.forget(challenge.id)

    await service.write(caller, work)


def _hosted(unit: UnitOfWork, asked: str, caller: Caller, player: Player | None) -> Challenge:
    challenge = unit.challenges.named(asked, unit.now)
    access.require_host(challenge, caller, player)
    return challenge


def _entrant(
    unit: UnitOfWork, challenge: Challenge, player_id: str, *, or_removed: bool = False
) -> Entrant:
    entrant = unit.entrants.find(challenge, player_id)
    if entrant is None or entrant.entry is None:
        raise NotFound("No player of this id has entered this challenge.")
    if entrant.removed and not or_removed:
        raise NotFound("This player has been removed from the challenge. Let them back in first.")
    return entrant


def _save(unit: UnitOfWork, entrant: Entrant) -> None:
    """For a change by the host, of which the player's open pages must learn."""
    unit.entrants.save(entrant)
    unit.players.note_activity(entrant.player_id)


def _micros(moment: datetime | None) -> Micros | None:
    return None if moment is None else as_micros(moment)
