"""Opening books: the moves that would take too long to search for. `bookmaking` writes them."""

import json
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from mastermind_core.codes import Code, Score
from mastermind_core.game import Turn
from mastermind_core.solver.board import Board
from mastermind_core.solver.plans import NO_LIMIT
from mastermind_core.solver.position import Position
from mastermind_core.solver.symmetry import relabellings

FOLDER = Path(__file__).with_name("books")


class BookMove(NamedTuple):
    """A position, and the book's move in it."""

    hard_mode: bool
    turns: tuple[Turn, ...]
    left: float  # Attempts left. A move for `NO_LIMIT` also serves any limit of `depth` or more.
    guess: Code
    total: int  # `total` and `depth` mean what they do in a `Plan`.
    depth: int
    is_proven: bool  # True if the move is known to be optimal, and not just the best found.


def name_of(board: Board) -> str:
    return f"{board.size}x{board.colors}{'' if board.repeats else '-no-repeats'}"


def has_book(board: Board) -> bool:
    return bool(_index(name_of(board)))


def look_up(position: Position, left: float = NO_LIMIT) -> BookMove | None:
    """The book's move for this position, in whatever colours and order of places it was reached."""
    board, played = position.board, tuple(turn.guess for turn in position.turns)
    letters = ascii_uppercase[: board.colors]
    for move in _index(name_of(board)).get((position.hard_mode, _scores(position.turns)), ()):
        if not (move.depth <= left if move.left == NO_LIMIT else move.left == left):
            continue
        if ways := relabellings(tuple(turn.guess for turn in move.turns), played, board.size):
            places, renames = min(ways, key=lambda way: sorted(way.renames.items()))
            unplayed = (letter for letter in letters if letter not in renames.values())
            renamed = {letter: renames.get(letter) or next(unplayed) for letter in letters}
            guess = "".join(renamed[move.guess[place]] for place in places)
            return move._replace(turns=position.turns, guess=guess)
    return None


def read(name: str) -> list[BookMove]:
    moves = []
    for key, found in json.loads((FOLDER / f"{name}.json").read_text()).items():
        kind, *history = key.split()
        mode, _, left = kind.partition("/")
        fields = (turn.replace("=", ",").split(",") for turn in history)
        turns = tuple(Turn(guess, int(exact), int(misplaced)) for guess, exact, misplaced in fields)
        moves.append(BookMove(mode == "hard", turns, int(left) if left else NO_LIMIT, *found))
    return moves


def text_of(moves: Iterable[BookMove]) -> str:
    """JSON with a move on each line: `"MODE[/LEFT] HISTORY": [guess, total, depth, is_proven]`."""
    lines = []
    for hard_mode, turns, left, *found in sorted(moves):
        history = (f"{guess}={exact},{misplaced}" for guess, exact, misplaced in turns)
        kind = ("hard" if hard_mode else "free") + ("" if left == NO_LIMIT else f"/{left}")
        key = " ".join([kind, *history])
        lines.append(f'  "{key}": {json.dumps(found)}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _scores(turns: tuple[Turn, ...]) -> tuple[Score, ...]:
    return tuple((turn.exact, turn.misplaced) for turn in turns)


@cache
def _index(name: str) -> dict[tuple[bool, tuple[Score, ...]], list[BookMove]]:
    index = defaultdict(list)
    for move in read(name) if (FOLDER / f"{name}.json").exists() else ():
        index[move.hard_mode, _scores(move.turns)].append(move)
    return index
