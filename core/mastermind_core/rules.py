"""The rules of one game."""

import math
import secrets
from dataclasses import dataclass

from mastermind_core.codes import Code, gen_code, gen_colors
from mastermind_core.errors import IllegalGuess, InvalidGuess, InvalidRules
from mastermind_core.notation import TypedCode, bare_pegs, parse_code

MAX_CODE_SIZE = 32
MAX_COLORS = 26
MAX_ATTEMPTS = 1000


@dataclass(frozen=True, slots=True)
class Rules:
    """Rules that can be played: any others raise `InvalidRules`. Above 26 colours means 26."""

    code_size: int = 4
    nb_colors: int = 6
    max_attempts: int | None = None
    allow_repeats: bool = True
    hard_mode: bool = False

    def __post_init__(self) -> None:
        _require_count("code_size", self.code_size, MAX_CODE_SIZE)
        _require_count("nb_colors", self.nb_colors, None)
        if self.max_attempts is not None:
            _require_count("max_attempts", self.max_attempts, MAX_ATTEMPTS)
        object.__setattr__(self, "nb_colors", min(self.nb_colors, MAX_COLORS))
        if not self.allow_repeats and self.code_size > self.nb_colors:
            raise InvalidRules(
                f"{self.nb_colors} colors cannot fill {self.code_size} pegs without a repeat. "
                "Raise nb_colors, lower code_size or set allow_repeats.",
                "allow_repeats",
            )

    @property
    def colors(self) -> str:
        return gen_colors(self.nb_colors)

    @property
    def attempt_limit(self) -> int:
        """The attempt at which a wrong guess loses, even with no `max_attempts`."""
        return self.max_attempts or MAX_ATTEMPTS

    @property
    def code_count(self) -> int:
        if self.allow_repeats:
            return int(self.nb_colors**self.code_size)
        return math.perm(self.nb_colors, self.code_size)

    def read(self, typed: TypedCode) -> Code:
        """The legal code that was typed. Raises `InvalidGuess`."""
        code = parse_code(typed, self.code_size, self.colors)
        if not self.allow_repeats and len(set(code)) < len(code):
            raise IllegalGuess(
                "Colors may not repeat in this game. "
                f"Use {self.code_size} different letters from {self.colors}."
            )
        return code

    def secret(self, chosen: TypedCode | None = None) -> Code:
        """The chosen code, or else a uniformly random legal one."""
        if chosen is not None:
            try:
                return self.read(chosen)
            except InvalidGuess as error:
                raise InvalidRules(f"The code does not fit the rules. {error}", "code") from None
        if self.allow_repeats:
            return gen_code(self.code_size, self.colors)
        return "".join(secrets.SystemRandom().sample(self.colors, self.code_size))


def code_size_for(chosen: TypedCode) -> int:
    """The size that a chosen code implies.

    Always a possible one, so that a code of any other length is refused as a code, not as a size.
    """
    return min(len(bare_pegs(chosen)), MAX_CODE_SIZE) or Rules().code_size


def _require_count(field: str, value: int, most: int | None) -> None:
    if type(value) is not int or value < 1 or (most is not None and value > most):
        span = "of 1 or more" if most is None else f"from 1 to {most}"
        raise InvalidRules(f"{field} must be a whole number {span}.", field)
