"""The best guess with three attempts left, for many guesses at once.

The last two attempts win one code for each score that the next guess can get. With a bit for each
score, counting those takes only OR and popcount, where the general search would rate every part.
"""

import numpy as np

from mastermind_core.solver.bitsets import Counts
from mastermind_core.solver.board import Board, Codes
from mastermind_core.solver.plans import LOSS, Plan
from mastermind_core.solver.position import Position

_GUESSES_AT_ONCE = 16
_WIN = 2**15


def serves(board: Board) -> bool:
    return board.is_tabulated and len(board.scores) <= 16


def best_in_three(position: Position, guesses: Codes, bounds: Counts, cutoff: int) -> Plan | None:
    """None if no total is below `cutoff`. `bounds` are lower bounds on the guesses' totals."""
    board, candidates = position.board, position.candidates
    rows = np.searchsorted(board.score_grades, board.grade_table(candidates))
    bits = (_WIN >> (len(board.scores) - 1 - rows)).astype(np.uint16)
    order, rated = bounds.argsort(kind="stable"), list[tuple[int, bool, int]]()
    for start in range(0, len(order), _GUESSES_AT_ONCE):
        places = order[start : start + _GUESSES_AT_ONCE]
        some = guesses[places[bounds[places] < cutoff]]
        if not len(some):
            break
        totals = _totals(position, rows[:, some], bits)
        rated += zip(totals.tolist(), ~position.could_each_win(some), some.tolist(), strict=True)
        cutoff = min(cutoff, int(totals.min()) + 1)  # Plus one, to keep guesses that tie.
    total, _, guess = min(rated, default=(cutoff, False, 0))
    return Plan(guess, total, 3) if total < cutoff else None


def _totals(position: Position, rows: Counts, bits: Counts) -> Counts:
    """`rows` has each candidate's score for some guesses, and `bits` that for every code."""
    candidates, (count, guess_count) = position.candidates, rows.shape
    scores, each = len(position.board.scores), np.arange(guess_count)
    seconds = bits.take(candidates, axis=1) if position.hard_mode else bits
    # For each guess and each of its parts, the scores that every second guess can get there.
    seen = np.zeros((guess_count, scores, seconds.shape[1]), np.uint16)
    for row, of_candidate in zip(rows, seconds, strict=True):
        seen[each, row] |= of_candidate
    own = seen[:, :-1] if position.hard_mode else seen[:, :-1].take(candidates, axis=2)
    by_a_winner = (np.bitwise_count(own) * (own >= _WIN)).max(axis=2)
    won = by_a_winner if position.hard_mode else _most_bits(seen[:, :-1])
    could_win = (rows == scores - 1).any(axis=0)
    in_two = ((by_a_winner == won) & (won > 0)).sum(axis=1)
    lost = count - could_win - won.sum(axis=1, dtype=np.int64)
    return np.asarray(3 * count - 2 * could_win - in_two + LOSS * lost)


def _most_bits(seen: Counts) -> Counts:
    return np.asarray(np.bitwise_count(seen).max(axis=2))
