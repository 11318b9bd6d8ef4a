"""A group as a reply."""

from mastermind_api.clock import as_datetime
from mastermind_api.players.store import Player
from mastermind_api.service import access
from mastermind_api.wire import groups as wire
from mastermind_core.errors import allows
from mastermind_core.groups import Group


def view(
    group: Group, caller: access.Caller, player: Player | None, *, is_member: bool
) -> wire.Group:
    return wire.Group(
        id=group.id,
        name=group.name,
        owner_id=group.owner_id,
        joinable=group.joinable,
        member_count=group.member_count,
        created_at=as_datetime(group.created_at),
        is_member=is_member,
        can_manage=allows(access.require_owner, group, caller, player),
    )
