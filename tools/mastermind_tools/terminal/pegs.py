"""Coloured pegs. Each keeps its letter, so nobody has to tell hues apart."""

from itertools import cycle

from rich.text import Text

from mastermind_core import Rules
from mastermind_core.codes import Code

# In the order in which the page gives them to A, B, C…
_STYLES = {
    "red": "#000000 on #ff5f5f",
    "blue": "#000000 on #5f87ff",
    "green": "#000000 on #00d75f",
    "yellow": "#000000 on #ffff00",
    "purple": "#000000 on #d75fff",
    "orange": "#000000 on #ff8700",
    "cyan": "#000000 on #00ffff",
    "pink": "#000000 on #ffafd7",
    "white": "#000000 on #ffffff",
    "brown": "#ffffff on #875f00",
    "gray": "#000000 on #9e9e9e",
    "black": "#ffffff on #262626",
}
_INITIALS = dict(zip("RBGYPOCWK", [*list(_STYLES)[:7], "white", "black"], strict=True))


def pegs(code: Code, rules: Rules, *, padded: bool) -> Text:
    styles = _styles_of(rules)
    return Text.assemble(*((f" {peg} " if padded else peg, styles.get(peg, "")) for peg in code))


def _styles_of(rules: Rules) -> dict[str, str]:
    """A colour gets the hue that its name or initial means, or else one that is free."""
    colors = rules.colors
    initials = [_INITIALS.get(color, "") if colors[0] != "A" else "" for color in colors]
    meant = dict(zip(colors, map(str.lower, rules.color_names or initials), strict=True))
    free = cycle([name for name in _STYLES if name not in meant.values()] or _STYLES)
    # Other symbols, such as emoji, have colours of their own.
    hued = (color for color in colors if color.isalnum())
    return {color: _STYLES.get(meant[color]) or _STYLES[next(free)] for color in hued}
