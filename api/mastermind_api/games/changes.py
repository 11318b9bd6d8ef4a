"""Changing games. Each use case reads top to bottom: load, ask the rules, save, answer."""

from functools import partial

from mastermind_api import erase, play
from mastermind_api.challenges.store import StoredChallenge
from mastermind_api.clock import Micros
from mastermind_api.db.kept_replies import Reply
from mastermind_api.errors import InvalidRequest
from mastermind_api.games import views
from mastermind_api.games.store import StoredGame
from mastermind_api.players.store import Player
from mastermind_api.service import access
from mastermind_api.service.access import Caller
from mastermind_api.service.idempotency import request_key, spell_guess, spell_rules
from mastermind_api.service.service import Service
from mastermind_api.service.unit import UnitOfWork
from mastermind_api.wire.games import NewGame, NewGuess
from mastermind_core import Game
from mastermind_core.kinds import Kind
from mastermind_core.text import narrow


async def guess(
    service: Service, caller: Caller, game_id: str, new: NewGuess, key: str | None, arrived: Micros
) -> Reply:
    def work(unit: UnitOfWork, _: Player | None) -> Reply:
        move = partial(Game.play, typed=new.guess, attempt=new.attempt)
        stored = play.advance(unit, play.current(unit, game_id, arrived), move, is_guess=True)
        return Reply(views.last_guess(stored), created=True, game_id=game_id)

    once = (
        request_key(key, "guesses", game_id, spell_guess(new.guess, new.attempt)) if key else None
    )
    return await service.answer(caller, once, work, game_id)


async def create(service: Service, caller: Caller, new: NewGame, key: str | None) -> Reply:
    access.refuse_admin(caller)
    if new.round is not None:
        raise InvalidRequest(("#/round", "Only a challenge has rounds. Send its id as challenge."))
    rules, code = new.rules_and_code()

    def work(unit: UnitOfWork, player: Player | None) -> Reply:
        game, kind = Game(rules, code or rules.secret()), Kind(code_chosen=code is not None)
        stored = StoredGame.new(game, kind, player.id if player else None, unit.now)
        unit.games.add(stored)
        return _whole(stored, created=True)

    once = request_key(key, "games", caller.key_owner, [spell_rules(rules), code])
    return await service.answer(caller, once, work)


async def join(service: Service, caller: Caller, new: NewGame, key: str | None) -> Reply:
    """The caller's one game in a round. Unique keys settle a race between servers."""
    access.require_token(caller)
    for name, value in new:
        if name not in ("challenge", "round") and value is not None:
            detail = f"A challenge sets the rules and the code, so leave out {name}."
            raise InvalidRequest((f"#/{name}", detail))
    asked, round = narrow(new.challenge or "").strip(), 1 if new.round is None else new.round

    def work(unit: UnitOfWork, player: Player | None) -> Reply:
        player_id = (player := access.require_known(player)).id
        challenge = unit.challenges.named(asked, unit.now)
        challenge.require_round(round)
        if unit.challenges.get(challenge.id) is None:
            unit.challenges.add(StoredChallenge(challenge, unit.now))
        entrant = unit.entrants.of(challenge, player)
        entrant.require_not_removed()
        if entrant.totals.started and (
            earlier := unit.games.of_round(player_id, challenge.id, round)
        ):
            return _whole(play.require_current(earlier, unit.now))
        stored = StoredGame.new(*challenge.start(entrant, round, unit.now), player_id, unit.now)
        unit.games.add(stored)
        play.recount(unit, challenge, entrant, None, stored)
        return _whole(stored, created=True)

    # Hash the word `daily`, not its date, so that a retry after midnight gets the first game.
    once = request_key(key, "games", caller.key_owner, asked if round == 1 else [asked, round])
    # In round 1 the player is usually new to the challenge, so there is no entrant to preload.
    return await service.answer(caller, once, work, challenge_id=asked if round > 1 else None)


async def resign(service: Service, caller: Caller, game_id: str) -> Reply:
    def work(unit: UnitOfWork, _: Player | None) -> Reply:
        return _whole(play.advance(unit, play.current(unit, game_id), Game.resign))

    return await service.answer(caller, None, work, game_id)


async def delete(service: Service, caller: Caller, game_id: str) -> None:
    def work(unit: UnitOfWork, player: Player | None) -> None:
        stored = access.require_game(unit.games.get(game_id))
        if not caller.is_admin:
            access.require_own(stored, caller, player)
            stored.kind.require_deletable()
        erase.game(unit, stored)
        if stored.player_id:
            moment = stored.updated_at if caller.is_admin else unit.now
            unit.players.note_activity(stored.player_id, moment)

    await service.write(caller, work)


def _whole(stored: StoredGame, *, created: bool = False) -> Reply:
    return Reply(views.game(stored), created, stored.id)
