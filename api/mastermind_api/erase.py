"""Deleting a game, a duel, a group or a player with all that follows, on request or for `prune`."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from mastermind_api import play
from mastermind_api.clock import Micros
from mastermind_api.db.transfer import Progress
from mastermind_api.duels.store import StoredDuel
from mastermind_api.games.store import GUESSES_AT_ONCE, StoredGame
from mastermind_api.players.store import Player
from mastermind_api.service.pruning import Pruning
from mastermind_api.service.unit import UnitOfWork
from mastermind_core.groups import Group

Step = Callable[[Micros, str, UnitOfWork], bool]
"""Does some of the removal of one id, if it is still idle. True when nothing is left to do."""


def game(unit: UnitOfWork, stored: StoredGame) -> None:
    unit.games.delete(stored)
    if entered := play.entry_of(unit, stored):
        play.recount(unit, *entered, stored, None)
    play.update_duel(unit, stored)


def duel(unit: UnitOfWork, stored: StoredDuel) -> None:
    """Deletes a duel that has no games. If it was a rematch, another can then be offered."""
    unit.duels.delete(stored)
    unit.replies.forget(stored.id)
    if stored.duel.previous_id and (previous := unit.duels.get(stored.duel.previous_id)):
        unit.duels.save(previous.after(previous.duel.followed_by(None)))


def group(unit: UnitOfWork, deleted: Group) -> None:
    unit.groups.delete(deleted)
    unit.replies.forget(deleted.id)


def member(unit: UnitOfWork, left: Group, player_id: str) -> None:
    if found := unit.members.find(left, player_id):
        unit.members.delete(found)
        unit.groups.save(left.with_one_member_less())


def part_of_player(unit: UnitOfWork, player: Player) -> bool:
    """Does one part of an erasure, and gives True once the player is gone.

    Duels and games go a few at a time, so that other players never wait long. The player goes
    last, so an erasure that was cut short can be asked for again.
    """
    if _unseat_some(unit, player.id):
        return False
    some, is_done = unit.games.some_of_player(player.id)
    unit.load_related(some)
    for stored in some:
        game(unit, stored)
    if not (is_done and _settle_groups(unit, player.id)):
        return False
    unit.players.delete(player)
    return True


def _settle_groups(unit: UnitOfWork, player_id: str) -> bool:
    """Takes a player out of their groups, and passes on some of their own. True if that is all."""
    for joined in unit.groups.get_all(unit.members.group_ids_of(player_id)):
        member(unit, joined, player_id)
    owned, is_all = unit.groups.some_of_owner(player_id)
    for one in owned:
        if (heir := unit.members.earliest(one)) is None:
            group(unit, one)
        else:
            unit.groups.save(one.passed_to(heir.player_id))
    return is_all


def _unseat_some(unit: UnitOfWork, player_id: str) -> bool:
    """Take a player who is being erased out of a few duels. False if there were none left."""
    seated, guesses = unit.duels.some_of_player(player_id), 0
    # Waiting duels go last, because deleting a rematch also changes the duel before it.
    for stored in sorted(seated, key=lambda stored: stored.duel.is_waiting):
        if stored.duel.is_waiting or stored.duel.computer:  # No other person played in it.
            for played in unit.games.get_all(stored.duel.game_ids):
                unit.games.delete(played)
                guesses += len(played.guessed_at)
            duel(unit, stored)
        elif (index := stored.duel.index_of(player_id)) is not None:
            unit.duels.save(stored.after(stored.duel.without_player(index)))
            # Each reply but the duel's first may show the erased player's name.
            unit.replies.forget(stored.id, but_its_creation=True)
        if guesses > GUESSES_AT_ONCE:
            break
    return bool(seated)


def prune_players(pruning: Pruning, progress: Progress, *, dry_run: bool) -> Mapping[str, int]:
    """How many games, players, challenges and duels went."""
    idle = pruning.find_idle()
    if dry_run:
        counts = {name: len(getattr(idle, name)) for name in ("players", "challenges", "duels")}
        return Counter(games=idle.games, **counts)
    steps: list[tuple[str, Step, Sequence[str]]] = [
        ("players", _erase_player, idle.players),
        ("challenges", _delete_challenge, idle.challenges),
        ("duels", _delete_duel, idle.duels),
    ]
    for name, step, ids in steps:
        jobs = [partial(step, pruning.since, id) for id in ids]
        for done in pruning.run(jobs):
            progress(name, done, len(ids))
    return pruning.deleted


def _erase_player(since: Micros, player_id: str, unit: UnitOfWork) -> bool:
    player = unit.players.get(player_id)
    if player is None or not unit.players.is_idle(player, since):
        return True
    # Revoke their tokens first, so that they cannot return to a half-erased account.
    for token in unit.tokens.of_player(player_id):
        unit.tokens.delete(token)
    return part_of_player(unit, player)


def _delete_challenge(since: Micros, challenge_id: str, unit: UnitOfWork) -> bool:
    if (stored := unit.challenges.get(challenge_id)) and unit.challenges.is_unused(stored, since):
        unit.challenges.delete(stored)
        unit.replies.forget(challenge_id)
    return True


def _delete_duel(since: Micros, duel_id: str, unit: UnitOfWork) -> bool:
    if (stored := unit.duels.get(duel_id)) and unit.duels.is_unused(stored, since):
        duel(unit, stored)
    return True
