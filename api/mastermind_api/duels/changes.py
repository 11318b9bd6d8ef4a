"""The use cases that change a duel. Its row's lock puts them in order, across servers."""

from mastermind_api import erase
from mastermind_api.db.kept_replies import Reply
from mastermind_api.db.repository import new_id
from mastermind_api.duels import views
from mastermind_api.duels.store import StoredDuel
from mastermind_api.errors import DuelNotFound, NotYourGame
from mastermind_api.games.store import StoredGame
from mastermind_api.games.views import as_json
from mastermind_api.players.store import Player
from mastermind_api.service import access
from mastermind_api.service.access import Caller
from mastermind_api.service.idempotency import request_key, spell_code, spell_rules
from mastermind_api.service.questions import Questions
from mastermind_api.service.service import Service
from mastermind_api.service.unit import UnitOfWork
from mastermind_api.wire.duels import NewDuel
from mastermind_core.codes import Code
from mastermind_core.duels import Computer, Duel
from mastermind_core.notation import TypedCode
from mastermind_core.strategies import Level, require_solvable


async def create(service: Service, caller: Caller, new: NewDuel, key: str | None) -> Reply:
    access.require_token(caller)
    rules = new.rules(new.code)
    code = None if new.code is None else rules.secret(new.code)
    asked: list[object] = [spell_rules(rules), code]
    if new.computer:
        require_solvable(rules)
        asked.append(new.computer.value)
    questions = Questions()

    def work(unit: UnitOfWork, player: Player | None) -> Reply:
        player_id = access.require_known(player).id
        stored = _add(unit, Duel.open(new_id(), rules, player_id, code))
        if new.computer:
            stored = _seat_computer(unit, stored, new.computer, questions)
        return _reply(unit, stored, player_id, created=True)

    once = request_key(key, "duels", caller.key_owner, asked)
    return await service.answer(caller, once, work)


async def join(
    service: Service, caller: Caller, duel_id: str, code: TypedCode | None, key: str | None
) -> Reply:
    access.require_token(caller)

    def work(unit: UnitOfWork, player: Player | None) -> Reply:
        player_id = access.require_known(player).id
        return _reply(unit, _seat(unit, _get(unit, duel_id), player_id, code), player_id)

    once = request_key(key, f"duels/{duel_id}/join", caller.key_owner, spell_code(code))
    return await service.answer(caller, once, work)


async def rematch(
    service: Service, caller: Caller, duel_id: str, code: TypedCode | None, key: str | None
) -> Reply:
    access.require_token(caller)
    questions = Questions()

    def work(unit: UnitOfWork, player: Player | None) -> Reply:
        player_id, last = access.require_known(player).id, _get(unit, duel_id)
        index = _require_seat(last, player_id)
        last.duel.require_rematch()
        if last.duel.rematch_id:
            following = _seat(unit, _get(unit, last.duel.rematch_id), player_id, code)
        else:
            following = _add(unit, last.duel.rematch(new_id(), index, code))
            unit.duels.save(last.after(last.duel.followed_by(following.id)))
            if computer := last.duel.computer:
                following = _seat_computer(unit, following, computer.level, questions)
        return _reply(unit, following, player_id)

    once = request_key(key, f"duels/{duel_id}/rematch", caller.key_owner, spell_code(code))
    return await service.answer(caller, once, work)


async def delete(service: Service, caller: Caller, duel_id: str) -> None:
    access.require_token(caller)

    def work(unit: UnitOfWork, player: Player | None) -> None:
        stored = _get(unit, duel_id)
        _require_seat(stored, access.require_known(player).id)
        stored.duel.require_deletable()
        erase.duel(unit, stored)

    await service.write(caller, work)


def _add(unit: UnitOfWork, duel: Duel) -> StoredDuel:
    unit.duels.add(stored := StoredDuel(duel, unit.now))
    # Record the activity for `prune`, since a withdrawn duel leaves no row.
    unit.players.note_activity(duel.player_ids[0], unit.now)
    return stored


def _get(unit: UnitOfWork, duel_id: str) -> StoredDuel:
    if (stored := unit.duels.get(duel_id)) is None:
        raise DuelNotFound
    return stored


def _require_seat(stored: StoredDuel, player_id: str) -> int:
    if (index := stored.duel.index_of(player_id)) is None:
        raise NotYourGame("This duel belongs to other players.")
    return index


def _seat(
    unit: UnitOfWork, stored: StoredDuel, player_id: str, code: TypedCode | None
) -> StoredDuel:
    duel = stored.duel.join(player_id, code, (new_id(), new_id()))
    return stored if duel is stored.duel else _start_games(unit, stored, duel)


def _seat_computer(
    unit: UnitOfWork, stored: StoredDuel, level: Level, questions: Questions
) -> StoredDuel:
    planned = questions.ask("plan_game", stored.duel.rules, level, stored.duel.seats[0].code)
    duel = stored.duel.against(Computer(level, planned["guesses"]), (new_id(), new_id()))
    return _start_games(unit, stored, duel, planned["code"])


def _start_games(
    unit: UnitOfWork, stored: StoredDuel, duel: Duel, planned_code: Code | None = None
) -> StoredDuel:
    for index, seat in enumerate(duel.seats):
        game = StoredGame.new(*duel.start(index, planned_code), seat.player_id, unit.now)
        unit.games.add(game._replace(id=seat.game_id or game.id))
    unit.duels.save(started := stored.after(duel))
    return started


def _reply(unit: UnitOfWork, stored: StoredDuel, viewer_id: str, created: bool = False) -> Reply:
    names = {player.id: player.name for player in unit.players.get_all(stored.duel.player_ids)}
    games = {game.id: game for game in unit.games.of_duel(stored.duel) if game}
    whole = views.WholeDuel(stored, names, games)
    return Reply(as_json(views.duel(whole, viewer_id)), created, subject_id=stored.id)
