"""A task's parameters. Inspect reads each `-T` value as YAML, which changes some texts."""

from datetime import date
from typing import Any

from mastermind_api.wire.base import validate
from mastermind_api.wire.games import ShapeFields
from mastermind_core import InvalidRules, Rules
from mastermind_core.seeds import MAX_SEED
from mastermind_tools.measuring import MAX_GAMES


def count_of(games: object) -> int:
    if type(games) is not int or not 1 <= games <= MAX_GAMES:
        raise InvalidRules(f"games must be a whole number from 1 to {MAX_GAMES:,}.", "games")
    return games


def seed_of(seed: object) -> str:
    """As `evaluate --seed` would have got it."""
    if isinstance(seed, list):  # Text with commas.
        seed = ",".join(map(str, seed))
    if type(seed) not in (str, int, date) or not 1 <= len(str(seed)) <= MAX_SEED:
        raise _needs_quotes("seed", "1.50")
    return str(seed)


def rules_of(fields: type[ShapeFields], given: dict[str, Any]) -> Rules:
    if type(colors := given.get("colors")) is int:
        # YAML reads 012345 as octal. So a number is refused if it could have been typed that way.
        as_octal = f"0{colors:o}"
        if len(set(as_octal)) == len(as_octal):
            raise _needs_quotes("colors", "012345")
        given = given | {"colors": str(colors)}
    return validate(fields, given).rules()


def _needs_quotes(name: str, example: str) -> InvalidRules:
    return InvalidRules(f"{name} must be text. Quote it twice: -T \"{name}='{example}'\"", name)
