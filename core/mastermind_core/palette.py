"""A game's own colours. They stand for A, B, C… in their order, and are translated only here."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import NoReturn

from mastermind_core.codes import Code
from mastermind_core.errors import InvalidRules
from mastermind_core.text import SEPARATORS, plain, shows

MAX_COLORS = 26
MAX_NAME = 20

GivenColors = str | Sequence[str | int]
GivenNames = str | Sequence[str]

_MAX_GIVEN, _MAX_ITEM = 1000, 100  # Characters. The rest of a text is never read.
_COUNT = re.compile("[1-9][0-9]?")
_HALF_AN_EMOJI = re.compile("[\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff]")  # Flags, skin tones.
_EMOJI = re.compile("[\U0001f000-\U0001faff]")  # Some are newer than this Python's tables.


@dataclass(frozen=True)
class Palette:
    colors: str
    names: tuple[str, ...] | None = None

    @classmethod
    def read(cls, colors: GivenColors | None, names: GivenNames | None) -> "Palette | None":
        """From what a person gave, which may be nothing. Raises `InvalidRules`."""
        words = None if names is None else _read_names(names)
        if colors is None:
            return cls(ascii_uppercase[: len(words)], words) if words else None
        symbols = _read_colors(colors)
        if words and len(words) != len(symbols):
            _refuse("color_names", f"has {len(words)} names, but colors has {len(symbols)}.")
        return cls(symbols, words)

    @property
    def is_letters(self) -> bool:
        return self.names is None and ascii_uppercase.startswith(self.colors)

    def to_letters(self, code: Code) -> Code:
        return code.translate(self._to_letters)

    def from_letters(self, code: Code) -> Code:
        return code.translate(self._from_letters)

    def color_typed_as(self, character: str) -> str:
        """The colour, whatever its case or a digit's script, or else the character itself."""
        color = self._by_symbol.get(_caseless(character))
        if color is None and character.isdecimal():
            alike = [one for one in self.colors if one.isdecimal() and int(one) == int(character)]
            color = alike[0] if len(alike) == 1 else None
        return color or character

    def code_named_by(self, words: Sequence[str]) -> Code | None:
        colors = [self._by_name.get(_caseless(word), "") for word in words]
        return "".join(colors) if colors and all(colors) else None

    @cached_property
    def _to_letters(self) -> dict[int, int]:
        return str.maketrans(self.colors, ascii_uppercase[: len(self.colors)])

    @cached_property
    def _from_letters(self) -> dict[int, int]:
        return {letter: color for color, letter in self._to_letters.items()}

    @cached_property
    def _by_symbol(self) -> dict[str, str]:
        return {_caseless(color): color for color in self.colors}

    @cached_property
    def _by_name(self) -> dict[str, str]:
        return dict(zip(map(_caseless, self.names or ()), self.colors, strict=False))


def _read_colors(given: GivenColors | int) -> str:
    if isinstance(given, int):
        _refuse_count()
    if isinstance(given, str):
        text = plain(given.strip()[:_MAX_GIVEN])
        if _COUNT.fullmatch(text):
            _refuse_count()
        words = SEPARATORS.split(text)
        items = words if len(words) > 1 and all(len(word) > 1 for word in words) else list(text)
    else:
        items = [plain(str(item).strip()[:_MAX_ITEM]) for item in given[: MAX_COLORS + 1]]
    if any(len(item) > 1 and item.isalpha() for item in items):
        _refuse("colors", "takes one character for each color. Send words as color_names.")
    for item in items[: MAX_COLORS + 1]:
        if not _is_symbol(item):
            _refuse(
                "colors",
                "takes one letter, digit or symbol for each color, such as RGBY, with no "
                f"separators; {item[:MAX_NAME]!r} is not one. Flags, skin tones and joined emoji "
                "cannot be colors.",
            )
    colors = [item.upper() if len(item.upper()) == 1 else item for item in items]
    _require_different("colors", colors)
    return "".join(colors)


def _read_names(given: GivenNames) -> tuple[str, ...]:
    items = re.split("[,\u3001]", plain(given[:_MAX_GIVEN])) if isinstance(given, str) else given
    names = tuple(plain(item.strip()[:_MAX_ITEM]) for item in items[: MAX_COLORS + 1])
    for name in names:
        is_word = name.isprintable() and any(map(shows, name)) and not SEPARATORS.search(name)
        if not (is_word and 2 <= len(name) <= MAX_NAME):
            _refuse(
                "color_names",
                f"takes one word of 2 to {MAX_NAME} characters for each color, with no space or "
                f"hyphen; {name[: MAX_NAME + 1]!r} is not one.",
            )
    _require_different("color_names", names)
    return names


def _is_symbol(item: str) -> bool:
    if len(item) != 1 or SEPARATORS.match(item) or _HALF_AN_EMOJI.match(item):
        return False
    return bool(_EMOJI.match(item)) or (unicodedata.category(item)[0] in "LNPS" and shows(item))


def _require_different(field: str, items: Sequence[str]) -> None:
    if not 1 <= len(items) <= MAX_COLORS:
        _refuse(field, f"must have 1 to {MAX_COLORS} entries.")
    seen = [_caseless(item) for item in items]
    for place, item in enumerate(items):
        if seen[place] in seen[:place]:
            _refuse(field, f"has {item!r} twice. They must differ, whatever their case.")


def _caseless(text: str) -> str:
    return text.upper().casefold()


def _refuse_count() -> NoReturn:
    _refuse("colors", 'takes the colors as text, such as "123456". Send their number as nb_colors.')


def _refuse(field: str, fault: str) -> NoReturn:
    raise InvalidRules(f"{field} {fault}", field)
