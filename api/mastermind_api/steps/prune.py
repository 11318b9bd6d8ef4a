"""Removing idle players, challenges and duels, beside running servers."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from mastermind_api.model.clock import Micros
from mastermind_api.steps import duels, idempotency, players
from mastermind_api.storage.maintenance.prune import Pruning
from mastermind_api.storage.maintenance.transfer import Progress
from mastermind_api.storage.transactions.batch import UnitOfWork

Step = Callable[[Micros, str, UnitOfWork], bool]
"""Does some of the removal of one id, if it is still idle. True when nothing is left to do."""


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
    return players.erase_some(unit, player)


def _delete_challenge(since: Micros, challenge_id: str, unit: UnitOfWork) -> bool:
    if (stored := unit.challenges.get(challenge_id)) and unit.challenges.is_unused(stored, since):
        unit.challenges.delete(stored)
        idempotency.forget(unit, challenge_id)
    return True


def _delete_duel(since: Micros, duel_id: str, unit: UnitOfWork) -> bool:
    if (stored := unit.duels.get(duel_id)) and unit.duels.is_unused(stored, since):
        duels.delete(unit, stored)
    return True
