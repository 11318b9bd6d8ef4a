"""Rules and kinds as columns hold them."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from sqlalchemy import Row

from mastermind_api.db.tables import RULE_NAMES
from mastermind_core import Rules
from mastermind_core.challenges import InChallenge
from mastermind_core.duels import InDuel
from mastermind_core.kinds import Kind
from mastermind_core.palette import Palette


@lru_cache(maxsize=256)  # Most games share a few sets of rules.
def rules_of(*columns: Any) -> Rules:
    """From the columns in `RULE_NAMES`, which are named as the fields of `Rules` are."""
    fields = dict(zip(RULE_NAMES, columns, strict=True))
    if fields["palette"] is not None:
        colors, names = json.loads(fields["palette"])
        fields["palette"] = Palette(colors, names and tuple(names))
    return Rules(**fields)


def rules_from_row(row: Row[Any]) -> Rules:
    return rules_of(*(getattr(row, name) for name in RULE_NAMES))


@lru_cache(maxsize=256)
def kind_of(challenge_id: str | None, round: int, duel_id: str | None, code_chosen: bool) -> Kind:
    if challenge_id is not None:
        return InChallenge(code_chosen, challenge=challenge_id, round_number=round)
    return Kind(code_chosen) if duel_id is None else InDuel(duel=duel_id)


@lru_cache(maxsize=256)
def rules_to_row(rules: Rules) -> Mapping[str, Any]:
    palette = rules.palette and json.dumps([rules.colors, rules.color_names])
    return {name: getattr(rules, name) for name in RULE_NAMES} | {"palette": palette}
