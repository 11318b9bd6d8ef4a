"""The first two moves of the classic board, which would take seconds to search.

`python -m mastermind_core.solver` writes openings.json again.
"""

import json
from functools import cache
from pathlib import Path

from mastermind_core.codes import Code
from mastermind_core.rules import Rules
from mastermind_core.solver.position import Position
from mastermind_core.solver.search import Plan, Search

Book = dict[str, tuple[Code, int]]

PATH = Path(__file__).with_name("openings.json")
_COLORS = "ABCDEF"
_OPENERS = ("AAAA", "AAAB", "AABB", "AABC", "ABCD")  # Any other is one of these, relabelled.


def look_up(position: Position) -> Plan | None:
    if len(position.turns) > 1 or not position.board.is_classic:
        return None
    if position.remaining == 1:  # The book has no page for an opener that won.
        return Plan(int(position.candidates[0]), 1)
    opener = position.turns[0].guess if position.turns else "ABCD"
    # Sorting by frequency turns the opener into its model; the reply is turned back the same way.
    colors = sorted(_COLORS, key=lambda color: -opener.count(color))
    places = sorted(range(4), key=lambda place: colors.index(opener[place]))
    model = "".join(_COLORS[colors.index(opener[place])] for place in places)
    reply, total = _book()[_key(position, model)]
    guess = "".join(colors[_COLORS.index(reply[places.index(place)])] for place in range(4))
    return Plan(position.board.index(guess), total)


def search_book() -> Book:
    book = {}
    for hard_mode in (False, True):
        start, search = Position.start(Rules(hard_mode=hard_mode)), Search()
        positions = [(start, "")]
        for opener in _OPENERS:
            positions += [(part, opener) for part in start.parts(start.board.index(opener))]
        for position, opener in reversed(positions):
            guess, total = search.best(position)
            book[_key(position, opener)] = (start.board.spell(guess), total)
    return book


def book_text(book: Book) -> str:
    lines = (f"  {json.dumps(key)}: {json.dumps(book[key])}" for key in sorted(book))
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _key(position: Position, opener: Code) -> str:
    mode = "hard" if position.hard_mode else "free"
    return " ".join([mode, *(f"{opener}={t.exact},{t.misplaced}" for t in position.turns)])


@cache
def _book() -> Book:
    return {key: (guess, total) for key, (guess, total) in json.loads(PATH.read_text()).items()}
