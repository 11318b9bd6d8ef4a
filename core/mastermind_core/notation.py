"""The one parser for codes as people type them."""

import re
from collections.abc import Sequence

from mastermind_core.codes import Code, check_guess
from mastermind_core.errors import MalformedGuess

TypedCode = str | Sequence[str]

MAX_TYPED = 256  # Characters or items. No more are ever looked at.

# Beside space, comma and hyphen: what editors and input methods put in their place.
_SEPARATORS = re.compile(r"[\s,\-\u2010-\u2015\u200b\u3001\ufeff]+")
# Not NFKC, which would also make letters of ligatures, superscripts and Roman numerals.
_FULL_WIDTH = {point + 0xFEE0: point for point in range(ord("!"), ord("~") + 1)}
_COLOR_NAME = re.compile(
    "BLACK|BLUE|BROWN|CYAN|GRAY|GREEN|GREY|ORANGE|PINK|PURPLE|RED|VIOLET|WHITE|YELLOW"
)


def parse_code(typed: TypedCode, code_size: int, colors: str) -> Code:
    """The code meant by `abcd`, ` A B C D `, `a,b,c,d` or a list of single letters."""
    words = _words(typed)
    code = "".join(words)
    if len(typed.strip() if isinstance(typed, str) else typed) > MAX_TYPED:
        fault = "Wrong size: it is far too long."
    elif not isinstance(typed, str) and any(len(word) != 1 for word in words):
        fault = "Each item of the list must be a single letter."
    elif len(words) > 1 and all(map(_COLOR_NAME.fullmatch, words)):
        fault = "Colors are letters, not names."
    elif check_guess(code, code_size, colors):
        return code
    else:
        fault = _fault(code, colors)
    letters = "letter" if code_size == 1 else "letters"
    raise MalformedGuess(f"{fault} Use {code_size} {letters} from {colors}.")


def bare_pegs(typed: TypedCode) -> str:
    """What was typed, without case or separators, whether or not it fits any board."""
    return "".join(_words(typed))


def narrow(text: str) -> str:
    """With ASCII for the full-width characters that East Asian input methods type."""
    return text if text.isascii() else text.translate(_FULL_WIDTH)


def _words(typed: TypedCode) -> list[str]:
    if isinstance(typed, str):
        words = [word for word in _SEPARATORS.split(narrow(typed.strip()[:MAX_TYPED])) if word]
    else:
        words = [_SEPARATORS.sub("", narrow(item)) for item in typed[:MAX_TYPED]]
    # Upper-casing makes ASCII of some other letters: "ß" becomes "SS".
    return [word.upper() if word.isascii() else word for word in words]


def _fault(code: str, colors: str) -> str:
    if any(map(str.isdigit, code)):
        return "Colors are letters, not digits."
    if not code.isascii():
        return "Only ASCII letters are colors."
    for peg in code:
        if peg not in colors:
            return f"{peg!r} is not a color of this game."
    return f"Wrong size: got {len(code)}."
