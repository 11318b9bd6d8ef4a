"""The rules of one game."""

import math
import secrets
from dataclasses import dataclass
from typing import Any

from mastermind_core.codes import Code, gen_code, gen_colors
from mastermind_core.errors import IllegalGuess, InvalidGuess, InvalidRules, Reason
from mastermind_core.notation import TypedCode, choice_of, count_pegs, parse_code
from mastermind_core.palette import MAX_COLORS, GivenColors, GivenNames, Palette

MAX_CODE_SIZE = 32
MAX_ATTEMPTS = 1000
MAX_SECONDS = 30 * 24 * 3600
_USUAL_SIZE, _USUAL_COLORS = 4, 6


@dataclass(frozen=True, slots=True, init=False)
class Rules:
    """Rules that can be played: any others raise `InvalidRules`. Above 26 colours means 26.

    Colours are letters from A, unless `colors` or `color_names` is given, which sets `nb_colors`.
    `repeats_in_guesses` stays None unless it is given, and guesses then follow `allow_repeats`.
    The time limits are in seconds. A `Game` does not know the time, so only a server keeps them.
    """

    code_size: int
    nb_colors: int
    max_attempts: int | None
    allow_repeats: bool
    hard_mode: bool
    palette: Palette | None  # None for plain letters.
    time_limit: int | None
    guess_time_limit: int | None
    repeats_in_guesses: bool | None

    def __init__(
        self,
        code_size: int = _USUAL_SIZE,
        nb_colors: int = _USUAL_COLORS,
        max_attempts: int | None = None,
        allow_repeats: bool = True,
        hard_mode: bool = False,
        *,
        colors: GivenColors | None = None,
        color_names: GivenNames | None = None,
        palette: Palette | None = None,
        time_limit: int | None = None,
        guess_time_limit: int | None = None,
        repeats_in_guesses: bool | None = None,
    ) -> None:
        _require_count("code_size", code_size, MAX_CODE_SIZE)
        if palette := Palette.read(colors, color_names) or palette:
            # A 6 may just be the default, so it is not checked here. `rules_from` does check it.
            nb_colors = _agreed(None if nb_colors == _USUAL_COLORS else nb_colors, palette)
        _require_count("nb_colors", nb_colors, None)
        if max_attempts is not None:
            _require_count("max_attempts", max_attempts, MAX_ATTEMPTS)
        for name, seconds in (("time_limit", time_limit), ("guess_time_limit", guess_time_limit)):
            if seconds is not None:
                _require_count(name, seconds, MAX_SECONDS, " of seconds")
        nb_colors = min(nb_colors, MAX_COLORS)
        if not allow_repeats and code_size > nb_colors:
            raise InvalidRules(
                f"{nb_colors} colors cannot fill {code_size} pegs without a repeat. "
                "Raise nb_colors, lower code_size or set allow_repeats.",
                "allow_repeats",
            )
        if allow_repeats and repeats_in_guesses is False:
            raise InvalidRules(
                "repeats_in_guesses cannot be false while allow_repeats is true, "
                "or some codes could never be guessed.",
                "repeats_in_guesses",
            )
        palette = None if palette is None or palette.is_letters else palette
        board = (code_size, nb_colors, max_attempts, allow_repeats, hard_mode, palette)
        values = (*board, time_limit, guess_time_limit, repeats_in_guesses)
        for name, value in zip(self.__dataclass_fields__, values, strict=True):
            object.__setattr__(self, name, value)

    @property
    def colors(self) -> str:
        return self.palette.colors if self.palette else gen_colors(self.nb_colors)

    @property
    def color_names(self) -> tuple[str, ...] | None:
        return self.palette.names if self.palette else None

    @property
    def guesses_may_repeat(self) -> bool:
        return self.allow_repeats or bool(self.repeats_in_guesses)

    @property
    def attempt_limit(self) -> int:
        """The attempt at which a wrong guess loses, even with no `max_attempts`."""
        return self.max_attempts or MAX_ATTEMPTS

    @property
    def code_count(self) -> int:
        if self.allow_repeats:
            return int(self.nb_colors**self.code_size)
        return math.perm(self.nb_colors, self.code_size)

    def to_letters(self, code: Code) -> Code:
        """The same code in the same game played with A, B, C…"""
        return self.palette.to_letters(code) if self.palette else code

    def from_letters(self, code: Code) -> Code:
        return self.palette.from_letters(code) if self.palette else code

    def read(self, typed: TypedCode) -> Code:
        """The legal guess that was typed. Raises `InvalidGuess`."""
        return self._read(typed, self.guesses_may_repeat)

    def secret(self, chosen: TypedCode | None = None) -> Code:
        """The chosen code, or else a uniformly random legal one."""
        if chosen is not None:
            try:
                return self._read(chosen, self.allow_repeats)
            except InvalidGuess as error:
                raise InvalidRules(f"The code does not fit the rules. {error}", "code") from None
        if self.allow_repeats:
            return gen_code(self.code_size, self.colors)
        return "".join(secrets.SystemRandom().sample(self.colors, self.code_size))

    def _read(self, typed: TypedCode, may_repeat: bool) -> Code:
        code = parse_code(typed, self.code_size, self.colors, self.palette)
        if not may_repeat and len(set(code)) < len(code):
            choice = choice_of(self.code_size, self.colors, self.palette)
            where = "game's code" if self.guesses_may_repeat else "game"
            raise IllegalGuess(
                f"Colors may not repeat in this {where}. Use {self.code_size} different {choice}.",
                reason=Reason.REPEATED_COLOR,
            )
        return code


def rules_from(code: TypedCode | None = None, **asked: Any) -> Rules:
    """Rules from a request, in which None means "not given". A chosen code implies the size."""
    given = {name: value for name, value in asked.items() if value is not None}
    if isinstance(text := given.get("colors"), str) and text.isdigit():
        # Beside an `nb_colors` of 2, as in any reply, "10" is two colours and not a count.
        given["colors"] = list(text) if given.get("nb_colors") == len(text) else text
    if palette := Palette.read(given.pop("colors", None), given.pop("color_names", None)):
        given["nb_colors"] = _agreed(given.get("nb_colors"), palette)
    if given.get("repeats_in_guesses") == given.get("allow_repeats", True):
        del given["repeats_in_guesses"]  # Sending the default must equal leaving it out.
    if code is not None:
        # Kept within bounds, so that a code of impossible length is reported as a bad code.
        given.setdefault("code_size", min(count_pegs(code, palette), MAX_CODE_SIZE) or _USUAL_SIZE)
    return Rules(**given, palette=palette)


def shown_rule(rules: Rules, name: str) -> Any:
    """A rule's value as replies and transcripts give it, where none is left unset."""
    return rules.guesses_may_repeat if name == "repeats_in_guesses" else getattr(rules, name)


def _agreed(nb_colors: int | None, palette: Palette) -> int:
    count = len(palette.colors)
    if nb_colors is not None and min(nb_colors, MAX_COLORS) != count:
        raise InvalidRules(
            f"nb_colors disagrees with the {count} colors that were given. Leave it out.",
            "nb_colors",
        )
    return count


def _require_count(field: str, value: int, most: int | None, unit: str = "") -> None:
    if type(value) is not int or value < 1 or (most is not None and value > most):
        span = "of 1 or more" if most is None else f"from 1 to {most}"
        raise InvalidRules(f"{field} must be a whole number{unit} {span}.", field)
