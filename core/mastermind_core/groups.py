"""A group: a standing circle of players, with a table of how they do in the daily."""

from dataclasses import dataclass, replace

from mastermind_core.errors import GroupFull, GroupNotJoinable, TooManyGroups

MAX_MEMBERS = 1000
MAX_GROUPS = 100  # Of which one player is a member.
MAX_DATES = 366  # In one table.
MAX_DATES_SHOWN = 31  # A longer table has no cell for each day.


@dataclass(frozen=True, slots=True)
class Group:
    id: str
    name: str
    owner_id: str
    created_at: int
    external_id: str | None = None  # The owner's own id for it, such as a chat channel's.
    joinable: bool = True
    member_count: int = 0

    def admit(self, player_id: str, groups_joined: int) -> "Group":
        """The group with one more member. Its owner can join even while the door is shut."""
        if not self.joinable and player_id != self.owner_id:
            raise GroupNotJoinable("This group's owner admits no new members.")
        if self.member_count >= MAX_MEMBERS:
            raise GroupFull(f"This group has {MAX_MEMBERS:,} members, the most allowed.")
        if groups_joined >= MAX_GROUPS:
            raise TooManyGroups(f"A player is in at most {MAX_GROUPS} groups. Leave one first.")
        return replace(self, member_count=self.member_count + 1)

    def with_one_member_less(self) -> "Group":
        return replace(self, member_count=self.member_count - 1)

    def passed_to(self, owner_id: str) -> "Group":
        return replace(self, owner_id=owner_id, external_id=None)
