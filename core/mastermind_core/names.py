"""Telling players of one name apart. The page does it in the same way."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Protocol


class Named(Protocol):
    @property
    def player_id(self) -> str: ...

    @property
    def name(self) -> str: ...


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
