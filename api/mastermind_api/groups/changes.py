"""Making a group, joining and leaving it, and what its owner can do."""

from dataclasses import replace

from mastermind_api import erase
from mastermind_api.db.kept_replies import Reply
from mastermind_api.db.repository import new_id
from mastermind_api.groups import views
from mastermind_api.groups.store import Member
from mastermind_api.players.store import Player
from mastermind_api.service import access
from mastermind_api.service.access import Caller
from mastermind_api.service.idempotency import request_key
from mastermind_api.service.service import Service
from mastermind_api.service.unit import UnitOfWork
from mastermind_api.wire import groups as wire
from mastermind_core.groups import Group


async def create(service: Service, caller: Caller, new: wire.NewGroup, key: str | None) -> Reply:
    access.require_token(caller)

    def work(unit: UnitOfWork, player: Player | None) -> Reply:
        owner_id = access.require_known(player).id

        def find() -> Group | None:
            return (
                unit.groups.with_external_id(owner_id, new.external_id) if new.external_id else None
            )

        if (earlier := find()) is None:
            # This locks the owner, so a second look misses no group that another server made.
            unit.players.note_activity(owner_id, unit.now)
            earlier = find()
        if earlier is None:
            unit.groups.add(group := Group(new_id(), new.name, owner_id, unit.now, new.external_id))
        elif (group := replace(earlier, name=new.name)) != earlier:
            unit.groups.save(group)
        shown = _view(unit, group, caller, player).model_dump_json()
        return Reply(shown, created=earlier is None, subject_id=group.id)

    once = request_key(key, "groups", caller.key_owner, [new.name, new.external_id])
    return await service.answer(caller, once, work)


async def change(
    service: Service, caller: Caller, group_id: str, new: wire.GroupChange
) -> wire.Group:
    access.require_token_or_admin(caller)

    def work(unit: UnitOfWork, player: Player | None) -> wire.Group:
        access.require_owner(group := unit.groups.require(group_id), caller, player)
        unit.groups.save(group := replace(group, **new.model_dump(exclude_none=True)))
        return _view(unit, group, caller, player)

    return await service.write(caller, work)


async def delete(service: Service, caller: Caller, group_id: str) -> None:
    access.require_token_or_admin(caller)

    def work(unit: UnitOfWork, player: Player | None) -> None:
        access.require_owner(group := unit.groups.require(group_id), caller, player)
        erase.group(unit, group)

    await service.write(caller, work)


async def join(service: Service, caller: Caller, group_id: str) -> None:
    access.require_token(caller)

    def work(unit: UnitOfWork, player: Player | None) -> None:
        group, player_id = unit.groups.require(group_id), access.require_known(player).id
        if unit.members.find(group, player_id) is None:
            unit.players.note_activity(player_id, unit.now)  # It locks them while we count.
            unit.groups.save(group.admit(player_id, len(unit.members.group_ids_of(player_id))))
            unit.members.add(Member(group.id, player_id, unit.now))

    await service.write(caller, work)


async def remove(service: Service, caller: Caller, group_id: str, player_id: str) -> None:
    """`player_id` may be `me`."""
    (access.require_token if player_id == "me" else access.require_token_or_admin)(caller)

    def work(unit: UnitOfWork, player: Player | None) -> None:
        group = unit.groups.require(group_id)
        if player and player_id in ("me", player.id):
            return erase.member(unit, group, player.id)
        access.require_owner(group, caller, player)
        return erase.member(unit, group, player_id)

    await service.write(caller, work)


def _view(unit: UnitOfWork, group: Group, caller: Caller, player: Player | None) -> wire.Group:
    is_member = bool(player and unit.members.find(group, player.id))
    return views.view(group, caller, player, is_member=is_member)
