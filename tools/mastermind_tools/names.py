"""Telling players of one name apart, as the page does."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from mastermind_api.client import Entrant, ReportRow

Named: TypeAlias = "Entrant | ReportRow"


def tagged(player: Named) -> str:
    return f"{player.name} #{player.player_id[:4]}"


def told_apart(players: Sequence[Named]) -> dict[str, str]:
    """By player: their name, with a tag if another has it too."""
    alike = [unicodedata.normalize("NFKC", player.name).lower() for player in players]
    uses = Counter(alike)
    return {
        player.player_id: tagged(player) if uses[name] > 1 else player.name
        for player, name in zip(players, alike, strict=True)
    }
