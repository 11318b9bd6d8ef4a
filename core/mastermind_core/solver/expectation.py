"""The attempts of a won game, with its luck taken out.

After each score, some number of guesses is still needed. A move's luck is the mean of that number
over the possible codes, less the number after the score that came. So luck averages zero, however
roughly the number is known, and adding it to the attempts leaves their mean as it was.
"""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from mastermind_core.game import Turn
from mastermind_core.rules import Rules
from mastermind_core.solver.bitsets import Counts
from mastermind_core.solver.choice import search_for
from mastermind_core.solver.plans import usual_totals
from mastermind_core.solver.position import Position


@dataclass(frozen=True)
class Marked:
    expected_attempts: list[float | None]


def mark_games(rules: Rules, games: Iterable[Sequence[Turn]], seconds: float) -> Marked:
    """The first game, and as many more as there is time for."""
    deadline, marks = time.monotonic() + seconds, []
    for turns in games:
        marks.append(expected_attempts(rules, turns))
        if time.monotonic() > deadline:
            break
    return Marked(marks)


def expected_attempts(rules: Rules, turns: Sequence[Turn]) -> float | None:
    """For turns that were really played. None unless the last of them wins."""
    if not is_won(rules, turns):
        return None
    position, luck = Position.start(rules), 0.0
    for played in turns:
        turn = played._replace(guess=rules.to_letters(played.guess))
        luck += guesses_saved(position, turn, position.split(position.board.index(turn.guess)))
        position = position.after(turn)
    return round(len(turns) + luck, 3)


def is_won(rules: Rules, turns: Sequence[Turn]) -> bool:
    return bool(turns) and turns[-1].exact == rules.code_size


def guesses_saved(position: Position, turn: Turn, split: Counts) -> float:
    """The luck of one move. It is negative if the score cost guesses."""
    board = position.board
    if split.max() == position.remaining:  # Only one score could come.
        return 0
    if board.is_classic:
        search, totals = search_for(position), np.zeros(len(split))
        for part in position.parts(board.index(turn.guess)):
            totals[board.scores.index(part.turns[-1][1:])] = search.total(part)
    else:
        totals = usual_totals(split, len(board.scores))
        totals[-1] = 0  # After a win.
    came = board.scores.index(turn[1:])
    return float(totals.sum() / position.remaining - totals[came] / split[came])
