"""Text as keyboards, editors and input methods produce it."""

import re
import unicodedata

# Spaces, commas and hyphens, and the lookalikes that editors and input methods put for them.
SEPARATORS = re.compile(r"[\s,\-\u2010-\u2015\u200b\u3001\ufeff]+")

# Not NFKC, which would also make letters of ligatures, superscripts and Roman numerals.
_FULL_WIDTH = {point + 0xFEE0: point for point in range(ord("!"), ord("~") + 1)}
_VARIATION_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Unicode's default ignorables that are not format characters, blank Braille and the null notehead.
_DRAWN_AS_NOTHING = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\ufff8\U0001d159\U000e0000-\U000e0fff]"
)
# What a terminal would obey rather than show: controls, line breaks and changes of direction.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def narrow(text: str) -> str:
    """With ASCII for the full-width characters that East Asian input methods type."""
    return text if text.isascii() else text.translate(_FULL_WIDTH)


def plain(text: str) -> str:
    """Gives text that looks alike one spelling. For short text only: it takes quadratic time."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _VARIATION_SELECTORS.sub("", narrow(text)))


def visible(text: str) -> str:
    """Without the characters that show nothing, which chat programs add. Spaces stay."""
    return text if text.isascii() else "".join(c for c in text if shows(c) or c.isspace())


def shows(character: str) -> bool:
    blank = unicodedata.category(character) in ("Cf", "Zs")
    return not blank and not _DRAWN_AS_NOTHING.match(character)
