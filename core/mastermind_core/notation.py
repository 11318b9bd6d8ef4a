"""The one parser for codes as people type them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate

from mastermind_core.codes import Code, check_guess
from mastermind_core.errors import MalformedGuess, Reason
from mastermind_core.palette import Palette
from mastermind_core.text import SEPARATORS, narrow, plain, visible

TypedCode = str | Sequence[str]

MAX_TYPED = 1000  # Characters. Enough for the longest names; the rest of a text is never read.

_COLOR_NAME = re.compile(
    "BLACK|BLUE|BROWN|CYAN|GRAY|GREEN|GREY|ORANGE|PINK|PURPLE|RED|VIOLET|WHITE|YELLOW"
)
_BRACKETS = ("[]", "()", "{}")
_BETWEEN_COLONS = re.compile(r":([^:\s]+):")
_QUOTED = re.compile(r"""(?<![^\s,])('[^']*'|"[^"]*"|\u2018.*?\u2019|\u201c.*?\u201d)(?![^\s,])""")


def parse_code(
    typed: TypedCode, size: int, colors: str, palette: Palette | None, *, brackets: bool = True
) -> Code:
    """The code in the first reading that gives one. A refusal is about the last reading."""
    for reading in _readings(typed, palette, brackets=brackets):
        try:
            return _parse(reading, size, colors, palette)
        except MalformedGuess as error:
            refusal = error
    raise refusal


def _readings(typed: TypedCode, palette: Palette | None, *, brackets: bool) -> Iterator[TypedCode]:
    """The text as it stands, then ever more leniently. So a legal code keeps its meaning."""
    yield typed
    if not _is_whole(typed):
        return
    yield (typed := _each_item(visible, typed))
    if brackets:
        yield (typed := _unwrapped(typed))
    if palette and palette.names:
        yield _each_item(partial(_without_colons, palette), typed)


def _parse(typed: TypedCode, size: int, colors: str, palette: Palette | None) -> Code:
    """The code meant by `abcd`, ` A B C D `, `a,b,c,d`, a list, or a name for each peg."""
    words = _words(typed)
    pegs = "".join(words)
    is_whole = _is_whole(typed)
    objection = _why_not_pegs(typed, words, palette)
    is_pegs = objection is None
    named = palette and palette.code_named_by(words)
    if palette:
        pegs = "".join(map(palette.color_typed_as, pegs))
    if is_whole and named and len(named) == size:
        return named
    if is_whole and is_pegs and check_guess(pegs, size, colors):
        return pegs

    if named or (is_pegs and set(pegs).issubset(colors)):
        reason, fault = Reason.WRONG_SIZE, _wrong_size(named or pegs, size, colors, is_whole)
    elif palette:
        reason, fault = Reason.UNKNOWN_COLOR, _not_in(palette, words, is_pegs)
    else:
        reason, fault = Reason.UNKNOWN_COLOR, objection or _not_a_letter(pegs, colors)
    raise MalformedGuess(f"{fault} Use {size} {choice_of(size, colors, palette)}.", reason=reason)


def choice_of(size: int, colors: str, palette: Palette | None) -> str:
    """Such as "letters from ABCDEF", for a message."""
    is_letters = colors.isascii() and colors.isalpha()
    noun = "letter" if is_letters else "digit" if colors.isdigit() else "color"
    names = f", or their names: {', '.join(palette.names)}" if palette and palette.names else ""
    return f"{noun}{'' if size == 1 else 's'} from {colors}{names}"


def count_pegs(typed: TypedCode, palette: Palette | None) -> int:
    for reading in _readings(typed, palette, brackets=True):
        words = _words(reading)
        if palette and (palette.code_named_by(words) or _are_colors(words, palette)):
            break
    return len((palette and palette.code_named_by(words)) or "".join(words))


def bare_pegs(typed: TypedCode) -> str:
    """What was typed, without case or separators, whether or not it fits any board."""
    return visible("".join(_words(typed))).upper()


def _is_whole(typed: TypedCode) -> bool:
    return len(typed.strip() if isinstance(typed, str) else ",".join(typed)) <= MAX_TYPED


def _each_item(tidy: Callable[[str], str], typed: TypedCode) -> TypedCode:
    return tidy(typed.strip()) if isinstance(typed, str) else list(map(tidy, typed))


def _are_colors(words: list[str], palette: Palette) -> bool:
    return all(palette.color_typed_as(peg) in palette.colors for peg in "".join(words))


def _unwrapped(typed: TypedCode) -> TypedCode:
    """Without one pair of brackets around the code, and without quotes around its pegs."""
    if not isinstance(typed, str):
        return typed
    text = narrow(typed.strip())
    inside = text[1:-1] if text[:1] + text[-1:] in _BRACKETS else text
    return _QUOTED.sub(lambda quoted: quoted[0][1:-1], inside)


def _without_colons(palette: Palette, text: str) -> str:
    """Chat programs pass an emoji on as its name between colons, as in `:red::blue:`."""
    return _BETWEEN_COLONS.sub(
        lambda found: f" {found[1]} " if palette.code_named_by([found[1]]) else found[0],
        plain(text),
    )


def _words(typed: TypedCode) -> list[str]:
    if isinstance(typed, str):
        words = [word for word in SEPARATORS.split(plain(typed.strip()[:MAX_TYPED])) if word]
    else:
        ends = accumulate(len(item) + 1 for item in typed[:MAX_TYPED])
        items = (item for item, end in zip(typed, ends, strict=False) if end <= MAX_TYPED + 1)
        words = [SEPARATORS.sub("", plain(item)) for item in items]
    # Upper-casing makes ASCII of some other letters: "ß" becomes "SS".
    return [word.upper() if word.isascii() else word for word in words]


def _wrong_size(pegs: str, size: int, colors: str, is_whole: bool) -> str:
    if not is_whole:
        return "Wrong size: it is far too long."
    lost_a_zero = len(pegs) < size and pegs.isdigit() and "0" in colors
    advice = " A code that starts with a zero needs quotes in JSON." if lost_a_zero else ""
    return f"Wrong size: got {len(pegs)}.{advice}"


def _not_in(palette: Palette, words: list[str], is_pegs: bool) -> str:
    names = [word for word in words if palette.code_named_by([word])]
    others = [word for word in words if word not in names]
    for item in "".join(others) if is_pegs and not names else others:
        if len(item) != 1 or palette.color_typed_as(item) not in palette.colors:
            return f"{item[:25]!r} is not a color of this game."
    return "Do not mix names with colors."


def _why_not_pegs(typed: TypedCode, words: list[str], palette: Palette | None) -> str | None:
    """None if each character may be read as a peg."""
    if not isinstance(typed, str) and any(len(word) != 1 for word in words):
        return "Each item of the list must be a single letter."
    if not palette and len(words) > 1 and all(map(_COLOR_NAME.fullmatch, words)):
        return "Colors are letters, not names."
    return None


def _not_a_letter(pegs: str, colors: str) -> str:
    if any(map(str.isdigit, pegs)):
        return "Colors are letters, not digits."
    if not pegs.isascii():
        return "Only ASCII letters are colors."
    return f"{next(peg for peg in pegs if peg not in colors)!r} is not a color of this game."
